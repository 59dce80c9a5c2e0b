package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Assuring is a Library that knows calls which never give null.
type Assuring interface {
	// IsNeverNull takes a call's lower-case name and its result.
	IsNeverNull(call string, result Value) bool
}

// maxHops is how many variables and properties an argument is followed back through.
const maxHops = 4

// isNeverNull reports whether an expression, whose value is v, gives something other than null at this point.
func (f *frame) isNeverNull(expr syntax.Expr, v Value, hops int) bool {
	if hops == 0 || IsNull(v) {
		return false
	}
	switch expr := expr.(type) {
	case *syntax.New, *syntax.Array, *syntax.Closure, *syntax.Interpolation, *syntax.String, *syntax.Number:
		return true
	case *syntax.Unary:
		return expr.Op != syntax.OpClone
	case *syntax.MethodCall, *syntax.StaticCall, *syntax.Call:
		library, assures := f.in.library.(Assuring)
		return assures && library.IsNeverNull(calledName(expr), v)
	case *syntax.Var:
		return expr.Name == "this" || f.isTested(expr) || f.isFilled(expr, hops)
	case *syntax.Prop:
		return f.isTested(expr) || f.isRequired(expr, hops)
	}
	return false
}

// isTested reports whether a test on the way here has found a variable or property to be set.
func (f *frame) isTested(subject syntax.Expr) bool {
	path := pathOf(subject)
	return path != "" && Walk{f}.HasEstablished(func(part syntax.Expr, outcome bool) bool {
		tested := part
		if isset, ok := part.(*syntax.Unary); ok && isset.Op == syntax.OpIsset {
			tested = isset.X
		}
		return outcome && pathOf(tested) == path && f.assignments()[path].last < part.Range().End
	})
}

// isFilled reports whether a variable's one source gives no null: its argument, an assignment or a loop over objects.
func (f *frame) isFilled(variable *syntax.Var, hops int) bool {
	if i := f.fn.ParamPosition(variable.Name); i >= 0 {
		return f.isGiven(variable) || isMandatory(f.fn.Decl.Params[i]) && f.holdsArgument(variable.Name)
	}
	assigned, v := f.assignments()[variable.Name], f.get(variable.Name)
	// A captured variable has a source outside the function too.
	if assigned.count != 1 || slices.ContainsFunc(f.inputs, func(in input) bool { return in.name == variable.Name }) {
		return false
	}
	_, isObject := v.(*Object)
	return assigned.isByLoop && isObject || f.isNeverNull(assigned.value, v, hops-1)
}

// isRequired reports whether a property is the id of an object that is there, or one that $this cannot be without.
func (f *frame) isRequired(prop *syntax.Prop, hops int) bool {
	if !syntax.IsThis(prop.Recv) {
		return prop.Name.Text == "id" && f.isNeverNull(prop.Recv, nil, hops-1)
	}
	if f.static == nil {
		return false
	}
	property := f.static.Property(prop.Name.Text)
	if property == nil {
		return false
	}
	if len(property.Decl.Type.Names) > 0 {
		return !admitsNull(property.Decl.Type)
	}
	constructor := f.static.Method("__construct")
	return constructor != nil && len(constructor.Body()) <= longConstructor && storesMandatory(constructor, prop.Name.Text)
}

// longConstructor is the number of statements past which one is not searched, as that is done for each call.
const longConstructor = 256

// storesMandatory reports whether a constructor always puts a parameter that cannot be null into a property.
func storesMandatory(constructor *Function, property string) bool {
	return slices.ContainsFunc(constructor.Body(), func(stmt syntax.Stmt) bool {
		simple, ok := stmt.(*syntax.ExprStmt)
		if !ok {
			return false
		}
		assign, ok := simple.X.(*syntax.Assign)
		if !ok {
			return false
		}
		if target, ok := assign.Target.(*syntax.Prop); !ok || target.Name.Text != property || !syntax.IsThis(target.Recv) {
			return false
		}
		i := constructor.ParamPosition(pathOf(assign.Value))
		return i >= 0 && isMandatory(constructor.Decl.Params[i])
	})
}

func isMandatory(param *syntax.Param) bool { return len(param.Type.Names) > 0 && !isOptional(param) }

func admitsNull(declared syntax.Type) bool {
	return slices.ContainsFunc(declared.Names, func(name syntax.Name) bool { return name.Key == "null" || name.Key == "mixed" })
}
