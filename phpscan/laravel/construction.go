package laravel

import (
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// construction is the new, or the static call, that makes a job or its middleware.
type construction struct {
	args []syntax.Arg
	// round is the innermost loop, closure or function that holds it, and so runs once for each job.
	round syntax.Node
}

func constructionAt(made program.Site) (found construction, ok bool) {
	if made.File == nil {
		return found, false
	}
	read := func(node syntax.Node) bool {
		if !node.Range().Encloses(made.Span) {
			return false
		}
		switch node := node.(type) {
		case *syntax.Foreach, *syntax.Loop, *syntax.Closure:
			found.round = node
		case *syntax.New:
			if node.Class != nil && node.Class.Range() == made.Span {
				found.args, ok = node.Args, true
			}
		case *syntax.StaticCall:
			if node.Name.Span == made.Span {
				found.args, ok = node.Args, true
				if effects.TakesCondition(node.Name.Key) && len(node.Args) > 0 {
					found.args = node.Args[1:]
				}
			}
		}
		return !ok
	}
	maker := made.Function()
	if maker == nil {
		maker = made.File.Main()
	}
	found.round = maker.Decl
	maker.Inspect(read)
	return found, ok
}

// argumentFor returns what a constructor is given for the parameter of a name, or nil.
func (c construction) argumentFor(constructor *program.Function, name string) syntax.Expr {
	if constructor == nil || name == "" {
		return nil
	}
	position := constructor.ParamPosition(name)
	for i, arg := range c.args {
		if arg.Name == name || arg.Name == "" && !arg.Spread && i == position {
			return arg.Value
		}
	}
	return nil
}

// renews reports whether the round assigns each variable of an argument, so that no two jobs get one value from outside.
func (c construction) renews(arg syntax.Expr) bool {
	return !syntax.Holds([]syntax.Expr{arg}, func(node syntax.Node) bool {
		used, isVariable := node.(*syntax.Var)
		return isVariable && !syntax.Holds([]syntax.Node{c.round}, func(node syntax.Node) bool {
			assign, ok := node.(*syntax.Assign)
			if !ok {
				return false
			}
			target, ok := assign.Target.(*syntax.Var)
			return ok && target.Name == used.Name
		})
	})
}
