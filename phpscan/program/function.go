package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Function is a function, method, closure or a file's top-level code.
type Function struct {
	Decl *syntax.Func
	File *File
	// Owner declares the method. Self is what self means inside it: the using class, for a trait's method.
	Owner, Self *Class
	// Outer is the function that a closure is written in.
	Outer *Function
}

// Site is the function's name, or a closure's start.
func (f *Function) Site() Site {
	if f.Decl.Name.Text == "" {
		return Site{File: f.File, Span: syntax.Span{Start: f.Decl.Start, End: f.Decl.Start}}
	}
	return f.File.At(f.Decl.Name)
}

// Name is such as "Invoice::settle()". A closure goes by the name of the function around it.
func (f *Function) Name() string {
	switch {
	case f.Outer != nil:
		return f.Outer.Name()
	case f.Owner != nil:
		return f.Owner.ShortName() + "::" + f.Decl.Name.Text + "()"
	case f.Decl.Name.Text == "":
		return "top-level code"
	}
	return syntax.LastSegment(f.Decl.Name.Text) + "()"
}

// Outermost is the function itself or, for a closure, the one round it that is no closure.
func (f *Function) Outermost() *Function {
	for f.Outer != nil {
		f = f.Outer
	}
	return f
}

// IsAbstract reports whether the method has no body of its own.
func (f *Function) IsAbstract() bool {
	return f.Decl.Modifiers.Has(syntax.Abstract) || f.Outer == nil && f.Owner != nil && f.Owner.Kind() == syntax.KindInterface
}

// IsPublic reports whether code outside the class may call the method.
func (f *Function) IsPublic() bool { return !f.Decl.Modifiers.Has(syntax.Private | syntax.Protected) }

// ParamPosition returns the index of the parameter with a name, or -1.
func (f *Function) ParamPosition(name string) int {
	return slices.IndexFunc(f.Decl.Params, func(p *syntax.Param) bool { return p.Name == name })
}

// Body returns the function's statements. A body that does not parse is empty, and its file's Problem.
func (f *Function) Body() []syntax.Stmt {
	body, err := f.Decl.Statements()
	if err != nil {
		f.File.fail(err)
	}
	return body
}

// Inspect visits every node of the body in source order.
func (f *Function) Inspect(visit func(syntax.Node) bool) {
	for _, stmt := range f.Body() {
		syntax.Walk(stmt, visit)
	}
}
