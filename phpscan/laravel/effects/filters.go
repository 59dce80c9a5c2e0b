package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/program"
)

var (
	// aboutRelations filter on another table.
	aboutRelations = names("has hasMorph doesntHave doesntHaveMorph relation exists notExists pivot pivotIn pivotNull pivotNotNull")
	otherTests     = names(`between notBetween date day month year time column like notLike jsonContains jsonDoesntContain
		jsonLength fullText past future today nowOrPast nowOrFuture beforeToday afterToday betweenColumns any all not`)
)

// sqlFalse matches the conditions by which code asks for an empty result.
var sqlFalse = lazy.Regexp(`(?i)^\s*(false|0|0\s*=\s*1|1\s*=\s*[02]|1\s*(!=|<>)\s*1)\s*$`)

// filtered evaluates the where family.
func (q *Query) filtered(c *program.Call) program.Value {
	spelt, isOr := c.Name.Text[len("where"):], strings.HasPrefix(c.Name.Key, "or")
	if isOr {
		spelt = c.Name.Text[len("orwhere"):]
	}
	column := columnArg(c.Arg(0))
	var filters []Filter
	switch kind := strings.ToLower(spelt); {
	case kind == "":
		if _, nested := c.Arg(0).(*program.Closure); nested {
			return q.group(c, isOr)
		}
		joiner, _ := program.AsString(c.Arg(3))
		filters, isOr = comparisons(c), isOr || joiner == "or"
	case kind == "key":
		filters = []Filter{{Column: q.Key, Test: AmongKnown, By: argumentName(c.Arg(0))}}
	case kind == "between" && (column == q.Key || naming.LastWord(column) == "id" && !slices.ContainsFunc(Flatten(c.Arg(1)), program.IsFixed)):
		filters = []Filter{{Column: column, Test: AmongKnown}}
	case kind == "in" && !isOr && isOneParentsList(c.Arg(1)):
		return q.with(among(column, c.Arg(1))).changed(func(q *Query) { q.IsOfOneParent = true })
	case kind == "in" || kind == "integerinraw":
		filters = []Filter{among(column, c.Arg(1))}
	case kind == "notin" || kind == "integernotinraw" || kind == "keynot":
		filters = []Filter{{Column: column, Test: Differs, Value: constantOf(c.Arg(1))}}
	case kind == "not" && len(c.Args) > 1:
		filters = []Filter{negated(comparison(c.Values()))}
	case kind == "null" || kind == "notnull":
		for _, name := range stringsOf(c.Arg(0)) {
			filters = append(filters, Filter{Column: columnName(name), Test: map[string]Test{"null": IsNull, "notnull": IsNotNull}[kind]})
		}
	case kind == "belongsto" || kind == "morphedto":
		return q.changed(func(q *Query) { q.IsOfOneParent = true })
	case kind == "raw" && !isOr && sqlFalse().MatchString(program.PatternOf(c.Arg(0))) && len(q.Alternatives()) == 1:
		return q.changed(func(q *Query) { q.matchesNothing = true })
	case kind == "raw":
		filters = sqlFilters(program.PatternOf(c.Arg(0)))
	case (kind == "has" || kind == "hasmorph") && !isOr && relatedAreFew(c):
		return q.changed(func(q *Query) { q.IsOfOneParent = true })
	case aboutRelations[kind]:
		filters = []Filter{{Test: OtherTest}}
	case otherTests[kind]:
		filters = []Filter{{Column: column, Test: OtherTest}}
	case len(c.Args) == 0:
		return q.untraced()
	default:
		for i, name := range strings.Split(naming.Snake(spelt), "_and_") {
			filters = append(filters, equality(name, c.Arg(i)))
		}
	}
	if len(filters) > 0 {
		filters[0].StartsAlternative = isOr
		written, _ := program.AsString(c.Arg(0))
		if strings.Contains(written, "->") {
			filters[0].JSONPath = written[strings.LastIndexByte(written, '.')+1:]
		}
		if table, isQualified := strings.CutSuffix(written, "."+filters[0].Column); isQualified && table != q.Table {
			filters[0].Joined = table
		}
	}
	return q.with(filters...)
}

// columnArg names a column. One that cannot be worked out is a program.Hole, and may be the key.
func columnArg(v program.Value) string {
	if raw, ok := v.(*rawSQL); ok {
		if folded := sqlFolding().FindStringSubmatch(raw.text); folded != nil && folded[0] == raw.text {
			return columnName(folded[1])
		}
		return raw.text
	}
	return columnName(program.PatternOf(v))
}

func constantOf(v program.Value) program.Value {
	if array, ok := v.(*program.Array); ok && !array.IsOpen {
		return array
	}
	if scalar, ok := program.AsScalar(v); ok {
		return scalar
	}
	return nil
}

func equality(column string, v program.Value) Filter {
	if program.IsNull(v) {
		return Filter{Column: column, Test: IsNull}
	}
	return Filter{Column: column, Value: constantOf(v), IsByID: differsPerJob(v), By: argumentName(v)}
}

func argumentName(v program.Value) string {
	argument, _ := v.(Argument)
	return argument.Name
}

func isOneParentsList(values program.Value) bool {
	subquery, ok := values.(*Query)
	return ok && subquery.IsOfOneParent
}

