package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// IsBroad reports whether a catch clause takes every exception.
func IsBroad(rescue *program.Rescue) bool {
	return catches(rescue, "exception") || catches(rescue, "throwable")
}

func catches(rescue *program.Rescue, key string) bool {
	return slices.ContainsFunc(rescue.Clause.Types, func(name syntax.Name) bool { return name.Key == key })
}

// Escalates reports whether a catch clause rethrows, fails the job, releases it, queues it again or schedules
// another try.
func (j *Job) Escalates(rescue *program.Rescue, visit *program.Visit) bool {
	handled := program.Trace(visit.In, rescue.Handled)
	for d := range effectsIn[*effects.Dispatch](handled) {
		if d.Class == j.Class {
			return true
		}
	}
	return rescue.Rethrows || has[*effects.Fail](handled) || has[*effects.Release](handled) || j.escalatesLater(rescue, visit) ||
		j.app.schedulesRetry(handled)
}

// RecordsFailure reports whether a catch clause itself writes to the database, tells somebody, calls failed() or makes
// the failure the job's outcome.
func RecordsFailure(rescue *program.Rescue, visit *program.Visit) bool {
	handled := program.Trace(visit.In, rescue.Handled)
	for _, write := range effectsIn[*effects.Write](handled) {
		if write.Depth() <= 1 {
			return true
		}
	}
	return has[*effects.Send](handled) || CallsFailureHook(rescue, visit) || setsOutcome(rescue, visit.In)
}

// CallsFailureHook reports whether a catch clause runs the job's own failed().
func CallsFailureHook(rescue *program.Rescue, visit *program.Visit) bool {
	return visit.Depth() == 1 && syntax.Holds(rescue.Clause.Body, func(node syntax.Node) bool {
		call, ok := node.(*syntax.MethodCall)
		return ok && call.Name.Key == "failed" && syntax.IsThis(call.Recv)
	})
}

// setsOutcome reports whether a catch clause puts what it knows of the exception into a variable that the code after
// it goes on with, as a health check does.
func setsOutcome(rescue *program.Rescue, fn *program.Function) bool {
	return !endsInReturn(rescue.Clause.Body) && syntax.Holds(rescue.Clause.Body, func(node syntax.Node) bool {
		assign, ok := node.(*syntax.Assign)
		if !ok {
			return false
		}
		outcome, isLocal := assign.Target.(*syntax.Var)
		return isLocal && mentionsFrom(assign.Value, rescue.Clause.Var, 0) && worksWith(fn, outcome.Name, rescue.Try.End)
	})
}

// worksWith reports whether a function does more than log a variable past the offset.
func worksWith(fn *program.Function, name string, offset int32) bool {
	return slices.ContainsFunc(fn.Body(), func(stmt syntax.Stmt) bool {
		return mentionsFrom(stmt, name, offset) && !onlyLogs([]syntax.Stmt{stmt})
	})
}

func mentionsFrom(code syntax.Node, name string, offset int32) bool {
	return syntax.Holds([]syntax.Node{code}, func(node syntax.Node) bool {
		variable, ok := node.(*syntax.Var)
		return ok && variable.Name == name && variable.Start >= offset
	})
}

// escalatesLater recognises a clause that keeps the exception, or notes it, for the code after it to throw, fail or release.
func (j *Job) escalatesLater(rescue *program.Rescue, visit *program.Visit) bool {
	if endsInReturn(rescue.Clause.Body) && visit.Depth() == 1 {
		return false
	}
	for _, later := range after(j.Effects, visit) {
		_, fails := later.Step.Effect.(*effects.Fail)
		// A release elsewhere is most often that of a throttle.
		_, releases := later.Step.Effect.(*effects.Release)
		if (fails || releases && later.Caller == visit.Caller) && !later.Within(program.InCatch) {
			return true
		}
	}
	throws := false
	visit.In.Inspect(func(node syntax.Node) bool {
		_, isThrow := node.(*syntax.Throw)
		throws = throws || isThrow && node.Range().Start > rescue.Try.End
		return !throws
	})
	return throws
}
