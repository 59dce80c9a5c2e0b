package syntax

import "cmp"

// Expr is an expression. Parentheses and the @ operator leave no node.
type Expr interface {
	Node
	expr()
}

// Op is a unary, binary or compound-assignment operator.
type Op uint8

// The operators. Keyword forms (and, or) and strict comparisons keep their own meaning only where it differs.
const (
	OpNone Op = iota
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMod
	OpPow
	OpConcat
	OpCoalesce
	OpAnd
	OpOr
	OpEqual
	OpNotEqual
	OpIdentical
	OpNotIdentical
	OpLess
	OpLessEqual
	OpGreater
	OpGreaterEqual
	OpInstanceOf
	OpNot
	OpNegate
	OpToInt
	OpToFloat
	OpToString
	OpToBool
	OpToArray
	OpToObject
	OpClone
	OpIsset
	OpEmpty
	// OpOther stands for the bitwise operators, xor and <=>.
	OpOther
)

// Arg is one argument of a call.
type Arg struct {
	// Name is set for a named argument.
	Name   string
	Value  Expr
	Spread bool
}

// Item is one entry of an array literal or a destructuring pattern.
type Item struct {
	// Key is nil in a list. Value is nil for a skipped slot of a pattern.
	Key, Value Expr
	Spread     bool
}

// Capture is one variable in a closure's use clause.
type Capture struct {
	Name  string
	ByRef bool
}

// Arm is one arm of a match; the default arm has no conditions.
type Arm struct {
	Conds []Expr
	Value Expr
}

type (
	// Var is a variable, named without its dollar sign.
	Var struct {
		Span
		Name string
	}

	// Null is the constant null.
	Null struct{ Span }

	// Bool is true or false.
	Bool struct {
		Span
		Value bool
	}

	// Number is an integer or a float.
	Number struct {
		Span
		Value float64
	}

	// String is a quoted string, heredoc or nowdoc with no variables, with escapes and indentation resolved.
	String struct {
		Span
		Value string
	}

	// Interpolation is a string with variables in it.
	Interpolation struct {
		Span
		Parts []Expr
	}

	// Array is an array literal, or a list() or [] pattern.
	Array struct {
		Span
		Items []Item
	}

	// ConstRef reads a global or magic constant. Global is the name PHP falls back to, if any.
	// __CLASS__ is lowered to self::class.
	ConstRef struct {
		Span
		Name, Global string
	}

	// ClassRef is a class named in the source.
	ClassRef struct {
		Span
		Name Name
	}

	// ClassConst is Class::NAME or Class::class. Dynamic replaces Name in Class::{$name}.
	ClassConst struct {
		Span
		Class   Expr
		Name    Ident
		Dynamic Expr
	}

	// Prop is $recv->name or $recv?->name. Dynamic replaces Name when the name is computed.
	Prop struct {
		Span
		Recv    Expr
		Name    Ident
		Dynamic Expr
	}

	// StaticProp is Class::$name. Name is empty when it is computed.
	StaticProp struct {
		Span
		Class Expr
		Name  Ident
	}

	// Index is $x[key]. Key is nil in $x[].
	Index struct {
		Span
		X, Key Expr
	}

	// Call calls a function by Name, or the value of Callee. Global is the name PHP falls back to, if any.
	// A pipe is lowered to the call that it makes.
	Call struct {
		Span
		Name   Ident
		Global Name
		Callee Expr
		Args   []Arg
		// IsReference marks f(...), which makes a closure and calls nothing.
		IsReference bool
	}

	// MethodCall is $recv->name(args) or $recv?->name(args).
	MethodCall struct {
		Span
		Recv        Expr
		Name        Ident
		Dynamic     Expr
		Args        []Arg
		IsReference bool
	}

	// StaticCall is Class::name(args).
	StaticCall struct {
		Span
		Class       Expr
		Name        Ident
		Dynamic     Expr
		Args        []Arg
		IsReference bool
	}

	// New makes an object of Class, or of the Anonymous class.
	New struct {
		Span
		Class     Expr
		Anonymous *Class
		Args      []Arg
	}

	// Closure is an anonymous function. An arrow function sees all of its parent's variables.
	Closure struct {
		Span
		Func     *Func
		Captures []Capture
		IsArrow  bool
	}

	// Assign is =, =& or a compound assignment. ++ and -- are lowered to += 1 and -= 1.
	Assign struct {
		Span
		Target Expr
		Op     Op
		Value  Expr
	}

	// Binary is an operator with two operands. isset(a, b) is lowered to isset(a) && isset(b), and +a to a * 1.
	Binary struct {
		Span
		Op          Op
		Left, Right Expr
	}

	// Unary is an operator or cast with one operand.
	Unary struct {
		Span
		Op Op
		X  Expr
	}

	// Ternary is cond ? then : else. Then is nil in the short form.
	Ternary struct {
		Span
		Cond, Then, Else Expr
	}

	// Match is a match expression.
	Match struct {
		Span
		Subject Expr
		Arms    []Arm
	}

	// Throw is a throw, as an expression or a statement.
	Throw struct {
		Span
		X Expr
	}

	// Exit is exit or die. X may be nil.
	Exit struct {
		Span
		X Expr
	}

	// Yield is yield, or yield from when From is set. Key and Value may be nil.
	Yield struct {
		Span
		Value Expr
		From  bool
		Key   Expr
	}

	// Include is include or require, in either form.
	Include struct {
		Span
		Path Expr
	}

	// Other is any remaining form (print, eval, backticks, $$name), reduced to the operands it evaluates.
	Other struct {
		Span
		Operands []Expr
	}
)

// FunctionName returns the lower-case name of the called function, without the namespace that PHP tries first.
func (c *Call) FunctionName() string { return cmp.Or(c.Global.Key, c.Name.Key) }

// CallOf returns the lower-case name and the arguments of a call of a function or a method. Any other node has neither.
func CallOf(node Node) (name string, args []Arg) {
	switch call := node.(type) {
	case *Call:
		return call.FunctionName(), call.Args
	case *MethodCall:
		return call.Name.Key, call.Args
	case *StaticCall:
		return call.Name.Key, call.Args
	}
	return "", nil
}

// IsThis reports whether the expression is $this.
func IsThis(e Expr) bool {
	variable, ok := e.(*Var)
	return ok && variable.Name == "this"
}

func (*Var) expr()           {}
func (*Null) expr()          {}
func (*Bool) expr()          {}
func (*Number) expr()        {}
func (*String) expr()        {}
func (*Interpolation) expr() {}
func (*Array) expr()         {}
func (*ConstRef) expr()      {}
func (*ClassRef) expr()      {}
func (*ClassConst) expr()    {}
func (*Prop) expr()          {}
func (*StaticProp) expr()    {}
func (*Index) expr()         {}
func (*Call) expr()          {}
func (*MethodCall) expr()    {}
func (*StaticCall) expr()    {}
func (*New) expr()           {}
func (*Closure) expr()       {}
func (*Assign) expr()        {}
func (*Binary) expr()        {}
func (*Unary) expr()         {}
func (*Ternary) expr()       {}
func (*Match) expr()         {}
func (*Throw) expr()         {}
func (*Exit) expr()          {}
func (*Yield) expr()         {}
func (*Include) expr()       {}
func (*Other) expr()         {}
