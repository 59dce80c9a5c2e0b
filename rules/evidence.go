package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/usage"
	"github.com/queuelint/queuelint/phpscan/program"
)

// explained adds what a finding rests on. What has no place becomes an assumption.
type explained struct{ *finding.Finding }

func about(f *finding.Finding) explained { return explained{f} }

func (e explained) at(place finding.Place, format string, args ...any) explained {
	message := fmt.Sprintf(format, args...)
	evidence := finding.Evidence{Place: place, Message: message}
	switch {
	case place.IsZero():
		if !slices.Contains(e.Assumptions, message) {
			e.Assumptions = append(e.Assumptions, message)
		}
	case place != e.Place && !slices.ContainsFunc(e.Related, func(other finding.Evidence) bool { return other.Place == place }):
		e.Related = append(e.Related, evidence)
	}
	return e
}

// site is at for a place in PHP code, which is left out when there is none.
func (e explained) site(site program.Site, format string, args ...any) explained {
	if site.Place().IsZero() {
		return e
	}
	return e.at(site.Place(), format, args...)
}

// option tells where a value came from, link by link.
func (e explained) option(option laravel.Option, what string) explained {
	if option.Place.IsZero() && option.IsGiven {
		what += ", by way of Laravel's stock config"
	} else if option.Place.IsZero() {
		what += ": " + cmp.Or(option.Source, "Laravel's default")
	}
	var placed []*program.Origin
	for _, origin := range option.Origins() {
		switch {
		case !origin.Place.IsZero():
			placed = append(placed, origin)
		case option.Place == e.Place && !e.Place.IsZero():
			// The finding's own place takes no evidence.
			e.at(finding.Place{}, "%s", origin.Note)
		default:
			what += "; " + origin.Note
		}
	}
	e.at(option.Place, "%s", what)
	for _, origin := range placed {
		e.at(origin.Place, "%s", origin.Note)
	}
	return e
}

// assuming adds an assumption, unless it is empty.
func (e explained) assuming(assumption string) explained {
	if assumption == "" {
		return e
	}
	return e.at(finding.Place{}, "%s", assumption)
}

// connected says what is assumed of a route's connection.
func (e explained) connected(route *laravel.Route) explained {
	return e.assuming(route.DefaultInDoubt())
}

// takenBy says what is assumed for a worker to take a route's job.
func (e explained) takenBy(route *laravel.Route, worker *laravel.Worker) explained {
	return e.assuming(route.OtherDefault(worker))
}

// overruled explains why a job is not on the queue that it names.
func (e explained) overruled(route *laravel.Route) explained {
	if name, known := route.Overruled.Text(); known && route.Dispatch != nil {
		e.Help = fmt.Sprintf("name the queue %s on the batch or the push too, which takes no notice of the job's own", quoted(name))
		e.site(route.Dispatch.Site, "sent to the default queue here")
	}
	return e
}

// started says when a finding rests on a Horizon that no file is seen to start.
func (e explained) started(worker *laravel.Worker) explained {
	if worker.Launcher == nil {
		e.at(finding.Place{}, "no production deployment in the repository starts Horizon; it is assumed to run, since the app configures it")
	}
	return e
}

// inUse says when a finding rests on code that nothing is seen to run, which makes it a note. gap may be nil.
func (e explained) inUse(gap *usage.Gap) explained {
	if gap != nil {
		e.Severity = finding.Note
		e.at(finding.Place{}, "nothing in the reviewed code uses %s, so this holds only once something does", gap.Name)
	}
	return e
}

// path adds the calls that lead to a step.
func (e explained) path(visit *program.Visit) explained {
	for _, call := range visit.Path() {
		callee, place := call.Step.Callee.Function, call.Step.Call.Place()
		if !place.IsZero() && (callee.Outer == nil || callee.Name() != call.In.Name()) {
			e.Flow = append(e.Flow, finding.Evidence{Place: place, Message: callee.Name()})
		}
	}
	return e
}

// reached starts the finding for an effect that jobs reach.
func reached[E program.Effect](r laravel.Rated[E], subject string) finding.Finding {
	f := finding.Finding{Severity: r.Severity, Place: r.Effect.Place(), Subject: r.Visit.In.Name() + " " + subject}
	about(&f).inUse(r.Job.Disuse())
	if about(&f).path(r.Visit); len(f.Flow) == 1 && f.Flow[0].Place.Path == r.Job.Site.File.Path && f.Place.Path == r.Job.Site.File.Path {
		// The job's own entry method needs no path.
		f.Flow = nil
	}
	return f
}

// withOthers adds the further jobs that reach a finding's place, after its own evidence.
func withOthers[E program.Effect](f finding.Finding, r laravel.Rated[E]) finding.Finding {
	for _, job := range r.Others {
		f.Related = append(f.Related, finding.Evidence{Place: job.Site.Place(), Message: "also reached by " + job.Name})
	}
	return f
}

// fewPlaces is how many places may share a cause and still get a finding each.
const fewPlaces = 3

// foldedAt makes one finding of several with one cause, whose places become its evidence.
func foldedAt(place finding.Place, found []finding.Finding, note string) finding.Finding {
	f := found[0]
	f.Place = place
	for _, each := range found {
		f.Related = append(f.Related, finding.Evidence{Place: each.Place, Message: note})
	}
	return f
}

// reportOneOfEach reports the first of the worst findings with each key, and makes the places of the others its evidence.
func reportOneOfEach[Key comparable](found []finding.Finding, key func(finding.Finding) Key, note string, report func(finding.Finding)) {
	slices.SortStableFunc(found, func(a, b finding.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	var firsts []finding.Finding
	for _, f := range found {
		if i := slices.IndexFunc(firsts, func(first finding.Finding) bool { return key(first) == key(f) }); i >= 0 {
			about(&firsts[i]).at(f.Place, "%s", note)
		} else {
			firsts = append(firsts, f)
		}
	}
	for _, f := range firsts {
		report(f)
	}
}

// reportOnePerSubject is reportOneOfEach for each subject in a file. The subject of a reached effect names its function.
func reportOnePerSubject(found []finding.Finding, note string, report func(finding.Finding)) {
	reportOneOfEach(found, func(f finding.Finding) [2]string { return [2]string{f.Place.Path, f.Subject} }, note, report)
}

// warningIf returns a warning when the condition holds, else a note.
func warningIf(condition bool) finding.Severity {
	if condition {
		return finding.Warning
	}
	return finding.Note
}
