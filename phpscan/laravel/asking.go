package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
)

// maxAskers is how many readers may share one request before it is taken to write.
const maxAskers = 8

// SeemsToAsk reports whether a POST seems only to get an answer, by its address, its body or the names of all the
// code that makes it.
func SeemsToAsk(request *effects.Request, visit *program.Visit) bool {
	if request.SeemsToCompute() {
		return true
	}
	// A trace enters each function once, so other code may lead to the same request.
	leftOut := map[*program.Step]bool{}
	for range maxAskers {
		reader := request.Reader(visit)
		if reader == nil || reader.Depth() <= 1 {
			return reader != nil
		}
		leftOut[reader.Caller.Step] = true
		entry := visit.Path()[0]
		others := program.TraceWithout(entry.In, []program.Step{*entry.Step}, leftOut)
		i := slices.IndexFunc(others, func(other program.Visit) bool { return other.Step.Effect == program.Effect(request) })
		if i < 0 {
			return true
		}
		visit = &others[i]
	}
	return false
}
