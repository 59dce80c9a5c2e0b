package effects

import (
	"cmp"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/program"
)

// rawSQL is DB::raw().
type rawSQL struct{ text string }

func (r *rawSQL) Digest() program.Digest { return program.DigestOf("raw").Text(r.text) }

func sqlText(v program.Value) string {
	if raw, ok := v.(*rawSQL); ok {
		return raw.text
	}
	return program.PatternOf(v)
}

// isDerivedTable recognises DB::raw('(select …) as rows') in the place of a table.
func isDerivedTable(v program.Value) bool {
	raw, ok := v.(*rawSQL)
	return ok && strings.HasPrefix(strings.TrimSpace(raw.text), "(")
}

var (
	sqlSelect     = lazy.Regexp(`(?is)^[\s(]*select\s+(.*?)\s+from\s+(\S+)(.*)$`)
	sqlLiteral    = lazy.Regexp(`'(?:[^'\\]|\\.)*'`)
	sqlSubquery   = lazy.Regexp(`(?i)(?:\b(?:join|in|exists|select)|[,=<>])\s*\(\s*select\b`)
	sqlLimit      = lazy.Regexp(`(?i)\blimit\s|\bfetch\s+(?:first|next)\b|^\s*select\s+top\b`)
	sqlAggregate  = lazy.Regexp(`(?i)\b(?:count|sum|avg|min|max|group_concat|json_(?:array|object)agg|\w+_agg)\s*\(`)
	sqlWindow     = lazy.Regexp(`(?i)\bover\s*\(|\(\s*select\b`)
	sqlGroup      = lazy.Regexp(`(?is)\bgroup\s+by\s+(.*?)(?:\bhaving\b|\border\b|$)`)
	sqlWhere      = lazy.Regexp(`(?is)\bwhere\s+(.*?)(?:\bgroup\s+by\b|\border\s+by\b|$)`)
	sqlTest       = lazy.Regexp("(?i)(\\bor\\s+)?[(\\s]*([\\w.`\"]+)\\s*(=|<>|!=|[<>]=?|\\bis\\s+not\\s+null|\\bis\\s+null|\\bin\\s*\\(\\s*(?:select\\b)?|\\blike\\b)(\\s*[a-z_]\\w*\\.\\w+)?")
	sqlWrite      = lazy.Regexp("(?is)^\\s*(insert\\s+into|update|delete\\s+from)\\s+[`\"]?(\\w+)(.*)$")
	sqlGuarded    = lazy.Regexp(`(?i)\bon\s+(?:duplicate|conflict)\b|\bnot\s+exists\b`)
	sqlSet        = lazy.Regexp("(?i)(?:\\bset|\\bkey\\s+update|,)\\s+[`\"]?(\\w+)[`\"]?\\s*=\\s*((?:\\([^()]*\\)|[^,])*)")
	sqlOnConflict = lazy.Regexp(`(?is)\bon\s+(?:duplicate|conflict)\b.*`)
	sqlApplied    = lazy.Regexp("(?i)\\b[a-z_]\\w*\\(\\s*([a-z_`\"][\\w.`\"]*)\\s*(?:,[^()]*)?\\)\\s*(?:<>|!=|[<>]=?|=)")
	sqlFolding    = lazy.Regexp("(?i)\\b(?:lower|upper|trim)\\(\\s*([\\w.`\"]+)\\s*\\)")
)

func isAggregate(columns string) bool {
	return sqlAggregate().MatchString(columns) && !sqlWindow().MatchString(columns)
}

// groupsAreFew reports whether a GROUP BY gives a summary, unlike one that has a row for each user or order.
func groupsAreFew(columns []string) bool {
	return !slices.ContainsFunc(columns, func(column string) bool {
		return isNamedAsID(columnName(strings.TrimSpace(column)))
	})
}

// splitsCondition says of each test whether an OR stands before it, and in no more brackets than every test does.
func splitsCondition(condition string) []bool {
	depthAt := func(offset int) int {
		return strings.Count(condition[:offset], "(") - strings.Count(condition[:offset], ")")
	}
	tests := sqlTest().FindAllStringSubmatchIndex(condition, maxFilters)
	splits := make([]bool, len(tests))
	for i, test := range tests {
		or := test[2]
		splits[i] = or >= 0 && !slices.ContainsFunc(tests, func(other []int) bool { return depthAt(other[4]) < depthAt(or) })
	}
	return splits
}

