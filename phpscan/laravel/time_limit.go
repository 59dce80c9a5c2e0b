package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
)

// briefTimeout is the most seconds that surely fall short of what a job means by "no time limit".
const briefTimeout = 120

// FutileTimeLimit finds where the job's own code asks PHP for more time than a worker gives it, and that worker's run.
// A job with a timeout of its own knows better, and one that also runs inline needs PHP's limit for that.
func (j *Job) FutileTimeLimit() (*effects.TimeLimit, Run) {
	isInline := func(d *effects.Dispatch) bool { return d.Class == j.Class && !d.IsQueued() }
	if !Does[*effects.TimeLimit](j) || !j.hasHooks() || slices.ContainsFunc(j.app.Dispatches, isInline) {
		return nil, Run{}
	}
	for limit, visit := range EffectsOf[*effects.TimeLimit](j) {
		if !j.declares(visit.In) {
			continue
		}
		for run := range j.Runs() {
			given, isKnown := run.Timeout.Ceiling()
			if isKnown && !run.Route.Timeout.IsGiven && (given < limit.Seconds || limit.Seconds == 0 && given <= briefTimeout) {
				return limit, run
			}
		}
	}
	return nil, Run{}
}
