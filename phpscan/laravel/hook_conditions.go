package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// awaitsOtherChange reports whether a step in a model's hook depends on columns that nothing among the visits writes.
func awaitsOtherChange(visit *program.Visit, visits []program.Visit) bool {
	var conditions []program.Value
	for at := visit; at != nil; at = at.Caller {
		if slices.ContainsFunc(slices.Collect(at.Step.Scope.All()), isHook) {
			return slices.ContainsFunc(conditions, func(cond program.Value) bool { return readsUnwritten(cond, visits) })
		}
		for guard := at.Step.Guard; guard != nil; guard = guard.Parent {
			conditions = append(conditions, guard.Cond)
		}
	}
	return false
}

func isHook(scope *program.Scope) bool {
	_, is := scope.Tag.(*effects.Hook)
	return is
}

func readsUnwritten(cond program.Value, visits []program.Visit) bool {
	reads := false
	for _, fact := range program.FactsOf(cond) {
		var columns []string
		switch fact := fact.(type) {
		case effects.Changed:
			columns = strings.Split(fact.Columns, ",")
		case effects.Column:
			columns = []string{fact.Name}
		}
		reads = reads || len(columns) > 0
		for write := range effectsIn[*effects.Write](visits) {
			if slices.ContainsFunc(write.Columns, func(c program.Field) bool { return slices.Contains(columns, c.Name) }) {
				return false
			}
		}
	}
	return reads
}

// traceTakenHooks traces a run without the steps of model hooks that wait for a change which it does not make.
func traceTakenHooks(run *program.Summary) []program.Visit {
	visits := program.Trace(run.Function, run.Steps)
	written, leftOut := columnsWrittenBy(visits), map[*program.Step]bool{}
	// A function that one call no longer leads to may be entered by another.
	for {
		known := len(leftOut)
		for i := range visits {
			if step := written.waitingStep(&visits[i]); step != nil {
				leftOut[step] = true
			}
		}
		if len(leftOut) == known {
			return visits
		}
		visits = program.TraceWithout(run.Function, run.Steps, leftOut)
	}
}

// writtenColumns is what a run writes. A table with AnyColumn gets values that are not in view.
type writtenColumns map[effects.Column]bool

func columnsWrittenBy(visits []program.Visit) writtenColumns {
	written := writtenColumns{}
	assigned := map[string]bool{}
	for write := range effectsIn[*effects.Write](visits) {
		assigned[write.Table] = assigned[write.Table] || write.Kind == effects.Assign || write.NeedsSave
		// A save with nothing assigned in view stores what a package or a cast has changed.
		if write.IsPartlyKnown || write.Kind == effects.Save && !assigned[write.Table] {
			written[effects.Column{Table: write.Table, Name: effects.AnyColumn}] = true
		}
		if write.Kind == effects.Delete {
			written[effects.Column{Table: write.Table, Name: "deleted_at"}] = true
		}
		for _, column := range write.Columns {
			written[effects.Column{Table: write.Table, Name: column.Name}] = true
		}
	}
	return written
}

// waitingStep returns the step on the way through a model's hook that needs a change to unwritten columns, or nil.
func (w writtenColumns) waitingStep(visit *program.Visit) *program.Step {
	var waiting *program.Step
	for at := visit; at != nil; at = at.Caller {
		for scope := at.Step.Scope; scope != nil && waiting != nil; scope = scope.Parent {
			if isHook(scope) {
				return waiting
			}
		}
		for guard := at.Step.Guard; guard != nil; guard = guard.Parent {
			if guard.If == nil || !w.lack(guard.Cond) {
				continue
			}
			if outcome, known := guard.Outcome(at.Step.Scope); known && needsChange(guard.If.Cond, outcome) {
				waiting = at.Step
			}
		}
	}
	return nil
}

// lack reports whether a condition asks about changes, and none of them is written.
func (w writtenColumns) lack(cond program.Value) bool {
	asks := false
	for _, fact := range program.FactsOf(cond) {
		if changed, ok := fact.(effects.Changed); ok {
			for name := range strings.SplitSeq(changed.Columns+","+effects.AnyColumn, ",") {
				if name == "" || name == "updated_at" || w[effects.Column{Table: changed.Table, Name: name}] {
					return false
				}
			}
			asks = true
		}
	}
	return asks
}

// needsChange reports whether a condition can have the outcome only if wasChanged() or isDirty() is true.
func needsChange(cond syntax.Expr, outcome bool) bool {
	switch cond := cond.(type) {
	case *syntax.Unary:
		return cond.Op == syntax.OpNot && needsChange(cond.X, !outcome)
	case *syntax.Binary:
		if cond.Op != syntax.OpAnd && cond.Op != syntax.OpOr {
			return false
		}
		left, right := needsChange(cond.Left, outcome), needsChange(cond.Right, outcome)
		return left && right || (left || right) && outcome == (cond.Op == syntax.OpAnd)
	case *syntax.MethodCall:
		return outcome && len(cond.Args) > 0 && (cond.Name.Key == "waschanged" || cond.Name.Key == "isdirty")
	}
	return false
}
