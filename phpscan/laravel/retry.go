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
	namesSuccess = lazy.Regexp(`(?i)^(is|was|all)?_?(ok|success|successful|succeeded|sent|delivered)$`)
	namesFailure = lazy.Regexp(`(?i)^(is|has|server|client)?_?(errors?|failed|failures?)$`)
)

// IsRetry reports whether a release stands in for a failed attempt, which is what attempts are for.
func (j *Job) IsRetry(release *program.Visit) bool {
	return answersException(release) || j.followsFailure(release)
}

var triesWord = syntax.WordOf(tries)

// SparesLastAttempt reports whether a comparison of the attempts so far with the job's own limit keeps a release from
// the last of them.
func SparesLastAttempt(release *program.Visit) bool {
	if !release.In.Decl.Mentions(triesWord) || !dependsOn(release, effects.Attempt{}) {
		return false
	}
	showsLast := func(part syntax.Expr, outcome bool) bool {
		test, compares := comparesWithLimit(part)
		return compares && outcome == (test == syntax.OpGreaterEqual)
	}
	for guard := release.Step.Guard; guard != nil; guard = guard.Parent {
		if outcome, known := guard.Outcome(release.Step.Scope); known && program.Shows(guard.If.Cond, outcome, showsLast) {
			return false
		}
	}
	return syntax.Holds(release.In.Body(), func(node syntax.Node) bool {
		_, compares := comparesWithLimit(node)
		return compares
	})
}

// comparesWithLimit recognises "< $this->tries" and ">= $this->tries".
func comparesWithLimit(node syntax.Node) (syntax.Op, bool) {
	test, ok := node.(*syntax.Binary)
	if !ok || test.Op != syntax.OpLess && test.Op != syntax.OpGreaterEqual {
		return syntax.OpNone, false
	}
	return test.Op, isOwnProperty(test.Right, tries)
}

// answersException reports whether a release is in a catch block, or under a test of the attempts so far.
func answersException(release *program.Visit) bool {
	return dependsOn(release, effects.Attempt{}) || release.Within(program.InCatch)
}

// followsFailure reports whether the nearest branch round a step, or an early exit inside that, has found that work
// went wrong, unlike one that waits for a lock, a rate limit or a state.
func (j *Job) followsFailure(visit *program.Visit) bool {
	for guard, scope := range visit.Guards() {
		outcome, known := guard.Outcome(scope)
		if !known {
			continue
		}
		if j.findsFailure(guard, outcome, visit) {
			return true
		}
		if liesIn(guard.If, scope.All()) {
			return false
		}
	}
	return false
}

func (j *Job) findsFailure(guard *program.Guard, outcome bool, visit *program.Visit) bool {
	if slices.ContainsFunc(program.FactsOf(guard.Cond), isWaitedFor) || testsForThrottling(guard.If.Cond) {
		return false
	}
	return program.Shows(guard.If.Cond, outcome, func(part syntax.Expr, outcome bool) bool {
		if _, isProperty := part.(*syntax.Prop); isProperty && program.DependsOn[effects.Column](guard.Cond) {
			return false // A row's state is something to wait for.
		}
		name := effects.AnswerName(part)
		if outcome {
			return namesFailure().MatchString(name)
		}
		return namesSuccess().MatchString(name) || name == "result" && j.callsOutsideBefore(visit)
	})
}

func testsForThrottling(cond syntax.Expr) bool {
	return syntax.Holds([]syntax.Expr{cond}, func(node syntax.Node) bool {
		status, ok := node.(*syntax.Number)
		return ok && status.Value == tooManyRequests
	})
}

const tooManyRequests = 429

// isWaitedFor reports whether something other than the job changes a fact.
func isWaitedFor(fact program.Fact) bool {
	switch fact.(type) {
	case effects.Lookup, effects.Cached, effects.Claim, effects.Permit:
		return true
	}
	return false
}

// isInLoopOverItems reports whether a loop can run a step again after it has succeeded, unlike one that only retries it.
func isInLoopOverItems(visit *program.Visit) bool {
	leavesOnSuccess := false
	for scope := range visit.Scopes() {
		if try, ok := scope.Node.(*syntax.Try); ok && scope.Kind == program.InTry && endsLoop(try.Body, scope.Parent) {
			// A return in a helper ends no loop of its caller, whose scopes are another chain.
			leavesOnSuccess = scope.Within(program.InLoop)
		} else if scope.Kind == program.InLoop {
			if !leavesOnSuccess && !countsTries(scope.Node) {
				return true
			}
			leavesOnSuccess = false
		}
	}
	return false
}

var triesWords = strings.Fields("attempt attempts try tries retry retries")

// countsTries recognises a loop whose condition is a limit on attempts, such as $i < self::MAX_RETRIES.
func countsTries(node syntax.Node) bool {
	loop, ok := node.(*syntax.Loop)
	if !ok {
		return false
	}
	limit, compares := loop.Cond.(*syntax.Binary)
	namesTries := func(side syntax.Expr) bool {
		return slices.Contains(triesWords, naming.LastWord(effects.AnswerName(side)))
	}
	return compares && (namesTries(limit.Left) || namesTries(limit.Right))
}

func endsLoop(block []syntax.Stmt, around *program.Scope) bool {
	switch last := syntax.Last(block).(type) {
	case *syntax.Return:
		return true
	case *syntax.Jump:
		return !last.IsContinue && around != nil && around.Kind == program.InLoop
	}
	return false
}
