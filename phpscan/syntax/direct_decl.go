package syntax

func (d *direct) startsDeclaration() bool {
	switch d.peek() {
	case kNamespace, kUse, kDeclare, kOpenAttribute, kAbstract, kFinal, kReadonly, kClass, kInterface, kTrait, kEnum:
		return true
	}
	return d.peek() == kFunction && d.kind(d.i+1) == kName
}

// declare reads a statement that declares or imports something.
func (d *direct) declare() {
	switch first, isAtTop := d.i, d.depth == 1; {
	case isAtTop && d.accept(kNamespace):
		d.scope = &scope{namespace: d.text(d.expect(kName))}
		d.expect(kSemicolon)
		d.scope.reserve(d.countImports())
	case isAtTop && d.accept(kUse):
		d.importList()
	case d.accept(kDeclare):
		for _, k := range []kind{kOpenParen, kName, kAssign, kNumber, kCloseParen, kSemicolon} {
			d.expect(k)
		}
	case d.accept(kFunction):
		f := &Func{Name: d.declaredAt(d.expect(kName))}
		d.file.Funcs = append(d.file.Funcs, f)
		d.parameters(f, head{start: first, doc: d.docAt(first, nil)})
		f.Result = d.resultType()
		d.functionBody(f)
	default:
		d.classLike(d.declarationHead(func(k kind) bool { return k == kAbstract || k == kFinal || k == kReadonly }), false)
	}
}

func (d *direct) countImports() (count int) {
	for i := d.i; d.kind(i) == kUse && d.kind(i+2) == kSemicolon; i += 3 {
		count++
	}
	return count
}

func (d *direct) importList() {
	var group imported
	if d.accept(kFunction) {
		group.kind = funcSymbol
	}
	if d.kind(d.i+1) == kBackslash {
		group.prefix = d.text(d.expect(kName))
		d.i++
		for d.expect(kOpenBrace); ; {
			d.importOne(group)
			if hasComma := d.accept(kComma); !hasComma || d.peek() == kCloseBrace {
				break
			}
		}
		d.expect(kCloseBrace)
	} else {
		for d.importOne(group); d.accept(kComma); {
			d.importOne(group)
		}
	}
	d.expect(kSemicolon)
}

func (d *direct) importOne(im imported) {
	im.target = d.text(d.expect(kName))
	d.require(im.prefix == nil || im.target[0] != '\\')
	if d.accept(kAs) {
		im.alias = d.text(d.expect(kName))
	}
	d.addImport(im)
}

// declarationHead reads attributes, and the modifiers that are allowed.
func (d *direct) declarationHead(allows func(kind) bool) (h head) {
	for d.peek() == kOpenAttribute {
		h.doc = d.docAt(d.i, h.doc)
		group := bracketed(d, kOpenAttribute, func(d *direct) *Attribute {
			first := d.i
			name, args := d.namedClass().Name, d.optionalArgs()
			return &Attribute{d.since(first), name, args}
		})
		d.require(len(group) > 0)
		h.attributes = append(h.attributes, group...)
	}
	h.start, h.doc = d.i, d.docAt(d.i, h.doc)
	for ; allows(d.peek()) && !d.is(d.i, "var"); d.i++ {
		h.modifiers |= modifierBits[d.peek()]
	}
	return h
}

// classLike reads a class, interface, trait or enum from its keyword on, and an anonymous class's arguments.
func (d *direct) classLike(h head, isAnonymous bool) (c *Class, args []Arg) {
	keyword := d.i
	k, ok := d.peek().classKind()
	d.require(ok && (k == KindClass || keyword == h.start))
	name := Ident{Span: d.tokens[keyword].Span}
	if d.i++; isAnonymous {
		h.doc, args = d.docAt(keyword, nil), d.optionalArgs()
	} else {
		name = d.declaredAt(d.expect(kName))
	}
	c = d.newClass(k, h, name)
	if k == KindEnum && d.accept(kColon) {
		d.expect(kName)
	}
	if k == KindClass && d.accept(kExtends) {
		c.Parent = d.namedClass()
	}
	if k == KindInterface && d.accept(kExtends) || (k == KindClass || k == KindEnum) && d.accept(kImplements) {
		c.Interfaces = separated(d, kComma, (*direct).namedClass)
	}
	for d.expect(kOpenBrace); !d.accept(kCloseBrace); {
		templates := d.templates
		d.classMember(c)
		d.templates = templates
	}
	c.Span = d.since(h.start)
	return c, args
}

