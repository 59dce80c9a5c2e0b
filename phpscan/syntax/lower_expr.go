package syntax

import (
	"bytes"

	"github.com/VKCOM/php-parser/pkg/ast"
)

func (p *parser) exprs(nodes []ast.Vertex) []Expr { return lowerAll(nodes, p.expr) }

// expr gives nil for nil.
func (p *parser) expr(n ast.Vertex) Expr {
	if n == nil {
		return nil
	}
	p.descend(1, n)
	e := p.lowerExpr(n, p.span(n))
	p.depth--
	return e
}

func (p *parser) lowerExpr(n ast.Vertex, at Span) Expr {
	switch n := n.(type) {
	case *ast.ExprVariable:
		return p.variable(n, at)
	case *ast.ScalarString:
		return p.stringLiteral(at)
	case *ast.ScalarLnumber:
		return &Number{at, numberValue(p.source(at))}
	case *ast.ScalarEncapsed:
		return p.interpolation(n, at)
	case *ast.ExprConstFetch:
		return p.constant(at)
	case *ast.ScalarMagicConstant:
		return p.magicConstant(at)
	case *ast.ExprArray:
		return &Array{at, p.items(n.Items)}
	case *ast.ExprList:
		return &Array{at, p.items(n.Items)}
	case *ast.ExprArrayDimFetch:
		return &Index{at, p.expr(n.Var), p.expr(n.Dim)}
	case *ast.ExprPropertyFetch:
		return p.prop(at, n.Var, n.Prop)
	case *ast.ExprNullsafePropertyFetch:
		return p.prop(at, n.Var, n.Prop)
	case *ast.ExprStaticPropertyFetch:
		return p.staticProp(n, at)
	case *ast.ExprClassConstFetch:
		return &ClassConst{Span: at, Class: p.classExpr(n.Class), Name: p.classConstName(p.first(n.Const))}
	case *ast.ExprFunctionCall:
		return p.call(n, at)
	case *ast.ExprMethodCall:
		return p.methodCall(at, n.Var, n.Method, n.Args, n.EllipsisTkn != nil)
	case *ast.ExprNullsafeMethodCall:
		return p.methodCall(at, n.Var, n.Method, n.Args, n.EllipsisTkn != nil)
	case *ast.ExprStaticCall:
		call := &StaticCall{Span: at, Class: p.classExpr(n.Class), IsReference: n.EllipsisTkn != nil}
		call.Name, call.Dynamic = p.memberName(n.Call)
		call.Args = p.args(n.Args)
		return call
	case *ast.ExprNew:
		return p.newExpr(n, at)
	case *ast.ExprClosure:
		return p.closure(n)
	case *ast.ExprArrowFunction:
		return p.arrowFunction(n)
	case *ast.ExprBinaryConcat:
		return p.concatenation(n)
	case *ast.ExprTernary:
		return &Ternary{at, p.expr(n.Cond), p.expr(n.IfTrue), p.expr(n.IfFalse)}
	case *ast.ExprBrackets:
		return p.expr(n.Expr)
	case *ast.ExprErrorSuppress:
		return p.expr(n.Expr)
	case *ast.ExprUnaryPlus:
		return &Binary{at, OpMul, p.expr(n.Expr), &Number{at, 1}}
	}
	return p.keywordExpr(n, at)
}

func (p *parser) keywordExpr(n ast.Vertex, at Span) Expr {
	switch n := n.(type) {
	case *ast.ExprInstanceOf:
		return &Binary{at, OpInstanceOf, p.expr(n.Expr), p.classExpr(n.Class)}
	case *ast.ExprIsset:
		return p.isset(n, at)
	case *ast.ExprMatch:
		return &Match{at, p.expr(n.Expr), lowerList(p, n.Arms, p.arm)}
	case *ast.ExprThrow:
		return &Throw{at, p.expr(n.Expr)}
	case *ast.ExprExit:
		return &Exit{at, p.expr(n.Expr)}
	case *ast.ExprYield:
		p.fn.IsGenerator = true
		return &Yield{Span: at, Key: p.expr(n.Key), Value: p.expr(n.Val)}
	case *ast.ExprYieldFrom:
		p.fn.IsGenerator = true
		return &Yield{Span: at, Value: p.expr(n.Expr), From: true}
	case *ast.ExprInclude:
		return &Include{at, p.expr(n.Expr)}
	case *ast.ExprIncludeOnce:
		return &Include{at, p.expr(n.Expr)}
	case *ast.ExprRequire:
		return &Include{at, p.expr(n.Expr)}
	case *ast.ExprRequireOnce:
		return &Include{at, p.expr(n.Expr)}
	case *ast.ExprPrint:
		return &Other{at, []Expr{p.expr(n.Expr)}}
	case *ast.ExprEval:
		return &Other{at, []Expr{p.expr(n.Expr)}}
	}
	return p.operation(n, at)
}

