package rules

import (
	"fmt"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
)

func largePayload(app *laravel.App, report func(finding.Finding)) {
	for _, job := range app.Jobs {
		if !job.NeedsWorker() || len(job.Entries) == 0 && job.Kind == effects.PlainJob {
			continue // It never waits in a queue.
		}
		for _, cargo := range job.Cargo() {
			f := heavy(cargo)
			evidence := about(&f).inUse(job.Disuse())
			if job.Kind == effects.ListenerJob {
				evidence.site(job.Site, "the event is serialised for the queued listener %s", job.Name)
			}
			if cargo.Dispatch != nil {
				evidence.site(cargo.Dispatch.Site, "dispatched here")
			}
			report(f)
		}
		selfCaptures(job, report)
	}
	for _, cargo := range app.CallbackCargo() {
		f := heavy(cargo)
		about(&f).inUse(app.DisuseAt(cargo.Site))
		report(f)
	}
}

func heavy(cargo laravel.Cargo) finding.Finding {
	holds, help := describeCargo(cargo.Weight)
	f := finding.Finding{
		Severity: warningIf(cargo.Heft > laravel.FewRecords), Place: cargo.Site.Place(), Subject: "$" + cargo.Name,
		Message: fmt.Sprintf("$%s of %s %s", cargo.Name, cargo.Carrier, holds), Help: help,
	}
	about(&f).site(cargo.From, "read here")
	return f
}

func selfCaptures(job *laravel.Job, report func(finding.Finding)) {
	var found []finding.Finding
	for _, use := range job.SelfCaptures() {
		f := finding.Finding{
			Severity: finding.Warning, Place: use.Place(), Subject: "$this",
			Message: "$this makes this closure serialise the running " + job.Name + " with the worker's container, which exhausts memory or throws",
			Help:    "copy the values that it needs into variables, and make the closure static",
		}
		about(&f).inUse(job.Disuse())
		found = append(found, f)
	}
	reportOnePerSubject(found, "this closure too", report)
}

func describeCargo(weight laravel.Weight) (holds, help string) {
	switch weight.Heft {
	case laravel.KeysOnly:
		return "is an Eloquent collection: its keys are stored, and one query reloads every row in the worker",
			"if it can be large, pass a query's parameters and chunk in the job, or dispatch a job for each chunk"
	case laravel.WholeModel:
		return "stores the model " + weight.What + " whole in the payload, with any loaded relations, and it arrives stale",
			"use the SerializesModels trait, which stores only the key; if the row may be deleted by then, pass the fields that the job needs"
	case laravel.NestedModel:
		return "nests the model " + weight.What + " where SerializesModels cannot see it, so it is stored whole, with any loaded relations",
			"give each model a property of its own, or pass its id"
	case laravel.WholeCollection:
		return "puts a whole collection into the payload, which grows with its items", "pass ids, and load the rows in the job"
	case laravel.QueryResults, laravel.FewRecords:
		return "puts a query's results into the payload, which grows with the rows", "pass ids or the query's parameters, and load the rows in the job"
	}
	return "puts " + weight.What + " into the payload", "store it and pass its path or id, or pass only the fields that the job needs"
}
