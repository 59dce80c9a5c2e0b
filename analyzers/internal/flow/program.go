// Package flow joins package summaries into one program, and answers what the rules ask of it: where a value comes
// from, what a call may run, and which calls a handler reaches. What it cannot work out is Unknown.
package flow

import (
	"cmp"
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// Package is a summary with its place among the project's packages.
type Package struct {
	*summary.Package
	// Imports are the paths of the project's packages that it imports, directly or not.
	Imports []string
	funcs   []*Func
}

// Sees reports whether p imports other, directly or not.
func (p *Package) Sees(other *Package) bool { return slices.Contains(p.Imports, other.Path) }

// Func is a function of the project.
type Func struct {
	*summary.Func
	Package *Package
}

func (p *Package) function(id summary.FuncID) *Func {
	if id == 0 {
		return nil
	}
	return p.funcs[id-1]
}

// Place is a span of a package's source.
type Place struct {
	Package *Package
	summary.Span
}

// IsZero reports whether the place is nowhere in the source.
func (p Place) IsZero() bool { return p.Line == 0 }

// Source returns the file of the place.
func (p Place) Source() summary.File { return p.Package.Files[p.File] }

type callRef struct {
	fn   *Func
	call *summary.Call
}

type storeRef struct {
	pkg   *Package
	store *summary.Store
}

type valueRef struct {
	pkg *Package
	id  summary.ValueID
}

// writeKey is a field, or summary.Element with the elements' type.
type writeKey struct{ name, of library.Symbol }

// Program is the part of a project that is in view. It caches its answers, so it serves one goroutine at a time.
type Program struct {
	// Scope holds all packages, each after those that it imports.
	Scope
	byPath map[string]*Package
	funcs  map[library.Symbol]*Func
	types  map[library.Symbol]*summary.Type
	// withMethod holds the types by the names of their methods.
	withMethod map[string][]*summary.Type
	// calls are by callee, and invocations (calls through an interface) by method name.
	calls       map[library.Symbol][]callRef
	invocations map[string][]callRef
	// stores are by field or variable. writes are those among them that go through a pointer.
	stores map[library.Symbol][]storeRef
	writes map[writeKey][]storeRef
	// feeders are the functions that send each type on a channel.
	feeders map[library.Symbol][]*Func
	// loose are the pointers to each struct type that writes may go through unseen.
	loose map[library.Symbol][]valueRef
	// notable are the calls that a handler's walk has to look at.
	notable  map[*Func][]*summary.Call
	handlers []*Handler

	linked       map[*Package][]*Package
	frames       map[frameKey]*Frame
	targets      map[Site][]*Frame
	implementers map[*summary.Type][]*summary.Type
	fields       map[library.Symbol]Value
	resolved     map[Value][]Value
	unfollowed   []Place
	// resolving are the values of the questions under way, and steps what they have spent.
	resolving []Value
	steps     int
}

// Link makes a program of the packages and finds its handlers.
func Link(packages []*Package) *Program {
	p := &Program{
		byPath:       map[string]*Package{},
		funcs:        map[library.Symbol]*Func{},
		types:        map[library.Symbol]*summary.Type{},
		withMethod:   map[string][]*summary.Type{},
		calls:        map[library.Symbol][]callRef{},
		invocations:  map[string][]callRef{},
		stores:       map[library.Symbol][]storeRef{},
		writes:       map[writeKey][]storeRef{},
		feeders:      map[library.Symbol][]*Func{},
		loose:        map[library.Symbol][]valueRef{},
		notable:      map[*Func][]*summary.Call{},
		linked:       map[*Package][]*Package{},
		frames:       map[frameKey]*Frame{},
		targets:      map[Site][]*Frame{},
		implementers: map[*summary.Type][]*summary.Type{},
		fields:       map[library.Symbol]Value{},
		resolved:     map[Value][]Value{},
	}
	p.Scope = Scope{p, slices.Clone(packages)}
	slices.SortFunc(p.packages, func(a, b *Package) int {
		return cmp.Or(cmp.Compare(len(a.Imports), len(b.Imports)), cmp.Compare(a.Path, b.Path))
	})
	for _, pkg := range p.packages {
		p.indexFuncs(pkg)
		p.indexData(pkg)
	}
	p.findNotable()
	p.findHandlers()
	return p
}

func (p *Program) indexFuncs(pkg *Package) {
	p.byPath[pkg.Path] = pkg
	for _, declared := range pkg.Funcs {
		fn := &Func{Func: declared, Package: pkg}
		pkg.funcs = append(pkg.funcs, fn)
		p.funcs[fn.Symbol] = fn
		for _, carried := range fn.Feeds {
			p.feeders[carried] = appendNew(p.feeders[carried], fn)
		}
		for _, call := range fn.Calls {
			p.calls[call.Callee] = append(p.calls[call.Callee], callRef{fn, call})
			if call.Interface != 0 {
				p.invocations[call.Callee.Name()] = append(p.invocations[call.Callee.Name()], callRef{fn, call})
			}
		}
	}
}

func (p *Program) indexData(pkg *Package) {
	for i := range pkg.Types {
		declared := &pkg.Types[i]
		p.types[declared.Name] = declared
		for _, method := range declared.Methods {
			p.withMethod[method.Func.Name()] = append(p.withMethod[method.Func.Name()], declared)
		}
	}
	for i := range pkg.Stores {
		store := &pkg.Stores[i]
		key := writeKey{store.Name, store.Of}
		p.stores[store.Name] = append(p.stores[store.Name], storeRef{pkg, store})
		p.writes[key] = append(p.writes[key], storeRef{pkg, store})
	}
	for _, pointer := range pkg.Loose {
		p.loose[pointer.To] = append(p.loose[pointer.To], valueRef{pkg, pointer.Value})
	}
	for _, value := range pkg.Values {
		for i, store := range value.Fields {
			p.stores[store.Name] = append(p.stores[store.Name], storeRef{pkg, &value.Fields[i]})
		}
	}
}

// method returns a method of one of the project's types, or nil.
func (p *Program) method(typeName library.Symbol, name string) *Func {
	if declared := p.types[typeName]; declared != nil {
		for _, method := range declared.Methods {
			if method.Func.Name() == name {
				return p.funcs[method.Func]
			}
		}
	}
	return nil
}

func implements(declared, wanted *summary.Type) bool {
	for _, method := range wanted.Methods {
		if !slices.ContainsFunc(declared.Methods, func(m summary.Method) bool { return m.Satisfies(method) }) {
			return false
		}
	}
	return true
}

// implementersOf returns the types in view that satisfy an interface of the project. A library's interface, such as
// io.Reader, has none: too many types satisfy it by chance.
func (p *Program) implementersOf(wanted *summary.Type) []*summary.Type {
	found, ok := p.implementers[wanted]
	if ok || p.byPath[wanted.Package] == nil {
		return found
	}
	for _, declared := range p.withMethod[wanted.Methods[0].Func.Name()] {
		if implements(declared, wanted) {
			found = append(found, declared)
		}
	}
	p.implementers[wanted] = found
	return found
}
