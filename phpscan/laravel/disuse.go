package laravel

import (
	"io/fs"
	"path"
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/usage"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// showsAllUse reports whether the project is a whole app that is seen to dispatch jobs. Only then is what it does
// not use likely to be unused.
func (a *App) showsAllUse() bool {
	return len(a.byDispatch) > 0 && a.isWhole()
}

func (a *App) isWhole() bool {
	return a.Program.File(path.Join(a.Settings.Root, "bootstrap/app.php")) != nil
}

// DisuseAt returns why the code at a site never runs, or nil.
func (a *App) DisuseAt(site program.Site) *usage.Gap {
	if a.usage == nil {
		return nil
	}
	return a.usage.At(site)
}

// Disuse returns why the job is never dispatched, or nil.
func (j *Job) Disuse() *usage.Gap { return j.disuse() }

func (j *Job) findDisuse() *usage.Gap {
	a := j.app
	if j.Class == nil {
		return a.DisuseAt(j.Site)
	}
	if gap := usage.OfCopy(j.Class); gap != nil || a.usage == nil {
		return gap
	}
	// A dispatch may build the class's name.
	isInUse := func(d *effects.Dispatch) bool { return d.File != j.Site.File && a.usage.At(d.Site) == nil }
	if gap := a.usage.OfClass(j.Class); gap != nil && !slices.ContainsFunc(j.Dispatches, isInUse) {
		return gap
	}
	return nil
}

// Disuse returns why the job never takes the route, or nil.
func (r *Route) Disuse() *usage.Gap {
	if gap := r.Job.Disuse(); gap != nil || r.Dispatch == nil {
		return gap
	}
	// Whatever keeps the job in use may be out of view, and go the same way.
	a := r.Job.app
	gap := a.DisuseAt(r.Dispatch.Site)
	if gap != nil && !slices.ContainsFunc(r.Job.Dispatches, func(d *effects.Dispatch) bool { return a.DisuseAt(d.Site) == nil }) {
		return nil
	}
	return gap
}

// subscriptions lists the events of each class that is registered for some, and is no observer.
func (a *App) subscriptions() map[*program.Class][]usage.Subscription {
	all := map[*program.Class][]usage.Subscription{}
	for class, listeners := range a.library.Registrations {
		if class == nil || len(a.library.ObserverMethods(class)) > 0 {
			continue
		}
		for _, listener := range listeners {
			all[class] = append(all[class], usage.Subscription{Event: a.Program.Named(listener.Event), Method: listener.Method})
		}
	}
	return all
}

func (p Project) wordsInTexts() map[syntax.Word]bool {
	if p.Texts == nil {
		return nil
	}
	words := map[syntax.Word]bool{}
	// Nearly all words are repeats, which this tells faster than the map.
	var recent [1 << 12]syntax.Word
	for _, name := range p.Texts() {
		text, _ := fs.ReadFile(p.Files, name) // One that cannot be read runs nothing either.
		for word := range syntax.WordsIn(text) {
			if slot := &recent[word%syntax.Word(len(recent))]; *slot != word {
				*slot, words[word] = word, true
			}
		}
	}
	return words
}
