package program

import (
	"slices"
	"strings"
)

// Hole stands for the unknown parts of a string's pattern.
const Hole = "\x00"

const (
	maxFacts = 8
	// maxText stops a string that doubles itself.
	maxText = 1 << 14
	// maxLiteral is the longest string that is looked into. Reading one as SQL takes many times its size.
	maxLiteral = 1 << 20
)

// Fact is a library value that says where an unknown value was read from, such as a database column.
// Facts are compared with ==. They pass through operators, so that a condition knows what it depends on.
type Fact interface {
	Value
	IsFact()
}

// Verdict is a fact that says whether this run has won what only one can, such as the update of a pending row.
type Verdict interface {
	Fact
	IsVerdict()
}

// Derived is an unknown value computed from facts, or a string that is known in part.
type Derived struct {
	Facts []Fact
	// Pattern is the string with a Hole for each unknown part. It is empty when no part is known.
	Pattern string
	// IsSum marks the result of adding or subtracting.
	IsSum bool
	// tests say how a condition reads some of the facts.
	tests []Test
}

// Digest implements Value.
func (d *Derived) Digest() Digest {
	digest := DigestOf(d.Pattern).Flag(d.IsSum)
	for _, fact := range d.Facts {
		digest = digest.Value(fact)
	}
	for _, test := range d.tests {
		digest = digest.Mix(test.digest())
	}
	return digest
}

// FactsOf lists the facts that the values depend on.
func FactsOf(values ...Value) []Fact {
	var facts []Fact
	for _, v := range values {
		facts = appendFacts(facts, v)
	}
	return facts
}

func appendFacts(facts []Fact, v Value) []Fact {
	switch v := v.(type) {
	case nil, *Scalar, *Array: // The commonest are spared the test for an interface.
	case Fact:
		return withFact(facts, v)
	case *Derived:
		if facts == nil {
			return slices.Clip(v.Facts)
		}
		for _, fact := range v.Facts {
			facts = withFact(facts, fact)
		}
	case *Object:
		if v.Source != nil {
			facts = withFact(facts, v.Source)
		}
	case *Union:
		for _, option := range v.Options {
			facts = appendFacts(facts, option)
		}
	}
	return facts
}

// DependsOn reports whether a value depends on a fact of the type F.
func DependsOn[F Fact](v Value) bool {
	switch v := v.(type) {
	case *Derived:
		return slices.ContainsFunc(v.Facts, func(fact Fact) bool { return DependsOn[F](fact) })
	case *Object:
		return DependsOn[F](v.Source)
	case *Union:
		return slices.ContainsFunc(v.Options, DependsOn[F])
	}
	_, is := v.(F)
	return is
}

func withFact(facts []Fact, fact Fact) []Fact {
	if len(facts) >= maxFacts || slices.Contains(facts, fact) {
		return facts
	}
	return append(facts, fact)
}

// Derive returns an unknown value that depends on whatever the given ones do.
func Derive(values ...Value) Value {
	if len(values) == 1 {
		if derived, ok := values[0].(*Derived); ok && derived.Pattern == "" && !derived.IsSum && derived.tests == nil {
			return derived
		}
	}
	facts := FactsOf(values...)
	if len(facts) == 0 {
		return nil
	}
	return &Derived{Facts: facts}
}

// PatternOf returns the string v with a Hole for each unknown part.
func PatternOf(v Value) string {
	if scalar, ok := AsScalar(v); ok {
		return scalar.Text()
	}
	if derived, ok := v.(*Derived); ok && derived.Pattern != "" {
		return derived.Pattern
	}
	return Hole
}

// SharedPattern is PatternOf that keeps, of a choice between strings, the start and the end that all have.
func SharedPattern(v Value) string {
	union, ok := v.(*Union)
	if !ok || union.IsOpen {
		return PatternOf(v)
	}
	head := PatternOf(union.Options[0])
	tail := head
	for _, option := range union.Options[1:] {
		text, start, end := PatternOf(option), 0, 0
		for start < min(len(head), len(text)) && head[start] == text[start] {
			start++
		}
		for end < min(len(tail), len(text)) && tail[len(tail)-1-end] == text[len(text)-1-end] {
			end++
		}
		head, tail = head[:start], tail[len(tail)-end:]
	}
	head, _, _ = strings.Cut(head, Hole)
	return head + Hole + tail[strings.LastIndex(tail, Hole)+1:]
}

// Concat joins two strings.
func Concat(left, right Value) Value {
	if union, ok := left.(*Union); ok && !union.IsOpen && isTextual(union.Options[0]) {
		return union.Map(func(option Value) Value { return Concat(option, right) })
	}
	if union, ok := right.(*Union); ok && !union.IsOpen && isTextual(union.Options[0]) {
		return union.Map(func(option Value) Value { return Concat(left, option) })
	}
	head, tail := PatternOf(left), PatternOf(right)
	if len(head)+len(tail) > maxText {
		return Derive(left, right)
	}
	l, leftKnown := AsScalar(left)
	r, rightKnown := AsScalar(right)
	if leftKnown && rightKnown {
		return combined(StringValue(head+tail), l, r)
	}
	if strings.HasSuffix(head, Hole) {
		tail = strings.TrimPrefix(tail, Hole)
	}
	if pattern := head + tail; pattern != Hole {
		return &Derived{Facts: FactsOf(left, right), Pattern: pattern}
	}
	return Derive(left, right)
}

func isTextual(v Value) bool { return PatternOf(v) != Hole }

// combined gives a result the lowest certainty and the first origin among its operands.
func combined(result *Scalar, operands ...*Scalar) *Scalar {
	for _, operand := range operands {
		origin := result.Origin
		if origin == nil {
			origin = operand.Origin
		}
		result = result.With(operand.Certainty, origin)
	}
	return result
}
