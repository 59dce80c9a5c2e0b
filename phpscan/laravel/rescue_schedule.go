package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

var namesRetryTime = lazy.Regexp(`^(next_(retry|attempt|try)(_at|_time)?|retry_at)$`)

// schedulesRetry reports whether one of the steps stores the time of another try, in a column that the app picks rows by.
func (a *App) schedulesRetry(steps []program.Visit) bool {
	isDueTime := func(column program.Field) bool {
		return namesRetryTime().MatchString(column.Name) && !program.IsNull(column.Value) && a.filtersAnywhereOn(column.Name)
	}
	for write := range effectsIn[*effects.Write](steps) {
		if slices.ContainsFunc(write.Columns, isDueTime) {
			return true
		}
	}
	return false
}

// filtersAnywhereOn remembers its answers, since each reads all the source and many jobs may reach one catch.
func (a *App) filtersAnywhereOn(column string) bool {
	if answer, known := a.isFilteredOn[column]; known {
		return answer
	}
	filters := func(node syntax.Node) bool {
		method, args := syntax.CallOf(node)
		if len(args) == 0 || !strings.Contains(method, "where") {
			return false
		}
		name, isLiteral := args[0].Value.(*syntax.String)
		return isLiteral && strings.HasSuffix("."+name.Value, "."+column)
	}
	a.isFilteredOn[column] = slices.ContainsFunc(a.Program.Files(), func(file *program.File) bool {
		return file.Contains(column) && slices.ContainsFunc(file.Functions(), func(fn *program.Function) bool { return syntax.Holds(fn.Body(), filters) })
	})
	return a.isFilteredOn[column]
}
