package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Test is a part of a condition that asks whether a fact is among some constants, is below one, or is true.
// Only && and || join the tests of a condition, so a test that turns true never turns the whole false.
type Test struct {
	fact      Fact
	asks      question
	constants []*Scalar
	isNegated bool
}

type question uint8

const (
	isTrue question = iota
	isAmong
	isBelow
	isAbove
)

func (t Test) digest() Digest {
	digest := t.fact.Digest().Mix(Digest(t.asks)).Flag(t.isNegated)
	for _, constant := range t.constants {
		digest = digest.Value(constant)
	}
	return digest
}

// ForPresence returns the test's answer for an object that is there.
func (t Test) ForPresence() (truth, known bool) {
	if t.asks == isTrue {
		return !t.isNegated, true
	}
	return t.isNegated, t.asks == isAmong && len(t.constants) == 1 && t.constants[0].Kind == Null
}

// For returns the test's answer once the fact has the given value.
func (t Test) For(v Value) (truth, known bool) {
	scalar, isScalar := AsScalar(v)
	if !isScalar || !IsFixed(v) {
		return false, false
	}
	switch t.asks {
	case isTrue:
		return scalar.IsTrue() != t.isNegated, true
	case isBelow:
		return looseOrder(scalar, t.constants[0]) < 0 != t.isNegated, true
	case isAbove:
		return looseOrder(scalar, t.constants[0]) > 0 != t.isNegated, true
	}
	known = true
	for _, constant := range t.constants {
		if constant.Kind == scalar.Kind && constant.Text() == scalar.Text() {
			return !t.isNegated, true
		}
		// What is only loosely equal depends on the operator, and on a cast.
		known = known && looseOrder(scalar, constant) != 0
	}
	return t.isNegated, known
}

// TestsOf returns the tests by which a condition reads a fact. It returns none if the fact counts in another way too.
func TestsOf(cond Value, fact Fact) []Test {
	return slices.DeleteFunc(slices.Clone(testsIn(cond)), func(t Test) bool { return t.fact != fact })
}

func testsIn(cond Value) []Test {
	if derived, ok := cond.(*Derived); ok {
		return derived.tests
	}
	if fact := subjectOf(cond); fact != nil {
		return []Test{{fact: fact}}
	}
	return nil
}

// subjectOf returns the fact that a value is, or that found an object, or else nil.
func subjectOf(v Value) Fact {
	if object, ok := v.(*Object); ok && object.Source != nil && object.Class.Kind() != syntax.KindEnum {
		return object.Source
	}
	fact, _ := v.(Fact)
	return fact
}

// withTests is Derive that keeps the tests, unless there are too many.
func withTests(tests []Test, values ...Value) Value {
	if len(tests) == 0 || len(tests) > maxFacts {
		return Derive(values...)
	}
	return &Derived{Facts: FactsOf(values...), tests: tests}
}

// Not returns the negation of a value.
func Not(v Value) Value { return unary(syntax.OpNot, v) }

// truthOf converts an unknown value to a boolean, or to its opposite.
func truthOf(v Value, isNegated bool) Value {
	tests := slices.Clone(testsIn(v))
	for i := range tests {
		tests[i].isNegated = tests[i].isNegated != isNegated
	}
	return withTests(tests, v)
}

// ask completes a test of an unknown value against others.
func ask(test Test, v Value, others ...Value) Value {
	if test.fact = subjectOf(v); test.fact != nil {
		for _, other := range others {
			if constant, known := AsScalar(other); known {
				test.constants = append(test.constants, constant)
			}
		}
	}
	if len(test.constants) == 0 || len(test.constants) < len(others) {
		return Derive(append([]Value{v}, others...)...)
	}
	return withTests([]Test{test}, v)
}

// compareUnknown is a comparison of which at least one side is unknown.
func compareUnknown(op syntax.Op, left, right Value) Value {
	below, above := isBelow, isAbove
	if subjectOf(left) == nil {
		if subjectOf(right) == nil {
			return Derive(left, right)
		}
		left, right, below, above = right, left, above, below
	}
	test := Test{asks: isAmong, isNegated: op != syntax.OpEqual && op != syntax.OpIdentical}
	switch op {
	case syntax.OpLess, syntax.OpGreaterEqual:
		test = Test{asks: below, isNegated: op != syntax.OpLess}
	case syntax.OpGreater, syntax.OpLessEqual:
		test = Test{asks: above, isNegated: op != syntax.OpGreater}
	}
	return ask(test, left, right)
}

// joinConditions is && or || of unknown values.
func joinConditions(left, right Value) Value {
	onLeft, onRight := testsIn(left), testsIn(right)
	return withTests(slices.DeleteFunc(slices.Concat(onLeft, onRight), func(t Test) bool {
		return countsUntested(t.fact, left, onLeft) || countsUntested(t.fact, right, onRight)
	}), left, right)
}

func countsUntested(fact Fact, cond Value, tests []Test) bool {
	return !slices.ContainsFunc(tests, func(t Test) bool { return t.fact == fact }) && slices.Contains(FactsOf(cond), fact)
}
