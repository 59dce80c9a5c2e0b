package flow

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// maxAdapters is how many of the project's functions may lie between a feeder and the queue library.
const maxAdapters = 3

// poolHandlers returns the function's loops that take messages, in a type of the project, from a channel that a
// feeder fills, and that acknowledge them.
func (p *Program) poolHandlers(fn *Func) []*Handler {
	var found []*Handler
	for _, loop := range fn.Intakes {
		for _, queue := range library.Queues {
			fetches, fed := p.feedOf(loop.Message, queue)
			if !fed || slices.ContainsFunc(found, func(h *Handler) bool { return h.Loop == loop.Span && h.Queue == queue }) {
				continue
			}
			if handler := p.newHandler(queue, fn, loop.Span); handler.Reaches(queue.Acks) {
				handler.Declared, handler.fetches = true, fetches
				handler.MayFollowWork = slices.ContainsFunc(p.feeders[loop.Message], func(feeder *Func) bool {
					return feeder != fn && slices.ContainsFunc(feeder.Intakes, func(l summary.Loop) bool { return l.Message == loop.Message })
				})
				found = append(found, handler)
			}
		}
	}
	return found
}

// feedOf reports whether some function gets a queue's messages and, doing no work on them, sends the type on a
// channel. It returns the calls that fetch them.
func (p *Program) feedOf(carried library.Symbol, queue *library.Queue) (fetches []Site, fed bool) {
	if queue.Message == "" {
		return nil, false
	}
	for _, fn := range p.feeders[carried] {
		sites := p.Alone(fn).Sites()
		var own []Site
		for _, site := range sites {
			site.Leads(maxAdapters, func(s Site) bool {
				if s.Is(queue.Receives) {
					own = append(own, s)
				}
				return false
			})
		}
		getsMessage := len(own) > 0 || fn.Params.Has(queue.Message) ||
			slices.ContainsFunc(fn.Loops, func(l summary.Loop) bool { return l.Message == queue.Message })
		if getsMessage && !slices.ContainsFunc(sites, func(site Site) bool { return mayWork(site, queue) }) {
			fetches, fed = appendNew(fetches, own...), true
		}
	}
	return fetches, fed
}

// mayWork reports whether a call goes outside the process, other than to the queue. What is sent after such a call
// is a result, and the loop that takes it only settles.
func mayWork(site Site, queue *library.Queue) bool {
	return site.Leads(maxAdapters, func(s Site) bool {
		if !s.Fallible || len(s.Targets()) > 0 || s.Callee.In(library.Set{queue.Package}) || library.IsThrottle(s.Callee) {
			return false
		}
		_, takesContext := s.ArgOf(library.Context)
		return takesContext || s.Callee.In(library.Outside)
	})
}
