package flow

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// Scope is a set of packages to search, whether or not a handler reaches what is found.
type Scope struct {
	program  *Program
	packages []*Package
}

// Scope returns the packages that can end up in one binary with the start of the frame's path. What one service of
// a module sets up says nothing about another.
func (f *Frame) Scope() Scope {
	p, start := f.program, f.first().Func.Package
	linked, ok := p.linked[start]
	if !ok {
		paths := map[string]bool{}
		for _, pkg := range p.packages {
			if pkg == start || pkg.Sees(start) {
				paths[pkg.Path] = true
				for _, path := range pkg.Imports {
					paths[path] = true
				}
			}
		}
		linked = slices.DeleteFunc(slices.Clone(p.packages), func(pkg *Package) bool { return !paths[pkg.Path] })
		p.linked[start] = linked
	}
	return Scope{p, linked}
}

// Has reports whether the package is one of the set.
func (s Scope) Has(pkg *Package) bool { return slices.Contains(s.packages, pkg) }

// Funcs returns every function.
func (s Scope) Funcs() []*Func {
	var all []*Func
	for _, pkg := range s.packages {
		all = append(all, pkg.funcs...)
	}
	return all
}

// Handlers returns every handler.
func (s Scope) Handlers() []*Handler {
	return slices.DeleteFunc(slices.Clone(s.program.handlers), func(h *Handler) bool { return !s.Has(h.Frame.Func.Package) })
}

// Calls returns every call of one of the symbols.
func (s Scope) Calls(callees library.Set) []Site {
	var sites []Site
	for _, callee := range callees {
		for _, ref := range s.program.calls[callee] {
			if site := (Site{ref.call, s.program.Alone(ref.fn)}); s.Has(ref.fn.Package) && site.Is(callees) {
				sites = append(sites, site)
			}
		}
	}
	return sites
}

// Settings returns every write to a field or a package variable.
func (s Scope) Settings(name library.Symbol) []Setting {
	var settings []Setting
	for _, ref := range s.program.stores[name] {
		if s.Has(ref.pkg) {
			settings = append(settings, s.program.setting(ref.pkg, ref.store, nil))
		}
	}
	return settings
}

// Values returns every value of a kind that the test accepts.
func (s Scope) Values(kind summary.Kind, accepts func(Value) bool) []Value {
	var values []Value
	for _, pkg := range s.packages {
		for id := range pkg.Values {
			if pkg.Values[id].Kind != kind {
				continue
			}
			if value := s.program.value(pkg, summary.ValueID(id), nil); accepts(value) {
				values = append(values, value)
			}
		}
	}
	return values
}

// Compares reports whether some condition tests a field, or the result of a call, from the set.
func (s Scope) Compares(sources library.Set) bool {
	for _, pkg := range s.packages {
		for _, id := range pkg.Compared {
			if s.program.value(pkg, id, nil).countsFrom(sources, true) {
				return true
			}
		}
	}
	return false
}

func (v Value) countsFrom(sources library.Set, throughSum bool) bool {
	return slices.ContainsFunc(v.Origins(), func(origin Value) bool {
		if origin.Kind == summary.Sum && throughSum {
			return origin.operand(0).countsFrom(sources, false) || origin.operand(1).countsFrom(sources, false)
		}
		return origin.From(sources) || origin.Kind == summary.Field && sources.Has(origin.Name)
	})
}
