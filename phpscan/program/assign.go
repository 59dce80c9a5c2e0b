package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

func (f *frame) assignExpr(expr *syntax.Assign) Value {
	var v Value
	switch expr.Op {
	case syntax.OpNone:
		v = f.aliased(expr, f.eval(expr.Value))
	case syntax.OpCoalesce:
		if f.isGiven(expr.Target) {
			return f.eval(expr.Target)
		}
		v = f.coalesce(expr, f.withoutFirstUse(expr.Target, f.eval(expr.Target)), expr.Value)
	default:
		v = operate(expr.Op, f.eval(expr.Target), f.eval(expr.Value))
		if _, isLocal := expr.Target.(*syntax.Var); isLocal && expr.Op == syntax.OpAdd {
			v = f.asTally(v)
		}
	}
	change := Replaced
	if grows(expr) {
		change = Appended
	}
	f.store(expr.Target, v, Store{Site: f.at(expr), Change: change, Value: v, Assignment: expr})
	return v
}

// grows recognises $x .= more and $x = array_merge($x, more).
func grows(expr *syntax.Assign) bool {
	if expr.Op != syntax.OpNone {
		return expr.Op == syntax.OpConcat
	}
	var first syntax.Expr
	if call, ok := expr.Value.(*syntax.Call); ok && syntax.LastSegment(call.Name.Key) == "array_merge" && len(call.Args) > 1 {
		first = call.Args[0].Value
	} else if array, ok := expr.Value.(*syntax.Array); ok && len(array.Items) > 1 && array.Items[0].Spread {
		first = array.Items[0].Value
	}
	name := holderName(first)
	return name != "" && name == holderName(expr.Target)
}

func holderName(expr syntax.Expr) string {
	switch expr := expr.(type) {
	case *syntax.Var:
		return "$" + expr.Name
	case *syntax.Prop:
		return "->" + expr.Name.Text
	case *syntax.StaticProp:
		return "::" + expr.Name.Text
	}
	return ""
}

func (f *frame) assign(target syntax.Expr, v Value, at Site) {
	f.store(target, v, Store{Site: at, Value: v})
}

// store puts v in the target. The write describes the statement as a whole, for the library.
func (f *frame) store(target syntax.Expr, v Value, write Store) {
	switch target := target.(type) {
	case *syntax.Var:
		f.spendOn(len(f.inputs) + len(f.staticLocals))
		for i := range f.inputs {
			if len(write.Keys) == 0 && f.inputs[i].name == target.Name {
				f.inputs[i].isRebound = true
			}
		}
		if !f.staysFixed(target.Name, v, write) {
			v = stored(v)
		}
		f.set(target.Name, v)
		if slices.Contains(f.staticLocals, target.Name) {
			write.Name = target.Name
			f.in.library.Store(Walk{f}, write)
		}
	case *syntax.Prop:
		f.storeProp(target, v, write)
	case *syntax.StaticProp:
		if property, name := f.staticHolder(target); property != nil {
			f.set(name, stored(v))
			write.Owner, write.Name = property.Owner, target.Name.Text
			f.in.library.Store(Walk{f}, write)
		}
	case *syntax.Index:
		f.storeIndex(target, v, write)
	case *syntax.Array:
		f.destructure(target, v, write.Site)
	}
}

func (f *frame) destructure(pattern *syntax.Array, v Value, at Site) {
	for i, item := range pattern.Items {
		var key Value = NumberValue(float64(i))
		if item.Key != nil {
			key = f.eval(item.Key)
		}
		part := Derive(v)
		if array, ok := v.(*Array); ok {
			part = f.indexed(array, key, pattern)
		}
		f.assign(item.Value, part, at)
	}
}

func (f *frame) storeProp(target *syntax.Prop, v Value, write Store) {
	recv, home := f.evalHeld(target.Recv)
	write.Name = f.propName(target)
	if syntax.IsThis(home) {
		f.summary.dependence.touch(write.Name)
	}
	changed := false
	update := func(option Value) Value {
		object, ok := option.(*Object)
		if !ok {
			return option
		}
		write.Object = object
		if f.in.library.Store(Walk{f}, write) {
			return option
		}
		if write.Name == "" {
			after := f.afterKeyedWrite(object, write.Site)
			changed = changed || after != option
			return after
		}
		changed = true
		f.spendOn(len(object.Fields))
		return object.With(Field{Name: write.Name, Value: stored(v), Site: write.Site})
	}
	if union, ok := recv.(*Union); ok {
		recv = union.Map(update)
	} else {
		recv = update(recv)
	}
	if changed {
		f.writeBack(home, recv)
	}
}

// afterKeyedWrite tells the library that one of its objects was given an entry, and returns what it made of that.
func (f *frame) afterKeyedWrite(object *Object, at Site) Value {
	if object.Class.File != nil {
		return object
	}
	c := f.newCall(at, nil)
	c.Form, c.Name, c.Recv = MethodForm, nameOf("offsetSet"), object
	if f.in.library.Call(c); c.updated != nil {
		return c.updated
	}
	return object
}

