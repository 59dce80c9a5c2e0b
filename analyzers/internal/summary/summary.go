// Package summary reduces a type-checked package to what the rules need: each function's calls, its branches on
// errors, and where its values come from, in terms of its parameters. A summary holds no pointer into the syntax or
// the types, so it travels between packages as an analysis fact.
package summary

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
)

// Package is the summary of one package.
type Package struct {
	Path string
	// UsesQueue says that it imports a queue library, or may have a handler of the project's own queue.
	UsesQueue bool
	Files     []File
	Funcs     []*Func
	// Values holds the values of all functions. The first is Unknown.
	Values []Value
	// Stores are the writes to package variables, and to fields of values that were made elsewhere.
	Stores     []Store
	Types      []Type
	Interfaces []Type
	// Compared are the numbers that some condition compares.
	Compared []ValueID
	// Loose are the pointers to structs that go where writes through them are not seen, as to a decoder.
	Loose []Pointer
}

// Pointer is a value with the type that it points to.
type Pointer struct {
	Value ValueID
	To    library.Symbol
}

// File is a source file. Label is its short form for messages.
type File struct {
	Name, Label string
}

// Span is a range of bytes in one of the package's files. The zero Span is nowhere.
type Span struct {
	File, Start, End, Line int
}

// Contains reports whether other starts inside s.
func (s Span) Contains(other Span) bool {
	return s.File == other.File && s.Start <= other.Start && other.Start < s.End
}

// Type is a named type or an interface, with its methods.
type Type struct {
	Name library.Symbol
	// Package declares an interface. It is empty for one that has no name.
	Package string
	Methods []Method
}

// Method is a member of a method set.
type Method struct {
	Func library.Symbol
	// Signature is empty where type parameters keep it from being compared.
	Signature string
}

// ValueID is an index in Package.Values. The zero ID is an unknown value.
type ValueID int32

// FuncID is one more than an index in Package.Funcs. The zero ID is no function.
type FuncID int32

// Kind tells what a Value is. A pointer counts as what it points to.
type Kind uint8

// The kinds of value, with the fields that each uses.
const (
	Unknown Kind = iota
	Nil
	Text     // Text
	Number   // Number; true is 1
	Param    // Number is its index, counting a receiver; Name is its type
	Result   // Call; Number is the index among the results
	Filled   // Call drives the loop that fills the variable, or got its address: as argument Number, from 1, if directly
	AsLongAs // a slice that gets an element for each one of Args[0]
	Object   // a struct, array, slice, map or channel made here: Name is its type; Fields
	Field    // Name is the field, or Element; Args[0] holds it
	Global   // Name
	Union    // any one of Args
	Sum      // Args[0] + Args[1]
	Product  // Args[0] * Args[1]
	Function // Name; Args[0] is a bound receiver
	Boxed    // Args[0] in an interface; Name is its type, or library.Slice
)

// Element is the pseudo-field that holds what a slice, map or channel contains.
const Element library.Symbol = "[element]"

// Whole is the pseudo-field that is written by "*request = other".
const Whole library.Symbol = "[whole]"

// Value is a node of the package's data flow.
type Value struct {
	Kind Kind
	Func FuncID
	Name library.Symbol
	// Struct is the type of a Field, a Global or a variable that holds a struct itself, not a pointer to one.
	Struct library.Symbol
	// Of is the type of an Object's elements, or the type that has a Boxed value's methods.
	Of     library.Symbol
	Text   string
	Number int64
	Call   int
	Args   []ValueID
	// Key is that of a Field which is read from a map.
	Key    ValueID
	Fields []Store
	Span   Span
	// Confined says that no other pointer can lead to an Object.
	Confined bool
}

// Store is a write to a field, an element or a package variable.
type Store struct {
	// Base holds the field. It is left out in an Object's own Fields and for a package variable.
	Base ValueID
	Name library.Symbol
	// Of is the type of an Element.
	Of library.Symbol
	// Key is a map entry's.
	Key, Value ValueID
	Func       FuncID
	// Unsent says that JSON leaves the field out.
	Unsent bool
	// Address says that a struct is made with the address of a variable in the field, which is thus not nil.
	Address bool
	Span    Span
}

