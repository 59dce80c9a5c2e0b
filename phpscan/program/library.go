package program

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Library gives meaning to the code that the project does not declare.
type Library interface {
	// Call evaluates a call that reaches no body in the project. If it declines, closures among the arguments
	// are taken to be called.
	Call(c *Call) (Value, bool)
	// Property reads a property that no class in the project declares.
	Property(w Walk, recv Value, name string, at Site) (Value, bool)
	// Store sees every write to a property or a static, and reports whether it takes the value over.
	Store(w Walk, store Store) bool
	// Typed returns the value of something known only by its class, or nil for a plain object.
	Typed(class *Class, element Value) Value
	// Injected returns what a container gives a parameter of a class's method, or nil if its type says as much.
	Injected(class *Class, method *Function, param *syntax.Param) Value
	// Element returns what a loop over one of the library's values yields.
	Element(v Value) Value
}

// Walk is a library's handle on the function being walked.
type Walk struct{ f *frame }

// Function returns the function being walked.
func (w Walk) Function() *Function { return w.f.fn }

// Interpreter returns the interpreter that is walking.
func (w Walk) Interpreter() *Interpreter { return w.f.in }

// This returns the value of $this.
func (w Walk) This() Value { return w.f.this }

// Scope returns the innermost construct round the walk's place in its function, or nil.
func (w Walk) Scope() *Scope { return w.f.scope }

// IsOff reports whether the settings in view keep this point of the function from being reached.
func (w Walk) IsOff() bool { return w.f.isOff }

// FollowsSettings reports whether the nearest branch is the one that the settings in view take.
func (w Walk) FollowsSettings() bool {
	if w.f.guard == nil || w.f.isOff {
		return false
	}
	_, leans := leaning(w.f.guard.Cond)
	return leans
}

// IsRepeated reports whether a while or for loop of the function holds this point.
func (w Walk) IsRepeated() bool {
	for scope := range w.f.scope.All() {
		if _, loops := scope.Node.(*syntax.Loop); loops {
			return true
		}
	}
	return false
}

// Emit records an effect at this point of the function.
func (w Walk) Emit(effect Effect) { w.f.record(Step{Effect: effect}) }

// Guard notes that whatever follows runs only if the condition allows.
func (w Walk) Guard(cond Value) {
	w.f.guard = &Guard{Cond: cond, Parent: w.f.guard}
	w.f.exits++
}

// Throw notes that the call may throw on purpose.
func (w Walk) Throw() { w.f.throws++ }

// Nest opens (1) or closes (-1) database transactions.
func (w Walk) Nest(by int, at Site) {
	w.f.transaction.Depth += by
	if by > 0 && at.File != nil && (w.f.transaction.Began == nil || w.f.transaction.Depth == by) {
		w.f.transaction.Began = &at
	}
}

// Within runs do in a scope of the given kind.
func (w Walk) Within(kind ScopeKind, tag Effect, do func()) {
	w.f.scope = &Scope{Kind: kind, Tag: tag, Parent: w.f.scope}
	do()
	w.f.scope = w.f.scope.Parent
}

// Guarded runs do as code that the condition can keep from running.
func (w Walk) Guarded(cond Value, do func()) {
	outer := w.f.guard
	w.f.guard = &Guard{Cond: cond, Parent: outer}
	do()
	w.f.guard = outer
}

// Under is Guarded in a branch of its own.
func (w Walk) Under(cond Value, do func()) {
	w.Guarded(cond, func() { w.Within(InBranch, nil, do) })
}

// Outcome is what a call gives back: its result, and its first argument as the callee left it.
type Outcome struct{ Result, Subject Value }

// Invoke calls a closure, a callable array or string, or an invokable object.
func (w Walk) Invoke(callable Value, at Site, args ...Value) Outcome {
	c := w.f.newCall(at, positional(args))
	result := w.f.callValue(c, callable)
	return c.outcome(result)
}

// InvokeSpread is Invoke with the entries of an array as arguments.
func (w Walk) InvokeSpread(callable Value, at Site, args Value) Value {
	c := w.f.newCall(at, nil)
	c.spread(args, at)
	return w.f.callValue(c, callable)
}

// Method calls a method by name, as PHP would.
func (w Walk) Method(recv Value, name string, at Site, args ...Arg) Outcome {
	c := w.f.newCall(at, args)
	c.Form, c.Name = MethodForm, syntax.Name{Text: name, Key: strings.ToLower(name)}
	return c.outcome(w.f.callMethod(c, recv))
}

// Apply calls a method of the project on any receiver, and returns the receiver as the method left it.
func (w Walk) Apply(fn *Function, this Value, static *Class, at Site, args ...Arg) (result, after Value) {
	c := w.f.newCall(at, args)
	c.Recv = this
	result = w.f.apply(c, target{fn: fn, this: this, static: static})
	if c.updated != nil {
		this = c.updated
	}
	return result, this
}

