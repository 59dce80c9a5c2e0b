package effects

import (
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Shape is the kind of container that rows are in.
type Shape uint8

// The shapes.
const (
	BaseCollection Shape = iota
	Eloquent
	Lazy
	Page
	PlainArray
)

func shapeOfClass(class *program.Class) Shape {
	switch {
	case class.Is(framework.EloquentCollection):
		return Eloquent
	case class.Is(framework.Paginator):
		return Page
	case class.Is(framework.Collection):
		return BaseCollection
	}
	return Lazy
}

// Rows is a collection, or an array that came from a query.
type Rows struct {
	Element program.Value
	Shape   Shape
	// Query and Loaded say where the rows came from, if from a query.
	Query  *Query
	Loaded program.Site
	// Paging is the offset paging that a lazy collection does as it is walked.
	Paging program.Effect
	// IsOfScalars marks a plucked column. IsFixed marks a collection made of a known, short list, or cut to a length.
	IsOfScalars, IsFixed bool
	// IsMapped says that the elements are no longer the rows themselves.
	IsMapped bool
	// IsGrouped says that there is one element for each group of rows.
	IsGrouped bool
	// streamed is the query that a lazy collection has yet to read.
	streamed *Query
	// sieve holds the facts that decide its elements: their source, and what filter() and reject() went by.
	sieve program.Value
}

// Digest implements program.Value.
func (r *Rows) Digest() program.Digest {
	digest := program.DigestOf("rows").Value(r.Element).Mix(program.Digest(r.Shape)).Flag(r.IsOfScalars).Flag(r.IsFixed).Value(r.sieve)
	if paging, ok := r.Paging.(*Paging); ok {
		digest = digest.Site(paging.Site)
	}
	return digest.Flag(r.IsGrouped).Flag(r.Query != nil).Flag(r.Query != nil && r.Query.IsBounded)
}

// Sieve implements program.Sifted.
func (r *Rows) Sieve() program.Value { return r.sieve }

// MayBe implements program.Classed.
func (r *Rows) MayBe(class *program.Class) bool { return !class.Is(framework.Model) }

// Merge implements program.Merger.
func (r *Rows) Merge(v program.Value) (program.Value, bool) {
	other, ok := v.(*Rows)
	if !ok {
		return nil, false
	}
	merged := *r
	if r.Query == nil && (other.Query != nil || r.IsFixed && r.Element == nil) {
		merged = *other
	}
	merged.IsFixed, merged.IsGrouped = r.IsFixed && other.IsFixed, r.IsGrouped && other.IsGrouped
	merged.Element, merged.sieve = joinKnown(r.Element, other.Element), program.Derive(r.sieve, other.sieve)
	return &merged, true
}

func joinKnown(a, b program.Value) program.Value {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return program.Join(a, b)
}

func (r *Rows) changed(change func(*Rows)) *Rows {
	changed := *r
	change(&changed)
	return &changed
}

// collect evaluates a call that makes a collection of its first argument.
func (l *Library) collect(c *program.Call, eloquent bool) program.Value {
	items := c.Arg(0)
	if _, lazy := items.(*program.Closure); lazy {
		items = c.InvokeClosures()
	} else if len(c.Args) == 0 {
		items = program.NewList()
	}
	rows := &Rows{Element: l.Interpreter.Element(items)}
	switch items := items.(type) {
	case *Rows:
		if c.Form == program.FunctionForm {
			items = items.gathered(c)
		}
		rows = items.changed(func(r *Rows) { r.Shape = BaseCollection })
	case *Bulk:
		return items
	case *program.Array:
		rows.IsFixed = !items.IsOpen
	default:
		rows.sieve = program.Derive(items)
	}
	if eloquent {
		rows.Shape = Eloquent
	}
	return rows
}

func (l *Library) collectionStatic(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "make", "wrap", "empty":
		return l.collect(c, c.Class.Is(framework.EloquentCollection)), true
	case "times":
		var element program.Value
		c.Within(program.InLoop, nil, func() { element = c.InvokeClosures() })
		return &Rows{Element: element}, true
	case "macro":
		return nil, true
	}
	return nil, false
}

