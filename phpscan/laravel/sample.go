package laravel

import (
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/phpscan/laravel/settings"
	"github.com/queuelint/queuelint/phpscan/program"
)

// hasSampleDefault reports whether the default connection comes from an example for development, or from env()'s
// fallback with no real env file in view.
func (a *App) hasSampleDefault() bool {
	isFallback := slices.ContainsFunc(a.DefaultConnection().Origins(), func(o *program.Origin) bool { return o.IsFallback })
	environment, _ := a.Settings.EnvFile.Lookup("APP_ENV")
	return isFallback && !a.hasOwnEnvFile() || a.Settings.EnvIsExample() && (isFallback || settings.IsDevelopment(environment.Value))
}

// hasOwnEnvFile is false for a .env that has only a few values for other services, and none that every app needs.
func (a *App) hasOwnEnvFile() bool {
	file := a.Settings.EnvFile
	_, hasKey := file.Lookup("APP_KEY")
	_, hasEnvironment := file.Lookup("APP_ENV")
	return file != nil && (hasKey || hasEnvironment || path.Base(file.Path) != ".env")
}

// isStandIn reports whether the default connection is not the deployed one: it is sync, or a sample that no worker is on.
func (a *App) isStandIn(c *Connection) bool {
	return c.Driver == Sync || a.hasSampleDefault() && !a.HasWorkerOn(c)
}

// isUnconfirmed reports whether a connection is the default only by a sample. A worker that names no connection follows
// the default, and confirms it only by a setting of its own. One whose connection is unknown confirms nothing.
func (a *App) isUnconfirmed(c *Connection) bool {
	name, _ := a.DefaultConnection().Text()
	return c.Name == name && a.hasSampleDefault() && !slices.ContainsFunc(a.Workers, func(w *Worker) bool {
		return w.Connection != nil && w.Connection.Driver == c.Driver && (!w.takesDefault() || !a.inheritsDefault(w))
	})
}

// inheritsDefault reports whether a worker's own environment leaves the default connection as it is.
func (a *App) inheritsDefault(w *Worker) bool {
	return slices.EqualFunc(defaultConnection(w.settings).Origins(), a.DefaultConnection().Origins(), func(x, y *program.Origin) bool { return x.Place == y.Place })
}

// selectsInVain reports whether a worker's deployment chooses the default connection by a variable that the config does
// not read. That deployment is then no sign of another default.
func (a *App) selectsInVain(w *Worker) bool {
	return w.Launcher != nil && w.Launcher.Env.Vars["QUEUE_CONNECTION"].State == deploy.Known && a.inheritsDefault(w)
}

// replacement returns the connection that is deployed in place of an unconfirmed default, on which nothing takes the
// route's queue: workers name it for that queue and for its own default queue. It may be nil.
func (a *App) replacement(r *Route) *Connection {
	if r.Connection == nil {
		return nil
	}
	taker := func(name Option, is func(*Worker) bool) int {
		return slices.IndexFunc(a.Workers, func(w *Worker) bool {
			if w.IsUnknown() || !is(w) {
				return false
			}
			queue, known := name.Or(w.Connection.Queue).Text()
			return known && slices.Contains(w.Queues, queue)
		})
	}
	i := taker(r.QueueName, func(w *Worker) bool { return !w.takesDefault() && w.Launcher != nil })
	if i < 0 || taker(r.QueueName, (*Worker).takesDefault) >= 0 || !a.isUnconfirmed(r.Connection) {
		return nil
	}
	named := a.Workers[i].Connection
	if taker(named.Queue, func(w *Worker) bool { return w.Connection.Name == named.Name }) < 0 {
		return nil
	}
	return named
}

// DefaultInDoubt says what is assumed about the default connection that a route goes by, if anything is.
func (r *Route) DefaultInDoubt() string {
	a := r.Job.app
	name, known := a.DefaultConnection().Text()
	if r.ConnectionName.IsGiven || r.Connection == nil || !known {
		return ""
	}
	if r.Connection.Name != name {
		return "the default connection here is " + name + "; " + r.Connection.Name + " is taken to be deployed, since a worker is on it"
	}
	if r.followsDevelopment() {
		return name + " is taken to be deployed, though an env file for development selects it"
	}
	return ""
}

// followsDevelopment reports whether an env file for development puts the route on a connection that no worker is on.
func (r *Route) followsDevelopment() bool {
	a := r.Job.app
	environment, _ := a.Settings.EnvFile.Lookup("APP_ENV")
	return !r.ConnectionName.IsGiven && r.Connection != nil && settings.IsDevelopment(environment.Value) && len(a.Workers) > 0 && !a.HasWorkerOn(r.Connection)
}

