package sqltext

import "github.com/queuelint/queuelint/internal/lazy"

// A subquery that runs for each row, whose rows are optional, or that gives one end of a range, does not limit the
// rows of the query around it.
var sideQuery = lazy.Regexp(`(?:\b(?:lateral|apply|left\s+(?:outer\s+)?join|(?:where|and|or|not)\s+exists)|[<>]=?)\s*(\()\s*(?:select|with)\b`)

// cutSideQueries returns a cleaned statement without such subqueries, and the bound that their conditions still give:
// a key in one names a parent at best.
func cutSideQueries(text string) (string, Extent) {
	extent := Everything
	for {
		match := sideQuery().FindStringSubmatchIndex(text)
		if match == nil {
			return text, extent
		}
		start := match[2] + 1
		end := start + closingParenthesis(text[start:])
		extent = max(extent, min(ofComparisons(text[start:end]), Children))
		text = text[:start] + "subquery" + text[end:]
	}
}

var commonTable = lazy.Regexp(`^\s*(?:with(?:\s+recursive)?\s|,)\s*\w+\s*(?:\([^()]*\))?\s*as\s*(?:(?:not\s+)?materialized\s*)?\(`)

// afterCommonTables returns what follows the WITH clause of a cleaned statement, or "" if it has none.
func afterCommonTables(text string) (main string) {
	for opening := commonTable().FindString(text); opening != ""; opening = commonTable().FindString(text) {
		text = text[len(opening):]
		text = text[min(closingParenthesis(text)+1, len(text)):]
		main = text
	}
	return main
}

// closingParenthesis returns the offset of the first one that nothing in the text opens, or else its length.
func closingParenthesis(text string) int {
	depth := 0
	for i, char := range text {
		switch char {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return len(text)
}
