package syntax

// operand reads an expression up to its first infix operator.
func (d *direct) operand() Expr {
	first := d.i
	at := d.tokens[first].Span
	d.i++
	switch d.tokens[first].kind {
	case kVariable:
		return d.links(d.slabs.vars.put(Var{at, d.variableAt(first)}), first)
	case kString:
		return d.stringLiteral(at)
	case kNumber:
		return &Number{at, numberValue(d.source(at))}
	case kName:
		return d.named(first)
	case kOpenSquare:
		d.i = first
		return d.links(d.array(first, kOpenSquare), first)
	case kOpenParen:
		d.i = first
		return d.links(d.parenthesised(), first)
	case kOpenQuote:
		return d.interpolated(first)
	case kOperator:
		return d.prefixOperation(first)
	case kCast:
		op, ok := lookUpFold(casts, d.source(at))
		d.require(ok)
		return d.unary(first, op, prefixed)
	}
	return d.keywordOperand(first)
}

func (d *direct) keywordOperand(first int) Expr {
	switch k := d.kind(first); k {
	case kStatic, kFunction, kFn:
		if k == kStatic && d.peek() == kScope {
			return d.links(d.classAt(first), first)
		}
		d.i = first
		return d.anonymousFunction()
	case kNew:
		return d.construction(first)
	case kBuiltinType, kList:
		d.require(d.is(first, "array") || k == kList && d.kind(d.after(d.i)) == kAssign)
		return d.array(first, kOpenParen)
	case kIsset:
		return d.issetAll(first)
	case kEmpty:
		x := d.parenthesised()
		return &Unary{d.since(first), OpEmpty, x}
	case kMatch:
		subject, arms := d.parenthesised(), bracketed(d, kOpenBrace, (*direct).matchArm)
		return &Match{d.since(first), subject, arms}
	case kClone:
		return d.unary(first, OpClone, cloning)
	case kThrow:
		x := d.expr()
		return &Throw{d.since(first), x}
	case kInclude:
		path := d.expr()
		return &Include{d.since(first), path}
	case kMagicConstant:
		return d.magicConstant(d.since(first))
	case kExit:
		d.require(d.peek() == kSemicolon)
		return &Exit{Span: d.since(first)}
	case kKeyword:
		d.require(d.is(first, "yield") && d.peek() != kFrom && startsStatement(d.kind(first-1)))
		d.fn.IsGenerator = true
		x := d.tighterThan(wordAnd)
		d.require(d.peek() == kSemicolon)
		return &Yield{Span: d.since(first), Value: x}
	}
	panic(unusual)
}

func (d *direct) parenthesised() Expr {
	d.expect(kOpenParen)
	e := d.expr()
	d.expect(kCloseParen)
	return e
}

// named reads an operand that starts with the name of a class, function or constant.
func (d *direct) named(first int) Expr {
	switch d.peek() {
	case kScope:
		return d.links(d.classAt(first), first)
	case kOpenParen:
		call := &Call{}
		call.Args, call.IsReference = d.callArgs()
		call.Span = d.since(first)
		return d.links(d.nameCall(call, first), first)
	}
	return d.constant(d.since(first))
}

// links reads the properties, offsets and calls that follow what starts at token first.
func (d *direct) links(e Expr, first int) Expr {
	for {
		switch d.peek() {
		case kArrow:
			e = d.member(e, first)
		case kScope:
			e = d.staticMember(e, first)
		case kOpenSquare:
			index := &Index{X: e}
			if d.i++; d.peek() != kCloseSquare {
				index.Key = d.expr()
			}
			d.expect(kCloseSquare)
			index.Span, e = d.since(first), index
		case kOpenParen:
			call := &Call{Callee: e}
			call.Args, call.IsReference = d.callArgs()
			call.Span, e = d.since(first), call
		default:
			return e
		}
		d.wrap()
	}
}

func (d *direct) member(recv Expr, first int) Expr {
	d.i++
	name, dynamic := d.nameOrVariable()
	if d.peek() != kOpenParen {
		return d.slabs.props.put(Prop{d.since(first), recv, name, dynamic})
	}
	args, isReference := d.callArgs()
	return d.slabs.methodCalls.put(MethodCall{d.since(first), recv, name, dynamic, args, isReference})
}