// MayBeTakenOnServer reports whether a worker takes the route's queue, if a server has another default connection than
// the env file for development.
func (r *Route) MayBeTakenOnServer() bool {
	return r.followsDevelopment() && slices.ContainsFunc(r.Job.app.Workers, func(w *Worker) bool { return slices.Contains(w.Queues, r.Queue) })
}

// RivalConnection returns a connection of another backend that a worker is on and whose retry_after the run may keep
// within, when only a sample puts the run on its own. It may be nil.
func (r Run) RivalConnection() *Connection {
	a := r.Job.app
	if !r.restsOnSample() {
		return nil
	}
	for _, w := range a.Workers {
		if c := w.Connection; c != nil && c.NeedsWorker() && c.Driver != r.Clock.Driver && !c.IsOutlastedBy(r.Timeout) {
			return c
		}
	}
	return nil
}

func (r Run) restsOnSample() bool {
	return r.Clock != nil && !r.ConnectionName.IsGiven && r.Job.app.isUnconfirmed(r.Clock)
}

// backendPackages maps a word in a package's name to the queue backend that it is installed for.
var backendPackages = map[string]string{"sqs": "SQS", "vapor": "SQS", "rabbitmq": "RabbitMQ"}

// RivalBackend names a backend with no retry_after that the app requires a package for, when only a sample puts the
// run on its connection. It is empty when there is none.
func (r Run) RivalBackend() (backend, requirement string) {
	a := r.Job.app
	if !r.restsOnSample() {
		return "", ""
	}
	for _, required := range a.Composer.Packages() {
		for word := range strings.SplitSeq(path.Base(required), "-") {
			if backend := backendPackages[word]; backend != "" {
				return backend, required
			}
		}
	}
	return "", ""
}

// takesByOtherDefault reports whether a worker's deployment is an alternative to one on the route's connection, runs
// wholly on another backend, and so must have that as its default.
func (a *App) takesByOtherDefault(w *Worker, r *Route) bool {
	if r.ConnectionName.IsGiven || r.Connection == nil || w.IsUnknown() || w.Launcher == nil || !w.Connection.NeedsWorker() {
		return false
	}
	if !w.listsQueueOf(r) {
		return false
	}
	// A default that is written into the config, or that the deployment sets, is known.
	if own, _ := defaultConnection(w.settings).Text(); len(a.DefaultConnection().Origins()) == 0 || !a.inheritsDefault(w) && own != w.Connection.Name {
		return false
	}
	hasAlternative, takesUnnamed := false, false
	for _, other := range a.Workers {
		isOnDefault := other.IsUnknown() || other.takesDefault() || other.Connection.Driver == r.Connection.Driver
		if !overlap(other.Scenarios, w.Scenarios) {
			hasAlternative = hasAlternative || isOnDefault && !other.IsUnknown()
		} else if isOnDefault {
			return false
		} else if unnamed, _ := other.Connection.Queue.Text(); other.Connection == w.Connection && slices.Contains(other.Queues, unnamed) {
			takesUnnamed = true
		}
	}
	return hasAlternative && takesUnnamed
}

// OtherDefault says what is assumed where a worker takes the route's job only under another default connection.
func (r *Route) OtherDefault(w *Worker) string {
	if w == nil || w.takes(r) || r.Connection == nil {
		return ""
	}
	return "in " + string(w.Scenarios[0]) + " the default connection is taken to be " + w.Connection.Name + ", since no worker there is on " + r.Connection.Name
}

// clientWords stand in the names of the packages that a queue outside the database takes.
var clientWords = []string{"redis", "horizon", "aws-sdk", "sqs", "vapor", "bref", "pheanstalk", "rabbitmq", "amqp", "queue"}

// IsLikelyOnDatabase reports whether the route's connection is a guess, and the app shows no backend for it but its
// own database.
func (r *Route) IsLikelyOnDatabase() bool {
	a := r.Job.app
	isClient := func(required string) bool {
		return slices.ContainsFunc(clientWords, func(word string) bool { return strings.Contains(required, word) })
	}
	_, cache := cacheStore(a.Settings)
	return r.IsGuess && a.isWhole() && len(a.Deployment.Redis) == 0 && cache != string(Redis) &&
		slices.ContainsFunc(a.Candidates(), (*Connection).CommitsWithData) && !slices.ContainsFunc(a.Composer.Packages(), isClient) &&
		!slices.ContainsFunc(a.ConnectionsInUse(), func(c *Connection) bool { return c.Driver != Database })
}
