package flow

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// The budgets of one question about a value. Past them the answer is Unknown.
const (
	maxNesting = 100
	maxOrigins = 200
	maxVisited = 2000
	// maxSteps counts the questions that it leads to as well.
	maxSteps = 20_000
)

// Value is a value on one path. Frame is nil for a constant.
type Value struct {
	*summary.Value
	Frame   *Frame
	pkg     *Package
	program *Program
}

// value returns a value of the package, in the frame of its function that is closest to near.
func (p *Program) value(pkg *Package, id summary.ValueID, near *Frame) Value {
	v := Value{Value: &pkg.Values[id], pkg: pkg, program: p}
	if fn := pkg.function(v.Func); fn != nil {
		if v.Frame = near.find(fn); v.Frame == nil {
			entry := fromAnyCaller
			if near.isSealed() {
				entry = sealed
			}
			v.Frame = p.start(fn, entry, near)
		}
	}
	return v
}

func (v Value) operand(index int) Value { return v.program.value(v.pkg, v.Args[index], v.Frame) }

func (v Value) unknown() Value { return v.program.value(v.pkg, 0, nil) }

// overrun is the Unknown that a search gives when its budget is spent.
var overrun = &summary.Value{Kind: summary.Unknown}

func (v Value) isOverrun() bool { return v.Value == overrun }

// comesOfOverrun also holds for an element or a field of such a value.
func (v Value) comesOfOverrun() bool {
	return v.isOverrun() || v.Kind == summary.Field && slices.ContainsFunc(v.Holder().Origins(), Value.isOverrun)
}

// Place returns where an Object is made.
func (v Value) Place() Place { return Place{v.pkg, v.Span} }

// Holder returns the value that a Field is taken from, or that a slice is AsLongAs.
func (v Value) Holder() Value { return v.operand(0) }

// Alternatives returns what a Union may be, one step back.
func (v Value) Alternatives() []Value {
	if v.Kind != summary.Union {
		return nil
	}
	alternatives, _ := v.sources()
	return alternatives
}

// Site returns the call that a Result or Filled value comes from.
func (v Value) Site() Site { return Site{v.Frame.Func.Calls[v.Call], v.Frame} }

// From reports whether the value is the result of a call from the set.
func (v Value) From(callees library.Set) bool {
	return v.Kind == summary.Result && v.Site().Is(callees)
}

// IsMessage reports whether the value has the type of a queue's messages.
func (v Value) IsMessage() bool {
	return v.Frame != nil && slices.ContainsFunc(v.Frame.Func.Messages, func(id summary.ValueID) bool { return &v.pkg.Values[id] == v.Value })
}

// IsUntraced reports whether nothing is known of where an origin comes from.
func (v Value) IsUntraced() bool {
	return v.Kind == summary.Unknown || v.Kind == summary.Param || v.Kind == summary.Result && v.Site().IsOutOfView()
}

// Makes reports whether an origin is where a struct of the type comes to be: a literal, or a variable or field
// of the project that nothing assigns.
func (v Value) Makes(typeName library.Symbol) bool {
	return v.Kind == summary.Object && v.Name == typeName || v.Struct == typeName && v.isProjects()
}

// isProjects reports whether the project declares a Global or a Field.
func (v Value) isProjects() bool {
	return v.program.types[v.Name.Owner()] != nil || v.program.byPath[string(v.Name.Owner())] != nil
}

// Same reports whether two origins may be one thing at run time.
func (v Value) Same(other Value) bool {
	if v.Kind == summary.Global || v.Kind == summary.Field && v.Name != summary.Element {
		return v.Kind == other.Kind && v.Name == other.Name
	}
	return v.Value == other.Value && v.Kind != summary.Unknown && v.Kind != summary.Nil
}

// Origins returns what the value may be, followed back through variables, fields, parameters and the project's
// functions: constants, objects, results of library calls, and values that cannot be followed further. Nil is
// left out, unless there is nothing else. The result is never empty.
func (v Value) Origins() []Value {
	resolved := v.resolve()
	if !slices.ContainsFunc(resolved, func(o Value) bool { return o.Kind == summary.Boxed || o.Kind == summary.Nil }) {
		return resolved
	}
	var origins []Value
	for _, origin := range resolved {
		inner := []Value{origin}
		if origin.Kind == summary.Boxed {
			inner = origin.operand(0).resolve()
		}
		for _, o := range inner {
			if o.Kind != summary.Nil {
				origins = append(origins, o)
			}
		}
	}
	if len(origins) == 0 {
		return resolved[:1]
	}
	return origins
}

