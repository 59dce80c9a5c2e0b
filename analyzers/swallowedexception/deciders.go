package swallowedexception

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
)

// maxHandovers is how many calls down the outcome of a job is followed.
const maxHandovers = 3

// bodies returns the functions of a handler in which a job can come to count as done.
func bodies(handler *flow.Handler) []*body {
	var found []*body
	for _, frame := range settlingFrames(handler) {
		found = append(found, newBody(handler, frame, frame == handler.Frame && succeedsWithNil(handler)))
	}
	for i := 0; i < len(found); i++ {
		for _, site := range slices.Concat(found[i].callbacks(), found[i].tailCalls()) {
			// What comes after the job's real work may well be allowed to fail.
			if len(site.Path()) > maxHandovers || found[i].followsCommand(site) || work.FollowsFailure(site) {
				continue
			}
			for _, target := range site.Targets() {
				if !slices.ContainsFunc(found, func(b *body) bool { return b.frame == target }) {
					found = append(found, newBody(handler, target, true))
				}
			}
		}
		for _, target := range found[i].muteHelpers() {
			if !slices.ContainsFunc(found, func(b *body) bool { return b.frame == target }) {
				helper := newBody(handler, target, false)
				helper.mute = true
				found = append(found, helper)
			}
		}
	}
	return found
}

// muteHelpers returns the functions that do all of the work and cannot tell of a failure, as in
// "process(d.Body); d.Ack(false)".
func (b *body) muteHelpers() []*flow.Frame {
	var helpers []*flow.Frame
	for _, site := range b.finalWork() {
		if len(site.Path()) <= maxHandovers && !work.FollowsFailure(site) {
			helpers = append(helpers, site.Targets()...)
		}
	}
	return slices.DeleteFunc(helpers, func(f *flow.Frame) bool { return len(f.Func.Results) > 0 })
}

// settlingFrames returns the handler's own frame, and those on the way to an acknowledgement.
func settlingFrames(handler *flow.Handler) []*flow.Frame {
	frames := []*flow.Frame{handler.Frame}
	for _, site := range handler.Sites {
		if !site.Is(handler.Queue.Acks) || work.FollowsFailure(site) {
			continue
		}
		for _, step := range site.Path() {
			if !slices.Contains(frames, step.Frame) {
				frames = append(frames, step.Frame)
			}
		}
	}
	return frames
}

// succeedsWithNil reports whether a nil result stands for success. Where acknowledging is the handler's task, it
// leaves the message unsettled. A function that another handler calls may have a second result for a failure.
func succeedsWithNil(h *flow.Handler) bool {
	fn := h.Frame.Func
	return fn.ReturnsError() && !h.IsLoop() && !h.Queue.ByShape && !h.Reaches(h.Queue.Acks) && !h.AnswersItself() &&
		(h.Queue.AcksOnReturn && !h.Nested || len(fn.Results) == 1)
}

// callbacks returns the calls of a function value that have to give nil, or true, for the message to be acknowledged.
func (b *body) callbacks() []flow.Site {
	var sites []flow.Site
	for _, block := range b.fn.Blocks {
		var site flow.Site
		var passed int
		if block.Check != nil {
			site, passed = b.frame.Tested(block.Check), block.Check.Passed
		} else if answer := b.frame.Value(block.Answer); answer.Kind == summary.Result {
			site, passed = answer.Site(), block.Succs[0]
		}
		if site.Call != nil && site.Callee == "" && b.Covers(b.frame, site.Span) && b.isLastWork(site) &&
			flow.All(b.acksBesides(site), func(ack flow.Site) bool { return b.fn.Dominates(passed, ack.Block) }) {
			sites = append(sites, site)
		}
	}
	return sites
}

// tailCalls returns the calls whose result is handed on as the outcome, as in "return s.process(ctx, order)".
func (b *body) tailCalls() []flow.Site {
	if !b.decides {
		return nil
	}
	var sites []flow.Site
	for index, block := range b.fn.Blocks {
		if block.Return == nil {
			continue
		}
		if result := b.outcomeOf(block.Return); result.Kind == summary.Result && result.Frame == b.frame {
			if site := result.Site(); site.Block == index && b.isLastWork(site) {
				sites = append(sites, site)
			}
		}
	}
	return sites
}

func (b *body) acksBesides(site flow.Site) []flow.Site {
	return slices.DeleteFunc(b.acks(), func(ack flow.Site) bool { return ack == site })
}

func (b *body) isLastWork(site flow.Site) bool {
	return !slices.ContainsFunc(b.work, func(later flow.Site) bool { return b.fn.Precedes(site.Call, later.Call) && !b.settles(later) })
}

// outcomeOf returns the result that tells of success, in a function that decides.
func (b *body) outcomeOf(exit *summary.Return) flow.Value {
	return b.frame.Value(exit.Values[len(exit.Values)-1])
}
