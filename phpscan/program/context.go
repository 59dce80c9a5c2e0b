package program

import (
	"slices"
	"sort"
	"strings"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// A function is walked once for each context: a receiver and arguments. After so many, less of the context is
// kept, so that the work stays in proportion to the code. Short functions, which most often pass a value through,
// get the most.
const (
	exactBytes  = 12_000
	maxContexts = 512
)

// exactContexts is how many contexts of a function are kept in full; twice as many keep their shapes.
func exactContexts(fn *Function) int {
	return min(max(exactBytes/int(fn.Decl.End-fn.Decl.Start+1), 2), maxContexts/8)
}

type functionKey struct {
	decl   *syntax.Func
	static *Class
	manner manner
}

// functionState is what the walks of one function share.
type functionState struct {
	// needed holds the variables that a skim works out.
	needed map[string]bool
	// assignments and loops are worked out on first use.
	assignments map[string]assignments
	loops       map[syntax.Node]*loopBody
	slots       slots
	// selectors are the variables that a switch or a match tests, that an if compares with a text or that name a
	// method, worked out on first use.
	selectors map[string]bool
	// contexts are sorted by digest, then by age.
	contexts []context
	active   int
}

// context is one walk of a function.
type context struct {
	digest  Digest
	summary *Summary
}

// digest covers a context but for the receiver's properties, which Summary.serves weighs.
func (t target) digest(params []Value) Digest {
	digest := Digest(t.given)
	if object, ok := t.this.(*Object); ok {
		digest = digest.Class(object.Class).Flag(object.IsExact)
	}
	for _, v := range params {
		digest = digest.Value(v)
	}
	for _, captured := range t.captured {
		digest = digest.Value(captured.Value)
	}
	return digest
}

// widened returns the context with each value passed through keep.
func (t target) widened(params []Value, keep func(Value) Value) (target, []Value) {
	t.this = keep(t.this)
	t.captured = slices.Clone(t.captured)
	for i := range t.captured {
		t.captured[i].Value = keep(t.captured[i].Value)
	}
	params = slices.Clone(params)
	for i := range params {
		params[i] = keep(params[i])
	}
	return t, params
}

// keepSelectors puts back the literal arguments that pick what a function does. Without them every caller would seem
// to take every arm, and none to reach the class that it names.
func (s *functionState) keepSelectors(fn *Function, widened, given []Value) {
	for i, param := range fn.Decl.Params[:min(len(given), len(fn.Decl.Params))] {
		scalar, isScalar := given[i].(*Scalar)
		if !isScalar {
			continue
		}
		if s.selectors == nil {
			s.selectors = selectorsOf(fn)
		}
		if s.selectors[param.Name] || isHTTPVerb(scalar) || len(s.contexts) < worthOf(scalar)*exactContexts(fn) {
			widened[i] = given[i]
		}
	}
}

// worthOf says for how many times a function's exact contexts an argument is kept. A flag picks a branch, and one
// helper may be given the name of each of an app's models.
func worthOf(arg *Scalar) int {
	switch {
	case arg.Kind == Bool:
		return 4
	case strings.Contains(arg.text, `\`):
		return 32
	}
	return 0
}

// isHTTPVerb recognises the argument by which a client's one wrapper tells a read from a write.
func isHTTPVerb(v Value) bool {
	text, _ := AsString(v)
	return slices.ContainsFunc([]string{"get", "post", "put", "patch", "delete"}, func(verb string) bool { return strings.EqualFold(text, verb) })
}

func selectorsOf(fn *Function) map[string]bool {
	selectors := map[string]bool{}
	fn.Inspect(func(node syntax.Node) bool {
		var subject syntax.Expr
		switch node := node.(type) {
		case *syntax.Switch:
			subject = node.Subject
		case *syntax.Match:
			subject = node.Subject
		case *syntax.If:
			subject = comparedWithText(node.Cond)
		case *syntax.MethodCall:
			subject = node.Dynamic
		case *syntax.StaticCall:
			subject = node.Dynamic
		}
		if variable, ok := subject.(*syntax.Var); ok {
			selectors[variable.Name] = true
		}
		return true
	})
	return selectors
}

// comparedWithText returns the left side of a condition such as $direction === 'in', or nil.
func comparedWithText(cond syntax.Expr) syntax.Expr {
	if test, ok := cond.(*syntax.Binary); ok && test.Op >= syntax.OpEqual && test.Op <= syntax.OpNotIdentical {
		if text, isText := test.Right.(*syntax.String); isText && text.Value != "" {
			return test.Left
		}
	}
	return nil
}

// shapeOf drops plain data and keeps objects, closures and a library's values.
func shapeOf(v Value) Value {
	switch v := v.(type) {
	case *Scalar:
		// Without it, an argument that is left out would count as given.
		if v.Kind == Null {
			return nullValue
		}
		return nil
	case *Derived, Fact:
		return nil
	case *Array:
		if _, ok := As[*Object](v.Element()); !ok && v != leftOutArray {
			return nil
		}
	case *Union:
		return v.Map(shapeOf)
	}
	return v
}

// classOf is shapeOf without what is known of an object's properties.
func classOf(v Value) Value {
	switch v := v.(type) {
	case *Object:
		return InstanceOf(v.Class)
	case *Array:
		return nil
	case *Union:
		return v.Map(classOf)
	}
	return shapeOf(v)
}

func nothingOf(v Value) Value {
	if object, ok := v.(*Object); ok && !object.IsExact {
		return InstanceOf(object.Class)
	}
	return nil
}

func (in *Interpreter) stateOf(t target) *functionState {
	key := functionKey{t.fn.Decl, t.static, t.manner}
	state := in.functions[key]
	if state == nil {
		state = &functionState{}
		in.functions[key] = state
	}
	return state
}

func (s *functionState) find(digest Digest, this Value) *Summary {
	first := sort.Search(len(s.contexts), func(i int) bool { return s.contexts[i].digest >= digest })
	for _, walked := range s.contexts[first:] {
		if walked.digest != digest {
			break
		}
		if walked.summary.serves(this) {
			return walked.summary
		}
	}
	return nil
}

func (s *functionState) add(walked context) {
	end := sort.Search(len(s.contexts), func(i int) bool { return s.contexts[i].digest > walked.digest })
	s.contexts = slices.Insert(s.contexts, end, walked)
}

// summarise returns the summary of a function in a context. While the function is being walked, a recursive
// call gets the unfinished summary: its steps are complete by the time they are read, and its result is unknown.
func (in *Interpreter) summarise(t target, params []Value, isEntry bool) *Summary {
	state := in.stateOf(t)
	digest := t.digest(params)
	for _, level := range [...]struct {
		contexts, active int
		keep             func(Value) Value
		keepsSelectors   bool
	}{{exactContexts(t.fn), 1, shapeOf, true}, {2 * exactContexts(t.fn), 3, classOf, true}, {maxContexts, 6, nothingOf, false}} {
		if summary := state.find(digest, t.this); summary != nil {
			return summary
		}
		if isEntry || len(state.contexts) < level.contexts && state.active < level.active {
			break
		}
		given := params
		t, params = t.widened(given, level.keep)
		if level.keepsSelectors {
			state.keepSelectors(t.fn, params, given)
		} else {
			t.given = 0
		}
		digest = t.digest(params)
	}
	if summary := state.find(digest, t.this); summary != nil {
		return summary
	}
	summary := &Summary{Function: t.fn, this: t.this}
	if in.depth > maxDepth {
		t.fn.File.refuse(t.fn.Site().Span, "calls nest more than 1,000 deep here")
		summary.done = true
		return summary
	}
	state.add(context{digest, summary})
	state.active++
	in.depth++
	in.walkFunction(t, params, state, summary)
	in.depth--
	state.active--
	if len(summary.Steps) > 0 {
		in.summaries = append(in.summaries, summary)
	}
	return summary
}
