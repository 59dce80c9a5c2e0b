package laravel

import (
	"iter"
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Route is one way by which a job reaches a queue.
type Route struct {
	Job *Job
	// Dispatch is nil for a job whose dispatches are not in view.
	Dispatch *effects.Dispatch
	// ConnectionName and QueueName are not given where the default applies.
	ConnectionName, QueueName Option
	// Connection is nil when it is unknown, not configured, or a guess.
	Connection *Connection
	// IsGuess says that the default connection is sync, and nothing shows which one is deployed instead.
	IsGuess bool
	// Queue is empty when it is unknown.
	Queue string

	// Overruled is the job's own queue, where a batch or a push takes no notice of it.
	Overruled Option

	Timeout, Delay, AfterCommit Option
	// Workers are those known to take the job.
	Workers []*Worker

	runs []Run
}

// Routes yields every route of every job.
func (a *App) Routes() iter.Seq[*Route] {
	return func(yield func(*Route) bool) {
		for _, job := range a.Jobs {
			for _, route := range job.Routes {
				if !yield(route) {
					return
				}
			}
		}
	}
}

func (a *App) routeJobs() {
	for _, job := range a.Jobs {
		job.Routes = nil
		a.route(job)
	}
}

func (a *App) route(job *Job) {
	if job.RunsOnlyInline {
		return
	}
	for _, d := range job.Dispatches {
		// Of two ways to send a job, the settings choose one.
		isChosen := func(other *effects.Dispatch) bool { return !other.IsOff && other.File == d.File }
		if !d.IsOff || !slices.ContainsFunc(job.Dispatches, isChosen) {
			a.addRoutes(job, d, d.Object)
		}
	}
	if len(job.Dispatches) == 0 {
		a.addRoutes(job, nil, job.carriers()[0])
	}
}

func (a *App) addRoutes(job *Job, d *effects.Dispatch, carrier *program.Object) {
	connections, queues := job.destination(connection, d, carrier), job.destination(queueName, d, carrier)
	if own := job.Method("queue"); own != nil && job.Kind == effects.PlainJob {
		queues = Option{IsGiven: true, Place: own.Site().Place(), Source: "queue()", Reason: "the job's own queue() does the push"}
	}
	if routed, ok := a.routedBy(job); ok {
		connections, queues = connections.Or(fromField(routed.Connection)), queues.Or(fromField(routed.Queue))
	}
	first := len(job.Routes)
	for _, connectionName := range connections.Alternatives() {
		if a.followsDefault(connectionName) {
			connectionName = Option{}
		}
		for _, queue := range queues.Alternatives() {
			route := &Route{
				Job: job, Dispatch: d, ConnectionName: connectionName, QueueName: queue,
				Timeout: job.option(timeout, carrier), Delay: job.destination(delay, d, carrier), AfterCommit: job.option(afterCommit, carrier),
			}
			if own := job.option(queueName, carrier); own.IsGiven && !queue.IsGiven {
				route.Overruled = own
			}
			if name, known := queue.Text(); known {
				forward := a.library.Forwards[name]
				route.QueueName, route.ConnectionName = fromField(forward.Queue).Or(queue), fromField(forward.Connection).Or(connectionName)
			}
			a.resolve(route)
			job.Routes = append(job.Routes, route)
		}
	}
	if len(connections.Alternatives()) > 1 {
		job.Routes = append(job.Routes[:first], likelyPairs(job.Routes[first:])...)
	} else if len(job.Routes) > first+1 {
		giveLongTimeoutToMostPatient(job.Routes[first:])
	}
}

func fromField(field program.Field) Option {
	if field.Site.File == nil {
		return Option{}
	}
	return given(field.Value, field.Site, "the dispatch")
}

// destination weighs a job's own queue, connection or delay against that of its batch, chain, push or schedule.
func (j *Job) destination(name string, d *effects.Dispatch, carrier *program.Object) Option {
	own := j.option(name, carrier)
	if d == nil || d.Group == nil {
		return own
	}
	field, _ := d.Group.Settings.Field(name)
	shared := fromField(field)
	switch {
	case d.Via == effects.ViaScheduler:
		return shared.Or(own)
	case d.Via == effects.ViaChain && name == delay && d.IsLaterLink:
		return own
	case d.Via == effects.ViaChain || d.Via == effects.ViaBatch && name == delay:
		return own.Or(shared)
	}
	return shared
}

// IsDelayed reports whether the job waits before it may run: for a known time, or until one that is worked out from now.
func (r *Route) IsDelayed() bool {
	if seconds, known := r.Delay.Number(); known {
		return seconds > 0
	}
	_, isTime := program.As[*effects.Moment](r.Delay.Value)
	return isTime
}

// routedBy finds the Queue::route() entry for a job's class, its parents, its interfaces or its traits.
func (a *App) routedBy(job *Job) (effects.QueueRoute, bool) {
	if job.Class != nil && a.Version.AtLeast(13, 0) {
		for _, class := range slices.Concat(job.Class.Parents(), job.Class.Lineage()) {
			if route, ok := a.library.Routes[class.Name.Key]; ok {
				return route, true
			}
		}
	}
	return effects.QueueRoute{}, false
}

// resolve finds a route's connection, queue and workers.
func (a *App) resolve(r *Route) {
	r.Connection = a.connection(a.Settings, r.ConnectionName.Or(a.DefaultConnection()))
	if !r.ConnectionName.IsGiven {
		r.Connection = a.deployedDefault(r)
		r.IsGuess = r.Connection != nil && r.Connection.Driver == Sync
	}
	if r.Connection != nil {
		name, _ := r.QueueName.Or(r.Connection.Queue).Text()
		r.Queue = r.Connection.plainQueue(name)
	} else {
		r.Queue, _ = r.QueueName.Text()
	}
	for _, worker := range a.Workers {
		if worker.takes(r) || a.takesByOtherDefault(worker, r) {
			r.Workers = append(r.Workers, worker)
		}
	}
	if r.IsGuess {
		r.Connection = nil
	}
}

// deployedDefault returns the default connection. A worker's own environment shows what is really deployed, and
// a stand-in gives way to a connection that a worker names.
func (a *App) deployedDefault(r *Route) *Connection {
	isStandIn := r.Connection != nil && a.isStandIn(r.Connection)
	if c := a.replacement(r); c != nil && !isStandIn {
		return c
	}
	for _, worker := range a.Workers {
		if worker.settings == a.Settings {
			continue
		}
		if c := a.connection(worker.settings, defaultConnection(worker.settings)); c != nil && c.NeedsWorker() && (!isStandIn || !a.inheritsDefault(worker)) {
			return c
		}
	}
	if !isStandIn {
		return r.Connection
	}
	var named *Connection
	for _, worker := range a.Workers {
		if worker.takesDefault() || worker.Connection == nil || !worker.Connection.NeedsWorker() || r.Connection.NeedsWorker() && a.selectsInVain(worker) {
			continue
		}
		if worker.listsQueueOf(r) {
			return worker.Connection
		}
		if named == nil {
			named = worker.Connection
		}
	}
	if named != nil && !slices.ContainsFunc(a.Workers, (*Worker).takesDefault) {
		return named
	}
	return r.Connection
}

func (w *Worker) takes(r *Route) bool {
	if w.IsUnknown() || r.Queue == "" && r.QueueName.IsGiven {
		return false
	}
	if w.takesDefault() && !r.ConnectionName.IsGiven {
		queue, _ := r.QueueName.Or(w.Connection.Queue).Text()
		return slices.Contains(w.Queues, w.Connection.plainQueue(queue))
	}
	if r.Connection == nil || !r.Connection.NeedsWorker() {
		return false
	}
	// A worker that names no connection, under a sync default, runs on one that is not in view.
	sameStore := w.Connection.Name == r.Connection.Name || w.Connection.store == r.Connection.store || w.Connection.Driver == Sync && w.takesDefault()
	return sameStore && slices.Contains(w.Queues, r.Queue)
}
