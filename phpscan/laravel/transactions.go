package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
)

// EarlyDispatch is a job that can reach its queue while the transaction round its dispatch is still open.
type EarlyDispatch struct {
	Route *Route
	Visit *program.Visit
	Began program.Site
	// Site is the dispatch or, where a helper of the project does that, the call of the helper.
	Site program.Site
}

// EarlyDispatches lists, once for each place, the dispatches that do not wait for an open transaction.
func (a *App) EarlyDispatches() []EarlyDispatch {
	routes := map[*effects.Dispatch]*Route{}
	for route := range a.Routes() {
		if d := route.Dispatch; d != nil && !d.IsLaterLink && route.NeedsWorker() && !route.WaitsForCommit() {
			routes[d] = route
		}
	}
	if len(routes) == 0 {
		return nil
	}
	var early []EarlyDispatch
	index := map[finding.Place]int{}
	for _, summary := range a.summaries() {
		open := stepsWhere(summary, func(step *program.Step) bool { return step.Transaction.Depth > 0 })
		visits := program.Trace(summary.Function, open)
		for d, visit := range effectsIn[*effects.Dispatch](visits) {
			began := visit.Transaction()
			if routes[d] == nil || began == nil || effects.IsMuted(visit) || isInCommitHook(visit) || asksForLevel(visit) || awaitsOtherChange(visit, visits) {
				continue
			}
			found := EarlyDispatch{Route: routes[d], Visit: visit, Began: *began, Site: handedOver(d, visit)}
			if i, seen := index[found.Site.Place()]; !seen {
				index[found.Site.Place()] = len(early)
				early = append(early, found)
			} else if a.isClearer(found, early[i]) {
				early[i] = found
			}
		}
	}
	return slices.DeleteFunc(early, func(e EarlyDispatch) bool { return e.Site.Place().IsZero() })
}

// isClearer prefers a transaction that is in use, and then the nearer one.
func (a *App) isClearer(e, other EarlyDispatch) bool {
	if isUnused := a.DisuseAt(other.Began) != nil; isUnused != (a.DisuseAt(e.Began) != nil) {
		return isUnused
	}
	return e.Visit.Depth() < other.Visit.Depth()
}

// isInCommitHook recognises an app's own way of putting work off until the commit: a method of that name, which
// is called at once only when no transaction is open.
func isInCommitHook(visit *program.Visit) bool {
	for at := visit; at.Caller != nil; at = at.Caller {
		if slices.Contains([]string{"aftercommit", "oncommit", "postcommit"}, at.In.Decl.Name.Key) {
			return true
		}
	}
	return false
}

// asksForLevel reports whether a step's own function runs it only at some transaction level.
func asksForLevel(visit *program.Visit) bool {
	for guard := visit.Step.Guard; guard != nil; guard = guard.Parent {
		if program.DependsOn[effects.TransactionLevel](guard.Cond) {
			return true
		}
	}
	return false
}

// handedOver returns the call by which a job leaves the function that constructs it.
func handedOver(d *effects.Dispatch, visit *program.Visit) program.Site {
	site, made := d.Site, d.Object.Made
	for at := visit; at != nil; at = at.Caller {
		if at != visit {
			site = at.Step.Call
		}
		if at.In.File == made.File && at.In.Decl.Encloses(made.Span) {
			return site
		}
	}
	return d.Site
}

func stepsWhere(summary *program.Summary, keep func(*program.Step) bool) []program.Step {
	var steps []program.Step
	for i := range summary.Steps {
		if keep(&summary.Steps[i]) {
			steps = append(steps, summary.Steps[i])
		}
	}
	return steps
}
