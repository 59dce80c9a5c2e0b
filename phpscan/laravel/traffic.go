package laravel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// WorkersIn lists the workers of one deployment.
func (a *App) WorkersIn(scenario deploy.Scenario) []*Worker {
	return slices.DeleteFunc(slices.Clone(a.Workers), func(w *Worker) bool { return !slices.Contains(w.Scenarios, scenario) })
}

// ScenariosWithout lists the deployments in which, for certain, no worker takes a route's job.
func (a *App) ScenariosWithout(route *Route) []deploy.Scenario {
	if !route.waitsAtKnownQueue() || slices.ContainsFunc(a.Workers, (*Worker).IsUnknown) || !slices.ContainsFunc(a.Workers, func(w *Worker) bool { return !w.IsOptional }) {
		return nil
	}
	return slices.DeleteFunc(a.Scenarios(), func(scenario deploy.Scenario) bool {
		workers := a.WorkersIn(scenario)
		// A deployment that runs wholly on another backend has another default connection.
		elsewhere := len(route.Workers) > 0 && !route.ConnectionName.IsGiven && route.Connection != nil &&
			!slices.ContainsFunc(workers, func(w *Worker) bool { return w.takesDefault() || w.Connection.Driver == route.Connection.Driver })
		// Launchers that have no queue in common share the work, and are no alternatives.
		complements := len(route.Workers) > 0 && !slices.ContainsFunc(workers, func(w *Worker) bool { return a.hasRival(w, route.Workers) })
		return elsewhere || complements || slices.ContainsFunc(workers, func(w *Worker) bool { return slices.Contains(route.Workers, w) })
	})
}

// MayShareHost reports whether a deployment is only Supervisor files or scripts for a server, and what takes a
// route's job is of another kind that may run there too.
func (a *App) MayShareHost(route *Route, scenario deploy.Scenario) bool {
	isOnHost := func(w *Worker) bool { return w.Launcher != nil && w.Launcher.OnHost && w.Runner != deploy.Horizon }
	return slices.ContainsFunc(route.Workers, func(taker *Worker) bool {
		return !slices.ContainsFunc(a.WorkersIn(scenario), func(w *Worker) bool {
			isOtherKind := taker.Runner == deploy.Horizon || isOnHost(taker) && isOnHost(w) && taker.Launcher.Grace.Manager != w.Launcher.Grace.Manager
			return !isOnHost(w) || !isOtherKind
		})
	})
}

// MayNeedNoWorker reports whether the route's driver is the app's or a package's own, which may run the job itself.
func (r *Route) MayNeedNoWorker() bool {
	return r.Connection != nil && !slices.Contains(knownQueues, r.Connection.Driver)
}

func (r *Route) waitsAtKnownQueue() bool {
	if r.Queue == "" || !r.NeedsWorker() || r.Connection == nil && !r.IsGuess {
		return false
	}
	if r.MayNeedNoWorker() {
		return false
	}
	if !r.QueueName.IsGiven && (r.Dispatch == nil || r.IsGuess) {
		return false // A dispatch out of view may name the queue.
	}
	// One that the settings turn off is for another deployment, with other workers.
	return r.Dispatch == nil || !r.Dispatch.IsOff
}

// hasRival reports whether a deployment of one of the takers also serves one of the worker's queues.
func (a *App) hasRival(worker *Worker, takers []*Worker) bool {
	return slices.ContainsFunc(a.Workers, func(other *Worker) bool {
		beside := slices.ContainsFunc(takers, func(taker *Worker) bool { return overlap(taker.Scenarios, other.Scenarios) })
		return beside && slices.ContainsFunc(other.Queues, func(queue string) bool { return slices.Contains(worker.Queues, queue) })
	})
}

// HasWorkerOn reports whether a worker takes from any queue of a connection, or may.
func (a *App) HasWorkerOn(c *Connection) bool {
	return slices.ContainsFunc(a.Workers, func(w *Worker) bool {
		return w.Connection == nil || w.Connection.store == c.store || w.Connection.Name == c.Name || w.Connection.Driver == Sync && w.takesDefault()
	})
}

