package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
)

// syntaxIndex holds what is plainer in the syntax than in SSA form.
type syntaxIndex struct {
	info *types.Info
	// nodes maps the position of an instruction to the syntax that a finding would point at.
	nodes map[token.Pos]ast.Node
	// These hold calls, by their opening parenthesis, and method values, by their name. See Call for the first two;
	// growing are appends in loops.
	keeps, guarded, growing map[token.Pos]bool
	// ends holds the offset of each call's closing parenthesis, by its opening one.
	ends map[token.Pos]int
	// loops are the message loops of each function, and ownLoops those whose messages are known by their shape.
	loops, ownLoops map[ast.Node][]messageLoop
	// ranges are the loops over other structs.
	ranges map[ast.Node][]*ast.RangeStmt
	// polls are the loops with no counter.
	polls map[ast.Node][]*ast.ForStmt
	// intakes are the loops that take other types from a channel, and feeds the types that each function sends.
	intakes map[ast.Node][]messageLoop
	feeds   map[ast.Node]library.Set
	marked  map[*ast.FuncLit]bool
}

type messageLoop struct {
	statement ast.Node
	message   library.Symbol
}

func indexSyntax(fset *token.FileSet, info *types.Info, files []*ast.File) *syntaxIndex {
	x := &syntaxIndex{
		info: info, nodes: map[token.Pos]ast.Node{}, keeps: map[token.Pos]bool{}, guarded: map[token.Pos]bool{},
		growing: map[token.Pos]bool{}, loops: map[ast.Node][]messageLoop{}, ranges: map[ast.Node][]*ast.RangeStmt{},
		polls:  map[ast.Node][]*ast.ForStmt{},
		marked: map[*ast.FuncLit]bool{}, ends: map[token.Pos]int{},
		intakes: map[ast.Node][]messageLoop{}, feeds: map[ast.Node]library.Set{}, ownLoops: map[ast.Node][]messageLoop{},
	}
	for _, file := range files {
		belowMark := map[int]bool{}
		for _, comment := range file.Comments {
			if library.IsHandlerMark(comment) {
				belowMark[fset.Position(comment.End()).Line+1] = true
			}
		}
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			if literal, ok := node.(*ast.FuncLit); ok && belowMark[fset.Position(literal.Pos()).Line] {
				x.marked[literal] = true
			}
			if call, ok := node.(*ast.CallExpr); ok {
				x.ends[call.Lparen] = int(call.Rparen - file.FileStart)
			}
			x.visit(node, stack)
			return true
		})
	}
	return x
}

func (x *syntaxIndex) visit(node ast.Node, stack []ast.Node) {
	switch node := node.(type) {
	case *ast.CallExpr:
		x.nodes[node.Lparen] = calledName(node.Fun)
		if x.keepsRows(node, stack[len(stack)-1]) {
			x.keeps[node.Lparen] = true
		}
		if x.isGuarded(node, stack) {
			x.guarded[node.Lparen] = true
		}
	case *ast.CompositeLit:
		x.nodes[node.Lbrace] = node.Type
	case *ast.KeyValueExpr:
		x.nodes[node.Colon] = node.Key
	case *ast.SelectorExpr:
		x.nodes[node.Sel.Pos()] = node.Sel
		if x.isMethodValue(node, stack[len(stack)-1]) && x.isGuarded(node, stack) {
			x.guarded[node.Sel.Pos()] = true
		}
	case *ast.IndexExpr:
		x.nodes[node.Lbrack] = node
	case *ast.BinaryExpr:
		x.nodes[node.OpPos] = node
	case *ast.SendStmt:
		x.nodes[node.Arrow] = node.Chan
		x.addFeed(node.Chan, stack)
	case *ast.UnaryExpr:
		if node.Op == token.ARROW {
			x.addIntake(node.X, stack)
		}
	case *ast.ReturnStmt:
		x.nodes[node.Return] = node
	case *ast.ValueSpec:
		x.nodes[node.Pos()] = node.Names[0]
	case *ast.RangeStmt:
		x.visitRange(node, stack)
	case *ast.ForStmt:
		if fn := enclosingFunc(stack); node.Post == nil {
			x.polls[fn] = append(x.polls[fn], node)
		}
	case *ast.CaseClause:
		if picked := x.info.Implicits[node]; picked != nil {
			x.addLoop(picked.Type(), stack)
		}
	case *ast.TypeAssertExpr:
		if node.Type != nil {
			x.addLoop(x.info.TypeOf(node.Type), stack)
		}
	case *ast.AssignStmt:
		if x.receives(node.Rhs[0]) {
			x.addLoop(x.info.TypeOf(node.Lhs[0]), stack)
			x.addOwnLoop(x.info.TypeOf(node.Lhs[0]), stack)
		}
	}
}

