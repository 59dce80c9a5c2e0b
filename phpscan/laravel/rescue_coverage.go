package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// CoversWork reports whether a try block holds the job's work, unlike one item of it or a side errand.
func (j *Job) CoversWork(rescue *program.Rescue, visit *program.Visit) bool {
	if visit.Depth() > nearDepth || isPerItem(rescue, visit) || isCaughtAbove(visit) || visit.Within(program.InCatch) || visit.Within(program.InFinally) {
		return false
	}
	if onlyLogs(rescue.Try.Body) || buildsService(visit) {
		return false
	}
	if visit.Depth() > 1 {
		return j.leavesWorkTo(rescue, visit)
	}
	if visit.Depth() == 1 && j.wrapsRun(rescue, visit.In) {
		return true
	}
	work := j.workAround(rescue, visit)
	if isPanelNotice(rescue, visit, work) {
		return false
	}
	if !slices.ContainsFunc(j.Entries, func(entry *program.Function) bool { return entry.Decl == visit.In.Decl }) {
		return false
	}
	portion := share(rescue, visit.In)
	return portion > 0.75 ||
		work.after == 0 && endsFunction(rescue, visit.In) && (portion > 0.4 || work.inside > work.before && !j.deliversBefore(rescue, visit))
}

func isPanelNotice(rescue *program.Rescue, visit *program.Visit, work workCount) bool {
	return work.inside == 0 && onlyNotifiesPanel(rescue.Try.Body) && share(rescue, visit.In) < 1
}

// deliversBefore reports whether the job has sent its message or moved its money, so that a try block only keeps the books.
func (j *Job) deliversBefore(rescue *program.Rescue, at *program.Visit) bool {
	for i := range j.Effects {
		switch visit := &j.Effects[i]; visit.Step.Effect.(type) {
		case *effects.Send, *effects.Charge:
			if !isTried(visit, rescue) && !visit.Within(program.InCatch) && visit.Precedes(at) {
				return true
			}
		}
	}
	return false
}

// CoversOutsideCalls reports whether a try block in a method that the job calls holds all its calls to other
// services, and the job has no way to raise what the method returns. The job may still deal with the failure.
func (j *Job) CoversOutsideCalls(rescue *program.Rescue, visit *program.Visit) bool {
	if visit.Depth() < 2 || !IsOwnWork(visit) || visit.Within(program.InLoop) || isCaughtAbove(visit) ||
		visit.Within(program.InFinally) || buildsService(visit) || Does[*effects.Release](j) {
		return false
	}
	holdsOne := false
	for i := range j.Effects {
		switch call := &j.Effects[i]; {
		case !callsOutside(call) || !IsOwnWork(call):
		case isTried(call, rescue):
			holdsOne = true
		case call.Precedes(visit) || visit.Precedes(call):
			// Otherwise it is another driver's, and no part of this run.
			return false
		}
	}
	for call := visit.Caller; holdsOne && call.Caller != nil; call = call.Caller {
		if throwsAfter(call.In, call.Step.Call.Span.End) {
			return false
		}
	}
	return holdsOne
}

// throwsAfter reports whether a function has a throw past the offset, other than one that passes an exception on.
func throwsAfter(fn *program.Function, offset int32) bool {
	throws := false
	fn.Inspect(func(node syntax.Node) bool {
		_, isCatch := node.(*syntax.Catch)
		_, isThrow := node.(*syntax.Throw)
		throws = throws || (isThrow || isThrowHelper(node)) && node.Range().Start > offset
		return !throws && !isCatch
	})
	return throws
}

// isThrowHelper recognises a call such as throw_if().
func isThrowHelper(node syntax.Node) bool {
	call, ok := node.(*syntax.Call)
	return ok && strings.Contains(call.Name.Key, "throw_")
}

// isPerItem reports whether a loop goes on with its next item after the catch clause.
func isPerItem(rescue *program.Rescue, visit *program.Visit) bool {
	jumps := syntax.Holds(rescue.Clause.Body, func(node syntax.Node) bool {
		_, isJump := node.(*syntax.Jump)
		return isJump
	})
	if effects.TakesOneRow(visit.In) {
		return true
	}
	if jumps || !endsInReturn(rescue.Clause.Body) || visit.In.Outer != nil {
		return visit.Within(program.InLoop)
	}
	return visit.Caller != nil && visit.Caller.Within(program.InLoop)
}

