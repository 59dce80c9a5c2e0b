package flow

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// Setting is a write to a field or an element.
type Setting struct {
	Name library.Symbol
	// Holder is unknown for a field that an Object is built with.
	Holder Value
	// Key is a map entry's.
	Key, Value Value
	Place      Place
	// Func is the function that writes.
	Func   *Func
	Unsent bool
	// address says that the field holds the address of a variable from the start.
	address bool
}

func (p *Program) setting(pkg *Package, store *summary.Store, near *Frame) Setting {
	return Setting{
		Name: store.Name, Holder: p.value(pkg, store.Base, near),
		Key: p.value(pkg, store.Key, near), Value: p.value(pkg, store.Value, near),
		Place: Place{pkg, store.Span}, Func: pkg.function(store.Func), Unsent: store.Unsent, address: store.Address,
	}
}

// Setting returns a call such as SetTimeout(d) as the setting that it makes.
func (s Site) Setting() Setting {
	return Setting{Name: s.Callee, Holder: s.Receiver(), Key: s.Arg(-1), Value: s.Arg(0), Place: s.Place(), Func: s.Frame.Func}
}

// Overwrites returns the writes of whole values through pointers that the function makes, as this path has them.
func (f *Frame) Overwrites() []Setting {
	var settings []Setting
	for _, ref := range f.program.stores[summary.Whole] {
		if ref.pkg.function(ref.store.Func) == f.Func {
			settings = append(settings, f.program.setting(ref.pkg, ref.store, f))
		}
	}
	return settings
}

// Fields returns what an Object was built with.
func (v Value) Fields() []Setting {
	settings := make([]Setting, len(v.Value.Fields))
	for i := range v.Value.Fields {
		settings[i] = v.program.setting(v.pkg, &v.Value.Fields[i], v.Frame)
	}
	return settings
}

// Field returns the writes that may have set a field of the value, and whether they are all that there are.
func (v Value) Field(name library.Symbol) (settings []Setting, complete bool) {
	if v.isAnyWith(name) {
		return v.program.Settings(name), true
	}
	holders := v.Origins()
	complete = true
	var keys []writeKey
	for _, holder := range holders {
		if !holder.isObjectWith(name) {
			complete = complete && (holder.Kind == summary.Nil || holder.Kind == summary.AsLongAs)
			if name != summary.Element {
				keys = appendNew(keys, writeKey{name: name})
			}
			continue
		}
		keys = appendNew(keys, writeKey{name, holder.Of})
		for i := range holder.Value.Fields {
			if store := &holder.Value.Fields[i]; store.Name == name {
				settings = append(settings, v.program.setting(holder.pkg, store, holder.Frame))
			}
		}
	}
	for _, key := range keys {
		for _, ref := range v.program.writes[key] {
			if v.mayWrite(ref, holders) {
				settings = append(settings, v.program.setting(ref.pkg, ref.store, v.Frame))
			}
		}
	}
	return settings, complete
}

// isAnyWith reports whether the value is a struct of the project that cannot be traced. Every write in view to the
// field of its type then counts: that is how a client made in a constructor reaches a handler's receiver.
func (v Value) isAnyWith(field library.Symbol) bool {
	return v.program.types[field.Owner()] != nil && !v.Frame.isSealed() &&
		slices.ContainsFunc(v.Origins(), func(o Value) bool { return !o.isObjectWith(field) && o.Kind != summary.Nil })
}

// anyField returns a value that stands for all that is written to a field, as if it were a package variable.
func (v Value) anyField() Value {
	field, ok := v.program.fields[v.Name]
	if !ok {
		field = Value{Value: &summary.Value{Kind: summary.Global, Name: v.Name, Struct: v.Struct}, pkg: v.pkg, program: v.program}
		v.program.fields[v.Name] = field
	}
	return field
}

func (v Value) isObjectWith(field library.Symbol) bool {
	return v.Kind == summary.Object && (field == summary.Element || v.Name == field.Owner())
}

