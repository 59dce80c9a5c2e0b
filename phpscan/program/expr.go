package program

import (
	"github.com/queuelint/queuelint/phpscan/syntax"
)

func (f *frame) evalAll(exprs []syntax.Expr) {
	for _, expr := range exprs {
		f.eval(expr)
	}
}

// evalHeld also returns the variable or property that holds the resulting object, so that a change to the
// object can be written back there.
func (f *frame) evalHeld(expr syntax.Expr) (Value, syntax.Expr) {
	switch expr := expr.(type) {
	case *syntax.Var:
		return f.get(expr.Name), expr
	case *syntax.Prop, *syntax.StaticProp:
		return f.eval(expr), expr
	case *syntax.MethodCall:
		if !f.descend() {
			f.giveUp(expr)
			return nil, nil
		}
		defer f.ascend()
		return f.methodCall(expr)
	}
	return f.eval(expr), nil
}

func (f *frame) eval(expr syntax.Expr) Value {
	if expr == nil {
		return nil
	}
	if !f.descend() {
		f.giveUp(expr)
		return nil
	}
	open := f.in.openCalls
	v := f.evalNode(expr)
	f.in.openCalls = open
	f.ascend()
	return v
}

func (f *frame) evalNode(expr syntax.Expr) Value {
	switch expr := expr.(type) {
	case *syntax.Var:
		if expr.Name == "this" {
			f.summary.dependence.isWhole = true
		}
		return f.get(expr.Name)
	case *syntax.String:
		if len(expr.Value) > maxLiteral {
			return nil
		}
		return f.in.literal(expr)
	case *syntax.Number:
		return NumberValue(expr.Value)
	case *syntax.Bool:
		return BoolValue(expr.Value)
	case *syntax.Null:
		return nullValue
	case *syntax.MethodCall:
		v, home := f.methodCall(expr)
		if syntax.IsThis(home) && expr != f.discarded {
			f.summary.dependence.isWhole = true
		}
		return v
	case *syntax.StaticCall:
		return f.staticCall(expr)
	case *syntax.Call:
		return f.functionCall(expr)
	case *syntax.New:
		return f.newExpr(expr)
	case *syntax.Prop:
		return f.prop(expr)
	case *syntax.StaticProp:
		return f.staticProp(expr)
	case *syntax.Index:
		return f.index(expr)
	case *syntax.Array:
		return f.array(expr)
	case *syntax.Assign:
		return f.assignExpr(expr)
	case *syntax.Binary:
		return f.binary(expr)
	case *syntax.Unary:
		return f.unaryExpr(expr)
	case *syntax.Ternary:
		return f.ternary(expr)
	case *syntax.Match:
		return f.match(expr)
	case *syntax.Interpolation:
		var text Value = emptyString
		for _, part := range expr.Parts {
			text = Concat(text, f.eval(part))
			f.spendOn(len(PatternOf(text)) / 16)
		}
		return text
	case *syntax.ClassConst:
		return f.classConst(expr)
	case *syntax.ConstRef:
		return f.globalConst(expr)
	case *syntax.Closure:
		return f.closure(expr)
	case *syntax.Include:
		return f.include(expr)
	}
	f.evalValueless(expr)
	return nil
}

func (f *frame) evalValueless(expr syntax.Expr) {
	switch expr := expr.(type) {
	case *syntax.Throw:
		f.eval(expr.X)
		f.exits++
		f.throws++
		if f.isInOtherEnvironment() {
			f.offThrows++
		}
	case *syntax.Exit:
		f.eval(expr.X)
		f.exits++
		if f.scope.Within(InCatch) {
			// Like a throw, it keeps the caller from going on as if all were well.
			f.throws++
		}
	case *syntax.Yield:
		v := f.eval(expr.Value)
		if expr.From {
			v = f.in.Element(v)
		}
		f.yields.Add(v)
	case *syntax.Other:
		f.evalAll(expr.Operands)
	}
}

func (f *frame) array(expr *syntax.Array) Value {
	array := &Array{Entries: make([]Entry, 0, len(expr.Items))}
	var whole Value = array
	for _, item := range expr.Items {
		if item.Value == nil {
			continue
		}
		key, isKnown := f.key(item.Key)
		entry := Entry{Value: f.eval(item.Value), Site: Site{f.fn.File, item.Value.Range()}}
		if _, isSection := item.Value.(*syntax.Array); isSection && item.Key != nil {
			entry.Site = f.at(item.Key)
		}
		switch {
		case item.Spread:
			f.spreadInto(array, entry.Value)
			array.RestKey = ""
			if large, absorbs := entry.Value.(Absorbing); absorbs {
				whole = large
			}
		case item.Key == nil:
			array.push(entry)
		case isKnown:
			entry.Key = key
			array.set(entry)
		default:
			if array.RestKey = key; array.IsOpen {
				array.RestKey = ""
			}
			array.open(entry.Value)
		}
	}
	return whole
}

func (f *frame) spreadInto(array *Array, v Value) {
	if _, ok := v.(*Array); ok {
		array.spread(v)
	} else {
		array.open(f.in.Element(v))
	}
}

// key evaluates an array's key, or gives the pattern of one that is not known. Most are literals, for which no value
// need be made.
func (f *frame) key(expr syntax.Expr) (string, bool) {
	if literal, ok := expr.(*syntax.String); ok {
		return literal.Value, true
	}
	v := f.eval(expr)
	if key, isKnown := keyOf(v); isKnown || expr == nil {
		return key, isKnown
	}
	return PatternOf(v), false
}

func keyOf(v Value) (string, bool) {
	scalar, ok := v.(*Scalar)
	if !ok {
		return "", false
	}
	return scalar.Text(), true
}

func (f *frame) index(expr *syntax.Index) Value {
	container, key := f.eval(expr.X), f.eval(expr.Key)
	if union, ok := container.(*Union); ok {
		return union.Map(func(option Value) Value { return f.indexed(option, key, expr) })
	}
	return f.indexed(container, key, expr)
}

func (f *frame) indexed(container, key Value, at syntax.Node) Value {
	name, known := keyOf(key)
	switch container := container.(type) {
	case *Array:
		if !known {
			return stored(container.Element())
		}
		if entry, ok := container.Lookup(name); ok {
			if sum, ok := As[*Derived](entry.Value); ok && sum.IsSum {
				// A tally that is kept in an array is no longer one step from where it began.
				return Derive(sum)
			}
			return stored(entry.Value)
		}
		if container.IsOpen {
			return Join(container.Rest, nil)
		}
		if f.in.mode == OnePath {
			return nullValue
		}
		return nil
	case nil, *Scalar:
		return nil
	case *Derived, Fact:
		return Derive(container)
	}
	c := f.newCall(f.at(at), []Arg{{Value: key}})
	c.Form, c.Name, c.Recv = MethodForm, syntax.Name{Text: "offsetGet", Key: "offsetget"}, container
	v, _ := f.in.library.Call(c)
	return v
}
