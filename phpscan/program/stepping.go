package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// LoopStepping returns the loop round a call if it raises the expression by a fixed step in every round, as it does an
// offset or a page number. Otherwise it returns nil.
func (w Walk) LoopStepping(expr syntax.Expr) *syntax.Loop {
	var loop *syntax.Loop
	for scope := w.f.scope; scope != nil && loop == nil; scope = scope.Parent {
		loop, _ = scope.Node.(*syntax.Loop)
	}
	if loop == nil || endsInJump(loop.Body) {
		return nil
	}
	steps := slices.Clone(loop.Step)
	for _, stmt := range loop.Body {
		if simple, ok := stmt.(*syntax.ExprStmt); ok {
			steps = append(steps, simple.X)
		}
		if mayContinue(stmt) {
			break
		}
	}
	repeated := &syntax.Loop{Cond: loop.Cond, Step: loop.Step, Body: loop.Body}
	if (rounds{assignmentsIn([]syntax.Stmt{repeated}), steps}).raise(expr) {
		return loop
	}
	return nil
}

// mayContinue reports whether a statement of a loop's body can skip those after it.
func mayContinue(stmt syntax.Stmt) bool {
	continues := false
	syntax.Walk(stmt, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Jump:
			continues = continues || node.IsContinue
		case *syntax.Loop, *syntax.Foreach:
			return false
		}
		return !continues
	})
	return continues
}

// rounds is what a loop does to its variables.
type rounds struct {
	// changes holds the assignments to each, and steps are the expressions that every round ends with or passes.
	changes map[string]assignments
	steps   []syntax.Expr
}

// raise recognises $offset, $page++ and ($page - 1) * $size.
func (r rounds) raise(expr syntax.Expr) bool {
	switch expr := expr.(type) {
	case *syntax.Var:
		return slices.ContainsFunc(r.steps, func(x syntax.Expr) bool {
			step, ok := x.(*syntax.Assign)
			return ok && pathOf(step.Target) == expr.Name && r.raise(step)
		})
	case *syntax.Assign:
		// An offset that rises by the rows that stayed is right.
		return expr.Op == syntax.OpAdd && r.changes[pathOf(expr.Target)].count == 1 && r.keep(expr.Value)
	case *syntax.Binary:
		commutes := expr.Op == syntax.OpAdd || expr.Op == syntax.OpMul
		return (commutes || expr.Op == syntax.OpSub) && r.raise(expr.Left) && r.keep(expr.Right) || commutes && r.keep(expr.Left) && r.raise(expr.Right)
	}
	return false
}

// keep reports whether an expression is the same in every round. A property may change in any call.
func (r rounds) keep(expr syntax.Expr) bool {
	switch expr := expr.(type) {
	case *syntax.Number, *syntax.ClassConst, *syntax.ConstRef:
		return true
	case *syntax.Var:
		return r.changes[expr.Name].count == 0
	}
	return false
}
