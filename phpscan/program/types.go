package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

func isBuiltinType(key string) bool {
	switch key {
	case "int", "integer", "float", "double", "string", "bool", "boolean", "true", "false", "null", "void", "never",
		"mixed", "object", "callable", "closure", "resource", "array", "iterable":
		return true
	}
	return false
}

// Typed returns the value of something that is known only by its declared and documented type.
func (in *Interpreter) Typed(owner *Class, declared, documented syntax.Type) Value {
	if len(declared.Names)+len(documented.Names) == 0 {
		return nil
	}
	return typeScope{in, owner, owner}.typed(declared, documented)
}

// typeScope is what self, static and parent mean at a place.
type typeScope struct {
	in           *Interpreter
	self, static *Class
}

func (f *frame) typeScope() typeScope { return typeScope{f.in, f.fn.Self, f.static} }

func (n typeScope) typed(declared, documented syntax.Type) Value {
	var element Value
	if len(documented.Elem) > 0 {
		element = n.typedAs(documented.Elem, nil)
	}
	// A comment is trusted where it sharpens the declaration, and is often wrong where it names a missing class.
	v := n.typedAs(declared.Names, element)
	if v == nil {
		return n.typedAs(documented.Names, element)
	}
	if object, ok := v.(*Object); ok {
		if sharper, ok := n.typedAs(documented.Names, element).(*Object); ok && sharper.Class.Is(object.Class.Name.Key) {
			return sharper
		}
	}
	return v
}

func (n typeScope) typedAs(names []syntax.Name, element Value) Value {
	var choice Choice
	for _, name := range names {
		switch {
		case (name.Key == "array" || name.Key == "iterable") && element != nil:
			choice.Add(ListOf(element))
		case !isBuiltinType(name.Key):
			if class := n.classNamed(name); class != nil {
				choice.Add(n.in.instance(class, element))
			}
		}
	}
	return choice.Value()
}

func (in *Interpreter) instance(class *Class, element Value) Value {
	if v := in.library.Typed(class, element); v != nil {
		return v
	}
	return InstanceOf(class)
}

// conform adds what a type says to a value that is unknown, wholly or in part.
func (f *frame) conform(v Value, declared, documented syntax.Type) Value {
	if union, ok := v.(*Union); ok && isScalarType(declared) {
		// PHP would throw on the paths that bring anything else.
		return union.Map(func(option Value) Value { return f.conform(option, declared, documented) })
	}
	if union, ok := v.(*Union); ok && len(declared.Names) == 1 {
		if v = union.without(func(option Value) bool {
			object, isObject := option.(*Object)
			return isObject && f.rulesOut(declared, object.Class)
		}); v == nil {
			return f.typeScope().typed(declared, documented)
		}
	}
	if object, isObject := v.(*Object); isObject && isScalarType(declared) {
		return nil
	} else if isObject && f.rulesOut(declared, object.Class) {
		return f.typeScope().typed(declared, documented)
	}
	if isNumberType(declared) && !isPlainData(v) {
		return Derive(v)
	}
	if len(declared.Names)+len(documented.Names) == 0 || !isVague(v) {
		return v
	}
	typed := f.typeScope().typed(declared, documented)
	if typed == nil {
		return v
	}
	return typed
}

// rulesOut reports whether a type is one class of the project, of which the given one cannot be an instance.
func (f *frame) rulesOut(declared syntax.Type, class *Class) bool {
	if len(declared.Names) != 1 || !class.IsConcrete() || isBuiltinType(declared.Names[0].Key) || class.Is(declared.Names[0].Key) {
		return false
	}
	wanted := f.typeScope().classNamed(declared.Names[0])
	return wanted != nil && wanted.IsConcrete() && !class.Is(wanted.Name.Key) && !wanted.Is(class.Name.Key)
}

func isScalarType(declared syntax.Type) bool {
	return len(declared.Names) > 0 && !slices.ContainsFunc(declared.Names, func(name syntax.Name) bool {
		return name.Key != "string" && name.Key != "int" && name.Key != "bool" && name.Key != "float" && name.Key != "null"
	})
}

func isNumberType(declared syntax.Type) bool {
	return isScalarType(declared) && !slices.ContainsFunc(declared.Names, func(name syntax.Name) bool { return name.Key == "string" })
}

// isPlainData tells the interpreter's own numbers and facts from a library's value, such as a file's contents.
func isPlainData(v Value) bool {
	_, isScalar := v.(*Scalar)
	return isScalar || isVague(v)
}

// isVague reports whether a type could say more about a value than is known.
func isVague(v Value) bool {
	switch v := v.(type) {
	case nil, *Derived, Fact:
		return true
	case *Array:
		return v.IsOpen && isVague(v.Rest) && len(v.Entries) == 0
	case *Union:
		vague := v.IsOpen
		for _, option := range v.Options {
			if _, scalar := option.(*Scalar); scalar {
				continue
			}
			if !isVague(option) {
				return false
			}
			vague = true
		}
		return vague
	}
	return false
}

// classNamed resolves a name, self, static and parent included.
func (n typeScope) classNamed(name syntax.Name) *Class {
	switch name.Key {
	case "self":
		if n.self != nil && n.self.Kind() == syntax.KindTrait {
			return n.static
		}
		return n.self
	case "static":
		return n.static
	case "parent":
		if n.self == nil {
			return nil
		}
		return n.self.Parent()
	}
	return n.in.Program.Class(name)
}

// classesOf lists the classes that an expression before :: or after new may name.
func (f *frame) classesOf(expr syntax.Expr) []*Class {
	if ref, ok := expr.(*syntax.ClassRef); ok {
		if class := f.typeScope().classNamed(ref.Name); class != nil {
			// A lineage starts with the class itself.
			return class.Lineage()[:1:1]
		}
		return nil
	}
	v := f.eval(expr)
	return append(f.in.Program.ClassesOf(v), f.in.Program.ClassesMatching(v)...)
}

// ClassesOf lists the classes of the objects that v may be, or that its strings name.
func (p *Program) ClassesOf(v Value) []*Class {
	var classes []*Class
	for _, option := range Options(v) {
		if object, ok := option.(*Object); ok {
			classes = append(classes, object.Class)
		} else if name, ok := AsString(option); ok && name != "" {
			classes = append(classes, p.Named(name))
		}
	}
	return classes
}
