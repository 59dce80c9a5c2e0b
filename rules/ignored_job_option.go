package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
)

func ignoredJobOption(app *laravel.App, report func(finding.Finding)) {
	for _, job := range app.Jobs {
		for _, f := range slices.Concat(unreadOptions(app, job), futileTimeLimit(app, job), overruledTries(job), lostProperties(job)) {
			about(&f).inUse(job.Disuse())
			report(f)
		}
	}
	undefinedLimiters(app, report)
}

func unreadOptions(app *laravel.App, job *laravel.Job) (found []finding.Finding) {
	for _, option := range job.IgnoredOptions() {
		why, help := explainIgnored(job, option, app.Version)
		f := finding.Finding{Place: option.Site.Place(), Subject: option.Written, Message: option.Written + " " + why, Help: help}
		switch {
		case option.Cause.BreaksJob():
			f.Severity = finding.Error
		case option.Cause == laravel.TakesNoError:
			f.Severity = finding.Note
		case option.Cause == laravel.Retired && option.Meant == "backoff" && job.Options.Backoff.IsGiven:
			f.Severity, f.Help = finding.Note, "remove it: the job has a backoff too"
		}
		found = append(found, f)
	}
	return found
}

// undefinedLimiters reports each name once, since one definition serves all its jobs.
func undefinedLimiters(app *laravel.App, report func(finding.Finding)) {
	var found []finding.Finding
	for _, job := range app.Jobs {
		for _, middleware := range job.Middleware {
			if name, isUndefined := app.UndefinedLimiter(middleware); isUndefined && !job.RunsOnlyInline {
				f := finding.Finding{
					Severity: finding.Warning, Place: middleware.Made.Place(), Subject: "limiter " + name,
					Message: "the app defines no rate limiter " + quoted(name) + ", so " + middleware.Class.ShortName() + " lets every job through",
					Help:    "define it with RateLimiter::for(" + quoted(name) + ", ...) in a provider's boot(), or remove the middleware",
				}
				about(&f).inUse(job.Disuse())
				found = append(found, f)
			}
		}
	}
	reportOneOfEach(found, func(f finding.Finding) string { return f.Subject }, "named here too", report)
}

func futileTimeLimit(app *laravel.App, job *laravel.Job) []finding.Finding {
	limit, run := job.FutileTimeLimit()
	if limit == nil {
		return nil
	}
	given, _ := run.Timeout.Ceiling()
	// Under a sync default the call serves the installs that have no worker.
	connection, _ := app.DefaultConnection().Text()
	f := finding.Finding{
		Severity: warningIf(run.Worker != nil && connection != string(laravel.Sync)), Place: limit.Place(), Subject: "time limit",
		Message: fmt.Sprintf("PHP's time limit does not lengthen a job's timeout, so a worker still kills %s after %s", job.Name, seconds(given)),
		Help:    "declare public $timeout, below the connection's retry_after",
	}
	about(&f).option(run.Timeout, timeoutIs(given))
	return []finding.Finding{f}
}

func overruledTries(job *laravel.Job) []finding.Finding {
	if !job.HasOverruledTries() {
		return nil
	}
	limit, _ := job.Options.Tries.Ceiling()
	f := finding.Finding{
		Severity: warningIf(job.OutrunsTries()), Place: job.Options.Tries.Place, Subject: "tries beside retryUntil",
		Message: fmt.Sprintf("retryUntil() turns this limit of %s off, so if %s keeps failing, it is retried until the deadline", attempts(limit), job.Name),
		Help:    "replace it with $maxExceptions, which holds beside a deadline, or remove retryUntil()",
	}
	about(&f).option(job.Options.RetryUntil, "the deadline is set here")
	return []finding.Finding{f}
}

func lostProperties(job *laravel.Job) []finding.Finding {
	lost := job.LostProperties()
	if len(lost) == 0 {
		return nil
	}
	f := finding.Finding{
		Place: lost[0].Read.Place(), Subject: "$" + lost[0].Name,
		Message: "$" + lost[0].Name + " is set while the job runs, but Laravel calls failed() on a new copy of the job, which lacks that value",
		Help:    "look the value up in failed(), from what the job was dispatched with",
	}
	about(&f).site(lost[0].Set, "set here")
	for _, other := range lost[1:] {
		about(&f).site(other.Read, "$%s is lost too", other.Name)
	}
	return []finding.Finding{f}
}

