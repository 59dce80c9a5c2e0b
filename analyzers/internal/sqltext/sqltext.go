// Package sqltext judges how many rows a piece of SQL can match.
package sqltext

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/internal/naming"
)

// Extent is how far the rows of a query are bounded. A greater Extent is a tighter bound.
type Extent uint8

// The extents.
const (
	Everything Extent = iota
	// Groups is one row for each group, and Children the rows of one parent.
	Groups
	Children
	// Lookups is the rows of a table that is named as a short list, or an app's admins.
	Lookups
	Bounded
	// Unknown is a query that cannot be judged.
	Unknown
)

const (
	placeholder = `(?:\?|\$\d+|[:@]\w+|\d+|'')`
	operand     = `(?:(?:cast|uuid_to_bin|unhex)\s*\(\s*)?` + placeholder
	subquery    = `\(\s*select\b[^()]*(?:\([^()]*\)[^()]*)*\)`
	column      = `([a-z_]\w*)`
)

var (
	noise     = lazy.Regexp(`(?s)--[^\n]*|/\*.*?\*/|'(?:[^']|'')*'|["` + "`" + `]`)
	limit     = lazy.Regexp(`\blimit\s*(?:` + placeholder + `|\(|\w+[.(]|case\b)|\bfetch\s+(?:first|next)\b|\btop\s*[(\d@]|\brownum\s*<`)
	table     = lazy.Regexp(`\b(?:from|update)\s+[\w.]+(?:\s|$|;|,|\))`)
	fetch     = lazy.Regexp(`^\s*fetch\s`)
	aggregate = lazy.Regexp(`^\s*(?:select\s+)?(?:coalesce\s*\(\s*)?(?:count|sum|min|max|avg|exists)\s*\(`)
	grouping  = lazy.Regexp(`\bgroup\s+by\b|\bselect\s+distinct\b`)
	nested    = lazy.Regexp(subquery)
	// A subquery among the columns gives one value for each row, whatever its own limit.
	columnQuery = lazy.Regexp(`,\s*` + subquery + `(\s*,|\s+as\b|\s+from\b)`)
	alternative = lazy.Regexp(`\bor\b`)
	equality    = lazy.Regexp(column + `(?:::\w+)?\s*=\s*` + operand)
	reversed    = lazy.Regexp(`(?:\?|\$\d+|[\s(][:@]\w+)\s*=\s*(?:\w+\.)?` + column + `(?:[\s);]|$)`)
	recased     = lazy.Regexp(`\b(?:lower|upper)\s*\(([^()]*)\)`)
	// A query builder may be given the column's name as an argument.
	anyColumn = lazy.Regexp(`^\s*\?\s*(?:=|in\b)`)
	// A subquery over lists in hand is such a list itself.
	listQuery  = lazy.Regexp(`\(\s*select\s+(?:[\w*, ]+\s+from\s+)?(?:unnest|json_each|jsonb?_array_elements(?:_text)?)\s*\(\s*` + placeholder + `[^()]*\)[^()]*\)`)
	firstTable = lazy.Regexp(`\bfrom\s+([\w.]+)`)
	joining    = lazy.Regexp(`\bjoin\b|\bfrom\s+[\w.]+(?:\s+as)?(?:\s+\w+)?\s*,`)
	foreignKey = lazy.Regexp(`\w_id\b`)
	oneColumn  = lazy.Regexp(`^\s*select\s+(?:distinct\s+)?[\w.]+(?:\s+as\s+\w+)?\s+from\b`)
	change     = lazy.Regexp(`\b(?:insert|merge|replace)\s+into\b|\bdelete\s+from\b|\bupdate\s+[\w.]+(?:\s+as)?(?:\s+\w+)?\s+set\b`)
	settings   = lazy.Regexp(`^\s*select\s+(?:key|name)\s*,\s*value\s+from\s+(?:[\w.]+[_.])?(?:configs?|configuration|settings|options)\s*(?:order\s+by\b|;|$)`)
	listJoin   = lazy.Regexp(`(\w+)\s+join\s*(?:unnest|\(\s*values)\s*\(\s*` + placeholder)
	tuple      = lazy.Regexp(`\(([\w., ]+)\)\s*=\s*\(\s*` + operand)
	insertion  = lazy.Regexp(`^\s*insert\s+into\s+[\w.]+\s*(?:\([^()]*\))?\s*values\b`)
	inList     = lazy.Regexp(column + `\)?\s*(?:\bin\s*\(?\s*|=\s*any\s*\(\s*)` + operand)
)

// clean lowers the text, drops comments and quoting, and empties string literals.
func clean(text string) string {
	return noise().ReplaceAllStringFunc(strings.ToLower(text), func(match string) string {
		switch match[0] {
		case '\'':
			if match == "''" {
				return "blank" // many rows lack a key
			}
			return "''"
		case '-', '/':
			return " "
		}
		return ""
	})
}

