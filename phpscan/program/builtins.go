package program

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

var (
	casts = map[string]syntax.Op{
		"intval": syntax.OpToInt, "floatval": syntax.OpToFloat, "strval": syntax.OpToString, "boolval": syntax.OpToBool,
	}
	numberFunctions = map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "round": math.Round,
	}
	stringFunctions = map[string]func(string) string{
		"strtolower": strings.ToLower, "mb_strtolower": strings.ToLower, "strtoupper": strings.ToUpper,
		"ucfirst": func(s string) string { return strings.ToUpper(s[:min(1, len(s))]) + s[min(1, len(s)):] },
	}
)

// builtin evaluates the functions of PHP itself that settings and callbacks pass through.
func (f *frame) builtin(c *Call) (Value, bool) {
	name := c.Name.Key
	if op, ok := casts[name]; ok {
		return unary(op, c.Arg(0)), true
	}
	if scalar, known := AsScalar(c.Arg(0)); known && len(c.Args) == 1 {
		if change, ok := numberFunctions[name]; ok {
			return combined(NumberValue(change(scalar.Number())), scalar), true
		}
		if change, ok := stringFunctions[name]; ok {
			return combined(StringValue(change(scalar.Text())), scalar), true
		}
	}
	switch name {
	case "assert":
		c.Assume(true)
	case "bcadd":
		return arithmetic(syntax.OpAdd, c.Arg(0), c.Arg(1)), true
	case "bcsub":
		return arithmetic(syntax.OpSub, c.Arg(0), c.Arg(1)), true
	case "round", "number_format":
		if sum, ok := c.Arg(0).(*Derived); ok && sum.IsSum {
			return sum, true
		}
	case "min", "max":
		return extreme(c.Values(), name == "max"), true
	case "intdiv":
		return unary(syntax.OpToInt, arithmetic(syntax.OpDiv, c.Arg(0), c.Arg(1))), true
	case "is_null":
		if len(c.Args) == 1 && f.isGiven(c.Args[0].Expr) {
			return falseValue, true
		}
		return compare(syntax.OpIdentical, c.Arg(0), nullValue), true
	case "is_numeric":
		if scalar, known := AsScalar(c.Arg(0)); known {
			return combined(BoolValue(scalar.IsNumeric()), scalar), true
		}
	case "filter_var":
		return filterVar(c), true
	case "trim", "rtrim", "ltrim":
		return trimmed(c), true
	case "sprintf":
		return format(c.Values()), true
	case "call_user_func":
		args := NewList(c.Values()[min(1, len(c.Args)):]...)
		args.IsOpen = c.HasUnknownArgs
		return c.InvokeSpread(c.Arg(0), c.Site, args), true
	case "call_user_func_array":
		return c.InvokeSpread(c.Arg(0), c.Site, c.Arg(1)), true
	case "get_class":
		if object, ok := c.Arg(0).(*Object); ok && object.IsExact {
			return StringValue(object.Class.Name.Text), true
		}
	case "get_called_class":
		if f.static != nil {
			return StringValue(f.static.Name.Text), true
		}
	}
	return f.arrayBuiltin(c)
}

func trimmed(c *Call) Value {
	scalar, known := AsScalar(c.Arg(0))
	cutset, given := AsString(c.Arg(1))
	if len(c.Args) == 1 {
		cutset, given = " \t\n\r\v\x00", true
	}
	if !known || !given {
		return c.Arg(0)
	}
	trim := map[string]func(string, string) string{"trim": strings.Trim, "rtrim": strings.TrimRight, "ltrim": strings.TrimLeft}
	return combined(StringValue(trim[c.Name.Key](scalar.Text(), cutset)), scalar)
}

func extreme(values []Value, greatest bool) Value {
	var scalars []*Scalar
	for _, v := range values {
		scalar, known := AsScalar(v)
		if !known || len(values) < 2 {
			// max($count - 1, 0) is still a step from $count; a value under a ceiling is a gauge.
			if sum, ok := v.(*Derived); ok && sum.IsSum && greatest {
				return sum
			}
			if greatest {
				return withFloor(Derive(values...), values)
			}
			return Derive(values...)
		}
		scalars = append(scalars, scalar)
	}
	if len(scalars) == 0 {
		return nil
	}
	byNumber := func(a, b *Scalar) int { return cmp.Compare(a.Number(), b.Number()) }
	if greatest {
		return combined(slices.MaxFunc(scalars, byNumber), scalars...)
	}
	return combined(slices.MinFunc(scalars, byNumber), scalars...)
}

func filterVar(c *Call) Value {
	scalar, known := AsScalar(c.Arg(0))
	filter, _ := keyOf(c.Arg(1))
	switch {
	case known && strings.HasPrefix(filter, "FILTER_VALIDATE_BOOL"):
		return combined(BoolValue(slices.Contains([]string{"1", "true", "on", "yes"}, strings.ToLower(scalar.Text()))), scalar)
	case known && filter == "FILTER_VALIDATE_INT" && scalar.IsNumeric():
		return unary(syntax.OpToInt, scalar)
	}
	return Derive(c.Arg(0))
}

var formatVerb = regexp.MustCompile(`%(?:\d+\$)?[-+ 0']*\d*(?:\.\d+)?[a-zA-Z%]`)

func format(args []Value) Value {
	if len(args) == 0 || PatternOf(args[0]) == Hole {
		return Derive(args...)
	}
	pattern := PatternOf(args[0])
	var text Value = StringValue("")
	done, next := 0, 1
	for _, verb := range formatVerb.FindAllStringIndex(pattern, -1) {
		var part Value
		switch spelt := pattern[verb[0]:verb[1]]; {
		case spelt == "%%":
			part = StringValue("%")
			next--
		case next < len(args) && (spelt == "%s" || spelt == "%d"):
			part = args[next]
		case next < len(args):
			part = Derive(args[next])
		}
		text = Concat(Concat(text, literal(pattern[done:verb[0]])), part)
		done, next = verb[1], next+1
	}
	return Concat(text, literal(pattern[done:]))
}

// literal turns a pattern back into a value.
func literal(pattern string) Value {
	if strings.Contains(pattern, Hole) {
		return &Derived{Pattern: pattern}
	}
	return StringValue(pattern)
}

// withFloor adds to an unknown maximum the positive number among its operands, below which it cannot fall.
func withFloor(maximum Value, operands []Value) Value {
	for _, operand := range operands {
		if floor, ok := operand.(*Scalar); ok && floor.Kind == Number && floor.number > 0 {
			return Join(floor.With(Assigned, nil), maximum)
		}
	}
	return maximum
}
