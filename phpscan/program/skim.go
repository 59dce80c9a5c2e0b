package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// manner says how thoroughly a function is walked.
// It fills a word, so that a functionKey has no padding and is hashed as plain memory.
type manner uint

const (
	inFull manner = iota
	// skimmedEntry has a result that nobody takes; the other two are walked for theirs.
	skimmedEntry
	skimmedCallee
	skimmedFar
)

// longBody is the size, in bytes, from which a function two calls from a skim's entry is known by its type alone.
const longBody = 700

// mannerOf says how a callee is walked, and whether it is at all.
func (f *frame) mannerOf(t target) (manner, bool) {
	switch size := t.fn.Decl.End - t.fn.Decl.Start; {
	case !f.isSkimming():
		return inFull, true
	case t.fn.Outer != nil:
		return max(f.manner, skimmedCallee), true
	case t.this != nil && t.static == f.static:
		// An object's own methods build its state together.
		return max(f.manner, skimmedCallee), size < 2*longBody || size < 5*longBody && f.manner != skimmedFar
	case f.manner == skimmedEntry || f.in.wantsClass(t.static) || f.fn.Decl.Name.Key == "__construct" && f.in.wantsClass(f.static):
		return skimmedCallee, true
	default:
		return skimmedFar, size < longBody
	}
}

func (in *Interpreter) wantsClass(class *Class) bool {
	return class != nil && in.wanted[syntax.LastSegment(class.Name.Key)]
}

// Skim walks a function for the sake of a few calls and classes, given by their lower-case short names. It works
// out the values that reach those and passes over the other calls, which spares parsing most of an app. Inside an
// open transaction it follows everything, as Run does. The opener names the call that leaves one open.
func (in *Interpreter) Skim(fn *Function, wanted map[string]bool, opener string) *Summary {
	in.wanted, in.opener = wanted, opener
	t := in.entryTarget(fn, nil)
	t.manner = skimmedEntry
	return in.enter(t, nil)
}

// SkimAgain is Skim for a function that may have been skimmed for fewer calls.
func (in *Interpreter) SkimAgain(fn *Function, wanted map[string]bool, opener string) {
	delete(in.functions, functionKey{fn.Decl, fn.Self, skimmedEntry})
	in.Skim(fn, wanted, opener)
}

// skimUncalled skims the closures that were stored or returned, for code out of view to call.
func (f *frame) skimUncalled() {
	for _, closure := range f.made {
		t := closure.target()
		isWalked := func(m manner) bool { return f.in.functions[functionKey{t.fn.Decl, t.static, m}] != nil }
		if !slices.ContainsFunc([]manner{inFull, skimmedEntry, skimmedCallee}, isWalked) {
			t.manner = skimmedEntry
			f.in.enter(t, nil)
		}
	}
}

// IsSkimming reports whether the walk is after values, and has no use for what else the code does.
func (w Walk) IsSkimming() bool { return w.f.isSkimming() }

func (f *frame) isSkimming() bool { return f.manner != inFull && f.transaction.Depth <= 0 }

// evalSkimmed evaluates a statement's expression or a condition, following its calls only if a skim needs them.
func (f *frame) evalSkimmed(expr syntax.Expr) Value {
	if !f.isSkimming() {
		return f.eval(expr)
	}
	outer := f.passesOver
	f.passesOver = !f.in.mentionsWanted(expr) && !f.changesWanted(expr)
	v := f.eval(expr)
	f.passesOver = outer
	return v
}

func (f *frame) evalCondition(expr syntax.Expr) Value {
	if f.isSkimming() && !readsSettings(expr) {
		return f.evalSkimmed(expr)
	}
	return f.eval(expr)
}

