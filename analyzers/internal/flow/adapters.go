package flow

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// adaptedLoops returns the loops over messages that an adapter has received and returned in a type of the project.
func (p *Program) adaptedLoops() map[*Func][]*Handler {
	found := map[*Func][]*Handler{}
	for _, queue := range library.Queues {
		for _, receive := range p.Calls(queue.Receives) {
			findLoop := p.loopAfter
			if results := receive.Frame.Func.Results; !results.Has(library.Slice) {
				if !slices.ContainsFunc(results, func(result library.Symbol) bool { return p.types[result] != nil }) {
					continue
				}
				findLoop = p.loopRound
			}
			for _, fetch := range receive.Frame.Callers() {
				fn, handler := fetch.Frame.Func, findLoop(fetch, queue)
				if handler != nil && !slices.ContainsFunc(found[fn], func(h *Handler) bool { return h.Loop == handler.Loop }) {
					handler.Declared, handler.fetches = true, receivesBelow(queue, fetch)
					found[fn] = append(found[fn], handler)
				}
			}
		}
	}
	return found
}

// loopAfter returns the first loop after a call of an adapter that acknowledges messages, or nil.
func (p *Program) loopAfter(fetch Site, queue *library.Queue) *Handler {
	fn := fetch.Frame.Func
	for _, loop := range fn.Ranges {
		if loop.Body.Start < fetch.Span.End || slices.ContainsFunc(fn.Loops, func(l summary.Loop) bool { return l.Span.Contains(loop.Span) }) {
			continue
		}
		if handler := p.newHandler(queue, fn, loop.Span); handler.Reaches(queue.Acks) {
			return handler
		}
	}
	return nil
}

// loopRound returns the innermost loop round the call of an adapter for one message, if the rest of it acknowledges
// that. A loop that reconnects, and leaves the messages to another, gives nil.
func (p *Program) loopRound(fetch Site, queue *library.Queue) *Handler {
	fn := fetch.Frame.Func
	for _, loop := range slices.Backward(fn.Polls) {
		if !loop.Contains(fetch.Span) {
			continue
		}
		handler := p.newHandler(queue, fn, loop)
		rest := slices.DeleteFunc(slices.Clone(handler.Sites), func(s Site) bool { return s.Path()[0].Call == fetch.Call })
		getsOthers := func(s Site) bool {
			return s.Is(queue.Receives) && !library.Settles(s.Callee) || len(s.Frame.Func.Loops) > 0
		}
		if slices.ContainsFunc(rest, func(s Site) bool { return s.Is(queue.Acks) }) && !slices.ContainsFunc(rest, getsOthers) {
			return handler
		}
		break
	}
	return nil
}

func receivesBelow(queue *library.Queue, fetch Site) []Site {
	reached := Reach([]Site{fetch}, func(Site) bool { return true })
	return slices.DeleteFunc(reached, func(s Site) bool { return !s.Is(queue.Receives) })
}