func (x *syntaxIndex) isMethodValue(selector *ast.SelectorExpr, parent ast.Node) bool {
	if call, ok := parent.(*ast.CallExpr); ok && call.Fun == selector {
		return false
	}
	selection := x.info.Selections[selector]
	return selection != nil && selection.Kind() == types.MethodVal
}

func calledName(fun ast.Expr) ast.Node {
	switch fun := ast.Unparen(fun).(type) {
	case *ast.SelectorExpr:
		return fun.Sel
	case *ast.IndexExpr:
		return calledName(fun.X)
	case *ast.IndexListExpr:
		return calledName(fun.X)
	case *ast.FuncLit:
		return fun.Type
	}
	return fun
}

func (x *syntaxIndex) visitRange(loop *ast.RangeStmt, stack []ast.Node) {
	switch t := x.info.TypeOf(loop.X).Underlying().(type) {
	case *types.Chan:
		stack = append(slices.Clip(stack), loop)
		x.addLoop(t.Elem(), stack)
		x.addOwnLoop(t.Elem(), stack)
		x.addIntake(loop.X, stack)
	case *types.Slice:
		x.noteGrowth(loop.Body)
		if structOf(t.Elem()) != nil && !library.IsMessage(typeSymbol(t.Elem())) {
			x.addRange(loop, stack)
		}
		if !library.IsMessage(typeSymbol(t.Elem())) || !x.followsBatchWork(loop, stack) {
			stack = append(slices.Clip(stack), loop)
		}
		x.addLoop(t.Elem(), stack)
	}
}

func (x *syntaxIndex) addRange(loop *ast.RangeStmt, stack []ast.Node) {
	if fn := enclosingFunc(stack); fn != nil {
		x.ranges[fn] = append(x.ranges[fn], loop)
	}
}

// enclosingFunc returns the innermost function of a stack, or nil.
func enclosingFunc(stack []ast.Node) ast.Node {
	for _, node := range slices.Backward(stack) {
		switch node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return node
		}
	}
	return nil
}

// followsBatchWork reports whether a loop further out has already handed the whole slice to a call. The work is then
// in that call, and this loop only settles the messages.
func (x *syntaxIndex) followsBatchWork(loop *ast.RangeStmt, stack []ast.Node) bool {
	isBatch := func(arg ast.Expr) bool { return types.ExprString(arg) == types.ExprString(loop.X) }
	for _, outer := range slices.Backward(stack) {
		switch outer.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return false
		case *ast.ForStmt, *ast.RangeStmt:
			for node := range ast.Preorder(outer) {
				call, ok := node.(*ast.CallExpr)
				if ok && call.End() < loop.Pos() && !x.info.Types[call.Fun].IsBuiltin() && slices.ContainsFunc(call.Args, isBatch) {
					return true
				}
			}
			return false
		}
	}
	return false
}

// receives reports whether an expression takes from a channel or calls a method, as opposed to building a value.
func (x *syntaxIndex) receives(expr ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		return expr.Op == token.ARROW
	case *ast.CallExpr:
		selector, ok := expr.Fun.(*ast.SelectorExpr)
		return ok && x.info.Selections[selector] != nil
	}
	return false
}

// addLoop records the innermost loop on the stack, if t is the type of a message or of a response with messages.
func (x *syntaxIndex) addLoop(t types.Type, stack []ast.Node) {
	if t == nil || !library.IsMessage(typeSymbol(t)) && !library.IsResponse(typeSymbol(t)) {
		return
	}
	addInnermost(x.loops, typeSymbol(t), stack)
}

func (x *syntaxIndex) addOwnLoop(t types.Type, stack []ast.Node) {
	if t != nil && ownMessage(t) != "" {
		addInnermost(x.ownLoops, typeSymbol(t), stack)
	}
}

func addInnermost(loops map[ast.Node][]messageLoop, message library.Symbol, stack []ast.Node) {
	loop := messageLoop{message: message}
	for _, node := range slices.Backward(stack) {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			if loop.statement == nil {
				loop.statement = node
			}
		case *ast.FuncDecl, *ast.FuncLit:
			if loop.statement != nil && !slices.Contains(loops[node], loop) {
				loops[node] = append(loops[node], loop)
			}
			return
		}
	}
}
