package program

import "github.com/queuelint/queuelint/phpscan/syntax"

// Evidence reports whether a part of a condition, having the given outcome, shows what a caller looks for.
// The part is no negation, empty(), && or ||.
type Evidence func(part syntax.Expr, outcome bool) bool

// Shows reports whether a condition can have the outcome only with such evidence.
func Shows(cond syntax.Expr, outcome bool, evidence Evidence) bool {
	switch cond := cond.(type) {
	case *syntax.Unary:
		if cond.Op == syntax.OpNot || cond.Op == syntax.OpEmpty {
			return Shows(cond.X, !outcome, evidence)
		}
	case *syntax.Binary:
		switch cond.Op {
		case syntax.OpAnd, syntax.OpOr:
			left, right := Shows(cond.Left, outcome, evidence), Shows(cond.Right, outcome, evidence)
			return left && right || (left || right) && outcome == (cond.Op == syntax.OpAnd)
		case syntax.OpEqual, syntax.OpIdentical, syntax.OpNotEqual, syntax.OpNotIdentical:
			// Library functions answer no with false or null, so anything else is taken for yes.
			isYes := outcome != (cond.Op == syntax.OpEqual || cond.Op == syntax.OpIdentical)
			if isNo(cond.Right) {
				return Shows(cond.Left, isYes, evidence)
			} else if isNo(cond.Left) {
				return Shows(cond.Right, isYes, evidence)
			}
		}
	}
	return evidence(cond, outcome)
}

func isNo(expr syntax.Expr) bool {
	flag, isBool := expr.(*syntax.Bool)
	_, isNull := expr.(*syntax.Null)
	return isNull || isBool && !flag.Value
}

// Evidence is looked for among so many of the nearest conditions, in code that is nested no deeper than so.
const nearGuards, plainDepth = 64, 64

// HasEstablished reports whether the branches taken on the way to this point of the function give such evidence.
func (w Walk) HasEstablished(evidence Evidence) bool {
	depth := 0
	for range w.f.scope.All() {
		if depth++; depth > plainDepth {
			return false
		}
	}
	for guard, left := w.f.guard, nearGuards; guard != nil && left > 0; guard, left = guard.Parent, left-1 {
		if outcome, known := guard.Outcome(w.f.scope); known && Shows(guard.If.Cond, outcome, evidence) {
			return true
		}
	}
	for scope := range w.f.scope.All() {
		if ternary, ok := scope.Node.(*syntax.Ternary); ok && Shows(ternary.Cond, scope.Arm == 0, evidence) {
			return true
		}
	}
	return false
}
