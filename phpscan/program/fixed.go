package program

import (
	"math"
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
		return !slices.Contains(f.staticLocals, name) && !f.changesLater(name, write.Assignment)
	}
	return false
}

// changesLater reports whether a variable is assigned again, or captured by reference.
func (f *frame) changesLater(name string, first *syntax.Assign) bool {
	if f.shared.lastChanges == nil {
		f.shared.lastChanges = lastChanges(f.fn)
	}
	return f.shared.lastChanges[name] > first.Start
}

// lastChanges gives the offset of each variable's last assignment. A closure may change one at any time.
func lastChanges(fn *Function) map[string]int32 {
	last := map[string]int32{}
	inTarget := func(node syntax.Node) bool {
		if variable, ok := node.(*syntax.Var); ok {
			last[variable.Name] = max(last[variable.Name], variable.Start)
		}
		return true
	}
	fn.Inspect(func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Assign:
			syntax.Walk(node.Target, inTarget)
		case *syntax.Closure:
			for _, capture := range node.Captures {
				if capture.ByRef {
					last[capture.Name] = math.MaxInt32
				}
			}
		}
		return true
	})
	return last
}
