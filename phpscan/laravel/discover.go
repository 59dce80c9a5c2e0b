package laravel

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/queuelint/queuelint/internal/parallel"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

type jobKey struct {
	class   *program.Class
	closure *syntax.Func
}

func keyOf(d *effects.Dispatch) jobKey {
	if d.Closure != nil {
		return jobKey{closure: d.Closure.Function.Decl}
	}
	return jobKey{class: d.Class}
}

// findJobs makes a job of each queued class and of whatever else is dispatched, and walks it. Walking a job may
// show further dispatches, with further jobs. onIdle is called when a core has nothing left to do.
func (a *App) findJobs(queued []*program.Class, walkAll bool, onIdle func()) {
	fork := a.library.ForRequests()
	a.skimmer = fork.Interpreter
	skimmed := parallel.Start(func() {
		a.walkTriggers(queued, walkAll)
		onIdle()
	})
	jobs := map[jobKey]*Job{}
	for _, class := range queued {
		jobs[jobKey{class: class}] = a.addJob(a.kindOf(class), class, nil)
		// Most of a job's walk does not depend on its dispatches, and is remembered for when those are known.
		jobs[jobKey{class: class}].record()
	}
	onIdle()
	skimmed()
	a.library.Learn(fork)

	// inline holds where the objects were made that are run at once.
	inline := map[*program.Class][]program.Site{}
	for _, job := range a.Jobs {
		for _, entry := range job.Entries {
			if entry.Owner == job.Class {
				inline[job.Class] = append(inline[job.Class], a.skimmer.CalledOn(entry)...)
			}
		}
	}
	a.collect()
	for walked := 0; ; {
		for _, d := range a.Dispatches {
			a.adopt(jobs, d)
			if !d.IsQueued() {
				inline[d.Class] = append(inline[d.Class], d.Object.Made)
			}
		}
		if walked == len(a.Jobs) {
			break
		}
		walkJobs(a.Jobs[walked:])
		walked = len(a.Jobs)
		a.collect()
	}
	for _, job := range a.Jobs {
		job.RunsOnlyInline = job.isNeverQueued(inline[job.Class])
		job.readOptions()
	}
	slices.SortStableFunc(a.Jobs, func(x, y *Job) int {
		return cmp.Or(cmp.Compare(x.Site.File.Path, y.Site.File.Path), cmp.Compare(x.Site.Span.Start, y.Site.Span.Start))
	})
}

func filesOf(classes []*program.Class) []*program.File {
	files := make([]*program.File, len(classes))
	for i, class := range classes {
		files[i] = class.File
	}
	return files
}

func (a *App) adopt(jobs map[jobKey]*Job, d *effects.Dispatch) {
	key := keyOf(d)
	if a.byDispatch[d] != nil || !d.IsQueued() || key == (jobKey{}) || d.Class != nil && d.Class.File.IsDependency {
		return
	}
	if jobs[key] == nil {
		jobs[key] = a.addJob(d.Kind, d.Class, d.Closure)
	}
	jobs[key].Dispatches = append(jobs[key].Dispatches, d)
	a.byDispatch[d] = jobs[key]
}

// JobOf returns the job that a queued dispatch hands over, or nil.
func (a *App) JobOf(d *effects.Dispatch) *Job { return a.byDispatch[d] }

func (a *App) addJob(kind effects.JobKind, class *program.Class, closure *program.Closure) *Job {
	job := &Job{app: a, Kind: kind, Class: class, closure: closure}
	job.disuse = sync.OnceValue(job.findDisuse)
	if closure != nil {
		job.Name = "the closure in " + closure.Function.Name()
		job.ID, job.Site = job.Name, closure.Function.Site()
		job.Entries = []*program.Function{closure.Function}
	} else {
		class.File.ParseInFull()
		job.Name, job.ID, job.Site = class.ShortName(), class.Name.Text, class.Site()
		job.methods = []string{""}
		if kind == effects.ListenerJob {
			job.methods = a.listenerMethods(class)
		}
		for _, method := range job.methods {
			job.Entries = append(job.Entries, a.library.Entries(kind, class, method)...)
		}
	}
	a.Jobs = append(a.Jobs, job)
	return job
}

func (a *App) kindOf(class *program.Class) effects.JobKind {
	switch {
	case class.Is(framework.Mailable):
		return effects.MailableJob
	case class.Is(framework.Notification):
		return effects.NotificationJob
	case effects.IsBroadcast(class):
		return effects.BroadcastJob
	case class.Is(framework.ActionAsJob):
		return effects.ActionJob
	case len(a.listenerMethods(class)) > 0:
		return effects.ListenerJob
	}
	return effects.PlainJob
}

// listenerMethods lists the methods by which a class receives events.
func (a *App) listenerMethods(class *program.Class) []string {
	methods := a.library.ObserverMethods(class)
	for _, listener := range a.library.Registrations[class] {
		if !slices.Contains(methods, listener.Method) {
			methods = append(methods, listener.Method)
		}
	}
	if len(methods) > 0 || class.Is(framework.BusDispatchable) {
		return methods
	}
	// Its registration is out of view.
	if handle := class.Method("handle"); handle != nil && slices.ContainsFunc(a.eventsOf(handle), isEvent) {
		return []string{"handle"}
	}
	return nil
}

// eventsOf lists the classes that a listener's method takes: by its parameter, else by its registration.
func (a *App) eventsOf(method *program.Function) []*program.Class {
	var events []*program.Class
	if params := method.Decl.Params; len(params) > 0 {
		for _, name := range slices.Concat(params[0].Type.Names, params[0].Doc.Names) {
			if class := a.Program.Class(name); strings.Contains(name.Key, `\`) || class.File != nil {
				events = append(events, class)
			}
		}
	}
	return events
}

// isEvent tells an event from a service that a job's handle() is given: an event only carries data.
func isEvent(class *program.Class) bool {
	if class.File == nil {
		return strings.Contains(class.Name.Key, `\events\`)
	}
	return class.Is(framework.EventDispatchable) || class.IsConcrete() && class.Parent() == nil &&
		!slices.ContainsFunc(class.Methods(), func(m *program.Function) bool { return m.Decl.Name.Key != "__construct" })
}
