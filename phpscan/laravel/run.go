package laravel

import (
	"iter"
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Run is a job on the worker that takes it, with the limits in force there.
type Run struct {
	*Route
	// Worker is nil when none is in view.
	Worker *Worker
	// Clock is the connection whose retry_after applies: the popping worker's. It is nil when unknown or a guess.
	Clock                   *Connection
	Timeout, Tries, Backoff Option
}

// Runs lists the route's job on each of its workers, or else on a worker with default flags.
func (r *Route) Runs() []Run {
	if r.runs == nil {
		r.runs = r.findRuns()
	}
	return r.runs
}

func (r *Route) findRuns() []Run {
	options := r.Job.Options
	if len(r.Workers) == 0 {
		const stock = "the default of queue:work"
		run := Run{
			Route: r, Clock: r.Connection, Timeout: r.Timeout.Or(byDefault(60, stock)),
			Tries: options.Tries.Or(r.Job.app.stockTries(stock)), Backoff: options.Backoff.Or(byDefault(0, stock)),
		}
		if r.MayHaveUnseenWorker() {
			unknown := Option{IsGiven: true, Source: "the worker", Reason: "it is not known which worker takes the job"}
			run.Timeout = r.Timeout.Or(unknown)
			run.Tries = options.Tries.Or(r.sharedFlag(func(w *Worker) Option { return w.Tries }, unknown))
			run.Backoff = options.Backoff.Or(r.sharedFlag(func(w *Worker) Option { return w.Backoff }, unknown))
		}
		return []Run{run}
	}
	runs := make([]Run, len(r.Workers))
	for i, w := range r.Workers {
		runs[i] = Run{
			Route: r, Worker: w, Clock: w.Connection, Timeout: r.Timeout.Or(w.Timeout),
			Tries: options.Tries.Or(w.Tries), Backoff: options.Backoff.Or(w.Backoff),
		}
		if w.RunsOneJob() {
			runs[i].Timeout = w.Timeout
		}
		// Beanstalkd fixes the time at the push.
		if w.Connection.Driver == Sync || w.Connection.Driver == Beanstalkd {
			runs[i].Clock = r.Connection
		}
	}
	return runs
}

// sharedFlag returns the value of a flag on which all the unknown workers that may take the job agree.
func (r *Route) sharedFlag(flag func(*Worker) Option, otherwise Option) Option {
	if r.Queue == "" || r.Connection == nil {
		return otherwise
	}
	var shared Option
	for _, w := range r.Job.app.Workers {
		if !w.IsUnknown() || w.Connection != nil && !w.takesDefault() && w.Connection.store != r.Connection.store {
			continue
		}
		own := flag(w)
		value, known := own.Number()
		if first, isSet := shared.Number(); !known || isSet && value != first {
			return otherwise
		} else if !isSet {
			shared = own
		}
	}
	scalar, ok := program.AsScalar(shared.Value)
	if !ok {
		return otherwise
	}
	shared.Value = scalar.With(scalar.Certainty, &program.Origin{Note: "every worker that may take the job has the same", From: scalar.Origin})
	return shared
}

// MayHaveUnseenWorker reports whether it is not known which of the committed workers take the job.
func (r *Route) MayHaveUnseenWorker() bool {
	workers := r.Job.app.Workers
	return len(workers) > 0 && (r.Queue == "" || r.Connection == nil && !r.IsGuess || slices.ContainsFunc(workers, (*Worker).IsUnknown))
}

// NeedsWorker reports whether the job waits in a queue on this route, or may.
func (r *Route) NeedsWorker() bool { return r.Connection == nil || r.Connection.NeedsWorker() }

// Runs yields the job on every worker of every route that needs one.
func (j *Job) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for _, route := range j.Routes {
			if route.NeedsWorker() && slices.ContainsFunc(route.Runs(), func(run Run) bool { return !yield(run) }) {
				return
			}
		}
	}
}

// NeedsWorker reports whether the job waits in a queue on some route, or may.
func (j *Job) NeedsWorker() bool { return slices.ContainsFunc(j.Routes, (*Route).NeedsWorker) }

// Retries reports whether some worker is known to try the job again after an exception.
func (j *Job) Retries() bool {
	for run := range j.Runs() {
		if run.Retries() {
			return true
		}
	}
	return false
}

// IsAlone reports whether the worker is one process, and the only one in its deployments that takes the job.
func (r Run) IsAlone() bool {
	if r.Worker == nil {
		return false
	}
	count, known := r.Worker.ProcessCount()
	return known && count == 1 && !slices.ContainsFunc(r.Workers, func(w *Worker) bool { return w != r.Worker && overlap(w.Scenarios, r.Worker.Scenarios) })
}

// IsHandedOverBy reports whether a connection, which may be nil, can give the job to a second worker while it runs.
func (r Run) IsHandedOverBy(clock *Connection) bool {
	return clock != nil && clock.IsOutlastedBy(r.Timeout) && !r.isKeptAlone() && !r.mayMeetPatientWorker()
}

// mayMeetPatientWorker reports whether the job's queue is unknown, and may be that of a worker which waits long enough.
func (r Run) mayMeetPatientWorker() bool {
	return r.Queue == "" && r.QueueName.IsGiven && r.Connection != nil && slices.ContainsFunc(r.Job.app.Workers, func(w *Worker) bool {
		return w.Connection != nil && w.Connection.store == r.Connection.store && !w.Connection.IsOutlastedBy(r.Timeout)
	})
}

// isKeptAlone reports whether no second worker can take the job: a lock, not chance, leaves its worker alone.
func (r Run) isKeptAlone() bool {
	limit, _ := r.Timeout.Longest()
	return r.IsAlone() && r.Worker.AloneFor >= max(limit, 1) && !r.Worker.IsOptional
}

// Retries reports whether the job is known to be tried again after an exception.
func (r Run) Retries() bool {
	if exceptions, known := r.Job.Options.MaxExceptions.Number(); known && exceptions == 1 {
		return false
	}
	attempts, known := r.Tries.Ceiling()
	return r.Job.Options.RetryUntil.IsGiven || known && attempts > 1
}

// WaitsForCommit reports whether a dispatch inside a transaction is held back until the commit, or may be.
func (r *Route) WaitsForCommit() bool {
	app := r.Job.app
	isOff := r.AfterCommit.IsGiven && r.AfterCommit.Value != nil && !r.AfterCommit.IsTrue()
	if r.Job.Has(framework.ShouldQueueAfterCommit) && (!isOff || !app.Version.AtLeast(12, 22)) || r.Job.HasUnseenAncestor() {
		return true
	}
	if r.Connection != nil && r.Connection.CommitsWithData() {
		return true
	}
	if r.AfterCommit.IsGiven {
		return !isOff
	}
	holdsBack := func(c *Connection) bool { return c.AfterCommit.Value == nil || c.AfterCommit.IsTrue() }
	if r.IsGuess {
		return slices.ContainsFunc(app.Candidates(), holdsBack)
	}
	return r.Connection == nil || holdsBack(r.Connection)
}

// IsOutlastedBy reports whether a timeout is known to reach the connection's retry_after. Deadlines are whole seconds,
// so equal is not safe.
func (c *Connection) IsOutlastedBy(timeout Option) bool {
	limit, known := timeout.Longest()
	retryAfter, _, clockKnown := c.RetryAfter.Range()
	return known && clockKnown && limit >= retryAfter && (limit != Unlimited || retryAfter < neverRedelivered)
}

// neverRedelivered is a retry_after, in seconds, that is set to turn redelivery off: no worker lives that long.
const neverRedelivered = 30 * 86400