func (d *direct) staticMember(class Expr, first int) Expr {
	_, isConstant := class.(*ClassConst)
	d.require(!isConstant)
	d.i++
	at := d.i
	name, dynamic := d.nameOrVariable()
	switch {
	case d.peek() == kOpenParen:
		args, isReference := d.callArgs()
		return &StaticCall{d.since(first), class, name, dynamic, args, isReference}
	case dynamic == nil:
		return &ClassConst{Span: d.since(first), Class: class, Name: d.classConstName(at)}
	}
	d.require(d.kind(at) == kVariable)
	return &StaticProp{d.since(first), class, d.identAt(at)}
}

// nameOrVariable reads a member's name, or the expression that computes one.
func (d *direct) nameOrVariable() (Ident, Expr) {
	first := d.i
	if d.accept(kName) {
		return d.identAt(first), nil
	}
	if d.accept(kOpenBrace) {
		name := d.expr()
		return Ident{Span: d.between(first, d.expect(kCloseBrace))}, name
	}
	name := d.variableName()
	return Ident{Span: d.since(first)}, &Var{d.since(first), name}
}

func (d *direct) callArgs() (args []Arg, isReference bool) {
	if d.kind(d.i+1) == kEllipsis && d.kind(d.i+2) == kCloseParen {
		d.i = d.after(d.i)
		return nil, true
	}
	return bracketedIn(d, kOpenParen, (*direct).argument, d.slabs.args.take), false
}

// optionalArgs reads the arguments of a new or an attribute.
func (d *direct) optionalArgs() []Arg {
	if d.peek() != kOpenParen {
		return nil
	}
	return bracketed(d, kOpenParen, (*direct).argument)
}

func (d *direct) argument() (arg Arg) {
	if d.peek().isIdentifier() && d.kind(d.i+1) == kColon {
		arg.Name = d.identAt(d.i).Text
		d.i += 2
	} else {
		arg.Spread = d.accept(kEllipsis)
	}
	arg.Value = d.expr()
	return arg
}

func (d *direct) array(first int, opener kind) Expr {
	items := bracketed(d, opener, (*direct).arrayItem)
	return &Array{d.since(first), items}
}

func (d *direct) arrayItem() (item Item) {
	item.Spread = d.accept(kEllipsis)
	if item.Value = d.expr(); item.Spread || !d.accept(kFatArrow) {
		return item
	}
	if item.Key = item.Value; d.accept(kAmpersand) {
		item.Value = d.variable()
	} else {
		item.Value = d.expr()
	}
	return item
}

func (d *direct) matchArm() (arm Arm) {
	if !d.accept(kDefault) {
		for arm.Conds = []Expr{d.expr()}; d.accept(kComma) && d.peek() != kFatArrow; {
			arm.Conds = append(arm.Conds, d.expr())
		}
	}
	d.expect(kFatArrow)
	arm.Value = d.expr()
	return arm
}

func (d *direct) issetAll(first int) Expr {
	operands := bracketed(d, kOpenParen, (*direct).expr)
	d.require(len(operands) > 0)
	for range operands {
		d.wrap()
	}
	return allSet(d.since(first), operands)
}

// classOperand reads the class after new or instanceof.
func (d *direct) classOperand() Expr {
	first := d.i
	if d.accept(kName) || d.accept(kStatic) {
		return d.classAt(first)
	}
	name := d.variableName()
	return &Var{d.since(first), name}
}

func (d *direct) construction(first int) Expr {
	made := &New{}
	if d.peek() == kClass {
		made.Anonymous, made.Args = d.classLike(head{start: d.i}, true)
	} else {
		made.Class, made.Args = d.classOperand(), d.optionalArgs()
	}
	made.Span = d.since(first)
	if d.peek() == kArrow && d.kind(d.i-1) == kCloseParen {
		return d.links(made, first)
	}
	return made
}

func (d *direct) interpolated(open int) Expr {
	text := d.decoderAt(open)
	parts := make([]Expr, 0, min(d.pair(open)-d.i, 8))
	for !d.accept(kCloseQuote) {
		i, at := d.i, d.tokens[d.i].Span
		switch {
		case d.accept(kText):
			parts = append(parts, &String{at, text.decode(d.source(at), i == open+1)})
		case d.accept(kTextVar):
			parts = append(parts, textVariable(d.source(at), at))
		default:
			d.require(d.accept(kOpenBrace) && d.peek() == kVariable)
			d.enter()
			part := d.operand()
			_, isConstant := part.(*ClassConst)
			d.require(!isConstant && d.accept(kCloseBrace))
			parts, d.depth = append(parts, part), d.depth-1
		}
	}
	return text.join(d.since(open), parts)
}
