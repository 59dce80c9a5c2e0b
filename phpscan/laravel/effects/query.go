package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Query is a query builder.
type Query struct {
	// Model is nil for DB::table() and for SQL. Table is empty when it is unknown.
	Model *program.Class
	Table string
	// Key is the primary key's column.
	Key     string
	Filters []Filter
	// IsBounded says that a limit or an aggregate caps the rows.
	IsBounded bool
	// IsUntraced says that code out of view built the query or had a hand in it.
	IsUntraced    bool
	IsOfOneParent bool
	// IsNarrow says that only a part of each row is kept: one column, or what a map() makes of it.
	IsNarrow    bool
	WithTrashed bool
	// IsGrouped says that its results are groups, not rows of the table.
	IsGrouped bool
	// ParentKey is the column by which a hasMany relation picks its rows.
	ParentKey string

	// matchesNothing says that a condition such as 1 = 0 keeps every row out.
	matchesNothing      bool
	builder             *program.Class
	isRelation, isToOne bool
	// child is the model that a belongsTo relation starts from, and foreignKey its column.
	child      *program.Object
	foreignKey string
	// limit is the number of rows asked for, or 0 when there is none or it is unknown.
	limit int
	// eager holds the relations that are loaded with the rows, each under a limit.
	eager []program.Field
	// morph is the name of a morphTo relation.
	morph string
	// steppedBy is the loop that moves the query's offset on, or nil.
	steppedBy *syntax.Loop
	// RisesBy is the column that the rows are first sorted by, if in ascending order.
	RisesBy  string
	isSorted bool
	// Lacking names the relations that the rows must not have.
	Lacking []string
}

// Test is how a filter compares its column.
type Test uint8

// The tests. AmongKnown is whereIn over values in hand.
const (
	Equals Test = iota
	AmongKnown
	IsNull
	IsNotNull
	Differs
	OtherTest
)

// Filter is one condition of a query.
type Filter struct {
	Column string
	// JSONPath is such as "meta->synced", if the filter tests a part of the column.
	JSONPath string
	// Joined is the table or alias that the column is qualified by, unless that is the query's own table.
	Joined string
	Test   Test
	// Value is what the column is compared with, if that is a constant or a list of them.
	Value program.Value
	// IsFloor and IsCeiling mark a comparison by > or >=, and by < or <=.
	IsFloor, IsCeiling bool
	// Bound is the floor or the ceiling, if that is a constant.
	Bound program.Value
	// IsLowCeiling marks a ceiling that is a small constant.
	IsLowCeiling bool
	// Until is the ceiling, if that is a time.
	Until *Moment
	// IsIndirect says that the filter tests what an SQL function makes of the column.
	IsIndirect bool
	// IsByID says that the column is compared with something named like an id.
	IsByID bool
	// IsByAdminConstant says that it is compared with a constant or an enum's case named like ROLE_ADMIN.
	IsByAdminConstant bool
	// By names the job's argument that the column is compared with, if it is just that.
	By string
	// IsOptional says that only some paths add the filter.
	IsOptional bool
	// StartsAlternative marks an orWhere.
	StartsAlternative bool
}

// EndsInPast reports whether the ceiling is a time no later than now.
func (f Filter) EndsInPast() bool { return f.Until != nil && f.Until.Seconds <= 0 }

// maxFilters keeps a builder that a loop or a recursion extends from growing without end.
const maxFilters = 24

// Digest implements program.Value.
func (q *Query) Digest() program.Digest {
	digest := program.DigestOf("query").Class(q.Model).Text(q.Table).Class(q.builder).
		Flag(q.IsBounded).Flag(q.IsUntraced).Flag(q.IsOfOneParent).Flag(q.IsNarrow).Flag(q.WithTrashed).Flag(q.IsGrouped).Flag(q.isToOne).
		Flag(q.matchesNothing).Flag(q.steppedBy != nil).Mix(program.Digest(len(q.eager))).Mix(program.Digest(q.limit)).Text(q.ParentKey).Text(q.RisesBy).Text(strings.Join(q.Lacking, ","))
	for _, filter := range q.Filters {
		digest = digest.Text(filter.Column).Text(filter.JSONPath).Flag(filter.Joined != "").Mix(program.Digest(filter.Test)).Flag(filter.StartsAlternative).
			Flag(filter.IsFloor).Flag(filter.IsCeiling).Flag(filter.IsLowCeiling).Flag(filter.IsOptional).
			Flag(filter.IsIndirect).Flag(filter.IsByID).Flag(filter.IsByAdminConstant).Text(filter.By).Value(filter.Value).Value(filter.Bound)
		if filter.Until != nil {
			digest = digest.Value(filter.Until)
		}
	}
	return digest
}