// JobsOn lists the jobs that a worker takes from one of its queues.
func (a *App) JobsOn(worker *Worker, queue string) []*Job {
	var jobs []*Job
	for _, job := range a.Jobs {
		if slices.ContainsFunc(job.Routes, func(r *Route) bool { return r.Queue == queue && slices.Contains(r.Workers, worker) }) {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

// HasOwnWorker reports whether another worker of the same deployment serves a queue first, or may.
func (a *App) HasOwnWorker(beside *Worker, queue string) bool {
	return slices.ContainsFunc(a.Workers, func(w *Worker) bool {
		if w == beside || !overlap(w.Scenarios, beside.Scenarios) {
			return false
		}
		return w.IsUnknown() || w.Connection.store == beside.Connection.store && (w.Queues[0] == queue || w.IsBalanced && slices.Contains(w.Queues, queue))
	})
}

// LongestRun returns the job with the longest known timeout on a command's workers, among the routes that count, and
// that timeout, or 0.
func (a *App) LongestRun(launcher *deploy.Worker, counts func(*Route) bool) (longest Run, limit int) {
	for route := range a.Routes() {
		for _, run := range route.Runs() {
			isOn := run.Worker != nil && run.Worker.Launcher == launcher
			if seconds, known := run.Timeout.Ceiling(); isOn && known && seconds > limit && counts(route) {
				longest, limit = run, seconds
			}
		}
	}
	return longest, limit
}

// LongestTimeoutOn returns the longest finite timeout known on a connection, or 0.
func (a *App) LongestTimeoutOn(c *Connection) int {
	longest := 0
	for _, job := range a.Jobs {
		for run := range job.Runs() {
			if seconds, known := run.Timeout.Number(); known && (run.Timeout.IsGiven || run.Worker != nil) && run.Clock != nil && run.Clock.Name == c.Name {
				longest = max(longest, seconds)
			}
		}
	}
	return longest
}

// IsAwaited reports whether a person is likely to be waiting for the job: it is, or sends, a message.
func (j *Job) IsAwaited() bool {
	for send, visit := range EffectsOf[*effects.Send](j) {
		if !send.IsQueued && visit.Depth() == 1 && !visit.Within(program.InLoop) && IsOwnWork(visit) {
			return true
		}
	}
	return j.Kind == effects.MailableJob || j.Kind == effects.NotificationJob
}

// NeverLeavesQueue reports whether every run queues the job again, with no delay.
func (j *Job) NeverLeavesQueue() bool {
	again := j.DispatchesItself()
	return again != nil && !IsConditional(again) && !again.Within(program.InCatch) &&
		!slices.ContainsFunc(j.Routes, func(r *Route) bool { return r.Delay.IsGiven })
}

// WaitsAfterFailure reports whether the job catches a failure and releases itself with a delay.
func (j *Job) WaitsAfterFailure() bool {
	for release, visit := range EffectsOf[*effects.Release](j) {
		if release.Job == j.Class && release.HasDelay && answersException(visit) {
			return true
		}
	}
	return false
}

// IsListedForPlainWorker reports whether the route's queue is one of several that its connection names as its own. Only
// queue:work reads such a list, so one runs that is not in view.
func (r *Route) IsListedForPlainWorker() bool {
	if r.Connection == nil || slices.ContainsFunc(r.Job.app.Workers, (*Worker).isDeployed) {
		return false
	}
	listed, _ := r.Connection.Queue.Text()
	return listed != r.Queue && slices.Contains(strings.Split(listed, ","), r.Queue)
}

// SchedulesOnlySideQueues reports whether every worker in view is the scheduler's, and none takes its connection's own
// queue. Such workers are added to a main one, which is set up on the server.
func (a *App) SchedulesOnlySideQueues() bool {
	return !slices.ContainsFunc(a.Workers, func(w *Worker) bool {
		if w.IsUnknown() || w.Launcher == nil || w.isDeployed() {
			return true
		}
		own, known := w.Connection.Queue.Text()
		return !known || slices.Contains(w.Queues, own)
	})
}

// MayBeTakenByOwnCommand reports whether the app may start a worker for the route's queue in another way: by a
// driver's own consumer, a subclass of queue:work, a command or schedule that calls it, or a process that code leaves running.
func (r *Route) MayBeTakenByOwnCommand() bool {
	return r.Connection != nil && r.Connection.Driver == "rabbitmq" ||
		slices.ContainsFunc(r.Job.app.Program.Files(), func(file *program.File) bool { return mayStartWorker(file, r.Queue) })
}

var callWord = syntax.WordOf("call")

func mayStartWorker(file *program.File, queue string) bool {
	isConsole := len(file.Classes()) == 0
	for _, class := range file.Classes() {
		if class.Is(framework.WorkCommand) {
			return true
		}
		isConsole = isConsole || class.Is(framework.Command) || class.Is(framework.ConsoleKernel)
	}
	calls, spawns := isConsole && file.Outline.Mentions(callWord), slices.ContainsFunc(spawningWords, file.Outline.Mentions)
	if !calls && !spawns || !file.Contains(string(deploy.QueueWork)) {
		return false
	}
	isNamed := file.Contains("--queue="+queue) || listsQueue(file, queue)
	return calls && isNamed || spawns && leavesRunning().Match(file.Source()) && (isNamed || fillsInQueue().Match(file.Source()))
}

var (
	spawningWords = syntax.WordsOf("exec shell_exec system popen proc_open Process")
	leavesRunning = lazy.Regexp(`nohup | &['"]|start /[bB]`)
	fillsInQueue  = lazy.Regexp(`--queue=(%s|\{?\$|['"]\s*\.)`)
)

// listsQueue reports whether a string in the file is the queue, or a list with commas that has it.
func listsQueue(file *program.File, queue string) bool {
	return slices.ContainsFunc([]string{`'%s'`, `"%s"`, `'%s,`, `"%s,`, `,%s'`, `,%s"`, `,%s,`}, func(form string) bool {
		return file.Contains(fmt.Sprintf(form, queue))
	})
}