// readsSettings reports whether a condition is made of calls that take nothing but literals, as one on the
// settings is. Those are cheap to follow, and tell which branch is taken.
func readsSettings(expr syntax.Expr) bool {
	switch expr := expr.(type) {
	case *syntax.Unary:
		return readsSettings(expr.X)
	case *syntax.Binary:
		return readsSettings(expr.Left)
	case *syntax.Call:
		return AreLiterals(expr.Args) || calledName(expr) == "filter_var" && readsSettings(expr.Args[0].Value)
	case *syntax.StaticCall:
		return AreLiterals(expr.Args)
	case *syntax.MethodCall:
		_, isOnHelper := expr.Recv.(*syntax.Call)
		return isOnHelper && readsSettings(expr.Recv) && AreLiterals(expr.Args)
	}
	return false
}

// AreLiterals reports whether all arguments are written out.
func AreLiterals(args []syntax.Arg) bool {
	return !slices.ContainsFunc(args, func(arg syntax.Arg) bool { return !isLiteral(arg.Value) })
}

func isLiteral(expr syntax.Expr) bool {
	switch expr := expr.(type) {
	case *syntax.String, *syntax.Bool, *syntax.Number, *syntax.Null:
		return true
	case *syntax.Array:
		return !slices.ContainsFunc(expr.Items, func(item syntax.Item) bool { return !isLiteral(item.Value) })
	}
	return false
}

// mentionsWanted looks into a closure only if it has parameters, whose values come from the calls around it.
func (in *Interpreter) mentionsWanted(expr syntax.Expr) bool {
	found := false
	syntax.Walk(expr, func(node syntax.Node) bool {
		closure, isClosure := node.(*syntax.Closure)
		found = found || in.isWanted(node)
		return !found && (!isClosure || len(closure.Func.Params) > 0)
	})
	return found
}

func (in *Interpreter) isWanted(node syntax.Node) bool {
	// A job may inherit a dispatcher with a name of the app's own.
	if call, ok := node.(*syntax.StaticCall); ok && in.namesWanted(call.Class) {
		return true
	}
	_, args := syntax.CallOf(node)
	name := calledName(node)
	return name != "" && in.wanted[name] || slices.ContainsFunc(args, in.passesWantedName)
}

func (in *Interpreter) namesWanted(class syntax.Expr) bool {
	ref, ok := class.(*syntax.ClassRef)
	return ok && in.wanted[syntax.LastSegment(ref.Name.Key)] && in.Program.Class(ref.Name).File != nil
}

// passesWantedName recognises Job::class, which a helper may dispatch.
func (in *Interpreter) passesWantedName(arg syntax.Arg) bool {
	name, ok := arg.Value.(*syntax.ClassConst)
	return ok && name.Name.Key == "class" && in.namesWanted(name.Class)
}

// calledName returns the lower-case short name of what a node calls or constructs, or "".
func calledName(node syntax.Node) string {
	switch node := node.(type) {
	case *syntax.MethodCall:
		return node.Name.Key
	case *syntax.StaticCall:
		return node.Name.Key
	case *syntax.Call:
		return syntax.LastSegment(node.Name.Key)
	case *syntax.New:
		if ref, ok := node.Class.(*syntax.ClassRef); ok {
			return syntax.LastSegment(ref.Name.Key)
		}
	}
	return ""
}

// changesWanted reports whether an expression assigns to a variable that the skim needs, calls a method of a
// builder in one, or passes an array in one, which may be by reference.
func (f *frame) changesWanted(expr syntax.Expr) bool {
	if assign, ok := expr.(*syntax.Assign); ok {
		return f.needs(rootOf(assign.Target))
	}
	if call, ok := expr.(*syntax.MethodCall); ok && slices.ContainsFunc(call.Args, f.isNeededArray) {
		return true
	}
	name := rootOf(expr)
	return isBuilt(f.get(name)) && f.needs(name)
}

func (f *frame) isNeededArray(arg syntax.Arg) bool {
	variable, ok := arg.Value.(*syntax.Var)
	if !ok {
		return false
	}
	_, isArray := f.get(variable.Name).(*Array)
	return isArray && f.needs(variable.Name)
}

func (f *frame) needs(name string) bool {
	if f.shared.needed == nil {
		f.shared.needed = f.neededVariables()
	}
	return f.shared.needed[name]
}

