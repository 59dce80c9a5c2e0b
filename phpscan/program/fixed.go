package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Doubted returns a value that decides no condition, for a result that may also be something out of view.
func Doubted(v Value) Value { return stored(v) }

// staysFixed reports whether a variable only gives a name to a value that was worked out from fixed ones, as
// $verb = strtoupper($method) does. A literal may be the start of a flag that a loop or a reference changes.
func (f *frame) staysFixed(name string, v Value, write Store) bool {
	if !IsFixed(v) || write.Assignment == nil || len(write.Keys) > 0 || f.scope.Within(InLoop) || f.scope.Within(InTry) {
		return false
	}
	if f.fn.Outer != nil && slices.ContainsFunc(f.inputs, func(given input) bool { return given.name == name }) {
		return false // It may be captured by reference.
	}
	switch write.Assignment.Value.(type) {
	case *syntax.Call, *syntax.MethodCall, *syntax.Binary, *syntax.Ternary, *syntax.Match, *syntax.Prop:
		return !slices.Contains(f.staticLocals, name) && f.assignments()[name].last <= write.Assignment.Start
	}
	return false
}
