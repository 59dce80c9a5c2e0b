package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

var (
	inProgressWords = []string{
		"processing", "running", "progress", "started", "starting", "importing", "exporting", "syncing", "sending",
		"generating", "uploading", "downloading", "building", "deploying", "installing", "provisioning", "working", "executing",
		"fetching", "refreshing", "validating", "checking", "verifying", "scanning", "crawling", "scraping", "analyzing", "analysing",
		"transcoding", "converting", "encoding", "rendering", "transcribing", "extracting", "parsing", "indexing", "calculating",
		"restoring", "migrating", "cloning", "publishing", "deleting",
	}
	holdsState   = lazy.Regexp(`(?i)status|state|^is_`)
	waitsForWork = lazy.Regexp(`(?i)(?:^|_)ready|await|needs|pending|not_?(?:started|running)`)
)

// Unfinished is something that a failure halfway leaves behind.
type Unfinished struct {
	Visit *program.Visit
	// What completes "the job ...", and Leaves "a failure leaves ...".
	What, Leaves string
}

// Unfinished returns the first step that a failure would leave to be undone.
func (j *Job) Unfinished() (Unfinished, bool) {
	for i := range j.Effects {
		visit := &j.Effects[i]
		var what, leaves string
		switch effect := visit.Step.Effect.(type) {
		case *effects.Charge:
			what, leaves = "moves money", "the payment unsettled"
		case *effects.Request:
			if effect.Writes() && IsOwnWork(visit) && !SeemsToAsk(effect, visit) {
				what, leaves = "writes to an outside service", "that write undone or only partly done"
			}
		case *effects.Write:
			i := slices.IndexFunc(effect.Columns, func(column program.Field) bool {
				// A new row with such a word in another column is a log entry.
				return marksInProgress(column) && (effect.Kind != effects.Insert || holdsState().MatchString(column.Name))
			})
			if i >= 0 && j.canFailAt(visit) && j.leavesMark(visit, effect.Table, effect.Columns[i]) {
				what, leaves = "marks a record as in progress", "it so"
			}
		}
		if what != "" && j.canFailAt(visit) {
			return Unfinished{Visit: visit, What: what, Leaves: leaves}, true
		}
	}
	return Unfinished{}, false
}

// canFailAt reports whether a step is the job's own work, and an exception there would fail the job.
func (j *Job) canFailAt(visit *program.Visit) bool {
	return IsOwnWork(visit) && !isAbsorbed(visit, j.failMethod())
}

// leavesMark reports whether a failure after a mark of progress leaves it standing.
func (j *Job) leavesMark(visit *program.Visit, table string, mark program.Field) bool {
	if visit.Transaction() != nil && !j.worksAfterCommit(visit) {
		return false
	}
	// Of a server, "running" is where the work ends.
	if strings.EqualFold(program.PatternOf(mark.Value), "running") && !j.writesAgain(visit, table, mark.Name) &&
		(j.callsOutsideBefore(visit) || j.endsWith(visit)) {
		return false
	}
	return !isLastStatement(visit) && !j.handsOverAfter(visit) && !j.resetsFinally(visit, table, mark.Name) &&
		!j.isReclaimed(progressMark{table, mark}, visit)
}

// isLastStatement reports whether a step ends each function on the way to it, so that nothing is left to fail.
func isLastStatement(visit *program.Visit) bool {
	place := visit.Step.Effect.Place()
	for at, start := visit, int32(place.Start); at.Caller != nil; at, start = at.Caller, at.Caller.Step.Call.Span.Start {
		last, isSimple := syntax.Last(at.In.Body()).(*syntax.ExprStmt)
		if !isSimple {
			return false
		}
		if call, isCall := last.X.(*syntax.MethodCall); !isCall || call.Name.Start != start {
			return false
		}
	}
	return !visit.Within(program.InLoop) && !visit.Within(program.InCallback)
}

// endsWith reports whether a step inserts a row, and the job then neither writes nor calls outside.
func (j *Job) endsWith(visit *program.Visit) bool {
	return visit.Step.Effect.(*effects.Write).Kind == effects.Insert && !slices.ContainsFunc(after(j.Effects, visit), func(next program.Visit) bool {
		_, writes := next.Step.Effect.(*effects.Write)
		return writes || callsOutside(&next)
	})
}

// writesAgain reports whether the job, outside its error handling, later sets a column anew.
func (j *Job) writesAgain(first *program.Visit, table, name string) bool {
	for write, visit := range EffectsOf[*effects.Write](j) {
		isSame := write.Table == table && slices.ContainsFunc(write.Columns, func(column program.Field) bool { return column.Name == name })
		if isSame && first.Precedes(visit) && !visit.Within(program.InCatch) {
			return true
		}
	}
	return false
}

func (j *Job) callsOutsideBefore(later *program.Visit) bool {
	for _, visit := range EffectsOf[*effects.Request](j) {
		if visit.Precedes(later) {
			return true
		}
	}
	return false
}

// failMethod names the method that fails the job, or is empty when the class has put a harmless one in its place.
func (j *Job) failMethod() string {
	if own := j.Method("fail"); own != nil && !own.File.IsDependency && !own.Decl.Mentions(syntax.WordOf("throw")) && !Does[*effects.Fail](j) {
		return ""
	}
	return "fail"
}

// resetsFinally reports whether a finally block after the mark sets a column to something that is not in progress.
func (j *Job) resetsFinally(mark *program.Visit, table, name string) bool {
	resets := func(column program.Field) bool { return column.Name == name && !marksInProgress(column) }
	for write, visit := range EffectsOf[*effects.Write](j) {
		if write.Table == table && slices.ContainsFunc(write.Columns, resets) && visit.Within(program.InFinally) && mark.Precedes(visit) {
			return true
		}
	}
	return false
}

// handsOverAfter reports whether all that follows a step is to save and to queue another job.
func (j *Job) handsOverAfter(visit *program.Visit) bool {
	handsOver := false
	for _, next := range j.Effects[slices.IndexFunc(j.Effects, func(v program.Visit) bool { return v.Order == visit.Order })+1:] {
		switch effect := next.Step.Effect.(type) {
		case *effects.Dispatch:
			handsOver = handsOver || effect.Kind == effects.PlainJob && effect.IsQueued()
		case *effects.Write:
			if effect.Kind != effects.Save {
				return false
			}
		case *effects.Request, *effects.Charge, *effects.Send, *effects.Load:
			return false
		}
	}
	return handsOver
}

// marksInProgress recognises status = 'processing', an enum case or constant of that name, and is_syncing = true.
func marksInProgress(column program.Field) bool {
	var names []string
	switch v := column.Value.(type) {
	case *program.Object:
		name, _ := v.Get("name")
		names = append(names, program.PatternOf(name))
	case *program.Scalar:
		names = append(names, v.Text())
		if v.Origin != nil {
			names = append(names, v.Origin.Note[strings.LastIndexByte(v.Origin.Note, ':')+1:])
		}
		if v.Kind == program.Bool && v.IsTrue() {
			verb, _, _ := strings.Cut(strings.TrimPrefix(column.Name, "is_"), "_")
			if names = append(names, column.Name); strings.HasPrefix(column.Name, "is_") {
				names = append(names, verb)
			}
		}
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return !strings.Contains(strings.TrimSpace(name), " ") && slices.Contains(inProgressWords, naming.LastWord(name)) || strings.EqualFold(name, "in progress")
	}) && !slices.ContainsFunc(names, waitsForWork().MatchString)
}
