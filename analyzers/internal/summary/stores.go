package summary

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/queuelint/queuelint/analyzers/internal/library"
)

// object returns the Object that v makes or lies within, or zero if v points at something made elsewhere.
func (b *builder) object(v ssa.Value) ValueID {
	if id, ok := b.objects[v]; ok {
		return id
	}
	var id ValueID
	made := Value{Kind: Object, Func: b.funcs[v.Parent()], Name: typeSymbol(v.Type()), Of: elementSymbol(v.Type()), Span: b.spanAt(v.Pos())}
	switch v := v.(type) {
	case *ssa.MakeMap, *ssa.MakeChan, *ssa.MakeSlice:
		id = b.add(made)
	case *ssa.Alloc:
		// A copy whose fields are then changed gets an object of its own, so that the original stays as it was.
		if isBuiltInPlace(v) || slices.ContainsFunc(uses(v), writesField) {
			made.Confined = !slices.ContainsFunc(uses(v), func(use ssa.Instruction) bool { return b.handsOn(v, use) })
			id = b.add(made)
		}
	case *ssa.FieldAddr, *ssa.IndexAddr:
		holder, name := memberOf(v)
		if parent := b.object(holder); parent != 0 && isBuiltInPlace(v) {
			id = b.add(made)
			b.addField(parent, Store{Name: name, Value: id, Func: made.Func, Span: made.Span})
		}
	}
	b.objects[v] = id
	return id
}

// handsOn reports whether a use of a pointer does more than reach a field or call a library's method.
func (b *builder) handsOn(pointer ssa.Value, use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.FieldAddr:
		return false
	case *ssa.Call:
		method := use.Call.StaticCallee()
		// A method that returns its own type may return the pointer.
		return method == nil || method.Signature.Recv() == nil || method.Pkg == nil || b.owns(method.Pkg.Pkg) ||
			slices.Contains(use.Call.Args[1:], pointer) || tupleSymbols(method.Signature.Results()).Has(typeSymbol(pointer.Type()))
	}
	return true
}

// isBuiltInPlace reports whether the address is of a struct or array that is never overwritten as a whole.
func isBuiltInPlace(address ssa.Value) bool {
	pointer, ok := address.Type().Underlying().(*types.Pointer)
	return ok && isComposite(pointer.Elem()) && !isWritten(address)
}

func isWritten(address ssa.Value) bool {
	return slices.ContainsFunc(uses(address), func(use ssa.Instruction) bool {
		store, ok := use.(*ssa.Store)
		return ok && store.Addr == address
	})
}

func writesField(use ssa.Instruction) bool {
	field, ok := use.(*ssa.FieldAddr)
	return ok && isWritten(field)
}

func (b *builder) addField(object ValueID, store Store) {
	b.out.Values[object].Fields = append(b.out.Values[object].Fields, store)
}

func (b *builder) store(address ssa.Value, value ValueID, at ssa.Instruction) {
	switch address := address.(type) {
	case *ssa.FreeVar:
		b.store(b.sameAs(address), value, at)
	case *ssa.Alloc:
		variable := b.value(address)
		b.out.Values[variable].Args = append(b.out.Values[variable].Args, value)
	case *ssa.Global:
		b.out.Stores = append(b.out.Stores, Store{Name: globalSymbol(address), Value: value, Func: b.funcs[at.Parent()]})
	case *ssa.FieldAddr:
		b.storeIn(address.X, Store{
			Name: fieldSymbol(address.X.Type(), address.Field), Value: value, Unsent: isUnsent(address), Address: startsWithAddress(address, at),
		}, at)
	case *ssa.IndexAddr:
		b.storeIn(address.X, Store{Name: Element, Value: value}, at)
	default:
		if typeSymbol(address.Type()) == library.HTTPRequest {
			b.storeIn(address, Store{Name: Whole, Value: value}, at)
		}
	}
}

func (b *builder) storeIn(holder ssa.Value, store Store, at ssa.Instruction) {
	store.Func, store.Span = b.funcs[at.Parent()], b.spanAt(at.Pos())
	if object := b.object(holder); object != 0 {
		b.addField(object, store)
		return
	}
	store.Base, store.Of = b.value(holder), elementSymbol(holder.Type())
	b.out.Stores = append(b.out.Stores, store)
}

func elementSymbol(container types.Type) library.Symbol {
	if t, ok := pointee(container).Underlying().(interface{ Elem() types.Type }); ok {
		return typeSymbol(t.Elem())
	}
	return ""
}

// startsWithAddress reports whether the instruction puts a variable's address in a struct that was just made.
func startsWithAddress(field *ssa.FieldAddr, at ssa.Instruction) bool {
	store, isStore := at.(*ssa.Store)
	made, isMade := field.X.(*ssa.Alloc)
	return isStore && isMade && isVariable(store.Val) && made.Block() == store.Block()
}

func isUnsent(address *ssa.FieldAddr) bool {
	fields := structOf(address.X.Type())
	if fields == nil {
		return false
	}
	field := fields.Field(address.Field)
	return !field.Exported() && !field.Embedded() || reflect.StructTag(fields.Tag(address.Field)).Get("json") == "-"
}

// noteFilled records that a call may write to a variable whose address it takes, directly or among its variadic
// arguments. Structs are left out, since most are handed over to be read.
func (b *builder) noteFilled(arg ssa.Value, position int, call ssa.CallInstruction) {
	switch arg := arg.(type) {
	case *ssa.MakeInterface:
		b.noteFilled(arg.X, 0, call)
	case *ssa.Slice:
		for _, element := range variadics(arg) {
			b.noteFilled(element, 0, call)
		}
	case *ssa.Alloc, *ssa.FreeVar, *ssa.Global, *ssa.FieldAddr:
		if pointer, ok := arg.Type().Underlying().(*types.Pointer); ok && !isComposite(pointer.Elem()) {
			b.store(arg, b.add(Value{Kind: Filled, Func: b.funcs[call.Parent()], Call: b.calls[call], Number: int64(position)}), call)
		}
	}
}

// onlyRead returns the positions of the parameters that are dereferenced and used in no other way.
func onlyRead(fn *ssa.Function) []int {
	var positions []int
	for i, param := range fn.Params[len(fn.Params)-fn.Signature.Params().Len():] {
		if all := uses(param); len(all) > 0 && !slices.ContainsFunc(all, func(use ssa.Instruction) bool {
			load, ok := use.(*ssa.UnOp)
			return !ok || load.Op != token.MUL
		}) {
			positions = append(positions, i+1)
		}
	}
	return positions
}

func variadics(slice *ssa.Slice) []ssa.Value {
	var elements []ssa.Value
	if array, ok := slice.X.(*ssa.Alloc); ok && array.Comment == "varargs" {
		for _, use := range uses(array) {
			if slot, ok := use.(*ssa.IndexAddr); ok {
				elements = append(elements, uses(slot)[0].(*ssa.Store).Val)
			}
		}
	}
	return elements
}
