package laravel

import (
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/settings"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Driver is a queue backend.
type Driver string

// The drivers that rules tell apart.
const (
	Sync       Driver = "sync"
	Redis      Driver = "redis"
	Database   Driver = "database"
	SQS        Driver = "sqs"
	Beanstalkd Driver = "beanstalkd"
)

var (
	workerless  = []Driver{Sync, "deferred", "background", "null"}
	knownQueues = []Driver{Redis, Database, SQS, Beanstalkd, "rabbitmq", "mongodb", "sqs-fifo"}
)

// Connection is one entry of queue.connections, as one process sees it.
type Connection struct {
	Name string
	// Driver is empty when it is unknown.
	Driver Driver
	// Place is zero for a connection of the framework's own config.
	Place finding.Place
	// Queue is the default queue. RetryAfter has no value for a driver without that clock.
	Queue, RetryAfter, AfterCommit Option

	settings *settings.Settings
	config   settings.Setting
	// store is equal for connections whose queues of one name are one queue.
	store string
}

type connectionKey struct {
	settings *settings.Settings
	name     string
}

// NeedsWorker reports whether jobs sent here wait for a worker.
func (c *Connection) NeedsWorker() bool { return !slices.Contains(workerless, c.Driver) }

// Redelivers reports whether retry_after decides when a running job is handed out again.
func (c *Connection) Redelivers() bool { return c.RetryAfter.Value != nil || c.RetryAfter.IsGiven }

// ConnectionNames lists the configured connections, and reports whether that is all of them.
func (a *App) ConnectionNames() ([]string, bool) { return a.Settings.Get("queue.connections").Keys() }

// MayBeAddedAtBoot reports whether a provider, the app's or that of a package of the same name, may configure a
// connection that config/queue.php lacks.
func (a *App) MayBeAddedAtBoot(name string) bool {
	for change := range effectsIn[*effects.SettingChange](a.Boot) {
		if matched, _ := path.Match(change.Key, "queue.connections."+name); matched || slices.Contains([]string{"queue", "queue.connections"}, change.Key) {
			return true
		}
	}
	packages := a.Composer.Packages()
	// A driver's package brings a connection of its own name.
	if slices.ContainsFunc(packages, func(required string) bool { return strings.HasSuffix(required, "-queue-"+name) }) {
		return true
	}
	owner, _, isPrefixed := strings.Cut(name, "-")
	return isPrefixed && slices.ContainsFunc(packages, func(required string) bool {
		return strings.HasSuffix(required, "-"+owner) || path.Base(required) == owner
	}) &&
		!slices.ContainsFunc(a.Candidates(), func(c *Connection) bool { return c.Name == owner })
}

// changeAtBoot returns a provider's change to exactly this setting, or nil.
func (a *App) changeAtBoot(what, key string) *effects.SettingChange {
	for change := range effectsIn[*effects.SettingChange](a.Boot) {
		if change.What == what && change.Key == key {
			return change
		}
	}
	return nil
}

// plainQueue returns a queue's name without the address and the suffix that SQS adds.
func (c *Connection) plainQueue(name string) string {
	if c == nil || c.Driver != SQS {
		return name
	}
	suffix, _ := c.config.Key("suffix").Text("")
	return strings.TrimSuffix(name[strings.LastIndexByte(name, '/')+1:], suffix)
}

// DefaultConnection is queue.default.
func (a *App) DefaultConnection() Option { return defaultConnection(a.Settings) }

func defaultConnection(s *settings.Settings) Option {
	return fromConfig(s.Get("queue.default"), "queue.default", Option{Value: program.StringValue("null")})
}

// followsDefault reports whether a connection's name is read from queue.default or from the variable behind it, and so
// changes with it on a server.
func (a *App) followsDefault(name Option) bool {
	origins := name.Origins()
	if len(origins) == 0 {
		return false
	}
	standard := a.DefaultConnection()
	given, _ := name.Text()
	fallback, _ := standard.Text()
	return given == fallback && slices.ContainsFunc(origins, func(origin *program.Origin) bool {
		isSame := func(other *program.Origin) bool { return other.Place == origin.Place && other.Note == origin.Note }
		return !origin.Place.IsZero() && origin.Place == standard.Place || slices.ContainsFunc(standard.Origins(), isSame)
	})
}

// connection returns the connection that an option names, or nil if it is unknown or not configured.
func (a *App) connection(s *settings.Settings, name Option) *Connection {
	text, known := name.Text()
	if !known {
		return nil
	}
	key := connectionKey{s, text}
	if c, cached := a.connections[key]; cached {
		return c
	}
	a.connections[key] = nil
	a.connections[key] = a.readConnection(s, text)
	return a.connections[key]
}

func (a *App) readConnection(s *settings.Settings, name string) *Connection {
	config := s.Get("queue.connections").Key(name)
	if name == "null" && config.IsAbsent {
		return &Connection{Name: name, Driver: "null", settings: s}
	}
	if _, isArray := config.Value.(*program.Array); !isArray {
		return nil
	}
	driver, _ := config.Key("driver").Text("")
	if driver == "failover" {
		// Jobs go to the first connection while it works, and a worker takes from no other.
		return a.connection(s, Option{Value: config.Key("connections").Key("0").Value})
	}
	c := &Connection{
		Name: name, Driver: Driver(driver), Place: config.Place, settings: s, config: config,
		Queue:       fromConfig(config.Key("queue"), "the connection's queue", Option{Value: program.StringValue("default")}),
		AfterCommit: fromConfig(config.Key("after_commit"), "after_commit", Option{Value: program.BoolValue(false)}),
		store:       name,
	}
	if change := a.changeAtBoot(effects.Config, "queue.connections."+name+".after_commit"); change != nil {
		c.AfterCommit = Option{IsGiven: true, Place: change.Place(), Source: "after_commit", Reason: "a provider sets it"}
	}
	switch c.Driver {
	case Redis:
		c.store = c.RedisTarget().identity()
	case Database:
		table, _ := config.Key("table").Text("jobs")
		c.store = "database " + c.databaseName() + " " + table
	case Beanstalkd:
		host, _ := config.Key("host").Text("localhost")
		c.store = "beanstalkd " + host
	default:
		return c
	}
	if !a.Version.AtLeast(5, 3) {
		c.RetryAfter = Option{IsGiven: true, Place: c.Place, Source: "retry_after", Reason: "Laravel has it, and a worker's timeout, only from 5.3"}
		return c
	}
	retryAfter := config.Key("retry_after")
	if change := a.changeAtBoot(effects.Config, "queue.connections."+name+".retry_after"); change != nil {
		c.RetryAfter = Option{IsGiven: true, Place: change.Place(), Source: "retry_after", Reason: "a provider sets it"}
		return c
	}
	// Horizon's driver takes an explicit null to mean never.
	if c.Driver != Redis || !program.IsNull(retryAfter.Value) || s.File("horizon") == nil {
		c.RetryAfter = fromConfig(retryAfter, "retry_after", byDefault(60, "the driver's default, since the connection has no retry_after"))
	}
	return c
}

func (c *Connection) databaseName() string {
	fallback, _ := c.settings.Get("database.default").Text("")
	name, _ := c.config.Key("connection").Text(fallback)
	return name
}

// CommitsWithData reports whether a push is part of the app's own database transaction.
func (c *Connection) CommitsWithData() bool {
	main, _ := c.settings.Get("database.default").Text("")
	return c.Driver == Database && c.databaseName() == main
}

// Candidates lists the connections that an app whose default is sync may be deployed with.
func (a *App) Candidates() []*Connection {
	names, _ := a.ConnectionNames()
	var candidates []*Connection
	for _, name := range names {
		c := a.connection(a.Settings, Option{Value: program.StringValue(name)})
		if c != nil && c.NeedsWorker() && !slices.Contains(candidates, c) {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

// ConnectionsInUse lists the connections that jobs are sent to or workers take from, once each.
func (a *App) ConnectionsInUse() []*Connection {
	var used []*Connection
	add := func(c *Connection) {
		if c != nil && c.NeedsWorker() && !slices.ContainsFunc(used, func(other *Connection) bool { return other.Name == c.Name }) {
			used = append(used, c)
		}
	}
	for _, worker := range a.Workers {
		add(worker.Connection)
	}
	for route := range a.Routes() {
		add(route.Connection)
	}
	return used
}
