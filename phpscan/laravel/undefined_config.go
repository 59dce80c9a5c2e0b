package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// undefinedConfig returns a config key that must have a value for a step to run, and that no config file defines.
// It is empty when there is none.
func (j *Job) undefinedConfig(visit *program.Visit) string {
	for at := visit; at != nil; at = at.Caller {
		for guard := at.Step.Guard; guard != nil; guard = guard.Parent {
			if guard.If == nil {
				continue
			}
			for _, fact := range program.FactsOf(guard.Cond) {
				if setting, ok := fact.(effects.Setting); ok && needsConfig(at, guard, setting.Key) && j.app.isUndefined(setting.Key) {
					return setting.Key
				}
			}
		}
	}
	return ""
}

func needsConfig(at *program.Visit, guard *program.Guard, key string) bool {
	outcome, known := guard.Outcome(at.Step.Scope)
	return known && program.Shows(guard.If.Cond, outcome, func(part syntax.Expr, outcome bool) bool {
		if variable, ok := part.(*syntax.Var); ok && outcome {
			part = onlyValueOf(at.In, variable.Name)
		}
		call, ok := part.(*syntax.Call)
		return ok && outcome && len(call.Args) == 1 && (call.Name.Key == "config" || call.Global.Key == "config") &&
			slices.Equal(literals(call.Args[0].Value), []string{key})
	})
}

// onlyValueOf returns what a variable is set to, if the function sets it exactly once.
func onlyValueOf(fn *program.Function, name string) syntax.Expr {
	var assignments []*syntax.Assign
	fn.Inspect(func(node syntax.Node) bool {
		if assign, ok := node.(*syntax.Assign); ok {
			if target, ok := assign.Target.(*syntax.Var); ok && target.Name == name {
				assignments = append(assignments, assign)
			}
		}
		return true
	})
	if len(assignments) != 1 || assignments[0].Op != syntax.OpNone {
		return nil
	}
	return assignments[0].Value
}

// isUndefined reports whether the app's own file lacks a key, or neither the app nor a package is likely to have the file.
func (a *App) isUndefined(key string) bool {
	name, _, _ := strings.Cut(key, ".")
	setting := a.Settings.Get(key)
	if a.Settings.File(name) != nil {
		return setting.IsAbsent
	}
	if !a.Composer.IsApp || a.Settings.File("app") == nil || slices.Contains(frameworkConfigs, name) {
		return false
	}
	// A module may bring the file under any name.
	return a.Composer.Lacks(name) && !slices.ContainsFunc(a.Program.Files(), func(file *program.File) bool {
		return file.Outline.Mentions(mergesConfig) || strings.HasSuffix(file.Path, "/"+name+".php")
	})
}

var (
	frameworkConfigs = strings.Fields("app auth broadcasting cache database filesystems logging mail queue services session view")
	mergesConfig     = syntax.WordOf("mergeConfigFrom")
)
