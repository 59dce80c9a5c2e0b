package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

var (
	modelEvents = names(`creating created updating updated saving saved deleting deleted restoring restored
		forceDeleting forceDeleted softDeleted retrieved replicating`)

	onInsert = []string{"saving", "creating", "created", "saved"}
	onUpdate = []string{"saving", "updating", "updated", "saved"}
	onLoad   = []string{"retrieved"}
	onDelete = []string{"deleting", "deleted"}
	onForce  = []string{"forcedeleting", "deleting", "deleted", "forcedeleted"}
	onUpsert = slices.Concat(onInsert, onUpdate[1:3])
)

const observedBy = `illuminate\database\eloquent\attributes\observedby`

type modelHook struct {
	event    string
	listener Listener
}

func (l *Library) observe(class *program.Class, observers program.Value) {
	for _, observer := range Flatten(observers) {
		for _, observerClass := range l.program.ClassesOf(observer) {
			if observerClass.IsConcrete() && !slices.Contains(l.observers[class], observerClass) {
				l.observers[class] = append(l.observers[class], observerClass)
			}
		}
	}
}

// addModelHook registers static::saved(fn), from a provider or from the model's own boot.
func (l *Library) addModelHook(c *program.Call) {
	l.runLater(c, program.InstanceOf(c.Class))
	hook := modelHook{event: c.Name.Key}
	switch handler := c.Arg(0).(type) {
	case *program.Closure:
		hook.listener.Closure = handler
	case *pending:
		hook.listener.Queued, hook.listener.Closure = handler.dispatch.Object, handler.dispatch.Closure
	}
	if hook.listener.Closure == nil {
		return
	}
	known := slices.ContainsFunc(l.modelHooks[c.Class], func(other modelHook) bool {
		return other.event == hook.event && other.listener.Closure.Function.Decl == hook.listener.Closure.Function.Decl
	})
	if !known {
		l.modelHooks[c.Class] = append(l.modelHooks[c.Class], hook)
	}
}

// bootModel registers what a model sets up when it is first used.
func (l *Library) bootModel(m *model) {
	if m.booted {
		return
	}
	m.booted = true
	methods := []string{"boot", "booted"}
	for _, ancestor := range m.class.Lineage() {
		if ancestor.File == nil {
			continue
		}
		methods = append(methods, "boot"+strings.ToLower(ancestor.ShortName()))
		for _, attribute := range ancestor.Attributes() {
			if attribute.Name.Key == observedBy && len(attribute.Args) > 0 {
				l.observe(m.class, l.Interpreter.Constant(ancestor, attribute.Args[0].Value))
			}
		}
	}
	for _, name := range methods {
		if method := m.class.Method(name); method != nil && !method.File.IsDependency {
			l.Interpreter.RunStatic(method, m.class)
		}
	}
}

// fireModelEvents runs the hooks, observers and mapped events of a write or a load. written is what create() or update()
// was given, or nil.
func (l *Library) fireModelEvents(c *program.Call, class *program.Class, fired []string, written program.Value) {
	if class == nil || class.File == nil || l.booting || c.IsSkimming() || strings.HasSuffix(c.Name.Key, "quietly") {
		return
	}
	l.bootModel(l.model(class))
	mapped, _ := l.declared(class, "dispatchesEvents").(*program.Array)
	if mapped == nil && len(l.modelHooks[class])+len(l.observers[class]) == 0 {
		return
	}
	if c.Name.Key == "save" {
		written = l.assignedBefore(c)
	}
	row := program.InstanceOf(class).With(l.flagsIn(class, written)...)
	fire := func(event string) {
		for _, hook := range l.modelHooks[class] {
			if hook.event == event {
				l.notifyListener(c, hook.listener, row)
			}
		}
		for _, observer := range l.observers[class] {
			if observer.Method(event) != nil {
				l.notifyListener(c, Listener{Class: observer, Method: event}, row)
			}
		}
		if entry, ok := mapped.Lookup(event); ok {
			for _, eventClass := range l.program.ClassesOf(entry.Value) {
				l.fireEvent(c, c.New(eventClass, c.Site, program.Arg{Value: row}), nil)
			}
		}
	}
	c.Within(program.InCallback, &Hook{Site: c.Site, MayInsert: slices.Contains(fired, "created"), model: class, program: l.program}, func() {
		for _, event := range fired {
			if table := l.model(class).table; event == "forcedeleted" || event == "deleted" && l.IsGoneAfter(class, &Write{Kind: Delete, Table: table}) {
				c.Within(program.InCallback, &AfterDelete{Site: c.Site, Table: table}, func() { fire(event) })
			} else {
				fire(event)
			}
		}
	})
}

// MappedEvents holds the event classes that some model names in its $dispatchesEvents.
func (l *Library) MappedEvents() map[*program.Class]bool {
	events := map[*program.Class]bool{}
	for _, class := range l.program.Classes() {
		if l.IsModel(class) {
			for _, name := range Flatten(l.declared(class, "dispatchesEvents")) {
				for _, event := range l.program.ClassesOf(name) {
					events[event] = true
				}
			}
		}
	}
	return events
}

