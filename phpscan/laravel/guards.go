package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
)

// isGuarded reports whether some condition on the way to the step, or in a middleware, reads state that the job
// changes, so that a second run finds it changed.
func (j *Job) isGuarded(visit *program.Visit) bool {
	guards := func(step *program.Visit) bool {
		for guard, scope := range step.Guards() {
			isChanged := func(fact program.Fact) bool { return j.changes(demandOf(guard, scope, fact), visit) }
			if slices.ContainsFunc(program.FactsOf(guard.Cond), isChanged) {
				return true
			}
		}
		return false
	}
	for _, proceed := range EffectsOf[*effects.Proceed](j) {
		if proceed.Order < visit.Order && !onlyPostpones(proceed) && guards(proceed) {
			return true
		}
	}
	return guards(visit) || j.countsWhatItMarks(visit) || j.hasIdempotencyMiddleware()
}

// countsWhatItMarks reports whether a counter steps by an amount from rows that a second run no longer finds.
func (j *Job) countsWhatItMarks(visit *program.Visit) bool {
	counter, ok := visit.Step.Effect.(*effects.Write)
	return ok && slices.ContainsFunc(program.FactsOf(counter.Amount), func(fact program.Fact) bool {
		lookup, isLookup := fact.(effects.Lookup)
		return isLookup && j.changes(demandFor(lookup), visit)
	})
}

// changes reports whether a run of the job can keep the next from meeting a demand.
func (j *Job) changes(demanded demand, guarded *program.Visit) bool {
	fact := demanded.fact
	switch fact := fact.(type) {
	case effects.Claim:
		return true
	case effects.Attempt:
		return demanded.mayTellRetry()
	case effects.Probe:
		post, ok := guarded.Step.Effect.(*effects.Request)
		return ok && post.Verb == "post" && namesMember(fact.URL, post.URL)
	case effects.Cached:
		for write := range EffectsOf[*effects.CacheWrite](j) {
			if write.MayChange(fact) {
				return true
			}
		}
		return false
	}
	_, isCharge := guarded.Step.Effect.(*effects.Charge)
	if lookup, ok := fact.(effects.Lookup); ok && storesWhatIsSought(guarded.Step.Effect, lookup) {
		return true
	}
	for _, visit := range j.writesAgainst(demanded) {
		write := visit.Step.Effect.(*effects.Write)
		// A counter that is checked against a floor or a ceiling still moves twice.
		if visit != guarded || write.Kind != effects.Counter || marksBesideCount(write, fact) || movesDueDate(write, fact) {
			if (!isCharge || sharesRun(guarded, visit)) && (!callsOutside(guarded) || !j.waitsForCount(visit, guarded)) {
				return true
			}
		}
	}
	return false
}

// storesWhatIsSought reports whether a library adds, for an effect, the row that a look-up is after.
func storesWhatIsSought(effect program.Effect, lookup effects.Lookup) bool {
	switch effect := effect.(type) {
	case *effects.Charge:
		return effect.Subscribes && lookup.Table == effects.Subscriptions
	case *effects.Send:
		return effect.IsNotification && lookup.Table == effects.Notifications && (lookup.FiltersOn("type") || lookup.FiltersOn("data"))
	}
	return false
}

// marksBesideCount reports whether a counter's own statement sets a column that the fact reads to a constant or a time.
func marksBesideCount(counter *effects.Write, fact program.Fact) bool {
	column, _ := fact.(effects.Column)
	lookup, _ := fact.(effects.Lookup)
	return slices.ContainsFunc(counter.Columns[1:], func(set program.Field) bool {
		_, isTime := set.Value.(*effects.Moment)
		return (set.Name == column.Name || lookup.FiltersOn(set.Name)) && (isTime || program.IsFixed(set.Value))
	})
}

// movesDueDate reports whether a counter is the next date of a schedule, by which the job has picked the row.
func movesDueDate(counter *effects.Write, fact program.Fact) bool {
	lookup, ok := fact.(effects.Lookup)
	name := counter.Columns[0].Name
	return ok && namesDueDate().MatchString(name) && lookup.FiltersOn(name)
}

var namesDueDate = lazy.Regexp(`^next_(\w+_)?(at|on|date|due|run)$`)

// waitsForCount reports whether a write, unlike the guarded step, depends on a counter that the job has just stepped.
// Such a write, as of a circuit breaker, comes only after many runs, and so does not stop the second.
func (j *Job) waitsForCount(write, guarded *program.Visit) bool {
	for counter, visit := range EffectsOf[*effects.Write](j) {
		if counter.Kind != effects.Counter {
			continue
		}
		count := effects.Column{Table: counter.Table, Name: counter.Columns[0].Name}
		if dependsOn(write, count) && !dependsOn(guarded, count) && visit.Precedes(write) {
			return true
		}
	}
	return false
}

func dependsOn(visit *program.Visit, fact program.Fact) bool {
	for cond := range visit.Conditions() {
		if slices.Contains(program.FactsOf(cond), fact) {
			return true
		}
	}
	return false
}

// sharesRun reports whether one run can take both steps, unlike those of two drivers or of two arms of a branch.
func sharesRun(step, other *program.Visit) bool {
	if step.Precedes(other) || other.Precedes(step) {
		return true
	}
	// A trace enters each function once, so another call may lead to the other step too.
	isOther := func(v program.Visit) bool { return v.Step.Effect == other.Step.Effect }
	for at := step; at.Caller != nil; at = at.Caller {
		if slices.ContainsFunc(program.Trace(at.In, stepsBeside(at)), isOther) {
			return true
		}
	}
	return false
}

// stepsBeside lists the steps of a called function that can run before or after one of them.
func stepsBeside(at *program.Visit) []program.Step {
	order := at.Order - 1
	return stepsWhere(at.Caller.Step.Callee, func(step *program.Step) bool {
		if step == at.Step {
			order = at.Order + 1
			return false
		}
		other := &program.Visit{Step: step, In: at.In, Caller: at.Caller, Order: order}
		return other.Precedes(at) || at.Precedes(other)
	})
}

func alters(write *effects.Write, fact program.Fact) bool {
	writes := func(name string) bool {
		return slices.ContainsFunc(write.Columns, func(column program.Field) bool { return column.Name == name }) ||
			write.Kind == effects.Update && len(write.Columns) == 0
	}
	switch fact := fact.(type) {
	case effects.Column:
		return fact.Table == write.Table && (writes(fact.Name) || fact.Name == effects.AnyColumn && write.Kind != effects.Insert ||
			fact.Name == "deleted_at" && write.Kind == effects.Delete)
	case effects.Changed:
		return fact.Table == write.Table && write.Kind != effects.Counter && slices.ContainsFunc(strings.Split(fact.Columns, ","), writes)
	case effects.Lookup:
		if fact.Table != write.Table {
			return false
		}
		if write.Kind == effects.Insert || write.Kind == effects.Upsert || write.Kind >= effects.Delete {
			return true
		}
		return slices.ContainsFunc(strings.Split(fact.Columns, ","), func(name string) bool { return name != "" && writes(name) })
	}
	return false
}
