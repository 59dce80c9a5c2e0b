package laravel

import (
	"slices"
	"strings"
	"sync"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// awaitsOtherChange reports whether a step in a model's hook depends on columns that nothing among the visits writes.
func awaitsOtherChange(visit *program.Visit, visits []program.Visit) bool {
	var conditions []program.Value
	for at := visit; at != nil; at = at.Caller {
		if slices.ContainsFunc(slices.Collect(at.Step.Scope.All()), isHook) {
			return slices.ContainsFunc(conditions, func(cond program.Value) bool { return readsUnwritten(cond, visits, followsInsert(visit)) })
		}
		for guard := at.Step.Guard; guard != nil; guard = guard.Parent {
			// A step that needs a column to be unchanged waits for nothing.
			if outcome, known := guard.Outcome(at.Step.Scope); !known || !needsChange(guard.If.Cond, !outcome) {
				conditions = append(conditions, guard.Cond)
			}
		}
	}
	return false
}

// HingesOnRow reports whether a step in a model's hook runs only if a test of stored columns passes. A hook serves
// every writer of its model, and such a test often picks out some of them.
func HingesOnRow(visit *program.Visit) bool {
	isTested := false
	for at := visit; at != nil; at = at.Caller {
		for scope := range at.Step.Scope.All() {
			if isTested && isHook(scope) {
				return true
			}
		}
		for guard := at.Step.Guard; guard != nil; guard = guard.Parent {
			isTested = isTested || guard.If != nil && program.DependsOn[effects.Column](guard.Cond)
		}
	}
	return false
}

func isHook(scope *program.Scope) bool {
	_, is := scope.Tag.(*effects.Hook)
	return is
}

// followsInsert reports whether a step lies in a hook of a write that may make its row.
func followsInsert(visit *program.Visit) bool {
	for scope := range visit.Scopes() {
		if hook, ok := scope.Tag.(*effects.Hook); ok && hook.MayInsert {
			return true
		}
	}
	return false
}

func readsUnwritten(cond program.Value, visits []program.Visit, isNewRow bool) bool {
	reads := false
	for _, fact := range program.FactsOf(cond) {
		switch fact := fact.(type) {
		case effects.Changed:
			if mayChange(visits, fact, isNewRow) {
				return false
			}
			reads = true
		case effects.Column:
			for write := range effectsIn[*effects.Write](visits) {
				if writesAny(write, fact.Name) {
					return false
				}
			}
			reads = true
		}
	}
	return reads
}

// mayChange reports whether the visits may change one of the columns that a hook asks about.
func mayChange(visits []program.Visit, asked effects.Changed, isNewRow bool) bool {
	columns := strings.Split(asked.Columns, ",")
	for write := range effectsIn[*effects.Write](visits) {
		if write.Table != asked.Table && write.Table != "" || write.Kind == effects.Insert && !isNewRow {
			continue
		}
		isUnseen := write.Table != "" && write.IsPartlyKnown && write.Kind != effects.Upsert && len(write.Columns) == 0
		if isUnseen || writesAny(write, columns...) {
			return true
		}
	}
	return slices.Contains(columns, "") || slices.Contains(columns, "updated_at")
}

func writesAny(write *effects.Write, names ...string) bool {
	return slices.ContainsFunc(write.Columns, func(column program.Field) bool { return slices.Contains(names, column.Name) })
}

// traceTakenHooks traces a run without the steps of model hooks that wait for a change which it does not make.
func traceTakenHooks(run *program.Summary) []program.Visit {
	visits := program.Trace(run.Function, run.Steps)
	all, leftOut := visits, map[*program.Step]bool{}
	written := sync.OnceValue(func() writtenColumns { return columnsWrittenBy(all) })
	// A function that one call no longer leads to may be entered by another.
	for {
		known := len(leftOut)
		for i := range visits {
			if step := waitingStep(&visits[i], written); step != nil {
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
func waitingStep(visit *program.Visit, written func() writtenColumns) *program.Step {
	var waiting *program.Step
	for at := visit; at != nil; at = at.Caller {
		for scope := at.Step.Scope; scope != nil && waiting != nil; scope = scope.Parent {
			if isHook(scope) {
				return waiting
			}
		}
		for guard := at.Step.Guard; guard != nil; guard = guard.Parent {
			if guard.If == nil || !program.DependsOn[effects.Changed](guard.Cond) || !written().lack(guard.Cond) {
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

// needsChange reports whether a condition that asks about changes can have the outcome only if there is one.
func needsChange(cond syntax.Expr, outcome bool) bool {
	return program.Shows(cond, outcome, func(part syntax.Expr, outcome bool) bool {
		switch part := part.(type) {
		case *syntax.MethodCall:
			return outcome && len(part.Args) > 0 && (part.Name.Key == "waschanged" || part.Name.Key == "isdirty")
		case *syntax.Call:
			// In a longer condition, the call may be about something else.
			return outcome && withoutNegation(cond) == syntax.Expr(part) && effects.SearchesList(part)
		}
		return false
	})
}

func withoutNegation(cond syntax.Expr) syntax.Expr {
	if not, ok := cond.(*syntax.Unary); ok {
		return withoutNegation(not.X)
	}
	return cond
}