func (p *parser) arm(v ast.Vertex) Arm {
	n := v.(*ast.MatchArm)
	return Arm{p.exprs(n.Exprs), p.expr(n.ReturnExpr)}
}

func (p *parser) variable(n *ast.ExprVariable, at Span) Expr {
	if !isName(n.Name) {
		return &Other{at, []Expr{p.expr(n.Name)}}
	}
	if p.kind(p.first(n)) == kTextVar {
		return textVariable(p.source(at), at)
	}
	return &Var{at, borrow(p.source(at)[1:])}
}

func (p *parser) constant(at Span) Expr {
	written := p.source(at)
	switch bare := bytes.TrimPrefix(written, []byte{'\\'}); {
	case equalFold(bare, "null"):
		return &Null{at}
	case equalFold(bare, "true"):
		return &Bool{at, true}
	case equalFold(bare, "false"):
		return &Bool{at, false}
	case equalFold(written, "__property__"):
		return p.magicConstant(at)
	}
	name, open := p.scope.resolve(constSymbol, written)
	ref := &ConstRef{Span: at, Name: name.Text}
	if open {
		ref.Global = borrow(written)
	}
	return ref
}

var classKeyword = Name{"class", "class"}

func (p *parser) magicConstant(at Span) Expr {
	switch name := string(bytes.ToUpper(p.source(at))); name {
	case "__CLASS__":
		return &ClassConst{Span: at, Class: &ClassRef{at, relativeClasses["self"]}, Name: Ident{at, classKeyword}}
	case "__NAMESPACE__":
		return &String{at, string(p.scope.namespace)}
	default:
		return &ConstRef{Span: at, Name: name}
	}
}

// classConstName gives ::class one spelling, since constants are compared by their text.
func (p *parser) classConstName(i int) Ident {
	name := p.identAt(i)
	if name.Key == classKeyword.Key {
		name.Name = classKeyword
	}
	return name
}

func (p *parser) items(nodes []ast.Vertex) []Item {
	// A trailing comma leaves an empty item.
	if last := len(nodes) - 1; last >= 0 && nodes[last].(*ast.ExprArrayItem).Val == nil {
		nodes = nodes[:last]
	}
	return lowerList(p, nodes, p.item)
}

func (p *parser) item(v ast.Vertex) Item {
	n := v.(*ast.ExprArrayItem)
	return Item{p.expr(n.Key), p.expr(n.Val), n.EllipsisTkn != nil}
}

// classExpr lowers what stands for a class: its name, or an expression.
func (p *parser) classExpr(n ast.Vertex) Expr {
	if isName(n) {
		return p.classRef(n)
	}
	return p.expr(n)
}

// memberName lowers what follows an arrow or two colons: a name, or the expression that computes one.
func (p *parser) memberName(n ast.Vertex) (Ident, Expr) {
	if isName(n) {
		return p.ident(n), nil
	}
	return Ident{Span: p.span(n)}, p.expr(n)
}

func (p *parser) prop(at Span, recv, name ast.Vertex) *Prop {
	prop := &Prop{Span: at, Recv: p.expr(recv)}
	prop.Name, prop.Dynamic = p.memberName(name)
	return prop
}

func (p *parser) staticProp(n *ast.ExprStaticPropertyFetch, at Span) Expr {
	class, name := p.classExpr(n.Class), n.Prop.(*ast.ExprVariable)
	switch p.kind(p.first(name)) {
	case kVariable:
		return &StaticProp{at, class, p.ident(name)}
	case kOpenBrace:
		return &ClassConst{at, class, Ident{Span: p.span(name)}, p.expr(name.Name)}
	}
	// The tree has no place for the name, but a yield or a limit within it still counts.
	p.expr(name)
	return &StaticProp{at, class, Ident{Span: p.span(name)}}
}

