package rules

import (
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
)

func uniqueWithoutID(app *laravel.App, report func(finding.Finding)) {
	for _, job := range app.Jobs {
		if job.TakesUniqueLock() && !job.RunsOnlyInline && !job.HasUnseenAncestor() {
			sharedKey(job, report)
			droppedRedispatch(job, report)
		}
	}
}

func sharedKey(job *laravel.Job, report func(finding.Finding)) {
	if job.IsScheduledByName() || job.HasOwnUniqueKey() {
		return
	}
	takes, hook := job.Method("__construct"), "uniqueId()"
	switch job.Kind {
	case effects.PlainJob, effects.BroadcastJob:
	case effects.ActionJob:
		takes, hook = job.Method("handle"), "getJobUniqueId()"
	default:
		return
	}
	if takes == nil || len(takes.Decl.Params) == 0 || job.IsAlwaysDispatchedAlike() {
		return // All its dispatches are the same job.
	}
	f := finding.Finding{
		Place: job.Site.Place(), Subject: job.ID, Assumptions: assumedLock(job),
		Message: job.Name + " is unique and has no " + hook + ", so while one is queued, dispatches with other arguments are dropped too",
		Help:    "add " + hook + " and return what tells one dispatch from another, or a constant if one at a time is meant",
	}
	about(&f).site(takes.File.At(takes.Decl.Params[0]), "dispatches differ by this")
	report(f)
}

func droppedRedispatch(job *laravel.Job, report func(finding.Finding)) {
	dropped := job.DroppedRedispatches()
	if len(dropped) == 0 {
		return
	}
	f := finding.Finding{
		Place: dropped[0].Step.Effect.Place(), Subject: job.ID,
		Message: job.Name + " dispatches itself under the key of the unique lock that it still holds, so the new job is dropped in silence",
		Help:    "implement ShouldBeUniqueUntilProcessing, call $this->release() instead, or put what differs into uniqueId()",
	}
	about(&f).site(job.Class.Mention(framework.ShouldBeUnique), "the lock is held until the job ends")
	for _, other := range dropped[1:] {
		about(&f).at(other.Step.Effect.Place(), "dropped here too")
	}
	report(f)
}
