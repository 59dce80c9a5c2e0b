package program

import "github.com/queuelint/queuelint/phpscan/syntax"

func (f *frame) propName(expr *syntax.Prop) string {
	if expr.Dynamic == nil {
		return expr.Name.Text
	}
	name, _ := AsString(f.eval(expr.Dynamic))
	return name
}

func (f *frame) prop(expr *syntax.Prop) Value {
	recv, home := f.evalHeld(expr.Recv)
	if f.passesOver && !isBuilt(recv) {
		return nil
	}
	name := f.propName(expr)
	if syntax.IsThis(home) {
		f.summary.dependence.touch(name)
	}
	v := f.read(recv, name, Site{f.fn.File, expr.Name.Span})
	if f.hasTestedProperty {
		return f.asTested(expr, v)
	}
	return v
}

// Record is a fact whose properties are facts of their own.
type Record interface {
	Fact
	Member(name string) Value
}

// Property reads a property of a value.
func (w Walk) Property(recv Value, name string, at Site) Value { return w.f.read(recv, name, at) }

func (f *frame) read(recv Value, name string, at Site) Value {
	switch recv := recv.(type) {
	case nil, *Scalar:
		return nil
	case *Union:
		var choice Choice
		for _, option := range recv.Options {
			if !IsNull(option) {
				choice.Add(f.read(option, name, at))
			}
		}
		return choice.Value()
	case *Array:
		// An array that was cast to an object.
		entry, _ := recv.Lookup(name)
		return stored(entry.Value)
	case Record:
		return Derive(recv, recv.Member(name))
	case *Derived, Fact:
		return Derive(recv)
	case *Object:
		return f.readObject(recv, name, at)
	}
	v, _ := f.in.library.Property(Walk{f}, recv, name, at)
	return v
}

func (f *frame) readObject(object *Object, name string, at Site) Value {
	v, assigned := object.Get(name)
	union, isUnion := v.(*Union)
	if assigned && !isUnion && !isVague(v) {
		return v
	}
	property := object.Class.Property(name)
	if property == nil && !assigned {
		return f.readUndeclared(object, name, at)
	}
	if !assigned {
		return f.in.InitialValue(object, property)
	}
	if isUnion && property != nil && property.Decl.Default == nil && len(property.Decl.Type.Names) > 0 && object.IsExact {
		// Reading a typed property that was not assigned throws.
		v = union.without(func(option Value) bool { return option == Unassigned{} })
	} else if isUnion {
		v = union.Map(func(option Value) Value {
			if option != (Unassigned{}) {
				return option
			}
			if property == nil {
				return nil
			}
			return f.in.InitialValue(object, property)
		})
	}
	if property == nil {
		return v
	}
	return f.in.conformTo(v, property)
}

func (f *frame) readUndeclared(object *Object, name string, at Site) Value {
	v, known := f.in.library.Property(Walk{f}, object, name, at)
	if !known && !object.IsExact {
		v, _ = f.in.Constructed(object.Class).Get(name)
	}
	if magic := object.Class.Method("__get"); !known && v == nil && magic != nil && name != "" && f.follows(magic, object) {
		v, _ = Walk{f}.Apply(magic, object, object.Class, at, Arg{Value: StringValue(name)})
	}
	if !isVague(v) {
		return v
	}
	if documented, ok := object.Class.documentedProperty(name); ok {
		// A column stays a column, whatever its cast; only the project's own classes lead anywhere.
		if typed, ok := f.in.Typed(object.Class, syntax.Type{}, documented).(*Object); ok && typed.Class.IsConcrete() {
			return typed
		}
	}
	return v
}

func (in *Interpreter) conformTo(v Value, property *Property) Value {
	if !isVague(v) {
		return v
	}
	if typed := in.Typed(property.Owner, property.Decl.Type, property.Decl.Doc); typed != nil {
		return typed
	}
	return v
}

// InitialValue returns what a property holds when no assignment to it is in view: what the constructor leaves
// there, else its default, else what its type says.
func (in *Interpreter) InitialValue(object *Object, property *Property) Value {
	if !object.IsExact {
		if v, assigned := in.Constructed(object.Class).Get(property.Decl.Name.Text); assigned && !IsNull(v) {
			return in.conformTo(v, property)
		}
	}
	if v := in.Default(property); v != nil && !IsNull(v) {
		return v
	}
	return in.conformTo(nil, property)
}

// Default returns the value that a property is declared with, or nil.
func (in *Interpreter) Default(property *Property) Value {
	if property.Decl.Default == nil || property.Decl.HasGetHook {
		return nil
	}
	return stored(in.Constant(property.Owner, property.Decl.Default))
}

// Constructed returns an object as its constructor leaves it, given arguments known only by their types.
func (in *Interpreter) Constructed(class *Class) *Object {
	if object := in.initial[class]; object != nil {
		return object
	}
	object := &Object{Class: class, IsExact: true}
	in.initial[class] = object
	if constructor := class.Method("__construct"); constructor != nil {
		args := make([]Value, len(constructor.Decl.Params))
		for i, param := range constructor.Decl.Params {
			args[i] = in.library.Injected(class, constructor, param)
		}
		object = object.With(in.Run(constructor, object, args...).ThisChanges...)
		in.initial[class] = object
	}
	return object
}

// staticHolder returns the declaration of a static property, and the name under which a frame follows it.
func (f *frame) staticHolder(expr *syntax.StaticProp) (*Property, string) {
	for _, class := range f.classesOf(expr.Class) {
		if property := class.Property(expr.Name.Text); property != nil {
			return property, property.Owner.Name.Key + "::" + expr.Name.Text
		}
	}
	return nil, ""
}

func (f *frame) staticProp(expr *syntax.StaticProp) Value {
	property, name := f.staticHolder(expr)
	if property == nil {
		return nil
	}
	if v := f.get(name); v != nil {
		return v
	}
	v := f.in.Default(property)
	if array, ok := v.(*Array); IsNull(v) || ok && len(array.Entries) == 0 {
		v = nil
	}
	return f.in.conformTo(v, property)
}
