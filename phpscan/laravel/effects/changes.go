package effects

import (
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// changes is what getDirty() or getChanges() returns, or its keys.
type changes struct {
	table  string
	isKeys bool
}

func (d changes) Digest() program.Digest {
	return program.DigestOf("changes").Text(d.table).Flag(d.isKeys)
}

// among is the answer to whether a listed column has changed. A name that cannot be worked out is left blank.
func (d changes) among(list *program.Array) Changed {
	var names []string
	for _, entry := range list.Entries {
		name, _ := program.AsString(entry.Value)
		names = append(names, name)
	}
	if list.IsOpen {
		names = append(names, "")
	}
	return Changed{Table: d.table, Columns: strings.Join(names, ",")}
}

// changedAmong evaluates wasChanged().
func changedAmong(c *program.Call, table string) Changed {
	list := membersOf(c)
	if c.HasUnknownArgs {
		list = list.WithMore(nil)
	}
	return changes{table: table}.among(list)
}

// changesFunction evaluates the array functions that look for columns among a model's changes.
func changesFunction(c *program.Call) (program.Value, bool) {
	first, isFirst := c.Arg(0).(changes)
	second, isSecond := c.Arg(1).(changes)
	switch name := c.Name.Key; {
	case isFirst && name == "array_keys":
		return changes{table: first.table, isKeys: true}, true
	case first.isKeys && name == "array_intersect":
		return first.among(asList(c.Arg(1))), true
	case second.isKeys && name == "array_intersect":
		return second.among(asList(c.Arg(0))), true
	case second.isKeys && name == "in_array", isSecond && !second.isKeys && name == "array_key_exists":
		return second.among(program.NewList(c.Arg(0))), true
	}
	return nil, false
}

var listSearches = names("array_intersect in_array array_key_exists")

// SearchesList reports whether a call is of a function that can look for columns among a model's changes.
func SearchesList(call *syntax.Call) bool { return listSearches[call.FunctionName()] }
