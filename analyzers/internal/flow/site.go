package flow

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// Site is a call on one path. The zero Site is no call.
type Site struct {
	*summary.Call
	Frame *Frame
}

// Place returns the name that is called.
func (s Site) Place() Place { return s.Frame.Place(s.Span) }

// Name returns the name of the function or method, or "" for a call of a function value.
func (s Site) Name() string { return s.Callee.Name() }

// Is reports whether the site calls a library function of the set, or has a role in it. A call through an interface
// does not, once its receiver is known to be of the project's own types.
func (s Site) Is(callees library.Set) bool {
	if !callees.Has(s.Callee) {
		return s.Role != "" && callees.Has(s.Role)
	}
	return s.Interface == 0 || !All(s.Receiver().resolve(), func(v Value) bool {
		return v.Kind == summary.Boxed && s.Frame.program.method(v.Name, s.Name()) != nil
	})
}

// Receiver returns the value that the method runs on.
func (s Site) Receiver() Value { return s.Frame.Value(s.Call.Receiver) }

// Arg returns an argument, counted from 0 without the receiver.
func (s Site) Arg(index int) Value {
	if index < 0 || index >= len(s.Call.Args) {
		return s.Frame.Value(0)
	}
	return s.Frame.Value(s.Call.Args[index].Value)
}

// Args returns all arguments but a context.
func (s Site) Args() []Value {
	var args []Value
	for i, arg := range s.Call.Args {
		if arg.Type != library.Context {
			args = append(args, s.Arg(i))
		}
	}
	return args
}

// ArgOf returns the first argument whose parameter has one of the types, and whether there is one.
func (s Site) ArgOf(typeNames ...library.Symbol) (Value, bool) {
	index := slices.IndexFunc(s.Call.Args, func(arg summary.Arg) bool { return slices.Contains(typeNames, arg.Type) })
	return s.Arg(index), index >= 0
}

// Path returns the calls that lead to the site, outermost first, and then the site.
func (s Site) Path() []Site {
	var path []Site
	for ; s.Call != nil; s = s.Frame.Caller {
		path = append(path, s)
	}
	slices.Reverse(path)
	return path
}

func (s Site) through() *summary.Type { return &s.Frame.Func.Package.Interfaces[s.Interface-1] }

// IsPipelined reports whether the call only adds a command to a Redis pipeline.
func (s Site) IsPipelined() bool {
	return s.Interface != 0 && s.through().Name == library.RedisPipeline
}

// Targets returns the functions of the project that the call may run.
func (s Site) Targets() []*Frame {
	p := s.Frame.program
	if s.Interface == 0 && s.Callee != "" && p.funcs[s.Callee] == nil {
		return nil
	}
	targets, ok := p.targets[s]
	if ok {
		return targets
	}
	p.targets[s] = nil
	switch {
	case s.Interface != 0:
		targets = slices.DeleteFunc(s.dispatch(), s.isEnteredAbove)
	case s.Callee == "":
		targets = s.enterValue(s.Receiver(), fromCaller)
		if len(targets) == 0 && slices.ContainsFunc(s.Receiver().Origins(), Value.comesOfOverrun) {
			if len(p.resolving) > 0 && p.steps > maxSteps {
				// The question that leads here has spent the steps, and the next one may have enough.
				delete(p.targets, s)
				return nil
			}
			p.unfollowed = appendNew(p.unfollowed, s.Place())
		}
	default:
		targets = s.enter(frameKey{Func: p.funcs[s.Callee], entry: fromCaller})
	}
	p.targets[s] = targets
	return targets
}

// Unfollowed lists the calls so far of a function value with more sources than a search takes.
func (p *Program) Unfollowed() []Place { return p.unfollowed }

// IsOutOfView reports whether the call runs code of the project that is not known: a function value that
// cannot be traced, or an interface with no implementation in view.
func (s Site) IsOutOfView() bool {
	if len(s.Targets()) > 0 {
		return false
	}
	if s.Callee == "" {
		return slices.ContainsFunc(s.Receiver().Origins(), func(v Value) bool { return v.Kind != summary.Result })
	}
	return s.Interface != 0 && s.Callee.Owner() == s.through().Name && s.Frame.program.byPath[s.through().Package] != nil
}

