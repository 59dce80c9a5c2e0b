package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// state is what changes along a path through a function.
type state struct {
	vars        []Value
	this        Value
	transaction Transaction
	// isOff marks a path that the settings in view do not take. Its effects count, and its scalars give way.
	isOff bool
}

// meet gathers the states of the paths that reach one point.
type meet struct {
	state
	reached bool
}

// add takes the state over; the caller must not change it afterwards.
func (m *meet) add(s state) {
	if !m.reached {
		m.state, m.reached = s, true
		return
	}
	join := Join
	if m.isOff != s.isOff {
		if join = favouring; m.isOff {
			m.state, s = s, m.state
		}
	}
	for len(m.vars) < len(s.vars) {
		m.vars = append(m.vars, nil)
	}
	for i := range m.vars {
		var other Value
		if i < len(s.vars) {
			other = s.vars[i]
		}
		if m.vars[i] != other {
			m.vars[i] = join(m.vars[i], other)
		}
	}
	m.this = join(m.this, s.this)
	// A transaction that is open on one path only is not known to be open.
	if s.transaction.Depth < m.transaction.Depth {
		m.transaction = s.transaction
	}
}

// favouring joins the value of a path that the settings take with that of one which they do not.
func favouring(taken, off Value) Value {
	if scalar, ok := taken.(*Scalar); ok && scalar.Kind != Null {
		if _, ok := off.(*Scalar); ok && !same(taken, off) {
			return scalar.With(Configured, nil)
		}
	}
	if _, isCase := caseName(taken); isCase && !same(taken, off) {
		taken = stored(taken)
	}
	mine, isObject := taken.(*Object)
	theirs, areObjects := off.(*Object)
	if !isObject || !areObjects || mine == theirs || mine.Class != theirs.Class {
		return Join(taken, off)
	}
	var kept []Field
	for _, field := range theirs.Fields {
		if _, isScalar := field.Value.(*Scalar); !isScalar {
			kept = append(kept, field)
		}
	}
	return Join(mine, mine.With(kept...))
}

// frame is one walk through one function.
type frame struct {
	state
	in      *Interpreter
	fn      *Function
	static  *Class
	shared  *functionState
	summary *Summary
	given   givenSet
	// These three are for Skim. made lists an entry's closures.
	manner     manner
	passesOver bool
	made       []*Closure

	scope *Scope
	guard *Guard
	// exits counts the returns, throws and jumps met, and throws the throws alone.
	exits, throws int
	// offThrows counts the throws that only another environment reaches.
	offThrows int
	// discarded is the expression of the statement in hand, whose value goes nowhere.
	discarded   syntax.Expr
	evaluations int

	isScratch         bool
	hasTestedProperty bool
	inputs            []input
	staticLocals      []string
	// result is what the paths that the settings take return, and offResult what the others do.
	result, offResult                  Choice
	yields                             Choice
	returnsThisSometimes, returnsOther bool
	returned                           meet
	// jumped gathers the paths that break out of, or continue, the innermost loop or switch.
	jumped *meet
}

// input is a parameter or a captured variable, with the value that it came with.
type input struct {
	name  string
	value Value
	// isRebound says that the variable was assigned, and no longer holds the caller's object.
	isRebound bool
}

// isInOtherEnvironment reports whether the nearest branch is ruled out by the library alone, as one for tests is.
// A setting that has an origin may be an example's.
func (f *frame) isInOtherEnvironment() bool {
	if !f.isOff || f.guard == nil {
		return false
	}
	test, ok := f.guard.Cond.(*Scalar)
	return ok && test.Certainty == Configured && test.Origin == nil
}

func (f *frame) at(node syntax.Node) Site { return f.fn.File.At(node) }

func (f *frame) get(name string) Value {
	if name == "this" {
		return f.this
	}
	if slot := f.shared.slots.find(name); slot >= 0 && slot < len(f.vars) {
		return f.vars[slot]
	}
	return nil
}

func (f *frame) set(name string, v Value) {
	if name == "this" {
		f.this = v
		return
	}
	slot := f.shared.slots.find(name)
	if slot < 0 {
		if v == nil {
			return
		}
		slot = f.shared.slots.add(name)
	}
	if slot >= cap(f.vars) {
		f.vars = f.copyVars(max(2*slot+4, len(f.shared.slots.names)))
	}
	for len(f.vars) <= slot {
		f.vars = append(f.vars, nil)
	}
	f.vars[slot] = v
}

