package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
)

func timeoutVsRetryAfter(app *laravel.App, report func(finding.Finding)) {
	var doubted doubtedTimeouts
	for _, job := range app.Jobs {
		for run := range job.Runs() {
			clock, assumption := clockOf(app, run)
			if !run.IsHandedOverBy(clock) {
				continue
			}
			if run.Worker == nil && !run.Timeout.IsGiven && assumption != "" {
				continue // Neither side is the project's own.
			}
			f := outlasted(app, run, clock)
			if assumption != "" {
				f.Severity = min(f.Severity, finding.Warning)
				f.Assumptions = append(f.Assumptions, assumption)
			}
			if backend, requirement := run.RivalBackend(); backend != "" && run.Disuse() == nil {
				f.Severity = finding.Warning
				f.Assumptions = append(f.Assumptions, fmt.Sprintf("only a sample setting selects %s; %s suggests %s, which has no retry_after", clock.Name, requirement, backend))
				doubted.add(f, clock)
			} else {
				report(f)
			}
		}
	}
	for _, f := range doubted.folded() {
		report(f)
	}
	for _, worker := range app.Workers {
		if worker.IsUnknown() || !worker.Timeout.IsGiven || !worker.Connection.IsOutlastedBy(worker.Timeout) {
			continue
		}
		if named, isFed := app.PackageQueue(worker); isFed {
			report(outlastsForPackage(worker, named))
		}
	}
}

func outlastsForPackage(worker *laravel.Worker, named finding.Place) finding.Finding {
	limit, _ := worker.Timeout.Longest()
	clock := worker.Connection
	retryAfter, _, _ := clock.RetryAfter.Range()
	f := finding.Finding{
		Severity: finding.Warning, Place: worker.Timeout.Place, Subject: worker.Name,
		Message:     handedOver("a job on "+workerName(worker), limit, clock, retryAfter),
		Help:        "raise retry_after above the timeout, or give this worker a connection for long jobs",
		Assumptions: []string{"none of the app's jobs runs under this timeout, so a package's job with no timeout of its own is assumed"},
	}
	about(&f).option(clock.RetryAfter, fmt.Sprintf("retry_after is %d", retryAfter)).at(named, "this setting names its queue")
	return f
}

func handedOver(who string, limit int, clock *laravel.Connection, retryAfter int) string {
	return fmt.Sprintf("%s %s, but %s hands it to another worker after %s", who, mayRun(limit), connectionName(clock), seconds(retryAfter))
}

// doubtedTimeouts are the findings that stand or fall with the default connection.
type doubtedTimeouts struct {
	clock *laravel.Connection
	found []finding.Finding
}

func (d *doubtedTimeouts) add(f finding.Finding, clock *laravel.Connection) {
	if !slices.ContainsFunc(d.found, func(other finding.Finding) bool { return other.Place == f.Place }) {
		d.clock, d.found = clock, append(d.found, f)
	}
}

// folded makes one finding of many, at the connection.
func (d *doubtedTimeouts) folded() []finding.Finding {
	if len(d.found) <= fewPlaces || d.clock.Place.IsZero() {
		return d.found
	}
	f := foldedAt(cmp.Or(d.clock.RetryAfter.Place, d.clock.Place), d.found, "this timeout is not below it")
	retryAfter, _, _ := d.clock.RetryAfter.Range()
	f.Subject = d.clock.Name
	f.Message = fmt.Sprintf("%d timeouts are not below the %s after which %s hands a job to another worker", len(d.found), seconds(retryAfter), connectionName(d.clock))
	f.Help = "if that connection is deployed, raise retry_after above the longest; if not, name the real one with --env QUEUE_CONNECTION=NAME"
	f.Related = slices.DeleteFunc(f.Related, func(e finding.Evidence) bool { return e.Place == f.Place })
	return []finding.Finding{f}
}