func endsInReturn(block []syntax.Stmt) bool {
	_, is := syntax.Last(block).(*syntax.Return)
	return is
}

// buildsService reports whether a step comes of a constructor that the container runs before the job starts.
func buildsService(visit *program.Visit) bool {
	return visit.Entry().Decl.Name.Key == "__construct"
}

// isCaughtAbove reports whether a step lies in a try block whose catch clauses would end an exception anyway.
func isCaughtAbove(visit *program.Visit) bool {
	for scope := range visit.Scopes() {
		if scope.Kind == program.InTry && (visit.Depth() == 1 && hasCatch(scope.Node) || !passesOn(scope.Node, "fail")) {
			return true
		}
	}
	return false
}

func hasCatch(node syntax.Node) bool {
	try, ok := node.(*syntax.Try)
	return ok && len(try.Catches) > 0
}

// onlyNotifiesPanel reports whether each statement of a block makes a notice for an admin panel's bell.
func onlyNotifiesPanel(body []syntax.Stmt) bool {
	return !slices.ContainsFunc(body, func(stmt syntax.Stmt) bool {
		notifies := false
		if simple, ok := stmt.(*syntax.ExprStmt); ok {
			syntax.Walk(simple, func(node syntax.Node) bool {
				ref, isRef := node.(*syntax.ClassRef)
				_, isClosure := node.(*syntax.Closure)
				notifies = notifies || isRef && slices.Contains(panelNotifications, ref.Name.Key)
				return !notifies && !isClosure
			})
		}
		return !notifies
	})
}

var panelNotifications = []string{`filament\notifications\notification`, `laravel\nova\notifications\novanotification`}

// wrapsRun reports whether a try block of one of the job's middleware holds its $next($job).
func (j *Job) wrapsRun(rescue *program.Rescue, fn *program.Function) bool {
	isOwn := func(middleware *program.Object) bool { return middleware.Class.Method("handle") == fn }
	if len(fn.Decl.Params) < 2 || !slices.ContainsFunc(j.Middleware, isOwn) {
		return false
	}
	return syntax.Holds(rescue.Try.Body, func(node syntax.Node) bool {
		call, ok := node.(*syntax.Call)
		if !ok {
			return false
		}
		next, _ := call.Callee.(*syntax.Var)
		return next != nil && next.Name == fn.Decl.Params[1].Name
	})
}

// workCount is how much of a job's database and outside work lies inside a try block, before and after its statement,
// and on an early exit, which is another way to end.
type workCount struct{ inside, before, after, otherWay int }

func (j *Job) workAround(rescue *program.Rescue, at *program.Visit) (work workCount) {
	for i := range j.Effects {
		visit := &j.Effects[i]
		switch visit.Step.Effect.(type) {
		case *effects.Write, *effects.Request, *effects.Charge, *effects.Send, *effects.Dispatch:
		default:
			continue
		}
		switch {
		case isTried(visit, rescue):
			work.inside++
		case visit.Within(program.InCatch) || visit.Within(program.InFinally) || buildsService(visit):
		case visit.Order >= at.Order:
			work.after++
		case !visit.Precedes(at):
			work.otherWay++
		case !j.isPreparation(visit):
			work.before++
		}
	}
	return work
}

// isPreparation recognises a write that marks a record as in progress, where the job later ends that state.
func (j *Job) isPreparation(visit *program.Visit) bool {
	write, ok := visit.Step.Effect.(*effects.Write)
	return ok && slices.ContainsFunc(write.Columns, func(column program.Field) bool {
		return marksInProgress(column) && j.writesAgain(visit, write.Table, column.Name)
	})
}

// share is the part of a function's code, by its number of calls, that a try block holds.
func share(rescue *program.Rescue, fn *program.Function) float64 {
	inside, outside := 0, 0
	fn.Inspect(func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.Call, *syntax.MethodCall, *syntax.StaticCall, *syntax.New:
			if start := node.Range().Start; start < rescue.Try.Start || start >= rescue.Try.End {
				outside++
			} else if start < rescue.Try.Catches[0].Start {
				inside++
			}
		}
		return true
	})
	return float64(inside) / float64(max(inside+outside, 1))
}

func endsFunction(rescue *program.Rescue, fn *program.Function) bool {
	body := fn.Body()
	i := slices.IndexFunc(body, func(stmt syntax.Stmt) bool { return stmt.Range().End >= rescue.Try.End })
	return i >= 0 && len(body)-i <= 2
}
