package schema

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
)

var (
	// These two end the names of columns.
	namingWords = strings.Fields("name title label code slug key")
	switchWords = strings.Fields("active enabled")
	// With one of these in its name or a column's, a table has a row for each person, article or file.
	recordWords = strings.Fields("users customers email phone mobile password sku barcode quantity stock filename hash")
)

// fewChildren is the number of tables that can point to a list of definitions. More point to a tenant or a product.
const fewChildren = 3

// HoldsDefinitions reports whether a table has the form of a list that someone keeps by hand: each row has a name or
// an on/off switch, belongs to no other row, and is no centre of the app's data.
func (s *Schema) HoldsDefinitions(table string) bool {
	var isNamed, hasSwitch, hasAuthor bool
	for _, c := range s.changesTo(table) {
		if c.isUndo || strings.HasPrefix(c.first.Name.Key, "drop") {
			continue
		}
		columns := c.columns()
		if len(columns) == 1 && isAuthor(columns[0]) {
			hasAuthor = true
			continue
		}
		if c.links() || slices.ContainsFunc(columns, tellsOfRecords) {
			return false
		}
		isNamed, hasSwitch = isNamed || endsInAny(columns, namingWords), hasSwitch || endsInAny(columns, switchWords)
	}
	// Rows with an author and no switch are what users write.
	return s.created[table] && !tellsOfRecords(table) && (hasSwitch || isNamed && !hasAuthor) && s.childrenOf(table) <= fewChildren
}

func endsInAny(columns, words []string) bool {
	return slices.ContainsFunc(columns, func(column string) bool { return slices.Contains(words, naming.LastWord(column)) })
}

func tellsOfRecords(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool { return slices.Contains(recordWords, word) })
}

// isAuthor recognises created_by, updated_by_id and the like.
func isAuthor(column string) bool { return strings.Contains(column+"_", "_by_") }

// links reports whether a change gives the table a column that points to another row.
func (c change) links() bool {
	method := c.first.Name.Key
	return strings.HasPrefix(method, "foreign") || strings.HasSuffix(method, "morphs") ||
		!c.makesSerial() && slices.ContainsFunc(c.columns(), effects.IsForeignKey)
}

// childrenOf counts the other tables that point to a table, by a constraint or by a column's name.
func (s *Schema) childrenOf(parent string) int {
	points := func(c change) bool {
		return slices.Contains(c.referenced(), parent) || slices.ContainsFunc(firstLiterals(c.MethodCall), func(column string) bool {
			return strings.HasSuffix(column, "_id") && effects.TableOfKey(column) == parent
		})
	}
	count := 0
	for table, changes := range s.changes {
		if table != parent && slices.ContainsFunc(changes, points) {
			count++
		}
	}
	return count
}
