// Package deploy finds queue workers and servers in a repository's deployment files.
package deploy

import "github.com/queuelint/queuelint/internal/finding"

// State says how much is known of a setting.
type State uint8

// The states of a setting.
const (
	// Unset means that the files leave the setting out, so a default applies.
	Unset State = iota
	Known
	// Unknown means that the setting is or may be given, with a value that cannot be worked out.
	Unknown
)

// Setting is a value that a file gives, omits or hides.
type Setting[T any] struct {
	// Value is meaningful when State is Known, and where a field's comment says that it holds the default.
	Value T
	State State
	// Place covers only the flag or the value, since secrets share lines with settings.
	Place finding.Place
	// Reason says why the value is Unknown.
	Reason string
}

// Get returns the value and whether it is known.
func (s Setting[T]) Get() (T, bool) { return s.Value, s.State == Known }

func known[T any](value T, at finding.Place) Setting[T] {
	return Setting[T]{Value: value, State: Known, Place: at}
}

func unknown[T any](reason string, at finding.Place) Setting[T] {
	return Setting[T]{State: Unknown, Place: at, Reason: reason}
}

// Deployment is what the repository shows of how one app is run.
type Deployment struct {
	Workers []Worker
	// Production holds the environment of each process that runs the app in production, worker or not.
	Production []Env
	// Scenarios lists the alternative deployments, sorted. Every worker and server belongs to at least one.
	Scenarios []Scenario
	Redis     []Redis
	Databases []Database
	Poolers   []Pooler
	// MemoryLimits lists every memory_limit outside a worker's own command and environment.
	MemoryLimits []MemoryLimit
	// Monitors lists what watches the length of queues, Horizon's own workers aside.
	Monitors []Monitor
}

// Scenario names a set of files that are deployed together, such as "compose.yaml + compose.prod.yaml".
// Processes add up, and workers cover for each other, only within one scenario.
type Scenario string

// Runner is the Artisan command that takes jobs.
type Runner string

// The runners.
const (
	QueueWork   Runner = "queue:work"
	QueueListen Runner = "queue:listen"
	Horizon     Runner = "horizon"
)

// Worker is one command that takes jobs from queues.
type Worker struct {
	// Name is the program, service or container that runs the command, else the file's name.
	Name   string
	Runner Runner
	// Place is the runner's word.
	Place finding.Place

	Connection Setting[string]
	Queues     Setting[[]string]
	// Timeout and MaxTime are in seconds, Memory in megabytes.
	Timeout, Tries, Memory, MaxJobs, MaxTime Setting[int]
	// Backoff holds the seconds before each retry.
	Backoff Setting[[]int]
	// Environment is --env, or Horizon's --environment.
	Environment Setting[string]
	Once        bool
	// IsTrial marks a --once that nothing is seen to repeat, as in a script that checks an installation.
	IsTrial bool
	// Unknown says why the arguments cannot be worked out. Every flag that is not seen is then Unknown too.
	Unknown string

	// Processes is processes times replicas. Its Value is 1 when Unset.
	Processes Setting[int]
	Grace     Grace
	Env       Env
	// MemoryLimit is PHP's memory_limit in bytes (-1 for none) from `php -d` or the worker's own
	// PHP_MEMORY_LIMIT. When it is Unset, Deployment.MemoryLimits apply.
	MemoryLimit Setting[int64]

	// Development marks a worker that only a development or test setup starts.
	Development bool
	// OnHost marks a worker of a Supervisor file or script that is meant for a server, where more may run beside it.
	OnHost bool
	// ByNixpacks marks a worker whose image is built with no Dockerfile.
	ByNixpacks bool
	Scenarios  []Scenario
}

// Grace is the time that a worker has between the stop signal and being killed.
// Under nested managers it is the shortest of them.
type Grace struct {
	// Seconds holds the manager's default when Unset. It is Unknown where no manager is in view.
	Seconds Setting[int]
	// Manager is "Supervisor", "systemd", "Compose", "Kubernetes" or a hosting platform, and empty when none is in view.
	Manager string
	// Key is the manager's name for the setting, such as "stopwaitsecs".
	Key string
	// KillKey names the setting that makes SIGKILL the stop signal, which leaves no grace. Most often it is empty.
	KillKey string
	// MayMissSignal marks a worker that a container's script starts under "&". Only the script is told to stop.
	MayMissSignal bool
}

// Forever is the grace of a manager that never kills.
const Forever = 1<<31 - 1

// Env is the environment that the deployment gives a process, which beats the app's env file.
type Env struct {
	Vars map[string]Setting[string]
	// Partial is set when more comes from a source out of view, such as a Secret or an uncommitted env_file.
	Partial bool
}

// Redis is a Redis or Valkey server.
type Redis struct {
	Name  string
	Place finding.Place
	// Hosts are the names that it answers to. A lone redis.conf has none.
	Hosts []string
	// MaxMemory is in bytes; 0 is no limit.
	MaxMemory Setting[int64]
	// IsCapped is set when MaxMemory is above 0, or is a placeholder before a unit, as in "{{ size }}mb".
	IsCapped bool
	// Policy is maxmemory-policy, in lower case.
	Policy  Setting[string]
	Cluster Setting[bool]
	// StandsApart says that it publishes no port, and that no service of its Compose stack can be the app.
	StandsApart bool
	Development bool
	Scenarios   []Scenario
}

// Engine is a database server, by the name of its Laravel driver.
type Engine string

// The engines.
const (
	PostgreSQL Engine = "pgsql"
	MySQL      Engine = "mysql"
	MariaDB    Engine = "mariadb"
)

// Database is a database server.
type Database struct {
	Name   string
	Engine Engine
	Place  finding.Place
	// Hosts are the names that it answers to. A lone configuration file has none.
	Hosts []string
	// MaxConnections holds the server's default when Unset.
	MaxConnections Setting[int]
	Development    bool
	Scenarios      []Scenario
}

// Pooler is a connection pooler, such as PgBouncer.
type Pooler struct {
	Name        string
	Place       finding.Place
	Hosts       []string
	Development bool
	Scenarios   []Scenario
}

// MemoryLimit is one statement of PHP's memory_limit.
type MemoryLimit struct {
	// Bytes is -1 for no limit.
	Bytes Setting[int64]
	// WebOnly marks a limit that reaches only FPM or a web server's PHP, and so no worker.
	WebOnly     bool
	Development bool
	// IsStray marks a limit in a file that nothing is seen to load, or only an image with no worker.
	IsStray bool
	// InImage marks a limit that only Docker's images and containers get.
	InImage bool
}

// Monitor is something that watches the length of queues.
type Monitor struct {
	// Name is what was found, such as "queue:monitor" or "KEDA".
	Name  string
	Place finding.Place
}
