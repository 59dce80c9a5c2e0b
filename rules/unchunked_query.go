package rules

import (
	"fmt"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
)

func unchunkedQuery(app *laravel.App, report func(finding.Finding)) {
	rate := func(r laravel.Reached[*effects.Load]) finding.Severity {
		query := r.Job.WidestQuery(r.Effect, r.Visit)
		if app.IsBounded(query) || r.Job.KeysRows(r.Effect) {
			return 0
		}
		seemsSmall := query.AsksForChildren() || query.LooksUp() || query.PicksAdmins() || query.IsNarrow || query.ReadsLookupTable() ||
			laravel.PicksStuckRows(query) || laravel.LooksForOneRow(r.Effect, r.Visit.In) || r.Job.CachesRows(r.Effect)
		return warningIf(!seemsSmall && (len(query.Filters) == 0 || !laravel.HingesOnRow(r.Visit)) && !app.ReadsDefinitions(query) && !app.IsSeededTable(query))
	}
	// A relation is loaded once, however often a function reads it.
	relations := map[string]bool{}
	for _, r := range laravel.Reach(app, rate) {
		load := r.Effect
		rows := "row"
		if load.Query.Table != "" {
			rows += " of " + load.Query.Table
		}
		f := reached(r, load.Method+" "+load.Query.Table)
		f.Message = fmt.Sprintf("%s() loads every matching %s into the worker that runs %s", load.Method, rows, r.Job.Name)
		f.Help = "walk the rows with chunkById() or lazyById(), or add a limit"
		if load.IsProperty {
			if relations[f.Place.Path+f.Subject] {
				continue
			}
			relations[f.Place.Path+f.Subject] = true
			f.Message = fmt.Sprintf("reading ->%s loads every related %s into the worker that runs %s", load.Method, rows, r.Job.Name)
			f.Help = fmt.Sprintf("if there can be many, walk them with ->%s()->lazyById()", load.Method)
		}
		if r.Job.Has(framework.FromCollection) && r.Visit.Entry().Decl.Name.Key == "collection" {
			f.Message = fmt.Sprintf("%s loads every matching %s as it is queued, and Laravel Excel puts them all into the payload", r.Job.Name, rows)
			f.Help = "implement FromQuery, which the workers read in chunks"
		}
		report(withOthers(f, r))
	}
}
