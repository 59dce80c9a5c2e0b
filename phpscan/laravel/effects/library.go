// Package effects gives Laravel's calls their meaning for the interpreter: which are queries, requests, writes
// and dispatches, and what they return.
package effects

import (
	"maps"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/laravel/settings"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Library is a program.Library for one app.
type Library struct {
	*Registry
	Interpreter *program.Interpreter
	// Constructions lists where the walks so far have seen each queued class constructed.
	Constructions map[*program.Class][]program.Site

	program  *program.Program
	settings *settings.Settings
	composer *framework.Composer
	// booting is set while service providers run, which is when registrations count.
	booting bool
	// inTask is set while a callback of the scheduler runs.
	inTask bool
	// mayHookLoads says that some code names the event which a model fires when it is loaded.
	mayHookLoads bool
	// signedIn is the user of a request. It is nil in a worker, and where the model is not known.
	signedIn program.Value

	resolved map[string]program.Value
	models   map[*program.Class]*model
	isModel  map[*program.Class]bool
	// readFrom holds the first model that was met for each table.
	readFrom map[string]*model
	commands map[string]*program.Class
	services map[*program.Class]construction
	locals   map[*syntax.Func]locals
	// aside walks the commands of commandRuns.
	aside       *Library
	commandRuns map[*program.Class][]program.Visit
}

// New runs the app's service providers, and returns a library that knows what they registered.
func New(app *settings.Settings, composer *framework.Composer) *Library {
	registry := newRegistry()
	boot := newLibrary(app, composer, registry)
	boot.booting = true
	boot.boot()
	// What was walked before the registrations were complete must not be remembered.
	return newLibrary(app, composer, registry)
}

// Fork returns a library with the same registrations and an interpreter of its own, for use on another goroutine.
func (l *Library) Fork() *Library {
	return newLibrary(settings.New(l.settings.Sources), l.composer, l.clone())
}

// Learn takes over what a fork has found out.
func (l *Library) Learn(fork *Library) {
	for class, sites := range fork.Constructions {
		l.Constructions[class] = append(l.Constructions[class], sites...)
	}
	for class, is := range fork.isModel {
		l.isModel[class] = is || l.isModel[class]
	}
	maps.Copy(l.Routes, fork.Routes)
}

func newLibrary(app *settings.Settings, composer *framework.Composer, registry *Registry) *Library {
	l := &Library{
		Constructions: map[*program.Class][]program.Site{},
		mayHookLoads:  app.Program.Mentions("retrieved"),
		Registry:      registry, program: app.Program, settings: app, composer: composer,
		resolved: map[string]program.Value{}, models: map[*program.Class]*model{}, isModel: map[*program.Class]bool{},
		readFrom: map[string]*model{}, services: map[*program.Class]construction{}, locals: map[*syntax.Func]locals{},
	}
	l.Interpreter = program.NewInterpreter(app.Program, l, program.AllPaths)
	return l
}

// Call implements program.Library.
func (l *Library) Call(c *program.Call) (program.Value, bool) {
	c.SortNamed(framework.Parameters)
	switch c.Form {
	case program.FunctionForm:
		return l.function(c)
	case program.StaticForm:
		return l.static(c)
	case program.NewForm:
		return l.construct(c)
	}
	return l.method(c)
}

// receiver is one of this package's values that has methods.
type receiver interface {
	call(l *Library, c *program.Call) (program.Value, bool)
}

var _ = []receiver{
	service(0), message{}, upload{}, response{}, document{}, workbook{}, rate{}, scheduledTask{}, &Bulk{}, &Client{}, &Moment{}, &Query{}, &Rows{}, &accessor{}, &contextual{}, &decorated{},
	&gathered{}, &inputBag{}, &onConnection{}, &pending{}, &pipeline{}, &proxy{}, &sdk{}, &statement{},
}

func (l *Library) method(c *program.Call) (program.Value, bool) {
	if recv, ok := c.Recv.(receiver); ok {
		return recv.call(l, c)
	}
	if l.notify(c) {
		return nil, true
	}
	object, ok := c.Recv.(*program.Object)
	if !ok {
		return l.unknownReceiver(c)
	}
	switch class := object.Class; {
	case class.Name.Key == nextStage:
		c.Emit(&Proceed{Site: c.Site})
		return nil, true
	case class.Name.Key == nextPipe:
		return c.Arg(0), true
	case l.isModelCall(class, c.Name.Key, instanceMethods):
		return l.modelMethod(c, object)
	case class.Is(framework.PrettusRepository):
		return l.repositoryMethod(c, object), true
	case class.Is(framework.Manager) && class.File != nil && !managerOwn[c.Name.Key]:
		return managerMethod(c, object), true
	case class.Is(framework.Request) && c.Name.Key == "user":
		return l.signedIn, true
	case class.Is(framework.Request):
		return madeRequestMethod(c, object)
	case class.Is(framework.GuzzleClient):
		return l.inheritedClientMethod(c, object)
	case class.Is(framework.ServiceProvider):
		if key, _ := program.AsString(c.Arg(1)); c.Name.Key == "mergeconfigfrom" && strings.HasPrefix(key, "queue.") {
			c.Emit(&SettingChange{Site: c.Site, What: Config, Key: key})
		}
		return nil, false
	case runsSpreadsheet[c.Name.Key] && isSpreadsheet(class):
		l.runSpreadsheet(c, object)
		return nil, true
	case (c.Name.Key == "option" || c.Name.Key == "argument") && class.Is(framework.Command):
		return readInput(c, object), true
	case commandCallers[c.Name.Key] && class.Is(framework.Command):
		l.runCommand(c)
		return nil, true
	}
	if v, ok := l.queueable(c, object); ok {
		return v, true
	}
	if object.Class.File == nil {
		return l.libraryObject(c, object)
	}
	return nil, false
}

func (l *Library) static(c *program.Call) (program.Value, bool) {
	class := c.Class
	if s := serviceOf(class); s != nil {
		c.Recv = s
		return s.call(l, c)
	}
	if v, ok := l.staticDispatch(c); ok {
		return v, true
	}
	if l.isModelCall(class, c.Name.Key, staticMethods) {
		return l.modelStatic(c)
	}
	if target := l.facadeTarget(class); target != nil {
		return c.Method(target, c.Name.Text, c.Site, c.Args...).Result, true
	}
	return l.libraryStatic(c)
}

// libraryStatic evaluates a static call on a class of a well-known package.
func (l *Library) libraryStatic(c *program.Call) (program.Value, bool) {
	switch key := c.Class.Name.Key; {
	case isClock(key):
		return clockStatic(c)
	case c.Class.Is(framework.Collection) || key == framework.LazyCollection:
		return l.collectionStatic(c)
	case key == `illuminate\support\str` && freshFunctions[c.Name.Key], key == `ramsey\uuid\uuid` && uniqueIDs[c.Name.Key]:
		return Fresh{IsUnique: uniqueIDs[c.Name.Key]}, true
	case key == framework.Request && c.Name.Key == "createfrom":
		// It copies the input into the request that it is given.
		c.SetArg(1, program.InstanceOf(c.Class))
	case key == `illuminate\support\arr` || key == "arr":
		return l.arrStatic(c)
	case settings.ReadsEnv(c):
		return l.readEnv(c), true
	case key == attributeClass:
		return newAccessor(c), true
	case (c.Name.Key == "collection" || c.Name.Key == "collect") && (c.Class.Is(framework.JSONResource) || c.Class.Is(framework.SpatieData)):
		if rows, ok := c.Arg(0).(*Rows); ok {
			return rows.mappedTo(l, program.InstanceOf(c.Class)), true
		}
	case c.Name.Key == "stripe" && key == `laravel\cashier\cashier`:
		return sdkOf(l.program.Named(`Stripe\StripeClient`)), true
	case c.Name.Key == "macro" && (c.Class.Is(framework.EloquentBuilder) || c.Class.Is(framework.QueryBuilder)):
		l.addMacro(c, l.queryMacros)
		return nil, true
	case key == "pdf" || strings.HasSuffix(key, `\pdf`):
		return document{}, true
	case key == `maatwebsite\excel\facades\excel` || key == "excel":
		l.runSpreadsheet(c, c.Arg(0))
		return excelResult(c), true
	case key == `phpoffice\phpspreadsheet\iofactory` && c.Name.Key == "load", key == `league\csv\reader`:
		return workbook{}, true
	case key == limitClass:
		return rate{isNone: c.Name.Key == "none"}, true
	case key == symfonyFactory:
		return symfonyClient(c), true
	case strings.HasPrefix(key, framework.Middleware):
		return libraryMiddleware(c), true
	}
	if kit := sdkOf(c.Class); kit != nil {
		return kit.call(l, c)
	}
	return nil, false
}

// libraryObject evaluates a method of a class that the project does not declare.
func (l *Library) libraryObject(c *program.Call, object *program.Object) (program.Value, bool) {
	if kit := sdkOf(object.Class); kit != nil {
		return kit.call(l, c)
	}
	return l.unknownReceiver(c)
}

// unknownReceiver evaluates the few methods whose name says enough.
func (l *Library) unknownReceiver(c *program.Call) (program.Value, bool) {
	if column, ok := c.Recv.(Column); ok {
		if enum := l.enumIn(column); enum != nil && enum.Method(c.Name.Key) != nil {
			return orColumn(c.Method(program.InstanceOf(enum), c.Name.Text, c.Site, c.Args...).Result, program.Derive(column)), true
		}
		if date := shiftedDate(c, column); date != nil {
			return date, true
		}
	}
	if c.Name.Key == "getcontent" && len(c.Args) == 0 {
		if object, ok := c.Recv.(*program.Object); ok && strings.HasSuffix(object.Class.Name.Key, `\uploadedfile`) {
			return &Bulk{What: FileContents, Site: c.Site}, true
		}
	}
	if c.Name.Key == "command" && strings.HasPrefix(program.PatternOf(c.Arg(0)), "queue:") {
		return l.schedulerMethod(c)
	}
	if c.Name.Key == "pluck" {
		return &Rows{IsOfScalars: true}, true
	}
	if overElements[c.Name.Key] {
		var mapped program.Value
		c.Within(program.InLoop, nil, func() { mapped = c.InvokeClosures(l.Interpreter.Element(c.Recv)) })
		if _, makesObjects := program.As[*program.Object](mapped); makesObjects && c.Name.Key == "map" {
			return &Rows{Element: mapped}, true
		}
		return program.Derive(c.Recv), true
	}
	return nil, false
}

func (l *Library) construct(c *program.Call) (program.Value, bool) {
	class := c.Class
	if middlewareParameters(class) != nil && class.Method("__construct") == nil {
		return constructedMiddleware(c, &program.Object{Class: class, IsExact: true, Made: c.Site}), true
	}
	if class.File != nil {
		if class.Is(framework.ShouldQueue) && !c.IsByContainer() {
			l.Constructions[class] = append(l.Constructions[class], c.Site)
		}
		if class.Is(framework.GuzzleClient) && class.Method("__construct") == nil && !c.IsByContainer() {
			return withInheritedClient(c, &program.Object{Class: class, IsExact: true, Made: c.Site}), true
		}
		return nil, false
	}
	switch key := class.Name.Key; {
	case key == framework.GuzzleClient:
		return guzzleClient(c), true
	case key == framework.PendingRequest:
		return &Client{Kind: HTTPFacade, Limit: LimitUnset, Made: c.Site}, true
	case key == framework.Request:
		return newRequest(c), true
	case key == framework.PendingDispatch:
		return l.dispatch(c, program.Options(c.Arg(0)), ViaDispatch, nil), true
	case key == attributeClass:
		return newAccessor(c), true
	case class.Is(framework.Collection) || key == framework.LazyCollection:
		return l.collect(c, class.Is(framework.EloquentCollection)), true
	case isClock(key):
		return newClock(c), true
	case pipelineClasses[key] || key == framework.Application || serviceClasses[key] == httpFactory:
		return serviceOf(class), true
	case key == "pdo":
		return pdo, true
	case key == `rap2hpoutre\fastexcel\fastexcel`:
		return workbook{}, true
	case messageClasses[key]:
		return newMessage(c), true
	case key == `guzzlehttp\pool`:
		l.sendPool(c)
		return nil, true
	}
	return nil, false
}

// Typed implements program.Library.
func (l *Library) Typed(class *program.Class, element program.Value) program.Value {
	if v := l.bound(class.Name.Key); v != nil {
		return v
	}
	if s := serviceOf(class); s != nil {
		return s
	}
	switch {
	case class.Is(framework.EloquentBuilder) || class.Is(framework.QueryBuilder) || class.Is(framework.Relation):
		query := &Query{IsUntraced: true}
		if object, ok := element.(*program.Object); ok {
			query = l.queryOn(object.Class)
			query.IsUntraced = true
		}
		if class.File != nil {
			query.builder = class
		}
		return query
	case class.File != nil:
		return nil
	case class.Is(framework.Collection) || class.Name.Key == framework.LazyCollection || class.Is(framework.Paginator):
		return &Rows{Element: element, Shape: shapeOfClass(class)}
	}
	if kind, ok := clientClasses[class.Name.Key]; ok {
		return &Client{Kind: kind, Limit: LimitUnknown}
	}
	return nil
}

// Element implements program.Library.
func (l *Library) Element(v program.Value) program.Value {
	switch v := v.(type) {
	case *Rows:
		return v.Element
	case *program.Object:
		// A collection class of the project.
		if items, ok := v.Get("items"); ok {
			return l.Interpreter.Element(items)
		}
	}
	return nil
}

// Property implements program.Library.
func (l *Library) Property(w program.Walk, recv program.Value, name string, at program.Site) (program.Value, bool) {
	switch recv := recv.(type) {
	case *Rows:
		return recv.proxy(name), true
	case *proxy:
		var read program.Value
		w.Within(program.InLoop, recv.rows.Paging, func() { read = w.Property(recv.rows.Element, name, at) })
		return recv.result(l, read), true
	case service:
		if named := serviceNames[name]; recv == container && named != 0 {
			return named, true
		}
		if recv == runningBatch && name == "cancelledAt" {
			w.Emit(&CancellationCheck{Site: at})
		}
		// The bags of the request: query, headers and the like.
		if recv == request && requestBags[name] {
			return request, true
		}
	case *Moment:
		if name == "totalSeconds" && recv.IsKnown {
			return program.NumberValue(recv.Seconds), true
		}
		return Fresh{}, true
	case *sdk:
		return recv.at(name), true
	case *program.Object:
		switch class := recv.Class; {
		case l.IsModel(class):
			return l.attribute(w, recv, name, at), true
		case name == "app" && (class.Is(framework.ServiceProvider) || class.File == nil):
			return container, true
		case name == "job" && class.Is(framework.InteractsWithQueue):
			return runningJob, true
		case class.Name.Key == framework.Request && !otherBags[name] && lacksInput(recv, name):
			return program.NullValue(), true
		case class.File == nil:
			if kit := sdkOf(class); kit != nil {
				return kit.at(name), true
			}
		}
	}
	return nil, false
}

// Store implements program.Library.
func (l *Library) Store(w program.Walk, store program.Store) bool {
	switch object := store.Object; {
	case object == nil || l.isSingleton(object):
		noteGrowth(w, store)
	case l.IsModel(object.Class) && object.Class.Property(store.Name) == nil:
		l.assignAttribute(w, store)
		// A value that a hook was given must make way.
		_, isGiven := object.Field(store.Name)
		return !isGiven
	}
	return false
}

func hasAttribute(class *program.Class, key string) bool {
	for _, attribute := range class.Attributes() {
		if attribute.Name.Key == key {
			return true
		}
	}
	return false
}
