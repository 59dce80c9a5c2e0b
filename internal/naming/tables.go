package naming

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
)

var lookupTables = strings.Fields(`currencies countries languages locales timezones roles permissions settings configs
	configurations options types statuses categories plans units genres industries states formats modules features
	admins rules templates definitions gateways migrations tiers priorities fields visibilities regions
	provinces districts holidays`)

// lookupEndings take more than a word, since providers alone may be doctors, and policies those of an insurer.
var lookupEndings = lazy.Regexp(`_(providers|notifiers)$|(^|_)((retention|escalation|sla)_policies|(ai|llm)_models)$`)

// IsLookupTable reports whether a table's name says that its rows are few and do not grow with use.
func IsLookupTable(table string) bool {
	return slices.Contains(lookupTables, LastWord(table)) || slices.Contains(lookupTables, Plural(table)) || lookupEndings().MatchString(table)
}
