package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Code that no job reaches is read only if its file mentions a queued class, an event with a queued listener, or
// one of a trigger's words beside one of its companions.
var fileTriggers = []struct{ words, companions string }{
	{words: "dispatch dispatchIf dispatchUnless withChain ShouldQueue beginTransaction saveOrFail updateOrFail deleteOrFail"},
	{"queueable", "listen saved saving created creating updated updating deleted deleting"},
	{"transaction", "DB getConnection connection ConnectionInterface DatabaseManager app resolve"},
	{"batch chain bulk", "Bus"},
	{"queue later onQueue queueOn laterOn push pushOn bulk", "Mail Mailer Artisan"},
	{"push pushOn later laterOn bulk", "Queue"},
	{"delay onQueue onConnection", "notify Notification Mail"},
	{"command job exec", "Schedule withSchedule"},
}

// In such a file, a function is skimmed if it mentions a trigger's word or one of these, which catch an object that
// was made elsewhere.
const functionTriggers = "notify send event broadcast"

// chainedCalls are further calls whose statements a skim evaluates in full.
const chainedCalls = `dispatchSync dispatch_sync dispatchNow dispatch_now dispatchAfterResponse notifyNow sendNow
	onConnection delay afterCommit commit rollBack handle chunk chunkById chunkByIdDesc`

// opener is the call that leaves a transaction open.
const opener = "begintransaction"

// queuedClasses lists the concrete classes whose ancestry says that they go to a queue.
func (a *App) queuedClasses() []*program.Class {
	var queued []*program.Class
	for _, file := range a.Program.AllFiles() {
		for _, class := range file.Classes() {
			if class.IsConcrete() && (class.Is(framework.ShouldQueue) && !isPlainEvent(class) || effects.IsBroadcast(class)) {
				queued = append(queued, class)
			}
		}
	}
	return queued
}

// isPlainEvent recognises an event with nothing for a worker to run. ShouldQueue on it does nothing.
func isPlainEvent(class *program.Class) bool {
	return class.Is(framework.EventDispatchable) && !class.Is(framework.BusDispatchable) && class.Parent() == nil &&
		class.Method("handle") == nil && class.Method("__invoke") == nil
}

// unqueuedWithOptions lists the notifications and mailables that may have an option of the queue's, and lack ShouldQueue.
func (a *App) unqueuedWithOptions() []*program.Class {
	setters := syntax.WordsOf("onQueue onConnection viaQueues viaConnections withDelay", queueName, connection, delay)
	maySet := func(class *program.Class) bool {
		return class.File != nil && !class.File.IsDependency && slices.ContainsFunc(setters, class.File.Outline.Mentions)
	}
	return slices.DeleteFunc(slices.Clone(a.Program.Classes()), func(class *program.Class) bool {
		if !class.Is(framework.Notification) && !class.Is(framework.Mailable) || class.Is(framework.ShouldQueue) {
			return true
		}
		declares := func(option string) bool { return class.Property(option) != nil }
		return !slices.ContainsFunc(class.Lineage(), maySet) && !slices.ContainsFunc(wishedOptions, declares)
	})
}

// triggerSet maps each trigger word to its companions. A word with none triggers alone.
type triggerSet map[syntax.Word][]syntax.Word

func newTriggerSet(classes []*program.Class) triggerSet {
	set := triggerSet{}
	for _, trigger := range fileTriggers {
		for _, word := range syntax.WordsOf(trigger.words) {
			set[word] = append(set[word], syntax.WordsOf(trigger.companions)...)
		}
	}
	for _, class := range classes {
		set[syntax.WordOf(class.ShortName())] = nil
	}
	return set
}

// in lists the triggers that a file mentions.
func (s triggerSet) in(file *program.File) []syntax.Word {
	var found []syntax.Word
	for _, word := range file.Outline.Words() {
		companions, is := s[word]
		if is && (len(companions) == 0 || slices.ContainsFunc(companions, file.Outline.Mentions)) && !isBrowserEvent(word, file) {
			found = append(found, word)
		}
	}
	return found
}

var dispatchWord = syntax.WordOf("dispatch")

// isBrowserEvent recognises Livewire's $this->dispatch(), which queues nothing.
func isBrowserEvent(word syntax.Word, file *program.File) bool {
	isComponent := func(class *program.Class) bool { return class.Is(framework.LivewireComponent) }
	return word == dispatchWord && slices.ContainsFunc(file.Classes(), isComponent) && file.CallsOnlyOnThis("dispatch")
}

