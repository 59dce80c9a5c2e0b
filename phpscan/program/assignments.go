package program

import (
	"math"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// assignments sums up where some code sets one variable.
type assignments struct {
	count int
	// last is the offset of the last assignment. A closure that captures the variable by reference may change it at any time.
	last int32
	// value is what the last one assigns, if it replaces the whole variable. isByLoop says that a foreach sets it.
	value    syntax.Expr
	isByLoop bool
}

func (f *frame) assignments() map[string]assignments {
	if f.shared.assignments == nil {
		f.shared.assignments = assignmentsIn(f.fn.Body())
	}
	return f.shared.assignments
}

func assignmentsIn(code []syntax.Stmt) map[string]assignments {
	all := map[string]assignments{}
	note := func(name string, one assignments) {
		one.count, one.last = all[name].count+1, max(all[name].last, one.last)
		all[name] = one
	}
	inTarget := func(node syntax.Node) bool {
		if variable, ok := node.(*syntax.Var); ok {
			note(variable.Name, assignments{last: variable.Start})
		}
		return true
	}
	read := func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Assign:
			if whole, ok := node.Target.(*syntax.Var); ok && node.Op == syntax.OpNone {
				note(whole.Name, assignments{last: whole.Start, value: node.Value})
			} else {
				syntax.Walk(node.Target, inTarget)
			}
		case *syntax.Foreach:
			if element, ok := node.Value.(*syntax.Var); ok {
				note(element.Name, assignments{isByLoop: true})
			}
		case *syntax.Closure:
			for _, capture := range node.Captures {
				if capture.ByRef {
					note(capture.Name, assignments{last: math.MaxInt32})
				}
			}
		}
		return true
	}
	for _, stmt := range code {
		syntax.Walk(stmt, read)
	}
	return all
}
