package effects

import (
	"cmp"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// model is what has been worked out about one Eloquent class.
type model struct {
	class      *program.Class
	table, key string
	builder    *program.Class
	booted     bool
	// isInMemory says that its rows are written out in its code.
	isInMemory    bool
	hasTimestamps bool
	attributes    map[string]*attribute
}

// The calls that show a missing class to be a model.
var (
	staticMethods = names(`query all where whereIn whereNull whereNotNull whereHas whereKey with find findOrFail firstOrCreate
		updateOrCreate create orderBy latest oldest select pluck chunk chunkById lazy lazyById cursor withTrashed`)
	instanceMethods = names("update increment decrement forceDelete saveQuietly updateQuietly forceFill refresh fresh")
)

// IsModel reports whether a class is an Eloquent model. One that is missing from the tree, or whose parent is,
// counts when it is the app's own and has been used like a model.
func (l *Library) IsModel(class *program.Class) bool {
	is, decided := l.isModel[class]
	if !decided {
		is = class.Is(framework.Model) || hasModelMembers(class) || l.mayBeModel(class) && strings.Contains(class.Name.Key, `\models\`)
		l.isModel[class] = is
	}
	return is
}

// hasModelMembers recognises a model whose base class is in a package that is not in view.
func hasModelMembers(class *program.Class) bool {
	parents := class.Parents()
	if top := parents[len(parents)-1]; class.File == nil || top.File != nil || framework.IsDescribed(top.Name.Key) {
		return false
	}
	return slices.ContainsFunc([]string{"fillable", "guarded", "unguarded", "table", "primaryKey", "incrementing", "timestamps"}, func(name string) bool {
		return class.Property(name) != nil
	})
}

func (l *Library) mayBeModel(class *program.Class) bool {
	top := class
	if class.File != nil {
		if class.Parent() == nil {
			return false
		}
		parents := class.Parents()
		top = parents[len(parents)-1]
	}
	key := top.Name.Key
	if top.File != nil || strings.Contains(key, `\`) && framework.IsDescribed(key) {
		return false
	}
	if !l.composer.Exists {
		return true
	}
	for _, prefix := range l.composer.Namespaces {
		if prefix != "" && strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return strings.HasPrefix(key, `app\`)
}

func (l *Library) isModelCall(class *program.Class, method string, telling map[string]bool) bool {
	if telling[method] && l.mayBeModel(class) {
		l.isModel[class] = true
	}
	return l.IsModel(class)
}

func (l *Library) model(class *program.Class) *model {
	if m := l.models[class]; m != nil {
		return m
	}
	m := &model{class: class, table: naming.Plural(naming.Snake(class.ShortName())), key: "id", attributes: map[string]*attribute{}}
	l.models[class] = m
	if class.Name.Key == framework.Model || class.File != nil && !class.IsConcrete() {
		m.table = "" // It stands for any of its children.
	}
	l.readTableAttribute(m)
	if table, ok := program.AsString(l.declared(class, "table")); ok {
		m.table = table
	}
	if key, ok := program.AsString(l.declared(class, "primaryKey")); ok {
		m.key = key
	}
	if m.table != "" && l.readFrom[m.table] == nil {
		l.readFrom[m.table] = m
	}
	m.hasTimestamps = class.File != nil && !slices.ContainsFunc(class.Lineage(), redefinesTimestamps)
	m.builder, m.isInMemory = l.customBuilder(class), class.Is(`sushi\sushi`)
	return m
}

// ModelOf returns the first model that the walks have met for a table, or nil.
func (l *Library) ModelOf(table string) *program.Class {
	if m := l.readFrom[table]; m != nil {
		return m.class
	}
	return nil
}

var timestampWords = syntax.WordsOf("UPDATED_AT WithoutTimestamps timestamps usesTimestamps")

func redefinesTimestamps(class *program.Class) bool {
	return class.File != nil && !class.File.IsDependency && slices.ContainsFunc(timestampWords, class.File.Outline.Mentions)
}

const tableAttribute = `illuminate\database\eloquent\attributes\table`

// readTableAttribute takes the table's name from the nearest #[Table] that gives one.
func (l *Library) readTableAttribute(m *model) {
	for _, ancestor := range m.class.Parents() {
		if table := l.attributeText(ancestor, tableAttribute, "name"); table != "" {
			m.table = table
			return
		}
	}
}

const useEloquentBuilder = `illuminate\database\eloquent\attributes\useeloquentbuilder`

func (l *Library) customBuilder(class *program.Class) *program.Class {
	named := l.declared(class, "builder")
	if method := class.Method("neweloquentbuilder"); method != nil {
		named = l.Interpreter.Run(method, program.InstanceOf(class)).Result
	}
	for _, ancestor := range class.Parents() {
		for _, attribute := range ancestor.Attributes() {
			if attribute.Name.Key == useEloquentBuilder && len(attribute.Args) > 0 && named == nil {
				named = l.Interpreter.Constant(ancestor, attribute.Args[0].Value)
			}
		}
	}
	if query, ok := named.(*Query); ok {
		return query.builder
	}
	for _, builder := range l.program.ClassesOf(named) {
		return builder
	}
	return nil
}

// IsGoneAfter reports whether a write leaves no row from which SerializesModels could restore a model. It restores
// one that is only soft-deleted.
func (l *Library) IsGoneAfter(class *program.Class, write *Write) bool {
	const softDeletes = `illuminate\database\eloquent\softdeletes`
	return write.Table == l.model(class).table && (write.Kind == ForceDelete || write.Kind == Delete && !class.Is(softDeletes))
}

func (l *Library) queryOn(class *program.Class) *Query {
	m := l.model(class)
	return &Query{Model: class, Table: m.table, Key: m.key, builder: m.builder, IsBounded: m.isInMemory}
}

func (l *Library) modelStatic(c *program.Call) (program.Value, bool) {
	if v, ok := modelToggle(c); ok {
		return v, true
	}
	switch name := c.Name.Key; {
	case modelEvents[name]:
		l.addModelHook(c)
	case name == "resolveconnection":
		return database, true
	case name == "observe":
		l.observe(c.Class, c.Arg(0))
	case name == "withoutevents":
		return runMuted(c), true
	case name == "destroy":
		l.write(c, l.queryOn(c.Class), Delete, nil)
		l.fireModelEvents(c, c.Class, onDelete, nil)
	case name == "boot" || name == "booted" || name == "factory":
	case strings.HasPrefix(name, "without") && len(c.Args) > 0 && !strings.HasPrefix(name, "withoutglobal"), name == "unguarded":
		return c.InvokeClosures(), true
	default:
		return l.startQuery(c, c.Class)
	}
	return nil, true
}

// startQuery passes a call that a model does not have on to a new query, as Eloquent does.
func (l *Library) startQuery(c *program.Call, class *program.Class) (program.Value, bool) {
	return c.Method(l.queryOn(class), c.Name.Text, c.Site, c.Args...).Result, true
}

var (
	asksOfState           = names("is has was")
	toOneRelations        = names("belongsTo hasOne hasOneThrough morphOne morphTo")
	toManyRelations       = names("hasMany hasManyThrough belongsToMany morphMany morphToMany morphedByMany")
	notificationRelations = names("notifications readNotifications unreadNotifications")
	// fluentOnModel return the model itself.
	fluentOnModel = names(`loadCount loadSum withoutRelations unsetRelation unsetRelations
		setRelation setConnection makeHidden makeVisible append setAppends`)
	plainOnModel = names(`toArray toJson only getAttributes getOriginal getRawOriginal getChanges getDirty isDirty isClean
		wasChanged is isNot getTable getMorphClass relationLoaded getRelation getRouteKey getConnectionName
		getForeignKey getQualifiedKeyName qualifyColumn attributesToArray jsonSerialize getFillable getCasts`)
)

// Notifications is the table of the database channel.
const Notifications = "notifications"

const verifiedAt = "email_verified_at"

var storedNotifications = &Query{Table: Notifications, Key: "id", IsOfOneParent: true, isRelation: true}

func (l *Library) modelMethod(c *program.Call, row *program.Object) (program.Value, bool) {
	m := l.model(row.Class)
	switch name := c.Name.Key; {
	case toOneRelations[name] || toManyRelations[name]:
		return l.relate(c, row), true
	case name == "refresh":
		return c.Chain(withoutGiven(row)), true
	case name == "fresh":
		return withoutGiven(row), true
	case name == "load" || name == "loadmissing":
		if limited := l.limitedRelations(c, row.Class); len(limited) > 0 {
			return c.Chain(row.With(limited...)), true
		}
		return row, true
	case fluentOnModel[name]:
		return row, true
	case (name == "waschanged" || name == "isdirty") && len(c.Args) > 0:
		return changedAmong(c, m.table), true
	case name == "getdirty" || name == "getchanges":
		return changes{table: m.table}, true
	case name == "":
		// A relation whose name is computed, if a query's methods follow.
		return &Query{Key: "id", IsOfOneParent: true}, true
	case name == "setattribute" && len(c.Args) == 2:
		attribute, _ := program.AsString(c.Arg(0))
		l.assignAttribute(c.Walk, program.Store{Site: c.Site, Object: row, Name: attribute, Value: c.Arg(1)})
		return c.Chain(withoutGiven(row)), true
	case name == "getconnection":
		return database, true
	case (name == "getoriginal" || name == "getraworiginal") && len(c.Args) > 0:
		attribute, _ := program.AsString(c.Arg(0))
		return Column{Table: m.table, Name: attribute}, true
	case plainOnModel[name]:
		return nil, true
	case name == "getkey":
		return Column{Table: m.table, Name: m.key}, true
	case name == "getkeyname":
		return program.StringValue(m.key), true
	case name == "trashed":
		return Column{Table: m.table, Name: "deleted_at"}, true
	case name == "getattribute" || name == "offsetget" || name == "getrelationvalue":
		attribute, _ := program.AsString(c.Arg(0))
		return l.attribute(c.Walk, row, attribute, c.Site), true
	case name == "replicate" || name == "newinstance":
		return &program.Object{Class: row.Class, IsExact: true, Made: c.Site}, true
	case row.Class.Is(framework.Billable) && (cashierCharges[name] || name == "newsubscription"):
		return cashier.call(l, c)
	case row.Class.Is(framework.Billable) && cashierQuestions[name]:
		return Lookup{Table: Subscriptions}, true
	case notificationRelations[name] && row.Class.Is(framework.Notifiable):
		return storedNotifications, true
	case name == "hasverifiedemail":
		return Column{Table: m.table, Name: verifiedAt}, true
	case name == "markemailasverified":
		l.write(c, l.queryOn(row.Class), Update, (&program.Array{}).With(program.Entry{Key: verifiedAt, Value: &Moment{IsKnown: true}}))
		return nil, true
	case walletMoves[name] && slices.ContainsFunc(framework.WalletTraits, row.Class.Is):
		c.Emit(&Write{Site: c.Site, Kind: Counter, Table: "wallets", Columns: []program.Field{{Name: "balance"}}})
		return nil, true
	}
	if v, ok := modelToggle(c); ok {
		return v, true
	}
	if v, ok := l.modelWrite(c, row); ok {
		return v, true
	}
	if question, _, _ := strings.Cut(naming.Snake(c.Name.Text), "_"); asksOfState[question] && question != c.Name.Key {
		// A package's trait answers from columns that are not in view.
		return Column{Table: m.table, Name: AnyColumn}, true
	}
	if row.Class.Method("__call") != nil && c.Function().Decl.Name.Key != "__call" && !isQueryMethod(c.Name.Key) {
		return nil, false
	}
	v, _ := l.startQuery(c, row.Class)
	if q, ok := v.(*Query); ok && q.IsUntraced && len(c.Args) == 0 && row.Class.Method("scope"+c.Name.Key) == nil && naming.IsPlural(c.Name.Key) {
		// A relation from a trait that is not in view, such as notifications(), leads to another table.
		return &Query{Key: "id", IsOfOneParent: true, IsUntraced: true}, true
	}
	return v, true
}

func (l *Library) relate(c *program.Call, row *program.Object) program.Value {
	query := &Query{Key: "id"}
	for _, class := range l.program.ClassesOf(c.Arg(0)) {
		if c.Name.Key != "morphto" {
			query = l.queryOn(class)
		}
	}
	query.IsOfOneParent, query.isRelation = true, true
	query.isToOne = toOneRelations[c.Name.Key]
	query.IsBounded = query.IsBounded || query.isToOne
	if c.Name.Key == "morphto" {
		name, _ := program.AsString(c.Arg(0))
		query.morph = cmp.Or(name, c.Function().Decl.Name.Text)
	}
	if c.Name.Key == "hasmany" {
		key, isGiven := c.Param(1, "foreignKey")
		if query.ParentKey, _ = program.AsString(key.Value); !isGiven {
			query.ParentKey = naming.Snake(row.Class.ShortName()) + "_" + l.model(row.Class).key
		}
	}
	if c.Name.Key == "belongsto" {
		key, _ := c.Param(1, "foreignKey")
		name, _ := program.AsString(key.Value)
		query.child, query.foreignKey = row, cmp.Or(name, naming.Snake(c.Function().Decl.Name.Text)+"_id")
	}
	return query
}
