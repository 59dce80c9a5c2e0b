package program

import (
	"iter"
	"slices"
)

// Visit is one step as an entry point reaches it.
type Visit struct {
	Step *Step
	// In is the function that holds the step; Caller is the call that led there, or nil in the entry point.
	In     *Function
	Caller *Visit
	// Order grows along the run.
	Order int
}

// Trace lists the effects that a run of the steps can have, in order. Each function is entered once, by
// its shortest call path.
func Trace(in *Function, steps []Step) []Visit { return TraceWithout(in, steps, nil) }

// TraceWithout is Trace with some steps left out.
func TraceWithout(in *Function, steps []Step, leftOut map[*Step]bool) []Visit {
	t := tracer{entered: map[*Summary]*Step{}, leftOut: leftOut}
	for queue := [][]Step{steps}; len(queue) > 0; queue = queue[1:] {
		for i := range queue[0] {
			if step := &queue[0][i]; step.Callee == nil {
				t.effects++
			} else if t.entered[step.Callee] == nil && !leftOut[step] {
				t.entered[step.Callee] = step
				queue = append(queue, step.Callee.Steps)
			}
		}
	}
	t.visits = make([]Visit, 0, t.effects)
	t.walk(in, steps, nil)
	return t.visits
}

type tracer struct {
	entered map[*Summary]*Step
	leftOut map[*Step]bool
	effects int
	visits  []Visit
}

func (t *tracer) walk(in *Function, steps []Step, caller *Visit) {
	for i := range steps {
		visit := Visit{Step: &steps[i], In: in, Caller: caller, Order: len(t.visits)}
		if callee := steps[i].Callee; callee == nil && !t.leftOut[visit.Step] {
			t.visits = append(t.visits, visit)
		} else if callee != nil && t.entered[callee] == visit.Step {
			// A recursive call leads back to these steps.
			delete(t.entered, callee)
			t.walk(callee.Function, callee.Steps, new(visit))
		}
	}
}

// Path lists the calls that lead to the step, outermost first.
func (v *Visit) Path() []*Visit {
	var path []*Visit
	for call := v.Caller; call != nil; call = call.Caller {
		path = append(path, call)
	}
	slices.Reverse(path)
	return path
}

// Entry returns the function that the first call on the way to the step enters, or else the step's own.
func (v *Visit) Entry() *Function {
	for v.Caller != nil && v.Caller.Caller != nil {
		v = v.Caller
	}
	return v.In
}

// Depth counts the calls that lead to the step.
func (v *Visit) Depth() int {
	depth := 0
	for call := v.Caller; call != nil; call = call.Caller {
		depth++
	}
	return depth
}

// Scopes yields the scopes round the step and round the calls that lead to it, innermost first.
func (v *Visit) Scopes() iter.Seq[*Scope] {
	return func(yield func(*Scope) bool) {
		for at := v; at != nil; at = at.Caller {
			for scope := range at.Step.Scope.All() {
				if !yield(scope) {
					return
				}
			}
		}
	}
}

// Within reports whether any scope on the way to the step is of the given kind.
func (v *Visit) Within(kind ScopeKind) bool {
	for scope := range v.Scopes() {
		if scope.Kind == kind {
			return true
		}
	}
	return false
}

// Guards yields the guards on the way to the step, innermost first, each with the scope of the step or call under it.
func (v *Visit) Guards() iter.Seq2[*Guard, *Scope] {
	return func(yield func(*Guard, *Scope) bool) {
		for at := v; at != nil; at = at.Caller {
			for guard := at.Step.Guard; guard != nil; guard = guard.Parent {
				if !yield(guard, at.Step.Scope) {
					return
				}
			}
		}
	}
}

// Conditions yields every condition that can keep the step from running.
func (v *Visit) Conditions() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for guard := range v.Guards() {
			if !yield(guard.Cond) {
				return
			}
		}
	}
}

// Transaction returns the outermost transaction that is open at the step, or nil.
func (v *Visit) Transaction() *Site {
	var open Transaction
	for at := v; at != nil; at = at.Caller {
		open.Depth += at.Step.Transaction.Depth
		if at.Step.Transaction.Depth > 0 {
			open.Began = at.Step.Transaction.Began
		}
	}
	if open.Depth <= 0 {
		return nil
	}
	return open.Began
}

// Precedes reports whether the other step can run after this one.
func (v *Visit) Precedes(other *Visit) bool {
	if v.Order >= other.Order {
		return false
	}
	mine, theirs := append(v.Path(), v), append(other.Path(), other)
	for i := range min(len(mine), len(theirs)) {
		if mine[i].Step != theirs[i].Step {
			return !mine[i].Step.Scope.excludes(theirs[i].Step.Scope)
		}
	}
	return true
}
