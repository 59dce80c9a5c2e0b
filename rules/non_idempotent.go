package rules

import (
	"fmt"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
)

type repetitionText struct{ subject, does, guard string }

var repetitions = map[laravel.Repetition]repetitionText{
	laravel.MovesMoney:         {"charge", "moves the money again", "pass an idempotency key that each attempt repeats, such as the order's id; a random one guards nothing"},
	laravel.StepsCounter:       {"counter", "changes this counter again", "recompute the value, or record the operation under a unique key in the same transaction"},
	laravel.StepsCachedCounter: {"counter", "changes this counter again", "if the count must be exact, add each operation's id to a set and count that"},
	laravel.InsertsRow:         {"insert", "inserts another row", "use firstOrCreate(), updateOrCreate() or upsert() on a unique key"},
	laravel.SendsMessage:       {"send", "sends this again", "record that it was sent and check that first, or send it from a job of its own"},
	laravel.PostsRequest:       {"request", "sends this request again", "send an Idempotency-Key made from the job's arguments, or record that it was sent and check that first"},
}

func nonIdempotent(app *laravel.App, report func(finding.Finding)) {
	rate := func(r laravel.Reached[program.Effect]) finding.Severity {
		if !r.Job.IsCodeOfItsOwn() || !laravel.IsOwnWork(r.Visit) {
			return 0
		}
		switch r.Job.RepetitionOf(r.Visit) {
		case laravel.Harmless:
			return 0
		case laravel.StepsCachedCounter:
			return finding.Note
		case laravel.MovesMoney, laravel.StepsCounter:
			return finding.Warning
		}
		if request, ok := r.Effect.(*effects.Request); ok && laravel.SeemsToAsk(request, r.Visit) {
			return finding.Note
		}
		if write, ok := r.Effect.(*effects.Write); ok && effects.IsLogTable(write.Table) {
			return finding.Note
		}
		return warningIf(r.Job.FailureAfter(r.Visit) != nil && r.Job.Retries())
	}
	var found []finding.Finding
	blocks := map[laravel.CounterBlock]int{}
	for _, r := range laravel.Reach(app, rate) {
		if block, counts := laravel.CounterBlockOf(r.Visit); counts {
			if i, seen := blocks[block]; seen && found[i].Severity == r.Severity {
				about(&found[i]).at(r.Effect.Place(), "this counter too")
				continue
			}
			blocks[block] = len(found)
		}
		text := repetitions[r.Job.RepetitionOf(r.Visit)]
		f := reached(r, text.subject)
		f.Message = fmt.Sprintf("if %s runs twice, it %s", r.Job.Name, text.does)
		f.Help = text.guard + "; ShouldBeUnique only filters dispatches, and $tries = 1 stops neither queue:retry nor a second dispatch"
		if failure := r.Job.FailureAfter(r.Visit); failure == r.Visit {
			f.Message += " for every item before the one that failed"
		} else if failure != nil {
			about(&f).at(failure.Step.Effect.Place(), "this can fail afterwards")
		}
		found = append(found, withOthers(f, r))
	}
	for _, f := range found {
		report(f)
	}
}
