package summary

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/queuelint/queuelint/analyzers/internal/library"
)

func (b *builder) add(value Value) ValueID {
	b.out.Values = append(b.out.Values, value)
	return ValueID(len(b.out.Values) - 1)
}

func (b *builder) value(v ssa.Value) ValueID {
	if id, ok := b.values[v]; ok {
		return id
	}
	if same := b.sameAs(v); same != nil {
		id := b.value(same)
		b.values[v] = id
		return id
	}
	// The ID is taken first, because a value in a loop refers to itself.
	id := b.add(Value{})
	b.values[v] = id
	lowered := b.lower(v)
	lowered.Func = b.funcs[v.Parent()]
	b.out.Values[id] = lowered
	return id
}

// sameAs returns the value that v only loads, converts or renames, or nil.
func (b *builder) sameAs(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.ChangeType:
		return v.X
	case *ssa.ChangeInterface:
		return v.X
	case *ssa.Convert:
		return v.X
	case *ssa.TypeAssert:
		return v.X
	case *ssa.Slice:
		if _, array := v.X.Type().Underlying().(*types.Pointer); array || v.High == nil {
			return v.X
		}
	case *ssa.UnOp:
		if v.Op == token.MUL {
			return loaded(v)
		}
	case *ssa.FreeVar:
		return b.closures[v.Parent()].Bindings[slices.Index(v.Parent().FreeVars, v)]
	case *ssa.Extract:
		switch v.Tuple.(type) {
		case *ssa.TypeAssert, *ssa.Lookup, *ssa.UnOp:
			if v.Index == 0 {
				return v.Tuple
			}
		}
	}
	return nil
}

// loaded returns the value last stored in a variable where one path leads to the load, and else the variable.
// Results in a function with a defer, and variables that a closure captures, are such variables.
func loaded(load *ssa.UnOp) ssa.Value {
	switch load.X.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
	default:
		return load.X
	}
	if isComposite(load.Type()) || slices.ContainsFunc(uses(load.X), handsOver) {
		return load.X
	}
	block := load.Block()
	before := block.Instrs[:slices.Index(block.Instrs, ssa.Instruction(load))]
	for {
		for _, instr := range slices.Backward(before) {
			if store, ok := instr.(*ssa.Store); ok && store.Addr == load.X {
				return store.Val
			}
			if call, ok := instr.(*ssa.Call); ok && slices.ContainsFunc(call.Call.Args, capturer(load.X)) {
				return load.X
			}
		}
		if len(block.Preds) != 1 {
			return load.X
		}
		block = block.Preds[0]
		before = block.Instrs
	}
}

func handsOver(use ssa.Instruction) bool {
	switch use.(type) {
	case *ssa.MakeInterface, ssa.CallInstruction:
		return true
	}
	return false
}

func capturer(variable ssa.Value) func(ssa.Value) bool {
	return func(v ssa.Value) bool {
		closure, ok := v.(*ssa.MakeClosure)
		return ok && slices.Contains(closure.Bindings, variable)
	}
}

func (b *builder) lower(v ssa.Value) Value {
	switch v := v.(type) {
	case *ssa.Const:
		return lowerConstant(v)
	case *ssa.Parameter:
		return Value{Kind: Param, Number: int64(slices.Index(v.Parent().Params, v)), Name: typeSymbol(v.Type())}
	case *ssa.Global:
		return Value{Kind: Global, Name: globalSymbol(v), Struct: structAt(v)}
	case *ssa.Function:
		return Value{Kind: Function, Name: functionSymbol(v)}
	case *ssa.MakeClosure:
		return b.lowerClosure(v)
	case *ssa.MakeInterface:
		return Value{Kind: Boxed, Name: boxedSymbol(v.X.Type()), Of: typeSymbol(v.X.Type()), Args: b.all(v.X)}
	case *ssa.Phi:
		return Value{Kind: Union, Args: b.all(v.Edges...)}
	case *ssa.BinOp:
		if kind, ok := map[token.Token]Kind{token.ADD: Sum, token.MUL: Product}[v.Op]; ok {
			return Value{Kind: kind, Args: b.all(v.X, v.Y)}
		}
	case *ssa.Call:
		return b.lowerResult(v, 0)
	case *ssa.Extract:
		return b.lowerExtract(v)
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeChan, *ssa.MakeSlice:
		// Stores add to the union as the body is lowered.
		if object := b.object(v); object != 0 {
			return Value{Kind: Union, Struct: structAt(v), Args: []ValueID{object}}
		}
		return Value{Kind: Union, Struct: structAt(v)}
	}
	if holder, name := memberOf(v); holder != nil {
		field := Value{Kind: Field, Name: name, Struct: structAt(v), Args: b.all(holder)}
		if lookup, ok := v.(*ssa.Lookup); ok {
			field.Key = b.value(lookup.Index)
		}
		return field
	}
	return Value{}
}