// walkTriggers walks every function that may dispatch a job, open a transaction or schedule a worker.
func (a *App) walkTriggers(queued []*program.Class, all bool) {
	classes := slices.Clone(queued)
	for _, listener := range a.library.Listeners {
		if listener.Queued != nil || listener.Class != nil && listener.Class.Is(framework.ShouldQueue) {
			classes = append(classes, a.Program.Named(listener.Event))
		}
	}
	classes = append(classes, a.unqueuedWithOptions()...)
	triggers, verbs := newTriggerSet(classes), syntax.WordsOf(functionTriggers)
	wanted := map[string]bool{}
	calls := functionTriggers + " " + chainedCalls
	for _, trigger := range fileTriggers {
		calls += " " + trigger.words
	}
	for name := range strings.FieldsSeq(strings.ToLower(calls)) {
		wanted[name] = true
	}
	for _, class := range classes {
		wanted[strings.ToLower(class.ShortName())] = true
	}
	for _, wrapper := range a.transactionWrappers(triggers) {
		triggers.addCallOf(wrapper)
		wanted[syntax.LastSegment(wrapper.Decl.Name.Key)] = true
	}
	var relays []*program.Function
	for _, file := range a.Program.Files() {
		words := triggers.in(file)
		if len(words) == 0 && !all {
			continue
		}
		words = withLocalNames(file, append(words, verbs...), wanted)
		functions := file.Functions()
		for _, class := range a.Program.AnonymousClasses(file) {
			functions = append(functions, class.OwnMethods()...)
		}
		for _, fn := range functions {
			if all || slices.ContainsFunc(words, fn.Decl.Mentions) || mayRunInjected(fn, words) {
				if summary := a.skimmer.Skim(fn, wanted, opener); relaysData(summary) {
					relays = append(relays, fn)
				}
			}
			if all {
				a.skimmer.Run(fn, nil)
			}
		}
	}
	a.skimCallers(relays, wanted)
}

var handleWord = syntax.WordOf("handle")

// mayRunInjected reports whether a function may call handle() on a job that only its parameter names.
func mayRunInjected(fn *program.Function, triggers []syntax.Word) bool {
	isTrigger := func(name syntax.Name) bool { return slices.Contains(triggers, syntax.WordOf(name.Text)) }
	return fn.Decl.Mentions(handleWord) &&
		slices.ContainsFunc(fn.Decl.Params, func(param *syntax.Param) bool { return slices.ContainsFunc(param.Type.Names, isTrigger) })
}

// withLocalNames adds the further words by which a file's functions may reach a trigger.
func withLocalNames(file *program.File, words []syntax.Word, wanted map[string]bool) []syntax.Word {
	for _, alias := range file.Tree().Aliases {
		if slices.Contains(words, alias.Of) {
			words = append(words, alias.As)
		}
	}
	for _, fn := range file.Functions() {
		// Only its callers tell which kind of collection it hands over, and how large.
		if fn.Owner != nil && takesCollection(fn) && slices.ContainsFunc(words, fn.Decl.Mentions) {
			words, wanted[fn.Decl.Name.Key] = append(words, syntax.WordOf(fn.Decl.Name.Text)), true
		}
	}
	return words
}

func takesCollection(fn *program.Function) bool {
	return slices.ContainsFunc(fn.Decl.Params, func(param *syntax.Param) bool {
		return slices.ContainsFunc(param.Type.Names, func(name syntax.Name) bool { return name.Key == framework.Collection })
	})
}

func (a *App) summaries() []*program.Summary {
	return slices.Concat(a.skimmer.Summaries(), a.interpreter.Summaries())
}

// collect gathers the dispatches, callbacks and scheduled commands of everything walked so far.
func (a *App) collect() {
	a.Dispatches, a.callbacks, a.scheduled = nil, nil, nil
	for _, summary := range a.summaries() {
		for _, step := range summary.Steps {
			switch effect := step.Effect.(type) {
			case *effects.Dispatch:
				a.Dispatches = append(a.Dispatches, effect)
			case *effects.Callback:
				a.callbacks = append(a.callbacks, effect)
			case *effects.Scheduled:
				a.scheduled = append(a.scheduled, effect)
			}
		}
	}
}