func explainIgnored(job *laravel.Job, option laravel.IgnoredOption, version framework.Version) (why, help string) {
	declare := "declare public $" + option.Meant
	if job.Has(framework.BusQueueable) && slices.Contains([]string{"queue", "connection", "delay", "afterCommit"}, option.Meant) {
		declare = "assign $this->" + option.Meant + " in the constructor"
	}
	switch option.Cause {
	case laravel.Hidden:
		return "is not a public instance property, so Laravel ignores it", declare
	case laravel.HiddenAndThrows:
		return fmt.Sprintf("is not public, so queueing this %s throws an Error in Laravel %s", job.Kind, version), declare
	case laravel.ClashesWithTrait:
		help := "rename it"
		trait, isOption := laravel.TraitWith(option.Meant)
		if isOption {
			help = "remove the declaration and assign $this->" + option.Meant + " in the constructor, or rename it if it is not Laravel's option"
		}
		return "is also declared by the " + trait + " trait, with another type, visibility or default, which is a fatal error in PHP", help
	case laravel.Overwritten:
		return "is where InteractsWithQueue keeps the queue's own job, so the worker replaces this value before handle() runs", "rename it"
	case laravel.ReplacesPush:
		return "is called by Laravel in place of the push, and pushes nothing, so every dispatch of " + job.Name + " is lost",
			"remove it, and call $this->onQueue() in the constructor"
	case laravel.ReadonlyClass:
		return "declares properties that are not readonly, which is a fatal error in a readonly class",
			"remove readonly from the class, and put it on the class's own properties"
	case laravel.NotOnAction:
		return "is not read on an action, whose job takes $" + option.Meant, "rename it to " + option.Meant
	case laravel.NotImported:
		return "is not imported, so it names a class that does not exist and has no effect", `import it from Illuminate\Queue\Attributes`
	case laravel.HiddenMethod:
		return "is not public, so Laravel's call of it throws an Error", "make it public, or rename it if it is not meant for Laravel"
	case laravel.TakesNoEvent:
		return "takes the exception first, but a listener's is given the event first, so Laravel's call of it throws a TypeError",
			"declare failed($event, Throwable $e)"
	case laravel.TakesMore:
		return "needs more than the exception, which is all that Laravel passes, so its call throws an Error", "get services with app() inside it"
	case laravel.TakesUnimported:
		return "takes a type that is not imported and so names no class, so Laravel's call of it throws a TypeError", `take \Throwable`
	case laravel.TakesNoError:
		return "takes only an Exception, so it does not run when the job fails with an Error, such as a TypeError", `take \Throwable`
	case laravel.DeadlineInSeconds:
		return "returns a number of seconds, which Laravel reads as a time long past, so the job fails without running",
			"return a time, such as now()->addSeconds(...)"
	case laravel.Misnamed:
		if strings.HasSuffix(option.Written, "()") {
			return "is never called by Laravel; did you mean " + option.Meant + "()?", "rename it to " + option.Meant
		}
		if option.Written == "$retry_after" {
			return "is a setting of the connection, and has no effect on a job", "set it in config/queue.php; to wait between attempts, " + declare
		}
		return "is no option of Laravel's and has no effect; did you mean $" + option.Meant + "?", declare
	case laravel.Retired:
		help := "rename it to " + option.Meant
		if option.Meant == "backoff" {
			help += ", the pause before a retry; to let a job run longer, raise the connection's retry_after instead"
		}
		return "was last read by Laravel 7, and has no effect in " + version.String(), help
	case laravel.NotAsMethod, laravel.NotAsAttribute:
		return fmt.Sprintf("is not read for a %s in Laravel %s", job.Kind, version), declare + " instead"
	case laravel.NotAsProperty:
		return fmt.Sprintf("is not read for a %s in Laravel %s", job.Kind, version), "remove it, or move the work to a job, which has this option"
	case laravel.NotUnique:
		if job.Has(framework.UniqueBroadcast) {
			return "has no effect, since the class has the ShouldBeUnique of broadcast events, which a job's dispatch does not look for",
				`import Illuminate\Contracts\Queue\ShouldBeUnique instead`
		}
		return "has no effect, since the class does not implement ShouldBeUnique", "implement ShouldBeUnique, or remove it"
	case laravel.SetInListenerConstructor:
		return "is set in a listener's constructor, but Laravel reads its options without calling that",
			"declare the property with its value, or use viaQueue(), viaConnection() or withDelay()"
	}
	return "is set while the job runs, but its options were fixed when it was dispatched", "set it in the constructor, or call release(seconds) to wait"
}
