package summary

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
)

// isGuarded reports whether a call lies in a case such as "<-ctx.Done()", or depends on a test for cancellation,
// shutdown or redelivery.
func (x *syntaxIndex) isGuarded(call ast.Expr, stack []ast.Node) bool {
	for _, node := range slices.Backward(stack) {
		switch node := node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return false
		case *ast.CommClause:
			if _, bare := node.Comm.(*ast.ExprStmt); bare || x.followsGuard(call, node.Body) {
				return true
			}
		case *ast.CaseClause:
			if slices.ContainsFunc(node.List, x.holdsOnceCancelled) || slices.ContainsFunc(node.List, x.testsRedelivery) || x.followsGuard(call, node.Body) {
				return true
			}
		case *ast.BlockStmt:
			if x.followsGuard(call, node.List) {
				return true
			}
		case *ast.IfStmt:
			inBody := node.Body.Pos() < call.Pos() && call.Pos() < node.Body.End()
			if inBody && x.holdsOnceCancelled(node.Cond) || call.Pos() > node.Body.End() && x.holdsUntilCancelled(node.Cond) ||
				x.mentions(node.Cond, library.Redeliveries) {
				return true
			}
		}
	}
	return false
}

// followsGuard reports whether an earlier branch among the statements takes all messages that have been delivered
// before, or all while the context lasts.
func (x *syntaxIndex) followsGuard(call ast.Expr, statements []ast.Stmt) bool {
	takesTheRest := func(condition ast.Expr) bool { return x.testsRedelivery(condition) || x.holdsUntilCancelled(condition) }
	return slices.ContainsFunc(statements, func(statement ast.Stmt) bool {
		if statement.End() > call.Pos() {
			return false
		}
		switch branch := statement.(type) {
		case *ast.IfStmt:
			return takesTheRest(branch.Cond) && slices.ContainsFunc(branch.Body.List, isJump)
		case *ast.CaseClause:
			return slices.ContainsFunc(branch.List, takesTheRest)
		}
		return false
	})
}

func isJump(statement ast.Stmt) bool {
	switch statement.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}

// testsRedelivery reports whether a condition, or one of its alternatives, asks only for an earlier delivery.
func (x *syntaxIndex) testsRedelivery(condition ast.Expr) bool {
	if test, ok := ast.Unparen(condition).(*ast.BinaryExpr); ok {
		return test.Op == token.LOR && (x.testsRedelivery(test.X) || x.testsRedelivery(test.Y))
	}
	return x.mentions(condition, library.Redeliveries)
}

func (x *syntaxIndex) holdsOnceCancelled(condition ast.Expr) bool {
	if test, ok := ast.Unparen(condition).(*ast.BinaryExpr); ok && (test.Op == token.LAND || test.Op == token.LOR) {
		return x.holdsOnceCancelled(test.X) || x.holdsOnceCancelled(test.Y)
	}
	return x.asksForCancellation(condition) && !x.holdsUntilCancelled(condition)
}

// holdsUntilCancelled reports whether a condition is the like of "ctx.Err() == nil" or "!errors.Is(err, context.Canceled)".
func (x *syntaxIndex) holdsUntilCancelled(condition ast.Expr) bool {
	negated := false
	switch test := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		negated = test.Op == token.NOT
	case *ast.BinaryExpr:
		withZero := x.isZero(test.X) || x.isZero(test.Y)
		negated = test.Op == token.EQL && withZero || test.Op == token.NEQ && !withZero
	}
	return negated && x.asksForCancellation(condition)
}

func (x *syntaxIndex) isZero(operand ast.Expr) bool {
	typed := x.info.Types[operand]
	return typed.IsNil() || typed.Value != nil && slices.Contains([]string{"0", "false"}, typed.Value.String())
}

// asksForCancellation reports whether a condition reads a context's end, or a flag such as c.stopping.
func (x *syntaxIndex) asksForCancellation(condition ast.Expr) bool {
	for node := range ast.Preorder(condition) {
		if name, ok := node.(*ast.Ident); ok && library.IsShutdown(name.Name) {
			return true
		}
	}
	return x.mentions(condition, library.Cancellations)
}

func (x *syntaxIndex) mentions(condition ast.Expr, names library.Set) bool {
	for node := range ast.Preorder(condition) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if object := x.info.Uses[selector.Sel]; object != nil && names.Has(objectSymbol(object)) {
				return true
			}
		}
	}
	return false
}
