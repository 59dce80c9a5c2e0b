// Package timeoutvsretryafter reports a queue handler that may still run when its message goes to another worker:
//
//	jetstream.ConsumerConfig{AckWait: 30 * time.Second}
//	context.WithTimeout(ctx, 5*time.Minute) // in the handler
package timeoutvsretryafter

import (
	"fmt"
	"slices"
	"time"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/request"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

// Analyzer is the rule timeout-vs-retry-after.
var Analyzer = rule.New(catalog.TimeoutVsRetryAfter, "report queue handlers that may outlast the redelivery of their message", check)

func check(pass *rule.Pass) {
	for _, handler := range pass.Handlers() {
		if handler.Queue.Clock != nil && !handler.Nested {
			checkClock(pass, handler)
		}
	}
	checkRiver(pass)
	checkTemporal(pass)
}

// limit is a length of time, and the place that sets it.
type limit struct {
	time.Duration
	place flow.Place
}

func checkClock(pass *rule.Pass, handler *flow.Handler) {
	queue := handler.Queue
	redelivery, known := clockOf(handler)
	if handler.Reaches(queue.Clock.Extends) {
		return
	}
	var longest flow.Site
	var budget time.Duration
	for _, site := range handler.Sites {
		if allowed := budgetAt(handler, site); allowed > budget && !outlivesHandler(handler, site) && !isIdle(handler, site) {
			longest, budget = site, allowed
		}
	}
	if !known {
		pass.Undecided(longest)
	}
	if !known || budget < redelivery.Duration || isExtendedBeside(handler) {
		return
	}
	pass.Report(rule.Fault{
		Severity: finding.Error, Handler: handler, Site: longest, Against: redelivery.place, Help: queue.Clock.Fix,
		Message: fmt.Sprintf("the handler may run for %s, but %s hands its message to another worker after %s (%s)",
			budget, queue.Name, redelivery.Duration, queue.Clock.Name),
		Related: []rule.Evidence{{Place: redelivery.place, Message: fmt.Sprintf("%s is %s", queue.Clock.Name, redelivery.Duration)}},
	})
}

// budgetAt returns how long the code allows one call to take, or 0 if it does not say.
func budgetAt(handler *flow.Handler, site flow.Site) time.Duration {
	if site.Is(library.Sleeps) {
		return duration(site.Arg(0))
	}
	if budget, ok := contextBudget(site); ok {
		for _, parent := range request.Ancestors(site.Arg(0)) {
			if parent.Kind != summary.Result {
				continue
			}
			if outer, ok := contextBudget(parent.Site()); ok {
				budget = min(budget, outer)
			}
		}
		return budget
	}
	if sent, ok := request.At(site); ok && len(sent.Timeouts) == 1 && sent.HasNoDeadline(handler) {
		return duration(sent.Timeouts[0].Value)
	}
	return 0
}

// contextBudget returns how long a context that the call derives lasts, or 0 if that is unknown.
func contextBudget(site flow.Site) (budget time.Duration, derives bool) {
	if site.Is(library.TimedContexts) {
		return duration(site.Arg(1)), true
	}
	if !site.Is(library.DatedContexts) {
		return 0, false
	}
	dates := site.Arg(1).Origins()
	if len(dates) == 1 && dates[0].From(library.Later) && dates[0].Site().Receiver().Origins()[0].From(library.Now) {
		budget = duration(dates[0].Site().Arg(0))
	}
	return budget, true
}

// outlivesHandler reports whether a call runs in a goroutine that the message's acknowledgement does not wait for.
func outlivesHandler(handler *flow.Handler, site flow.Site) bool {
	return slices.ContainsFunc(site.Path(), func(step flow.Site) bool {
		return step.Mode == summary.Concurrent && !step.Frame.Func.Waits && !work.Calls(step, handler.Queue.Acks)
	})
}

func duration(value flow.Value) time.Duration {
	nanoseconds, _ := value.Int()
	return time.Duration(nanoseconds)
}

// clockOf returns the longest redelivery time of the handler's subscriptions, if all of them are known.
func clockOf(handler *flow.Handler) (limit, bool) {
	clock := handler.Queue.Clock
	var longest limit
	settings := settingsApart(handler)
	for _, site := range handler.Subscription() {
		option := site.Option(slices.Concat(clock.Fields, clock.Options))
		option.Settings = append(option.Settings, settingsBeside(site, clock)...)
		if site.Is(clock.Creates) {
			if !option.Known || !site.Option(clock.Overrides).IsAbsent() || len(site.Frame.Scope().Calls(clock.Predefines)) > 0 && option.IsUnset() {
				return limit{}, false
			}
			if option.IsUnset() && clock.Default > longest.Duration {
				longest = limit{clock.Default, site.Place()}
			}
		}
		settings = append(settings, option.Settings...)
	}
	for _, setting := range settings {
		units, known := setting.Value.Int()
		if !known || units < 0 {
			return limit{}, false
		}
		if set := time.Duration(units) * clock.Unit; set > longest.Duration {
			longest = limit{set, setting.Place}
		}
	}
	return longest, longest.Duration > 0
}

// settingsBeside returns the settings that are no argument of the call: those made on its receiver, and the
// entries of a table in the same function, which may go to the queue's declaration.
func settingsBeside(site flow.Site, clock *library.Clock) []flow.Setting {
	if clock.Key != "" {
		return slices.DeleteFunc(site.Frame.Scope().Settings(summary.Element), func(s flow.Setting) bool {
			return s.Func != site.Frame.Func || !slices.Contains(s.Key.Texts(), clock.Key)
		})
	}
	if clock.ReceiverField == "" || !site.Is(clock.Creates) {
		return nil
	}
	all := site.Frame.Scope().Settings(clock.ReceiverField)
	if own := slices.DeleteFunc(slices.Clone(all), func(s flow.Setting) bool { return s.Func != site.Frame.Func }); len(own) > 0 {
		return own
	}
	return all
}