// IsSlice reports whether an interface value surely holds a slice, or a pointer to one.
func (v Value) IsSlice() bool {
	return All(v.resolve(), func(o Value) bool { return o.Kind == summary.Boxed && o.Name == library.Slice })
}

// resolve is Origins, stopping at a value in an interface.
func (v Value) resolve() []Value {
	p := v.program
	if origins, ok := p.resolved[v]; ok {
		return origins
	}
	// A question that leads back to itself gets Unknown.
	if len(p.resolving) >= maxNesting || slices.Contains(p.resolving, v) {
		return []Value{v.unknown()}
	}
	// A value that belongs to no path is asked about once in all, so it has a budget of its own.
	ownBudget := len(p.resolving) == 0 || v.Frame == nil || v.Frame.depth == 0
	if spent := p.steps; ownBudget {
		p.steps = 0
		defer func() { p.steps = spent }()
	}
	p.resolving = append(p.resolving, v)
	origins := v.search()
	p.resolving = p.resolving[:len(p.resolving)-1]
	if len(origins) == 0 {
		origins = []Value{v.unknown()}
	}
	// An inner question may only have lacked the steps that the outer one had spent.
	if ownBudget || p.steps <= maxSteps {
		p.resolved[v] = origins
	}
	return origins
}

func (v Value) search() []Value {
	var origins []Value
	seen := map[Value]bool{v: true}
	for queue := []Value{v}; len(queue) > 0; queue = queue[1:] {
		if v.program.steps++; v.program.steps > maxSteps || len(seen) > maxVisited || len(origins) > maxOrigins {
			return []Value{{Value: overrun, pkg: v.pkg, program: v.program}}
		}
		next := queue[0]
		if next != v && next.isShared() && !slices.Contains(v.program.resolving, next) {
			origins = appendNew(origins, next.resolve()...)
			continue
		}
		sources, isOrigin := next.sources()
		if isOrigin {
			origins = appendNew(origins, next)
		}
		for _, source := range sources {
			if !seen[source] {
				seen[source] = true
				queue = append(queue, source)
			}
		}
	}
	return origins
}

// isShared reports whether many searches come by the value, so that its own answer is worth keeping.
func (v Value) isShared() bool { return v.Kind == summary.Global || v.Kind == summary.Param }

// sources goes one step back from a value. It also reports whether the value is an origin itself.
func (v Value) sources() (sources []Value, isOrigin bool) {
	switch v.Kind {
	case summary.Union:
		for i := range v.Args {
			sources = append(sources, v.operand(i))
		}
	case summary.Param:
		sources = v.Frame.argument(v)
	case summary.Result:
		site := v.Site()
		if library.Identities.Has(site.Callee) && v.Number == 0 {
			return []Value{site.Arg(0)}, false
		}
		// The text of an error could be that of any error type in view.
		if site.Name() == "Error" && len(site.Call.Args) == 0 && !site.Fallible {
			break
		}
		for _, target := range site.Targets() {
			sources = append(sources, target.Results(int(v.Number))...)
		}
	case summary.Filled:
		if v.Number > 0 && All(v.Site().Targets(), func(f *Frame) bool { return slices.Contains(f.Func.OnlyRead, int(v.Number)) }) {
			return nil, false // the variable keeps the value that it had
		}
	case summary.Global:
		// A library's variable, such as http.DefaultClient, may be set by one service of a module and not another.
		if v.isProjects() {
			for _, setting := range v.program.Settings(v.Name) {
				sources = append(sources, setting.Value)
			}
		}
	case summary.Field:
		if len(v.program.stores[v.Name]) > 0 && v.Holder().isAnyWith(v.Name) {
			return []Value{v.anyField()}, false
		}
		settings, complete := v.Holder().Field(v.Name)
		sources, isOrigin = v.readBy(settings), !complete
	}
	return sources, isOrigin || len(sources) == 0
}

func isContext(param Value) bool { return param.Name == library.Context }