// Func is the summary of a function, a method or a function literal.
type Func struct {
	Symbol library.Symbol
	// Label is the name for messages. A literal has that of the declaration around it.
	Label  string
	Parent FuncID
	Span   Span
	// Receiver, Params and Results are types.
	Receiver        library.Symbol
	Params, Results library.Set
	// OnlyRead are the pointer parameters, from 1 and without the receiver, that it only reads through.
	OnlyRead []int
	// OwnMessage is the type of a parameter, or of its elements, that is a message by its shape alone. OwnLoops
	// receive such messages.
	OwnMessage library.Symbol
	OwnLoops   []Loop
	// Marked says that it carries the handler mark.
	Marked bool
	// IsMethodValue says that it stands for an expression such as msg.Nak, and only calls that method.
	IsMethodValue bool
	// Waits says that it may wait for a goroutine that it has started.
	Waits bool
	// Pauses are the offsets of its selects, its receives from channels and its calls of Wait.
	Pauses []int
	// DropsPanic says that it recovers from a panic, and neither sets an error, sends on a channel nor panics again.
	DropsPanic bool
	// LimitsSize says that it tests the size of a file or a body against a limit.
	LimitsSize bool
	Calls      []*Call
	// Sends are its sends that it does not wait after, each as a call on the channel with the value as argument.
	Sends  []*Call
	Blocks []Block
	Loops  []Loop
	// Ranges are its loops over slices of structs, which may be messages in a type of the project.
	Ranges []Range
	// Polls are its loops with no counter, outermost first, which may fetch one such message on each turn.
	Polls []Span
	// Intakes are its loops that take a struct or an interface from a channel, each with that type as Message, and
	// Feeds are the types of that kind which it sends on channels.
	Intakes []Loop
	Feeds   library.Set
	// Messages are its values that have a queue's message type.
	Messages []ValueID
	// Responses and ResponseLoops are as Messages and Loops, for the type that a queue delivers its messages in.
	Responses     []ValueID
	ResponseLoops []Loop
}

// Loop is a loop that gets one message of a queue on each turn.
type Loop struct {
	Span    Span
	Message library.Symbol
}

// Range is a range statement and its body.
type Range struct{ Span, Body Span }

// Mode tells when a call runs.
type Mode uint8

// The modes of a call.
const (
	Inline Mode = iota
	Deferred
	Concurrent
)

// Call is one call in a function. Span covers the name that is called.
type Call struct {
	// Callee is empty for a call of a function value. For a call through an interface of the project that a
	// library's type satisfies, it is that type's method.
	Callee library.Symbol
	// Role is library.OwnAck or library.OwnNack for a call that settles a value with the shape of a message.
	Role library.Symbol
	// Interface is one more than an index in Package.Interfaces, or zero.
	Interface int
	// Receiver is the receiver, or the function value that is called.
	Receiver ValueID
	Args     []Arg
	Mode     Mode
	Block    int
	// Step is its position in the block, from 1. End is the offset of its closing parenthesis.
	Step, End int
	Span      Span

	// Fallible says that the last result is an error, and ErrorDropped that nothing reads it.
	Fallible, ErrorDropped bool
	// Used says that something reads a result other than the error.
	Used bool
	// Measured says that the length of the result is tested against a limit.
	Measured bool
	// ExpectsOne says that the function returns an error if the call gives it more than one item.
	ExpectsOne bool
	// Keeps says that the loop which this call drives, or the callback that it takes, grows a slice or a map
	// that outlives it.
	Keeps bool
	// Guarded says that the call runs only once a timer has fired or a context has ended, or depending on
	// whether the message has been delivered before.
	Guarded bool
}

// Arg is an argument, with the type of its parameter. Variadic arguments come as one slice.
type Arg struct {
	Value ValueID
	Type  library.Symbol
	// Callable says that the argument is a function.
	Callable bool
	// Address says that it is the address of a variable.
	Address bool
	// Retryable says that it is a flag which is true for every error that is worth another try.
	Retryable bool
}

// Block is a basic block. Calls name the block that they are in.
type Block struct {
	Succs []int
	// Idom is the immediate dominator; the entry block has itself.
	Idom  int
	Check *Check
	// Answer is the result of a call that picks the successor: the first if it is true.
	Answer ValueID
	// Choice is set where a parameter or a field picks the successor.
	Choice *Choice
	Return *Return
}

