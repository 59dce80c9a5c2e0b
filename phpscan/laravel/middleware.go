package laravel

import (
	"maps"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// runMiddleware finds the job's middleware, and walks the project's own.
func (j *Job) runMiddleware(w program.Walk) {
	if j.this == nil {
		return
	}
	name := "middleware"
	if j.Kind == effects.ActionJob {
		name = "getjobmiddleware"
	}
	lists := []program.Value{j.app.library.Pipes}
	if method := j.Method(name); method != nil {
		list, _ := w.Apply(method, j.this, j.Class, method.Site())
		lists = append(lists, list)
	}
	if assigned, ok := j.this.Get("middleware"); ok {
		lists = append(lists, assigned)
	} else {
		// Each place may pass some to through().
		for _, d := range j.Dispatches {
			given, _ := d.Object.Get("middleware")
			lists = append(lists, given)
		}
	}
	for _, item := range effects.Flatten(program.NewList(lists...)) {
		if class, isName := program.AsString(item); isName {
			item = program.InstanceOf(j.app.Program.Named(class))
		}
		middleware, ok := item.(*program.Object)
		if !ok {
			continue
		}
		j.Middleware = append(j.Middleware, middleware)
		if handle := middleware.Class.Method("handle"); handle != nil {
			w.Inject(handle, middleware, middleware.Class, handle.Site(), program.Arg{Value: j.this}, program.Arg{Value: j.app.library.NextStage()})
		}
	}
}

var releasingMiddleware = []string{
	framework.WithoutOverlapping, framework.RateLimited, framework.ThrottlesExceptions, framework.ReleaseMiddleware, framework.SpatieRateLimited,
}

// ReleasingMiddleware lists the library middleware that put the job back on its queue.
func (j *Job) ReleasingMiddleware() []*program.Object {
	var releasing []*program.Object
	for _, middleware := range j.Middleware {
		after, set := middleware.Get("releaseAfter")
		_, isIdle := j.app.UndefinedLimiter(middleware)
		if set && program.IsNull(after) || isIdle || j.app.library.LetsThrough(middleware, j.this) || j.isUncontested(middleware) {
			continue
		}
		for _, key := range releasingMiddleware {
			if middleware.Class.Is(key) && keepsLibraryBehaviour(middleware.Class) && middleware.IsExact {
				releasing = append(releasing, middleware)
			}
		}
	}
	return releasing
}

// keepsLibraryBehaviour reports whether a middleware is the library's, or a subclass that only gives it arguments.
func keepsLibraryBehaviour(middleware *program.Class) bool {
	decides := func(method *program.Function) bool { return strings.HasPrefix(method.Decl.Name.Key, "handle") }
	isSetting := func(property *program.Property) bool { return property.Decl.Default != nil }
	return !slices.ContainsFunc(middleware.Methods(), decides) && !slices.ContainsFunc(middleware.Properties(), isSetting)
}

// hasIdempotencyMiddleware recognises a package's middleware that lets a job run only once, by its name.
func (j *Job) hasIdempotencyMiddleware() bool {
	return slices.ContainsFunc(j.Middleware, func(m *program.Object) bool {
		return m.Class.File == nil && strings.Contains(m.Class.Name.Key, "idempoten")
	})
}

var postponingWords = syntax.WordsOf("release fail")

// onlyPostpones tells a middleware that limits the rate or the cost of runs from one that drops a repeat.
func onlyPostpones(proceed *program.Visit) bool {
	return slices.ContainsFunc(postponingWords, proceed.In.File.Outline.Mentions)
}

// followsRun reports whether a step of a middleware comes after its $next, and so after the job.
func (j *Job) followsRun(visit *program.Visit) bool {
	for _, proceed := range EffectsOf[*effects.Proceed](j) {
		if proceed.Order < visit.Order && proceed.Entry() == visit.Entry() && visit.Entry().Decl.Name.Key == "handle" {
			return true
		}
	}
	return false
}

// hasTransactionMiddleware reports whether a middleware puts the whole run into a transaction.
func (j *Job) hasTransactionMiddleware() bool {
	isAlwaysOpen := map[*program.Function]bool{}
	for _, proceed := range EffectsOf[*effects.Proceed](j) {
		soFar, isMet := isAlwaysOpen[proceed.Entry()]
		isAlwaysOpen[proceed.Entry()] = (soFar || !isMet) && proceed.Transaction() != nil
	}
	return slices.Contains(slices.Collect(maps.Values(isAlwaysOpen)), true)
}

// HasMiddleware reports whether the job runs through middleware of the given lower-case class.
func (j *Job) HasMiddleware(key string) bool {
	for _, middleware := range j.Middleware {
		if middleware.Class.Is(key) {
			return true
		}
	}
	return false
}
