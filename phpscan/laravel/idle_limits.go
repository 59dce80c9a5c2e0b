package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// UndefinedLimiter returns the name of a RateLimited's limiter, if no code in the app can define it.
func (a *App) UndefinedLimiter(middleware *program.Object) (name string, isUndefined bool) {
	name, isKnown := effects.LimiterOf(middleware)
	if !isKnown || !a.isWhole() || !keepsLibraryBehaviour(middleware.Class) {
		return "", false
	}
	mayDefine := func(node syntax.Node) bool {
		method, args := syntax.CallOf(node)
		if method != "for" || len(args) < 2 {
			return false
		}
		literal, isLiteral := args[0].Value.(*syntax.String)
		return !isLiteral || literal.Value == name
	}
	return name, !slices.ContainsFunc(a.Program.Files(), func(file *program.File) bool {
		holds := func(fn *program.Function) bool { return syntax.Holds(fn.Body(), mayDefine) }
		return file.Outline.Mentions(rateLimiterWord) && (holds(file.Main()) || slices.ContainsFunc(file.Functions(), holds) || file.Problem() != nil)
	})
}

var rateLimiterWord = syntax.WordOf("RateLimiter")

// briefTimeout is the most seconds that surely fall short of what a job means by "no time limit".
const briefTimeout = 120

// FutileTimeLimit finds where the job's own code asks PHP for more time than a worker gives it, and that worker's run.
// A job with a timeout of its own knows better, and one that also runs inline needs PHP's limit for that.
func (j *Job) FutileTimeLimit() (*effects.TimeLimit, Run) {
	isInline := func(d *effects.Dispatch) bool { return d.Class == j.Class && !d.IsQueued() }
	for limit, visit := range EffectsOf[*effects.TimeLimit](j) {
		if !j.declares(visit.In) || !j.hasHooks() || slices.ContainsFunc(j.app.Dispatches, isInline) {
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
