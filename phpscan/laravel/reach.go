package laravel

import (
	"iter"
	"reflect"
	"slices"
	"sync"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Reached is an effect as one job reaches it.
type Reached[E program.Effect] struct {
	Effect E
	Visit  *program.Visit
	Job    *Job
	// Others are the further jobs that reach the same place.
	Others []*Job
}

// EffectsOf yields a job's effects of one type.
func EffectsOf[E program.Effect](job *Job) iter.Seq2[E, *program.Visit] {
	return func(yield func(E, *program.Visit) bool) {
		kind := reflect.TypeFor[E]()
		if kind.Kind() == reflect.Interface {
			effectsIn[E](job.Effects)(yield)
			return
		}
		for _, visit := range job.effectsByType[kind] {
			if !yield(visit.Step.Effect.(E), visit) {
				return
			}
		}
	}
}

func (j *Job) setEffects(visits []program.Visit) {
	j.Effects, j.effectsByType = visits, map[reflect.Type][]*program.Visit{}
	j.against = map[demand][]*program.Visit{}
	j.runsInTransaction = sync.OnceValue(j.hasTransactionMiddleware)
	for i := range visits {
		kind := reflect.TypeOf(visits[i].Step.Effect)
		j.effectsByType[kind] = append(j.effectsByType[kind], &visits[i])
	}
}

func effectsIn[E program.Effect](visits []program.Visit) iter.Seq2[E, *program.Visit] {
	return func(yield func(E, *program.Visit) bool) {
		for i := range visits {
			if effect, ok := visits[i].Step.Effect.(E); ok && !yield(effect, &visits[i]) {
				return
			}
		}
	}
}

// Does reports whether a job has an effect of the given type.
func Does[E program.Effect](job *Job) bool {
	for range EffectsOf[E](job) {
		return true
	}
	return false
}

func doesSuch[E program.Effect](job *Job, test func(E) bool) bool {
	for effect := range EffectsOf[E](job) {
		if test(effect) {
			return true
		}
	}
	return false
}

func has[E program.Effect](visits []program.Visit) bool {
	for range effectsIn[E](visits) {
		return true
	}
	return false
}

// Reach lists, once for each place, the effects of one type that jobs reach and that severity rates above zero.
// Each is told of by the job for which it is worst, then by one that is in use, then by the nearest.
func Reach[E program.Effect](a *App, severity func(Reached[E]) finding.Severity) []Rated[E] {
	var rated []Rated[E]
	index := map[finding.Place]int{}
	for _, job := range a.Jobs {
		isAside := job.RunsOnlyInline || job.isOnlySeeded() || job.isAlwaysSentToSync()
		for effect, visit := range EffectsOf[E](job) {
			next := Rated[E]{Reached: Reached[E]{Effect: effect, Visit: visit, Job: job}}
			place := effect.Place()
			if next.Severity = severity(next.Reached); next.Severity == 0 || place.IsZero() {
				continue
			}
			if isAside || job.Disuse() != nil {
				next.Severity = finding.Note
			}
			if i, seen := index[place]; seen {
				rated[i].add(next)
			} else {
				index[place] = len(rated)
				rated = append(rated, next)
			}
		}
	}
	return rated
}

// Rated is a reached effect with how much it matters.
type Rated[E program.Effect] struct {
	Reached[E]
	Severity finding.Severity
}

func (r *Rated[E]) add(other Rated[E]) {
	others, displaced := r.Others, other.Job
	if other.Severity > r.Severity || other.Severity == r.Severity && other.isClearerThan(r.Reached) {
		displaced = r.Job
		*r = other
	}
	// A job's effects come together, so a repeat is the last one.
	if n := len(others); displaced != r.Job && (n == 0 || others[n-1] != displaced) {
		others = append(others, displaced)
	}
	r.Others = slices.DeleteFunc(others, func(job *Job) bool { return job == r.Job })
}

func (r Reached[E]) isClearerThan(other Reached[E]) bool {
	if isUnused := other.Job.Disuse() != nil; r.Job != other.Job && isUnused != (r.Job.Disuse() != nil) {
		return isUnused
	}
	return r.Visit.Depth() < other.Visit.Depth()
}

// nearDepth is how many calls from the worker an effect is still plainly the job's own doing.
const nearDepth = 4

// IsOwnWork reports whether a step is part of what the job is for, unlike error handling, listeners, or
// something many calls away.
func IsOwnWork(visit *program.Visit) bool {
	for scope := range visit.Scopes() {
		switch scope.Tag.(type) {
		case *effects.Hook, *effects.Listening:
			return false
		}
		if scope.Kind == program.InCatch {
			return false
		}
	}
	return visit.Depth() <= nearDepth
}

// OutsideCall returns the first step of the job's own work that depends on another service and does not wait for
// it to recover, or nil.
func (j *Job) OutsideCall() *program.Visit {
	for i := range j.Effects {
		if request, ok := j.Effects[i].Step.Effect.(*effects.Request); ok && (request.Client.WaitsToRetry || failsQuietly(request, &j.Effects[i])) {
			continue
		}
		if visit := &j.Effects[i]; callsOutside(visit) && IsOwnWork(visit) && !isAbsorbed(visit, "release") {
			return visit
		}
	}
	return nil
}

// LimitsStreams reports whether the job before a step, or a provider, sets the default timeout of streams.
func (j *Job) LimitsStreams(visit *program.Visit) bool {
	for change, earlier := range EffectsOf[*effects.SettingChange](j) {
		if change.What == effects.StreamTimeout && earlier.Precedes(visit) {
			return true
		}
	}
	return j.app.changeAtBoot(effects.StreamTimeout, "") != nil
}

// raisingWords are the ways in which code turns a returned error into another attempt.
var raisingWords = []syntax.Word{
	syntax.WordOf("throw"), syntax.WordOf("throw_if"), syntax.WordOf("throw_unless"), syntax.WordOf("abort"), syntax.WordOf("abort_if"),
	syntax.WordOf("abort_unless"), syntax.WordOf("release"), syntax.WordOf("json_throw_on_error"), syntax.WordOf("safe"),
}

// failsQuietly reports whether a request is curl's, which returns its errors, and no file on the way to it raises any.
func failsQuietly(request *effects.Request, visit *program.Visit) bool {
	if request.Client.Kind != effects.Curl {
		return false
	}
	for at := visit; at.Caller != nil; at = at.Caller {
		if slices.ContainsFunc(raisingWords, at.In.File.Outline.Mentions) {
			return false
		}
	}
	return true
}

func callsOutside(visit *program.Visit) bool {
	switch effect := visit.Step.Effect.(type) {
	case *effects.Request, *effects.Charge:
		return true
	case *effects.Send:
		return !effect.IsQueued && !effect.StaysInApp
	}
	return false
}

// canFailJob reports whether a step calls another service, and an exception from that would end the job.
func canFailJob(visit *program.Visit) bool {
	if request, ok := visit.Step.Effect.(*effects.Request); ok && (request.IsAsync || request.Client.Kind == effects.Curl) {
		return false
	}
	return callsOutside(visit) && !isAbsorbed(visit, "release")
}

// isAbsorbed reports whether a catch on the way keeps an exception at the step from ending the attempt: it
// neither throws nor calls the given method of the job.
func isAbsorbed(visit *program.Visit, escalation string) bool {
	for scope := range visit.Scopes() {
		if scope.Kind == program.InTry && !passesOn(scope.Node, escalation) {
			return true
		}
	}
	return false
}

func passesOn(node syntax.Node, escalation string) bool {
	try, ok := node.(*syntax.Try)
	if !ok {
		return false
	}
	escalates := func(node syntax.Node) bool {
		_, isThrow := node.(*syntax.Throw)
		call, isCall := node.(*syntax.MethodCall)
		return isThrow || isCall && syntax.IsThis(call.Recv) && escalation != "" && call.Name.Key == escalation
	}
	return len(try.Catches) == 0 || slices.ContainsFunc(try.Catches, func(clause *syntax.Catch) bool { return syntax.Holds(clause.Body, escalates) })
}
