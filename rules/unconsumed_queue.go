package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
)

func unconsumedQueue(app *laravel.App, report func(finding.Finding)) {
	for _, route := range app.PackageRoutes() {
		if gaps := app.ScenariosWithout(route); len(gaps) > 0 {
			report(unconsumed(app, route, gaps))
		}
	}
	for _, job := range app.Jobs {
		type target struct {
			queue    string
			isUnused bool
		}
		var targets []target
		namings := map[target][]finding.Finding{}
		for _, route := range job.Routes {
			gaps := app.ScenariosWithout(route)
			if len(gaps) == 0 {
				continue
			}
			f, disuse := unconsumed(app, route, gaps), route.Disuse()
			about(&f).inUse(disuse)
			to := target{route.Queue, disuse != nil}
			if namings[to] == nil {
				targets = append(targets, to)
			}
			if !slices.ContainsFunc(namings[to], func(other finding.Finding) bool { return other.Place == f.Place }) {
				namings[to] = append(namings[to], f)
			}
		}
		for _, to := range targets {
			found := namings[to]
			if len(found) > fewPlaces {
				found = []finding.Finding{foldedAt(job.Site.Place(), found, "sent there from here")}
			}
			for _, f := range found {
				report(f)
			}
		}
	}
}

func unconsumed(app *laravel.App, route *laravel.Route, gaps []deploy.Scenario) finding.Finding {
	where := "queue " + quoted(route.Queue)
	if route.Connection != nil {
		where += " of " + route.Connection.Name
	}
	f := finding.Finding{
		Place: cmp.Or(route.QueueName.Place, route.ConnectionName.Place), Subject: route.Queue,
		Message: fmt.Sprintf("%s is sent to the %s, and no worker takes from it", route.Job.Name, where),
		Help:    "add the queue to a worker's --queue list or to a Horizon supervisor on that connection",
	}
	if f.Place.IsZero() {
		f.Place = cmp.Or(route.Connection.Queue.Place, route.Dispatch.Place())
		f.Message = fmt.Sprintf("jobs that name no queue go to the %s, and no worker takes from it", where)
	}
	about(&f).connected(route)
	if len(gaps) < len(app.Scenarios()) {
		f.Message += " in this deployment: " + string(gaps[0])
	}
	if !slices.ContainsFunc(gaps, func(gap deploy.Scenario) bool { return !app.MayShareHost(route, gap) }) {
		f.Severity = finding.Note
		about(&f).at(route.Workers[0].Place, "%s takes it, if it runs beside those", workerName(route.Workers[0]))
	}
	if route.MayBeTakenOnServer() || route.MayBeTakenByOwnCommand() || route.IsListedForPlainWorker() || app.SchedulesOnlySideQueues() {
		f.Severity = finding.Note
	}
	for _, worker := range app.WorkersIn(gaps[0]) {
		about(&f).started(worker)
		if slices.ContainsFunc(worker.Queues, func(queue string) bool { return strings.TrimSpace(queue) == route.Queue && queue != route.Queue }) {
			f.Help = "remove the space from the worker's list of queues: names are not trimmed"
		}
		takes := workerName(worker) + " takes " + strings.Join(worker.Queues, ", ")
		if worker.Connection.NeedsWorker() {
			takes += " from " + worker.Connection.Name
		}
		about(&f).at(cmp.Or(worker.QueueNames.Place, worker.Place), "%s", takes)
	}
	return f
}