func (f *frame) record(step Step) {
	step.Scope, step.Guard, step.Transaction = f.scope, f.guard, f.transaction
	f.summary.Steps = append(f.summary.Steps, step)
	// Whoever reads the step goes through its guards.
	guards := 0
	for guard := f.guard; guard != nil; guard = guard.Parent {
		guards++
	}
	f.spendOn(guards)
}

func (f *frame) run(t target, params []Value) {
	for _, captured := range t.captured {
		f.inputs = append(f.inputs, input{name: captured.Name, value: captured.Value})
		f.set(captured.Name, captured.Value)
	}
	for i, param := range f.fn.Decl.Params {
		v := f.conform(params[i], param.Type, param.Doc)
		f.set(param.Name, v)
		f.inputs = append(f.inputs, input{name: param.Name, value: v})
		if object, ok := f.this.(*Object); ok && param.Promoted {
			f.summary.dependence.touch(param.Name)
			f.this = object.With(Field{Name: param.Name, Value: stored(v), Site: f.at(param)})
		}
	}
	if f.block(f.fn.Body()) {
		f.addResult(nullValue)
		f.returnsOther = true
		f.returned.add(f.state)
	}
	f.skimUncalled()
	f.state = f.returned.state
	f.finish(t)
}

func (f *frame) finish(t target) {
	s := f.summary
	s.Result = f.finalResult()
	s.dependence.isWhole = s.dependence.isWhole || f.returnsThisSometimes && f.returnsOther
	s.throws = f.throws > 0
	s.done, s.thisDigest = true, s.dependence.digest(t.this)
	if !f.returned.reached {
		return
	}
	s.returnsThis = !f.returnsOther
	s.transaction = f.transaction
	before, wasObject := t.this.(*Object)
	if after, ok := f.this.(*Object); ok && wasObject {
		s.ThisChanges = after.changesFrom(before)
	} else if f.this != t.this {
		s.thisAfter = f.this
	}
	for _, input := range f.inputs {
		if v := f.get(input.name); v != input.value && f.isShared(t, input, v) {
			s.changed = append(s.changed, Field{Name: input.name, Value: v})
		}
	}
}

// isShared reports whether the caller sees a change to an input: any change by reference, else one to a handle.
func (f *frame) isShared(t target, given input, v Value) bool {
	name := given.name
	if slices.Contains(t.byRef, name) || slices.ContainsFunc(f.fn.Decl.Params, func(p *syntax.Param) bool { return p.ByRef && p.Name == name }) {
		return true
	}
	_, isArray := As[*Array](v)
	return !isArray && !given.isRebound
}

func (f *frame) addResult(v Value) {
	if f.isOff {
		f.offResult.Add(v)
	} else {
		f.result.Add(v)
	}
}

func (f *frame) finalResult() Value {
	if f.fn.Decl.IsGenerator {
		return ListOf(f.yields.Value())
	}
	result := f.result.Value()
	if !f.result.filled {
		result = f.offResult.Value()
	} else if f.offResult.filled {
		result = favouring(result, f.offResult.Value())
	}
	if union, ok := result.(*Union); ok && f.tellsOfConditions(union) {
		conds := []Value{result}
		for guard := f.guard; guard != nil; guard = guard.Parent {
			conds = append(conds, guard.Cond)
		}
		if derived := Derive(conds...); derived != nil {
			result = Join(result, derived)
		}
	}
	return f.conform(result, f.fn.Decl.Result, f.fn.Decl.DocResult)
}

// tellsOfConditions reports whether a function answers yes or no, or gives null unless a verdict goes its way.
func (f *frame) tellsOfConditions(result *Union) bool {
	if slices.ContainsFunc(result.Options, isBool) {
		return true
	}
	if !slices.ContainsFunc(result.Options, IsNull) {
		return false
	}
	for guard := f.guard; guard != nil; guard = guard.Parent {
		if DependsOn[Verdict](guard.Cond) {
			return true
		}
	}
	return false
}

func isBool(v Value) bool {
	scalar, ok := v.(*Scalar)
	return ok && scalar.Kind == Bool
}

// stored returns a value as it reads back from a variable or property.
func stored(v Value) Value {
	if scalar, ok := v.(*Scalar); ok && scalar.Certainty == Fixed {
		return scalar.With(Assigned, nil)
	}
	if v == leftOutArray {
		return &Array{}
	}
	if name, ok := caseName(v); ok && name.Certainty == Fixed {
		return v.(*Object).With(Field{Name: "name", Value: name.With(Assigned, nil)})
	}
	return v
}
