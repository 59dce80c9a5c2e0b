package program

import (
	"strings"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

func (f *frame) arrayBuiltin(c *Call) (Value, bool) {
	first := c.Arg(0)
	switch c.Name.Key {
	case "array_merge", "array_replace", "array_merge_recursive", "array_replace_recursive":
		return f.merged(c), true
	case "array_map":
		return f.mapped(c), true
	case "array_filter":
		return f.filtered(c), true
	case "array_values", "array_unique", "array_reverse", "iterator_to_array":
		return first, true
	case "array_slice", "array_diff", "array_intersect":
		return ListOf(f.in.Element(first)), true
	case "array_fill":
		return ListOf(c.Arg(2)), true
	case "array_combine":
		return ListOf(f.in.Element(c.Arg(1))), true
	case "array_chunk":
		return ListOf(ListOf(f.in.Element(first))), true
	case "array_keys":
		return ListOf(keysOf(first)), true
	case "array_reduce":
		var last Value
		c.Within(InLoop, nil, func() { last = c.Invoke(c.Arg(1), c.Site, nil, f.in.Element(first)).Result })
		// A pipeline is built so, of closures that each hold a step.
		if closure, ok := last.(*Closure); ok {
			return Join(closure, c.Arg(2)), true
		}
		return nil, true
	case "array_walk", "usort", "uasort", "array_any", "array_all", "array_find":
		c.Within(InLoop, nil, func() { c.InvokeClosures() })
		return nil, true
	case "reset", "end", "current", "array_first", "array_last":
		return f.in.Element(first), true
	case "array_shift", "array_pop", "array_splice":
		if len(c.Args) > 0 {
			f.shrink(c.Args[0].Expr)
		}
		return f.in.Element(first), true
	case "array_push", "array_unshift":
		if len(c.Args) > 1 && c.Args[0].Expr != nil {
			f.storeIndex(&syntax.Index{X: c.Args[0].Expr}, c.Arg(1), Store{Site: c.Site, Value: c.Arg(1)})
		}
		return nil, true
	case "is_callable", "method_exists":
		return nil, true
	case "compact":
		return f.compact(c), true
	case "explode":
		return explode(first, c.Arg(1)), true
	case "implode", "join":
		return Implode(first, c.Arg(1)), true
	case "in_array":
		return contains(c.Arg(1), first), true
	}
	return nil, false
}

func (f *frame) merged(c *Call) Value {
	for _, arg := range c.Args {
		if large, absorbs := arg.Value.(Absorbing); absorbs {
			return large
		}
	}
	merged := &Array{}
	for _, arg := range c.Args {
		f.spreadInto(merged, arg.Value)
	}
	if c.HasUnknownArgs {
		merged.open(nil)
	}
	return merged
}

func (f *frame) mapped(c *Call) Value {
	if array, ok := c.Arg(1).(*Array); ok && !array.IsOpen && len(array.Entries) <= maxOptions && f.in.mode == OnePath {
		mapped := array.clone(0)
		for i, entry := range mapped.Entries {
			mapped.Entries[i].Value = c.Invoke(c.Arg(0), c.Site, entry.Value).Result
		}
		return mapped
	}
	var element Value
	c.Within(InLoop, nil, func() { element = c.Invoke(c.Arg(0), c.Site, f.in.Element(c.Arg(1))).Result })
	return ListOf(element)
}

func (f *frame) filtered(c *Call) Value {
	array, ok := c.Arg(0).(*Array)
	if len(c.Args) > 1 {
		c.Within(InLoop, nil, func() { c.Invoke(c.Arg(1), c.Site, f.in.Element(c.Arg(0))) })
	}
	if !ok || len(c.Args) > 1 {
		return c.Arg(0)
	}
	kept := &Array{IsOpen: array.IsOpen, Rest: array.Rest}
	for _, entry := range array.Entries {
		if scalar, known := entry.Value.(*Scalar); !known || scalar.IsTrue() {
			kept.set(entry)
		}
	}
	return kept
}

func (f *frame) compact(c *Call) Value {
	array := &Array{}
	for _, arg := range c.Args {
		if name, ok := AsString(arg.Value); ok {
			array.set(Entry{Key: name, Value: f.get(name), Site: arg.Site})
		} else {
			array.open(nil)
		}
	}
	return array
}

func explode(separator, subject Value) Value {
	between, separatorKnown := AsString(separator)
	text, known := AsScalar(subject)
	if !known || !separatorKnown || between == "" {
		return ListOf(Derive(subject))
	}
	parts := &Array{}
	for part := range strings.SplitSeq(text.Text(), between) {
		parts.push(Entry{Value: combined(StringValue(part), text)})
	}
	return parts
}

// Implode joins the elements of a known array.
func Implode(separator, pieces Value) Value {
	array, ok := pieces.(*Array)
	if !ok || array.IsOpen || len(array.Entries) == 0 {
		return nil
	}
	text := Concat(StringValue(""), array.Entries[0].Value)
	for _, entry := range array.Entries[1:] {
		text = Concat(Concat(text, separator), entry.Value)
	}
	return text
}

// maxConstants is more than a list of statuses has.
const maxConstants = 32

func contains(haystack, needle Value) Value {
	array, ok := haystack.(*Array)
	scalar, known := AsScalar(needle)
	if !ok || array.IsOpen || !known && len(array.Entries) > maxConstants {
		return Derive(needle, haystack)
	}
	if !known {
		listed := make([]Value, len(array.Entries))
		for i, entry := range array.Entries {
			listed[i] = entry.Value
		}
		return ask(Test{asks: isAmong}, needle, listed...)
	}
	found := false
	for _, entry := range array.Entries {
		candidate, known := AsScalar(entry.Value)
		if !known {
			return nil
		}
		found = found || looseOrder(candidate, scalar) == 0
	}
	// The array may have been filled out of view.
	return combined(BoolValue(found).With(Configured, nil), scalar)
}
