package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// earliestTimestamp is in 2001. A deadline below it was meant as a number of seconds.
const earliestTimestamp = 1_000_000_000

// ignoredHooks finds the methods that Laravel cannot call, does not look for, or misreads.
func (j *Job) ignoredHooks() []IgnoredOption {
	if !j.hasHooks() {
		return nil
	}
	var ignored []IgnoredOption
	note := func(method *program.Function, meant string, cause Cause) {
		ignored = append(ignored, IgnoredOption{Site: method.Site(), Written: method.Decl.Name.Text + "()", Meant: meant, Cause: cause})
	}
	for _, name := range []string{"failed", "middleware", backoff, retryUntil} {
		// Laravel asks method_exists(), which is true of a private method too.
		if method := j.Method(strings.ToLower(name)); method != nil && !method.IsPublic() && j.Method("__call") == nil {
			note(method, name, HiddenMethod)
		}
	}
	if method := j.Method("failed"); method != nil && method.IsPublic() {
		if cause, isWrong := j.judgeSignature(method); isWrong {
			note(method, "failed", cause)
		}
	}
	if method := j.Method("queue"); method != nil && j.isLostTo(method) {
		note(method, queueName, ReplacesPush)
	}
	if method := j.Method("middlewares"); method != nil && j.Method("middleware") == nil {
		note(method, "middleware", Misnamed)
	}
	if method := j.Method("uniqueid"); method != nil && j.Kind == effects.PlainJob && !j.app.servesUniqueJob(method) && !j.Has(framework.ShouldBeUnique) &&
		!j.app.callsAnywhere(method) {
		note(method, uniqueID, NotUnique)
	}
	if deadline, known := program.AsNumber(j.Options.RetryUntil.Value); known && deadline > 0 && deadline < earliestTimestamp {
		if method := j.Method("retryuntil"); method != nil && j.Class.Property(retryUntil) == nil {
			note(method, retryUntil, DeadlineInSeconds)
		}
	}
	return ignored
}

// hasHooks reports whether a worker calls the job's failed() and its like, and all of those are in view.
func (j *Job) hasHooks() bool {
	return (j.Kind == effects.PlainJob || j.Kind == effects.ListenerJob) && !j.RunsOnlyInline && !j.HasUnseenAncestor()
}

var pushingWords = syntax.WordsOf("push pushOn later laterOn bulk dispatch func_get_args func_get_arg")

// isLostTo reports whether the bus calls a job's own queue(), which neither takes the queue nor finds one to push to.
// A batch and the Queue facade do not call it.
func (j *Job) isLostTo(method *program.Function) bool {
	usesBus := func(d *effects.Dispatch) bool { return d.Via != effects.ViaBatch && d.Via != effects.ViaPush }
	return j.Kind == effects.PlainJob && len(method.Decl.Params) == 0 && !slices.ContainsFunc(pushingWords, method.Decl.Mentions) &&
		(slices.ContainsFunc(j.Dispatches, usesBus) || len(j.Dispatches) == 0 && j.Has(framework.BusDispatchable))
}

// servesUniqueJob reports whether a method is in a parent or a trait of a job that is unique.
func (a *App) servesUniqueJob(method *program.Function) bool {
	return slices.ContainsFunc(a.Program.Implementations(method.Owner), func(class *program.Class) bool { return class.Is(framework.ShouldBeUnique) })
}

// callsAnywhere reports whether any of the project's code makes a callable of a method's name, or calls it on
// another object than its own.
func (a *App) callsAnywhere(method *program.Function) bool {
	word := syntax.WordOf(method.Decl.Name.Text)
	calls := func(node syntax.Node) bool {
		call, ok := node.(*syntax.MethodCall)
		return ok && call.Name.Key == method.Decl.Name.Key && !syntax.IsThis(call.Recv)
	}
	return slices.ContainsFunc(a.Program.Files(), func(file *program.File) bool {
		return file.Outline.StartsString(word) && file.Contains("'"+method.Decl.Name.Text+"']") ||
			file.Outline.Mentions(word) && slices.ContainsFunc(file.Functions(), func(fn *program.Function) bool {
				return fn.Decl.Mentions(word) && syntax.Holds(fn.Body(), calls)
			})
	})
}

// judgeSignature tells whether Laravel's call of failed() throws, for every failure or for some.
func (j *Job) judgeSignature(hook *program.Function) (cause Cause, isWrong bool) {
	params := hook.Decl.Params
	if j.Kind == effects.ListenerJob {
		// The event comes first.
		if len(params) == 1 && (takesOnly(params[0], "throwable") || takesOnly(params[0], "exception")) {
			return TakesNoEvent, true
		}
		params = params[min(1, len(params)):]
	} else if len(params) > 1 {
		// A class that nothing dispatches may be a listener whose registration is out of view.
		return TakesMore, len(j.Dispatches) > 0 && params[1].Default == nil && !params[1].Variadic
	}
	if len(params) == 0 {
		return cause, false
	}
	for _, name := range []string{"exception", "throwable"} {
		local := syntax.NamespaceOf(hook.Owner.Name.Key) + name
		if local != name && takesOnly(params[0], local) && j.app.Composer.Exists && j.app.Program.Named(local).File == nil {
			return TakesUnimported, true
		}
	}
	// Up to Laravel 6, a worker wraps an Error in an Exception.
	return TakesNoError, j.app.Version.AtLeast(7, 0) && takesOnly(params[0], "exception") && !onlyLogs(hook.Body())
}

// takesOnly reports whether a parameter's type is one class, with or without null.
func takesOnly(param *syntax.Param, class string) bool {
	is := func(name syntax.Name) bool { return name.Key == class }
	return slices.ContainsFunc(param.Type.Names, is) &&
		!slices.ContainsFunc(param.Type.Names, func(name syntax.Name) bool { return !is(name) && name.Key != "null" })
}
