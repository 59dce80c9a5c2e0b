package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

func (j *Job) capturedCargo() (cargo []Cargo) {
	for _, d := range j.Dispatches {
		cargo = append(cargo, j.app.capturedBy(d.Closure, j.Name)...)
	}
	return cargo
}

// CallbackCargo lists the heavy variables that the callbacks of batches and chains capture.
func (a *App) CallbackCargo() (cargo []Cargo) {
	for _, callback := range a.callbacks {
		cargo = append(cargo, a.capturedBy(callback.Closure, "the callback in "+callback.Closure.Function.Name())...)
	}
	return cargo
}

func (a *App) capturedBy(closure *program.Closure, carrier string) (cargo []Cargo) {
	for _, captured := range closure.Captured {
		if weight := a.weigh(captured.Value, true, 0); weight.Heft > Light {
			cargo = append(cargo, Cargo{Weight: weight, Site: closure.Function.Site(), Name: captured.Name, Carrier: carrier})
		}
	}
	return cargo
}

// SelfCaptures lists the uses of $this, one for each closure, by which a running job has itself serialised. Its $job
// then leads to the worker's whole container.
func (j *Job) SelfCaptures() (uses []program.Site) {
	if !j.hasHooks() || !j.Has(framework.InteractsWithQueue) || choosesItsState(j.Class) {
		return nil
	}
	note := func(closure *program.Closure) {
		if object, ok := closure.This.(*program.Object); ok && j.isItself(object) {
			if use := firstUseOfThis(closure.Function); use != nil {
				uses = append(uses, closure.Function.File.At(use))
			}
		}
	}
	for callback := range EffectsOf[*effects.Callback](j) {
		note(callback.Closure)
	}
	for d := range EffectsOf[*effects.Dispatch](j) {
		if d.Closure != nil && d.IsQueued() {
			note(d.Closure)
		}
	}
	if len(uses) > 0 && slices.ContainsFunc(j.Class.Methods(), dropsRunningJob) {
		return nil
	}
	return uses
}

func dropsRunningJob(method *program.Function) bool {
	return storeIn(method, runningJob) != nil || syntax.Holds(method.Body(), func(node syntax.Node) bool {
		unset, ok := node.(*syntax.Unset)
		return ok && slices.ContainsFunc(unset.Targets, func(target syntax.Expr) bool { return isOwnProperty(target, runningJob) })
	})
}

// firstUseOfThis returns nil for a function that only names self or static, since those bind no object.
func firstUseOfThis(fn *program.Function) (use syntax.Expr) {
	fn.Inspect(func(node syntax.Node) bool {
		if variable, ok := node.(*syntax.Var); ok && use == nil && syntax.IsThis(variable) {
			use = variable
		}
		// An anonymous class's method has a $this of its own.
		inner, isFunction := node.(*syntax.Func)
		return use == nil && (!isFunction || inner == fn.Decl || inner.Name.Key == "")
	})
	return use
}
