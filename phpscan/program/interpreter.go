package program

import (
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Mode says how an Interpreter treats conditions on settings.
type Mode uint8

const (
	// AllPaths walks every branch that some deployment could take.
	AllPaths Mode = iota
	// OnePath decides every condition that it can, as for a config file.
	OnePath
)

// Interpreter works out values and effects without running anything. It is not safe for concurrent use.
type Interpreter struct {
	Program *Program
	library Library
	mode    Mode

	functions      map[functionKey]*functionState
	summaries      []*Summary
	constants      map[syntax.Expr]Value
	initial        map[*Class]*Object
	captures       map[*syntax.Closure][]string
	called         map[*syntax.Func][]Site
	wanted         map[string]bool
	opener         string
	course         course
	depth, nesting int
	// The first openCalls of calls are being evaluated.
	calls     []*callSlot
	openCalls int
	// The first openFrames of frames are being walked.
	frames     []*frame
	openFrames int
	locals     locals
	// spareScopes are those of branches that had no step, and so that nothing refers to.
	spareScopes  []*Scope
	literals     [2048]knownString
	spareScalars []Scalar
}

// target is a function with what it runs on.
type target struct {
	fn       *Function
	this     Value
	static   *Class
	captured []Field
	byRef    []string
	manner   manner
	given    givenSet
}

// NewInterpreter returns an interpreter that remembers what it has walked.
func NewInterpreter(p *Program, library Library, mode Mode) *Interpreter {
	return &Interpreter{
		Program: p, library: library, mode: mode,
		functions: map[functionKey]*functionState{},
		constants: map[syntax.Expr]Value{},
		initial:   map[*Class]*Object{},
		captures:  map[*syntax.Closure][]string{},
		called:    map[*syntax.Func][]Site{},
	}
}

// Summaries lists everything that has been walked and has steps.
func (in *Interpreter) Summaries() []*Summary { return in.summaries }

// Run walks a function as an entry point. Parameters left out, and a nil receiver, are known by their types.
func (in *Interpreter) Run(fn *Function, this Value, args ...Value) *Summary {
	return in.enter(in.entryTarget(fn, this), args)
}

// CalledOn lists where the objects were made on which any walk so far has seen a skim's wanted method called from
// outside its class. An object that is known only by its type has the zero Site.
func (in *Interpreter) CalledOn(method *Function) []Site { return in.called[method.Decl] }

func (in *Interpreter) entryTarget(fn *Function, this Value) target {
	t := target{fn: fn, this: this, static: fn.Self}
	if object, ok := this.(*Object); ok {
		t.static = object.Class
	} else if this == nil && fn.Self != nil && !fn.Decl.Modifiers.Has(syntax.Static) {
		t.this = in.instance(fn.Self, nil)
	}
	return t
}

// RunStatic is Run for a static method called on the given class.
func (in *Interpreter) RunStatic(fn *Function, class *Class) *Summary {
	return in.enter(target{fn: fn, static: class}, nil)
}

// RunClosure is Run for a closure.
func (in *Interpreter) RunClosure(closure *Closure, args ...Value) *Summary {
	return in.enter(closure.target(), args)
}

func (in *Interpreter) enter(t target, args []Value) *Summary {
	params := make([]Value, len(t.fn.Decl.Params))
	copy(params, args)
	return in.summarise(t, params, true)
}

// Aside lends a Walk outside any function, to construct an object or call a method. Its effects are dropped.
func (in *Interpreter) Aside(at Site) Walk { return Walk{in.scratch(at.File, nil)} }

// Record is Aside that keeps the steps.
func (in *Interpreter) Record(at Site, do func(Walk)) *Summary {
	f := in.scratch(at.File, nil)
	do(Walk{f})
	return f.summary
}

var noCode = &syntax.Func{}

func (in *Interpreter) scratch(file *File, self *Class) *frame {
	fn := &Function{Decl: noCode, File: file, Owner: self, Self: self}
	return &frame{in: in, fn: fn, static: self, shared: &functionState{}, summary: &Summary{Function: fn}, isScratch: true}
}

// Constant evaluates a constant expression, such as a default or an attribute's argument, of a class.
func (in *Interpreter) Constant(owner *Class, expr syntax.Expr) Value {
	return in.constant(owner.File, owner, expr)
}

func (in *Interpreter) constant(file *File, self *Class, expr syntax.Expr) Value {
	switch expr := expr.(type) {
	case *syntax.Null:
		return nullValue
	case *syntax.Bool:
		return BoolValue(expr.Value)
	}
	v, known := in.constants[expr]
	if known || in.depth > maxDepth {
		return v
	}
	// A constant that is defined by itself finds this entry, and is unknown.
	in.constants[expr] = nil
	in.depth++
	v = in.scratch(file, self).eval(expr)
	in.depth--
	in.constants[expr] = v
	return v
}

func (c *Closure) target() target {
	return target{fn: c.Function, this: c.This, static: c.static, captured: c.Captured, byRef: c.byRef}
}
