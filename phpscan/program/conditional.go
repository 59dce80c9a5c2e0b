package program

import (
	"cmp"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// leaning returns a condition's value under the settings in view. Both branches are still walked.
func leaning(cond Value) (truth, known bool) {
	scalar, ok := cond.(*Scalar)
	if !ok || scalar.Kind == Symbol || scalar.Certainty == Assigned {
		return false, false
	}
	return scalar.IsTrue(), true
}

// choose evaluates the alternatives that a condition selects from. A nil alternative gives kept.
func (f *frame) choose(node syntax.Node, cond Value, ifTrue, ifFalse syntax.Expr, kept Value) Value {
	exprs := [2]syntax.Expr{ifTrue, ifFalse}
	values := [2]Value{kept, kept}
	armOf := func(truth bool) int {
		if truth {
			return 0
		}
		return 1
	}
	walk := func(arm int) bool {
		if ternary, ok := node.(*syntax.Ternary); ok && exprs[arm] != nil {
			values[arm] = f.evalGiven(exprs[arm], ternary.Cond, arm == 0)
		} else if exprs[arm] != nil {
			values[arm] = f.eval(exprs[arm])
		}
		return !isThrow(exprs[arm])
	}
	if truth, decided := f.decide(cond); decided {
		walk(armOf(truth))
		return values[armOf(truth)]
	}
	f.branches(node, cond, 2, walk)
	if truth, known := leaning(cond); known {
		return configured(values[armOf(truth)])
	}
	if isThrow(ifFalse) {
		return values[0]
	}
	if isThrow(ifTrue) {
		return values[1]
	}
	return Join(values[0], values[1])
}

func isThrow(expr syntax.Expr) bool {
	_, ok := expr.(*syntax.Throw)
	return ok
}

func configured(v Value) Value {
	if scalar, ok := v.(*Scalar); ok {
		return scalar.With(Configured, nil)
	}
	if _, isCase := caseName(v); isCase {
		return stored(v)
	}
	return v
}

func (f *frame) ternary(expr *syntax.Ternary) Value {
	if f.isGivenAndTrue(expr.Cond) {
		return f.eval(cmp.Or(expr.Then, expr.Cond))
	}
	cond := f.eval(expr.Cond)
	return f.choose(expr, cond, expr.Then, expr.Else, cond)
}

func (f *frame) coalesce(node syntax.Node, left Value, right syntax.Expr) Value {
	if IsNull(left) {
		v := f.eval(right)
		if fallback, ok := v.(*Scalar); ok {
			// It is no surer than the null that it stands in for.
			return fallback.With(left.(*Scalar).Certainty, nil)
		}
		return v
	}
	if scalar, ok := left.(*Scalar); ok && scalar.Certainty == Assigned && f.in.mode == AllPaths {
		f.eval(right)
		return left
	}
	return f.choose(node, unary(syntax.OpIsset, left), nil, right, withoutNull(left))
}

func withoutNull(v Value) Value {
	if union, ok := v.(*Union); ok {
		return union.without(IsNull)
	}
	return v
}

func (f *frame) logical(expr *syntax.Binary) Value {
	left := f.evalTruth(expr.Left)
	// The left side settles && when it is false, and || when it is true.
	settling := expr.Op == syntax.OpOr
	if truth, decided := f.decide(left); decided && truth == settling {
		return BoolValue(truth)
	}
	outer := f.guard
	f.guard = &Guard{Cond: left, Parent: outer}
	right := f.evalAfter(expr.Right, expr.Left, !settling)
	if !isThrow(expr.Right) {
		f.guard = outer
	}
	if truth, decided := f.decide(right); decided && truth == settling {
		return BoolValue(truth)
	}
	l, leftKnown := AsScalar(left)
	r, rightKnown := AsScalar(right)
	switch {
	case leftKnown && rightKnown:
		return combined(BoolValue(settling == (l.IsTrue() == settling || r.IsTrue() == settling)), l, r)
	case leftKnown && l.Certainty == Configured && l.IsTrue() == settling:
		return combined(BoolValue(settling), l)
	}
	return joinConditions(left, right)
}

func (f *frame) match(expr *syntax.Match) Value {
	subject := f.eval(expr.Subject)
	var (
		possible  []syntax.Arm
		fallback  syntax.Expr
		conds     = []Value{subject}
		undecided bool
	)
	favourite := -1
arms:
	for _, arm := range expr.Arms {
		if len(arm.Conds) == 0 {
			fallback = arm.Value
		}
		taken := false
		for _, cond := range arm.Conds {
			test := compare(syntax.OpIdentical, subject, f.eval(cond))
			truth, decided := f.decide(test)
			if decided && truth {
				fallback = arm.Value
				break arms
			}
			taken = taken || !decided
			conds = append(conds, test)
			truth, known := leaning(test)
			undecided = undecided || !known && favourite < 0
			if truth && favourite < 0 {
				favourite = len(possible)
			}
		}
		if taken {
			possible = append(possible, arm)
		}
	}
	if fallback != nil {
		if favourite < 0 {
			favourite = len(possible)
		}
		possible = append(possible, syntax.Arm{Value: fallback})
	}
	if len(possible) == 1 {
		return f.eval(possible[0].Value)
	}
	var result Choice
	f.branches(expr, Derive(conds...), len(possible), func(arm int) bool {
		if tests := possible[arm].Conds; len(tests) == 1 && subject == trueValue {
			f.narrow(tests[0], true)
		}
		v := f.eval(possible[arm].Value)
		if !isThrow(possible[arm].Value) && (undecided || arm == favourite) {
			result.Add(configured(v))
		}
		return !isThrow(possible[arm].Value)
	})
	return result.Value()
}
