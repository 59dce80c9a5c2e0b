package rules

import (
	"fmt"
	"slices"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
)

func workerStateLeak(app *laravel.App, report func(finding.Finding)) {
	if !laravel.OutlivesJobs(app.Workers) {
		return
	}
	upkeep := app.Upkeep()
	growingArrays(app, upkeep, report)
	changedSettings(app, upkeep, report)
	openTransactions(app, upkeep, report)
	heldDispatches(app, upkeep, report)
}

func growingArrays(app *laravel.App, upkeep *laravel.Upkeep, report func(finding.Finding)) {
	grows := func(r laravel.Reached[*effects.Growth]) finding.Severity {
		if r.Effect.Shrinks || upkeep.Empties(r.Effect) || laravel.DependsOnFlag(r.Visit) {
			return 0
		}
		return warningIf(!r.Effect.IsPerTenant)
	}
	growths := laravel.Reach(app, grows)
	var found []finding.Finding
	for _, r := range growths {
		if slices.ContainsFunc(growths, func(memo laravel.Rated[*effects.Growth]) bool { return isIndexOf(r, memo) }) {
			continue
		}
		f := reached(r, r.Effect.Holder)
		for _, index := range growths {
			if isIndexOf(index, r) {
				about(&f).at(index.Effect.Place(), "%s grows with it", index.Effect.Holder)
			}
		}
		f.Message = fmt.Sprintf("%s gains entries as %s runs, and is never emptied while the worker lives", r.Effect.Holder, r.Job.Name)
		if r.Effect.IsPerTenant {
			f.Message = fmt.Sprintf("%s keeps an entry for each tenant that %s serves, which can go stale while the worker lives", r.Effect.Holder, r.Job.Name)
		}
		f.Help = "keep it on the job or in a scoped binding, or empty it when the job ends"
		found = append(found, withOthers(f, r))
	}
	reportOnePerSubject(found, "it grows here too", report)
}

func changedSettings(app *laravel.App, upkeep *laravel.Upkeep, report func(finding.Finding)) {
	stays := func(r laravel.Reached[*effects.SettingChange]) finding.Severity {
		if upkeep.Restores(r.Job, r.Effect, r.Visit) {
			return 0
		}
		return warningIf(!r.Effect.AddsOwnEntry())
	}
	var changes []finding.Finding
	for _, r := range laravel.Reach(app, stays) {
		what := r.Effect.What
		f := reached(r, what)
		if r.Effect.Key != "" {
			what += " value " + r.Effect.Key
		}
		f.Message = fmt.Sprintf("%s changes the shared %s and does not restore it, so the worker's later jobs inherit it", r.Job.Name, what)
		f.Help = "read the old value first and put it back in a finally block, or pass the value to what needs it"
		if r.Effect.AddsOwnEntry() {
			f.Message = fmt.Sprintf("%s adds the %s under a name of its own making, and the worker keeps every such entry", r.Job.Name, what)
			f.Help = "unset the entry when the job ends, or build the mailer, disk or connection with build()"
		}
		switch r.Effect.What {
		case effects.SignedInUser:
			f.Help = "call Auth::forgetGuards() in a finally block, or pass the user to what needs it"
		case effects.GlobalScopes:
			f.Help = "filter the job's own queries with where() or withGlobalScope()"
		}
		changes = append(changes, withOthers(f, r))
	}
	reportOnePerSubject(changes, "changed here too", report)
}

func openTransactions(app *laravel.App, upkeep *laravel.Upkeep, report func(finding.Finding)) {
	if !slices.ContainsFunc(app.Jobs, laravel.Does[*effects.TransactionStep]) || app.EndsTransactions(upkeep) {
		return
	}
	const harm = "so the writes of the worker's later jobs are never committed"
	// One transaction is one cause, however many ways lead out of it.
	var began []finding.Place
	add := func(f finding.Finding, at finding.Place) {
		if !slices.Contains(began, at) {
			began = append(began, at)
			f.Help = "use DB::transaction(), which commits or rolls back on every way out"
			report(f)
		}
	}
	skipsEnd := func(r laravel.Reached[*program.OpenExit]) finding.Severity {
		return warningOrNone(r.Job.SkipsTransactionEnd(r.Visit))
	}
	for _, r := range laravel.Reach(app, skipsEnd) {
		f := reached(r, "transaction")
		f.Message = fmt.Sprintf("%s leaves a transaction open here, %s", r.Job.Name, harm)
		about(&f).site(r.Effect.Began, "the transaction begins here")
		add(withOthers(f, r), r.Effect.Began.Place())
	}
	if app.RollsBackOnException() {
		return
	}
	lacksRollback := func(r laravel.Reached[*effects.TransactionStep]) finding.Severity {
		return warningOrNone(r.Effect.Action == effects.Commit && r.Job.UnguardedBegin(r.Visit) != nil)
	}
	for _, r := range laravel.Reach(app, lacksRollback) {
		f, start := reached(r, "transaction"), r.Job.UnguardedBegin(r.Visit).Step.Effect.Place()
		f.Message = fmt.Sprintf("an exception before this commit leaves the transaction of %s open, %s", r.Job.Name, harm)
		about(&f).at(start, "the transaction begins here, and nothing rolls it back")
		add(withOthers(f, r), start)
	}
}

func heldDispatches(app *laravel.App, upkeep *laravel.Upkeep, report func(finding.Finding)) {
	isHeld := func(r laravel.Reached[*effects.AfterResponse]) finding.Severity {
		return warningOrNone(!laravel.MayTestForRequest(r.Visit) && !upkeep.RunsTerminating(r.Job))
	}
	var held []finding.Finding
	for _, r := range laravel.Reach(app, isHeld) {
		f := reached(r, "after response")
		f.Message = fmt.Sprintf("the worker that runs %s sends no response, so it holds this job until it exits, and loses it if it is killed", r.Job.Name)
		f.Help = "dispatch it to a queue, or run it at once with dispatchSync()"
		held = append(held, withOthers(f, r))
	}
	reportOnePerSubject(held, "this one too", report)
}

func warningOrNone(holds bool) finding.Severity {
	if holds {
		return finding.Warning
	}
	return 0
}

// isIndexOf reports whether an array only marks keys, in the function that fills a memo.
func isIndexOf(index, memo laravel.Rated[*effects.Growth]) bool {
	return index.Effect.IsMark && !memo.Effect.IsMark && index.Visit.In.Decl == memo.Visit.In.Decl && index.Severity <= memo.Severity
}
