package effects

import (
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// TableOfKey returns the table that a foreign key's column points to by convention.
func TableOfKey(column string) string { return naming.Plural(strings.TrimSuffix(column, "_id")) }

// ReadsLookupTable reports whether the query's table is named as a lookup table, or a model such as Admin is, which
// extends another and keeps to a few of its rows.
func (q *Query) ReadsLookupTable() bool {
	return naming.IsLookupTable(q.Table) || q.Model != nil && inheritsTable(q.Model) && naming.IsLookupTable(naming.Plural(naming.Snake(q.Model.ShortName())))
}

func inheritsTable(model *program.Class) bool {
	table := model.Property("table")
	return table != nil && table.Owner != model
}

// writtenName returns what the code calls a value, or the first part of it: a variable, a property or a key.
func writtenName(expr syntax.Expr) string {
	var key syntax.Expr
	switch expr := expr.(type) {
	case *syntax.Var:
		return expr.Name
	case *syntax.Prop:
		return expr.Name.Text
	case *syntax.ClassConst:
		return expr.Name.Text
	case *syntax.Unary:
		return writtenName(expr.X)
	case *syntax.Binary:
		return writtenName(expr.Left)
	case *syntax.Interpolation:
		if len(expr.Parts) > 0 {
			return writtenName(expr.Parts[0])
		}
	case *syntax.Index:
		key = expr.Key
	case *syntax.Call:
		if len(expr.Args) > 0 {
			key = expr.Args[0].Value
		}
	}
	if text, ok := key.(*syntax.String); ok {
		return text.Value
	}
	return ""
}

// AnswerName returns what the code calls a value that it tests: a variable, a property, a key or a method.
func AnswerName(expr syntax.Expr) string {
	switch expr := expr.(type) {
	case *syntax.MethodCall:
		return expr.Name.Text
	case *syntax.Call:
		return ""
	}
	return writtenName(expr)
}

var logWords = names("log logs audit audits")

// IsLogTable reports whether a table's name says that it is a record of what happened.
func IsLogTable(table string) bool {
	first, _, _ := strings.Cut(table, "_")
	return logWords[first] || logWords[naming.LastWord(table)]
}
