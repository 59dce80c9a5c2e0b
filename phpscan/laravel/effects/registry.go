package effects

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Registry holds what the app's service providers register.
type Registry struct {
	// Routes are the Queue::route() entries by lower-case class, and Forwards the Queue::forward() ones by queue.
	Routes, Forwards map[string]QueueRoute
	// Listeners lists every registered or discovered listener.
	Listeners []Listener
	// Registrations holds the same by their class.
	Registrations map[*program.Class][]Listener
	// BetweenJobs are the callbacks that a worker runs round each job.
	BetweenJobs []*program.Closure
	// Pipes is the list that Bus::pipeThrough() puts round every job, or nil.
	Pipes program.Value

	bindings map[string][]program.Value
	// needs holds the contextual bindings.
	needs              map[need]program.Value
	shared             []string
	tagged             map[string][]string
	singletons, scoped map[string]bool
	// sharedFrom holds each new that builds a singleton.
	sharedFrom          map[program.Site]bool
	limiters            []limiter
	macros, queryMacros map[string]*program.Closure
	// channels holds what builds each named channel of notifications.
	channels map[string]*program.Closure
	// httpOptions are those of Http::globalOptions(), if hasHTTPOptions.
	httpOptions    program.Value
	hasHTTPOptions bool
	listenersOf    map[string][]Listener
	observers      map[*program.Class][]*program.Class
	modelHooks     map[*program.Class][]modelHook
	handlers       map[string]*program.Class
}

// QueueRoute sends a class's jobs to a queue, a connection or both. A field that is not given has no Site.
type QueueRoute struct{ Queue, Connection program.Field }

// Listener is a class's method or a closure that receives an event.
type Listener struct {
	// Event is the event's lower-case class or name.
	Event   string
	Class   *program.Class
	Method  string
	Closure *program.Closure
	// Queued is the wrapper of a queueable() closure.
	Queued *program.Object
}

func newRegistry() *Registry {
	return &Registry{
		Routes: map[string]QueueRoute{}, Forwards: map[string]QueueRoute{}, Registrations: map[*program.Class][]Listener{},
		bindings: map[string][]program.Value{}, needs: map[need]program.Value{}, singletons: map[string]bool{}, scoped: map[string]bool{},
		tagged: map[string][]string{}, sharedFrom: map[program.Site]bool{}, macros: map[string]*program.Closure{},
		channels: map[string]*program.Closure{}, listenersOf: map[string][]Listener{}, observers: map[*program.Class][]*program.Class{},
		queryMacros: map[string]*program.Closure{}, modelHooks: map[*program.Class][]modelHook{}, handlers: map[string]*program.Class{},
	}
}

func (l *Library) addMacro(c *program.Call, macros map[string]*program.Closure) {
	name, _ := program.AsString(c.Arg(0))
	if closure, ok := c.Arg(1).(*program.Closure); ok && l.booting {
		macros[strings.ToLower(name)] = closure
	}
}

// clone copies what may still change after boot.
func (r *Registry) clone() *Registry {
	c := *r
	c.Routes, c.Forwards, c.handlers = maps.Clone(r.Routes), maps.Clone(r.Forwards), maps.Clone(r.handlers)
	c.observers, c.modelHooks = cloneLists(r.observers), cloneLists(r.modelHooks)
	return &c
}

func cloneLists[T any](lists map[*program.Class][]T) map[*program.Class][]T {
	cloned := map[*program.Class][]T{}
	for class, list := range lists {
		cloned[class] = slices.Clone(list)
	}
	return cloned
}

