package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// apply calls a function of the project, and carries what it did over to the caller.
func (f *frame) apply(c *Call, t target) Value {
	summary := f.callSummary(c, t)
	if !summary.done {
		return f.conformResult(nil, ownerOnly(t.fn))
	}
	if object, ok := t.this.(*Object); ok && len(summary.ThisChanges) > 0 {
		c.updated = object.With(summary.ThisChanges...)
	} else if summary.thisAfter != nil {
		c.updated = summary.thisAfter
	}
	if !summary.returnsThis || t.this == nil {
		return summary.Result
	}
	c.chained = true
	if c.updated != nil {
		return c.updated
	}
	return t.this
}

// ownerOnly returns the function if it is a method, whose result type can be resolved against its class.
func ownerOnly(fn *Function) *Function {
	if fn.Owner == nil {
		return nil
	}
	return fn
}

// notWalked is the summary of a call that is passed over.
var notWalked = &Summary{}

func (f *frame) callSummary(c *Call, t target) *Summary {
	if object, ok := t.this.(*Object); ok && t.fn.Owner != f.fn.Owner && f.in.wanted[t.fn.Decl.Name.Key] {
		f.in.called[t.fn.Decl] = append(f.in.called[t.fn.Decl], object.Made)
	}
	var walked bool
	course := f.in.course
	if t.manner, walked = f.mannerOf(t); !walked || !course.enter(t.fn) {
		return notWalked
	}
	lent := len(f.in.locals.lent)
	params := f.bind(c, t, f.in.locals.copyOf(nil, len(t.fn.Decl.Params)))
	t.given = f.givenTo(c, t.fn)
	course, f.in.course = f.in.course, course
	summary := f.in.summarise(t, params, false)
	f.in.course = course
	if f.sharesThis(t, params) {
		f.summary.dependence.include(summary)
	}
	f.in.locals.lent = f.in.locals.lent[:lent]
	if !summary.done || len(summary.Steps) > 0 {
		f.record(Step{Callee: summary, Call: c.Site})
	}
	if !summary.done {
		return summary
	}
	if summary.throws && f.scope.Within(InCatch) {
		f.throws++
	}
	if len(summary.checks) > 0 {
		f.guard = &Guard{Cond: Derive(summary.checks...), Parent: f.guard}
	}
	if f.transaction.Began == nil || f.transaction.Depth <= 0 && summary.transaction.Depth > 0 {
		f.transaction.Began = summary.transaction.Began
	}
	f.transaction.Depth += summary.transaction.Depth
	for _, changed := range summary.changed {
		i := t.fn.ParamPosition(changed.Name)
		if i < 0 {
			continue
		}
		if from := c.argumentFor(i, t.fn.Decl.Params[i]); from >= 0 {
			c.SetArg(from, laterState(c.Arg(from), changed.Value))
		}
	}
	return summary
}

// laterState keeps what the caller knows of an object that the callee saw less of.
func laterState(before, after Value) Value {
	was, wasObject := before.(*Object)
	if now, ok := after.(*Object); ok && wasObject && now.Class == was.Class {
		return was.With(now.Fields...)
	}
	return after
}

func (f *frame) applyClosure(c *Call, closure *Closure) Value {
	t := closure.target()
	atHome := closure.home == f.summary
	if atHome {
		// Captured handles and references have moved on since the closure was made.
		if t.this != nil {
			t.this = f.this
		}
		t.captured = slices.Clone(t.captured)
		for i, captured := range t.captured {
			if slices.Contains(t.byRef, captured.Name) {
				t.captured[i].Value = f.get(captured.Name)
			}
		}
	}
	c.autowire = true
	summary := f.callSummary(c, t)
	if !atHome {
		return summary.Result
	}
	if object, ok := f.this.(*Object); ok {
		f.this = object.With(summary.ThisChanges...)
	} else if summary.thisAfter != nil {
		f.this = summary.thisAfter
	}
	for _, changed := range summary.changed {
		if slices.ContainsFunc(t.captured, func(captured Field) bool { return captured.Name == changed.Name }) {
			f.set(changed.Name, f.afterCallback(laterState(f.get(changed.Name), changed.Value)))
		}
	}
	return summary.Result
}

// afterCallback allows for a closure having run any number of times.
func (f *frame) afterCallback(v Value) Value {
	if array, ok := v.(*Array); ok && array.IsList() && f.in.mode == AllPaths {
		return ListOf(array.Element())
	}
	return v
}

// argumentFor returns the index of the one argument that the parameter at position i takes, or -1.
func (c *Call) argumentFor(i int, param *syntax.Param) int {
	if param.Variadic {
		return -1
	}
	from := slices.IndexFunc(c.Args, func(arg Arg) bool { return arg.Name == param.Name })
	if from < 0 && i < len(c.Args) && c.Args[i].Name == "" {
		return i
	}
	return from
}

// bind appends the value of each parameter.
func (f *frame) bind(c *Call, t target, params []Value) []Value {
	fn := t.fn
	for i, param := range fn.Decl.Params {
		params = append(params, nil)
		switch from := c.argumentFor(i, param); {
		case param.Variadic:
			rest := NewList(c.Values()[min(i, len(c.Args)):]...)
			if c.HasUnknownArgs {
				rest.open(nil)
			}
			params[i] = rest
		case from >= 0:
			params[i] = f.asCompared(c.Args[from])
			if object, ok := params[i].(*Object); ok && object.Source != nil {
				// The summary will serve objects from other sources too.
				params[i] = InstanceOf(object.Class).With(object.Fields...)
			}
		case c.autowire && param.Default == nil && fn.Outer == nil:
			params[i] = f.in.library.Injected(t.static, fn, param)
		case param.Default != nil && !c.HasUnknownArgs:
			params[i] = f.in.constant(fn.File, fn.Self, param.Default)
			if c.autowire && IsNull(params[i]) {
				params[i] = nil
			} else if array, ok := params[i].(*Array); ok && len(array.Entries) == 0 && !array.IsOpen && !param.ByRef {
				params[i] = leftOutArray
			}
		}
	}
	return params
}