// clockOf returns the connection whose retry_after applies, and what is assumed if that is a guess.
func clockOf(app *laravel.App, run laravel.Run) (clock *laravel.Connection, assumption string) {
	if !app.HasQueueConfig {
		assumption = "config/queue.php was not found, so Laravel's stock settings are assumed"
	}
	if run.Worker == nil && run.Clock != nil && len(app.Workers) > 0 && !app.HasWorkerOn(run.Clock) {
		assumption = "no worker in the repository is on " + run.Clock.Name + ", so one that is not in view is assumed"
	}
	if run.Worker == nil && len(app.Workers) > 0 && !run.IsGuess && !run.MayHaveUnseenWorker() {
		assumption = cmp.Or(assumption, "no worker in the repository takes the queue "+run.Queue+", so one that is not in view is assumed")
	}
	assumption = cmp.Or(assumption, run.OtherDefault(run.Worker))
	if rival := run.RivalConnection(); rival != nil {
		assumption = cmp.Or(assumption, "only a sample setting selects "+run.Clock.Name+", and a worker in the repository is on "+rival.Name)
	}
	if run.Worker != nil && run.Worker.IsSwitchedOff {
		assumption = cmp.Or(assumption, "the settings here do not schedule this worker; an installation that does is assumed")
	}
	if run.Timeout.IsUnknown() {
		assumption = cmp.Or(assumption, "the timeout is worked out at run time; this is the longest of its values that is in view")
	}
	if run.Clock != nil || !run.IsGuess {
		return run.Clock, assumption
	}
	longest := -1
	for _, candidate := range app.Candidates() {
		retryAfter, known := candidate.RetryAfter.Number()
		if candidate.Redelivers() && !known {
			return nil, ""
		}
		if known && retryAfter > longest {
			clock, longest = candidate, retryAfter
		}
	}
	return clock, cmp.Or(assumption, "the default connection is sync here; whichever one with a retry_after is deployed, it is too short")
}

func outlasted(app *laravel.App, run laravel.Run, clock *laravel.Connection) finding.Finding {
	limit, _ := run.Timeout.Longest()
	retryAfter, _, _ := clock.RetryAfter.Range()
	who := run.Job.Name
	f := finding.Finding{Severity: finding.Error, Place: run.Timeout.Place, Subject: run.Job.ID}
	f.Help = fmt.Sprintf("raise retry_after above %d, lower the timeout, or move the job to a connection for long jobs", limit)
	switch {
	case limit == laravel.Unlimited && retryAfter <= 1:
		f.Help = "set a timeout, and raise retry_after above it"
	case limit == laravel.Unlimited:
		f.Help = fmt.Sprintf("set a timeout below %d, and raise retry_after first if the work needs longer", retryAfter)
	}
	if run.Connection != nil && run.Connection.Name != clock.Name && !run.Connection.IsOutlastedBy(run.Timeout) && run.OtherDefault(run.Worker) == "" {
		f.Help = fmt.Sprintf("the job is sent to %s, but the retry_after of the worker's connection counts: run that worker on %[1]s", run.Connection.Name)
	}
	switch ownTimeout := run.Route.Timeout.IsGiven && (run.Worker == nil || !run.Worker.RunsOneJob()); {
	case ownTimeout:
	case run.Timeout.IsGiven:
		who, f.Subject = "a job on "+workerName(run.Worker), run.Worker.Name
		if run.Worker.IsSwitchedOff {
			f.Severity = finding.Note
		}
	default:
		who, f.Subject, f.Place = "a job", clock.Name, cmp.Or(clock.RetryAfter.Place, clock.Place)
	}
	f.Message = handedOver(who, limit, clock, retryAfter)
	if run.IsAlone() {
		f.Message = fmt.Sprintf("%s %s, but %s hands it out again after %s, as soon as a second worker runs", who, mayRun(limit), connectionName(clock), seconds(retryAfter))
	}
	if run.Clock == nil {
		f.Message = fmt.Sprintf("%s %s, but no connection waits more than %s before it hands a job to another worker", who, mayRun(limit), seconds(retryAfter))
	}
	evidence := about(&f).inUse(run.Disuse()).connected(run.Route).overruled(run.Route).option(clock.RetryAfter, fmt.Sprintf("retry_after is %d", retryAfter))
	if len(run.Timeout.Origins()) > 0 || !run.Timeout.IsGiven {
		evidence.option(run.Timeout, timeoutIs(limit))
	}
	if run.Worker != nil {
		evidence.started(run.Worker).at(run.Worker.Place, "%s takes it from %s", workerName(run.Worker), clock.Name)
	} else if name := run.ConnectionName.Or(app.DefaultConnection()); !run.IsGuess && !name.Place.IsZero() && run.DefaultInDoubt() == "" {
		evidence.option(name, "the connection is "+clock.Name)
	}
	return f
}