// fireRetrieved runs a model's retrieved hooks, if a query's last call makes models of its rows.
func (l *Library) fireRetrieved(c *program.Call, q *Query) {
	name := c.Name.Key
	makesMany := loaders[name] && name != "pluck" && name != "modelkeys" || pages[name] || byOffset[name] || byKey[name]
	if l.mayHookLoads && q.Model != nil && (makesMany || firstRow[name]) && l.mayHookLoad(q.Model) {
		l.fireModelEvents(c, q.Model, onLoad, nil)
	}
}

var loadHookWords = syntax.WordsOf("retrieved observe ObservedBy")

// mayHookLoad spares booting the many models that are only read.
func (l *Library) mayHookLoad(class *program.Class) bool {
	return len(l.modelHooks[class])+len(l.observers[class]) > 0 || slices.ContainsFunc(class.Lineage(), func(ancestor *program.Class) bool {
		return ancestor.File != nil && slices.ContainsFunc(loadHookWords, ancestor.File.Outline.Mentions)
	})
}

// stateWords end the names of the columns that hooks choose by.
var stateWords = names("status state type kind")

// flagsIn lists the values that a hook is sure to read back, and is likely to choose by.
func (l *Library) flagsIn(class *program.Class, values program.Value) []program.Field {
	if array, ok := values.(*program.Array); !ok || array.IsOpen {
		return nil
	}
	return slices.DeleteFunc(columnsOf(values), func(column program.Field) bool {
		m := l.model(class)
		if !program.IsFixed(column.Value) || m.attribute(column.Name).isComputed() || l.mayAlterBeforeSave(class, column.Name) {
			return true
		}
		scalar, isScalar := column.Value.(*program.Scalar)
		if isScalar && scalar.Kind == program.Bool {
			return false
		}
		// A cast turns a string into something else, and leaves an enum's case as it is.
		return !stateWords[naming.LastWord(column.Name)] || isScalar && (scalar.Kind != program.String || l.castOf(m, column.Name) != nil)
	})
}

// mayAlterBeforeSave reports whether a hook that runs before the write may change a column.
func (l *Library) mayAlterBeforeSave(class *program.Class, column string) bool {
	var hooks []*program.Function
	for _, event := range []string{"saving", "creating", "updating"} {
		for _, hook := range l.modelHooks[class] {
			if hook.event == event {
				hooks = append(hooks, hook.listener.Closure.Function)
			}
		}
		for _, observer := range l.observers[class] {
			if method := observer.Method(event); method != nil {
				hooks = append(hooks, method)
			}
		}
	}
	return slices.ContainsFunc(hooks, func(hook *program.Function) bool { return mayAlter(hook, column) })
}

// mayAlter reports whether a hook assigns to a column, or lets other code at its row.
func mayAlter(hook *program.Function, column string) bool {
	alters := false
	hook.Inspect(func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Assign:
			target, _ := node.Target.(*syntax.Prop)
			alters = alters || target != nil && (target.Name.Text == column || target.Dynamic != nil)
		case *syntax.Prop:
			if _, ofVariable := node.Recv.(*syntax.Var); ofVariable {
				return false
			}
		case *syntax.MethodCall:
			if _, ofVariable := node.Recv.(*syntax.Var); ofVariable && plainOnModel[node.Name.Key] {
				return false
			}
		case *syntax.Var:
			alters = alters || len(hook.Decl.Params) > 0 && node.Name == hook.Decl.Params[0].Name
		}
		return !alters
	})
	return alters
}

// withoutGiven returns a row after a call that may change the values which its hook was given.
func withoutGiven(row *program.Object) *program.Object {
	for _, field := range row.Fields {
		if field != insertedMark && row.Class.Property(field.Name) == nil {
			row = row.With(program.Field{Name: field.Name, Value: program.Doubted(field.Value), Site: field.Site})
		}
	}
	return row
}

// ObserverMethods lists the model events that a queued observer handles, or nothing for any other class.
func (l *Library) ObserverMethods(class *program.Class) []string {
	var methods []string
	if class.Is(framework.ShouldQueue) && class.Method("handle") == nil {
		for _, method := range class.Methods() {
			if modelEvents[method.Decl.Name.Key] && len(method.Decl.Params) > 0 {
				methods = append(methods, method.Decl.Name.Key)
			}
		}
	}
	return methods
}

// IsJustInserted reports whether a value is a row that the code at a site has made, or is told of as an observer's created().
func (l *Library) IsJustInserted(v program.Value, at program.Site) bool {
	row, ok := v.(*program.Object)
	if !ok || isInserted(row) {
		return ok
	}
	// A row that a relation or a query gave has a source.
	return row.Source == nil && slices.ContainsFunc(at.File.Functions(), func(fn *program.Function) bool {
		isRow := func(name syntax.Name) bool { return name.Key == row.Class.Name.Key }
		return fn.Decl.Name.Key == "created" && fn.Decl.Encloses(at.Span) &&
			len(fn.Decl.Params) == 1 && slices.ContainsFunc(fn.Decl.Params[0].Type.Names, isRow) && l.IsModel(row.Class)
	})
}
