package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Unqueued is a class that is used as if it were queued, and runs at once for want of ShouldQueue.
type Unqueued struct {
	Class *program.Class
	// Site is the dispatch, and is zero for a listener.
	Site program.Site
	// Wish is a queue, delay or option that shows that it was meant to be queued.
	Wish Option
}

// wishedOptions show that a class is meant for a queue.
var wishedOptions = []string{queueName, connection, delay, tries, timeout, backoff}

// UnqueuedClasses lists the dispatched jobs that are not queued, and the messages and listeners that are not and
// have a wish to be.
func (a *App) UnqueuedClasses() []Unqueued {
	var found []Unqueued
	note := func(d *effects.Dispatch) {
		job := &Job{app: a, Kind: d.Kind, Class: d.Class}
		unqueued := Unqueued{Class: d.Class, Site: d.Site}
		for _, name := range wishedOptions {
			unqueued.Wish = unqueued.Wish.Or(job.destination(name, d, d.Object))
		}
		// A mailable with options may be queued elsewhere, by Mail::queue().
		isQueuedElsewhere := slices.ContainsFunc(a.Jobs, func(other *Job) bool { return other.Class == d.Class })
		if !mayBeQueued(d.Class) && (d.Kind == effects.PlainJob || unqueued.Wish.IsGiven && !isQueuedElsewhere && !job.uses(unqueued.Wish.Source)) {
			found = append(found, unqueued)
		}
	}
	for _, d := range a.Dispatches {
		if d.Via == effects.ViaInline {
			note(d)
		}
	}
	for _, listener := range a.library.Listeners {
		if class := listener.Class; class != nil && !class.Is(framework.ShouldQueue) {
			note(&effects.Dispatch{Kind: effects.ListenerJob, Class: class, Object: program.InstanceOf(class)})
		}
	}
	return found
}

// mayBeQueued reports whether a parent that is not in view may bring ShouldQueue. A trait cannot.
func mayBeQueued(class *program.Class) bool {
	return class != nil && slices.ContainsFunc(class.Parents()[1:], isUnseen)
}
