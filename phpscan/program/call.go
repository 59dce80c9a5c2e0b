package program

import (
	"strings"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// callSlot is the memory of a call, which is used again once the call's expression has its value.
type callSlot struct {
	Call
	args [4]Arg
	name [1]syntax.Name
}

func (f *frame) newSlot(at Site) *callSlot {
	in := f.in
	if in.openCalls == len(in.calls) {
		in.calls = append(in.calls, new(callSlot))
	}
	slot := in.calls[in.openCalls]
	in.openCalls++
	slot.Call = Call{Walk: Walk{f}, Site: at, Args: slot.args[:0]}
	return slot
}

func (f *frame) newCall(at Site, args []Arg) *Call {
	c := &f.newSlot(at).Call
	c.Args = args
	return c
}

func (f *frame) callAt(name syntax.Span, args []syntax.Arg) *Call {
	return f.withArgs(&f.newSlot(Site{f.fn.File, name}).Call, args)
}

func (f *frame) withArgs(c *Call, args []syntax.Arg) *Call {
	for _, arg := range args {
		v := f.eval(arg.Value)
		if arg.Spread {
			c.spread(v, f.at(arg.Value))
		} else {
			c.Args = append(c.Args, Arg{Name: arg.Name, Value: v, Expr: arg.Value, Site: Site{f.fn.File, arg.Value.Range()}})
		}
	}
	return c
}

// spread adds an array's entries as arguments, by name where they have one.
func (c *Call) spread(v Value, at Site) {
	array, ok := v.(*Array)
	c.HasUnknownArgs = c.HasUnknownArgs || !ok || array.IsOpen
	if !ok {
		return
	}
	for _, entry := range array.Entries {
		arg := Arg{Value: entry.Value, Site: at}
		if _, numeric := listIndex(entry.Key); !numeric {
			arg.Name = entry.Key
		}
		c.Args = append(c.Args, arg)
	}
}

// memberCall evaluates a call's name and arguments. A computed name may be one of several, or unknown.
func (f *frame) memberCall(name syntax.Ident, dynamic syntax.Expr, args []syntax.Arg) (*Call, []syntax.Name) {
	if dynamic == nil {
		slot := f.newSlot(Site{f.fn.File, name.Span})
		slot.name[0] = name.Name
		return f.withArgs(&slot.Call, args), slot.name[:]
	}
	computed := f.eval(dynamic)
	var names []syntax.Name
	for _, option := range Options(computed) {
		if pattern := PatternOf(option); pattern != Hole {
			names = append(names, nameOf(pattern))
		}
	}
	if len(names) == 0 {
		names = []syntax.Name{{}}
	}
	return f.callAt(dynamic.Range(), args), names
}

func nameOf(text string) syntax.Name { return syntax.Name{Text: text, Key: strings.ToLower(text)} }

func (f *frame) methodCall(expr *syntax.MethodCall) (Value, syntax.Expr) {
	recv, home := f.evalHeld(expr.Recv)
	c, names := f.memberCall(expr.Name, expr.Dynamic, expr.Args)
	if expr.IsReference {
		return reference(recv, names[0]), nil
	}
	if variable, ok := expr.Recv.(*syntax.Var); ok {
		// The arguments may have changed it.
		recv = f.get(variable.Name)
	}
	if f.skips(c, recv) {
		return nil, nil
	}
	var result Choice
	for _, c.Name = range names {
		c.Form = MethodForm
		result.Add(f.callMethod(c, recv))
	}
	if c.updated != nil {
		f.writeBack(home, c.updated)
	}
	if !c.chained {
		home = nil
	}
	return result.Value(), home
}

// reference returns the callable that $recv->name(...) or Class::name(...) makes.
func reference(recv Value, name syntax.Name) Value {
	if object, ok := recv.(*Object); ok {
		if method := object.Class.Method(name.Key); method != nil && !method.IsAbstract() {
			return &Closure{Function: method, This: object, static: object.Class}
		}
	}
	return nil
}

func (f *frame) callMethod(c *Call, recv Value) Value {
	c.Recv = recv
	switch recv := recv.(type) {
	case *Union:
		return f.callEach(c, recv.Options)
	case *Object:
		return f.callObject(c, recv)
	case *Closure:
		if c.Name.Key == "__invoke" {
			return f.callValue(c, recv)
		}
	}
	return f.callLibrary(c)
}

// callEach calls a method on each object that the receiver may be.
func (f *frame) callEach(c *Call, receivers []Value) Value {
	var result, after Choice
	chained, changed := true, false
	outer := f.scope
	defer func() { f.scope = outer }()
	for i, recv := range receivers {
		if len(receivers) > 1 {
			// One run calls one of them.
			f.scope = &Scope{Kind: InBranch, Node: c.Site.Span, Arm: i, Parent: outer}
		}
		if _, plain := recv.(*Scalar); plain || recv == (Unassigned{}) {
			continue
		}
		c.Form, c.updated, c.chained = MethodForm, nil, false
		result.Add(f.callMethod(c, recv))
		chained = chained && c.chained
		if c.updated != nil {
			recv, changed = c.updated, true
		}
		after.Add(recv)
	}
	if !result.filled {
		c.Recv = nil
		return f.callLibrary(c)
	}
	c.updated, c.chained = nil, chained
	if changed {
		c.updated = after.Value()
	}
	return result.Value()
}

func (f *frame) callObject(c *Call, object *Object) Value {
	if strings.Contains(c.Name.Key, Hole) {
		return f.callMatching(c, object.Class, object)
	}
	method := object.Class.Method(c.Name.Key)
	if method != nil && !method.IsAbstract() && f.follows(method, object) {
		if !object.IsExact && !object.Class.IsConcrete() {
			return f.callOverridable(c, object, method)
		}
		result := f.apply(c, target{fn: method, this: object, static: object.Class})
		if !object.IsExact && IsFixed(result) && len(f.in.overriders(object, method, c.Name.Key)) > 0 {
			return Doubted(result)
		}
		return result
	}
	if !object.IsExact && !object.Class.IsConcrete() {
		if receivers := f.in.implementers(object, c.Name.Key); len(receivers) > 0 {
			return f.conformResult(f.callEach(c, receivers), method)
		}
	}
	if v, ok := f.in.library.Call(c); ok {
		return v
	}
	if magic := object.Class.Method("__call"); magic != nil && method == nil && c.Name.Key != "" && f.follows(magic, object) {
		return f.applyMagic(c, target{fn: magic, this: object, static: object.Class})
	}
	c.InvokeClosures()
	return f.conformResult(nil, method)
}

// follows keeps the walk out of dependencies, but for what an object inherits and calls on itself.
func (f *frame) follows(method *Function, object *Object) bool {
	return !method.File.IsDependency || f.fn.File != nil && f.fn.File.IsDependency && f.this == Value(object)
}

func (f *frame) conformResult(v Value, method *Function) Value {
	if method == nil || !isVague(v) {
		return v
	}
	if typed := f.in.Typed(method.Owner, method.Decl.Result, method.Decl.DocResult); typed != nil {
		return typed
	}
	return v
}

// callMatching calls every method that a name such as "import_{$table}" can stand for.
func (f *frame) callMatching(c *Call, class *Class, this Value) Value {
	pattern := c.Name.Key
	prefix, _, _ := strings.Cut(pattern, Hole)
	suffix := pattern[strings.LastIndex(pattern, Hole)+1:]
	var result Choice
	for _, method := range class.Methods() {
		key := method.Decl.Name.Key
		if len(prefix+suffix) > 3 && strings.HasPrefix(key, prefix) && strings.HasSuffix(key, suffix) && !method.IsAbstract() {
			Walk{f}.Under(nil, func() {
				result.Add(f.apply(c, target{fn: method, this: this, static: class}))
			})
		}
	}
	c.updated, c.chained = nil, false
	return result.Value()
}

func (f *frame) callLibrary(c *Call) Value {
	if v, ok := f.in.library.Call(c); ok {
		return v
	}
	c.InvokeClosures()
	return Derive(c.Recv)
}