// Panics reports whether the block ends in a panic.
func (b Block) Panics() bool { return len(b.Succs) == 0 && b.Return == nil }

// Check is the test of an error against nil that ends a block.
type Check struct {
	Error ValueID
	// Failed and Passed are the blocks that follow.
	Failed, Passed int
	// Narrowed says that the code has already told kinds of this error apart.
	Narrowed bool
	// Kept says that the failure branch leaves an error in a variable of a deferred function.
	Kept bool
	Span Span
}

// Choice is the test of a flag, of a pointer against nil, or of a text or a number against a constant, that ends a block.
type Choice struct {
	Value, Constant ValueID
	// IfSet follows for true, a pointer or a value other than Constant, and IfUnset otherwise.
	IfSet, IfUnset int
	// Positive says that the test is "> 0", so that a negative number counts as unset.
	Positive bool
}

// Return ends a block.
type Return struct {
	Values []ValueID
	Span   Span
}

// Dominates reports whether every path to block b passes through block a.
func (f *Func) Dominates(a, b int) bool {
	for b != a && b != 0 {
		b = f.Blocks[b].Idom
	}
	return b == a
}

// InLoop reports whether a block belongs to the loop that starts at head.
func (f *Func) InLoop(head, block int) bool {
	seen := map[int]bool{block: true}
	for queue := []int{block}; len(queue) > 0; queue = queue[1:] {
		if !f.Dominates(head, queue[0]) {
			continue
		}
		for _, next := range f.Blocks[queue[0]].Succs {
			if next == head {
				return true
			}
			if !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return false
}

// Precedes reports whether call a has always run by the time that call b does.
func (f *Func) Precedes(a, b *Call) bool {
	if a.Block == b.Block {
		return a.Step < b.Step
	}
	return f.Dominates(a.Block, b.Block)
}

// LoopsBefore reports whether call a is in a loop that has always ended by the time that call b runs.
func (f *Func) LoopsBefore(a, b *Call) bool {
	for head := a.Block; head != 0; head = f.Blocks[head].Idom {
		// A range over a number is tested before its head, which thus need not run.
		if f.Dominates(f.Blocks[head].Idom, b.Block) && f.InLoop(head, a.Block) {
			return !f.InLoop(head, b.Block) && a.End < b.End
		}
	}
	return false
}

// IsEarlier reports whether call a precedes b or, where neither always runs first, is complete earlier in the source.
func (f *Func) IsEarlier(a, b *Call) bool {
	return f.Precedes(a, b) || !f.Precedes(b, a) && a.End < b.End
}

// PausesBetween reports whether the source has a pause after call a and before call b.
func (f *Func) PausesBetween(a, b *Call) bool {
	return slices.ContainsFunc(f.Pauses, func(offset int) bool { return a.End < offset && offset < b.End })
}

// IsFailureBranch reports whether the block that follows a failed check is reached in no other way.
func (f *Func) IsFailureBranch(check *Check) bool { return f.HasOneWayIn(check.Failed) }

// HasOneWayIn reports whether a single block leads to this one.
func (f *Func) HasOneWayIn(index int) bool {
	ways := 0
	for _, block := range f.Blocks {
		if slices.Contains(block.Succs, index) {
			ways++
		}
	}
	return ways == 1
}

// ReturnsError reports whether the last result is an error.
func (f *Func) ReturnsError() bool {
	return len(f.Results) > 0 && f.Results[len(f.Results)-1] == "error"
}

// IsOwnHandler reports whether the function is a handler by its mark or by its name.
func (f *Func) IsOwnHandler() bool {
	return f.Marked || library.IsOwnHandler(f.Receiver.Name(), f.Symbol.Name()) && !slices.ContainsFunc(f.Params, library.IsWeb)
}

// FirstReturn returns the span of the first return statement, or else of the name.
func (f *Func) FirstReturn() Span {
	for _, block := range f.Blocks {
		if block.Return != nil && block.Return.Span.Line > 0 {
			return block.Return.Span
		}
	}
	return f.Span
}
