package laravel

import (
	"slices"
	"strings"
	"sync"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/settings"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Worker is a group of deployed processes with one set of flags: a command, or a Horizon supervisor.
type Worker struct {
	Name   string
	Runner deploy.Runner
	Place  finding.Place
	// Launcher is the command in a deployment file. It is nil for Horizon when no file starts it.
	Launcher  *deploy.Worker
	Scenarios []deploy.Scenario

	// ConnectionName is not given when the worker takes the default. Connection is nil when unknown.
	ConnectionName Option
	Connection     *Connection
	// QueueNames is not given when the worker takes its connection's queue. Queues is nil when unknown.
	QueueNames Option
	Queues     []string
	// IsBalanced says that each queue has processes of its own, so their order does not matter.
	IsBalanced bool
	// MayScaleDown says that Horizon stops some of the supervisor's processes when there is less to do.
	MayScaleDown bool
	// IsOptional says that only some installations start it, so others must have workers that are not in view.
	IsOptional bool
	// IsSwitchedOff says that the settings in view keep the scheduler from starting it.
	IsSwitchedOff bool
	// AloneFor is how many seconds of a job a lock keeps a second process from starting.
	AloneFor int

	Timeout, Tries, Backoff, Memory, Processes, MaxJobs Option

	settings *settings.Settings
}

// RunsOneJob reports whether each job gets a process of its own, in which no alarm is set for its timeout.
func (w *Worker) RunsOneJob() bool {
	return w.Runner == deploy.QueueListen || w.Launcher != nil && w.Launcher.Once && !w.Launcher.IsTrial
}

// IsUnknown reports whether it cannot be told which jobs the worker takes.
func (w *Worker) IsUnknown() bool { return w.Queues == nil || w.Connection == nil }

// takesDefault reports whether the worker takes whatever the app's default connection is deployed as.
func (w *Worker) takesDefault() bool { return !w.ConnectionName.IsGiven }

// isDeployed reports whether a deployment starts the worker. The scheduler's workers have no scenario of their own.
func (w *Worker) isDeployed() bool { return w.Launcher != nil && len(w.Launcher.Scenarios) > 0 }

// listsQueueOf reports whether the worker would take a route's queue if the route were on its connection.
func (w *Worker) listsQueueOf(r *Route) bool {
	queue, _ := r.QueueName.Or(w.Connection.Queue).Text()
	return slices.Contains(w.Queues, queue)
}

func (a *App) findWorkers() {
	startsHorizon, hasHorizon := false, sync.OnceValue(a.mayHaveHorizon)
	for _, launcher := range a.launchers() {
		if launcher.Runner != deploy.Horizon {
			a.Workers = append(a.Workers, a.plainWorker(launcher))
		} else if hasHorizon() {
			startsHorizon = true
			a.addSupervisors(launcher)
		}
	}
	if !startsHorizon && a.Settings.File("horizon") != nil && hasHorizon() {
		a.assumeHorizon()
	}
	// The scheduler runs in every deployment.
	scenarios := a.Scenarios()
	for _, worker := range a.Workers {
		if len(worker.Scenarios) == 0 {
			worker.Scenarios = scenarios
		}
		if len(worker.Scenarios) == 0 {
			worker.Scenarios = []deploy.Scenario{"the scheduler"}
		}
	}
}

var placeholderName = lazy.Regexp(`^_*[A-Z][A-Z0-9]*_[A-Z0-9_]+$`)

// doubtPlaceholders makes a worker's queues unknown if one is spelt like QUEUE_NAME and no job goes there, since a
// deploy will fill it in. It reports whether there was such a worker.
func (a *App) doubtPlaceholders() (found bool) {
	for _, w := range a.Workers {
		if slices.ContainsFunc(w.Queues, func(queue string) bool { return placeholderName().MatchString(queue) && len(a.JobsOn(w, queue)) == 0 }) {
			w.Queues, w.QueueNames.Value, found = nil, nil, true
			w.QueueNames.Reason = "the name looks like a placeholder, and no job uses it"
		}
	}
	return found
}

// launchers lists the worker commands that production runs.
func (a *App) launchers() []*deploy.Worker {
	var launchers []*deploy.Worker
	for i, worker := range a.Deployment.Workers {
		if !worker.Development {
			launchers = append(launchers, &a.Deployment.Workers[i])
		}
	}
	var seen []finding.Place
	for _, scheduled := range a.scheduled {
		place := scheduled.Place()
		if scheduled.IsOff || slices.Contains(seen, place) {
			continue
		}
		seen = append(seen, place)
		if place.End-place.Start == len(scheduled.Line)+len(`''`) {
			place.Start, place.End = place.Start+1, place.End-1
		}
		if worker, err := deploy.ParseCommand(scheduled.Line, place); err == nil {
			worker.Name, worker.Scenarios = "scheduler", nil
			launchers = append(launchers, &worker)
		}
	}
	return launchers
}

// Scenarios lists the alternative deployments that have workers.
func (a *App) Scenarios() []deploy.Scenario {
	var scenarios []deploy.Scenario
	for _, worker := range a.Workers {
		scenarios = append(scenarios, worker.Scenarios...)
	}
	slices.Sort(scenarios)
	return slices.Compact(scenarios)
}

// fromFlag turns a command's flag into an option.
func fromFlag[T any](setting deploy.Setting[T], flag string, convert func(T) program.Value, fallback Option) Option {
	switch setting.State {
	case deploy.Known:
		return Option{IsGiven: true, Value: convert(setting.Value), Place: setting.Place, Source: flag}
	case deploy.Unknown:
		return Option{IsGiven: true, Place: setting.Place, Source: flag, Reason: setting.Reason}
	}
	return fallback
}

func number(n int) program.Value     { return program.NumberValue(float64(n)) }
func text(s string) program.Value    { return program.StringValue(s) }
func list(s []string) program.Value  { return program.StringValue(strings.Join(s, ",")) }
func longest(ns []int) program.Value { return number(slices.Max(append(ns[:len(ns):len(ns)], 0))) }

// stockTries is a worker's default. Before Laravel 6 it had no limit, and other names for the options round it.
func (a *App) stockTries(source string) Option {
	if !a.Version.AtLeast(6, 0) {
		return Option{Source: source, Reason: "retries are not worked out before Laravel 6"}
	}
	return byDefault(1, source)
}

func (a *App) plainWorker(launcher *deploy.Worker) *Worker {
	stock := "the default of " + string(launcher.Runner)
	w := &Worker{
		Name: launcher.Name, Runner: launcher.Runner, Place: launcher.Place, Launcher: launcher, Scenarios: launcher.Scenarios,
		settings:   a.Settings.For(launcher.Env),
		QueueNames: fromFlag(launcher.Queues, "--queue", list, Option{}),
		Timeout:    fromFlag(launcher.Timeout, "--timeout", number, byDefault(60, stock)),
		Tries:      fromFlag(launcher.Tries, "--tries", number, a.stockTries(stock)),
		Backoff:    fromFlag(launcher.Backoff, "--backoff", longest, byDefault(0, stock)),
		Memory:     fromFlag(launcher.Memory, "--memory", number, byDefault(128, stock)),
		MaxJobs:    fromFlag(launcher.MaxJobs, "--max-jobs", number, Option{}),
		Processes:  fromFlag(launcher.Processes, "the process count", number, byDefault(1, "one process")),
	}
	// A trial shows which queue is meant, and not how its deployed worker is limited.
	if launcher.Once && !launcher.IsTrial {
		w.Timeout = Option{IsGiven: true, Value: number(0), Place: launcher.Place, Source: "--once, which sets no alarm"}
	}
	for _, s := range a.scheduled {
		if place := s.Place(); place.Path == w.Place.Path && place.Start <= w.Place.Start && w.Place.Start < place.End {
			w.IsOptional, w.AloneFor = w.IsOptional || s.IsConditional, max(w.AloneFor, s.AloneFor)
			w.IsSwitchedOff = w.IsSwitchedOff || s.IsSwitchedOff
		}
	}
	w.ConnectionName = fromFlag(launcher.Connection, "the command", text, Option{})
	a.connect(w)
	return w
}

// connect works out a worker's connection and queues.
func (a *App) connect(w *Worker) {
	w.Connection = a.connection(w.settings, w.ConnectionName.Or(defaultConnection(w.settings)))
	names := w.QueueNames
	if !names.IsGiven && w.Connection != nil {
		names = w.Connection.Queue
	}
	if joined, known := names.Text(); known {
		for name := range strings.SplitSeq(joined, ",") {
			w.Queues = append(w.Queues, w.Connection.plainQueue(name))
		}
	}
}

// ProcessCount multiplies a worker's processes by those of the Horizon command that starts it.
func (w *Worker) ProcessCount() (int, bool) {
	count, known := w.Processes.Number()
	if w.Runner == deploy.Horizon && w.Launcher != nil {
		return count * max(w.Launcher.Processes.Value, 1), known
	}
	return count, known
}

// MemoryLimit returns the highest memory_limit, in bytes, that the repository shows for a worker's PHP.
func (a *App) MemoryLimit(w *Worker) (deploy.Setting[int64], bool) {
	if a.changeAtBoot(effects.MemoryLimit, "") != nil {
		return deploy.Setting[int64]{}, false
	}
	if w.Launcher != nil && w.Launcher.MemoryLimit.State != deploy.Unset {
		limit := w.Launcher.MemoryLimit
		return limit, limit.State == deploy.Known && limit.Value > 0
	}
	var highest deploy.MemoryLimit
	for _, limit := range a.Deployment.MemoryLimits {
		if limit.WebOnly || limit.Development || limit.InImage && a.runsOutsideImages(w) {
			continue
		}
		if limit.Bytes.State != deploy.Known || limit.Bytes.Value < 0 {
			return limit.Bytes, false
		}
		if limit.Bytes.Value > highest.Bytes.Value || limit.Bytes.Value == highest.Bytes.Value && highest.IsStray {
			highest = limit
		}
	}
	// A stray file proves no limit, but may still raise one.
	return highest.Bytes, highest.Bytes.Value > 0 && !highest.IsStray
}

// runsOutsideImages reports whether no Dockerfile builds a worker's PHP. A file for a server may yet be run by an
// image in a way that is out of view, unless other workers are seen in containers.
func (a *App) runsOutsideImages(w *Worker) bool {
	isContained := func(other *Worker) bool { return other.isDeployed() && !other.Launcher.OnHost }
	return w.Launcher != nil && (w.Launcher.ByNixpacks || w.Launcher.OnHost && slices.ContainsFunc(a.Workers, isContained))
}
