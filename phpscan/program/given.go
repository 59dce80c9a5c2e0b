package program

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// A function with an optional parameter often does far more without it, such as for all users in place of one. So a
// context says which of those parameters its caller is sure to give, and their tests for null are decided.

// givenSet has a bit for each such parameter, by position.
type givenSet uint64

func (s givenSet) has(position int) bool { return position >= 0 && s>>position&1 != 0 }

func (f *frame) givenTo(c *Call, fn *Function) (given givenSet) {
	for i, param := range fn.Decl.Params {
		if !isOptional(param) || param.ByRef {
			continue
		}
		if from := c.argumentFor(i, param); from >= 0 && f.isNeverNull(c.Args[from].Expr, c.Args[from].Value, maxHops) {
			given |= 1 << i
		}
	}
	return given
}

func isOptional(param *syntax.Param) bool {
	_, defaultsToNull := param.Default.(*syntax.Null)
	return defaultsToNull || len(param.Type.Names) > 0 && admitsNull(param.Type)
}

// isGiven reports whether an expression is such a parameter, and still holds what it was given.
func (f *frame) isGiven(expr syntax.Expr) bool {
	variable, ok := expr.(*syntax.Var)
	return f.given != 0 && ok && f.given.has(f.fn.ParamPosition(variable.Name)) && f.holdsArgument(variable.Name)
}

func (f *frame) holdsArgument(name string) bool {
	// A loop's body is walked once, so a later assignment may come before the next round.
	return !slices.ContainsFunc(f.inputs, func(in input) bool { return in.name == name && in.isRebound }) &&
		(!f.scope.Within(InLoop) || f.assignments()[name].count == 0)
}

// isGivenAndTrue is isGiven for an object or an id. An array, a string or a flag may yet be empty.
func (f *frame) isGivenAndTrue(expr syntax.Expr) bool {
	if !f.isGiven(expr) {
		return false
	}
	name := expr.(*syntax.Var).Name
	_, isObject := f.get(name).(*Object)
	_, isScalar := f.get(name).(*Scalar)
	return isObject || !isScalar && (name == "id" || strings.HasSuffix(name, "Id") || strings.HasSuffix(name, "_id"))
}

// evalTruth evaluates an expression of which only the truth matters.
func (f *frame) evalTruth(expr syntax.Expr) Value {
	if f.isGivenAndTrue(expr) {
		return trueValue
	}
	return f.eval(expr)
}

func (f *frame) unaryExpr(expr *syntax.Unary) Value {
	switch expr.Op {
	case syntax.OpNot, syntax.OpEmpty, syntax.OpToBool:
		return unary(expr.Op, f.evalTruth(expr.X))
	case syntax.OpIsset:
		if f.isGiven(expr.X) {
			return trueValue
		}
	}
	return unary(expr.Op, f.eval(expr.X))
}

// comparesGiven returns the outcome of a comparison of such a parameter with null.
func (f *frame) comparesGiven(test *syntax.Binary) (outcome, decided bool) {
	subject := test.Left
	if _, isNull := test.Left.(*syntax.Null); isNull {
		subject = test.Right
	} else if _, isNull := test.Right.(*syntax.Null); !isNull {
		return false, false
	}
	switch test.Op {
	case syntax.OpIdentical, syntax.OpNotIdentical:
		return test.Op == syntax.OpNotIdentical, f.isGiven(subject)
	case syntax.OpEqual, syntax.OpNotEqual:
		return test.Op == syntax.OpNotEqual, f.isGivenAndTrue(subject)
	}
	return false, false
}
