package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// duplicateKeyCodes are SQL's, PostgreSQL's and MySQL's.
var duplicateKeyCodes = []string{"23000", "23505", "1062"}

// restsOnUniqueKey reports whether a step is, or follows, an insert that the job expects to fail in a second run.
func (j *Job) restsOnUniqueKey(visit *program.Visit) bool {
	for rescue, caught := range EffectsOf[*program.Rescue](j) {
		if !expectsDuplicate(rescue) {
			continue
		}
		if caught.Precedes(visit) && skips(rescue.Clause, caught, visit) {
			return true
		}
		for write, insert := range EffectsOf[*effects.Write](j) {
			if write.Kind == effects.Insert && insert.Order <= visit.Order && isTried(insert, rescue) && isTried(visit, rescue) {
				return true
			}
		}
	}
	return false
}

func expectsDuplicate(rescue *program.Rescue) bool {
	if catches(rescue, `illuminate\database\uniqueconstraintviolationexception`) {
		return true
	}
	if !catches(rescue, `illuminate\database\queryexception`) {
		return false
	}
	return syntax.Holds(rescue.Clause.Body, func(node syntax.Node) bool {
		switch literal := node.(type) {
		case *syntax.String:
			return slices.Contains(duplicateKeyCodes, literal.Value)
		case *syntax.Number:
			return slices.Contains(duplicateKeyCodes, program.NumberValue(literal.Value).Text())
		}
		return false
	})
}

// skips reports whether a catch clause leaves the function or the round of a loop that a later step is in, or
// answers no to its caller.
func skips(clause *syntax.Catch, caught, later *program.Visit) bool {
	return syntax.Holds(clause.Body, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Return:
			_, answers := node.X.(*syntax.Bool)
			return answers || caught.Caller == nil || slices.Contains(later.Path(), caught.Caller)
		case *syntax.Jump:
			return sharesLoop(caught, later)
		}
		return false
	})
}

func sharesLoop(step, other *program.Visit) bool {
	for scope := range step.Scopes() {
		if scope.Kind == program.InLoop {
			return slices.Contains(slices.Collect(other.Scopes()), scope)
		}
	}
	return false
}

func isTried(visit *program.Visit, rescue *program.Rescue) bool {
	for scope := range visit.Scopes() {
		if scope.Node == rescue.Try && scope.Kind == program.InTry {
			return true
		}
	}
	return false
}

// meetsUniqueIndex reports whether a step is, or always follows, an insert that a unique index refuses in a second run.
func (j *Job) meetsUniqueIndex(visit *program.Visit) bool {
	for write, insert := range EffectsOf[*effects.Write](j) {
		if write.Kind != effects.Insert || len(write.Columns) == 0 || insert.Order > visit.Order {
			continue
		}
		if j.mayUndo(write, insert, visit) {
			continue
		}
		isMissing := func(name string) bool {
			return !slices.ContainsFunc(write.Columns, func(column program.Field) bool { return column.Name == name && j.isRepeated(column.Value, insert) })
		}
		isRepeatedKey := func(key []string) bool {
			return !slices.ContainsFunc(key, isMissing) && (insert.Step == visit.Step || standsBefore(insert, visit)) &&
				!j.app.schema().MayDrop(write.Table, key)
		}
		if slices.ContainsFunc(j.app.schema().UniqueKeys(write.Table), isRepeatedKey) {
			return true
		}
	}
	return false
}

// mayUndo reports whether an insert's row can be gone by the second run, while what a later step did is not.
func (j *Job) mayUndo(write *effects.Write, insert, later *program.Visit) bool {
	if _, isRolledBackToo := later.Step.Effect.(*effects.Write); !isRolledBackToo && insert.Transaction() != nil && later.Transaction() != nil {
		return true
	}
	for other := range EffectsOf[*effects.Write](j) {
		if other.Table == write.Table && (other.Kind == effects.Delete || other.Kind == effects.ForceDelete) {
			return true
		}
	}
	return false
}

// standsBefore reports whether a later step runs only after this one has ended without an exception.
func standsBefore(step, later *program.Visit) bool {
	shared := slices.Collect(later.Scopes())
	for scope := range step.Scopes() {
		if !slices.Contains(shared, scope) {
			return false
		}
	}
	// A helper may return before it gets to the step.
	for at := step; at.Caller != nil && !slices.Contains(later.Path(), at.Caller); at = at.Caller {
		if at.Step.Guard != nil {
			return false
		}
	}
	return step.Precedes(later)
}

// isRepeated reports whether a second run gives an insert the same value: a constant, something of the job's
// arguments, or a column of a table that the job does not add to.
func (j *Job) isRepeated(v program.Value, insert *program.Visit) bool {
	facts := program.FactsOf(v)
	if len(facts) == 0 {
		return program.IsFixed(v) && !program.IsNull(v)
	}
	// A part of a text that has no fact may be anything, such as the date.
	return strings.Count(program.PatternOf(v), program.Hole) <= len(facts) && !slices.ContainsFunc(facts, func(fact program.Fact) bool {
		switch fact := fact.(type) {
		case effects.Argument:
			return false
		case effects.Column:
			return j.mayRenew(fact, insert)
		}
		return true
	})
}

func (j *Job) mayRenew(column effects.Column, before *program.Visit) bool {
	for write, visit := range EffectsOf[*effects.Write](j) {
		if write.Table == column.Table && write.Kind == effects.Insert && visit.Order <= before.Order || column.Name != "id" && alters(write, column) {
			return true
		}
	}
	return false
}
