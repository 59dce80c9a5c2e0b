// Package syntax turns PHP source into a compact tree with resolved names and true positions.
package syntax

// Span is a range of byte offsets in the file as it was read, byte-order mark included.
type Span struct{ Start, End int32 }

// Range makes every node that embeds a Span a Node.
func (s Span) Range() Span { return s }

// Encloses reports whether all of another span lies within this one.
func (s Span) Encloses(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Covers reports whether the byte at an offset lies within the span.
func (s Span) Covers(offset int32) bool { return s.Start <= offset && offset < s.End }

// Node is a declaration, statement or expression.
type Node interface{ Range() Span }

// Name is a class, function or method name. Class and function names are fully qualified, with no leading
// backslash. Key is Text in lower case, since PHP compares these names without regard to case.
// The names self, static and parent, and built-in types, are not qualified.
type Name struct{ Text, Key string }

// Ident is a member's name and where it stands. Properties and constants are compared by Text.
type Ident struct {
	Span
	Name
}

// Type is a declared or documented type. The zero Type says nothing.
type Type struct {
	// Names holds every member of a union or intersection; ?T gives T and null.
	Names []Name
	// Elem holds the element type of a documented T[], array<K, T> or Collection<K, T>.
	Elem []Name
}

// File is one parsed file.
type File struct {
	// Classes and Funcs hold every named declaration, also those inside blocks.
	Classes []*Class
	Funcs   []*Func
	Consts  []*Const
	Aliases []Alias
	// Main is the code outside all declarations, as a function with no name.
	Main *Func
}

// Alias is an import under another name, by the last parts of the two names.
type Alias struct{ Of, As Word }

// ClassKind tells the four class-like declarations apart.
type ClassKind uint8

// The class-like declarations.
const (
	KindClass ClassKind = iota
	KindInterface
	KindTrait
	KindEnum
)

// Modifiers is a set of declaration keywords. A member with neither Protected nor Private is readable by all.
type Modifiers uint8

// The modifiers that bear on behaviour.
const (
	Protected Modifiers = 1 << iota
	Private
	Static
	Abstract
	Readonly
)

// Has reports whether any of the given modifiers is set.
func (m Modifiers) Has(some Modifiers) bool { return m&some != 0 }

// Class is a class, interface, trait or enum. An anonymous class has an empty name, placed at its keyword.
type Class struct {
	Span
	Name      Ident
	Kind      ClassKind
	Modifiers Modifiers
	// Parent is nil without an extends clause. An interface's parents are in Interfaces.
	Parent     *ClassRef
	Interfaces []*ClassRef
	Traits     []*ClassRef
	TraitRules []TraitRule
	Attributes []*Attribute
	Consts     []*Const
	// Props includes promoted constructor parameters.
	Props   []*Property
	Methods []*Func
	// DocProps holds the class comment's @property tags.
	DocProps map[string]Type
}

// TraitRule is an "as" or "insteadof" clause of a trait use.
type TraitRule struct {
	// Trait is empty when the clause names only the method.
	Trait, Method, Alias Name
	InsteadOf            []Name
}

// Attribute is one #[Name(args)].
type Attribute struct {
	Span
	Name Name
	Args []Arg
}

// Const is a class constant, an enum case, or a global constant under its qualified name.
type Const struct {
	Span
	Name Ident
	// Value is nil for a case of an enum that is not backed.
	Value  Expr
	IsCase bool
}

// Property is one declared property. Its span starts at the modifiers.
type Property struct {
	Span
	// Name has no dollar sign.
	Name       Ident
	Modifiers  Modifiers
	Attributes []*Attribute
	Type, Doc  Type
	// Default is nil when there is none, and for a promoted parameter.
	Default  Expr
	Promoted *Param
	// HasGetHook says that reading the property runs code, so Default may not be what is read.
	HasGetHook bool
}

// Func is a function, method or closure. An arrow function's body is one Return.
type Func struct {
	Span
	Name              Ident
	Modifiers         Modifiers
	Attributes        []*Attribute
	Params            []*Param
	Result, DocResult Type
	// Body and IsGenerator, which says that the body yields, may be unset after ParseLazily until Statements is called.
	Body        []Stmt
	IsGenerator bool

	words []Word
	lazy  *lazyBody
}

// Param is one parameter.
type Param struct {
	Span
	// Name has no dollar sign.
	Name            string
	Type, Doc       Type
	Default         Expr
	ByRef, Variadic bool
	// Promoted says that the constructor stores it in the property of the same name.
	Promoted bool
}
