package laravel

import (
	"iter"
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// demand is what a condition asks of one fact, to let a step run.
type demand struct {
	cond                    program.Value
	fact                    program.Fact
	outcome, isOutcomeKnown bool
	// detour is the if statement, if it has no else and the step lies after it. To skip it lets the step run.
	detour *syntax.If
}

func demandOf(guard *program.Guard, step *program.Scope, fact program.Fact) demand {
	d := demand{cond: guard.Cond, fact: fact}
	if guard.If != nil && len(guard.If.Else) == 0 && !liesIn(guard.If, step.All()) {
		d.detour, d.isOutcomeKnown = guard.If, true
	} else {
		d.outcome, d.isOutcomeKnown = guard.Outcome(step)
	}
	return d
}

// demandFor is the demand that a look-up finds something.
func demandFor(lookup effects.Lookup) demand {
	return demand{cond: lookup, fact: lookup, outcome: true, isOutcomeKnown: true}
}

func liesIn(branch *syntax.If, scopes iter.Seq[*program.Scope]) bool {
	for scope := range scopes {
		if scope.Node == syntax.Node(branch) {
			return true
		}
	}
	return false
}

// mayTellRetry reports whether a demand on the number of the attempt can be met by only one of the first two.
// One that gives up after several is met by both.
func (d demand) mayTellRetry() bool {
	tests := program.TestsOf(d.cond, d.fact)
	return len(tests) == 0 || slices.ContainsFunc(tests, func(test program.Test) bool {
		first, isFirstKnown := test.For(number(1))
		second, isSecondKnown := test.For(number(2))
		return !isFirstKnown || !isSecondKnown || first != second
	})
}

// writesAgainst lists the job's writes after which a second run may not meet a demand.
func (j *Job) writesAgainst(d demand) []*program.Visit {
	against, known := j.against[d]
	if known {
		return against
	}
	for write, visit := range EffectsOf[*effects.Write](j) {
		if alters(write, d.fact) && !d.survives(write, visit) {
			against = append(against, visit)
		}
	}
	j.against[d] = against
	return against
}

// survives reports whether a second run still meets the demand after the write. So it is with a job that only
// stops for the status "cancelled" and sets "sent", or that needs a row to exist and adds another.
func (d demand) survives(write *effects.Write, at *program.Visit) bool {
	if d.detour != nil && liesIn(d.detour, at.Scopes()) {
		return true // At most, the second run skips the detour.
	}
	switch fact := d.fact.(type) {
	case effects.Lookup:
		return onlyAdds(write, fact) && d.isMetBy(program.Test.ForPresence)
	case effects.Column:
		if write.Kind == effects.Counter && write.Columns[0].Name == fact.Name {
			return d.isMetAt(0) && d.isMetAt(1)
		}
		return !write.IsPartlyKnown && len(write.JSONPaths) == 0 && d.isMetByColumn(write.Columns, fact.Name)
	}
	return false
}

// onlyAdds reports whether every row that a look-up found before a write is still found after it.
func onlyAdds(write *effects.Write, lookup effects.Lookup) bool {
	if write.Kind != effects.Upsert {
		return write.Kind == effects.Insert
	}
	isFilter := func(column program.Field) bool { return lookup.FiltersOn(column.Name) }
	return lookup.Columns == "" || len(write.Columns) > 0 && !slices.ContainsFunc(write.Columns, isFilter)
}

func (d demand) isMetByColumn(written []program.Field, name string) bool {
	i := slices.IndexFunc(written, func(column program.Field) bool { return column.Name == name })
	if i < 0 || program.IsOpen(written[i].Value) {
		return false
	}
	for _, v := range program.Options(written[i].Value) {
		answer := func(test program.Test) (truth, known bool) { return test.For(v) }
		if _, isTime := v.(*effects.Moment); isTime {
			answer = program.Test.ForPresence
		}
		if !d.isMetBy(answer) {
			return false
		}
	}
	return true
}

func (d demand) isMetAt(count int) bool {
	return d.isMetBy(func(test program.Test) (truth, known bool) { return test.For(number(count)) })
}

func (d demand) isMetBy(answer func(program.Test) (truth, known bool)) bool {
	tests := program.TestsOf(d.cond, d.fact)
	return d.isOutcomeKnown && len(tests) > 0 && !slices.ContainsFunc(tests, func(test program.Test) bool {
		truth, known := answer(test)
		return !known || truth != d.outcome
	})
}
