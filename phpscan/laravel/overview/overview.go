// Package overview lays an app's model out as the map of its queues.
package overview

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/internal/queuemap"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/rules/catalog"
)

// Map returns the app's queues, with the values that the findings are about marked as conflicts.
func Map(app *laravel.App, findings []finding.Finding) queuemap.App {
	m := mapper{app: app, conflicts: map[finding.Place][]finding.Rule{}, namesakes: map[string]int{}, rows: map[*laravel.Worker]int{}}
	for _, job := range app.Jobs {
		m.namesakes[job.Name]++
	}
	for _, f := range findings {
		if f.Severity > finding.Note {
			m.conflicts[f.Place] = append(m.conflicts[f.Place], f.Rule)
		}
	}
	result := queuemap.App{Root: app.Settings.Root, Laravel: app.Version.String()}
	for _, worker := range app.Workers {
		result.Workers, m.rows[worker] = withWorker(result.Workers, m.worker(worker))
	}
	for route := range app.Routes() {
		queue := m.queue(route)
		i := slices.IndexFunc(result.Queues, func(q queuemap.Queue) bool { return compareQueues(q, queue) == 0 })
		if i < 0 {
			i, result.Queues = len(result.Queues), append(result.Queues, queue)
		}
		m.add(&result.Queues[i], route)
	}
	slices.SortStableFunc(result.Queues, compareQueues)
	if inline := m.inlineJobs(); len(inline.Jobs) > 0 {
		result.Queues = append(result.Queues, inline)
	}
	return result
}

// withWorker adds a worker and returns its index. It joins a row that shows the same in other deployments.
func withWorker(rows []queuemap.Worker, worker queuemap.Worker) ([]queuemap.Worker, int) {
	shown := func(w queuemap.Worker) queuemap.Worker {
		w.Deployments = nil
		return w
	}
	for i, row := range rows {
		runsBeside := slices.ContainsFunc(worker.Deployments, func(name string) bool { return slices.Contains(row.Deployments, name) })
		if !runsBeside && reflect.DeepEqual(shown(row), shown(worker)) {
			rows[i].Deployments = append(rows[i].Deployments, worker.Deployments...)
			return rows, i
		}
	}
	return append(rows, worker), len(rows)
}

// inlineJobs gathers the jobs that could be queued and never are.
func (m mapper) inlineJobs() queuemap.Queue {
	origin := finding.Evidence{Message: "every use in view runs the job at once"}
	queue := queuemap.Queue{
		Connection: queuemap.Cell{Text: string(laravel.Sync), Origin: origin}, Name: queuemap.Cell{Text: "(inline)", Origin: origin},
		Driver: string(laravel.Sync),
	}
	for _, job := range m.app.Jobs {
		if job.RunsOnlyInline {
			queue.Jobs = append(queue.Jobs, m.row(job))
		}
	}
	return queue
}

func (m mapper) row(job *laravel.Job) queuemap.Job {
	return queuemap.Job{Class: job.ID, Name: m.name(job), Kind: job.Kind.String(), Place: job.Site.Place()}
}

// Unknowns counts the values of a map that could not be worked out.
func Unknowns(app queuemap.App) int {
	count := 0
	for _, queue := range app.Queues {
		for _, job := range queue.Jobs {
			for _, cell := range []queuemap.Cell{queue.Name, job.Timeout, job.RetryAfter, job.Tries, job.Backoff, job.Lock} {
				if cell.Unknown != "" {
					count++
				}
			}
		}
	}
	return count
}

// compareQueues puts what is unknown last.
func compareQueues(a, b queuemap.Queue) int {
	return cmp.Or(
		cmp.Compare(a.Connection.Unknown, b.Connection.Unknown), cmp.Compare(a.Connection.Text, b.Connection.Text),
		cmp.Compare(a.Name.Unknown, b.Name.Unknown), cmp.Compare(a.Name.Text, b.Name.Text),
	)
}

type mapper struct {
	app       *laravel.App
	conflicts map[finding.Place][]finding.Rule
	namesakes map[string]int
	// rows holds the index of each worker in the map.
	rows map[*laravel.Worker]int
}

func (m mapper) conflictAt(place finding.Place, rules ...finding.Rule) finding.Rule {
	for _, rule := range rules {
		if slices.Contains(m.conflicts[place], rule) {
			return rule
		}
	}
	return ""
}

func (m mapper) queue(route *laravel.Route) queuemap.Queue {
	named := route.ConnectionName.Or(m.app.DefaultConnection())
	queue := queuemap.Queue{Connection: nameCell(named), Name: nameCell(route.QueueName)}
	queue.Connection.Conflict = m.conflictAt(named.Place, catalog.UnknownConnection)
	switch c := route.Connection; {
	case c != nil:
		if queue.Connection.Text != c.Name {
			queue.Connection.Text, queue.Connection.Origin.Message = c.Name, queue.Connection.Text+" gives way to the connection that is deployed"
		}
		queue.Driver, queue.Name = string(c.Driver), nameCell(route.QueueName.Or(c.Queue))
	case route.IsGuess:
		queue.Connection.Text, queue.Connection.Unknown = "", guessed
	}
	if route.Connection == nil && !route.QueueName.IsGiven {
		queue.Name = queuemap.Cell{Text: "default", Origin: finding.Evidence{Message: "the connection's own queue"}}
	}
	return queue
}

const guessed = "the default connection is sync here, and nothing shows which one is deployed"

