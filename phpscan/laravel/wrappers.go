package laravel

import (
	"maps"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// A wrapper is a function that may run its caller's callback in a transaction. Its callers open one with none of
// Laravel's words for that.

// maxWrappers is how many wrappers may lie between a callback and its transaction.
const maxWrappers = 3

var openingWords = syntax.WordsOf("transaction beginTransaction")

// transactionWrappers lists the functions that take a callback, and mention a transaction or another wrapper.
func (a *App) transactionWrappers(triggers triggerSet) []*program.Function {
	var wrappers []*program.Function
	seen, inner := map[*syntax.Func]bool{}, triggerSet{}
	for _, word := range openingWords {
		inner[word] = triggers[word]
	}
	for range maxWrappers {
		outer, names := triggerSet{}, slices.Collect(maps.Keys(inner))
		for _, file := range a.Program.Files() {
			if !slices.ContainsFunc(names, file.Outline.Mentions) {
				continue
			}
			words := inner.in(file)
			if len(words) == 0 {
				continue
			}
			for _, fn := range file.Functions() {
				if !seen[fn.Decl] && slices.ContainsFunc(words, fn.Decl.Mentions) && takesCallback(fn) {
					seen[fn.Decl], wrappers = true, append(wrappers, fn)
					outer.addCallOf(fn)
				}
			}
		}
		inner = outer
	}
	return wrappers
}

// takesCallback reports whether a parameter is declared as a callback or, having no type, is used as one.
func takesCallback(fn *program.Function) bool {
	isCallable := func(name syntax.Name) bool { return name.Key == "callable" || name.Key == "closure" }
	return slices.ContainsFunc(fn.Decl.Params, func(param *syntax.Param) bool {
		if len(param.Type.Names) > 0 {
			return slices.ContainsFunc(param.Type.Names, isCallable)
		}
		return syntax.Holds(fn.Body(), func(node syntax.Node) bool {
			variable, ok := calledBack(node).(*syntax.Var)
			return ok && variable.Name == param.Name
		})
	})
}

// calledBack returns the value that a call runs, or nil.
func calledBack(node syntax.Node) syntax.Expr {
	if call, ok := node.(*syntax.Call); ok && call.Callee != nil {
		return call.Callee
	}
	name, args := syntax.CallOf(node)
	if len(args) > 0 && (name == "transaction" || strings.HasPrefix(name, "call_user_func")) {
		return args[0].Value
	}
	return nil
}

// addCallOf makes a trigger of a function's name. A name such as run() needs that of its class beside it.
func (s triggerSet) addCallOf(fn *program.Function) {
	word := syntax.WordOf(fn.Decl.Name.Text)
	companions, isKnown := s[word]
	switch {
	case fn.Owner == nil || strings.Contains(fn.Decl.Name.Key, "transaction") || isKnown && companions == nil:
		s[word] = nil
	default:
		for _, class := range fn.Owner.Lineage() {
			if class.Method(fn.Decl.Name.Key) != nil {
				s[word] = append(s[word], syntax.WordOf(class.ShortName()))
			}
		}
	}
}
