package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

var (
	namesSuccess = lazy.Regexp(`(?i)^(is|was|all)?_?(ok|success|successful|succeeded|sent|delivered)$`)
	namesFailure = lazy.Regexp(`(?i)^(is|has|server|client)?_?(errors?|failed|failures?)$`)
	namesWait    = lazy.Regexp(`(?i)^(is|has|can)|ready|done|finish|complete|available|lock|acquire|allow|throttl|limit`)
)

// IsRetry reports whether a release stands in for a failed attempt, which is what attempts are for.
func (j *Job) IsRetry(release *program.Visit) bool {
	return answersException(release) || j.followsFailure(release)
}

// answersException reports whether a release is in a catch block, or under a test of the attempts so far.
func answersException(release *program.Visit) bool {
	return dependsOn(release, effects.Attempt{}) || release.Within(program.InCatch)
}

// followsFailure reports whether the nearest branch round a step, or an early exit inside that, has found that work
// went wrong, unlike one that waits for a lock, a rate limit or a state.
func (j *Job) followsFailure(visit *program.Visit) bool {
	for at := visit; at != nil; at = at.Caller {
		for guard := at.Step.Guard; guard != nil; guard = guard.Parent {
			outcome, known := guard.Outcome(at.Step.Scope)
			if !known {
				continue
			}
			if j.findsFailure(guard, outcome, visit) {
				return true
			}
			if encloses(guard.If, at.Step.Scope) {
				return false
			}
		}
	}
	return false
}

func (j *Job) findsFailure(guard *program.Guard, outcome bool, visit *program.Visit) bool {
	facts := program.FactsOf(guard.Cond)
	return !slices.Contains(facts, program.Fact(effects.Claim{})) && program.Shows(guard.If.Cond, outcome, func(part syntax.Expr, outcome bool) bool {
		name := effects.AnswerName(part)
		if outcome {
			return namesFailure().MatchString(name)
		}
		_, isVariable := part.(*syntax.Var)
		isAnswer := isVariable && !namesWait().MatchString(name) && !slices.ContainsFunc(facts, isStored)
		return namesSuccess().MatchString(name) || isAnswer && (name == "result" || j.callsOutsideBefore(visit))
	})
}

func encloses(branch *syntax.If, step *program.Scope) bool {
	for scope := range step.All() {
		if scope.Node == syntax.Node(branch) {
			return true
		}
	}
	return false
}

func isStored(fact program.Fact) bool {
	switch fact.(type) {
	case effects.Lookup, effects.Cached:
		return true
	}
	return false
}

// isInLoopOverItems reports whether a loop can run a step again after it has succeeded, unlike one that only retries it.
func isInLoopOverItems(visit *program.Visit) bool {
	leavesOnSuccess := false
	for scope := range visit.Scopes() {
		if try, ok := scope.Node.(*syntax.Try); ok && scope.Kind == program.InTry && endsLoop(try.Body) {
			// A return in a helper ends no loop of its caller, whose scopes are another chain.
			leavesOnSuccess = scope.Within(program.InLoop)
		} else if scope.Kind == program.InLoop {
			if !leavesOnSuccess {
				return true
			}
			leavesOnSuccess = false
		}
	}
	return false
}

func endsLoop(block []syntax.Stmt) bool {
	if len(block) == 0 {
		return false
	}
	switch last := block[len(block)-1].(type) {
	case *syntax.Return:
		return true
	case *syntax.Jump:
		return !last.IsContinue
	}
	return false
}