// rootOf returns the variable at the start of $a->b()[0], or "".
func rootOf(expr syntax.Expr) string {
	switch expr := expr.(type) {
	case *syntax.Var:
		return expr.Name
	case *syntax.Prop:
		return rootOf(expr.Recv)
	case *syntax.Index:
		return rootOf(expr.X)
	case *syntax.MethodCall:
		return rootOf(expr.Recv)
	}
	return ""
}

// neededVariables finds the variables whose values can reach a wanted call, a transaction or, in a callee, its caller.
func (f *frame) neededVariables() map[string]bool {
	needed := map[string]bool{}
	sources := map[string][]syntax.Expr{}
	var pending []syntax.Expr
	isAfterOpener := false
	f.fn.Inspect(func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Var:
			if isAfterOpener {
				pending = append(pending, node)
			}
		case *syntax.Assign:
			sources[rootOf(node.Target)] = append(sources[rootOf(node.Target)], node.Value)
		case *syntax.Foreach:
			sources[rootOf(node.Value)] = append(sources[rootOf(node.Value)], node.X)
		case *syntax.Return:
			if f.manner != skimmedEntry && node.X != nil {
				pending = append(pending, node.X)
			}
		}
		if f.in.isWanted(node) {
			pending, isAfterOpener = append(pending, node.(syntax.Expr)), isAfterOpener || calledName(node) == f.in.opener
		}
		return true
	})
	if f.manner != skimmedEntry {
		// The caller sees changes to the object, and to what it passed by reference or as a builder.
		pending = append(pending, &syntax.Var{Name: "this"})
		for _, param := range f.fn.Decl.Params {
			if param.ByRef || isBuilt(f.get(param.Name)) {
				pending = append(pending, &syntax.Var{Name: param.Name})
			}
		}
	}
	need := func(name string) {
		if name != "" && !needed[name] {
			needed[name] = true
			pending = append(pending, sources[name]...)
		}
	}
	for len(pending) > 0 {
		expr := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		variablesIn(expr, need)
	}
	return needed
}

// variablesIn passes on the name of each variable that an expression reads, also through compact().
func variablesIn(expr syntax.Expr, found func(name string)) {
	syntax.Walk(expr, func(node syntax.Node) bool {
		if variable, ok := node.(*syntax.Var); ok {
			found(variable.Name)
		} else if call, ok := node.(*syntax.Call); ok && calledName(call) == "compact" {
			syntax.Walk(call, func(arg syntax.Node) bool {
				if name, ok := arg.(*syntax.String); ok {
					found(name.Value)
				}
				return true
			})
		}
		return true
	})
}

// skips reports whether a call can be left out of a skim, before anything is parsed for it.
func (f *frame) skips(c *Call, recv Value) bool {
	return f.passesOver && isPlain(recv) && !slices.ContainsFunc(c.Args, func(arg Arg) bool { return f.carriesWanted(arg.Value) })
}

// isPlain reports whether a receiver is no library's value, whose methods cost nothing to evaluate.
func isPlain(v Value) bool {
	_, isObject := As[*Object](v)
	return isObject || !isBuilt(v)
}

// carriesWanted reports whether a value is a closure, or holds an object of a wanted class.
func (f *frame) carriesWanted(v Value) bool {
	switch v := v.(type) {
	case *Closure:
		return true
	case *Object:
		return f.in.wantsClass(v.Class)
	case *Array:
		return sizeOf(v) < maxSize && f.carriesWanted(v.Element())
	case *Union:
		return slices.ContainsFunc(v.Options, f.carriesWanted)
	}
	return false
}

// isBuilt reports whether a value is an object, a closure or a builder that was made in view.
func isBuilt(v Value) bool {
	switch v := v.(type) {
	case nil, *Scalar, *Derived, *Array, Fact:
		return false
	case *Object:
		return v.IsExact
	case *Union:
		return slices.ContainsFunc(v.Options, isBuilt)
	}
	return true
}