// Indexable is a library's value that takes a write to an index as a call of offsetSet().
type Indexable interface {
	Value
	IsIndexable()
}

func (f *frame) storeIndex(target *syntax.Index, v Value, write Store) {
	container, key := f.eval(target.X), f.eval(target.Key)
	write.Keys = append([]Value{key}, write.Keys...)
	if target.Key == nil {
		write.Change = Appended
	} else if write.Change == Replaced {
		write.Change = Keyed
	}
	if object, ok := container.(*Object); ok && len(write.Keys) == 1 && object.Class.Method("offsetset") == nil {
		// A library's object, such as a model, may take this for the write of a property.
		if name, known := AsString(key); known && f.in.library.Store(Walk{f}, Store{Site: write.Site, Object: object, Name: name, Value: v}) {
			return
		}
		container = f.afterKeyedWrite(object, write.Site)
	}
	if _, ok := container.(Indexable); ok && len(write.Keys) == 1 {
		Walk{f}.Method(container, "offsetSet", write.Site, Arg{Value: key}, Arg{Value: v})
		return
	}
	array, ok := As[*Array](container)
	if !ok {
		if container != nil && !isVague(container) && !IsNull(container) {
			f.store(target.X, container, write)
			return
		}
		array = ListOf(Derive(container))
		if _, local := target.X.(*syntax.Var); local && container == nil && target.Key == nil {
			// Most often a list that was never initialised.
			array = &Array{}
		}
	}
	name, known := keyOf(key)
	switch {
	case len(array.Entries) >= maxAssignedEntries && (!known || array.index(name) < 0):
		array = array.WithMore(nil)
	case known && (f.in.mode == OnePath || !f.scope.Within(InLoop) || key.(*Scalar).Kind != Number):
		array = array.With(Entry{Key: name, Value: v, Site: write.Site})
	case target.Key == nil && !array.IsOpen && (f.in.mode == OnePath || !f.scope.Within(InLoop)):
		array = array.clone(1)
		array.push(Entry{Value: v, Site: write.Site})
	default:
		if array = array.WithMore(f.asGathered(v)); target.Key == nil {
			array.FilledBy = f.fillingOf(target.X)
		}
	}
	f.store(target.X, array, write)
}

// shrink notes that entries leave the array held in the target, or in the one it indexes.
func (f *frame) shrink(target syntax.Expr) {
	var key syntax.Expr
	depth := 0
	for index, ok := target.(*syntax.Index); ok; index, ok = target.(*syntax.Index) {
		target, key, depth = index.X, index.Key, depth+1
	}
	if target == nil {
		return
	}
	v := f.eval(target)
	name, isNamed := key.(*syntax.String)
	if array, ok := v.(*Array); ok && isNamed && depth == 1 {
		v = array.without(name.Value)
	} else if ok {
		v = array.WithMore(array.Element())
	}
	f.store(target, v, Store{Site: f.at(target), Change: Shrunk, Keys: []Value{nil}})
}

// writeBack replaces the object that a variable or property holds by a later state of the same object.
func (f *frame) writeBack(home syntax.Expr, v Value) {
	switch home := home.(type) {
	case *syntax.Var:
		f.set(home.Name, v)
	case *syntax.StaticProp:
		if property, name := f.staticHolder(home); property != nil {
			f.set(name, v)
		}
	case *syntax.Index:
		f.writeBackElement(home, v)
	case *syntax.Prop:
		object, ok := f.heldIn(home.Recv).(*Object)
		if !ok || home.Dynamic != nil {
			return
		}
		field, assigned := object.Field(home.Name.Text)
		if assigned || object.Class.Property(home.Name.Text) != nil {
			f.writeBack(home.Recv, object.With(Field{Name: home.Name.Text, Value: v, Site: field.Site}))
		}
	}
}

// heldIn returns what has been assigned to a variable or to a path of properties from one, or nil.
func (f *frame) heldIn(home syntax.Expr) Value {
	switch home := home.(type) {
	case *syntax.Var:
		return f.get(home.Name)
	case *syntax.Prop:
		if object, ok := f.heldIn(home.Recv).(*Object); ok && home.Dynamic == nil {
			v, _ := object.Get(home.Name.Text)
			return v
		}
	}
	return nil
}

// writeBackElement is writeBack for $list[$key]. Under an unknown key, the one state stands for all the elements.
func (f *frame) writeBackElement(home *syntax.Index, v Value) {
	holder, ok := home.X.(*syntax.Var)
	if !ok {
		return
	}
	array, ok := f.get(holder.Name).(*Array)
	if !ok {
		return
	}
	if key, isLiteral := home.Key.(*syntax.String); isLiteral {
		f.set(holder.Name, array.With(Entry{Key: key.Value, Value: v, Site: f.at(home)}))
	} else if len(array.Entries) == 0 {
		f.set(holder.Name, ListOf(v))
	}
}