// OfQuery judges a whole statement. One that reads no table, such as a function's call or a fetch from a cursor, is
// Unknown.
func OfQuery(text string) Extent {
	cleaned, bySide := cutSideQueries(columnQuery().ReplaceAllString(clean(text), ", subquery$1"))
	if !table().MatchString(cleaned) || fetch().MatchString(cleaned) {
		return Unknown
	}
	if first := firstTable().FindStringSubmatch(cleaned); first != nil && library.IsCatalog(first[1]) {
		return Bounded
	}
	// It returns the rows that it was given.
	if insertion().MatchString(cleaned) {
		return Bounded
	}
	// Names and values that have no owner are the app's own settings.
	if settings().MatchString(cleaned) {
		return Bounded
	}
	// An inner join with a list in hand bounds the rows as IN does.
	if join := listJoin().FindStringSubmatch(cleaned); join != nil && !slices.Contains([]string{"left", "full", "outer", "cross"}, join[1]) {
		return Bounded
	}
	if main := afterCommonTables(cleaned); main != "" && ofClauses(main) == Bounded {
		return Bounded
	}
	_, conditions, _ := strings.Cut(cleaned, "where")
	_, written, _ := strings.Cut(strings.ToLower(text), "where")
	return max(ofClauses(cleaned), ofConditions(conditions), bySide, ofTables(cleaned), ofRoles(written))
}

// ofTables judges a statement by the name of its table, if it reads only one and shows its rows to have no owner.
func ofTables(text string) Extent {
	tables := firstTable().FindAllStringSubmatch(text, 2)
	if len(tables) == 1 && !joining().MatchString(text) && !foreignKey().MatchString(text) && naming.IsLookupTable(tables[0][1]) {
		return Lookups
	}
	return Everything
}

// SelectsOneColumn reports whether a statement's rows have a single, plain column.
func SelectsOneColumn(text string) bool { return oneColumn().MatchString(clean(text)) }

// OfClause judges part of a statement other than its conditions, such as a join or a list of columns.
func OfClause(text string) Extent {
	cleaned, bySide := cutSideQueries(clean(text))
	return max(ofClauses(cleaned), bySide)
}

// OfCondition judges part of a WHERE clause.
func OfCondition(text string) Extent {
	if name := strings.TrimSpace(text); !strings.ContainsAny(name, " =<>(") {
		return OfColumn(name[strings.LastIndexByte(name, '.')+1:]) // as in Where("id", 7)
	}
	cleaned := clean(text)
	if anyColumn().MatchString(cleaned) {
		return Unknown
	}
	return max(ofClauses(cleaned), ofConditions(cleaned), ofRoles(text))
}

func ofClauses(text string) Extent {
	switch grouped := grouping().MatchString(text); {
	case limit().MatchString(text), !grouped && aggregate().MatchString(text) && !strings.Contains(text, " over"):
		return Bounded
	case grouped:
		return Groups
	}
	return Everything
}

func ofConditions(text string) Extent {
	text = recased().ReplaceAllString(listQuery().ReplaceAllString(text, "(?)"), "$1")
	extent := ofComparisons(nested().ReplaceAllString(text, "(subquery)"))
	// A key in a subquery names a parent at best.
	return max(extent, min(ofComparisons(text), Children))
}

// ofComparisons takes the loosest of the alternatives that a top-level OR separates.
func ofComparisons(text string) Extent {
	for _, or := range alternative().FindAllStringIndex(text, -1) {
		if before := text[:or[0]]; strings.Count(before, "(") == strings.Count(before, ")") {
			return min(ofComparisons(before), ofComparisons(text[or[1]:]))
		}
	}
	if windowOf(text) == Closed {
		return Bounded
	}
	extent := Everything
	for _, match := range slices.Concat(equality().FindAllStringSubmatch(text, -1), reversed().FindAllStringSubmatch(text, -1)) {
		extent = max(extent, OfColumn(match[1]))
	}
	for _, match := range tuple().FindAllStringSubmatch(text, -1) {
		for name := range strings.SplitSeq(match[1], ",") {
			extent = max(extent, OfColumn(name[strings.LastIndexByte(name, '.')+1:]))
		}
	}
	for _, match := range inList().FindAllStringSubmatch(text, -1) {
		extent = max(extent, OfList(match[1]))
	}
	return extent
}

// OfColumn judges a column that is compared with one value.
func OfColumn(name string) Extent {
	words := library.Words(name)
	if len(words) == 0 {
		return Everything
	}
	last := words[len(words)-1]
	isKey := slices.Contains([]string{"id", "uuid", "guid", "uid", "ulid", "ksuid", "cuid", "nanoid", "pk"}, last)
	switch {
	case isKey && len(words) > 1:
		return Children
	case isKey, slices.Contains([]string{"email", "slug", "token", "username", "key", "hash", "sku", "no"}, last):
		return Bounded
	}
	return Everything
}

// OfList judges a column that is compared with a list of values in hand. A list of states bounds nothing.
func OfList(name string) Extent {
	words := library.Words(name)
	categories := []string{"not", "status", "state", "type", "kind", "role", "level", "category", "priority", "stage"}
	if len(words) == 0 || slices.Contains(categories, words[len(words)-1]) {
		return Everything
	}
	return Bounded
}

// SkipsLocked reports whether a statement claims rows that no other worker holds.
func SkipsLocked(text string) bool { return strings.Contains(strings.ToLower(text), "skip locked") }

// Writes reports whether a statement plainly changes rows.
func Writes(text string) bool { return change().MatchString(clean(text)) }

// OnlyReads reports whether a statement selects from a table and changes nothing.
func OnlyReads(text string) bool {
	cleaned := strings.TrimSpace(clean(text))
	return strings.HasPrefix(cleaned, "select") && table().MatchString(cleaned) && !Writes(text)
}
