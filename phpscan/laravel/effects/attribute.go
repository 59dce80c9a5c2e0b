package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// attribute is what a property of a model stands for, if the class does not declare it.
type attribute struct {
	column program.Value
	// accessor is getNameAttribute(), and definition the method that returns an Attribute.
	accessor, definition *program.Function
	hasMutator           bool
	// relation is nil for a column, and while it is being worked out.
	relation        *Query
	isRelationKnown bool
	// related is what a relation to one row gives.
	related program.Value
}

func (m *model) attribute(name string) *attribute {
	a := m.attributes[name]
	if a == nil {
		key := strings.ToLower(strings.ReplaceAll(name, "_", ""))
		a = &attribute{column: Column{Table: m.table, Name: name}, accessor: m.class.Method("get" + key + "attribute")}
		a.hasMutator = m.class.Method("set"+key+"attribute") != nil
		if method := m.class.Method(key); method != nil && len(method.Decl.Result.Names) == 1 && method.Decl.Result.Names[0].Key == attributeClass {
			a.definition = method
		}
		m.attributes[name] = a
	}
	return a
}

// isComputed reports whether the model's own code stands between the attribute and its column.
func (a *attribute) isComputed() bool {
	return a.accessor != nil || a.definition != nil || a.hasMutator
}

const attributeClass = `illuminate\database\eloquent\casts\attribute`

// accessor is an Attribute. Its get is nil if it only sets.
type accessor struct{ get program.Value }

func newAccessor(c *program.Call) *accessor {
	if c.Name.Key == "set" {
		return &accessor{}
	}
	get, _ := c.Param(0, "get")
	return &accessor{get: get.Value}
}

func (a *accessor) Digest() program.Digest { return program.DigestOf("accessor").Value(a.get) }

// call evaluates shouldCache() and the like.
func (a *accessor) call(*Library, *program.Call) (program.Value, bool) { return a, true }

func (a *attribute) throughDefinition(w program.Walk, row *program.Object, at program.Site) program.Value {
	defined, _ := w.Apply(a.definition, row, row.Class, at)
	read, ok := defined.(*accessor)
	if !ok || read.get == nil || w.Function().Outer != nil && w.Function().Outer.Decl == a.definition.Decl {
		return a.column
	}
	return orColumn(w.Invoke(read.get, at, a.column, nil).Result, a.column)
}

// orColumn keeps a result that leads somewhere. Any other, such as a label or a flag, still depends on the column.
func orColumn(result, column program.Value) program.Value {
	if slices.ContainsFunc(program.Options(result), leadsOn) {
		return result
	}
	if len(program.FactsOf(result)) == 0 {
		return column
	}
	return program.Derive(column, result)
}

func leadsOn(v program.Value) bool {
	switch v := v.(type) {
	case *program.Scalar:
		return strings.Contains(v.Text(), `\`)
	case *program.Derived, program.Fact:
		return false
	}
	return true
}

// enumIn returns the enum that a model casts a column to, or nil.
func (l *Library) enumIn(column Column) *program.Class {
	m := l.readFrom[column.Table]
	if m == nil {
		return nil
	}
	if name, ok := program.AsString(l.castOf(m, column.Name)); ok && l.program.Named(name).Kind() == syntax.KindEnum {
		return l.program.Named(name)
	}
	return nil
}

// castOf returns a column's entry among the casts, or nil.
func (l *Library) castOf(m *model, column string) program.Value {
	if method := m.class.Method("casts"); method != nil {
		casts, _ := l.Interpreter.Run(method, program.InstanceOf(m.class)).Result.(*program.Array)
		if entry, ok := casts.Lookup(column); ok {
			return entry.Value
		}
	}
	casts, _ := l.declared(m.class, "casts").(*program.Array)
	entry, _ := casts.Lookup(column)
	return entry.Value
}

// Fills reports whether a write gives a row of a model the relation that it lacked.
func (l *Library) Fills(write *Write, class *program.Class, relation string) bool {
	query := l.relation(class, relation, l.model(class).attribute(relation))
	if query == nil || query.Table == "" || query.Table != write.Table || query.child != nil || len(query.Filters) > 0 || write.Kind > Upsert {
		return false
	}
	return write.IsThroughRelation || slices.ContainsFunc(write.Columns, func(column program.Field) bool {
		return column.Name == naming.Snake(class.ShortName())+"_id" && !program.IsNull(column.Value)
	})
}

// relation returns the query behind a model's property, or nil for a column.
func (l *Library) relation(class *program.Class, name string, a *attribute) *Query {
	if a.isRelationKnown {
		return a.relation
	}
	a.isRelationKnown = true
	method := class.Method(strings.ToLower(name))
	if method == nil && notificationRelations[strings.ToLower(name)] && class.Is(framework.Notifiable) {
		a.relation = storedNotifications
	}
	if method == nil || len(method.Decl.Params) > 0 && method.Decl.Params[0].Default == nil {
		return a.relation
	}
	if query, _ := program.As[*Query](l.Interpreter.Run(method, program.InstanceOf(class)).Result); query != nil && query.isRelation {
		a.relation = query
	}
	return a.relation
}

func (l *Library) attribute(w program.Walk, row *program.Object, name string, at program.Site) program.Value {
	if name == "wasRecentlyCreated" {
		return Claim{}
	}
	if name == "exists" {
		return program.Derive(row)
	}
	a := l.model(row.Class).attribute(name)
	if a.accessor != nil && a.accessor.Decl != w.Function().Decl {
		v, _ := w.Apply(a.accessor, row, row.Class, at, program.Arg{Value: a.column})
		if v == nil {
			return a.column
		}
		return v
	}
	if a.definition != nil {
		return a.throughDefinition(w, row, at)
	}
	query := l.relation(row.Class, name, a)
	switch {
	case query == nil && name == l.model(row.Class).key && isInserted(row):
		return program.Derive(a.column, Fresh{IsUnique: true})
	case query == nil:
		return a.column
	case query.isToOne:
		if a.related == nil && query.morph != "" && !w.IsSkimming() {
			a.related = l.ownersOf(row.Class, query.morph)
		}
		if a.related == nil && (query.morph == "" || !w.IsSkimming()) {
			a.related = query.found()
		}
		return a.related
	case isNew(row):
		return &Rows{Element: query.row(), Shape: Eloquent}
	}
	w.Emit(&Load{Site: at, Query: query, Method: name, IsProperty: true})
	return query.rows(at)
}

// isNew reports whether a model was constructed in view and has not been saved.
func isNew(row *program.Object) bool { return row.IsExact }

// insertedMark is a field that no PHP property can be named for.
var insertedMark = program.Field{Name: "(inserted)", Value: program.BoolValue(true)}

// inserted returns a model whose row this run has made, and which a second run therefore does not touch.
func inserted(class *program.Class) *program.Object {
	return program.InstanceOf(class).With(insertedMark)
}

func isInserted(row *program.Object) bool {
	field, _ := row.Field(insertedMark.Name)
	return field.Value == insertedMark.Value
}
