package swallowedexception

import (
	"cmp"
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
)

// success is a point where a job counts as done.
type success struct {
	block int
	place flow.Place
	how   string
}

// outcome is what one block does about a failure.
type outcome uint8

const (
	goesOn outcome = iota
	// handled covers all that is not plain swallowing: the error is returned, the message given back, the process
	// ended, or further work done, such as recording the failure or moving on to the next item.
	handled
	swallowed
)

// successAfter returns a success if every path from the failure of a call leads to one.
func (b *body) successAfter(failed flow.Site, test *summary.Check) (success, bool) {
	if bareContinue := b.fn.Dominates(test.Failed, failed.Block); bareContinue {
		return b.skipsTo(test.Failed, failed.Block)
	}
	return b.successFrom(test.Failed, 0)
}

// successFrom returns a success if every path from a step of a block leads to one.
func (b *body) successFrom(start, step int) (success, bool) {
	var first success
	seen := map[int]bool{}
	for queue := []int{start}; len(queue) > 0; queue, step = queue[1:], 0 {
		index := queue[0]
		switch result, end := b.run(index, step); result {
		case handled:
			return success{}, false
		case swallowed:
			first = cmp.Or(first, end)
		case goesOn:
			for _, next := range b.fn.Blocks[index].Succs {
				if b.fn.Dominates(next, index) && b.fn.Dominates(next, start) {
					end, lost := b.skipsTo(next, start)
					if !lost {
						return success{}, false // on to the next message or item
					}
					first = cmp.Or(first, end)
				} else if !seen[next] {
					seen[next] = true
					queue = append(queue, next)
				}
			}
		}
	}
	return first, first.how != ""
}

// skipsTo returns a success if going from a failure to the head of a loop loses the message: the loop fetches the
// next one, and acknowledging that one covers both.
func (b *body) skipsTo(head, failure int) (success, bool) {
	if !b.Queue.AcksEarlier || !b.IsLoop() || b.frame != b.Frame {
		return success{}, false
	}
	acks := b.acks()
	if len(acks) == 0 {
		return b.commitAfter(head)
	}
	mayRetry := slices.ContainsFunc(b.SitesIn(b.frame), func(site flow.Site) bool {
		return site.Is(b.Queue.Receives) && !b.fn.Dominates(site.Block, failure)
	})
	isSkipped := func(ack flow.Site) bool { return b.fn.InLoop(head, ack.Block) && !b.fn.Dominates(ack.Block, failure) }
	if mayRetry || !flow.All(acks, isSkipped) {
		return success{}, false
	}
	return success{acks[0].Block, acks[0].Place(), "the loop goes on, and the next message's offset covers this one"}, true
}

// commitAfter returns a success if the first thing after the handler's loop is a commit of all that was fetched.
func (b *body) commitAfter(head int) (success, bool) {
	for _, site := range b.frame.Sites() {
		isExit := slices.Contains(b.fn.Blocks[head].Succs, site.Block) && !b.fn.InLoop(head, site.Block)
		switch {
		case !isExit || b.Loop.Contains(site.Span):
		case site.Is(b.Queue.Acks) && len(site.Args()) == 0:
			return success{site.Block, site.Place(), "the loop goes on, and the commit after it covers this message"}, true
		case !work.IsChore(site):
			return success{}, false
		}
	}
	return success{}, false
}

// skipsMark reports whether a block leaves a callback for each message of a batch, which marks the others. Any further
// condition before the mark may be how it stops after a failure.
func (b *body) skipsMark(exit int) bool {
	return b.Queue.AcksEarlier && b.frame == b.Frame && len(b.Registrations) > 0 && flow.All(b.acks(), func(ack flow.Site) bool {
		for index, block := range b.fn.Blocks {
			testsCall := block.Check != nil && b.frame.Tested(block.Check).Call != nil
			if len(block.Succs) > 1 && !testsCall && index != ack.Block && b.fn.Dominates(index, ack.Block) {
				return false
			}
		}
		return !b.fn.Dominates(ack.Block, exit)
	})
}

func (b *body) run(index, step int) (outcome, success) {
	if b.passesOn(index, step) {
		return handled, success{}
	}
	for _, site := range b.frame.Sites() {
		if site.Block != index || site.Step <= step || site.Mode == summary.Deferred {
			continue
		}
		switch {
		case work.Exits(site), work.Calls(site, b.Queue.Nacks), slices.Contains(b.work, site), b.recordsFailure(site), b.handsToHook(site),
			keepsInRedis(site):
			return handled, success{}
		case work.Calls(site, b.Queue.Acks):
			if b.publishesAfter(site) {
				return handled, success{}
			}
			return swallowed, success{index, site.Place(), "the message is still acknowledged"}
		}
	}
	switch block := b.fn.Blocks[index]; {
	case block.Return != nil:
		return b.returns(index, block.Return)
	case block.Panics():
		return handled, success{}
	}
	return goesOn, success{}
}

// publishesAfter reports whether the branch that acknowledges goes on to hand the message to another queue.
func (b *body) publishesAfter(ack flow.Site) bool {
	return slices.ContainsFunc(b.work, func(later flow.Site) bool {
		return b.fn.Precedes(ack.Call, later.Call) && work.Publishes(later)
	})
}

func (b *body) returns(index int, exit *summary.Return) (outcome, success) {
	place := b.frame.Place(exit.Span)
	for _, site := range b.SitesIn(b.frame) {
		if site.Mode != summary.Deferred || !b.fn.Dominates(site.Block, index) {
			continue
		}
		// A deferred function may act on the failure, unless it is the acknowledgement itself.
		if b.onlyAcks(site) {
			if b.callerTakesOver(exit) {
				return handled, success{}
			}
			return swallowed, success{index, site.Place(), "the deferred call still acknowledges the message"}
		}
		if b.settles(site) {
			return handled, success{}
		}
	}
	switch {
	case b.frame == b.Frame && b.IsAutoAcked():
		return swallowed, success{index, place, "the callback returns, which acknowledges the message"}
	case b.skipsMark(index):
		return swallowed, success{index, place, "the callback returns, and the next message's offset covers this one"}
	case b.mute:
		return swallowed, success{index, place, "the handler still succeeds"}
	case !b.decides, b.answersWithFailure(exit):
	case b.outcomeOf(exit).Kind == summary.Nil:
		return swallowed, success{index, place, "the handler still returns nil"}
	case b.hasPassed(b.outcomeOf(exit), index):
		return swallowed, success{index, place, "the handler returns an earlier error, which is nil here"}
	case b.outcomeOf(exit).Kind == summary.Number && b.outcomeOf(exit).Number == 1 && !b.fn.ReturnsError():
		return swallowed, success{index, place, "the handler still returns true"}
	}
	return handled, success{}
}

// hasPassed reports whether a block runs only once the error of a call has been found to be nil.
func (b *body) hasPassed(err flow.Value, index int) bool {
	return err.Kind == summary.Result && slices.ContainsFunc(b.fn.Blocks, func(block summary.Block) bool {
		test := block.Check
		return test != nil && b.frame.Value(test.Error) == err && b.fn.HasOneWayIn(test.Passed) && b.fn.Dominates(test.Passed, index)
	})
}
