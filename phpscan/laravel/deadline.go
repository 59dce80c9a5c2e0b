package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// HasOverruledTries reports whether the job limits its attempts beside a deadline, which turns that limit off, and
// nothing takes its place.
func (j *Job) HasOverruledTries() bool {
	limit, deadline := j.Options.Tries, j.Options.RetryUntil
	if j.Class == nil || !j.app.Version.AtLeast(8, 15) || !limit.IsGiven || !isAlwaysMoment(deadline.Value) || j.Options.MaxExceptions.IsGiven {
		return false
	}
	attempts, isKnown := limit.Ceiling()
	// A parent's limit is a default, which a job's own deadline is meant to replace.
	isMeant := limit.Place.Path == j.Site.File.Path || limit.Place.Path == deadline.Place.Path
	return isKnown && attempts != Unlimited && isMeant && j.NeedsWorker() && !j.HasUnseenAncestor() && !j.enforcesTries()
}

func isAlwaysMoment(v program.Value) bool {
	return v != nil && !program.IsOpen(v) && !slices.ContainsFunc(program.Options(v), func(option program.Value) bool {
		_, isMoment := option.(*effects.Moment)
		return !isMoment
	})
}

// enforcesTries reports whether the job may end its retries itself: it fails at some attempt, or compares with $tries.
func (j *Job) enforcesTries() bool {
	for _, failure := range EffectsOf[*effects.Fail](j) {
		if dependsOn(failure, effects.Attempt{}) {
			return true
		}
	}
	return j.reckonsWith(func(side syntax.Expr) bool { return isOwnProperty(side, tries) })
}

// OutrunsTries reports whether a job that keeps throwing is known to run more often before its deadline than $tries
// says. One that may be released, fails itself or counts its attempts more likely has the deadline on purpose.
func (j *Job) OutrunsTries() bool {
	isCount := func(side syntax.Expr) bool {
		call, ok := side.(*syntax.MethodCall)
		return ok && call.Name.Key == "attempts"
	}
	window, _, isKnown := j.Options.RetryUntil.Range()
	if !isKnown || len(j.Middleware) > 0 || Does[*effects.Release](j) || Does[*effects.Fail](j) || j.reckonsWith(isCount) {
		return false
	}
	attempts, _ := j.Options.Tries.Ceiling()
	for run := range j.Runs() {
		if wait, isKnown := longestPause(run.Backoff); isKnown && attempts*wait < window {
			return true
		}
	}
	return false
}

func longestPause(backoff Option) (int, bool) {
	if steps, ok := backoff.Value.(*program.Array); ok {
		backoff.Value = steps.Element()
	}
	return backoff.Number()
}

// reckonsWith reports whether one of the job's methods compares, or calculates with, an operand that passes the test.
func (j *Job) reckonsWith(test func(side syntax.Expr) bool) bool {
	isSuch := func(node syntax.Node) bool {
		binary, ok := node.(*syntax.Binary)
		return ok && binary.Op != syntax.OpConcat && (test(binary.Left) || test(binary.Right))
	}
	return slices.ContainsFunc(j.Class.Methods(), func(method *program.Function) bool { return syntax.Holds(method.Body(), isSuch) })
}
