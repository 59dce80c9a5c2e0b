package popwithoutack

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
	"github.com/queuelint/queuelint/internal/finding"
)

// checkSubscriptions reports the calls that have every message acknowledged as it is delivered.
func checkSubscriptions(pass *rule.Pass) {
	for _, queue := range library.Queues {
		for _, usage := range queue.EarlyAcks {
			for _, site := range pass.Calls(usage.Calls) {
				if site.Matches(usage) && mayLoseWork(pass, site, queue) {
					pass.Report(rule.Fault{
						Severity: finding.Warning, Site: site, Help: queue.EarlyAckFix,
						Message: "with this " + site.Name() + ", " + queue.Name + " counts a message as done when it is delivered" + consequence,
					})
				}
			}
		}
	}
}

func mayLoseWork(pass *rule.Pass, site flow.Site, queue *library.Queue) bool {
	switch queue {
	case library.AMQP:
		return !isPrivateQueue(site)
	case library.Confluent:
		pass.Undecided(site)
		return keepsAutoCommit(site) && feedsWork(site)
	}
	return !onlyBrowses(site, queue)
}

// isPrivateQueue reports whether an AMQP queue dies with its consumer, as one for replies or broadcasts does.
func isPrivateQueue(consume flow.Site) bool {
	name, _ := consume.ArgOf(library.String)
	return slices.Contains(name.Texts(), library.AMQPDirectReplies) || slices.ContainsFunc(flow.Lineage(name), func(declare flow.Site) bool {
		return declare.Callee == library.AMQPDeclare && (declare.Arg(0).IsZero() || declare.Arg(library.AMQPDeclareExclusive-1).IsTrue())
	})
}

// onlyBrowses reports whether a function makes a consumer that keeps no position, only to list a stream's
// messages. They stay in the stream.
func onlyBrowses(setup flow.Site, queue *library.Queue) bool {
	if len(queue.Durables) == 0 || !setup.Option(queue.Durables).IsUnset() {
		return false
	}
	readers := slices.DeleteFunc(setup.Frame.Scope().Handlers(), func(h *flow.Handler) bool { return h.Frame.Func != setup.Frame.Func })
	return flow.All(readers, func(h *flow.Handler) bool {
		return h.IsLoop() && !slices.ContainsFunc(h.SitesIn(h.Frame), work.Is) &&
			!slices.ContainsFunc(h.Frame.Sends(), func(send flow.Site) bool { return h.Covers(h.Frame, send.Span) })
	})
}

// keepsAutoCommit reports whether a Confluent consumer surely has the default that commits on a timer.
func keepsAutoCommit(setup flow.Site) bool {
	configs := slices.DeleteFunc(slices.Clone(setup.Arg(0).Origins()), func(v flow.Value) bool {
		return v.Kind == summary.Filled && v.Site().Callee.In(library.Set{library.Confluent.Package})
	})
	entries, _ := setup.Arg(0).Field(summary.Element)
	for _, set := range setup.Frame.Scope().Calls(library.ConfluentSetters) {
		if slices.ContainsFunc(set.Receiver().Origins(), func(v flow.Value) bool { return v.IsUntraced() || slices.ContainsFunc(configs, v.Same) }) {
			entries = append(entries, flow.Setting{Key: set.Arg(0), Value: set.Arg(1)})
		}
	}
	return flow.All(configs, func(config flow.Value) bool { return config.Kind == summary.Object }) &&
		!slices.ContainsFunc(entries, mayEndAutoCommit)
}

func mayEndAutoCommit(entry flow.Setting) bool {
	keys := entry.Key.Texts()
	isOn := entry.Value.IsTrue() || slices.Equal(entry.Value.Texts(), []string{"true"})
	return keys == nil || !isOn && slices.ContainsFunc(keys, library.IsConfluentAutoCommit)
}

// feedsWork reports whether a handler that does more than log gets its messages from the call's result.
func feedsWork(setup flow.Site) bool {
	return slices.ContainsFunc(setup.Frame.Scope().Handlers(), func(h *flow.Handler) bool {
		return slices.ContainsFunc(h.Subscription(), func(s flow.Site) bool { return s.Call == setup.Call }) &&
			len(workBeside(h, flow.Site{Frame: h.Frame})) > 0
	})
}
