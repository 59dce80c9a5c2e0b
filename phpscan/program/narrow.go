package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// classTest is $variable instanceof Class.
type classTest struct {
	variable string
	class    *Class
}

func (f *frame) classTestOf(cond syntax.Expr) (classTest, bool) {
	test, ok := cond.(*syntax.Binary)
	if !ok || test.Op != syntax.OpInstanceOf {
		return classTest{}, false
	}
	variable, isVariable := test.Left.(*syntax.Var)
	ref, isClass := test.Right.(*syntax.ClassRef)
	if !isVariable || !isClass || variable.Name == "this" {
		return classTest{}, false
	}
	class := f.naming().classNamed(ref.Name)
	return classTest{variable.Name, class}, class != nil
}

func (t classTest) passes(v Value) bool {
	object, ok := v.(*Object)
	return ok && object.Class.Is(t.class.Name.Key)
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
		} else if test, ok := f.classTestOf(cond); ok && outcome && test.class.File != nil && test.sharpens(f.get(test.variable)) {
			f.set(test.variable, f.in.instance(test.class, nil))
		}
	}
}

// sharpens reports whether the class says more than is known of a value.
func (t classTest) sharpens(v Value) bool {
	if object, ok := v.(*Object); ok {
		return !object.IsExact && len(object.Fields) == 0 && object.Class != t.class && t.class.Is(object.Class.Name.Key)
	}
	return isVague(v)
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
