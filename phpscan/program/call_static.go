package program

import (
	"strings"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

func (f *frame) staticCall(expr *syntax.StaticCall) Value {
	classes := f.classesOf(expr.Class)
	c, names := f.memberCall(expr.Name, expr.Dynamic, expr.Args)
	ref, _ := expr.Class.(*syntax.ClassRef)
	if f.skips(c, nil) && expr.Name.Key != "__construct" {
		return nil
	}
	var result Choice
	for _, class := range classes {
		for _, c.Name = range names {
			if expr.IsReference {
				return reference(InstanceOf(class), c.Name)
			}
			result.Add(f.callStatic(c, class, ref != nil && isRelative(ref.Name)))
		}
	}
	if len(classes) == 0 {
		c.InvokeClosures()
	}
	return result.Value()
}

// callStatic calls Class::name(). A forwarding call, through self, static or parent, keeps $this and static.
func (f *frame) callStatic(c *Call, class *Class, forwards bool) Value {
	if strings.Contains(c.Name.Key, Hole) {
		return f.callMatching(c, class, nil)
	}
	t := target{fn: class.Method(c.Name.Key), static: class}
	if forwards && f.static != nil {
		t.static = f.static
	}
	if t.fn != nil && !t.fn.IsAbstract() && (!t.fn.File.IsDependency || forwards) {
		if t.fn.Decl.Modifiers.Has(syntax.Static) {
			return f.apply(c, t)
		}
		if forwards {
			t.this, c.Recv = f.this, f.this
			return f.onThis(c, f.apply(c, t))
		}
	}
	if forwards && f.this != nil {
		c.Form, c.Recv = MethodForm, f.this
		if v, ok := f.in.library.Call(c); ok {
			return f.onThis(c, v)
		}
	}
	c.Form, c.Recv, c.Class = StaticForm, nil, t.static
	if v, ok := f.in.library.Call(c); ok {
		return v
	}
	if class.Kind() == syntax.KindEnum {
		return enumCall(c, class)
	}
	if t.fn = class.Method("__callstatic"); t.fn != nil && c.Name.Key != "" && !t.fn.File.IsDependency {
		return f.applyMagic(c, t)
	}
	c.InvokeClosures()
	return Derive(c.Values()...)
}

func enumCall(c *Call, enum *Class) Value {
	if c.Name.Key == "cases" {
		return ListOf(InstanceOf(enum))
	}
	if facts := FactsOf(c.Arg(0)); len(facts) > 0 {
		return &Object{Class: enum, Source: facts[0]}
	}
	return InstanceOf(enum)
}

func (f *frame) onThis(c *Call, result Value) Value {
	if c.updated != nil {
		f.this = c.updated
	}
	return result
}

func (f *frame) applyMagic(c *Call, t target) Value {
	args := c.Args
	c.Args = positional([]Value{StringValue(c.Name.Text), NewList(c.Values()...)})
	result := f.apply(c, t)
	c.Args = args
	return result
}
