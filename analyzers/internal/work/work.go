// Package work tells the calls that do a job's work from those that decode, log, wait or settle its message.
package work

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// Depth is how many calls down a helper is searched for what it does.
const Depth = 5

// Is reports whether the call does work that can fail, and that a retry could mend. A function of the project that
// returns an error is taken to, unless it only decodes, checks or settles.
func Is(site flow.Site) bool {
	if isBookkeeping(site) {
		return false
	}
	// What the project's own logger does to write a line is no work either.
	outside := func(s flow.Site) bool { return reachesOutside(s) && !slices.ContainsFunc(s.Path(), logs) }
	return site.Leads(Depth, outside) || site.Fallible && !library.IsCheck(site.Name()) && site.Leads(Depth, mayFailOtherwise)
}

// mayFailOtherwise reports whether a function of the project can fail, and not by decoding or settling.
func mayFailOtherwise(site flow.Site) bool {
	return site.Fallible && !library.IsCheck(site.Name()) && len(site.Targets()) > 0 &&
		!site.Leads(Depth, func(s flow.Site) bool { return library.Decodes(s.Callee) || isBookkeeping(s) && mayFail(s) })
}

// mayFail also holds for a Redis command, whose error is in its result.
func mayFail(site flow.Site) bool { return site.Fallible || library.IsQueueCall(site.Name()) }

// IsChore reports whether the call logs, or does other housekeeping.
func IsChore(site flow.Site) bool { return library.IsChore(site.Name()) || logs(site) }

func logs(site flow.Site) bool { return !site.Fallible && library.IsLogLevel(site.Name()) }

func isBookkeeping(site flow.Site) bool {
	return IsChore(site) || site.Role == library.OwnAck || slices.ContainsFunc(library.Queues, func(q *library.Queue) bool {
		return site.Is(q.Acks) || site.Is(q.Nacks) || site.Is(q.Receives) || q.Clock != nil && site.Is(q.Clock.Extends)
	})
}

func reachesOutside(site flow.Site) bool {
	if len(site.Targets()) > 0 || isBookkeeping(site) {
		return false
	}
	if Publisher(site) != nil || site.Is(library.FileWork) || library.RunsGorm(site.Callee) {
		return true
	}
	if !site.Fallible || library.IsCheck(site.Name()) || library.Decodes(site.Callee) {
		return false
	}
	_, takesContext := site.ArgOf(library.Context)
	return takesContext || site.Callee.In(library.Outside) || library.IsRemoteCommand(site.Callee) || site.IsOutOfView()
}

// Publisher returns the library that the call hands a message to, or nil.
func Publisher(site flow.Site) *library.Queue {
	for _, queue := range library.Queues {
		if site.Is(queue.Publishes) {
			return queue
		}
	}
	return nil
}

// Calls reports whether the call is one from the set, or a helper that makes one.
func Calls(site flow.Site, callees library.Set) bool {
	return len(callees) > 0 && site.Leads(Depth, func(s flow.Site) bool { return s.Is(callees) })
}

// Exits reports whether a call ends the process: by its name, or as a helper that is given an error to die of.
func Exits(site flow.Site) bool {
	named := func(s flow.Site) bool { return !s.Used && library.IsExit(s.Name()) }
	if _, takesError := site.ArgOf("error"); !takesError {
		return named(site)
	}
	return named(site) || flow.All(site.Targets(), func(helper *flow.Frame) bool {
		return slices.ContainsFunc(helper.Sites(), named) || slices.ContainsFunc(helper.Func.Blocks, summary.Block.Panics)
	})
}

// FollowsFailure reports whether the call, or one on the path to it, runs only after an error.
func FollowsFailure(site flow.Site) bool {
	return slices.ContainsFunc(site.Path(), func(step flow.Site) bool {
		fn := step.Frame.Func
		return slices.ContainsFunc(fn.Blocks, func(block summary.Block) bool {
			return block.Check != nil && fn.IsFailureBranch(block.Check) && fn.Dominates(block.Check.Failed, step.Block)
		})
	})
}

// OnFailure returns the calls in the same function that run only once the call has failed.
func OnFailure(failed flow.Site) []flow.Site {
	fn := failed.Frame.Func
	return slices.DeleteFunc(failed.Frame.Sites(), func(site flow.Site) bool {
		return !slices.ContainsFunc(fn.Blocks, func(block summary.Block) bool {
			test := block.Check
			return test != nil && failed.Frame.Tested(test) == failed && fn.IsFailureBranch(test) && fn.Dominates(test.Failed, site.Block)
		})
	})
}

// Publishes reports whether the call, or one below it, hands a message to a queue.
func Publishes(site flow.Site) bool {
	return site.Leads(Depth, func(s flow.Site) bool { return Publisher(s) != nil })
}
