// Package missingbackoff reports a failed message that is retried at once:
//
//	delivery.Nack(false, true) // comes straight back, and fails again
package missingbackoff

import (
	"cmp"
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

// Analyzer is the rule missing-backoff.
var Analyzer = rule.New(catalog.MissingBackoff, "report failed queue messages that are retried at once", check)

const consequence = ", so a lasting failure becomes a busy loop"

func check(pass *rule.Pass) {
	for _, handler := range pass.Handlers() {
		checkRequeues(pass, handler)
	}
	checkAsynq(pass)
	checkWatermill(pass)
	checkPoisonOrder(pass)
}

func checkRequeues(pass *rule.Pass, handler *flow.Handler) {
	queue := handler.Queue
	if handler.Nested {
		return // its caller may be the one that waits
	}
	for _, site := range handler.Sites {
		usage := slices.IndexFunc(queue.Requeues, site.Matches)
		if usage < 0 || site.IsRuledOut() || isDelayed(handler, site) {
			continue
		}
		if queue == library.Watermill {
			checkNack(pass, handler, site)
			continue
		}
		if queue == library.PubSub && !flow.All(site.Frame.Scope().Calls(queue.LastAttempt.Setups), lacksRetryPolicy) {
			pass.Undecided(site)
			continue
		}
		pass.Report(rule.Fault{
			Severity: finding.Warning, Handler: handler, Site: site,
			Message: site.Name() + " has " + queue.Name + " deliver the message again at once" + consequenceFor(handler),
			Help:    cmp.Or(queue.Requeues[usage].Fix, queue.BackoffFix),
		})
	}
}

func consequenceFor(handler *flow.Handler) string {
	if hasLastAttempt(handler) {
		return ", so a short outage uses up every attempt"
	}
	return consequence
}

func hasLastAttempt(handler *flow.Handler) bool {
	queue := handler.Queue
	if queue.LastAttempt == nil {
		return false
	}
	limits := func(setup flow.Site) bool { return setup.Option(queue.LastAttempt.Needs).MayBePositive() }
	return slices.ContainsFunc(handler.Subscription(), limits) ||
		queue.Clock != nil && flow.All(handler.Frame.Scope().Calls(queue.Clock.Predefines), limits)
}

func lacksRetryPolicy(creation flow.Site) bool {
	return creation.Option(library.PubSubRetryPolicy).IsUnset()
}

func checkAsynq(pass *rule.Pass) {
	for _, setting := range pass.Settings(library.AsynqRetryDelay) {
		noDelay := flow.All(setting.Value.Functions(), func(delay *flow.Frame) bool {
			return delay != nil && flow.All(delay.Results(0), flow.Value.IsZero)
		})
		if noDelay {
			pass.Report(rule.Fault{
				Severity: finding.Warning, Place: setting.Place, Func: setting.Func,
				Message: "RetryDelayFunc returns 0 and asynq retries at once, so a short outage uses up every attempt",
				Help:    library.Asynq.BackoffFix,
			})
		}
	}
}
