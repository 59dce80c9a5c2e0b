package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// PicksAdmins reports whether the query picks users by a flag or a role that only the few who run an app have.
func (q *Query) PicksAdmins() bool {
	return !slices.ContainsFunc(q.Alternatives(), func(filters []Filter) bool { return !slices.ContainsFunc(filters, picksAdmins) })
}

var staffWords = names("owner manager moderator staff")

func picksAdmins(f Filter) bool {
	if f.Test > AmongKnown {
		first, _, _ := strings.Cut(f.Column, "_")
		return f.Test == IsNotNull && naming.IsAdminWord(first) && strings.HasSuffix(f.Column, "_at")
	}
	if f.IsByAdminConstant && naming.IsRoleColumn(strings.TrimSuffix(f.Column, "_id")) {
		return true
	}
	// The first role to be seeded is the admins'.
	if id, known := program.AsNumber(f.Value); known && f.Column == "role_id" {
		return id == 1
	}
	if flag, ok := f.Value.(*program.Scalar); ok && naming.IsAdminWord(naming.LastWord(f.Column)) {
		return flag.IsTrue()
	}
	roles := lastWordsOf(f.Value)
	return naming.IsRoleColumn(f.Column) && slices.ContainsFunc(roles, naming.IsAdminWord) &&
		!slices.ContainsFunc(roles, func(role string) bool { return !naming.IsAdminWord(role) && !staffWords[role] })
}

func isAdminConstant(expr syntax.Expr) bool {
	if value, ok := expr.(*syntax.Prop); ok && value.Name.Text == "value" {
		expr = value.Recv
	}
	constant, ok := expr.(*syntax.ClassConst)
	return ok && naming.IsAdminWord(naming.LastWord(constant.Name.Text))
}

var everyonesRoles = names("user customer client member subscriber student")

// isEveryonesRole reports whether one of the roles is of the kind that signing up gives.
func isEveryonesRole(roles program.Value) bool {
	return slices.ContainsFunc(stringsOf(roles), func(role string) bool { return everyonesRoles[strings.ToLower(role)] })
}

// picksFewByRole reports whether a relation leads to roles or permissions, and the query names some that signing up
// does not give.
func picksFewByRole(relation program.Value, related *Query) bool {
	name, _ := program.AsString(relation)
	namesOthers := func(f Filter) bool {
		return f.Test <= AmongKnown && len(stringsOf(f.Value)) > 0 && !isEveryonesRole(f.Value)
	}
	return roleRelations[naming.LastWord(name)] && !slices.ContainsFunc(related.Filters, func(f Filter) bool { return !namesOthers(f) })
}

var roleRelations = names("role roles permissions")

func lastWordsOf(constants program.Value) []string {
	var words []string
	for _, value := range Flatten(constants) {
		text, _ := program.AsString(value)
		words = append(words, naming.LastWord(strings.ReplaceAll(text, " ", "_")))
	}
	return words
}
