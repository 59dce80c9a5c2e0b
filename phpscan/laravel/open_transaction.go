package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

var (
	rollbackWord = syntax.WordOf("rollBack")
	// The events round every job, and the hooks that see a job's exception.
	jobEventWords  = wordsOf("Looping JobProcessing JobProcessed JobAttempted")
	exceptionWords = wordsOf("withExceptions reportable failing exceptionOccurred JobFailed JobExceptionOccurred")
)

// EndsTransactions reports whether code that runs between jobs may close what they leave open.
func (a *App) EndsTransactions(upkeep *Upkeep) bool {
	return has[*effects.TransactionEnd](upkeep.between) || a.rollsBackIn(func(file *program.File) bool {
		return slices.ContainsFunc(jobEventWords, file.Outline.Mentions)
	})
}

// RollsBackOnException reports whether code that sees the exceptions of all jobs may roll back.
func (a *App) RollsBackOnException() bool {
	return a.rollsBackIn(func(file *program.File) bool {
		return slices.ContainsFunc(exceptionWords, file.Outline.Mentions) ||
			slices.ContainsFunc(file.Classes(), func(class *program.Class) bool { return class.Is(framework.ExceptionHandler) })
	})
}

func (a *App) rollsBackIn(isHook func(*program.File) bool) bool {
	return slices.ContainsFunc(a.Program.Files(), func(file *program.File) bool {
		return file.Outline.Mentions(rollbackWord) && isHook(file)
	})
}

// SkipsTransactionEnd reports whether an exit passes by the commit or rollback of its function, and neither a finally
// block nor a caller makes up for it.
func (j *Job) SkipsTransactionEnd(exit *program.Visit) bool {
	skips := false
	for _, end := range EffectsOf[*effects.TransactionEnd](j) {
		if end.Order < exit.Order {
			continue
		}
		isOwn := exit.Caller == nil || slices.Contains(end.Path(), exit.Caller)
		if isOwn && isFinallyOf(end, exit) || !isOwn && !end.Within(program.InCatch) {
			return false
		}
		skips = skips || isOwn && !end.Within(program.InCatch)
	}
	return skips
}

// isFinallyOf reports whether a step lies in the finally block of a try statement round an exit.
func isFinallyOf(step, exit *program.Visit) bool {
	for scope := range step.Scopes() {
		try, isTry := scope.Node.(*syntax.Try)
		if !isTry || scope.Kind != program.InFinally {
			continue
		}
		for around := range exit.Step.Scope.All() {
			if clause, isCatch := around.Node.(*syntax.Catch); around.Node == scope.Node || isCatch && slices.Contains(try.Catches, clause) {
				return true
			}
		}
	}
	return false
}

// MayRollBack reports whether a run of the job, or its failed() method, has a rollback, or ends a transaction in a
// catch or finally block.
func (j *Job) MayRollBack() bool {
	for end, visit := range EffectsOf[*effects.TransactionEnd](j) {
		if end.RollsBack || visit.Within(program.InCatch) || visit.Within(program.InFinally) {
			return true
		}
	}
	failed := j.FailureHook()
	return failed != nil && has[*effects.TransactionEnd](program.Trace(failed, j.app.interpreter.Run(failed, j.this).Steps))
}
