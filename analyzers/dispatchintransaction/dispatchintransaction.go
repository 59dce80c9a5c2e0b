// Package dispatchintransaction reports a message that is published inside an open database transaction:
//
//	db.Transaction(func(tx *gorm.DB) error {
//		tx.Create(&user)
//		_, err := client.Enqueue(welcome(user.ID)) // may run before the user exists
//		return err
//	})
package dispatchintransaction

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/analyzers/internal/sqltext"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

// Analyzer is the rule dispatch-in-transaction.
var Analyzer = rule.New(catalog.DispatchInTransaction, "report messages that are published inside a database transaction", check)

func check(pass *rule.Pass) {
	if !slices.ContainsFunc(library.Queues, func(q *library.Queue) bool { return len(pass.Calls(q.Publishes)) > 0 }) {
		return
	}
	var faults []rule.Fault
	for _, tx := range transactions(pass.Program) {
		for _, use := range tx.uses() {
			for _, site := range use.publishes() {
				if !site.IsRuledOut() && !isOfAnotherJob(pass, site) && !use.holdsBack(site) &&
					(work.Publisher(site) != library.Watermill || !writesToOutbox(site)) {
					faults = append(faults, fault(site, use.place))
				}
			}
		}
	}
	// Of the transactions that come to one call, the nearest is the plainest to show.
	slices.SortStableFunc(faults, func(a, b rule.Fault) int { return len(a.Site.Path()) - len(b.Site.Path()) })
	for _, fault := range faults {
		pass.Report(fault)
	}
}

func fault(publish flow.Site, opened flow.Place) rule.Fault {
	help := work.Publisher(publish).TransactionFix
	if help == "" {
		help = "publish after the commit, or write to an outbox table in the transaction"
	}
	return rule.Fault{
		Severity: finding.Warning, Site: publish, Help: help, Gathers: true,
		Message: publish.Name() + " runs inside a database transaction, so the job can start before the commit, or after a rollback",
		Related: []rule.Evidence{{Place: opened, Message: "the transaction is open from here"}},
	}
}

// isOfAnotherJob reports whether the transaction only starts a goroutine for the handler that makes a call.
func isOfAnotherJob(pass *rule.Pass, site flow.Site) bool {
	path := site.Path()
	start := slices.IndexFunc(path, func(step flow.Site) bool { return step.Mode == summary.Concurrent })
	return start >= 0 && slices.ContainsFunc(path[start+1:], func(step flow.Site) bool { return pass.IsHandler(step.Frame.Func) })
}

// claimsRows reports whether a call locks rows as an outbox relay does, which must publish before it commits.
func claimsRows(site flow.Site) bool {
	return site.Callee.In(library.Outside) && slices.ContainsFunc(flow.Contents(site.Args()...), func(v flow.Value) bool {
		return v.Kind == summary.Text && sqltext.SkipsLocked(v.Text)
	})
}

// writesToOutbox reports whether a Watermill publisher may be one that writes to the database.
func writesToOutbox(publish flow.Site) bool {
	outbox := library.Set{library.WatermillOutbox}
	isBroker := flow.All(publish.Receiver().Origins(), func(v flow.Value) bool {
		return v.Kind == summary.Result && !v.IsUntraced() && !v.Site().Callee.In(append(outbox, library.Watermill.Package))
	})
	return !isBroker && slices.ContainsFunc(publish.Frame.Scope().Funcs(), func(fn *flow.Func) bool {
		return slices.ContainsFunc(fn.Calls, func(call *summary.Call) bool { return call.Callee.In(outbox) })
	})
}
