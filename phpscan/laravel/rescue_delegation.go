package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// leavesWorkTo is CoversWork for a try block in a function that the job calls.
func (j *Job) leavesWorkTo(rescue *program.Rescue, visit *program.Visit) bool {
	// What else the job does may be its real work, and leave no effect in view.
	guarded := slices.DeleteFunc(visit.Path()[1:], isSoleCall)
	if slices.ContainsFunc(guarded, func(call *program.Visit) bool { return !followsGuards(call) }) || share(rescue, visit.In) <= 0.5 {
		return false
	}
	work := j.workAround(rescue, visit)
	// Further away, an errand such as a reply or a record looks the same, unless it is all that the job is seen to do.
	if visit.Depth() > 2 && (work.otherWay > 0 || work.inside == 0 && callersThatDoMore(visit) > 1) {
		return false
	}
	return work.before+work.after == 0 && (work.inside > 0 || len(guarded) == 0) && !isPanelNotice(rescue, visit, work)
}

// callersThatDoMore counts the functions on the way to a step that have a statement beside their call.
func callersThatDoMore(visit *program.Visit) (count int) {
	for _, call := range visit.Path()[1:] {
		if len(call.In.Body()) > 1 {
			count++
		}
	}
	return count
}

// isSoleCall reports whether a function does little but make this call, and drops its result.
func isSoleCall(call *program.Visit) bool { return endsWithCall(call.In.Body(), call.Step.Call.Span) }

// followsGuards is isSoleCall for a function that first loads what it needs, and returns if there is nothing to do.
func followsGuards(call *program.Visit) bool {
	isOwn := call.Step.Callee.Function.Self == call.In.Self
	return (isOwn || isToOnlyService(call)) && endsWithCall(withoutGuards(call.In.Body(), call.Step.Call.Span), call.Step.Call.Span)
}

// isToOnlyService reports whether a call is to the one parameter whose methods a function calls. Any other class's
// method at the end, such as one that leaves a notice, may be an errand after the work.
func isToOnlyService(call *program.Visit) bool {
	var service string
	services := map[string]bool{}
	call.In.Inspect(func(node syntax.Node) bool {
		if method, ok := node.(*syntax.MethodCall); ok {
			if variable, ok := method.Recv.(*syntax.Var); ok && call.In.ParamPosition(variable.Name) >= 0 {
				if services[variable.Name] = true; method.Name.Span == call.Step.Call.Span {
					service = variable.Name
				}
			}
		}
		return true
	})
	return service != "" && len(services) == 1
}

// withoutGuards drops the assignments and early exits before a call, and opens a try block that holds it.
func withoutGuards(body []syntax.Stmt, call syntax.Span) []syntax.Stmt {
	var rest []syntax.Stmt
	for _, stmt := range body {
		isBefore := stmt.Range().End <= call.Start
		switch stmt := stmt.(type) {
		case *syntax.Try:
			if !isBefore && stmt.Start < call.Start {
				rest = append(rest, withoutGuards(stmt.Body, call)...)
				continue
			}
		case *syntax.If:
			if isBefore && len(stmt.Else) == 0 && endsInReturn(stmt.Then) {
				continue
			}
		case *syntax.ExprStmt:
			if _, assigns := stmt.X.(*syntax.Assign); isBefore && assigns {
				continue
			}
		}
		rest = append(rest, stmt)
	}
	return rest
}

func endsWithCall(body []syntax.Stmt, call syntax.Span) bool {
	body = slices.DeleteFunc(slices.Clone(body), func(stmt syntax.Stmt) bool {
		_, isSimple := stmt.(*syntax.ExprStmt)
		return isSimple && onlyLogs([]syntax.Stmt{stmt})
	})
	if len(body) == 0 || len(body) > 3 || slices.ContainsFunc(body[:len(body)-1], branchesIntoWork) {
		return false
	}
	// A worker drops what the entry method returns.
	if last, returns := body[len(body)-1].(*syntax.Return); returns && len(body) > 1 {
		if _, isKept := last.X.(*syntax.Var); isKept {
			body = body[:len(body)-1]
		}
	}
	switch last := body[len(body)-1].(type) {
	case *syntax.ExprStmt:
		return last.Start <= call.Start && !isThrowHelper(last.X)
	case *syntax.Return:
		return last.Start <= call.Start
	case *syntax.Try:
		return endsWithCall(last.Body, call)
	}
	return false
}

// branchesIntoWork recognises a loop, or a choice between two ways, that calls something. It may be the job's real work.
func branchesIntoWork(stmt syntax.Stmt) bool {
	switch stmt := stmt.(type) {
	case *syntax.If:
		return len(stmt.Else) > 0 && !onlyLogs(stmt.Then) && !onlyLogs(stmt.Else)
	case *syntax.Foreach:
		return !onlyLogs(stmt.Body)
	}
	return false
}
