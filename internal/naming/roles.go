package naming

import "slices"

// IsAdminWord reports whether a lower-case word names the few who run an app.
func IsAdminWord(word string) bool {
	return slices.Contains([]string{"admin", "administrator", "superadmin", "superuser"}, word)
}

// IsRoleColumn reports whether a column may name a role: in a table of users, in one of roles, or through a package's
// whereIs().
func IsRoleColumn(column string) bool {
	return slices.Contains([]string{"role", "type", "name", "slug", "is"}, LastWord(column))
}
