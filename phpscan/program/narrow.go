package program

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// classTest is $variable instanceof Class. A property counts as a variable that is named by its path.
type classTest struct {
	variable string
	class    *Class
}

func (f *frame) classTestOf(cond syntax.Expr) (classTest, bool) {
	test, ok := cond.(*syntax.Binary)
	if !ok || test.Op != syntax.OpInstanceOf {
		return classTest{}, false
	}
	variable := pathOf(test.Left)
	ref, isClass := test.Right.(*syntax.ClassRef)
	if variable == "" || variable == "this" || !isClass {
		return classTest{}, false
	}
	class := f.typeScope().classNamed(ref.Name)
	return classTest{variable, class}, class != nil
}

func (t classTest) passes(v Value) bool {
	object, ok := v.(*Object)
	return ok && object.Class.Is(t.class.Name.Key)
}

// rulesOut reports whether an object cannot pass. One of any subclass may implement an interface.
func (t classTest) rulesOut(object *Object) bool {
	if t.passes(object) {
		return false
	}
	return object.IsExact || object.Class.IsConcrete() && t.class.IsConcrete() && !t.class.Is(object.Class.Name.Key)
}

// failing returns what is left of a value where the test is false.
func (t classTest) failing(v Value) Value {
	if union, ok := v.(*Union); ok {
		return union.without(t.passes)
	}
	if t.passes(v) {
		return nil
	}
	return v
}

// mayPass is false for a class test whose variable holds no such object.
func (f *frame) mayPass(cond syntax.Expr) bool {
	test, ok := f.classTestOf(cond)
	return !ok || slices.ContainsFunc(Options(f.get(test.variable)), test.passes)
}

// narrow gives variables the classes that a condition with the given outcome proves.
func (f *frame) narrow(cond syntax.Expr, outcome bool) {
	switch cond := cond.(type) {
	case *syntax.Unary:
		if cond.Op == syntax.OpNot {
			f.narrow(cond.X, !outcome)
		}
	case *syntax.Binary:
		if cond.Op == syntax.OpAnd && outcome || cond.Op == syntax.OpOr && !outcome {
			f.narrow(cond.Left, outcome)
			f.narrow(cond.Right, outcome)
		} else if test, ok := f.classTestOf(cond); ok && outcome && test.class.File != nil {
			f.pass(test)
		} else if ok && outcome {
			f.passAsLibraryValue(test)
		}
	}
}

func (f *frame) pass(test classTest) {
	v := f.get(test.variable)
	if f.sharpens(test.class, v) {
		f.set(test.variable, f.in.instance(test.class, nil))
		f.hasTestedProperty = f.hasTestedProperty || strings.Contains(test.variable, "->")
	} else if union, ok := v.(*Union); ok && slices.ContainsFunc(union.Options, test.passes) {
		f.set(test.variable, union.without(func(option Value) bool {
			object, isObject := option.(*Object)
			return isObject && test.rulesOut(object)
		}))
	}
}

// passAsLibraryValue drops the objects that cannot pass a test for a class which the library has a value of its own for.
func (f *frame) passAsLibraryValue(test classTest) {
	fails := func(option Value) bool {
		object, isObject := option.(*Object)
		return isObject && object.Class.IsConcrete() && !test.passes(object)
	}
	v := f.get(test.variable)
	if !slices.ContainsFunc(Options(v), fails) {
		return
	}
	typed := f.in.library.Typed(test.class, nil)
	if _, isObject := typed.(*Object); typed == nil || isObject {
		return
	}
	if union, ok := v.(*Union); ok {
		f.set(test.variable, union.without(fails))
	} else {
		f.set(test.variable, typed)
	}
}

// Assume says that what follows the call runs only if its first argument had the given outcome.
func (c *Call) Assume(outcome bool) {
	if len(c.Args) > 0 {
		c.f.narrow(c.Args[0].Expr, outcome)
	}
}

// asTested adds to a property's value the class that a test has shown. The property may have changed since.
func (f *frame) asTested(expr *syntax.Prop, v Value) Value {
	if tested, ok := As[*Object](f.get(pathOf(expr))); ok && f.sharpens(tested.Class, v) {
		return Join(tested, v)
	}
	return v
}

// pathOf names a variable, or a property such as $this->order->owner. It is empty for anything else.
func pathOf(expr syntax.Expr) string {
	switch expr := expr.(type) {
	case *syntax.Var:
		return expr.Name
	case *syntax.Assign:
		return pathOf(expr.Target)
	case *syntax.Prop:
		if holder := pathOf(expr.Recv); holder != "" && expr.Dynamic == nil {
			return holder + "->" + expr.Name.Text
		}
	}
	return ""
}

// sharpens reports whether the class says more than is known of a value.
func (f *frame) sharpens(class *Class, v Value) bool {
	object, ok := v.(*Object)
	if !ok {
		return isVague(v)
	}
	if object.IsExact || len(object.Fields) > 0 || object.Class == class || !class.Is(object.Class.Name.Key) {
		return false
	}
	// A call on an abstract type reaches the class's subclasses, and one on the class itself does not.
	return object.Class.File == nil || !class.IsConcrete() || len(f.in.Program.Implementations(class)) == 0
}

// evalGiven evaluates an arm of a ternary, such as the last $x of "$x instanceof Model ? $x->id : $x".
func (f *frame) evalGiven(arm, cond syntax.Expr, outcome bool) Value {
	f.narrow(cond, outcome)
	v := f.eval(arm)
	if variable, isVariable := arm.(*syntax.Var); isVariable && !outcome {
		if test, ok := f.classTestOf(cond); ok && test.variable == variable.Name {
			return test.failing(v)
		}
	}
	return v
}

// evalAfter evaluates the right side of && or ||, which runs only if the left had the given outcome.
func (f *frame) evalAfter(right, left syntax.Expr, outcome bool) Value {
	if not, ok := left.(*syntax.Unary); ok && not.Op == syntax.OpNot {
		left, outcome = not.X, !outcome
	}
	test, ok := f.classTestOf(left)
	if !ok || !outcome {
		return f.evalTruth(right)
	}
	before := f.get(test.variable)
	f.narrow(left, true)
	narrowed := f.get(test.variable)
	v := f.eval(right)
	if f.get(test.variable) == narrowed {
		f.set(test.variable, before)
	}
	return v
}

// narrowToCase takes the test of a case of switch (true) to hold, unless the case before it falls through.
func (f *frame) narrowToCase(cases []syntax.Case, i int) {
	if i == 0 || endsInJump(cases[i-1].Body) {
		f.narrow(cases[i].Cond, true)
	}
}

func endsInJump(block []syntax.Stmt) bool {
	switch last := syntax.Last(block).(type) {
	case *syntax.Jump, *syntax.Return:
		return true
	case *syntax.ExprStmt:
		return isThrow(last.X)
	}
	return false
}