func among(column string, values program.Value) Filter {
	switch values := values.(type) {
	case *program.Closure, *Query:
		return Filter{Column: column, Test: OtherTest}
	case *program.Array:
		if len(values.Entries) > 0 && !slices.ContainsFunc(values.Entries, func(e program.Entry) bool { return !differsPerJob(e.Value) }) {
			return Filter{Column: column, Test: AmongKnown}
		}
	}
	return Filter{Column: column, Test: AmongKnown, Value: constantOf(values), By: argumentName(values)}
}

// comparisons reads where(column, value), where(column, operator, value) and where([...]).
func comparisons(c *program.Call) []Filter {
	array, ok := c.Arg(0).(*program.Array)
	if !ok {
		filter := comparison(c.Values())
		if len(c.Args) > 1 {
			value := c.Args[min(len(c.Args), 3)-1].Expr
			filter.IsByID, filter.IsByAdminConstant = filter.IsByID || isNamedAsID(writtenName(value)), isAdminConstant(value)
		}
		return []Filter{filter}
	}
	var filters []Filter
	for _, entry := range array.Entries {
		if row, nested := entry.Value.(*program.Array); nested && array.IsList() {
			var parts []program.Value
			for _, part := range row.Entries {
				parts = append(parts, part.Value)
			}
			filters = append(filters, comparison(parts))
		} else {
			filters = append(filters, equality(columnName(entry.Key), entry.Value))
		}
	}
	if array.IsOpen {
		filters = append(filters, Filter{Column: program.Hole})
	}
	return filters
}

func comparison(args []program.Value) Filter {
	if len(args) < 2 {
		return Filter{Column: program.Hole}
	}
	column := columnArg(args[0])
	operator, v := "=", args[1]
	// Laravel takes what is no operator for the value, as when a builder passes on parameters that were left out.
	if given, _ := program.AsString(args[1]); len(args) > 2 && (!program.IsNull(args[2]) || slices.Contains([]string{"=", "!=", "<>"}, given)) {
		operator, v = given, args[2]
	}
	switch {
	case operator == "=" || strings.EqualFold(operator, "like") && isPlainText(v):
		return equality(column, v)
	case (operator == "!=" || operator == "<>") && program.IsNull(v):
		return Filter{Column: column, Test: IsNotNull}
	case operator == "!=" || operator == "<>":
		return Filter{Column: column, Test: Differs, Value: constantOf(v)}
	}
	limit, isNumber := program.AsNumber(v)
	isCeiling := operator == "<" || operator == "<="
	var until *Moment
	if isCeiling {
		until, _ = v.(*Moment)
	}
	return Filter{
		Column: column, Test: OtherTest, Bound: constantOf(v), Until: until,
		IsFloor: operator == ">" || operator == ">=", IsCeiling: isCeiling, IsLowCeiling: isCeiling && isNumber && limit <= fewKeys,
	}
}

// isPlainText recognises a LIKE pattern with no wildcard.
func isPlainText(pattern program.Value) bool {
	text, known := program.AsString(pattern)
	return known && !strings.ContainsAny(text, "%_")
}

// fewKeys is the highest key below which the rows are few, since keys start at one.
const fewKeys = 1000

// negated returns the filter of whereNot(), given that of where() with the same arguments.
func negated(f Filter) Filter {
	switch f.Test {
	case Equals:
		return Filter{Column: f.Column, Test: Differs, Value: f.Value}
	case IsNull:
		return Filter{Column: f.Column, Test: IsNotNull}
	}
	return Filter{Column: f.Column, Test: OtherTest}
}

func isNotInHand(f Filter) bool { return f.Test != AmongKnown || f.Value != nil }

// relatedAreFew reports whether whereHas() ties the rows to related ones that it names by a key, or to a role that few have.
func relatedAreFew(c *program.Call) bool {
	constraint := c.Arg(1)
	if c.Name.Key == "wherehasmorph" {
		constraint = c.Arg(2)
	}
	related, ok := program.As[*Query](c.Invoke(constraint, c.Site, &Query{Key: "id"}).Subject)
	return ok && len(related.Filters) > 0 && (related.AsksForChildren() || related.PicksAdmins() || picksFewByRole(c.Arg(0), related) ||
		slices.ContainsFunc(related.Filters, func(f Filter) bool { return f.Column == related.Key && f.Test <= AmongKnown }))
}

// group evaluates where(function ($query) { ... }).
func (q *Query) group(c *program.Call, isOr bool) program.Value {
	blank := q.changed(func(q *Query) { q.Filters, q.IsOfOneParent = nil, false })
	inner, ok := program.As[*Query](c.Invoke(c.Arg(0), c.Site, blank).Subject)
	if !ok || len(inner.Filters) == 0 {
		return q
	}
	filters := slices.Clone(inner.Filters)
	hasAlternatives := len(inner.Alternatives()) > 1
	oneColumn := !slices.ContainsFunc(filters, func(f Filter) bool { return f.Column != filters[0].Column || f.Test > AmongKnown })
	for i := range filters {
		filters[i].StartsAlternative = isOr && i == 0
		if hasAlternatives && !oneColumn && filters[i].Test <= AmongKnown {
			// One of several alternatives pins nothing down.
			filters[i].Test = OtherTest
		}
	}
	grouped := q.with(filters...)
	grouped.IsOfOneParent = grouped.IsOfOneParent || !isOr && inner.AsksForChildren()
	isByParent := slices.ContainsFunc(inner.Filters, func(f Filter) bool { return IsForeignKey(f.Column) })
	if !isOr && hasAlternatives && !isByParent && !slices.ContainsFunc(inner.Filters, isNotInHand) {
		// One list of values, tried against several columns, is a look-up by names.
		grouped.IsBounded = true
	}
	return grouped
}
