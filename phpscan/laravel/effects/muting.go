package effects

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

var mutingWords = []syntax.Word{
	syntax.WordOf("unsetEventDispatcher"), syntax.WordOf("setEventDispatcher"), syntax.WordOf("flushEventListeners"),
}

// runMuted runs a call's closure while models fire no events.
func runMuted(c *program.Call) (result program.Value) {
	c.Within(program.InCallback, &Muted{Site: c.Site}, func() { result = c.InvokeClosures() })
	return result
}

// IsMuted reports whether the step is reached only through a model event that does not fire.
func IsMuted(visit *program.Visit) bool {
	var hook *Hook
	for at := visit; at != nil; at = at.Caller {
		site := at.Step.Call
		for scope := range at.Step.Scope.All() {
			switch tag := scope.Tag.(type) {
			case *Hook:
				hook, site = tag, tag.Site
			case *Muted:
				if hook != nil {
					return true
				}
			}
		}
		if hook != nil && hook.isTurnedOff(at.In, site) {
			return true
		}
	}
	return false
}

// isTurnedOff reports whether a function turns the model's events off on every path to a site, and not on again.
func (h *Hook) isTurnedOff(fn *program.Function, site program.Site) bool {
	if fn == nil || fn.File != site.File || !slices.ContainsFunc(mutingWords, fn.Decl.Mentions) {
		return false
	}
	certain := statementsBefore(fn.Body(), site.Span)
	isOff, holdsNew := false, map[string]bool{}
	isEmpty := func(dispatcher syntax.Expr) bool {
		variable, ok := dispatcher.(*syntax.Var)
		return ok && holdsNew[variable.Name] || isNewDispatcher(dispatcher)
	}
	fn.Inspect(func(node syntax.Node) bool {
		if node.Range().Start >= site.Span.Start {
			return false
		}
		switch node := node.(type) {
		case *syntax.Assign:
			if variable, ok := node.Target.(*syntax.Var); ok {
				holdsNew[variable.Name] = isEmpty(node.Value)
			}
		case *syntax.MethodCall:
			isOff = isOff && !mayRestore[node.Name.Key]
		case *syntax.StaticCall:
			if h.isMutedBy(node, isEmpty) {
				isOff = isOff || slices.Contains(certain, syntax.Expr(node))
			} else if mayRestore[node.Name.Key] {
				isOff = false
			}
		}
		return true
	})
	return isOff
}

var mayRestore = names("setEventDispatcher observe boot clearBootedModels")

// isMutedBy tells the calls that silence the hook. All models share one dispatcher, but each flushes only its own listeners.
func (h *Hook) isMutedBy(call *syntax.StaticCall, isEmpty func(dispatcher syntax.Expr) bool) bool {
	ref, ok := call.Class.(*syntax.ClassRef)
	if !ok {
		return false
	}
	if name := call.Name.Key; name == "unseteventdispatcher" || name == "seteventdispatcher" && len(call.Args) == 1 && isEmpty(call.Args[0].Value) {
		return ref.Name.Key == h.model.Name.Key || h.program.Named(ref.Name.Text).Is(framework.Model)
	}
	return call.Name.Key == "flusheventlisteners" && ref.Name.Key == h.model.Name.Key
}

func isNewDispatcher(expr syntax.Expr) bool {
	made, ok := expr.(*syntax.New)
	if !ok {
		return false
	}
	ref, ok := made.Class.(*syntax.ClassRef)
	return ok && (ref.Name.Key == `illuminate\events\dispatcher` || ref.Name.Key == `illuminate\events\nulldispatcher`)
}

// statementsBefore lists the expression statements that come before a span, in the blocks that hold it.
func statementsBefore(block []syntax.Stmt, span syntax.Span) []syntax.Expr {
	var before []syntax.Expr
	for _, stmt := range block {
		if stmt.Range().Start > span.Start {
			break
		}
		if stmt.Range().End >= span.End {
			for _, inner := range blocksOf(stmt) {
				before = append(before, statementsBefore(inner, span)...)
			}
			return before
		}
		if simple, ok := stmt.(*syntax.ExprStmt); ok {
			before = append(before, simple.X)
		}
	}
	return nil
}

func blocksOf(stmt syntax.Stmt) [][]syntax.Stmt {
	switch stmt := stmt.(type) {
	case *syntax.If:
		return [][]syntax.Stmt{stmt.Then, stmt.Else}
	case *syntax.Loop:
		return [][]syntax.Stmt{stmt.Body}
	case *syntax.Foreach:
		return [][]syntax.Stmt{stmt.Body}
	case *syntax.Try:
		return [][]syntax.Stmt{stmt.Body, stmt.Finally}
	}
	return nil
}
