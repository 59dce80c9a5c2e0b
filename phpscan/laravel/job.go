package laravel

import (
	"reflect"
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/laravel/usage"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Job is anything that a worker runs.
type Job struct {
	Kind effects.JobKind
	// Class is nil for a closure.
	Class *program.Class
	// Name is short, for messages. ID is the class's full name, or names the function round a closure.
	Name, ID string
	// Site is the class's name, or the closure's start.
	Site program.Site
	// Entries are the project's functions that the worker enters.
	Entries []*program.Function
	// Dispatches are those that put it on a queue.
	Dispatches []*effects.Dispatch
	// RunsOnlyInline says that every use in view runs it at once, whatever its interface says.
	RunsOnlyInline bool

	Options    Options
	Middleware []*program.Object
	// Effects is what a run does, in order, middleware first.
	Effects []program.Visit
	Routes  []*Route

	app     *App
	closure *program.Closure
	disuse  func() *usage.Gap
	// methods are a listener's entries.
	methods []string
	// this is the object as a worker unserialises it.
	this          *program.Object
	effectsByType map[reflect.Type][]*program.Visit
	// against remembers writesAgainst.
	against map[demand][]*program.Visit
	// runsInTransaction remembers hasTransactionMiddleware for the present effects.
	runsInTransaction func() bool
}

// Has reports whether the job's class is, extends, implements or uses the class with the given lower-case name.
func (j *Job) Has(key string) bool { return j.Class != nil && j.Class.Is(key) }

// Method returns one of the job's methods by its lower-case name, or nil.
func (j *Job) Method(key string) *program.Function {
	if j.Class == nil {
		return nil
	}
	return j.Class.Method(key)
}

// declares reports whether a function, which may be nil, lies in the job's class or in one of its ancestors.
func (j *Job) declares(fn *program.Function) bool {
	return fn != nil && fn.Outermost().Owner != nil && j.Has(fn.Outermost().Owner.Name.Key)
}

// isItself reports whether an object is the running job, and not a new one of its class.
func (j *Job) isItself(object *program.Object) bool {
	return object.Class == j.Class && object.Made == j.this.Made
}

// HasUnseenAncestor reports whether a parent or trait that is not in view may bring options or hooks.
func (j *Job) HasUnseenAncestor() bool {
	if j.Class == nil {
		return false
	}
	for _, class := range j.Class.Lineage() {
		if slices.ContainsFunc(class.Traits(), isUnseen) || class.Parent() != nil && isUnseen(class.Parent()) {
			return true
		}
	}
	return false
}

func isUnseen(class *program.Class) bool {
	if class.File == nil {
		return !framework.IsDescribed(class.Name.Key)
	}
	return class.File.Problem() != nil
}

// IsCodeOfItsOwn reports whether the job is a unit of the app's work, unlike a message that the framework sends.
func (j *Job) IsCodeOfItsOwn() bool {
	return j.Kind != effects.MailableJob && j.Kind != effects.NotificationJob && j.Kind != effects.BroadcastJob
}

// FailureHook returns the method that is called when the job has failed for good, or nil.
func (j *Job) FailureHook() *program.Function {
	if j.Kind == effects.ActionJob {
		return j.Method("jobfailed")
	}
	return j.Method("failed")
}

// IsAlwaysCaught reports whether every dispatch has a catch callback, of its own or of its batch or chain.
func (j *Job) IsAlwaysCaught() bool {
	return len(j.Dispatches) > 0 && !slices.ContainsFunc(j.Dispatches, func(d *effects.Dispatch) bool {
		return !d.IsCaught && (d.Group == nil || !d.Group.IsCaught && (!d.Group.IsRunning || !j.app.mayCatchForBatches()))
	})
}

// mayCatchForBatches is false when batches are made in view, and none has a catch callback.
func (a *App) mayCatchForBatches() bool {
	isMade := func(d *effects.Dispatch) bool { return d.Via == effects.ViaBatch && !d.Group.IsRunning }
	return !slices.ContainsFunc(a.Dispatches, isMade) || slices.ContainsFunc(a.Dispatches, func(d *effects.Dispatch) bool { return isMade(d) && d.Group.IsCaught })
}

// IsScheduledByName reports whether only the container makes the job, so that all its dispatches are alike.
func (j *Job) IsScheduledByName() bool {
	return len(j.Dispatches) > 0 && !slices.ContainsFunc(j.Dispatches, func(d *effects.Dispatch) bool {
		return d.Via != effects.ViaScheduler || d.Object.Made != d.Site
	})
}

// isOnlySeeded reports whether database seeders alone make and dispatch the job.
func (j *Job) isOnlySeeded() bool {
	isElsewhere := func(site program.Site) bool {
		return site.File == nil || len(site.File.Outline.Classes) != 1 || !j.app.Program.Class(site.File.Outline.Classes[0].Name).Is(framework.Seeder)
	}
	return len(j.Dispatches) > 0 && !slices.ContainsFunc(j.Dispatches, func(d *effects.Dispatch) bool { return isElsewhere(d.Site) }) &&
		!slices.ContainsFunc(j.constructions(), isElsewhere)
}

// isAlwaysSentToSync reports whether the code itself names a connection with no worker for every dispatch.
func (j *Job) isAlwaysSentToSync() bool {
	return len(j.Dispatches) > 0 && !slices.ContainsFunc(j.Routes, (*Route).mayWait) && (j.Class == nil || !j.isMadeElsewhere())
}

// isSentToSync reports whether one dispatch names a connection with no worker.
func (j *Job) isSentToSync(d *effects.Dispatch) bool {
	isOwn := func(r *Route) bool { return r.Dispatch == d }
	return slices.ContainsFunc(j.Routes, isOwn) && !slices.ContainsFunc(j.Routes, func(r *Route) bool { return isOwn(r) && r.mayWait() })
}

// mayWait reports whether a route leads to a queue under some settings.
func (r *Route) mayWait() bool {
	return r.NeedsWorker() || !r.ConnectionName.IsGiven || len(r.ConnectionName.Origins()) > 0
}
