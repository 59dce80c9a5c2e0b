package sqltext

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/internal/naming"
)

var (
	namedValue = lazy.Regexp(column + `\s*=\s*'([^']*)'`)
	setFlag    = lazy.Regexp(`(?:^|\band\b)\s*(?:\w+\.)?` + column + `\s*(?:=\s*(?:true|1)\b|\bis\s+true\b|\b(?:and|order)\b|[;)]|$)`)
	// widening finds an OR, or a NOT other than that of NOT NULL.
	widening = lazy.Regexp(`\bor\b|\bnot\s+(?:[^n\s]|n[^u])`)
)

// ofRoles judges conditions, as they are written, by whether they ask for the few who run an app.
func ofRoles(conditions string) Extent {
	text := strings.NewReplacer(`"`, "", "`", "").Replace(strings.ToLower(conditions))
	byRole := slices.ContainsFunc(namedValue().FindAllStringSubmatch(text, -1), func(match []string) bool {
		return naming.IsRoleColumn(match[1]) && naming.IsAdminWord(naming.LastWord(match[2]))
	})
	byFlag := slices.ContainsFunc(setFlag().FindAllStringSubmatch(text, -1), func(match []string) bool {
		return naming.IsAdminWord(naming.LastWord(match[1]))
	})
	if (byRole || byFlag) && !widening().MatchString(text) {
		return Lookups
	}
	return Everything
}

// OfFilledCondition judges a condition whose one placeholder is given a known value, in SQL's spelling.
func OfFilledCondition(text, value string) Extent {
	return ofRoles(strings.Replace(text, "?", value, 1))
}
