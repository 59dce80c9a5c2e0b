package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

var (
	setUpWords  = wordsOf("Seeder Migration")
	factoryWord = syntax.WordOf("factory")
	tableWord   = syntax.WordOf("table")
	insertWord  = syntax.WordOf("insert")
	// pointingRelations name a model whose rows the other side only points to.
	pointingRelations = []string{"belongsto", "belongstomany"}
)

// IsOnlySeeded reports whether seeders or migrations fill a query's table, and no other code may add a row to it.
func (a *App) IsOnlySeeded(q *effects.Query) bool {
	if q.Model == nil || q.Model.File == nil || q.Table == "" {
		return false
	}
	isOnlySeeded, known := a.onlySeeded[q.Model]
	if !known {
		rows := tableRows{model: q.Model, word: syntax.WordOf(q.Model.ShortName()), table: q.Table}
		files := a.Program.Files()
		// A factory makes sample rows, for a table that something out of view fills.
		seeds := func(f *program.File) bool { return isSetUp(f) && !f.Outline.Mentions(factoryWord) && rows.mayGrowIn(f) }
		adds := func(f *program.File) bool { return !isSetUp(f) && !isFactory(f) && rows.mayGrowIn(f) }
		isOnlySeeded = slices.ContainsFunc(files, seeds) && !slices.ContainsFunc(files, adds)
		a.onlySeeded[q.Model] = isOnlySeeded
	}
	return isOnlySeeded
}

func isSetUp(file *program.File) bool { return slices.ContainsFunc(setUpWords, file.Outline.Mentions) }

func isFactory(file *program.File) bool {
	return slices.ContainsFunc(file.Classes(), func(class *program.Class) bool { return class.Is(framework.Factory) })
}

// tableRows are the rows of a model, which code names by its class or by its table.
type tableRows struct {
	model *program.Class
	word  syntax.Word
	table string
}

// mayGrowIn reports whether a file adds rows, or hands the model to code that may.
func (t tableRows) mayGrowIn(file *program.File) bool {
	if file.Outline.StartsString(insertWord) && file.Contains(t.table) {
		return true
	}
	if !file.Outline.Mentions(t.word) && (!file.Outline.Mentions(tableWord) || !file.Contains(t.table)) {
		return false
	}
	grows := false
	visit := func(node syntax.Node) bool {
		if call, ok := node.(*syntax.MethodCall); ok && slices.Contains(pointingRelations, call.Name.Key) {
			return false
		}
		grows = grows || t.isAddedBy(node, file)
		return !grows
	}
	for _, class := range file.Classes() {
		grows = grows || class.Parent() == t.model
		for _, property := range class.Decl().Props {
			if property.Default != nil {
				syntax.Walk(property.Default, visit)
			}
		}
	}
	for _, fn := range file.Functions() {
		if grows = grows || t.isInjectedInto(fn); !grows {
			fn.Inspect(visit)
		}
	}
	return grows
}

// isInjectedInto recognises a constructor that takes the model, as a repository's does.
func (t tableRows) isInjectedInto(fn *program.Function) bool {
	return fn.Decl.Name.Key == "__construct" && slices.ContainsFunc(fn.Decl.Params, func(param *syntax.Param) bool {
		return slices.ContainsFunc(param.Type.Names, func(name syntax.Name) bool { return name.Key == t.model.Name.Key })
	})
}

func (t tableRows) isAddedBy(node syntax.Node, file *program.File) bool {
	switch node := node.(type) {
	case *syntax.New:
		return t.isModel(node.Class, file)
	case *syntax.ClassConst:
		return node.Name.Key == "class" && t.isModel(node.Class, nil)
	case *syntax.StaticCall:
		return effects.AddsRows(node.Name.Key) && t.isModel(node.Class, file)
	case *syntax.MethodCall:
		return effects.AddsRows(node.Name.Key) && t.startsChain(node.Recv, file)
	}
	return false
}

// startsChain reports whether a chain of calls goes back to the model or its table.
func (t tableRows) startsChain(expr syntax.Expr, file *program.File) bool {
	isTable := func(name syntax.Ident, args []syntax.Arg) bool {
		return name.Key == "table" && len(args) > 0 && slices.Contains(literals(args[0].Value), t.table)
	}
	switch call := expr.(type) {
	case *syntax.MethodCall:
		return isTable(call.Name, call.Args) || t.startsChain(call.Recv, file)
	case *syntax.StaticCall:
		return isTable(call.Name, call.Args) || t.isModel(call.Class, file)
	}
	return false
}

// isModel counts self and static too, in the model's own file.
func (t tableRows) isModel(class syntax.Expr, file *program.File) bool {
	ref, ok := class.(*syntax.ClassRef)
	return ok && (ref.Name.Key == t.model.Name.Key || file == t.model.File && (ref.Name.Key == "self" || ref.Name.Key == "static"))
}