func (s Site) enter(key frameKey) []*Frame {
	if key.Func == nil || s.Frame.depth >= maxCallDepth {
		return nil
	}
	for f := s.Frame; f != nil; f = f.Caller.Frame {
		if f.Func == key.Func && f.Caller.Call == s.Call {
			return nil // recursion adds nothing
		}
	}
	key.Caller = s
	return []*Frame{s.Frame.program.frame(key)}
}

func (s Site) enterValue(function Value, entry entry) []*Frame {
	var frames []*Frame
	for _, origin := range function.Origins() {
		if origin.Kind != summary.Function {
			continue
		}
		key := frameKey{Func: s.Frame.program.funcs[origin.Name], outer: origin.Frame, entry: entry}
		if len(origin.Args) > 0 {
			key.receiver = origin.operand(0)
		}
		if key.Func != nil && key.Func.Parent != 0 && key.outer == nil {
			key.outer = s.Frame.find(key.Func.Package.function(key.Func.Parent))
		}
		frames = appendNew(frames, s.enter(key)...)
	}
	return frames
}

// dispatch follows the receiver to its types, and falls back on all implementations in view.
func (s Site) dispatch() []*Frame {
	p := s.Frame.program
	var frames []*Frame
	traced := true
	for _, origin := range s.Receiver().resolve() {
		switch declared := p.types[origin.Of]; {
		case origin.Kind == summary.Nil:
		case origin.Kind != summary.Boxed:
			traced = false
		case declared != nil && implements(declared, s.through()):
			method := p.method(origin.Of, s.Name())
			traced = traced && method != nil // else it is promoted from an embedded interface
			frames = appendNew(frames, s.enter(frameKey{Func: method, receiver: origin.operand(0), entry: fromCaller})...)
		}
	}
	if traced {
		return frames
	}
	for _, declared := range p.implementersOf(s.through()) {
		method := p.method(declared.Name, s.Name())
		if !slices.ContainsFunc(frames, func(f *Frame) bool { return f.Func == method }) {
			frames = append(frames, s.enter(frameKey{Func: method, receiver: s.Frame.Value(0), entry: fromCaller})...)
		}
	}
	return frames
}

// isEnteredAbove reports whether an earlier call of the same method on the path may run the function as well.
// Decorators each wrap any of the others, and would otherwise be walked in every order.
func (s Site) isEnteredAbove(target *Frame) bool {
	for above := s.Frame.Caller; above.Call != nil; above = above.Frame.Caller {
		if above.Callee == s.Callee && slices.ContainsFunc(above.Targets(), func(f *Frame) bool { return f.Func == target.Func }) {
			return true
		}
	}
	return false
}

// callbacks returns the functions that the call hands to code outside the project, which is taken to call them.
func (s Site) callbacks() []*Frame {
	var frames []*Frame
	for _, arg := range s.Call.Args {
		if arg.Callable {
			frames = append(frames, s.enterValue(s.Frame.Value(arg.Value), asCallback)...)
		}
	}
	return frames
}

// Sealed returns the site as a path of its own, which knows nothing that was not made on it.
func (s Site) Sealed() Site { return Site{s.Call, s.Frame.Sealed()} }

// Outward returns a sealed path again under each caller of its first function.
func (s Site) Outward() []Site {
	path := s.Path()
	var longer []Site
	for _, caller := range path[0].Frame.Callers() {
		site := caller.Sealed()
		for _, step := range path {
			targets := site.Targets()
			index := slices.IndexFunc(targets, func(f *Frame) bool { return f.Func == step.Frame.Func })
			if index < 0 {
				site = Site{}
				break
			}
			site = Site{step.Call, targets[index]}
		}
		if site.Call != nil {
			longer = append(longer, site)
		}
	}
	return longer
}

// All reports whether there are items and the test accepts each.
func All[T any](items []T, accepts func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !accepts(item) })
}

func appendNew[T comparable](items []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}
