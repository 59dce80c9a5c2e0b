package rules

import (
	"fmt"
	"slices"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
)

func workerStateLeak(app *laravel.App, report func(finding.Finding)) {
	if !laravel.OutlivesJobs(app.Workers) {
		return
	}
	upkeep := app.Upkeep()
	grows := func(r laravel.Reached[*effects.Growth]) finding.Severity {
		if r.Effect.Shrinks || upkeep.Empties(r.Effect) || laravel.DependsOnFlag(r.Visit) {
			return 0
		}
		return warningIf(!r.Effect.IsPerTenant)
	}
	growths := laravel.Reach(app, grows)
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
		report(withOthers(f, r))
	}

	stays := func(r laravel.Reached[*effects.SettingChange]) finding.Severity {
		if upkeep.Restores(r.Job, r.Effect, r.Visit) {
			return 0
		}
		return finding.Warning
	}
	// A run of changes in one function is one cause.
	var changes []finding.Finding
	for _, r := range laravel.Reach(app, stays) {
		what := r.Effect.What
		f := reached(r, what)
		if i := slices.IndexFunc(changes, func(other finding.Finding) bool {
			return other.Subject == f.Subject && other.Place.Path == f.Place.Path
		}); i >= 0 {
			about(&changes[i]).at(f.Place, "changed here too")
			continue
		}
		if r.Effect.Key != "" {
			what += " value " + r.Effect.Key
		}
		f.Message = fmt.Sprintf("%s changes the shared %s and does not restore it, so the worker's later jobs inherit it", r.Job.Name, what)
		f.Help = "read the old value first and put it back in a finally block, or pass the value to what needs it"
		changes = append(changes, withOthers(f, r))
	}
	for _, f := range changes {
		report(f)
	}
}

// isIndexOf reports whether an array only marks keys, in the function that fills a memo.
func isIndexOf(index, memo laravel.Rated[*effects.Growth]) bool {
	return index.Effect.IsMark && !memo.Effect.IsMark && index.Visit.In.Decl == memo.Visit.In.Decl && index.Severity <= memo.Severity
}