// Merge implements program.Merger. What bounds the query on either path is taken to bound it.
func (q *Query) Merge(v program.Value) (program.Value, bool) {
	other, ok := v.(*Query)
	if !ok || other.Table != q.Table {
		return nil, false
	}
	merged := *q
	merged.matchesNothing = q.matchesNothing && other.matchesNothing
	merged.IsBounded = q.IsBounded || other.IsBounded
	if merged.limit = max(q.limit, other.limit); q.limit == 0 || other.limit == 0 {
		merged.limit = 0
	}
	merged.IsUntraced = q.IsUntraced || other.IsUntraced
	merged.IsOfOneParent = q.IsOfOneParent || other.IsOfOneParent
	// Where each path has a filter of its own, one of them always applies.
	isMoreExact, isLessExact := q.hasFilterBeyond(other), other.hasFilterBeyond(q)
	for i, filter := range q.Filters {
		if filter.By != "" && !filter.IsOptional && !isLessExact && !other.alwaysHas(filter) {
			merged.Filters = slices.Clone(merged.Filters)
			merged.Filters[i].IsOptional = true
		}
	}
	for _, filter := range other.Filters {
		if !slices.ContainsFunc(q.Filters, filter.isLike) {
			filter.IsOptional = filter.By != "" && !isMoreExact
			merged = *merged.with(filter)
		}
	}
	return &merged, true
}

func (q *Query) hasFilterBeyond(other *Query) bool {
	return slices.ContainsFunc(q.Filters, func(f Filter) bool { return !slices.ContainsFunc(other.Filters, f.isLike) })
}

func (f Filter) isLike(other Filter) bool { return f.Column == other.Column && f.Test == other.Test }

func (q *Query) alwaysHas(filter Filter) bool {
	return slices.ContainsFunc(q.Filters, func(f Filter) bool { return f.isLike(filter) && !f.IsOptional })
}

// Without returns the query as it is when the arguments that isEmpty names are left empty.
func (q *Query) Without(isEmpty func(argument string) bool) *Query {
	isSkipped := func(f Filter) bool { return f.IsOptional && isEmpty(f.By) }
	if !slices.ContainsFunc(q.Filters, isSkipped) {
		return q
	}
	return q.changed(func(q *Query) { q.Filters = slices.DeleteFunc(slices.Clone(q.Filters), isSkipped) })
}

func (q *Query) with(filters ...Filter) *Query {
	changed := *q
	changed.matchesNothing = q.matchesNothing && !slices.ContainsFunc(filters, func(f Filter) bool { return f.StartsAlternative })
	if len(q.Filters) < maxFilters {
		changed.Filters = slices.Concat(q.Filters, filters)
	}
	return &changed
}

func (q *Query) changed(change func(*Query)) *Query {
	changed := *q
	change(&changed)
	return &changed
}

// asSource returns a query that selects from this one.
func (q *Query) asSource() *Query {
	return &Query{Table: q.Table, Key: q.Key, Filters: q.Filters, IsBounded: q.IsBounded, IsUntraced: q.IsUntraced, IsOfOneParent: q.IsOfOneParent, IsGrouped: q.IsGrouped}
}

// Alternatives splits the filters at each orWhere.
func (q *Query) Alternatives() [][]Filter {
	var alternatives [][]Filter
	start := 0
	for i, filter := range q.Filters {
		if filter.StartsAlternative && i > 0 {
			alternatives = append(alternatives, q.Filters[start:i])
			start = i
		}
	}
	return append(alternatives, q.Filters[start:])
}

// naturalKeys have a row or so for each value in a list, though they need not be unique.
var naturalKeys = names("filename name title code number isbn barcode")

