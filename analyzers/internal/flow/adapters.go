package flow

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// adaptedHandlers returns the code that works on messages which an adapter has received and returned in a type of the
// project.
func (p *Program) adaptedHandlers() map[*Func][]*Handler {
	found := map[*Func][]*Handler{}
	for _, queue := range library.Queues {
		for _, receive := range p.Calls(queue.Receives) {
			find := p.loopsAfter
			if results := receive.Frame.Func.Results; !results.Has(library.Slice) {
				if !slices.ContainsFunc(results, func(result library.Symbol) bool { return p.types[result] != nil }) {
					continue
				}
				find = p.codeRound
			}
			for _, fetch := range receive.Frame.Callers() {
				for _, handler := range find(fetch, queue) {
					if fn := fetch.Frame.Func; !slices.ContainsFunc(found[fn], func(h *Handler) bool { return h.Loop == handler.Loop }) {
						handler.Declared, handler.fetches = true, callsBelow(queue.Receives, fetch)
						found[fn] = append(found[fn], handler)
					}
				}
			}
		}
	}
	return found
}

// loopsAfter returns the loops that follow the fetch of a batch, up to its acknowledgement: in one of them, or after.
func (p *Program) loopsAfter(fetch Site, queue *library.Queue) []*Handler {
	var handlers []*Handler
	fn := fetch.Frame.Func
	for _, loop := range fn.Ranges {
		isInAnother := slices.ContainsFunc(fn.Loops, func(l summary.Loop) bool { return l.Span.Contains(loop.Span) }) ||
			slices.ContainsFunc(handlers, func(h *Handler) bool { return h.Loop.Contains(loop.Span) })
		if loop.Body.Start < fetch.Span.End || isInAnother {
			continue
		}
		handler := p.newHandler(queue, fn, loop.Span)
		if handler.Reaches(queue.Acks) {
			handler.MayFollowWork = len(handlers) > 0
			return append(handlers, handler)
		}
		later := slices.DeleteFunc(fetch.Frame.Sites(), func(s Site) bool { return s.Span.Start < loop.Span.End })
		works := slices.ContainsFunc(handler.SitesIn(handler.Frame), func(s Site) bool { return mayWork(s, queue) || s.IsOutOfView() })
		if works && len(callsBelow(queue.Acks, later...)) > 0 {
			handlers = append(handlers, handler)
		}
	}
	return handlers
}

// codeRound returns the innermost loop round the fetch of one message, or else the function, if the rest of that
// acknowledges it. A loop that reconnects, and leaves the messages to another, does not count.
func (p *Program) codeRound(fetch Site, queue *library.Queue) []*Handler {
	var innermost summary.Span
	for _, loop := range fetch.Frame.Func.Polls {
		if loop.Contains(fetch.Span) {
			innermost = loop
		}
	}
	handler := p.newHandler(queue, fetch.Frame.Func, innermost)
	rest := slices.DeleteFunc(slices.Clone(handler.Sites), func(s Site) bool { return s.Path()[0].Call == fetch.Call })
	getsOthers := func(s Site) bool {
		return s.Is(queue.Receives) && !library.Settles(s.Callee) || len(s.Frame.Func.Loops) > 0
	}
	if !slices.ContainsFunc(rest, func(s Site) bool { return s.Is(queue.Acks) }) || slices.ContainsFunc(rest, getsOthers) {
		return nil
	}
	return []*Handler{handler}
}

// callsBelow returns the calls from a set that the sites make or lead to.
func callsBelow(callees library.Set, sites ...Site) []Site {
	reached := Reach(sites, func(Site) bool { return true })
	return slices.DeleteFunc(reached, func(s Site) bool { return !s.Is(callees) })
}