func (r *Registry) addBinding(key string, concrete program.Value) {
	key = strings.ToLower(strings.TrimPrefix(key, `\`))
	r.bindings[key] = append(r.bindings[key], concrete)
}

func (r *Registry) addListener(listener Listener) {
	if !slices.Contains(r.listenersOf[listener.Event], listener) {
		r.listenersOf[listener.Event] = append(r.listenersOf[listener.Event], listener)
		r.Listeners = append(r.Listeners, listener)
		r.Registrations[listener.Class] = append(r.Registrations[listener.Class], listener)
	}
}

// Boot walks what every worker runs when it starts.
func (l *Library) Boot() *program.Summary {
	return l.Interpreter.Record(program.Site{}, func(w program.Walk) {
		for _, provider := range l.providers() {
			for _, name := range [...]string{"register", "boot"} {
				if method := provider.Method(name); method != nil {
					w.Apply(method, program.InstanceOf(provider), provider, method.Site())
				}
			}
		}
		if file := l.program.File(path.Join(l.settings.Root, "bootstrap/app.php")); file != nil {
			w.Apply(file.Main(), nil, nil, program.Site{File: file})
		}
	})
}

func (l *Library) providers() []*program.Class {
	var providers []*program.Class
	for _, class := range l.program.Classes() {
		if class.IsConcrete() && class.Is(framework.ServiceProvider) {
			providers = append(providers, class)
		}
	}
	return providers
}

func (l *Library) boot() {
	if aliases, ok := l.settings.Get("app.aliases").Value.(*program.Array); ok {
		for _, entry := range aliases.Entries {
			if class, ok := program.AsString(entry.Value); ok {
				l.program.Alias(entry.Key, class)
			}
		}
	}
	for _, provider := range l.providers() {
		l.readProvider(provider)
	}
	l.Boot()
	if l.discoversEvents() {
		l.discoverListeners()
	}

	l.booting = false
	for _, key := range l.shared {
		l.singletons[strings.ToLower(key)] = true
		bound := l.bound(strings.ToLower(key))
		for _, class := range l.program.ClassesOf(bound) {
			l.singletons[class.Name.Key] = true
		}
		for _, option := range program.Options(bound) {
			if object, ok := option.(*program.Object); ok {
				l.sharedFrom[object.Made] = true
			}
		}
	}
}

// readProvider registers what a provider lists in its properties.
func (l *Library) readProvider(provider *program.Class) {
	entries := func(property string) []program.Entry {
		if array, ok := l.declared(provider, property).(*program.Array); ok {
			return array.Entries
		}
		return nil
	}
	for _, entry := range entries("bindings") {
		l.addBinding(entry.Key, entry.Value)
	}
	for _, entry := range entries("singletons") {
		l.addBinding(entry.Key, entry.Value)
		l.shared = append(append(l.shared, entry.Key), stringsOf(entry.Value)...)
	}
	for _, entry := range entries("listen") {
		if listeners, ok := entry.Value.(*program.Array); ok {
			for _, listener := range listeners.Entries {
				l.listen(entry.Key, listener.Value)
			}
		}
	}
	for _, entry := range entries("subscribe") {
		l.subscribe(entry.Value)
	}
	for _, entry := range entries("observers") {
		l.observe(l.program.Named(entry.Key), entry.Value)
	}
}

// discoversEvents reports whether the app has event discovery on: by a provider, or by Laravel 11's bootstrap.
func (l *Library) discoversEvents() bool {
	for _, provider := range l.providers() {
		if method := provider.Method("shoulddiscoverevents"); method != nil {
			off, known := l.Interpreter.Run(method, nil).Result.(*program.Scalar)
			return !known || off.IsTrue()
		}
	}
	bootstrap := l.program.File(path.Join(l.settings.Root, "bootstrap/app.php"))
	return bootstrap == nil || bootstrap.Outline.Mentions(syntax.WordOf("configure")) && l.settings.Version.AtLeast(11, 0)
}

// discoverListeners does as Laravel's event discovery: a handle method in a Listeners folder takes the events
// that its first parameter names.
func (l *Library) discoverListeners() {
	registered := map[*program.Class]bool{}
	for _, listener := range l.Listeners {
		registered[listener.Class] = true
	}
	for _, class := range l.program.Classes() {
		if !class.IsConcrete() || registered[class] || !strings.Contains("/"+class.File.Path, "/Listeners/") {
			continue
		}
		for _, method := range class.Methods() {
			name := method.Decl.Name.Key
			if !method.IsPublic() || len(method.Decl.Params) == 0 || !strings.HasPrefix(name, "handle") && name != "__invoke" {
				continue
			}
			for _, event := range eventsOf(method.Decl) {
				l.addListener(Listener{Event: event, Class: class, Method: name})
			}
		}
	}
}

// eventsOf lists the classes that a listener's first parameter takes.
func eventsOf(decl *syntax.Func) []string {
	var keys []string
	if len(decl.Params) > 0 {
		for _, name := range decl.Params[0].Type.Names {
			if strings.Contains(name.Key, `\`) {
				keys = append(keys, name.Key)
			}
		}
	}
	return keys
}