// AsksForChildren reports whether the query is tied to a parent row, or to parents in hand.
func (q *Query) AsksForChildren() bool {
	return q.IsOfOneParent || !slices.ContainsFunc(q.Alternatives(), func(filters []Filter) bool {
		return !slices.ContainsFunc(filters, func(f Filter) bool {
			isLookUp := f.Test == AmongKnown && (identifying[naming.LastWord(f.Column)] || naturalKeys[naming.LastWord(f.Column)])
			return (IsForeignKey(f.Column) || f.IsByID || isLookUp) && f.Test <= AmongKnown && f.Value == nil
		})
	})
}

// LooksUp reports whether the query picks its rows by a list in hand, or by a name. Each value is then likely to
// have a row or a few.
func (q *Query) LooksUp() bool {
	return !slices.ContainsFunc(q.Alternatives(), func(filters []Filter) bool {
		return !slices.ContainsFunc(filters, func(f Filter) bool {
			// A value that is written out, as in where('name', 'page_view'), is most often one that many rows share.
			word := naming.LastWord(f.Column)
			return f.Value == nil && (f.Test == AmongKnown && (identifying[word] || namingColumns[word]) || f.Test == Equals && (namingColumns[f.Column] || namingEndings[word]))
		})
	})
}

// namingColumns tell one row from the rest.
var namingColumns = names("name title code key slug handle username email phone sku isbn")

// namingEndings do so after any other word, unlike the code in country_code.
var namingEndings = names("hash identifier token")

var keyEndings = names("id uuid uid ulid")

// IsForeignKey reports whether a column is named as one that points to another row.
func IsForeignKey(column string) bool {
	last := strings.LastIndexByte(column, '_')
	return last >= 0 && keyEndings[column[last+1:]] || strings.HasPrefix(column, "id_")
}

// noteKeying records a Keying if the query picks its rows by a list of the key's values. A foreign key does not count,
// as keying by one is also a way to keep the last of many children. q may be nil.
func (q *Query) noteKeying(c *program.Call, loaded program.Site, key program.Value) {
	column, known := program.AsString(key)
	if !known || q == nil || loaded.File == nil || IsForeignKey(column) {
		return
	}
	isListed := func(f Filter) bool { return f.Test == AmongKnown && f.Column == columnName(column) }
	if !slices.ContainsFunc(q.Alternatives(), func(filters []Filter) bool { return !slices.ContainsFunc(filters, isListed) }) {
		c.Emit(&Keying{Site: loaded})
	}
}

// row is one of the query's results.
func (q *Query) row() program.Value {
	if q.Model == nil {
		return nil
	}
	return program.InstanceOf(q.Model).With(q.eager...)
}

func (q *Query) lookup() Lookup {
	var columns []string
	for _, filter := range q.Filters {
		columns = append(columns, filter.Column)
	}
	return Lookup{Table: q.Table, Columns: strings.Join(columns, ",")}
}

// answerFrom is the result of a method that asks about rows, given whether there are any.
func answerFrom(found program.Value, method string) program.Value {
	switch method {
	case "exists", "count", "isnotempty":
		return found
	case "doesntexist", "isempty":
		return program.Not(found)
	}
	return program.Derive(found)
}

// stateTested is what the filters depend on that compare a column with a constant, or nil.
func (q *Query) stateTested() program.Value {
	var columns []program.Value
	for _, filter := range q.Filters {
		if filter.Column != q.Key && (filter.Value != nil || filter.Test == IsNull) {
			columns = append(columns, Column{Table: q.Table, Name: filter.Column})
		}
	}
	return program.Derive(columns...)
}

// found is the query's first result, which may be null.
func (q *Query) found() program.Value {
	if q.Model == nil {
		return q.lookup()
	}
	return &program.Object{Class: q.Model, Source: q.lookup(), Fields: q.eager}
}

func (q *Query) rows(at program.Site) *Rows {
	rows := &Rows{Element: q.found(), Query: q, Loaded: at}
	if q.Model != nil || q.isRelation {
		rows.Shape = Eloquent
	}
	return rows
}

// columnName drops a table's prefix and a JSON path.
func columnName(text string) string {
	name, _, _ := strings.Cut(text, "->")
	return strings.Trim(name[strings.LastIndexByte(name, '.')+1:], "`\" ")
}