func (d *direct) classMember(c *Class) {
	if d.accept(kUse) {
		c.Traits = append(c.Traits, separated(d, kComma, (*direct).namedClass)...)
		d.expect(kSemicolon)
		return
	}
	h := d.declarationHead(kind.isModifier)
	switch hasModifiers := d.i > h.start; {
	case d.accept(kFunction):
		d.classMethod(c, h)
	case d.accept(kConst):
		c.Consts = append(c.Consts, d.classConstant())
	case !hasModifiers && d.accept(kCase):
		constant := &Const{Name: d.constantName(), Value: d.optionalDefault(), IsCase: true}
		constant.Span = d.ended(h.start)
		c.Consts = append(c.Consts, constant)
	default:
		d.require(hasModifiers)
		typ, name, value := d.optionalType(), d.expect(kVariable), d.optionalDefault()
		c.Props = append(c.Props, &Property{
			Span: d.ended(h.start), Name: d.identAt(name), Modifiers: h.modifiers, Attributes: h.attributes,
			Type: typ, Doc: d.varType(h.doc, d.text(name)[1:]), Default: value,
		})
	}
}

func (d *direct) classConstant() *Const {
	if d.kind(d.i+1) != kAssign {
		d.optionalType()
	}
	first := d.i
	constant := &Const{Name: d.constantName(), Value: d.optionalDefault()}
	constant.Span = d.since(first)
	d.require(constant.Value != nil && d.accept(kSemicolon))
	return constant
}

func (d *direct) constantName() Ident {
	d.require(d.peek().isIdentifier())
	d.i++
	return d.identAt(d.i - 1)
}

func (d *direct) optionalDefault() Expr {
	if d.accept(kAssign) {
		return d.expr()
	}
	return nil
}

func (d *direct) classMethod(c *Class, h head) {
	f := &Func{Name: d.identAt(d.expect(kName))}
	c.Methods = append(c.Methods, f)
	c.Props = append(c.Props, d.parameters(f, h)...)
	if f.Result = d.resultType(); d.peek() == kSemicolon {
		f.End = d.ended(h.start).End
	} else {
		d.functionBody(f)
	}
}

// parameters starts a function, and returns the properties that it promotes.
func (d *direct) parameters(f *Func, h head) (promoted []*Property) {
	d.beginFunc(f, h)
	f.Params = bracketed(d, kOpenParen, func(d *direct) *Param {
		h := d.declarationHead(func(k kind) bool { return k.isVisibility() || k == kReadonly })
		param := &Param{Promoted: d.i > h.start, Doc: d.varType(h.doc, nil)}
		param.Type, param.ByRef, param.Variadic = d.optionalType(), d.accept(kAmpersand), d.accept(kEllipsis)
		name := d.identAt(d.expect(kVariable))
		param.Name, param.Default = name.Text, d.optionalDefault()
		if param.Span = d.since(h.start); param.Promoted {
			promoted = append(promoted, promote(param, name, h))
		}
		return param
	})
	d.documentSignature(f, h.doc, promoted)
	return promoted
}

func (d *direct) optionalType() Type {
	name := func(d *direct) Name {
		d.require(d.accept(kName) || d.accept(kBuiltinType) || d.kind(d.i-2) == kColon && d.kind(d.i-1) == kQuestion && d.accept(kStatic))
		return d.scope.typeName(d.text(d.i - 1))
	}
	switch k := d.peek(); {
	case d.accept(kQuestion):
		return Type{Names: []Name{name(d), builtinTypes["null"]}}
	case k == kName || k == kBuiltinType:
		return Type{Names: separated(d, kBar, name)}
	}
	return Type{}
}

func (d *direct) resultType() Type {
	if !d.accept(kColon) {
		return Type{}
	}
	if d.accept(kStatic) {
		return Type{Names: []Name{relativeClasses["static"]}}
	}
	typ := d.optionalType()
	d.require(len(typ.Names) > 0)
	return typ
}

func (d *direct) functionBody(f *Func) {
	d.require(d.peek() == kOpenBrace)
	open := d.i
	d.body(f, open, d.braced)
	d.i = d.after(open)
}

func (d *direct) anonymousFunction() *Closure {
	h := head{start: d.i, doc: d.docAt(d.i, nil)}
	if d.accept(kStatic) {
		h.modifiers = Static
	}
	closure := &Closure{Func: &Func{}, IsArrow: d.accept(kFn)}
	d.require(closure.IsArrow || d.accept(kFunction))
	f := closure.Func
	d.parameters(f, h)
	if !closure.IsArrow && d.accept(kUse) {
		closure.Captures = bracketed(d, kOpenParen, func(d *direct) Capture {
			return Capture{ByRef: d.accept(kAmpersand), Name: d.variableName()}
		})
		d.require(len(closure.Captures) > 0)
	}
	if f.Result = d.resultType(); closure.IsArrow {
		d.expect(kFatArrow)
		d.arrowBody(f, d.expr)
		f.End = d.since(h.start).End
	} else {
		d.functionBody(f)
	}
	closure.Span = f.Span
	return closure
}
