package wholemodule

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/queuelint/queuelint/analyzers/internal/library"
)

// Relevant reports whether a Go source file imports a queue library, declares a handler by name or by mark, or
// may settle a message of the project's own or use a Redis stream. A file with syntax errors is judged by the part that parses.
func Relevant(source []byte) bool {
	mode := parser.SkipObjectResolution
	if bytes.Contains(source, []byte(library.HandlerMark)) {
		mode |= parser.ParseComments
	}
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, mode)
	return slices.ContainsFunc(file.Imports, importsQueue) || slices.ContainsFunc(file.Decls, declaresHandler) ||
		slices.ContainsFunc(file.Comments, library.IsHandlerMark) || mentionsQueueCall(file)
}

// mentionsQueueCall reports whether the file calls an Ack, or names a Nack or the likes of XAdd. Only the types tell
// whether that is a queue's.
func mentionsQueueCall(file *ast.File) bool {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.Ident:
			if slices.Contains(library.NackNames, node.Name) || library.IsQueueCall(node.Name) {
				return true
			}
		case *ast.CallExpr:
			if called, ok := node.Fun.(*ast.SelectorExpr); ok && called.Sel.Name == library.AckName && len(node.Args) <= 1 {
				return true
			}
		}
	}
	return false
}

func importsQueue(spec *ast.ImportSpec) bool {
	path, _ := strconv.Unquote(spec.Path.Value)
	return library.IsQueue(path)
}

func declaresHandler(decl ast.Decl) bool {
	fn, ok := decl.(*ast.FuncDecl)
	if !ok || fn.Recv.NumFields() == 0 {
		return false
	}
	for node := range ast.Preorder(fn.Recv.List[0].Type) {
		if typeName, ok := node.(*ast.Ident); ok {
			return library.IsOwnHandler(typeName.Name, fn.Name.Name)
		}
	}
	return false
}
