package schema

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// UniqueKeys lists the columns of each of a table's unique keys.
func (s *Schema) UniqueKeys(table string) (keys [][]string) {
	for _, c := range s.changesTo(table) {
		switch c.Name.Key {
		case "unique", "primary":
			if columns := c.columns(); len(columns) > 0 {
				keys = append(keys, columns)
			}
		case "renamecolumn":
			keys = append(keys, c.renamed(keys)...)
		}
	}
	return keys
}

// renamed lists the keys that renameColumn() makes of known ones. The old ones stay, since a down() renames them back.
func (c change) renamed(known [][]string) (keys [][]string) {
	var names []string
	for _, arg := range c.Args {
		names = append(names, literals(arg.Value)...)
	}
	for _, key := range known {
		if len(names) == 2 && slices.Contains(key, names[0]) {
			renamed := slices.Clone(key)
			renamed[slices.Index(key, names[0])] = names[1]
			if !slices.ContainsFunc(known, func(other []string) bool { return slices.Equal(other, renamed) }) {
				keys = append(keys, renamed)
			}
		}
	}
	return keys
}

// MayDrop reports whether a migration drops a unique index of the table that may be the key's.
func (s *Schema) MayDrop(table string, key []string) bool {
	return slices.ContainsFunc(s.changesTo(table), func(c change) bool {
		if c.isUndo || c.Name.Key != "dropunique" || len(c.Args) == 0 {
			return false
		}
		// The index is given by its columns, or by a name that most often holds them.
		index := strings.Join(firstLiterals(c.MethodCall), "_")
		return index == "" || !slices.ContainsFunc(key, func(column string) bool { return !strings.Contains(index, column) })
	})
}

// IsSerial reports whether the database numbers a column, which makes it the table's key.
func (s *Schema) IsSerial(table, column string) bool {
	return slices.ContainsFunc(s.changesTo(table), func(c change) bool {
		return c.makesSerial() && slices.Equal(c.columns(), []string{column})
	})
}

func (c change) makesSerial() bool {
	if name := c.Name.Key; !strings.HasSuffix(name, "integer") {
		return name == "id" || name == "autoincrement" || strings.HasSuffix(name, "increments")
	}
	for i, arg := range c.Args {
		if flag, ok := arg.Value.(*syntax.Bool); ok && (i == 1 && arg.Name == "" || arg.Name == "autoIncrement") {
			return flag.Value
		}
	}
	return false
}

// HasForeignKey reports whether a constraint ties one table to another.
func (s *Schema) HasForeignKey(child, parent string) bool {
	return slices.ContainsFunc(s.changesTo(child), func(c change) bool { return slices.Contains(c.referenced(), parent) })
}

// referenced reads the table of ->on('name'), ->constrained('name') and ->foreignId('name_id')->constrained().
func (c change) referenced() (tables []string) {
	switch {
	case c.Name.Key != "constrained" && c.Name.Key != "on":
	case len(c.Args) > 0:
		tables = firstLiterals(c.MethodCall)
	default:
		for _, column := range c.columns() {
			tables = append(tables, effects.TableOfKey(column))
		}
	}
	return tables
}