var (
	// overElements take a callback for each element.
	overElements = names(`each map flatMap mapWithKeys filter reject transform reduce every groupBy keyBy sortBy sortByDesc
		partition mapToGroups eachSpread tapEach`)
	keepsElements = names(`each tapEach filter reject where whereIn whereNotIn whereNull whereNotNull whereBetween sort sortBy
		sortByDesc sortDesc sortKeys values unique reverse shuffle keyBy load loadMissing loadCount fresh except only diff
		intersect skip makeHidden makeVisible whereInstanceOf getCollection forget dump takeWhile takeUntil skipWhile
		skipUntil whereStrict whereNotBetween uniqueStrict sortKeysDesc nth ensure diffKeys intersectByKeys`)
	oneElement  = names("first last firstWhere firstOrFail sole find pop shift pull get random offsetGet")
	aboutLength = names("count isEmpty isNotEmpty contains doesntContain")
	gathersAll  = names("all toArray collect sort sortBy sortByDesc groupBy reverse shuffle")
	keepsModels = names("all items")
	addsElement = names("push add put prepend")
)

func (r *Rows) call(l *Library, c *program.Call) (program.Value, bool) {
	name := c.Name.Key
	if gathersAll[name] {
		r = r.gathered(c)
	}
	var mapped program.Value
	switch name {
	case "toquery":
		if r.Query != nil {
			return &Query{Model: r.Query.Model, Table: r.Query.Table, Key: r.Query.Key, IsBounded: true}, true
		}
	case "whereinstanceof":
		_, isKnown := program.As[*program.Object](r.Element)
		if classes := l.program.ClassesOf(c.Arg(0)); len(classes) == 1 && !isKnown {
			return r.changed(func(r *Rows) { r.Element = program.InstanceOf(classes[0]) }), true
		}
	case "keyby":
		r.Query.noteKeying(c, r.Loaded, c.Arg(0))
	case "when", "unless", "whenempty", "whennotempty":
		if changed, ok := program.As[*Rows](c.InvokeClosures(r)); ok {
			return program.Join(r, changed), true
		}
		return r, true
	case "tap":
		c.InvokeClosures(r)
		return r, true
	case "pipe":
		return c.InvokeClosures(r), true
	case "reduce":
		c.Within(program.InLoop, r.Paging, func() { mapped = c.InvokeClosures(nil, r.Element) })
		if list, ok := program.As[*program.Array](mapped); ok {
			return program.ListOf(list.Element()), true
		}
		return nil, true
	}
	c.Within(program.InLoop, r.Paging, func() {
		c.Guarded(r.lookup(), func() {
			if invokable, ok := c.Arg(0).(*program.Object); ok && overElements[name] {
				mapped = c.Invoke(invokable, c.Site, r.Element).Result
			} else {
				mapped = c.InvokeClosures(r.Element)
			}
		})
	})
	switch {
	case (name == "filter" || name == "reject") && mapped != nil:
		return r.changed(func(r *Rows) { r.sieve = program.Derive(r.sieve, mapped) }), true
	case keepsElements[name] && strings.HasPrefix(name, "where") && r.Query != nil:
		column, _ := program.AsString(c.Arg(0))
		return r.changed(func(r *Rows) { r.sieve = program.Derive(r.sieve, Column{Table: r.Query.Table, Name: column}) }), true
	case keepsElements[name]:
		return r, true
	case oneElement[name]:
		return program.Doubted(r.Element), true
	case aboutLength[name]:
		return answerFrom(r.lookup(), name), true
	case addsElement[name]:
		return c.Chain(r.with(c)), true
	}
	return r.reshaped(l, c, mapped), true
}

// gathered returns the rows after a call that needs them all at once, which ends a lazy collection's saving.
func (r *Rows) gathered(c *program.Call) *Rows {
	if r.streamed == nil {
		return r
	}
	c.Emit(&Load{Site: c.Site, Query: r.streamed, Method: c.Name.Text})
	return r.changed(func(r *Rows) { r.streamed, r.Paging = nil, nil })
}

