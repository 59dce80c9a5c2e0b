package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
)

// PicksStuckRows reports whether a query asks for rows that have been in progress for too long. Only failures leave those.
func PicksStuckRows(q *effects.Query) bool {
	isInProgress := func(f effects.Filter) bool {
		values := effects.Flatten(f.Value)
		return f.Test <= effects.AmongKnown && len(values) > 0 &&
			!slices.ContainsFunc(values, func(v program.Value) bool { return !marksInProgress(program.Field{Name: f.Column, Value: v}) })
	}
	return !slices.ContainsFunc(q.Alternatives(), func(filters []effects.Filter) bool {
		return !slices.ContainsFunc(filters, isInProgress) || !slices.ContainsFunc(filters, asksForOld)
	})
}

// asksForOld recognises a ceiling in the past, unlike one of now, which asks for what is due. Of a raw test of a time,
// not even the direction is known.
func asksForOld(f effects.Filter) bool {
	if f.Until != nil {
		return !f.Until.IsKnown || f.Until.Seconds < 0
	}
	return f.Test == effects.OtherTest && !f.IsFloor && naming.LastWord(f.Column) == "at"
}

// longestWait is how many seconds a row may stay stuck before a sweep no longer stands in for failed().
const longestWait = 3600

// sweepsAllSoon reports whether filters go by a short age, and by nothing but times. Any other test may leave out the
// rows of the job in hand.
func sweepsAllSoon(filters []effects.Filter) bool {
	isSoon := func(f effects.Filter) bool {
		return asksForOld(f) && (f.Until == nil || -f.Until.Seconds <= longestWait)
	}
	narrows := func(f effects.Filter) bool { return f.Until == nil && naming.LastWord(f.Column) != "at" }
	return slices.ContainsFunc(filters, isSoon) && !slices.ContainsFunc(filters, narrows)
}

func hasCeiling(filters []effects.Filter) bool {
	return slices.ContainsFunc(filters, func(f effects.Filter) bool { return f.IsCeiling })
}

// progressMark is a column's value that says that work on the row is under way.
type progressMark struct {
	table string
	program.Field
}

// isReclaimed reports whether the job itself beforehand, or a scheduled job or command, takes the mark off
// rows that have had it for too long.
func (j *Job) isReclaimed(mark progressMark, marking *program.Visit) bool {
	if reset := mark.resetIn(j.Effects, hasCeiling); reset != nil && reset.Precedes(marking) {
		return true
	}
	sweeps := func(run []program.Visit) bool { return mark.resetIn(run, sweepsAllSoon) != nil }
	isSweeper := func(other *Job) bool { return other != j && other.isPeriodic() && sweeps(other.Effects) }
	return slices.ContainsFunc(j.app.Jobs, isSweeper) || j.app.anyScheduledRun(mark, sweeps)
}

// resetIn returns the first write that gives another state to marked rows, or nil. isStale judges their other filters.
func (m progressMark) resetIn(visits []program.Visit, isStale func([]effects.Filter) bool) *program.Visit {
	resets := func(column program.Field) bool { return column.Name == m.Name && !marksInProgress(column) }
	isMarked := func(f effects.Filter) bool {
		return f.Column == m.Name && f.Test <= effects.AmongKnown && lists(f.Value, m.Value)
	}
	picksStale := func(table string, filters []effects.Filter) bool {
		return table == m.table && slices.ContainsFunc(filters, isMarked) && isStale(slices.DeleteFunc(slices.Clone(filters), isMarked))
	}
	holdsStale := false
	for i := range visits {
		var read *effects.Query
		switch effect := visits[i].Step.Effect.(type) {
		case *effects.Load:
			read = effect.Query
		case *effects.Paging:
			read = effect.Query
		case *effects.Scan:
			read = effect.Query
		case *effects.Write:
			isOfHeld := holdsStale && effect.Table == m.table && effect.Kind != effects.Insert && visits[i].Within(program.InLoop)
			if (isOfHeld || picksStale(effect.Table, effect.Filters)) && slices.ContainsFunc(effect.Columns, resets) {
				return &visits[i]
			}
		}
		holdsStale = holdsStale || read != nil && picksStale(read.Table, read.Filters)
	}
	return nil
}
