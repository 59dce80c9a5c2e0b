package effects

import (
	"cmp"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

func (l *Library) write(c *program.Call, q *Query, kind WriteKind, values program.Value) {
	write := &Write{Site: c.Site, Kind: kind, Table: q.Table, Columns: columnsOf(values), Filters: q.Filters, IsThroughRelation: q.isRelation}
	array, isKnown := values.(*program.Array)
	write.IsPartlyKnown = kind <= Upsert || kind < Save && (!isKnown || array.IsOpen) ||
		q.Model != nil && slices.ContainsFunc(write.Columns, func(column program.Field) bool { return l.model(q.Model).attribute(column.Name).isComputed() })
	if isKnown {
		for _, entry := range array.Entries {
			if strings.Contains(entry.Key, "->") {
				write.JSONPaths = append(write.JSONPaths, entry.Key)
			}
		}
	}
	write.Touches = q.Model != nil && l.model(q.Model).hasTimestamps
	if kind == Counter {
		write.Amount = c.Arg(1)
	}
	if kind == Update || kind == Upsert || kind == Assign {
		for _, column := range write.Columns {
			if steps(column.Value, q.Table, column.Name) {
				write.Kind, write.NeedsSave, write.Columns = Counter, kind == Assign, append([]program.Field{column}, write.Columns...)
				write.Amount = column.Value
				break
			}
		}
	}
	c.Emit(write)
}

func columnsOf(values program.Value) []program.Field {
	array, ok := program.As[*program.Array](values)
	if !ok {
		return nil
	}
	columns := make([]program.Field, len(array.Entries))
	for i, entry := range array.Entries {
		columns[i] = program.Field{Name: columnName(entry.Key), Value: entry.Value, Site: entry.Site}
	}
	return columns
}

var sqlStep = lazy.Regexp(`(?i)^\W*(?:(?:coalesce|ifnull|greatest)\s*\(\s*(?:0\s*,\s*)?)*(?:(\w+)\.)?\W?(\w+)\W?\s*(?:,\s*0\s*\)\s*)?[-+]`)

// steps reports whether a column's new value is its old one plus or minus something.
func steps(v program.Value, table, name string) bool {
	if raw, ok := v.(*rawSQL); ok {
		match := sqlStep().FindStringSubmatch(raw.text)
		return match != nil && (match[1] == "" || strings.EqualFold(match[1], table)) && strings.EqualFold(match[2], name)
	}
	if sum, ok := program.As[*program.Derived](v); ok && sum.IsSum {
		for _, fact := range sum.Facts {
			if fact == (Column{Table: table, Name: name}) {
				return true
			}
		}
	}
	return false
}

func (l *Library) assignAttribute(w program.Walk, store program.Store) {
	table := l.model(store.Object.Class).table
	if isNew(store.Object) {
		return // The insert that follows is the effect.
	}
	write := &Write{Site: store.Site, Kind: Assign, Table: table, Columns: []program.Field{{Name: store.Name, Value: store.Value, Site: store.Site}}}
	write.Touches = l.model(store.Object.Class).hasTimestamps
	write.IsPartlyKnown = store.Name == "" || store.Name == "attributes" || l.model(store.Object.Class).attribute(store.Name).isComputed()
	if steps(store.Value, table, store.Name) && len(store.Keys) == 0 && l.stepsItself(w.Function(), store.Assignment) && !isInserted(store.Object) {
		write.Kind, write.NeedsSave, write.Amount = Counter, true, store.Value
	}
	w.Emit(write)
}

// stepsItself tells $a->n = $a->n + 1 from $a->n = $previous->n + 1, which may be repeated at will.
func (l *Library) stepsItself(fn *program.Function, assignment *syntax.Assign) bool {
	if assignment == nil {
		return false
	}
	target, ok := assignment.Target.(*syntax.Prop)
	if !ok || assignment.Op != syntax.OpNone {
		return ok
	}
	return l.localsOf(fn).isComputedFrom(assignment.Value, target, maxLocalHops)
}

func samePath(a, b syntax.Expr) bool {
	switch a := a.(type) {
	case *syntax.Var:
		b, ok := b.(*syntax.Var)
		return ok && a.Name == b.Name
	case *syntax.Prop:
		b, ok := b.(*syntax.Prop)
		return ok && a.Name.Text == b.Name.Text && samePath(a.Recv, b.Recv)
	case *syntax.StaticProp:
		b, ok := b.(*syntax.StaticProp)
		return ok && a.Name.Text == b.Name.Text
	case *syntax.Index:
		b, ok := b.(*syntax.Index)
		return ok && samePath(a.X, b.X) && samePath(a.Key, b.Key)
	case *syntax.String:
		b, ok := b.(*syntax.String)
		return ok && a.Value == b.Value
	}
	return false
}

// counted returns the columns of an increment, so that a Counter always has its own, and has it first.
func counted(c *program.Call) program.Value {
	name, known := program.AsString(c.Arg(0))
	extraAt := 2
	if each, ok := c.Arg(0).(*program.Array); ok && len(each.Entries) > 0 {
		name, extraAt = each.Entries[0].Key, 1
	}
	columns := (&program.Array{}).With(program.Entry{Key: name})
	if _, hasExtra := c.Param(extraAt, "extra"); known && !hasExtra && !c.HasUnknownArgs {
		return columns
	}
	return columns.Followed(c.Arg(extraAt))
}

func (l *Library) modelWrite(c *program.Call, row *program.Object) (program.Value, bool) {
	q := l.queryOn(row.Class)
	name := strings.TrimSuffix(strings.TrimSuffix(c.Name.Key, "quietly"), "orfail")
	fired := onUpdate
	var written program.Value
	switch name {
	case "fill", "forcefill":
		if !isNew(row) {
			l.write(c, q, Assign, c.Arg(0))
		}
		return c.Chain(withoutGiven(row)), true
	case "save", "push":
		kind := Save
		if isNew(row) {
			kind, fired = Insert, onInsert
			c.Change(inserted(row.Class))
		}
		l.write(c, q, kind, nil)
	case "update":
		written = c.Arg(0)
		l.write(c, q, Update, written)
		if rest := withoutGiven(row); rest != row {
			c.Change(rest)
		}
	case "touch":
		column, _ := program.AsString(c.Arg(0))
		l.write(c, q, Update, (&program.Array{}).With(program.Entry{Key: cmp.Or(column, "updated_at"), Value: &Moment{IsKnown: true}}))
	case "restore":
		l.write(c, q, Update, (&program.Array{}).With(program.Entry{Key: "deleted_at", Value: program.NullValue()}))
	case "increment", "decrement":
		kind := Counter
		if isInserted(row) {
			kind = Update
		}
		l.write(c, q, kind, counted(c))
	case "delete":
		l.write(c, q, Delete, nil)
		fired = onDelete
	case "forcedelete":
		l.write(c, q, ForceDelete, nil)
		fired = onForce
	default:
		return nil, false
	}
	if !strings.HasSuffix(c.Name.Key, "orfail") {
		l.fireModelEvents(c, row.Class, fired, written)
		return nil, true
	}
	// These run in a transaction of their own.
	c.Nest(1, c.Site)
	l.fireModelEvents(c, row.Class, fired, written)
	c.Nest(-1, c.Site)
	return nil, true
}

// associate sets or clears the foreign key of a relation's child, which it returns.
func (l *Library) associate(c *program.Call, relation *Query) program.Value {
	if relation.child == nil {
		return nil
	}
	store := program.Store{Site: c.Site, Object: relation.child, Name: relation.foreignKey}
	if c.Name.Key == "dissociate" {
		store.Value = program.NullValue()
	}
	l.assignAttribute(c.Walk, store)
	return relation.child
}

var (
	modelInserts = names("create forceCreate createQuietly forceCreateQuietly createMany createManyQuietly")
	modelUpserts = names("firstOrCreate createOrFirst updateOrCreate incrementOrCreate")
	plainInserts = names("insert insertGetId insertUsing attach")
	plainUpserts = names("upsert insertOrIgnore insertOrIgnoreUsing updateOrInsert sync syncWithoutDetaching")
	counters     = names("increment decrement incrementEach decrementEach")
)

func isRaw(column program.Field) bool {
	_, is := column.Value.(*rawSQL)
	return is
}

func listsColumns(v program.Value) bool {
	list, ok := v.(*program.Array)
	return ok && list.IsList() && len(list.Entries) > 0
}

var modelMakers = names("make firstOrNew findOrNew newModelInstance replicate factory")

// AddsRows reports whether a method of a model or a query, by its lower-case name, stores a new row or makes one to store.
func AddsRows(key string) bool {
	return modelInserts[key] || modelUpserts[key] || plainInserts[key] || plainUpserts[key] || modelMakers[key]
}

func (l *Library) queryWrite(c *program.Call, q *Query) (program.Value, bool) {
	switch name := c.Name.Key; {
	case modelInserts[name]:
		l.write(c, q, Insert, c.Arg(0))
		l.fireModelEvents(c, q.Model, onInsert, c.Arg(0))
		if q.Model == nil {
			return nil, true
		}
		if strings.HasPrefix(name, "createmany") {
			return &Rows{Element: inserted(q.Model), Shape: Eloquent}, true
		}
		return inserted(q.Model), true
	case modelUpserts[name]:
		// Only updateOrCreate() writes its values to a row that exists.
		var values program.Value
		fired := onInsert
		switch name {
		case "updateorcreate":
			values, fired = c.Arg(1), onUpsert
		case "incrementorcreate":
			column, _ := c.Param(1, "column")
			name, _ := program.AsString(column.Value)
			fired = onUpsert
			l.write(c, q, Counter, (&program.Array{}).With(program.Entry{Key: cmp.Or(name, "count")}))
		}
		l.write(c, q, Upsert, values)
		l.fireModelEvents(c, q.Model, fired, values)
		return q.row(), true
	case name == "upsert" && slices.Equal(stringsOf(c.Arg(1)), []string{q.Key}) && listsColumns(c.Arg(2)):
		// Rows that are given by their keys are most often there already.
		l.write(c, q, Upsert, nil)
		columns := &program.Array{}
		for _, column := range stringsOf(c.Arg(2)) {
			columns = columns.With(program.Entry{Key: column})
		}
		l.write(c, q, Update, columns)
	case name == "save" && q.isRelation:
		l.write(c, q, Upsert, nil)
		c.Method(c.Arg(0), "save", c.Site)
		if row, ok := c.Arg(0).(*program.Object); ok && isNew(row) {
			c.SetArg(0, inserted(row.Class))
		}
		return c.Arg(0), true
	case name == "associate" || name == "dissociate":
		return l.associate(c, q), true
	case name == "savemany" && q.isRelation:
		l.write(c, q, Upsert, nil)
		c.Within(program.InLoop, nil, func() { c.Method(l.Interpreter.Element(c.Arg(0)), "save", c.Site) })
		return nil, true
	case plainInserts[name]:
		l.write(c, q, Insert, c.Arg(0))
		return nil, true
	case name == "upsert" && len(c.Args) > 2 && slices.ContainsFunc(columnsOf(c.Arg(2)), isRaw):
		l.write(c, q, Upsert, c.Arg(2))
	case plainUpserts[name]:
		l.write(c, q, Upsert, c.Arg(1))
	case name == "update":
		l.write(c, q, Update, c.Arg(0))
	case name == "updateexistingpivot":
		// The row is in the table between the two models, whose name is not known.
		l.write(c, &Query{}, Update, c.Arg(1))
		return nil, true
	case counters[name]:
		l.write(c, q, Counter, counted(c))
	case name == "delete" || name == "truncate":
		l.write(c, q, Delete, nil)
	case name == "forcedelete":
		l.write(c, q, ForceDelete, nil)
	default:
		return nil, false
	}
	// The number of rows changed tells the first attempt from the later ones.
	return Claim{}, true
}
