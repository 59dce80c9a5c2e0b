package dispatchintransaction

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
)

// use is the code that runs in a transaction: that of the function which opens it, or one callback given to that.
type use struct {
	place   flow.Place
	reached []flow.Site
}

// uses takes each callback of a transaction helper apart, since each is a transaction of its own. It leaves out those
// of an outbox relay.
func (t transaction) uses() []use {
	own := reach(t.sites, func(site flow.Site) bool { return !runsCallersCode(site) })
	if slices.ContainsFunc(own, claimsRows) {
		return nil
	}
	found := []use{{t.place, own}}
	handovers := slices.DeleteFunc(slices.Clone(own), func(site flow.Site) bool { return !runsCallersCode(site) })
	for _, handover := range handovers {
		for _, callback := range handover.Targets() {
			reached := reach(callback.Sites(), func(flow.Site) bool { return true })
			switch {
			case !slices.ContainsFunc(reached, claimsRows):
				found = append(found, use{callback.Place(callback.Func.Span), reached})
			case slices.ContainsFunc(handovers, func(other flow.Site) bool { return other.Call != handover.Call }):
				return nil // one callback claims, and another may publish for it
			default:
				found[0].reached = nil // the helper may publish for it
			}
		}
	}
	return found
}

// runsCallersCode reports whether the call is of a function that any caller of the transaction's helper may have given.
func runsCallersCode(site flow.Site) bool {
	if site.Callee != "" {
		return false
	}
	return slices.ContainsFunc(append(site.Receiver().Alternatives(), site.Receiver()), func(v flow.Value) bool {
		return v.Kind == summary.Param && v.Frame.Caller.Call == nil
	})
}

// reach walks each call apart: one walk enters a deep helper only twice, and each call that publishes through it
// has to be moved.
func reach(starts []flow.Site, follow func(flow.Site) bool) []flow.Site {
	var reached []flow.Site
	for _, start := range starts {
		reached = append(reached, flow.Reach([]flow.Site{start}, func(site flow.Site) bool { return staysInside(site) && follow(site) })...)
	}
	return reached
}

func staysInside(site flow.Site) bool {
	return work.Publisher(site) == nil && !site.Is(library.CommitHooks) && !site.IsInDeadBranch()
}

// publishes returns the calls that hand a message to a queue. It walks once more from each call that the first walk
// did not follow into another package's publishing helper.
func (u use) publishes() []flow.Site {
	found := slices.DeleteFunc(slices.Clone(u.reached), isNoPublish)
	if len(found) == 0 {
		return nil
	}
	walked, helpers := map[*summary.Call]bool{}, map[*flow.Func]bool{}
	for _, publish := range found {
		for _, step := range publish.Path() {
			walked[step.Call], helpers[step.Frame.Func] = true, true
		}
	}
	for _, site := range u.reached {
		if !walked[site.Call] && site.Callee != "" && slices.ContainsFunc(site.Targets(), func(f *flow.Frame) bool {
			return helpers[f.Func] && f.Func.Package != site.Frame.Func.Package
		}) {
			walked[site.Call] = true
			found = append(found, slices.DeleteFunc(flow.Reach([]flow.Site{site}, staysInside), isNoPublish)...)
		}
	}
	return found
}

func isNoPublish(site flow.Site) bool { return work.Publisher(site) == nil }

// holdsBack reports whether a publish waits in a pipeline that is not run inside the transaction.
func (u use) holdsBack(publish flow.Site) bool {
	runs := func(site flow.Site) bool { return site.Is(library.RedisPipelineRuns) }
	isInCallback := publish.Frame.Func.Parent != 0 && publish.Frame.Func.Params.Has(library.RedisPipeline)
	return publish.IsPipelined() && !isInCallback && !slices.ContainsFunc(u.reached, runs)
}
