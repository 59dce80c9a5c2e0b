package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// repeat walks a loop's body once, which finds its effects, and merges the result with never having entered it.
func (f *frame) repeat(node syntax.Node, over Value, body func() bool) {
	scope, guard, outer := f.scope, f.guard, f.jumped
	after := &meet{}
	after.add(f.fork())
	f.jumped = after
	f.scope = &Scope{Kind: InLoop, Node: node, Over: over, Parent: scope}
	if body() {
		after.add(f.state)
	}
	f.state, f.scope, f.guard, f.jumped = after.state, scope, guard, outer
}

func (f *frame) loop(stmt *syntax.Loop) {
	f.evalAll(stmt.Init)
	f.repeat(stmt, nil, func() bool {
		if stmt.Cond != nil && !stmt.BodyFirst {
			f.guard = &Guard{Cond: f.eval(stmt.Cond), Parent: f.guard}
		}
		reached := f.block(stmt.Body)
		f.evalAll(stmt.Step)
		if stmt.Cond != nil && stmt.BodyFirst {
			f.eval(stmt.Cond)
		}
		return reached
	})
}

func (f *frame) foreach(stmt *syntax.Foreach) {
	over := f.eval(stmt.X)
	if array, ok := over.(*Array); ok && f.in.mode == OnePath && !array.IsOpen && f.unroll(stmt, array) {
		return
	}
	element := f.in.Element(over)
	f.repeat(stmt, over, func() bool {
		// What the walked rows were chosen by decides whether the body runs.
		f.guard = &Guard{Cond: Derive(element), Parent: f.guard}
		if stmt.Key != nil {
			f.assign(stmt.Key, keysOf(over), f.at(stmt.Key))
		}
		f.assign(stmt.Value, element, f.at(stmt.Value))
		return f.block(stmt.Body)
	})
}

// unroll runs a loop over a short known array, as a config file that builds its supervisors does.
func (f *frame) unroll(stmt *syntax.Foreach, array *Array) bool {
	simple := len(array.Entries) <= maxAssignedEntries && !f.scope.Within(InLoop)
	syntax.Walk(stmt, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.Jump, *syntax.Return, *syntax.Throw:
			simple = false
		}
		return simple
	})
	if !simple {
		return false
	}
	f.scope = &Scope{Kind: InLoop, Node: stmt, Over: array, Parent: f.scope}
	for _, entry := range array.Entries {
		if stmt.Key != nil {
			f.assign(stmt.Key, StringValue(entry.Key), entry.Site)
		}
		f.assign(stmt.Value, entry.Value, entry.Site)
		f.block(stmt.Body)
	}
	f.scope = f.scope.Parent
	return true
}

func keysOf(v Value) Value {
	array, ok := v.(*Array)
	if !ok || array.IsOpen || array.IsList() || len(array.Entries) > maxOptions {
		return nil
	}
	var keys Choice
	for _, entry := range array.Entries {
		keys.Add(StringValue(entry.Key))
	}
	return keys.Value()
}

// Element returns what a loop over v yields.
func (in *Interpreter) Element(v Value) Value {
	switch v := v.(type) {
	case nil, *Scalar:
		return nil
	case *Array:
		return stored(v.Element())
	case *Union:
		var element Choice
		for _, option := range v.Options {
			if found := in.Element(option); found != nil {
				element.Add(found)
			}
		}
		if v.IsOpen {
			element.Add(nil)
		}
		return element.Value()
	case *Derived, Fact:
		return Derive(v)
	}
	return in.library.Element(v)
}

// IsSteppedByLoop reports whether the loop round a call raises a variable of the expression by a fixed step in every
// round, as it does an offset or a page number.
func (w Walk) IsSteppedByLoop(expr syntax.Expr) bool {
	var loop *syntax.Loop
	for scope := w.f.scope; scope != nil && loop == nil; scope = scope.Parent {
		loop, _ = scope.Node.(*syntax.Loop)
	}
	if loop == nil || expr == nil {
		return false
	}
	steps := append(slices.Clip(loop.Step), expr)
	for _, stmt := range loop.Body {
		if simple, ok := stmt.(*syntax.ExprStmt); ok {
			steps = append(steps, simple.X)
		}
	}
	changes := assignmentsIn(loop)
	return slices.ContainsFunc(steps, func(x syntax.Expr) bool {
		step, ok := x.(*syntax.Assign)
		if !ok || step.Op != syntax.OpAdd {
			return false
		}
		counter := pathOf(step.Target)
		// An offset that rises by the rows that stayed is right.
		return changes[counter] == 1 && mentions(expr, func(name string) bool { return name == counter }) &&
			!mentions(step.Value, func(name string) bool { return changes[name] > 0 })
	})
}

// assignmentsIn counts the assignments to each variable in the rounds of a loop.
func assignmentsIn(loop *syntax.Loop) map[string]int {
	counts := map[string]int{}
	syntax.Walk(loop, func(node syntax.Node) bool {
		if assign, ok := node.(*syntax.Assign); ok && !slices.Contains(loop.Init, syntax.Expr(assign)) {
			counts[pathOf(assign.Target)]++
		}
		return true
	})
	return counts
}

func mentions(expr syntax.Expr, is func(variable string) bool) bool {
	found := false
	syntax.Walk(expr, func(node syntax.Node) bool {
		variable, ok := node.(*syntax.Var)
		found = found || ok && is(variable.Name)
		return !found
	})
	return found
}
