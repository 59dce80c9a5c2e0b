package program

import (
	"slices"
	"sync/atomic"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Class is a class, interface, trait or enum. Its ancestry is known without parsing; its members are not.
type Class struct {
	Name syntax.Name
	// File is nil for a class that the project does not declare.
	File *File

	program  *Program
	header   *syntax.Header
	instance *Object
	digest   Digest

	decl    atomic.Pointer[syntax.Class]
	direct  atomic.Pointer[[]*Class]
	lineage atomic.Pointer[[]*Class]
	members atomic.Pointer[memberIndex]
}

func (p *Program) newClass(name syntax.Name, file *File, header *syntax.Header) *Class {
	class := &Class{Name: name, File: file, program: p, header: header, digest: DigestOf(name.Key)}
	class.instance = &Object{Class: class}
	return class
}

// ShortName is the name without its namespace.
func (c *Class) ShortName() string { return syntax.LastSegment(c.Name.Text) }

// Kind is KindClass for a class that the project does not declare.
func (c *Class) Kind() syntax.ClassKind {
	if c.header == nil {
		return syntax.KindClass
	}
	return c.header.Kind
}

// IsConcrete reports whether the project declares the class and objects can be made of it.
func (c *Class) IsConcrete() bool {
	return c.header != nil && c.header.Kind == syntax.KindClass && !c.header.Abstract
}

// Decl parses the declaration. It is empty for a class that is missing or does not parse.
func (c *Class) Decl() *syntax.Class {
	if c.File == nil {
		return noMembers
	}
	if c.decl.Load() == nil {
		decls := c.File.Tree().Classes
		found := noMembers
		if i := slices.IndexFunc(decls, func(decl *syntax.Class) bool { return decl.Name.Key == c.Name.Key }); i >= 0 {
			found = decls[i]
		}
		c.decl.Store(found)
	}
	return c.decl.Load()
}

// Site is the class's name in its declaration.
func (c *Class) Site() Site { return Site{File: c.File, Span: c.Decl().Name.Span} }

// Parent returns the class that this one extends, or nil.
func (c *Class) Parent() *Class {
	if c.header == nil || c.header.Parent.Key == "" {
		return nil
	}
	return c.program.Class(c.header.Parent)
}

// Traits lists the traits that the class itself uses.
func (c *Class) Traits() []*Class {
	if c.header == nil {
		return nil
	}
	return slices.Clip(c.bases()[:len(c.header.Traits)])
}

func (c *Class) resolve(names []syntax.Name) []*Class {
	classes := make([]*Class, len(names))
	for i, name := range names {
		classes[i] = c.program.Class(name)
	}
	return classes
}

// bases lists the direct traits, parent and interfaces, in the order in which PHP looks for a member.
func (c *Class) bases() []*Class {
	if c.direct.Load() == nil {
		c.direct.Store(new(c.findBases()))
	}
	return *c.direct.Load()
}

func (c *Class) findBases() []*Class {
	if c.header == nil {
		var bases []*Class
		for _, name := range c.program.outside.Ancestors[c.Name.Key] {
			bases = append(bases, c.program.Named(name))
		}
		return bases
	}
	bases := c.resolve(c.header.Traits)
	if parent := c.Parent(); parent != nil {
		bases = append(bases, parent)
	}
	return append(bases, c.resolve(c.header.Interfaces)...)
}

// Lineage lists the class and all its traits, parents and interfaces, nearest first.
func (c *Class) Lineage() []*Class {
	if lineage := c.lineage.Load(); lineage != nil {
		return *lineage
	}
	seen := make(map[*Class]bool, 8)
	lineage := make([]*Class, 0, 4)
	for pending := append(make([]*Class, 0, 16), c); len(pending) > 0; {
		class := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[class] {
			continue
		}
		seen[class] = true
		lineage = append(lineage, class)
		for _, base := range slices.Backward(class.bases()) {
			pending = append(pending, base)
		}
	}
	c.lineage.Store(&lineage)
	return lineage
}

// Parents lists the class and the classes that it extends, nearest first.
func (c *Class) Parents() []*Class {
	parents := []*Class{c}
	for class := c.Parent(); class != nil && !slices.Contains(parents, class); class = class.Parent() {
		parents = append(parents, class)
	}
	return parents
}

// Is reports whether the class is, extends, implements or uses the one with the given lower-case name.
func (c *Class) Is(key string) bool {
	for _, ancestor := range c.Lineage() {
		if ancestor.Name.Key == key {
			return true
		}
	}
	return false
}

// IsConstructedWith reports whether any of the project's code has a new of the class that may give one parameter.
func (c *Class) IsConstructedWith(position int, name string) bool {
	mayGive := func(arg syntax.Arg) bool { return arg.Spread || arg.Name == name }
	word, found := syntax.WordOf(c.ShortName()), false
	for _, file := range c.program.files {
		if !file.Outline.Mentions(word) {
			continue
		}
		for _, fn := range file.Functions() {
			fn.Inspect(func(node syntax.Node) bool {
				if made, ok := node.(*syntax.New); ok && (len(made.Args) > position && made.Args[position].Name == "" || slices.ContainsFunc(made.Args, mayGive)) {
					ref, _ := made.Class.(*syntax.ClassRef)
					found = found || ref != nil && (ref.Name.Key == c.Name.Key || isRelative(ref.Name) && fn.Owner == c)
				}
				return !found
			})
		}
	}
	return found
}

// Mention finds where the class or its nearest ancestor names something that Is the given class.
func (c *Class) Mention(key string) Site {
	for _, class := range c.Lineage() {
		decl := class.Decl()
		for _, ref := range slices.Concat(decl.Interfaces, decl.Traits) {
			if c.program.Class(ref.Name).Is(key) {
				return class.File.At(ref)
			}
		}
	}
	return c.Site()
}

const anonymousName = "class@anonymous"

func (p *Program) anonymousClass(file *File, decl *syntax.Class) *Class {
	header := &syntax.Header{Name: syntax.Name{Text: anonymousName, Key: anonymousName}}
	if decl.Parent != nil {
		header.Parent = decl.Parent.Name
	}
	for _, ref := range decl.Interfaces {
		header.Interfaces = append(header.Interfaces, ref.Name)
	}
	for _, ref := range decl.Traits {
		header.Traits = append(header.Traits, ref.Name)
	}
	return p.anonymous.get(decl, func() *Class {
		class := p.newClass(header.Name, file, header)
		class.decl.Store(decl)
		class.digest = class.digest.Site(file.At(decl))
		return class
	})
}

// AnonymousClasses lists those that a file's top-level code makes, as a migration or a single-file component does.
func (p *Program) AnonymousClasses(file *File) []*Class {
	var classes []*Class
	file.Main().Inspect(func(node syntax.Node) bool {
		if made, ok := node.(*syntax.New); ok && made.Anonymous != nil {
			classes = append(classes, p.anonymousClass(file, made.Anonymous))
			return false
		}
		return true
	})
	return classes
}

// OwnMethods lists the methods that the class itself declares.
func (c *Class) OwnMethods() []*Function {
	methods := make([]*Function, len(c.Decl().Methods))
	for i, decl := range c.Decl().Methods {
		methods[i] = &Function{Decl: decl, File: c.File, Owner: c, Self: c}
	}
	return methods
}
