package swallowedexception

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
)

// deadLetters reports whether a helper ends by publishing an error, or takes the message and publishes whenever any of
// its work fails.
func (b *body) deadLetters(helper flow.Site) bool {
	if flow.All(helper.Targets(), endsInDeadLetter) {
		return true
	}
	if _, takesMessage := helper.ArgOf(b.Queue.Message); !takesMessage || b.Queue.Message == "" {
		return false
	}
	return flow.All(helper.Targets(), func(frame *flow.Frame) bool {
		fallible := slices.DeleteFunc(frame.Sites(), func(site flow.Site) bool {
			return !site.Fallible || work.FollowsFailure(site) || !work.Is(site)
		})
		return flow.All(fallible, func(site flow.Site) bool { return slices.ContainsFunc(work.OnFailure(site), work.Publishes) })
	})
}

// endsInDeadLetter recognises a loop that retries, and whose last error then goes to a queue.
func endsInDeadLetter(frame *flow.Frame) bool {
	sites := frame.Sites()
	return slices.ContainsFunc(sites, func(publish flow.Site) bool {
		_, takesError := publish.ArgOf("error")
		return takesError && work.Publishes(publish) && slices.ContainsFunc(sites, func(try flow.Site) bool {
			return try.Fallible && frame.Func.LoopsBefore(try.Call, publish.Call)
		})
	})
}

// recordsFailure reports whether a call writes the job's result, and does so only after a failure or from an error.
func (b *body) recordsFailure(site flow.Site) bool {
	if len(b.Queue.Outcomes) == 0 || site.Is(b.Queue.Outcomes) {
		return false
	}
	given := flow.Ingredients(append(site.Args(), site.Receiver())...)
	writes := work.Calls(site, b.Queue.Outcomes) || slices.ContainsFunc(given, func(v flow.Value) bool { return v.From(b.Queue.Outcomes) })
	return writes && (work.FollowsFailure(site) || b.holdsFailure(given))
}

// keepsInRedis reports whether a call that follows only a failure writes to Redis, where a job can wait for a retry.
func keepsInRedis(site flow.Site) bool {
	return work.FollowsFailure(site) && !work.IsChore(site) && work.Calls(site, library.RedisWrites)
}

// holdsFailure reports whether the error of some work is among the ingredients of a value.
func (b *body) holdsFailure(ingredients []flow.Value) bool {
	return slices.ContainsFunc(b.fn.Blocks, func(block summary.Block) bool {
		return block.Check != nil && slices.Contains(b.work, b.frame.Tested(block.Check)) && slices.Contains(ingredients, b.frame.Value(block.Check.Error))
	})
}

// answersWithFailure reports whether a result beside the error tells of the failure, as an activity's does to its
// workflow: it is false, or is made from the error.
func (b *body) answersWithFailure(exit *summary.Return) bool {
	for i, id := range exit.Values[:len(exit.Values)-1] {
		if answer := b.frame.Value(id); b.fn.Results[i] == "bool" && answer.IsZero() || b.holdsFailure(flow.Ingredients(answer)) {
			return true
		}
	}
	return false
}

// handsToHook reports whether code that is out of view is given the message and the error, and so may keep the message.
func (b *body) handsToHook(site flow.Site) bool {
	_, takesError := site.ArgOf("error")
	return takesError && slices.ContainsFunc(site.Args(), flow.Value.IsMessage) && !work.IsChore(site) && site.IsOutOfView()
}

// callerTakesOver reports whether the function returns an error to a caller that then does more than log it.
func (b *body) callerTakesOver(exit *summary.Return) bool {
	if !b.fn.ReturnsError() || b.outcomeOf(exit).Kind == summary.Nil {
		return false
	}
	callers := []flow.Site{b.frame.Caller}
	if b.frame.Caller.Call == nil {
		callers = b.frame.Callers()
	}
	return slices.ContainsFunc(callers, func(caller flow.Site) bool { return slices.ContainsFunc(work.OnFailure(caller), work.Is) })
}

// passesOn reports whether the rest of a block puts the message on a channel. A function with no result may tell of
// its failure by any send.
func (b *body) passesOn(index, step int) bool {
	return slices.ContainsFunc(b.frame.Sends(), func(send flow.Site) bool {
		return send.Block == index && send.Step >= step && (b.mute || slices.ContainsFunc(flow.Contents(send.Arg(0)), flow.Value.IsMessage) || send.Arg(0).IsMessage())
	})
}
