package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

// spreadsheetMethods are where a queued export or import of Laravel Excel does its work.
var spreadsheetMethods = []string{
	"query", "collection", "array", "view", "map", "model", "onrow",
	"beforeexport", "beforewriting", "beforesheet", "aftersheet", "beforeimport", "afterimport",
}

// runsSpreadsheet are the methods of Exportable and Importable.
var runsSpreadsheet = names("store download raw import")

// runSpreadsheet walks an export or import that is not queued.
func (l *Library) runSpreadsheet(c *program.Call, v program.Value) {
	for _, option := range program.Options(v) {
		if sheet, ok := option.(*program.Object); ok && isSpreadsheet(sheet.Class) && !sheet.Class.Is(framework.ShouldQueue) {
			l.Perform(c.Walk, &Dispatch{Class: sheet.Class, Object: sheet}, nil, c.Site)
		}
	}
}

func isSpreadsheet(class *program.Class) bool {
	return slices.ContainsFunc(class.Lineage(), func(c *program.Class) bool { return strings.HasPrefix(c.Name.Key, `maatwebsite\excel\concerns\`) })
}

// TakesOneRow reports whether Laravel Excel calls a method once for each row of a sheet.
func TakesOneRow(method *program.Function) bool {
	return slices.Contains([]string{"model", "onrow", "map"}, method.Decl.Name.Key) && method.Self != nil && isSpreadsheet(method.Self)
}

// performSheetParts walks the callbacks that an export or import registers, and its further sheets.
func (l *Library) performSheetParts(w program.Walk, class *program.Class, this program.Value, at program.Site) {
	for _, name := range [...]string{"registerevents", "sheets"} {
		method := class.Method(name)
		if method == nil || method.IsAbstract() {
			continue
		}
		parts, _ := w.Apply(method, this, class, placed(at, method))
		for _, part := range Flatten(parts) {
			// A sheet's own sheets() is not called.
			if sheet, ok := part.(*program.Object); ok && isSpreadsheet(sheet.Class) && sheet.Class.Method("sheets") == nil && name == "sheets" {
				l.Perform(w, &Dispatch{Class: sheet.Class, Object: sheet}, nil, placed(at, method))
			} else if _, ok := part.(*program.Closure); ok {
				w.Invoke(part, placed(at, method))
			}
		}
	}
}
