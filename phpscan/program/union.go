package program

import "slices"

// maxOptions is enough for a match that picks one of an app's exports or commands. Further values count as unknown.
const maxOptions = 32

// Union is one of several values.
type Union struct {
	Options []Value
	// IsOpen says that it may also be something unknown.
	IsOpen bool
}

// Merger is a library value that can stand for itself or another of its kind, in place of a Union.
type Merger interface {
	Value
	Merge(other Value) (Value, bool)
}

// Digest implements Value.
func (u *Union) Digest() Digest {
	digest := DigestOf("|").Flag(u.IsOpen)
	for _, option := range u.Options {
		digest = digest.Value(option)
	}
	return digest
}

// Map applies change to each option.
func (u *Union) Map(change func(Value) Value) Value {
	var result joiner
	for _, option := range u.Options {
		result.add(change(option))
	}
	if u.IsOpen {
		result.add(nil)
	}
	return result.valueOr(u)
}

func (u *Union) without(drops func(Value) bool) Value {
	var rest joiner
	for _, option := range u.Options {
		if !drops(option) {
			rest.add(option)
		}
	}
	if u.IsOpen {
		rest.add(nil)
	}
	return rest.valueOr(u)
}

// Options lists the known values that v may be.
func Options(v Value) []Value {
	switch v := v.(type) {
	case nil:
		return nil
	case *Union:
		return v.Options
	}
	return []Value{v}
}

// IsOpen reports whether v may be something unknown.
func IsOpen(v Value) bool {
	union, ok := v.(*Union)
	return v == nil || ok && union.IsOpen
}

// As returns the first option of v that has the type T.
func As[T Value](v Value) (T, bool) {
	if union, ok := v.(*Union); ok {
		for _, option := range union.Options {
			if found, ok := option.(T); ok {
				return found, true
			}
		}
	}
	found, ok := v.(T)
	return found, ok
}

// Choice gathers the values that something may take. Its zero value has none.
type Choice struct {
	value  Value
	filled bool
}

// Add includes one more possibility.
func (c *Choice) Add(v Value) {
	if c.filled {
		v = Join(c.value, v)
	}
	c.value, c.filled = v, true
}

// Value is the union of all that was added.
func (c *Choice) Value() Value { return c.value }

func same(a, b Value) bool {
	return a == b || a != nil && b != nil && a.Digest() == b.Digest()
}

// Join returns the value that is either a or b.
func Join(a, b Value) Value {
	if a == b {
		return a
	}
	if a == nil {
		a, b = b, a
	}
	if b == nil && (IsOpen(a) || isUnspecified(a)) {
		return a
	}
	if _, isUnion := a.(*Union); !isUnion && b != nil {
		if merged, ok := merge(a, b); ok {
			return merged
		}
	}
	var both joiner
	both.add(a)
	both.add(b)
	return both.valueOr(a)
}

// joiner is a Choice that makes no union until all values are in.
type joiner struct {
	options [maxOptions]Value
	count   int
	isOpen  bool
}

func (j *joiner) add(v Value) {
	j.isOpen = j.isOpen || IsOpen(v)
	if j.count == 0 {
		j.count = copy(j.options[:], Options(v))
	} else {
		for _, option := range Options(v) {
			j.addOption(option)
		}
	}
	if j.count == 1 && isUnspecified(j.options[0]) {
		j.isOpen = false
	}
}

func (j *joiner) addOption(v Value) {
	for i, option := range j.options[:j.count] {
		if merged, ok := merge(option, v); ok {
			j.options[i] = merged
			return
		}
	}
	if j.count == maxOptions {
		j.isOpen = true
		return
	}
	j.options[j.count] = v
	j.count++
}

// valueOr returns the union of all that was added, or else an earlier value that is the same.
func (j *joiner) valueOr(earlier Value) Value {
	options := j.options[:j.count]
	if j.count == 0 || j.count == 1 && !j.isOpen {
		return j.options[0]
	}
	if union, ok := earlier.(*Union); ok && union.IsOpen == j.isOpen && slices.Equal(union.Options, options) {
		return earlier
	}
	return newUnion(options, j.isOpen)
}

// newUnion copies the options, which mostly fit in one allocation with it.
func newUnion(options []Value, isOpen bool) *Union {
	if len(options) > 2 {
		return &Union{Options: append([]Value(nil), options...), IsOpen: isOpen}
	}
	small := &struct {
		Union
		room [2]Value
	}{}
	small.Options, small.IsOpen = slices.Clip(append(small.room[:0], options...)), isOpen
	return &small.Union
}

// isUnspecified reports whether a value says no more than where it came from, and so is already unknown.
func isUnspecified(v Value) bool {
	derived, ok := v.(*Derived)
	return ok && derived.Pattern == ""
}

func merge(a, b Value) (Value, bool) {
	if a == b {
		return a, true
	}
	switch a := a.(type) {
	case Merger:
		return a.Merge(b)
	case *Scalar:
		if b, ok := b.(*Scalar); ok && a.Kind == b.Kind && a.number == b.number && a.text == b.text {
			return a.With(b.Certainty, nil), true
		}
		return nil, false
	case *Derived:
		if b, ok := b.(*Derived); ok && a.Pattern == b.Pattern {
			if facts := FactsOf(a, b); len(facts) > len(a.Facts) || b.IsSum && !a.IsSum || a.tests != nil && !same(a, b) {
				return &Derived{Facts: facts, Pattern: a.Pattern, IsSum: a.IsSum || b.IsSum}, true
			}
			return a, true
		}
		return nil, false
	case Fact:
		return nil, false
	}
	return a, same(a, b)
}
