package effects

import (
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

// service is one of the framework's services, whether it was reached by facade, contract, helper or container key.
type service uint8

const (
	container service = iota + 1
	artisan
	bus
	cache
	config
	database
	events
	filesystem
	httpFactory
	mailer
	// ownMailer is one that Mail::build() has made, which no other job gets.
	ownMailer
	notifier
	pdo
	queue
	redis
	rateLimiter
	request
	runningJob
	runningBatch
	scheduler
	translator
	clock
	auth
	urlGenerator
	schema
)

// serviceNames maps facades' names and container keys to services.
var serviceNames = map[string]service{
	"app": container, "artisan": artisan, "bus": bus, "cache": cache, "config": config, "db": database,
	"event": events, "events": events, "storage": filesystem, "file": filesystem, "files": filesystem,
	"filesystem": filesystem, "http": httpFactory, "mail": mailer, "mailer": mailer, "mail.manager": mailer,
	"notification": notifier, "queue": queue, "redis": redis, "request": request, "schedule": scheduler,
	"lang": translator, "translator": translator, "date": clock, "auth": auth, "url": urlGenerator,
	"ratelimiter": rateLimiter, "db.connection": database, "db.transactions": database, "schema": schema,
}

var serviceClasses = map[string]service{
	`illuminate\contracts\foundation\application`: container, framework.Application: container,
	`illuminate\contracts\container\container`: container, `illuminate\container\container`: container,
	`illuminate\contracts\bus\dispatcher`: bus, `illuminate\bus\dispatcher`: bus,
	`illuminate\contracts\bus\queueingdispatcher`: bus, `illuminate\bus\batch`: runningBatch,
	`illuminate\contracts\cache\repository`: cache, `illuminate\cache\repository`: cache,
	`illuminate\contracts\cache\factory`: cache, `illuminate\cache\cachemanager`: cache,
	`illuminate\contracts\config\repository`: config, `illuminate\config\repository`: config,
	`illuminate\database\connectioninterface`: database, `illuminate\database\connection`: database,
	`illuminate\database\databasemanager`: database, `illuminate\database\connectionresolverinterface`: database,
	`illuminate\database\capsule\manager`:    database,
	`illuminate\contracts\events\dispatcher`: events, `illuminate\events\dispatcher`: events,
	`illuminate\contracts\filesystem\filesystem`: filesystem, `illuminate\contracts\filesystem\factory`: filesystem,
	`illuminate\filesystem\filesystem`: filesystem, `illuminate\filesystem\filesystemmanager`: filesystem,
	`illuminate\http\client\factory`:   httpFactory,
	`illuminate\contracts\mail\mailer`: mailer, `illuminate\mail\mailer`: mailer, `illuminate\mail\mailmanager`: mailer,
	`illuminate\contracts\mail\factory`:             mailer,
	`illuminate\contracts\notifications\dispatcher`: notifier, `illuminate\notifications\channelmanager`: notifier,
	`illuminate\contracts\queue\queue`: queue, `illuminate\contracts\queue\factory`: queue,
	`illuminate\queue\queuemanager`: queue, `illuminate\contracts\queue\job`: runningJob,
	`illuminate\contracts\translation\translator`: translator, `illuminate\translation\translator`: translator,
	`illuminate\contracts\console\kernel`: artisan, framework.Schedule: scheduler, "pdo": pdo,
	`illuminate\cache\ratelimiter`: rateLimiter,
}

func serviceOf(class *program.Class) receiverValue {
	if class.File != nil {
		return nil
	}
	if pipelineClasses[class.Name.Key] {
		return &pipeline{method: "handle"}
	}
	s := serviceClasses[class.Name.Key]
	if name, ok := framework.FacadeName(class.Name.Key); ok {
		s = serviceNames[name]
	}
	if s == 0 {
		return nil
	}
	return s
}

type receiverValue interface {
	program.Value
	receiver
}

// Digest implements program.Value.
func (s service) Digest() program.Digest { return program.DigestOf("service").Mix(program.Digest(s)) }

// IsIndexable implements program.Indexable.
func (service) IsIndexable() {}

// selectors pick a connection, store or disk of a service.
var selectors = names("connection store disk driver tags memo mailer")

func (s service) call(l *Library, c *program.Call) (program.Value, bool) {
	if selectors[c.Name.Key] && s != queue {
		return s, true
	}
	if (s == auth || s == request) && c.Name.Key == "user" {
		return l.signedIn, true
	}
	switch s {
	case container:
		return l.containerMethod(c)
	case artisan:
		return l.artisanMethod(c)
	case bus:
		return l.busMethod(c)
	case cache:
		return cacheMethod(c)
	case config:
		return l.configMethod(c)
	case database, pdo:
		return l.databaseMethod(c)
	case events:
		return l.eventsMethod(c)
	case filesystem:
		return filesystemMethod(c)
	case httpFactory:
		return l.httpMethod(c)
	case mailer, ownMailer:
		return l.mailerMethod(c, s)
	case notifier:
		return l.notifierMethod(c)
	case queue:
		return l.queueMethod(c)
	case redis:
		return redisMethod(c)
	case rateLimiter:
		return l.rateLimiterMethod(c)
	case request:
		return requestMethod(c)
	case runningJob:
		return runningJobMethod(c)
	case runningBatch:
		return l.runningBatchMethod(c)
	case scheduler:
		return l.schedulerMethod(c)
	case clock:
		return clockStatic(c)
	}
	return sharedStateMethod(c)
}

func filesystemMethod(c *program.Call) (program.Value, bool) {
	if c.Name.Key == "path" {
		return localPath, true
	}
	if c.Name.Key == "get" || c.Name.Key == "read" || c.Name.Key == "json" {
		return &Bulk{What: FileContents, Site: c.Site}, true
	}
	return nil, false
}

var (
	wholeRequest = names("all input post json getContent toArray collect getPayload")
	requestBags  = names("query request attributes")
)

func requestMethod(c *program.Call) (program.Value, bool) {
	switch name := c.Name.Key; {
	case wholeRequest[name] && len(c.Args) == 0:
		return &Bulk{What: WholeRequest, Site: c.Site}, true
	case name == "except":
		return &Bulk{What: "whatever else the request holds", Site: c.Site}, true
	case name == "file" && len(c.Args) > 0:
		return upload{}, true
	case c.Recv == program.Value(request):
		return sharedStateMethod(c)
	}
	return nil, false
}
