// Package missingfailed reports a consumer that has no way to learn that a job has failed for good:
//
//	asynq.NewServer(redis, asynq.Config{Concurrency: 10}) // no ErrorHandler
package missingfailed

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/watermill"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

// Analyzer is the rule missing-failed.
var Analyzer = rule.New(catalog.MissingFailed, "report queue consumers that do nothing when a job fails for good", check)

func check(pass *rule.Pass) {
	checkPending(pass)
	for _, queue := range library.Queues {
		last := queue.LastAttempt
		if last == nil {
			continue
		}
		setups := pass.Calls(last.Setups)
		for _, setup := range setups {
			switch {
			case slices.ContainsFunc(setups, func(first flow.Site) bool { return repeats(setup, first, last) }):
			case !lacksHook(setup, last) || servesTests(setup.Frame, map[*flow.Func]bool{}) || noticesElsewhere(setup, queue):
			case !consumesInView(setup.Frame.Scope(), queue):
				pass.Undecided(setup)
			default:
				pass.Report(rule.Fault{Severity: finding.Warning, Site: setup, Message: last.Fate, Help: last.Fix})
			}
		}
	}
}

func lacksHook(setup flow.Site, last *library.LastAttempt) bool {
	applies := len(last.Needs) == 0 || setup.Option(last.Needs).MayBePositive()
	mayBeEndless := slices.ContainsFunc(setup.Frame.Scope().Settings(last.Limit), func(s flow.Setting) bool {
		number, _ := s.Value.Int()
		return number <= 0
	})
	return applies && !mayBeEndless && (len(last.Hooks) == 0 || setup.Option(last.Hooks).IsUnset())
}

// repeats reports whether a function sets a consumer up again from the same settings, as to add it or else update it.
func repeats(setup, first flow.Site, last *library.LastAttempt) bool {
	if setup.Frame.Func != first.Frame.Func || setup.Callee == first.Callee || setup.End <= first.End {
		return false
	}
	limits, earlier := setup.Option(last.Needs).Settings, first.Option(last.Needs).Settings
	return len(limits) > 0 && slices.EqualFunc(limits, earlier, func(a, b flow.Setting) bool { return a.Place == b.Place })
}

// servesTests reports whether every way to a function starts at one that is meant for tests.
func servesTests(frame *flow.Frame, seen map[*flow.Func]bool) bool {
	if seen[frame.Func] {
		return true
	}
	seen[frame.Func] = true
	users := slices.DeleteFunc(frame.Users(), func(user *flow.Frame) bool { return user.Func == frame.Func })
	servesOthers := func(user *flow.Frame) bool { return !servesTests(user, seen) }
	isValue := func(v flow.Value) bool { return v.Name == frame.Func.Symbol }
	// Any code may call a declared function that is handed on as a value.
	if len(users) == 0 || frame.Func.Parent == 0 && len(frame.Scope().Values(summary.Function, isValue)) > 0 {
		return library.IsTestHelper(frame.Func.Symbol.Name(), frame.Func.Params) && !slices.ContainsFunc(users, servesOthers)
	}
	return !slices.ContainsFunc(users, servesOthers)
}

// noticesElsewhere reports whether the code tests for the last attempt, or collects failures by other means.
func noticesElsewhere(setup flow.Site, queue *library.Queue) bool {
	scope, last := setup.Frame.Scope(), queue.LastAttempt
	switch queue {
	case library.Watermill:
		return watermill.MayUse(setup, last.Watches)
	case library.PubSub:
		// A subscription that is made beside one with a dead-letter topic reads that topic.
		return slices.ContainsFunc(setup.Frame.Sites(), func(s flow.Site) bool { return s.Is(last.Setups) && !lacksHook(s, last) })
	}
	marked := scope.Values(summary.Text, func(v flow.Value) bool {
		return slices.ContainsFunc(last.Marks, func(mark string) bool { return strings.Contains(v.Text, mark) })
	})
	isHook := func(fn *flow.Func) bool { return fn.Receiver != "" && fn.Symbol.Name() == last.HookMethod }
	return len(marked) > 0 || slices.ContainsFunc(scope.Funcs(), isHook) ||
		len(scope.Calls(last.Watches)) > 0 || len(last.Attempts) > 0 && scope.Compares(last.Attempts)
}

// consumesInView reports whether the code that could notice a failure is in view. Where the hook belongs in the
// setup itself, it always is.
func consumesInView(scope flow.Scope, queue *library.Queue) bool {
	switch queue {
	case library.Asynq, library.River:
		return true
	case library.Watermill:
		return watermill.IsRun(scope)
	}
	return slices.ContainsFunc(scope.Handlers(), func(h *flow.Handler) bool { return h.Queue.Name == queue.Name })
}
