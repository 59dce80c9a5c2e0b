package program

import (
	"cmp"
	"math"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

func (f *frame) binary(expr *syntax.Binary) Value {
	switch expr.Op {
	case syntax.OpAnd, syntax.OpOr:
		return f.logical(expr)
	case syntax.OpCoalesce:
		if f.isGiven(expr.Left) {
			return f.eval(expr.Left)
		}
		return f.coalesce(expr, f.eval(expr.Left), expr.Right)
	case syntax.OpInstanceOf:
		return f.instanceOf(f.eval(expr.Left), f.classesOf(expr.Right))
	}
	if outcome, decided := f.comparesGiven(expr); decided {
		return BoolValue(outcome)
	}
	return operate(expr.Op, f.eval(expr.Left), f.eval(expr.Right))
}

// Classed is a library value that knows which of the project's classes it can be an object of.
type Classed interface {
	Value
	MayBe(class *Class) bool
}

func (f *frame) instanceOf(v Value, classes []*Class) Value {
	if classed, ok := v.(Classed); ok && len(classes) == 1 && classes[0].IsConcrete() && !classed.MayBe(classes[0]) {
		return falseValue
	}
	object, ok := v.(*Object)
	if !ok || len(classes) != 1 || classes[0].File == nil || classes[0].Kind() != syntax.KindClass {
		return Derive(v)
	}
	// Two project classes of which neither extends the other have no object in common.
	unrelated := object.Class.IsConcrete() && !object.Class.Is(classes[0].Name.Key) && !classes[0].Is(object.Class.Name.Key)
	if unrelated {
		return falseValue
	}
	return Derive(v)
}

func operate(op syntax.Op, left, right Value) Value {
	switch op {
	case syntax.OpConcat:
		return Concat(left, right)
	case syntax.OpAdd, syntax.OpSub, syntax.OpMul, syntax.OpDiv, syntax.OpMod, syntax.OpPow:
		return arithmetic(op, left, right)
	case syntax.OpOther:
		return Derive(left, right)
	}
	return compare(op, left, right)
}

func arithmetic(op syntax.Op, left, right Value) Value {
	if array, ok := left.(*Array); ok && op == syntax.OpAdd {
		if large, absorbs := right.(Absorbing); absorbs {
			return large
		}
		return arrayUnion(array, right)
	}
	if array, ok := right.(*Array); ok && op == syntax.OpAdd {
		if large, absorbs := left.(Absorbing); absorbs {
			return large
		}
		return array.WithMore(nil)
	}
	if union, ok := left.(*Union); ok && allNumbers(union) {
		return union.Map(func(option Value) Value { return arithmetic(op, option, right) })
	}
	if union, ok := right.(*Union); ok && allNumbers(union) {
		return union.Map(func(option Value) Value { return arithmetic(op, left, option) })
	}
	l, leftKnown := AsScalar(left)
	r, rightKnown := AsScalar(right)
	if leftKnown && rightKnown {
		if n := calculate(op, l.Number(), r.Number()); !math.IsNaN(n) && !math.IsInf(n, 0) {
			return combined(NumberValue(n), l, r)
		}
	}
	if facts := FactsOf(left, right); len(facts) > 0 {
		return &Derived{Facts: facts, IsSum: op == syntax.OpAdd || op == syntax.OpSub}
	}
	return nil
}

func allNumbers(union *Union) bool {
	for _, option := range union.Options {
		if _, ok := AsNumber(option); !ok {
			return false
		}
	}
	return !union.IsOpen
}

func arrayUnion(left *Array, right Value) Value {
	other, ok := right.(*Array)
	if !ok {
		return left.WithMore(nil)
	}
	union := other.clone(0)
	for _, entry := range left.Entries {
		union.set(entry)
	}
	if left.IsOpen {
		union.open(left.Rest)
	}
	return union
}

func calculate(op syntax.Op, a, b float64) float64 {
	switch op {
	case syntax.OpAdd:
		return a + b
	case syntax.OpSub:
		return a - b
	case syntax.OpMul:
		return a * b
	case syntax.OpDiv:
		return a / b
	case syntax.OpMod:
		return math.Mod(math.Trunc(a), math.Trunc(b))
	}
	return math.Pow(a, b)
}

func compare(op syntax.Op, left, right Value) Value {
	l, leftKnown := operand(left)
	r, rightKnown := operand(right)
	if (op == syntax.OpIdentical || op == syntax.OpNotIdentical) && (isOtherType(left, right) || isOtherType(right, left)) {
		return BoolValue(op == syntax.OpNotIdentical)
	}
	if !leftKnown || !rightKnown {
		return compareUnknown(op, left, right)
	}
	order := looseOrder(l, r)
	var truth bool
	switch op {
	case syntax.OpEqual, syntax.OpNotEqual:
		truth = (order == 0) == (op == syntax.OpEqual)
	case syntax.OpIdentical, syntax.OpNotIdentical:
		truth = (l.Kind == r.Kind && l.Text() == r.Text()) == (op == syntax.OpIdentical)
	case syntax.OpLess:
		truth = order < 0
	case syntax.OpLessEqual:
		truth = order <= 0
	case syntax.OpGreater:
		truth = order > 0
	default:
		truth = order >= 0
	}
	_, isLeftCase := left.(*Object)
	if _, isRightCase := right.(*Object); isLeftCase != isRightCase {
		// A cast that is not in view may have made a case of the plain value.
		return combined(BoolValue(truth).With(Assigned, nil), l, r)
	}
	return combined(BoolValue(truth), l, r)
}

// isOtherType reports whether a value is an array in every run, and the other is not. One that is written out may
// stand for a property or an entry that is null by now, but hardly for a flag.
func isOtherType(v, other Value) bool {
	array, isArray := v.(*Array)
	scalar, isScalar := other.(*Scalar)
	return isArray && isScalar && IsFixed(scalar) && (array == leftOutArray || scalar.Kind == Bool && !array.IsOpen && len(array.Entries) > 0)
}

// operand returns a scalar, or for an enum case a string that only that case equals.
func operand(v Value) (*Scalar, bool) {
	if name, ok := caseName(v); ok {
		return &Scalar{Kind: String, Certainty: name.Certainty, text: v.(*Object).Class.Name.Key + "::" + name.text}, true
	}
	scalar, ok := v.(*Scalar)
	return scalar, ok && scalar.Kind != Symbol
}

// caseName returns the name of the enum case that v is. Its certainty is that of v.
func caseName(v Value) (*Scalar, bool) {
	object, ok := v.(*Object)
	if !ok || !object.IsExact || object.Class.Kind() != syntax.KindEnum {
		return nil, false
	}
	name, _ := object.Get("name")
	scalar, ok := name.(*Scalar)
	return scalar, ok
}

// IsFixed reports whether v is the same scalar or enum case in every run.
func IsFixed(v Value) bool {
	scalar, ok := v.(*Scalar)
	if !ok {
		scalar, ok = caseName(v)
	}
	return ok && scalar.Certainty == Fixed && scalar.Kind != Symbol
}

func looseOrder(l, r *Scalar) int {
	switch {
	case l.IsNumeric() && r.IsNumeric():
		return cmp.Compare(l.Number(), r.Number())
	case l.Kind == Bool || r.Kind == Bool || l.Kind == Null && r.Kind != String || r.Kind == Null && l.Kind != String:
		return cmp.Compare(BoolValue(l.IsTrue()).number, BoolValue(r.IsTrue()).number)
	}
	return cmp.Compare(l.Text(), r.Text())
}

func unary(op syntax.Op, v Value) Value {
	if op == syntax.OpClone {
		return v
	}
	scalar, known := v.(*Scalar)
	if !known || scalar.Kind == Symbol {
		return unknownUnary(op, v)
	}
	var result *Scalar
	switch op {
	case syntax.OpNot, syntax.OpEmpty:
		result = BoolValue(!scalar.IsTrue())
	case syntax.OpToBool:
		result = BoolValue(scalar.IsTrue())
	case syntax.OpIsset:
		result = BoolValue(scalar.Kind != Null)
	case syntax.OpNegate:
		result = NumberValue(-scalar.Number())
	case syntax.OpToInt:
		result = NumberValue(math.Trunc(scalar.Number()))
	case syntax.OpToFloat:
		result = NumberValue(scalar.Number())
	case syntax.OpToString:
		result = StringValue(scalar.Text())
	case syntax.OpToArray:
		if scalar.Kind == Null {
			return &Array{}
		}
		return NewList(scalar)
	default:
		return nil
	}
	return combined(result, scalar)
}

func unknownUnary(op syntax.Op, v Value) Value {
	switch op {
	case syntax.OpNot, syntax.OpEmpty:
		if v == leftOutArray {
			return trueValue
		}
		return truthOf(v, true)
	case syntax.OpToBool:
		return truthOf(v, false)
	case syntax.OpToArray, syntax.OpToObject, syntax.OpToString:
		if _, isObject := v.(*Object); !isObject {
			return v
		}
	case syntax.OpToInt, syntax.OpToFloat:
		if union, ok := v.(*Union); ok {
			return union.Map(func(option Value) Value { return unary(op, option) })
		}
		if derived, ok := v.(*Derived); ok && derived.IsSum {
			return v
		}
	case syntax.OpIsset:
		if _, isArray := v.(*Array); isArray {
			return trueValue.With(Configured, nil)
		}
		return compareUnknown(syntax.OpNotIdentical, v, nullValue)
	}
	return Derive(v)
}
