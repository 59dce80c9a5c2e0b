package effects

import (
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

// JobKind is what sort of thing is queued.
type JobKind uint8

// The kinds.
const (
	PlainJob JobKind = iota
	ListenerJob
	MailableJob
	NotificationJob
	BroadcastJob
	ClosureJob
	CommandJob
	ActionJob
)

func (k JobKind) String() string {
	return [...]string{"job", "listener", "mailable", "notification", "broadcast", "closure", "command", "action"}[k]
}

// Via is the way a job is handed over.
type Via uint8

// The ways. ViaPush and ViaBatch take no notice of the job's own queue and connection.
const (
	ViaDispatch Via = iota
	// ViaBus is a call of the dispatcher itself, which skips the pending dispatch and so the unique lock.
	ViaBus
	ViaPush
	ViaBatch
	ViaChain
	ViaScheduler
	// ViaInline is a dispatch of a class that is not queued; ViaSync is one that asks not to be.
	ViaInline
	ViaSync
)

// Dispatch hands a job over. The calls chained to it go on changing it.
type Dispatch struct {
	program.Site
	Kind JobKind
	Via  Via
	// Class is the job's, and nil for a closure or an unknown command.
	Class *program.Class
	// Object carries the queue, connection, delay and options: the job itself, or the framework's wrapper.
	Object  *program.Object
	Closure *program.Closure
	// Method is a listener's entry. Args are what a listener, action or closure will be called with.
	Method string
	Args   []program.Value
	// Group is the batch or chain, or holds what a push or the scheduler was told.
	Group *Group
	// IsCaught says that a catch callback handles this job's failure.
	IsCaught bool
	// IsLaterLink marks a job of a chain that the one before it dispatches.
	IsLaterLink bool
	// EndsChain marks a later link that no job follows and no batch waits for.
	EndsChain bool
	// IsOff marks a dispatch in a branch that the settings in view do not take.
	IsOff bool
}

// IsQueued reports whether the job goes to a queue.
func (d *Dispatch) IsQueued() bool { return d.Via < ViaInline }

// TakesUniqueLock reports whether a unique job is locked on this way to its queue.
func (d *Dispatch) TakesUniqueLock() bool {
	return d.Via == ViaDispatch || d.Via == ViaScheduler || d.IsLaterLink
}

// Group is what the jobs of one batch or chain share.
type Group struct {
	// Settings has the fields queue, connection and delay, where given.
	Settings *program.Object
	IsCaught bool
	// IsRunning marks a batch that was made elsewhere, and is only added to here.
	IsRunning bool
}

// wrapper stands for a job object of the framework's own.
func (l *Library) wrapper(c *program.Call) *program.Object {
	return &program.Object{Class: l.program.Named(framework.CallQueuedClosure), IsExact: true, Made: c.Site}
}

func (l *Library) emitDispatch(c *program.Call, d *Dispatch) *pending {
	d.Site, d.IsOff = c.Site, c.IsOff()
	c.Emit(d)
	return &pending{dispatch: d, scope: c.Scope(), branched: map[string]program.Value{}}
}

// describe returns the dispatch of a value, or nil if it is not known to be a job.
func (l *Library) describe(c *program.Call, job program.Value) *Dispatch {
	switch job := job.(type) {
	case *program.Closure:
		return &Dispatch{Kind: ClosureJob, Closure: job, Object: l.wrapper(c)}
	case *decorated:
		return &Dispatch{Kind: ActionJob, Class: job.action, Object: job.wrapper, Args: job.args}
	case *program.Object:
		if job.Class.File != nil && job.Class.IsConcrete() {
			return &Dispatch{Class: job.Class, Object: job}
		}
	}
	return nil
}

// dispatch hands over each job that a value may be. One that will not be queued runs here.
func (l *Library) dispatch(c *program.Call, jobs []program.Value, via Via, refine func(*Dispatch)) program.Value {
	var result *pending
	for _, job := range jobs {
		d := l.describe(c, job)
		if d == nil {
			continue
		}
		d.Via = via
		if refine != nil {
			refine(d)
		}
		needsInterface := via == ViaDispatch || via == ViaBus || via == ViaChain || via == ViaScheduler
		if needsInterface && d.Kind == PlainJob && !d.Class.Is(framework.ShouldQueue) {
			d.Via = ViaInline
		}
		if emitted := l.emitDispatch(c, d); result == nil {
			result = emitted
		} else {
			result.others = append(result.others, d)
		}
		if !d.IsQueued() && !d.IsLaterLink {
			l.performInline(c, d)
		}
	}
	if result == nil {
		return nil
	}
	return result
}

// performInline walks a job that no worker takes. One that waits for the response runs when the process ends: after
// any transaction, and outside the attempt of the job that dispatched it.
func (l *Library) performInline(c *program.Call, d *Dispatch) {
	perform := func() { l.Perform(c.Walk, d, nil, c.Site) }
	if c.Name.Key != "dispatchafterresponse" {
		perform()
		return
	}
	c.Emit(&AfterResponse{Site: c.Site})
	deferredIf(c.Walk, true, func() { c.Within(program.InCallback, &Listening{Site: c.Site}, perform) })
}

var syncDispatchers = names("dispatchSync dispatchNow dispatch_sync dispatch_now dispatchAfterResponse")

func viaOf(name string) Via {
	if syncDispatchers[name] {
		return ViaSync
	}
	return ViaDispatch
}

func (l *Library) dispatchFunction(c *program.Call) (program.Value, bool) {
	switch name := c.Name.Key; {
	case name == "dispatch" || syncDispatchers[name]:
		return l.dispatch(c, program.Options(c.Arg(0)), viaOf(name), nil), true
	case name == "event" || name == "broadcast":
		return l.fireEvent(c, c.Arg(0), c.Arg(1)), true
	case name == "queueable" || name == `illuminate\events\queueable`:
		if d := l.describe(c, c.Arg(0)); d != nil {
			return l.emitDispatch(c, d), true
		}
	}
	return nil, false
}

var conditionalDispatchers = names("dispatchIf dispatchUnless runIf runUnless")

// TakesCondition reports whether a job's static method, by its lower-case name, has a condition before the job's arguments.
func TakesCondition(method string) bool { return conditionalDispatchers[method] }

// staticDispatch evaluates Job::dispatch(), Event::dispatch() and their kin.
func (l *Library) staticDispatch(c *program.Call) (program.Value, bool) {
	class, name, args := c.Class, c.Name.Key, c.Args
	if class.File == nil {
		return nil, false
	}
	if conditionalDispatchers[name] && len(args) > 0 {
		if cond, ok := args[0].Value.(*program.Scalar); ok && program.IsFixed(cond) && cond.IsTrue() != strings.HasSuffix(name, "if") {
			return nil, true
		}
		var result program.Value
		c.Args, c.Name.Key = args[1:], map[bool]string{true: "run", false: "dispatch"}[name[0] == 'r']
		c.Under(args[0].Value, func() { result, _ = l.staticDispatch(c) })
		c.Args, c.Name.Key = args, name
		return result, true
	}
	switch {
	case class.Is(framework.ActionAsJob) || class.Is(framework.ActionAsObject):
		return l.actionStatic(c)
	case class.Is(framework.EventDispatchable) && (name == "dispatch" || name == "broadcast") && !class.Is(framework.BusDispatchable):
		return l.fireEvent(c, c.Construct(class), nil), true
	case !class.Is(framework.BusDispatchable) && !class.Is(framework.ShouldQueue):
		return nil, false
	case name == "dispatch" || syncDispatchers[name]:
		return l.dispatch(c, program.Options(c.Construct(class)), viaOf(name), nil), true
	case name == "withchain":
		return &gathered{via: ViaChain, first: class, members: c.Arg(0), group: Group{Settings: l.wrapper(c)}}, true
	}
	return nil, false
}

func (l *Library) busMethod(c *program.Call) (program.Value, bool) {
	switch name := c.Name.Key; name {
	case "batch", "chain":
		via := map[string]Via{"batch": ViaBatch, "chain": ViaChain}[name]
		return &gathered{via: via, members: membersOf(c), group: Group{Settings: l.wrapper(c)}}, true
	case "dispatch":
		return l.dispatch(c, program.Options(c.Arg(0)), ViaBus, nil), true
	case "bulk", "dispatchtoqueue":
		return l.dispatch(c, Flatten(c.Arg(0)), ViaBus, nil), true
	case "pipethrough":
		if l.booting {
			l.Pipes = c.Arg(0)
		}
		return bus, true
	case "findbatch":
		return runningBatch, true
	case "map":
		if handlers, ok := c.Arg(0).(*program.Array); ok {
			for _, entry := range handlers.Entries {
				if handler, ok := program.AsString(entry.Value); ok {
					l.handlers[l.program.Named(entry.Key).Name.Key] = l.program.Named(handler)
				}
			}
		}
		return nil, true
	}
	return l.dispatchFunction(c)
}