// streamedInPart returns the query that is left to read once only a part of each row is kept, or nil.
func (r *Rows) streamedInPart() *Query {
	if r.streamed == nil {
		return nil
	}
	return r.streamed.narrowed()
}

// with adds a call's element. One under a literal key is a field of a record, however often the call runs.
func (r *Rows) with(c *program.Call) *Rows {
	isField := false
	if c.Name.Key == "put" && len(c.Args) > 0 {
		_, isField = c.Args[0].Expr.(*syntax.String)
	}
	return r.changed(func(r *Rows) { r.Element, r.IsFixed = joinKnown(r.Element, c.Arg(len(c.Args)-1)), r.IsFixed && isField })
}

// lookup is what decides whether there are any rows.
func (r *Rows) lookup() program.Value {
	switch {
	case r.Query == nil:
		return r.sieve
	case r.sieve == nil:
		return r.Query.lookup()
	}
	return program.Derive(r.Query.lookup(), r.sieve)
}

func (r *Rows) mappedTo(l *Library, element program.Value) *Rows {
	out := *r
	out.Element, out.IsMapped, out.streamed = element, true, r.streamedInPart()
	_, isColumn := element.(Column)
	out.IsOfScalars = isColumn || r.IsOfScalars && len(Flatten(element)) == 0
	if object, ok := element.(*program.Object); r.Shape == Eloquent && (!ok || !l.IsModel(object.Class)) {
		out.Shape = BaseCollection
	}
	return &out
}

func (r *Rows) reshaped(l *Library, c *program.Call, mapped program.Value) program.Value {
	out := *r
	out.streamed = nil
	switch c.Name.Key {
	case "map", "transform", "flatmap", "mapwithkeys":
		if c.Name.Key == "flatmap" || c.Name.Key == "mapwithkeys" {
			mapped = l.Interpreter.Element(mapped)
		}
		out = *r.mappedTo(l, mapped)
		out.IsGrouped = r.IsGrouped && c.Name.Key != "flatmap"
	case "mapinto":
		var made program.Choice
		for _, class := range l.program.ClassesOf(c.Arg(0)) {
			made.Add(c.New(class, c.Site, program.Arg{Value: r.Element}))
		}
		out.Element, out.Shape, out.IsMapped = made.Value(), BaseCollection, true
	case "flatten", "collapse":
		out.IsGrouped = false
		if inner := l.Interpreter.Element(r.Element); inner != nil {
			out.Element = inner
		}
	case "merge", "concat", "union":
		out.Element, out.IsFixed = joinKnown(r.Element, l.Interpreter.Element(c.Arg(0))), false
	case "take", "slice", "forpage", "splice":
		if r.Query != nil {
			out.Query = r.Query.bounded()
		}
		// Without a length, slice() and splice() give all the rest.
		out.IsFixed = r.IsFixed || r.Query == nil && (c.Name.Key == "take" || len(c.Args) > 1)
	case "pluck", "keys", "modelkeys":
		out.Element, out.IsOfScalars, out.streamed = nil, true, r.streamedInPart()
		if r.Shape != Lazy {
			out.Shape = BaseCollection
		}
	case "chunk", "groupby", "split", "partition":
		part := out
		if c.Name.Key == "chunk" && r.Query != nil {
			part.Query = r.Query.bounded()
		}
		part.IsFixed = r.IsFixed || c.Name.Key == "chunk"
		out.Element, out.IsGrouped = &part, c.Name.Key == "groupby"
	case "all", "toarray", "items", "tojson", "jsonserialize", "resolve":
		out.Shape = PlainArray
		if object, ok := r.Element.(*program.Object); ok && l.IsModel(object.Class) && !keepsModels[c.Name.Key] {
			out.Element = program.ListOf(nil)
		}
	case "tobase", "collect":
		out.Shape = BaseCollection
	default:
		return nil
	}
	return &out
}
