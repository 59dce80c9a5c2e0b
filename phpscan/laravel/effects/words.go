package effects

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// snake turns orderItem and OrderItem into order_item.
func snake(name string) string {
	var out strings.Builder
	previous := '_'
	for _, r := range name {
		if unicode.IsUpper(r) && previous != '_' && !unicode.IsUpper(previous) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return out.String()
}

// LastWord returns the last word of a name in any style, in lower case.
func LastWord(name string) string {
	words := snake(name)
	return words[strings.LastIndexAny(words, "_.-")+1:]
}

var (
	// uncountables are the words that Laravel's inflector leaves as they are, less the rarest.
	uncountables = names(`advice aircraft art audio baggage bison butter clothing coal compensation cotton deer education emoji
		equipment evidence feedback fish flour food furniture gold homework information knowledge leather love luggage management
		money music nutrition offspring oil people pokemon police progress rain recommended related research rice salmon sand
		sheep silk soap spam staff sugar talent traffic travel weather wheat wood wool`)
	irregularPlurals = map[string]string{"person": "people", "child": "children", "criterion": "criteria", "analysis": "analyses"}
)

// plural follows Laravel's inflector closely enough to name a model's table. Only the last word changes.
func plural(name string) string {
	last := name[strings.LastIndexByte(name, '_')+1:]
	if irregular, ok := irregularPlurals[last]; ok {
		return strings.TrimSuffix(name, last) + irregular
	}
	if uncountables[last] || strings.HasSuffix(last, "ware") {
		return name
	}
	return regularPlural(name)
}

func regularPlural(word string) string {
	switch {
	case strings.HasSuffix(word, "y") && len(word) > 1 && !strings.ContainsRune("aeiou", rune(word[len(word)-2])):
		return word[:len(word)-1] + "ies"
	case strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"), strings.HasSuffix(word, "x"),
		strings.HasSuffix(word, "ch"), strings.HasSuffix(word, "sh"):
		return word + "es"
	case strings.HasSuffix(word, "s"), strings.HasSuffix(word, "media"), strings.HasSuffix(word, "data"):
		return word
	}
	return word + "s"
}

func isPlural(word string) bool { return regularPlural(word) == word }

// TableOfKey returns the table that a foreign key's column points to by convention.
func TableOfKey(column string) string { return plural(strings.TrimSuffix(column, "_id")) }

var lookupTables = names(`currencies countries languages locales timezones roles permissions settings configs
	configurations options types statuses categories plans units genres industries states formats modules features
	admins rules templates definitions gateways migrations tiers priorities fields visibilities regions
	provinces districts`)

// lookupEndings take more than a word, since providers alone may be doctors, and policies those of an insurer.
var lookupEndings = lazy.Regexp(`_(providers|notifiers)$|(^|_)((retention|escalation|sla)_policies|(ai|llm)_models)$`)

// IsLookupTable reports whether a table's name says that its rows are few and do not grow with use.
func IsLookupTable(table string) bool {
	return lookupTables[LastWord(table)] || lookupTables[plural(table)] || lookupEndings().MatchString(table)
}

// ReadsLookupTable reports whether the query's table is named as a lookup table, or a model such as Admin is, which
// extends another and keeps to a few of its rows.
func (q *Query) ReadsLookupTable() bool {
	return IsLookupTable(q.Table) || q.Model != nil && inheritsTable(q.Model) && IsLookupTable(plural(snake(q.Model.ShortName())))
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

// functionName returns the name of a called function, without the namespace that PHP tries first.
func functionName(call *syntax.Call) string { return cmp.Or(call.Global.Key, call.Name.Key) }

var logWords = names("log logs audit audits")

// IsLogTable reports whether a table's name says that it is a record of what happened.
func IsLogTable(table string) bool {
	first, _, _ := strings.Cut(table, "_")
	return logWords[first] || logWords[LastWord(table)]
}
