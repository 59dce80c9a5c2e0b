package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

var (
	rollbackWord  = syntax.WordOf("rollBack")
	beginWord     = syntax.WordOf("beginTransaction")
	databaseWords = syntax.WordsOf("DB transactionLevel")
	// The events round every job, and the hooks that see a job's exception.
	jobEventWords  = syntax.WordsOf("Looping JobProcessing JobProcessed JobAttempted")
	exceptionWords = syntax.WordsOf("withExceptions reportable failing exceptionOccurred JobFailed JobExceptionOccurred")
)

// EndsTransactions reports whether code that runs between jobs may close what they leave open.
func (a *App) EndsTransactions(upkeep *Upkeep) bool {
	return has[*effects.TransactionStep](upkeep.between) || a.rollsBackFrom(func(file *program.File) bool {
		return slices.ContainsFunc(jobEventWords, file.Outline.Mentions)
	})
}

// RollsBackOnException reports whether code that sees the exceptions of all jobs may roll back.
func (a *App) RollsBackOnException() bool {
	return a.rollsBackFrom(func(file *program.File) bool {
		return slices.ContainsFunc(exceptionWords, file.Outline.Mentions) ||
			slices.ContainsFunc(file.Classes(), func(class *program.Class) bool { return class.Is(framework.ExceptionHandler) })
	})
}

// rollsBackFrom looks for a rollback in a hook's file, or in a class that it names and that begins no transaction.
func (a *App) rollsBackFrom(isHook func(*program.File) bool) bool {
	files := a.Program.Files()
	return slices.ContainsFunc(files, func(file *program.File) bool {
		words := &file.Outline
		if !words.Mentions(rollbackWord) {
			return false
		}
		onlyCleansUp := !words.Mentions(beginWord) && slices.ContainsFunc(databaseWords, words.Mentions)
		return isHook(file) || onlyCleansUp && slices.ContainsFunc(file.Classes(), func(class *program.Class) bool {
			name := syntax.WordOf(class.ShortName())
			return slices.ContainsFunc(files, func(hook *program.File) bool { return hook.Outline.Mentions(name) && isHook(hook) })
		})
	})
}

// SkipsTransactionEnd reports whether an exit passes by the commit of its function, and nothing else in the job makes
// up for it.
func (j *Job) SkipsTransactionEnd(exit *program.Visit) bool {
	scope := exit.Step.Scope
	isInArm := scope != nil && (scope.Kind == program.InBranch || scope.Kind == program.InCatch)
	if isInArm && syntax.Holds([]syntax.Node{scope.Node}, isRollback) {
		return false
	}
	commits := false
	for step, visit := range EffectsOf[*effects.TransactionStep](j) {
		switch {
		case step.Action == effects.Disconnect:
			return false
		case step.Action == effects.Begin:
		case isUnder(visit, exit.In):
			if isFinallyOf(visit, exit) {
				return false
			}
			commits = commits || step.Action == effects.Commit
		case isUnder(exit, visit.In) || !j.begins(visit.In):
			return false
		}
	}
	return commits && (!Does[*effects.Fail](j) || !j.rollsBackWhenFailed())
}

// isUnder reports whether a step lies in the function, or in one that it calls.
func isUnder(step *program.Visit, fn *program.Function) bool {
	for ; step != nil; step = step.Caller {
		if step.In != nil && step.In.Decl == fn.Decl {
			return true
		}
	}
	return false
}

func (j *Job) begins(fn *program.Function) bool {
	for step, visit := range EffectsOf[*effects.TransactionStep](j) {
		if step.Action == effects.Begin && visit.In.Decl == fn.Decl {
			return true
		}
	}
	return false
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

// UnguardedBegin returns the start of a commit's transaction, if work in between can throw and the job never rolls back.
func (j *Job) UnguardedBegin(commit *program.Visit) *program.Visit {
	var begin *program.Visit
	hasBegun := false
	for step, visit := range EffectsOf[*effects.TransactionStep](j) {
		switch {
		case step.Action == effects.Begin:
			hasBegun = true
			if visit.Precedes(commit) {
				begin = visit
			}
		case !hasBegun:
			// The job commits and reopens a transaction of the code round it, which also rolls it back.
			return nil
		case step.Action != effects.Commit || visit.Within(program.InCatch) || visit.Within(program.InFinally):
			return nil
		}
	}
	skipsCommit := func(work program.Visit) bool { return work.Order < commit.Order && throwsPast(&work, commit) }
	if begin == nil || !slices.ContainsFunc(after(j.Effects, begin), skipsCommit) {
		return nil
	}
	// A callback that is not walked, such as the handler of rescue(), may roll back.
	if syntax.Holds(begin.In.Outermost().Body(), isRollback) || j.rollsBackWhenFailed() {
		return nil
	}
	return begin
}

// throwsPast reports whether a step can throw, and no catch then lets the commit run after all.
func throwsPast(work, commit *program.Visit) bool {
	switch work.Step.Effect.(type) {
	case *effects.Write, *effects.Load, *effects.Request, *effects.Charge, *effects.Send:
	default:
		return false
	}
	around := slices.Collect(commit.Scopes())
	for scope := range work.Scopes() {
		if scope.Kind == program.InTry && !passesOn(scope.Node, "") && !slices.Contains(around, scope) {
			return false
		}
	}
	return true
}

func (j *Job) rollsBackWhenFailed() bool {
	failed := j.FailureHook()
	return failed != nil && has[*effects.TransactionStep](program.Trace(failed, j.app.interpreter.Run(failed, j.this).Steps))
}

// isRollback goes by the name alone, since the receiver or the level may be unknown.
func isRollback(node syntax.Node) bool {
	switch call := node.(type) {
	case *syntax.MethodCall:
		return call.Name.Key == "rollback"
	case *syntax.StaticCall:
		return call.Name.Key == "rollback"
	}
	return false
}