func sqlFilters(condition string) []Filter {
	var filters []Filter
	condition = sqlFolding().ReplaceAllString(condition, "$1")
	// What a function makes of a column is a test of it, but never for one value.
	applied := sqlApplied().FindAllStringSubmatch(condition, maxFilters)
	condition = sqlApplied().ReplaceAllString(condition, "$1 <> ")
	splits := splitsCondition(condition)
	for i, match := range sqlTest().FindAllStringSubmatch(condition, maxFilters) {
		filter := Filter{Column: columnName(match[2]), Test: OtherTest, StartsAlternative: splits[i]}
		filter.IsIndirect = slices.ContainsFunc(applied, func(call []string) bool { return call[1] == match[2] })
		switch operator := strings.Join(strings.Fields(strings.ToLower(match[3])), ""); {
		case operator == "=" && match[4] == "":
			filter.Test = Equals
		case operator == "in(":
			filter.Test = AmongKnown
		case operator == "isnull":
			filter.Test = IsNull
		case operator == "isnotnull":
			filter.Test = IsNotNull
		}
		filters = append(filters, filter)
	}
	return filters
}

// sqlQuery reads a SELECT. Text that cannot be resolved gives an untraced query.
func sqlQuery(v program.Value) *Query {
	var choice program.Choice
	for _, option := range program.Options(v) {
		choice.Add(readSelect(sqlText(option)))
	}
	if query, ok := choice.Value().(*Query); ok {
		return query
	}
	return &Query{IsUntraced: true}
}

// withoutSubqueries empties each bracket that holds a SELECT, so that its clauses are not taken for the outer ones.
// One that the outer query selects from stays, since it decides the rows.
func withoutSubqueries(text string) string {
	var outer strings.Builder
	for {
		at := sqlSubquery().FindStringIndex(text)
		if at == nil {
			return outer.String() + text
		}
		outer.WriteString(text[:at[1]])
		text = text[at[1]:]
		depth := 1
		end := strings.IndexFunc(text, func(r rune) bool {
			depth += strings.Count("(", string(r)) - strings.Count(")", string(r))
			return depth == 0
		})
		text = text[max(end, 0):]
	}
}

func readSelect(text string) *Query {
	text = sqlLiteral().ReplaceAllLiteralString(text, "''")
	text = withoutSubqueries(text)
	parts := sqlSelect().FindStringSubmatch(text)
	if parts == nil {
		return &Query{IsUntraced: true}
	}
	columns, rest := parts[1], strings.TrimRight(parts[3], "; \t\r\n")
	q := &Query{Table: columnName(strings.TrimRight(parts[2], ";")), Key: "id", IsNarrow: isOneColumn([]string{columns})}
	if strings.ContainsAny(q.Table, "("+program.Hole) {
		q.Table = ""
	}
	q.IsUntraced = strings.HasSuffix(rest, " "+program.Hole) && !strings.HasSuffix(rest, "= "+program.Hole) ||
		strings.HasPrefix(strings.ToLower(parts[2]), "information_schema") || strings.HasPrefix(q.Table, "pg_") || strings.HasPrefix(q.Table, "sqlite_")
	q.IsBounded = isAggregate(columns)
	if group := sqlGroup().FindStringSubmatch(rest); group != nil {
		q.IsBounded = q.IsBounded || groupsAreFew(strings.Split(group[1], ","))
	}
	q.IsBounded = q.IsBounded || sqlLimit().MatchString(text)
	if where := sqlWhere().FindStringSubmatch(rest); where != nil {
		q.Filters = sqlFilters(where[1])
	}
	return q
}

func (l *Library) sqlWrite(c *program.Call) program.Value {
	// Texts that differ by a path most often differ in their values alone.
	var text string
	for _, option := range program.Options(c.Arg(0)) {
		text = cmp.Or(text, strings.TrimLeft(sqlText(option), program.Hole))
	}
	parts := sqlWrite().FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	q := &Query{Table: parts[2]}
	switch assignments, condition, _ := strings.Cut(strings.ToLower(parts[3]), " where "); strings.ToLower(parts[1][:1]) {
	case "i":
		if sqlGuarded().MatchString(parts[3]) {
			onConflict := sqlOnConflict().FindString(parts[3])
			if sqlWhere().MatchString(onConflict) {
				onConflict = "" // The condition may let only the first run through.
			}
			l.write(c, q, Upsert, assignedBy(onConflict))
			return Claim{}
		}
		l.write(c, q, Insert, nil)
		return nil
	case "u":
		l.write(c, q.with(sqlFilters(condition)...), Update, assignedBy(assignments))
	default:
		l.write(c, q, ForceDelete, nil)
	}
	return Claim{}
}

// assignedBy reads the assignments after SET or UPDATE.
func assignedBy(text string) *program.Array {
	values := &program.Array{}
	for _, set := range sqlSet().FindAllStringSubmatch(sqlLiteral().ReplaceAllLiteralString(strings.ToLower(text), "''"), maxFilters) {
		values = values.With(program.Entry{Key: set[1], Value: &rawSQL{text: set[2]}})
	}
	return values
}