// mayWrite reports whether a write through a pointer may land in one of the holders.
func (v Value) mayWrite(ref storeRef, holders []Value) bool {
	name := ref.store.Name
	ownField := v.program.types[name.Owner()] != nil
	pointer := v.program.value(ref.pkg, ref.store.Base, nil)
	isConfined := All(holders, func(holder Value) bool { return holder.Confined })
	return slices.ContainsFunc(pointer.Origins(), func(written Value) bool {
		if slices.ContainsFunc(holders, written.Same) {
			return true
		}
		// What code out of view gives to one of the project's structs is taken to be its own.
		if isConfined || written.Kind == summary.Param && pointer.Kind == summary.Field && pointer.isProjects() && !ownField {
			return false
		}
		untraced := name != summary.Element && (written.IsUntraced() || ownField && !written.isObjectWith(name) && written.Kind != summary.Nil)
		return untraced && (v.Frame == nil || !v.Frame.isSealed() && v.Frame.Scope().Has(ref.pkg))
	})
}

// Elements returns what a slice may hold, such as the variadic arguments of a call. What is unknown of it is
// among them as an Unknown value.
func (v Value) Elements() []Value {
	settings, complete := v.Field(summary.Element)
	var elements []Value
	for _, setting := range settings {
		elements = append(elements, setting.Value)
	}
	if !complete {
		elements = append(elements, v.unknown())
	}
	return elements
}

// Contents returns the origins of the values, of everything that the objects among them were built with, and of
// the receivers of method values.
func Contents(values ...Value) []Value {
	var contents []Value
	seen := map[Value]bool{}
	for queue := slices.Clone(values); len(queue) > 0 && len(seen) < maxVisited; queue = queue[1:] {
		for _, origin := range queue[0].Origins() {
			if seen[origin] {
				continue
			}
			seen[origin] = true
			contents = append(contents, origin)
			if origin.Kind == summary.Function && len(origin.Args) > 0 {
				queue = append(queue, origin.operand(0))
			}
			for _, setting := range origin.Fields() {
				queue = append(queue, setting.Value)
				if setting.Key.Kind != summary.Unknown {
					queue = append(queue, setting.Key)
				}
			}
		}
	}
	return contents
}

// Option is how the arguments of a call set one thing.
type Option struct {
	Settings []Setting
	// Known says that no other setting can apply, so that with none the default does.
	Known bool
}

// Option looks among the call's arguments for fields of a struct, or option functions, from the set.
func (s Site) Option(names library.Set) Option {
	option := Option{Known: true}
	for i, arg := range s.Call.Args {
		for _, name := range names {
			if arg.Type == name.Owner() {
				settings, complete := s.Arg(i).Field(name)
				option.Settings = append(option.Settings, settings...)
				option.Known = option.Known && complete
			}
		}
		if arg.Type == library.Slice && i == len(s.Call.Args)-1 {
			option.addVariadic(s, s.Arg(i).Elements(), names)
		}
	}
	return option
}

// addVariadic reads options that are made by a function, or by conversion to a type, of the given names.
func (o *Option) addVariadic(site Site, options []Value, names library.Set) {
	for _, option := range options {
		for _, origin := range option.resolve() {
			switch {
			case origin.Kind == summary.Boxed && names.Has(origin.Name):
				setting := site.Setting()
				setting.Value = origin.operand(0)
				o.Settings = append(o.Settings, setting)
			case origin.From(names):
				o.Settings = append(o.Settings, origin.Site().Setting())
			default:
				o.Known = o.Known && (origin.Kind == summary.Boxed || origin.Kind == summary.Result && !origin.IsUntraced())
			}
		}
	}
}

// IsUnset reports whether the default surely applies.
func (o Option) IsUnset() bool {
	return o.Known && !slices.ContainsFunc(o.Settings, func(s Setting) bool { return !s.Value.IsZero() })
}

// IsAbsent reports whether the option is surely not given at all.
func (o Option) IsAbsent() bool { return o.Known && len(o.Settings) == 0 }
