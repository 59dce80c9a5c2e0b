// Package naming reads the names that programmers give to variables, columns, tables and files.
package naming

import (
	"slices"
	"strings"
	"unicode"
)

// Snake turns orderItem and OrderItem into order_item.
func Snake(name string) string {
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
	words := Snake(name)
	return words[strings.LastIndexAny(words, "_.-")+1:]
}

var (
	// uncountables are the words that Laravel's inflector leaves as they are, less the rarest.
	uncountables = strings.Fields(`advice aircraft art audio baggage bison butter clothing coal compensation cotton deer education emoji
		equipment evidence feedback fish flour food furniture gold homework information knowledge leather love luggage management
		money music nutrition offspring oil people pokemon police progress rain recommended related research rice salmon sand
		sheep silk soap spam staff sugar talent traffic travel weather wheat wood wool`)
	irregularPlurals = map[string]string{"person": "people", "child": "children", "criterion": "criteria", "analysis": "analyses"}
)

// Plural follows Laravel's inflector closely enough to name a model's table. Only the last word changes.
func Plural(name string) string {
	last := name[strings.LastIndexByte(name, '_')+1:]
	if irregular, ok := irregularPlurals[last]; ok {
		return strings.TrimSuffix(name, last) + irregular
	}
	if slices.Contains(uncountables, last) || strings.HasSuffix(last, "ware") {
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

// IsPlural reports whether a word has the form of a regular plural.
func IsPlural(word string) bool { return regularPlural(word) == word }
