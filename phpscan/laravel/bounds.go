package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
)

// keysByName are unique in any table. A column that could not be worked out may be one of them.
var keysByName = []string{"id", "uuid", "ulid", program.Hole}

// IsBounded reports whether something caps a query's rows, or may: a limit, or unique keys in hand.
func (a *App) IsBounded(q *effects.Query) bool {
	if q.IsBounded || q.IsUntraced {
		return true
	}
	for _, filters := range q.Alternatives() {
		if !a.pinsKey(q, filters) {
			return false
		}
	}
	return true
}

// KeysRows reports whether the job takes a load for a look-up of one row for each value in a list.
func (j *Job) KeysRows(load *effects.Load) bool {
	return slices.ContainsFunc(load.Query.Filters, func(f effects.Filter) bool { return f.Test == effects.AmongKnown }) &&
		doesSuch(j, func(keying *effects.Keying) bool { return keying.Site == load.Site })
}

// CachesRows reports whether the job keeps a load's rows as one entry of the cache, and so takes them to be few.
func (j *Job) CachesRows(load *effects.Load) bool {
	return doesSuch(j, func(write *effects.CacheWrite) bool { return write.RowsOf == load.Site })
}

func (a *App) pinsKey(q *effects.Query, filters []effects.Filter) bool {
	var pinned []string
	var hasFloor, hasCeiling bool
	for _, filter := range filters {
		if filter.Column == q.Key {
			hasFloor, hasCeiling = hasFloor || filter.IsFloor || filter.IsLowCeiling, hasCeiling || filter.IsCeiling
		}
		if filter.Test == effects.Equals || filter.Test == effects.AmongKnown {
			// The keys of a table that is not known may be any that the job holds a list of.
			mayBeKey := q.Table == "" && filter.Test == effects.AmongKnown && filter.Value == nil
			if mayBeKey || filter.Column == q.Key || slices.Contains(keysByName, filter.Column) {
				return true
			}
			pinned = append(pinned, filter.Column)
		}
	}
	return hasFloor && hasCeiling || len(pinned) > 0 && a.holdsDeclaredKey(q, pinned)
}

// holdsDeclaredKey reports whether the columns make up a key that the migrations give the query's table.
func (a *App) holdsDeclaredKey(q *effects.Query, pinned []string) bool {
	isPinned := func(key []string) bool {
		return !slices.ContainsFunc(key, func(column string) bool { return !slices.Contains(pinned, column) })
	}
	isSerial := func(column string) bool { return a.schema().IsSerial(q.Table, column) }
	// A model has told its key already.
	return slices.ContainsFunc(a.schema().UniqueKeys(q.Table), isPinned) || q.Model == nil && slices.ContainsFunc(pinned, isSerial)
}

// FindsNoChildren reports whether a model's hook reads a relation after the row has been deleted, when a foreign key
// has already removed or detached the children.
func (a *App) FindsNoChildren(q *effects.Query, visit *program.Visit) bool {
	if !q.IsOfOneParent || visit.Caller == nil {
		return false
	}
	for scope := range visit.Caller.Step.Scope.All() {
		if deleted, ok := scope.Tag.(*effects.AfterDelete); ok {
			return a.schema().HasForeignKey(q.Table, deleted.Table)
		}
	}
	return false
}

// ReadsDefinitions reports whether a query's table has the form of a list kept by hand, and no job adds to it.
func (a *App) ReadsDefinitions(q *effects.Query) bool {
	addsRow := func(write *effects.Write) bool { return write.Kind <= effects.Upsert && write.Table == q.Table }
	return a.schema().HoldsDefinitions(q.Table) && !slices.ContainsFunc(a.Jobs, func(job *Job) bool { return doesSuch(job, addsRow) })
}
