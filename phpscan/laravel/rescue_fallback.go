package laravel

import (
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
)

// FallsBack reports whether a catch clause does the work of its try block in another way.
func FallsBack(rescue *program.Rescue, visit *program.Visit) bool {
	tried, handled := program.Trace(visit.In, rescue.Tried), program.Trace(visit.In, rescue.Handled)
	return queuesAgain(tried, handled) || sendsAgain(tried, handled) || runsAgain(handled)
}

// runsAgain reports whether a middleware's catch clause goes on to the job, and lets a failure of that run escape.
func runsAgain(handled []program.Visit) bool {
	for _, visit := range effectsIn[*effects.Proceed](handled) {
		if !isAbsorbed(visit, "fail") {
			return true
		}
	}
	return false
}

// sendsAgain reports whether a catch clause repeats each mail and request of its try block, and lets a failure escape.
func sendsAgain(tried, handled []program.Visit) bool {
	first := errandsOf(tried)
	again := errandsOf(slices.DeleteFunc(slices.Clone(handled), func(step program.Visit) bool { return isAbsorbed(&step, "fail") }))
	return len(first) > 0 && !slices.ContainsFunc(first, func(e errand) bool { return e == errand{} || !slices.Contains(again, e) })
}

// errand is a mail by its class, or a request by its verb and the end of its URL. It is zero for any other work.
type errand struct {
	mail           *program.Class
	verb, resource string
}

func errandsOf(visits []program.Visit) (errands []errand) {
	for i := range visits {
		switch effect := visits[i].Step.Effect.(type) {
		case *effects.Dispatch:
			if effect.Kind == effects.MailableJob {
				errands = append(errands, errand{mail: effect.Class})
			}
		case *effects.Write, *effects.Charge:
			errands = append(errands, errand{})
		case *effects.Request:
			if resource := path.Base(effect.URL); strings.Trim(resource, "./"+program.Hole) != "" {
				errands = append(errands, errand{verb: effect.Verb, resource: resource})
			} else {
				errands = append(errands, errand{})
			}
		}
	}
	return errands
}

// queuesAgain reports whether a try block only queues jobs, and its catch clause queues some of the same another way.
func queuesAgain(tried, handled []program.Visit) bool {
	var queued []*effects.Dispatch
	for _, visit := range tried {
		switch effect := visit.Step.Effect.(type) {
		case *effects.Write, *effects.Request, *effects.Charge, *effects.Send:
			return false
		case *effects.Dispatch:
			queued = append(queued, effect)
		}
	}
	for again := range effectsIn[*effects.Dispatch](handled) {
		// With other arguments, it may only tell of the failure.
		isSame := func(d *effects.Dispatch) bool { return d.Class == again.Class && argumentsOf(d) == argumentsOf(again) }
		if again.Kind == effects.PlainJob && slices.ContainsFunc(queued, isSame) {
			return true
		}
	}
	return false
}

// argumentsOf sums up a dispatched job's properties, apart from its queue options.
func argumentsOf(d *effects.Dispatch) program.Digest {
	var digest program.Digest
	for _, field := range d.Object.Fields {
		if !slices.Contains(optionNames, field.Name) {
			digest += program.DigestOf(field.Name).Value(field.Value)
		}
	}
	return digest
}
