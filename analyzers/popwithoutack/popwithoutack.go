// Package popwithoutack reports a message that is acknowledged before its work is done, so that a crash loses it:
//
//	delivery.Ack(false)
//	process(delivery.Body)
package popwithoutack

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

// Analyzer is the rule pop-without-ack.
var Analyzer = rule.New(catalog.PopWithoutAck, "report queue messages that are acknowledged before their work is done", check)

const consequence = ", so a crash or a failure during the work loses it"

func check(pass *rule.Pass) {
	checkSubscriptions(pass)
	for _, handler := range pass.Handlers() {
		if !handler.Nested && !handler.MayFollowWork {
			checkOrder(pass, handler)
			checkAutoAck(pass, handler)
		}
		checkReturn(pass, handler)
	}
}

// checkOrder stays quiet once any acknowledgement follows work: what comes after that one is a follow-up.
func checkOrder(pass *rule.Pass, handler *flow.Handler) {
	acks := slices.DeleteFunc(slices.Clone(handler.Sites), func(site flow.Site) bool {
		return !site.Is(handler.Queue.Acks) || site.IsPipelined() || work.FollowsFailure(site)
	})
	if slices.ContainsFunc(acks, func(ack flow.Site) bool { return followsWork(handler, ack) }) {
		return
	}
	for _, ack := range acks {
		later, ok := pendingWork(handler, ack)
		if !ok {
			later, ok = workBehindChannel(handler, ack)
		}
		if ok {
			pass.Report(rule.Fault{
				Severity: finding.Warning, Handler: handler, Site: ack,
				Message: ack.Name() + " acknowledges the message before its work is done" + consequence,
				Help:    "call " + ack.Name() + " once the work has succeeded",
				Related: []rule.Evidence{{Place: later.Place(), Message: "the work is done here"}},
			})
		}
	}
}

// workBeside returns the handler's work in the function of one step.
func workBeside(handler *flow.Handler, step flow.Site) []flow.Site {
	return slices.DeleteFunc(handler.SitesIn(step.Frame), func(site flow.Site) bool {
		return site == step || library.IsThrottle(site.Callee) || !work.Is(site) && !takesPayload(handler, site)
	})
}

// takesPayload reports whether a call hands the message to a function of the project that returns nothing.
func takesPayload(handler *flow.Handler, site flow.Site) bool {
	if len(site.Targets()) == 0 && !site.IsOutOfView() || site.Used || site.Fallible || work.IsChore(site) ||
		work.Calls(site, handler.Queue.Acks) {
		return false
	}
	return site.Mode == summary.Concurrent || len(site.Args()) > 0
}

func followsWork(handler *flow.Handler, ack flow.Site) bool {
	return slices.ContainsFunc(ack.Path(), func(step flow.Site) bool {
		return step.Mode == summary.Deferred || slices.ContainsFunc(workBeside(handler, step), func(other flow.Site) bool {
			finished := other.Mode == summary.Inline || other.Mode == summary.Concurrent && mayWaitUntil(other, step)
			return finished && step.Frame.Func.IsEarlier(other.Call, step.Call)
		})
	})
}

func pendingWork(handler *flow.Handler, ack flow.Site) (flow.Site, bool) {
	for _, step := range slices.Backward(ack.Path()) {
		fn := step.Frame.Func
		for _, other := range workBeside(handler, step) {
			if fn.Precedes(step.Call, other.Call) || other.Mode == summary.Concurrent && fn.Precedes(other.Call, step.Call) {
				return other, true
			}
		}
	}
	return flow.Site{}, false
}
