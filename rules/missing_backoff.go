package rules

import (
	"cmp"
	"fmt"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
)

func missingBackoff(app *laravel.App, report func(finding.Finding)) {
	const usedUp = "an outage here uses the attempts up in a moment"
	for _, job := range app.Jobs {
		if job.Options.Backoff.IsGiven || job.HasUnseenAncestor() || job.HasMiddleware(framework.ThrottlesExceptions) {
			continue // That middleware catches the exception and does its own waiting.
		}
		if job.WaitsAfterFailure() {
			continue
		}
		for run := range job.Runs() {
			if wait, known := run.Backoff.Number(); !run.Retries() || !known || wait > 0 {
				continue
			}
			allowed, tries, outage := job.Options.RetryUntil, "a deadline for its retries", "an outage here is retried with no pause until the deadline"
			if limit, known := run.Tries.Ceiling(); known && !allowed.IsGiven {
				allowed, tries, outage = run.Tries, attempts(limit), usedUp
			} else if job.Options.MaxExceptions.IsGiven {
				outage = usedUp
			}
			f := finding.Finding{
				Severity: finding.Note, Place: cmp.Or(job.Options.Tries.Place, job.Site.Place()), Subject: job.ID,
				Message: fmt.Sprintf("%s has %s and no backoff, so each retry follows its failure at once", job.Name, tries),
				Help:    "add public $backoff = [10, 60, 300], or give the worker a backoff",
			}
			if job.Kind == effects.ClosureJob {
				f.Help = "give the worker a backoff, or move the closure to a job class with a $backoff"
			} else if !app.Version.AtLeast(8, 0) {
				f.Help = "add public $retryAfter = 60, which Laravel 8 renamed to $backoff, or give the worker a --delay"
			}
			evidence := about(&f).option(allowed, tries)
			// A limiter slows a storm of retries, though a few attempts are still used up at once.
			isPaced := job.Options.RetryUntil.IsGiven && job.HasMiddleware(framework.RateLimited)
			if call := job.OutsideCall(); call != nil && !isPaced {
				f.Severity = finding.Warning
				evidence.at(call.Step.Effect.Place(), "%s", outage)
			}
			report(f)
		}
	}
}