func (b *builder) all(values ...ssa.Value) []ValueID {
	ids := make([]ValueID, len(values))
	for i, v := range values {
		ids[i] = b.value(v)
	}
	return ids
}

func lowerConstant(c *ssa.Const) Value {
	if c.Value == nil {
		if isComposite(c.Type()) {
			return Value{Kind: Object, Name: typeSymbol(c.Type())}
		}
		return Value{Kind: Nil}
	}
	switch c.Value.Kind() {
	case constant.String:
		return Value{Kind: Text, Text: constant.StringVal(c.Value)}
	case constant.Bool:
		if constant.BoolVal(c.Value) {
			return Value{Kind: Number, Number: 1}
		}
		return Value{Kind: Number}
	}
	if number, exact := constant.Int64Val(constant.ToInt(c.Value)); exact {
		return Value{Kind: Number, Number: number}
	}
	return Value{}
}

func (b *builder) lowerClosure(closure *ssa.MakeClosure) Value {
	fn := closure.Fn.(*ssa.Function)
	if literal := b.methodValue(fn); literal != nil {
		return Value{Kind: Function, Name: literal.Symbol}
	}
	out := Value{Kind: Function, Name: functionSymbol(fn)}
	if boundMethod := fn.Parent() == nil; boundMethod {
		out.Args = b.all(closure.Bindings...)
	}
	return out
}

func (b *builder) lowerResult(call *ssa.Call, index int) Value {
	switch builtinName(call) {
	case "":
		return Value{Kind: Result, Call: b.calls[call], Number: int64(index)}
	case "append":
		parts := b.all(call.Call.Args...)
		if length, ok := b.lengthOf(call); ok {
			parts = append(parts, b.add(length))
		}
		return Value{Kind: Union, Args: parts}
	}
	return Value{}
}

func (b *builder) lowerExtract(extract *ssa.Extract) Value {
	var holder ssa.Value
	switch tuple := extract.Tuple.(type) {
	case *ssa.Call:
		return b.lowerResult(tuple, extract.Index)
	case *ssa.Next:
		if rangeValue := 2; extract.Index == rangeValue {
			holder = tuple.Iter.(*ssa.Range).X
		}
	case *ssa.Select:
		// The received values follow the case's index and an ok flag.
		index := 2
		for _, state := range tuple.States {
			if state.Dir != types.RecvOnly {
				continue
			}
			if index == extract.Index {
				holder = state.Chan
			}
			index++
		}
	}
	if holder == nil {
		return Value{}
	}
	return Value{Kind: Field, Name: Element, Args: b.all(holder)}
}

// memberOf returns the struct or container that v is taken from, and the field.
func memberOf(v ssa.Value) (ssa.Value, library.Symbol) {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return v.X, fieldSymbol(v.X.Type(), v.Field)
	case *ssa.Field:
		return v.X, fieldSymbol(v.X.Type(), v.Field)
	case *ssa.IndexAddr:
		return v.X, Element
	case *ssa.Index:
		return v.X, Element
	case *ssa.Lookup:
		return v.X, Element
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			return v.X, Element
		}
	}
	return nil, ""
}

func fieldSymbol(holder types.Type, index int) library.Symbol {
	if fields := structOf(holder); fields != nil {
		return typeSymbol(holder).Member(fields.Field(index).Name())
	}
	return ""
}

func structAt(address ssa.Value) library.Symbol {
	if pointer, ok := address.Type().(*types.Pointer); ok && isComposite(pointer.Elem()) {
		return typeSymbol(pointer)
	}
	return ""
}

func structOf(t types.Type) *types.Struct {
	fields, _ := pointee(t).Underlying().(*types.Struct)
	return fields
}

func globalSymbol(global *ssa.Global) library.Symbol {
	pkg, _ := library.Package(global.Pkg.Pkg.Path())
	return pkg.Member(global.Name())
}

func boxedSymbol(t types.Type) library.Symbol {
	if slice, ok := pointee(t).Underlying().(*types.Slice); ok && typeSymbol(slice.Elem()) != "byte" {
		if named, ok := pointee(t).(*types.Named); !ok || named.NumMethods() == 0 || t != pointee(t) {
			return library.Slice
		}
	}
	return typeSymbol(t)
}

func isComposite(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return true
	}
	return false
}