func (m mapper) add(queue *queuemap.Queue, route *laravel.Route) {
	for _, worker := range route.Workers {
		if i := m.rows[worker]; !slices.Contains(queue.Workers, i) {
			queue.Workers = append(queue.Workers, i)
		}
	}
	queue.Conflict = cmp.Or(queue.Conflict, m.conflictAt(queue.Name.Origin.Place, catalog.RedisClusterHashTag))
	// One place may name several queues, of which only some lack a worker.
	if route.Queue != "" && len(m.app.ScenariosWithout(route)) > 0 {
		named := cmp.Or(route.QueueName.Place, route.ConnectionName.Place, queue.Name.Origin.Place)
		queue.Conflict = cmp.Or(queue.Conflict, m.conflictAt(named, catalog.UnconsumedQueue))
	}
	row := m.row(route.Job)
	if route.NeedsWorker() {
		m.fillLimits(&row, worst(route.Runs()))
	}
	// A job's routes come together, so its rows are the last.
	for i := len(queue.Jobs) - 1; i >= 0 && queue.Jobs[i].Place == row.Place; i-- {
		if queue.Jobs[i].Timeout.Text == row.Timeout.Text {
			return
		}
	}
	queue.Jobs = append(queue.Jobs, row)
}

// name tells apart the classes that share a short name, by the last part of their namespace.
func (m mapper) name(job *laravel.Job) string {
	parts := strings.Split(job.ID, `\`)
	if m.namesakes[job.Name] == 1 || len(parts) < 2 {
		return job.Name
	}
	return strings.Join(parts[len(parts)-2:], `\`)
}

// worst picks the run that a reviewer should see, where several workers take a job.
func worst(runs []laravel.Run) laravel.Run {
	return slices.MaxFunc(runs, func(a, b laravel.Run) int { return cmp.Compare(risk(a), risk(b)) })
}

func risk(run laravel.Run) int64 {
	limit, _ := run.Timeout.Ceiling()
	if run.IsHandedOverBy(run.Clock) {
		return int64(limit) + laravel.Unlimited
	}
	return int64(limit)
}

func (m mapper) fillLimits(row *queuemap.Job, run laravel.Run) {
	job := run.Job
	row.Timeout, row.Tries, row.Backoff = secondsCell(run.Timeout), triesCell(run.Tries), backoffCell(run.Backoff)
	if run.Worker == nil {
		assumed(&row.Timeout, run.Timeout)
		assumed(&row.Tries, run.Tries)
	}
	if job.Options.RetryUntil.IsGiven {
		row.Tries = queuemap.Cell{Text: "deadline", Origin: origin(job.Options.RetryUntil)}
	}
	row.Timeout.Conflict = m.conflictAt(run.Timeout.Place, catalog.HorizonTimeoutBelowJob)
	row.Backoff.Conflict = m.conflictAt(cmp.Or(job.Options.Tries.Place, job.Site.Place()), catalog.MissingBackoff)
	switch {
	case run.Clock == nil && run.IsGuess:
		row.RetryAfter.Unknown = guessed
		row.Timeout.Conflict = m.conflictAt(run.Timeout.Place, catalog.TimeoutVsRetryAfter)
	case run.Clock == nil:
		row.RetryAfter.Unknown = "the connection is not known"
	case run.Clock.Redelivers():
		row.RetryAfter = secondsCell(run.Clock.RetryAfter)
		if run.IsHandedOverBy(run.Clock) {
			row.Timeout.Conflict, row.RetryAfter.Conflict = catalog.TimeoutVsRetryAfter, catalog.TimeoutVsRetryAfter
		}
	}
	for _, lock := range job.Locks() {
		cell := queuemap.Cell{Origin: finding.Evidence{Place: lock.Place, Message: lock.Name + " with no lifetime"}}
		if lock.Lifetime.IsGiven {
			cell = secondsCell(lock.Lifetime)
		}
		if lock.HasNoLifetime() {
			cell.Text = "no expiry"
		}
		if cell.Conflict = m.conflictAt(lock.Place, catalog.LockWithoutExpiry); row.Lock.Conflict == "" {
			row.Lock = cell
		}
	}
}

func (m mapper) worker(w *laravel.Worker) queuemap.Worker {
	worker := queuemap.Worker{
		Name: w.Name, Runner: string(w.Runner), Place: w.Place,
		Connection: nameCell(w.ConnectionName), Queues: nameCell(w.QueueNames),
		Processes: countCell(w.Processes), Timeout: secondsCell(w.Timeout), Tries: triesCell(w.Tries),
	}
	for _, scenario := range w.Scenarios {
		worker.Deployments = append(worker.Deployments, string(scenario))
	}
	if !w.ConnectionName.IsGiven && w.Connection != nil {
		worker.Connection = queuemap.Cell{Text: w.Connection.Name, Origin: finding.Evidence{Message: "the default connection"}}
		if w.Connection.Driver == laravel.Sync {
			worker.Connection = queuemap.Cell{Unknown: guessed}
		}
	}
	if !w.QueueNames.IsGiven && w.Queues != nil {
		worker.Queues = queuemap.Cell{Text: strings.Join(w.Queues, ","), Origin: finding.Evidence{Message: "the connection's own queue"}}
	}
	worker.Connection.Conflict = m.conflictAt(w.ConnectionName.Place, catalog.UnknownConnection)
	worker.Timeout.Conflict = m.conflictAt(w.Timeout.Place, catalog.TimeoutVsRetryAfter)
	worker.Processes.Conflict = m.conflictAt(w.Processes.Place, catalog.DBConnectionBudget)
	return worker
}