func (p *parser) methodCall(at Span, recv, name ast.Vertex, args []ast.Vertex, isReference bool) *MethodCall {
	call := &MethodCall{Span: at, Recv: p.expr(recv), IsReference: isReference}
	call.Name, call.Dynamic = p.memberName(name)
	call.Args = p.args(args)
	return call
}

func (p *parser) call(n *ast.ExprFunctionCall, at Span) Expr {
	call := &Call{Span: at, IsReference: n.EllipsisTkn != nil}
	if !isName(n.Function) {
		call.Callee, call.Args = p.expr(n.Function), p.args(n.Args)
		return call
	}
	call.Args = p.args(n.Args)
	return p.nameCall(call, p.first(n.Function))
}

// nameCall completes the call of the function that token i names.
func (p *parser) nameCall(call *Call, i int) Expr {
	call.Name.Span = p.tokens[i].Span
	if k := p.kind(i); k == kExit || k == kClone {
		call.Name.Name = nameIn(p.text(i))
		return restoreConstruct(call)
	}
	var open bool
	if call.Name.Name, open = p.scope.resolve(funcSymbol, p.text(i)); open {
		call.Global = nameIn(p.text(i))
	}
	return restoreConstruct(call)
}

// restoreConstruct turns a call of exit, die or clone into the node that the keyword gives.
func restoreConstruct(call *Call) Expr {
	var first Expr
	if len(call.Args) > 0 {
		first = call.Args[0].Value
	}
	switch name := call.Name.Key; {
	case call.IsReference:
	case name == "exit" || name == "die":
		return &Exit{call.Span, first}
	case name == "clone" && first != nil && !call.Args[0].Spread:
		for _, arg := range call.Args {
			if arg.Name == "object" {
				first = arg.Value
			}
		}
		return &Unary{call.Span, OpClone, first}
	}
	return call
}

func (p *parser) newExpr(n *ast.ExprNew, at Span) *New {
	if class, ok := n.Class.(*ast.StmtClass); ok {
		return &New{Span: at, Args: p.args(class.Args), Anonymous: p.class(class)}
	}
	return &New{Span: at, Class: p.classExpr(n.Class), Args: p.args(n.Args)}
}

func (p *parser) args(nodes []ast.Vertex) []Arg { return lowerAll(nodes, p.arg) }

func (p *parser) arg(v ast.Vertex) Arg {
	n := v.(*ast.Argument)
	arg := Arg{Value: p.expr(n.Expr), Spread: n.VariadicTkn != nil}
	if n.Name != nil {
		arg.Name = p.ident(n.Name).Text
	}
	return arg
}

func (p *parser) interpolation(n *ast.ScalarEncapsed, at Span) Expr {
	open := p.index(n.OpenQuoteTkn)
	text := p.decoderAt(open)
	parts := lowerAll(n.Parts, func(part ast.Vertex) Expr {
		switch part := part.(type) {
		case *ast.ScalarEncapsedStringPart:
			i := p.first(part)
			return &String{p.tokens[i].Span, text.decode(p.text(i), i == open+1)}
		case *ast.ScalarEncapsedStringBrackets:
			return p.expr(part.Var)
		case *ast.ScalarEncapsedStringVar:
			return p.dollarBrace(part)
		}
		return p.expr(part)
	})
	return text.join(at, parts)
}

// dollarBrace lowers ${name}, ${name[key]} or ${expression} in a string.
func (p *parser) dollarBrace(n *ast.ScalarEncapsedStringVar) Expr {
	open := p.index(n.DollarOpenCurlyBracketTkn)
	at := p.between(open, p.pair(open))
	if !isName(n.Name) {
		return &Other{at, []Expr{p.expr(n.Name)}}
	}
	v := &Var{at, p.ident(n.Name).Text}
	if n.Dim == nil {
		return v
	}
	return &Index{at, v, p.expr(n.Dim)}
}
