package golint

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

func importsC(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}

// numberCConstants gives each constant that a dependency takes from C a value of its own. With none it has no type,
// and the project's code that uses it would not compile.
func numberCConstants(files []*ast.File) {
	count := 0
	number := func(cursor *astutil.Cursor) bool {
		switch node := cursor.Node().(type) {
		case *ast.FuncDecl:
			return false
		case *ast.GenDecl:
			return node.Tok == token.CONST
		case *ast.SelectorExpr:
			if owner, ok := node.X.(*ast.Ident); ok && owner.Name == "C" {
				count++
				cursor.Replace(&ast.BasicLit{ValuePos: node.Pos(), Kind: token.INT, Value: strconv.Itoa(count)})
			}
		}
		return true
	}
	for _, file := range files {
		if importsC(file) {
			astutil.Apply(file, number, nil)
		}
	}
}

// leaveOutC drops the code that has no types because cgo was not run, and returns a note for each file that loses
// a function.
func leaveOutC(fset *token.FileSet, files []*ast.File, info *types.Info) []finding.Finding {
	info.InitOrder = slices.DeleteFunc(info.InitOrder, func(init *types.Initializer) bool { return usesC(init.Rhs, info) })
	var notes []finding.Finding
	for _, file := range files {
		noted := false
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || !usesC(fn, info) {
				continue
			}
			fn.Body = nil
			if start := fset.PositionFor(fn.Name.Pos(), false); !noted {
				noted = true
				notes = append(notes, finding.Finding{
					Rule: catalog.ParseError, Severity: finding.Note, Subject: "cgo",
					Place:   finding.Place{Path: start.Filename, Start: start.Offset, End: start.Offset + len(fn.Name.Name)},
					Message: "the functions of this file that use C are not reviewed, because queuelint runs no C compiler",
					Help:    "run go vet with queuevet to review them",
				})
			}
		}
	}
	return notes
}

func usesC(node ast.Node, info *types.Info) bool {
	for n := range ast.Preorder(node) {
		id, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		switch object := info.ObjectOf(id).(type) {
		case *types.PkgName:
			if object.Imported().Path() == "C" {
				return true
			}
		case *types.Var, *types.Const, *types.Func, *types.TypeName:
			if mentionsInvalid(object.Type().Underlying()) {
				return true
			}
		}
	}
	return false
}

// mentionsInvalid looks through pointers, containers and signatures, but not into named types.
func mentionsInvalid(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Named:
		return t.Underlying() == types.Typ[types.Invalid]
	case interface{ Elem() types.Type }:
		return mentionsInvalid(t.Elem())
	case *types.Signature:
		return mentionsInvalid(t.Params()) || mentionsInvalid(t.Results())
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return mentionsInvalid(v.Type()) })
	}
	return false
}
