package effects

import (
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

// afterCommit closes every transaction that may be open.
const afterCommit = 1000

// listeners is the holder that grows when a job registers one.
const listeners = "the list of event listeners"

func (l *Library) eventsMethod(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "dispatch", "until", "fire":
		return l.fireEvent(c, c.Arg(0), c.Arg(1)), true
	case "forget":
		c.Emit(&Growth{Site: c.Site, Holder: listeners, Shrinks: true})
		return nil, true
	case "listen":
		c.Emit(&Growth{Site: c.Site, Holder: listeners})
		l.runLater(c)
		if len(c.Args) == 1 {
			l.listen("", c.Arg(0))
		}
		for _, event := range stringsOf(c.Arg(0)) {
			l.listen(event, c.Arg(1))
		}
		return nil, true
	case "fakefor":
		return runMuted(c), true
	case "subscribe":
		l.subscribe(c.Arg(0))
		return nil, true
	}
	return nil, false
}

// listen registers any form of listener. A closure with no event takes the one that its parameter names.
func (l *Library) listen(event string, handler program.Value) {
	if !l.booting {
		return
	}
	listener := Listener{Event: strings.ToLower(strings.TrimPrefix(event, `\`))}
	if wrapper, ok := handler.(*pending); ok {
		listener.Queued, handler = wrapper.dispatch.Object, wrapper.dispatch.Closure
	}
	switch handler := handler.(type) {
	case *program.Closure:
		listener.Closure = handler
		if event == "" {
			for _, listener.Event = range eventsOf(handler.Function.Decl) {
				l.addListener(listener)
			}
			return
		}
	case *program.Array:
		if len(handler.Entries) != 2 {
			return
		}
		for _, listener.Class = range l.program.ClassesOf(handler.Entries[0].Value) {
			listener.Method, _ = program.AsString(handler.Entries[1].Value)
		}
	default:
		name, _ := program.AsString(handler)
		name, listener.Method, _ = strings.Cut(name, "@")
		listener.Class = l.program.Named(name)
	}
	if listener.Class != nil {
		listener.Method = strings.ToLower(listener.Method)
		if listener.Method == "" {
			listener.Method = entryOf(listener.Class)
		}
	}
	if listener.Closure != nil || listener.Class != nil && listener.Class.IsConcrete() {
		l.addListener(listener)
	}
}

// entryOf returns the lower-case name of the method that runs a job or listener.
func entryOf(class *program.Class) string {
	if class.Method("handle") == nil && class.Method("__invoke") != nil {
		return "__invoke"
	}
	return "handle"
}

func (l *Library) subscribe(subscriber program.Value) {
	for _, class := range l.program.ClassesOf(subscriber) {
		method := class.Method("subscribe")
		if method == nil || !l.booting {
			continue
		}
		handlers, _ := l.Interpreter.Run(method, program.InstanceOf(class), events).Result.(*program.Array)
		if handlers == nil {
			continue
		}
		for _, entry := range handlers.Entries {
			for _, name := range stringsOf(entry.Value) {
				l.listen(entry.Key, program.StringValue(class.Name.Text+"@"+name))
			}
		}
	}
}

// fireEvent runs an event's listeners, or queues them, and its broadcast.
func (l *Library) fireEvent(c *program.Call, event, payload program.Value) program.Value {
	var result program.Value
	for _, option := range program.Options(event) {
		object, isObject := option.(*program.Object)
		if !isObject {
			name, _ := program.AsString(option)
			for _, listener := range l.listenersOf[strings.ToLower(name)] {
				l.notifyListener(c, listener, payload)
			}
			continue
		}
		deferredIf(c.Walk, object.Class.Is(framework.DispatchAfterCommit) || object.Class.Is(framework.TransactionalEvent), func() {
			for _, class := range object.Class.Lineage() {
				// A listener of a parent class does not hear of its children; one of an interface does.
				if class == object.Class || !class.IsConcrete() {
					for _, listener := range l.listenersOf[class.Name.Key] {
						c.Within(program.InCallback, &Listening{Site: c.Site}, func() { l.notifyListener(c, listener, object) })
					}
				}
			}
			if object.Class.IsConcrete() && IsBroadcast(object.Class) {
				result = l.emitDispatch(c, &Dispatch{Kind: BroadcastJob, Class: object.Class, Object: object})
			}
		})
	}
	return result
}

// IsBroadcast reports whether an event is broadcast from a queue.
func IsBroadcast(class *program.Class) bool {
	return class.Is(framework.ShouldBroadcast) && !class.Is(framework.ShouldBroadcastNow)
}

func deferredIf(w program.Walk, deferred bool, do func()) {
	if deferred {
		w.Nest(-afterCommit, program.Site{})
		defer w.Nest(afterCommit, program.Site{})
	}
	do()
}

func (l *Library) notifyListener(c *program.Call, listener Listener, event program.Value) {
	switch {
	case listener.Queued != nil:
		l.emitDispatch(c, &Dispatch{Kind: ClosureJob, Object: listener.Queued, Closure: listener.Closure, Args: []program.Value{event}})
	case listener.Class != nil && listener.Class.Is(framework.ShouldQueue):
		l.emitDispatch(c, &Dispatch{
			Kind: ListenerJob, Class: listener.Class, Object: program.InstanceOf(listener.Class),
			Method: listener.Method, Args: []program.Value{event},
		})
	case c.IsSkimming():
	case listener.Closure != nil:
		c.Invoke(listener.Closure, c.Site, event)
	default:
		waits, _ := l.declared(listener.Class, "afterCommit").(*program.Scalar)
		deferredIf(c.Walk, waits != nil && waits.IsTrue() || listener.Class.Is(framework.HandleEventsAfterCommit), func() {
			c.Method(program.InstanceOf(listener.Class), listener.Method, c.Site, program.Arg{Value: event})
		})
	}
}