// Inject is Apply with the parameters that are left out filled by their types, as a container would.
func (w Walk) Inject(fn *Function, this Value, static *Class, at Site, args ...Arg) {
	c := w.f.newCall(at, args)
	c.autowire = true
	w.f.apply(c, target{fn: fn, this: this, static: static})
}

// New constructs an object. Parameters left out are filled by their types, as a container would.
func (w Walk) New(class *Class, at Site, args ...Arg) Value {
	c := w.f.newCall(at, args)
	c.autowire = true
	return w.f.construct(c, class)
}

// Form tells the ways of calling apart.
type Form uint8

// The forms of a call. A parent:: or self:: call with an object in hand is a MethodForm.
const (
	FunctionForm Form = iota
	MethodForm
	StaticForm
	NewForm
)

// Arg is one evaluated argument.
type Arg struct {
	Name  string
	Value Value
	// Expr is nil when a library made the argument up.
	Expr syntax.Expr
	Site Site
}

func positional(values []Value) []Arg {
	args := make([]Arg, len(values))
	for i, v := range values {
		args[i].Value = v
	}
	return args
}

// Call is one call being evaluated. Neither it nor its Args may be kept once the library has answered.
type Call struct {
	Walk
	Form Form
	// Name is empty when it is computed and unknown. A function's name has no namespace.
	Name syntax.Name
	// Recv is a method's receiver. Class is that of a static call or a new.
	Recv  Value
	Class *Class
	Args  []Arg
	// HasUnknownArgs says that an unknown list was spread after Args.
	HasUnknownArgs bool
	// Site is the called name.
	Site Site

	autowire bool
	updated  Value
	chained  bool
}

// IsByContainer reports whether a library makes the call, filling in the arguments as a container would.
func (c *Call) IsByContainer() bool { return c.autowire }

// Param finds the argument at a position or under a name.
func (c *Call) Param(i int, name string) (Arg, bool) {
	if i < len(c.Args) && c.Args[i].Name == "" {
		return c.Args[i], true
	}
	for _, arg := range c.Args {
		if arg.Name != "" && arg.Name == name {
			return arg, true
		}
	}
	return Arg{}, false
}

// SortNamed puts the named arguments in the order of the parameters, if all of them are among those.
func (c *Call) SortNamed(parametersOf map[string][]string) {
	first := slices.IndexFunc(c.Args, func(arg Arg) bool { return arg.Name != "" })
	if first < 0 {
		return
	}
	position := func(arg Arg) int { return slices.Index(parametersOf[c.Name.Key], arg.Name) }
	if !slices.ContainsFunc(c.Args[first:], func(arg Arg) bool { return position(arg) < 0 }) {
		c.Args = slices.Clone(c.Args)
		slices.SortFunc(c.Args[first:], func(a, b Arg) int { return position(a) - position(b) })
	}
}

// Arg returns the value of the argument written at a position, or nil.
func (c *Call) Arg(i int) Value {
	if i >= 0 && i < len(c.Args) {
		return c.Args[i].Value
	}
	return nil
}

// Values lists the arguments' values.
func (c *Call) Values() []Value {
	values := make([]Value, len(c.Args))
	for i, arg := range c.Args {
		values[i] = arg.Value
	}
	return values
}

// Chain says that the method changed its receiver to the given value and returns it.
func (c *Call) Chain(recv Value) Value {
	c.updated, c.chained = recv, true
	return recv
}

// Change says that the method changed its receiver to the given value.
func (c *Call) Change(recv Value) { c.updated = recv }

// Construct makes an object from this call's own arguments.
func (c *Call) Construct(class *Class) Value {
	inner := c.f.newCall(c.Site, c.Args)
	inner.HasUnknownArgs = c.HasUnknownArgs
	return c.f.construct(inner, class)
}

// SetArg says that the call changed the handle that it was given at a position.
func (c *Call) SetArg(i int, v Value) {
	if i < len(c.Args) {
		c.Args[i].Value = v
		c.f.writeBack(c.Args[i].Expr, v)
	}
}

// InvokeClosures calls every closure and [$object, 'method'] pair among the arguments with the given values.
func (c *Call) InvokeClosures(args ...Value) Value {
	var result Choice
	for _, arg := range c.Args {
		if _, ok := As[*Closure](arg.Value); ok || isBoundMethod(arg.Value) {
			result.Add(c.Invoke(arg.Value, c.Site, args...).Result)
		}
	}
	return result.Value()
}

func isBoundMethod(v Value) bool {
	pair, ok := v.(*Array)
	if !ok || len(pair.Entries) != 2 || !pair.IsList() {
		return false
	}
	object, isObject := pair.Entries[0].Value.(*Object)
	name, isName := AsString(pair.Entries[1].Value)
	return isObject && isName && object.Class.Method(strings.ToLower(name)) != nil
}

func (c *Call) outcome(result Value) Outcome { return Outcome{Result: result, Subject: c.Arg(0)} }
