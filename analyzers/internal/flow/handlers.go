package flow

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// Handler is the code that runs for one message: a function, or the body of a loop.
type Handler struct {
	Queue *library.Queue
	Frame *Frame
	// Loop is zero for a whole function.
	Loop summary.Span
	// Registrations hand the function to the queue library.
	Registrations []Site
	// Declared says that the code alone shows it to be a handler, without a registration.
	Declared bool
	// Nested says that another handler calls it.
	Nested bool
	// MayFollowWork says that its message may come from an earlier stage, which has done the work.
	MayFollowWork bool
	// Sites are all the calls that it reaches.
	Sites []Site
	// fetches receive its messages, where an adapter or a response hides their type.
	fetches []Site
}

// IsHandler reports whether the function is a handler as a whole, whether or not it is registered.
func (p *Program) IsHandler(fn *Func) bool {
	return slices.ContainsFunc(p.handlers, func(h *Handler) bool { return h.Frame.Func == fn && h.Declared && !h.IsLoop() })
}

// Registration returns the registration that findings are shown at: one in the package that imports least, which
// every later one has in view.
func (h *Handler) Registration() Site {
	return slices.MinFunc(h.Registrations, func(a, b Site) int {
		return cmp.Compare(len(a.Frame.Func.Package.Imports), len(b.Frame.Func.Package.Imports))
	})
}

// Place returns the handler's name, or the start of its loop.
func (h *Handler) Place() Place {
	if h.IsLoop() {
		keyword := h.Loop
		keyword.End = keyword.Start + len("for")
		return h.Frame.Place(keyword)
	}
	return h.Frame.Place(h.Frame.Func.Span)
}

// Sibling returns another method of the handler's receiver, or nil.
func (h *Handler) Sibling(name string) *Frame {
	p := h.Frame.program
	if method := p.method(h.Frame.Func.Receiver, name); method != nil {
		return p.Alone(method)
	}
	return nil
}

// IsLoop reports whether the handler is the body of a loop.
func (h *Handler) IsLoop() bool { return h.Loop != summary.Span{} }

// TakesContext reports whether a context parameter of the handler is the one that the library gives.
func (h *Handler) TakesContext() bool {
	fn, queue := h.Frame.Func, h.Queue
	return queue.Deadline != library.AppsContext && !h.IsLoop() && (len(queue.Contexts) == 0 || !fn.Params.Has(queue.Message))
}

// Covers reports whether a span in one of the frames that the handler reaches belongs to the handler.
func (h *Handler) Covers(frame *Frame, span summary.Span) bool {
	return frame != h.Frame || !h.IsLoop() || h.Loop.Contains(span)
}

// SitesIn returns the handler's calls in one of the frames that it reaches.
func (h *Handler) SitesIn(frame *Frame) []Site {
	return slices.DeleteFunc(frame.Sites(), func(s Site) bool { return !h.Covers(frame, s.Span) })
}

// Reaches reports whether the handler reaches a call from the set.
func (h *Handler) Reaches(callees library.Set) bool {
	return slices.ContainsFunc(h.Sites, func(s Site) bool { return s.Is(callees) })
}

// Subscription returns the library calls that set up the flow of messages to the handler.
func (h *Handler) Subscription() []Site {
	sources := h.messages()
	for _, site := range h.Registrations {
		sources = append(sources, site.Receiver())
	}
	return appendNew(Lineage(sources...), slices.Concat(h.Registrations, h.fetches)...)
}

// IsAutoAcked reports whether the library acknowledges the message when the callback returns, whatever happened.
func (h *Handler) IsAutoAcked() bool {
	return All(h.Registrations, func(s Site) bool {
		return s.Is(h.Queue.AutoAcks) && s.Option(h.Queue.ManualAcks).IsAbsent()
	})
}

// AnswersItself reports whether the handler has told the library to ignore its result.
func (h *Handler) AnswersItself() bool { return h.Reaches(h.Queue.ManualAcks) }

func (p *Program) findHandlers() {
	registered := map[*Func]*Handler{}
	for _, queue := range library.Queues {
		for _, site := range p.Calls(queue.Registers) {
			for _, fn := range p.registeredBy(site, queue) {
				if registered[fn] == nil {
					registered[fn] = p.newHandler(queue, fn, summary.Span{})
				}
				registered[fn].Registrations = append(registered[fn].Registrations, site)
			}
		}
	}
	adapted := p.adaptedHandlers()
	for _, fn := range p.Funcs() {
		handler := p.declaredHandler(fn)
		if byCall := registered[fn]; byCall != nil {
			byCall.Declared = handler != nil
			handler = byCall
		}
		loops := append(p.loopHandlers(fn), adapted[fn]...)
		if len(loops) == 0 {
			loops = p.poolHandlers(fn)
		}
		if len(loops) == 0 && handler == nil {
			loops = p.ownLoopHandlers(fn)
		}
		// A consumer's Process method may well be the loop itself, and then the loop says more.
		if handler != nil && (handler.Queue != library.Own && !handler.Queue.ByShape || len(loops) == 0) {
			loops = []*Handler{handler}
		}
		p.handlers = append(p.handlers, loops...)
	}
	p.handlers = append(p.handlers, p.responseHandlers()...)
	p.markNested()
}

func (p *Program) newHandler(queue *library.Queue, fn *Func, loop summary.Span) *Handler {
	handler := &Handler{Queue: queue, Frame: p.Alone(fn), Loop: loop, MayFollowWork: queue.ByShape}
	if handler.TakesContext() {
		handler.Frame = p.start(fn, asHandler, nil)
	}
	// A dead branch must not use up the few times that a deep helper is entered.
	handler.Sites = Reach(handler.SitesIn(handler.Frame), func(s Site) bool { return !s.IsInDeadBranch() })
	return handler
}

// registeredBy returns the functions that a registration names. For Temporal a struct stands for its methods.
func (p *Program) registeredBy(site Site, queue *library.Queue) []*Func {
	var funcs []*Func
	for i, arg := range site.Call.Args {
		if isAny := arg.Type == ""; !arg.Callable && !isAny {
			continue
		}
		for _, origin := range site.Arg(i).Origins() {
			if origin.Kind == summary.Function {
				funcs = append(funcs, p.funcs[origin.Name])
			}
		}
		for _, box := range site.Arg(i).resolve() {
			if declared := p.types[box.Name]; queue == library.Temporal && box.Kind == summary.Boxed && declared != nil {
				for _, method := range declared.Methods {
					if token.IsExported(method.Func.Name()) {
						funcs = append(funcs, p.funcs[method.Func])
					}
				}
			}
		}
		break
	}
	return slices.DeleteFunc(funcs, func(fn *Func) bool { return fn == nil || fn.Params.Has(library.TemporalWorkflow) })
}

func (p *Program) declaredHandler(fn *Func) *Handler {
	if fn.IsMethodValue {
		return nil
	}
	for _, queue := range library.Queues {
		bySignature := slices.ContainsFunc(queue.Signatures, func(s library.Signature) bool {
			return slices.Equal(s.Params, fn.Params) && slices.Equal(s.Results, fn.Results)
		})
		byMessage := queue.Message != "" && fn.Params.Has(queue.Message)
		if !bySignature && !byMessage && (len(fn.Loops) > 0 || !receivesOnce(fn, queue)) {
			continue
		}
		handler := p.newHandler(queue, fn, summary.Span{})
		handler.Declared = true
		if handler.onlyReplies() {
			continue
		}
		if queue.MessageUse == library.OnlyDelivered || handler.consumes() ||
			queue.MessageUse == library.AlsoSent && !handler.mayProduce(bySignature) {
			return handler
		}
	}
	return p.ownHandler(fn)
}

// receivesOnce reports whether a function fetches a single message and settles it, with the loop elsewhere.
func receivesOnce(fn *Func, queue *library.Queue) bool {
	calls := func(callees library.Set) bool {
		return slices.ContainsFunc(fn.Calls, func(call *summary.Call) bool { return callees.Has(call.Callee) })
	}
	return calls(queue.Receives) && calls(queue.Acks)
}

func (p *Program) loopHandlers(fn *Func) []*Handler {
	var handlers []*Handler
	for _, loop := range fn.Loops {
		index := slices.IndexFunc(library.Queues, func(q *library.Queue) bool { return q.Message == loop.Message })
		handler := p.newHandler(library.Queues[index], fn, loop.Span)
		handler.Declared = true
		if handler.Queue.MessageUse == library.OnlyDelivered || handler.consumes() {
			handlers = append(handlers, handler)
		}
	}
	return handlers
}

// consumes reports whether the code settles its message or is seen to have received it.
func (h *Handler) consumes() bool {
	return h.Reaches(h.Queue.Acks) || h.Reaches(h.Queue.Nacks) ||
		slices.ContainsFunc(h.Subscription(), func(s Site) bool { return s.Is(h.Queue.Receives) }) ||
		slices.ContainsFunc(Ingredients(h.messages()...), func(v Value) bool { return v.Kind == summary.Field && h.Queue.Inboxes.Has(v.Name) })
}

func (h *Handler) messages() []Value {
	var messages []Value
	for _, id := range h.Frame.Func.Messages {
		messages = append(messages, h.Frame.Value(id))
	}
	return messages
}

// onlyReplies reports whether the function is a plain subscriber, whose Ack is no more than the answer to a request.
// One that can give a message back reads a push consumer.
func (h *Handler) onlyReplies() bool {
	return !h.Reaches(h.Queue.Nacks) && h.isCallbackOf(h.Queue.PlainSubscribes)
}

func (h *Handler) isCallbackOf(callees library.Set) bool {
	p := h.Frame.program
	return slices.ContainsFunc(p.Calls(callees), func(site Site) bool {
		return slices.Contains(p.registeredBy(site, h.Queue), h.Frame.Func)
	})
}

// mayProduce reports whether a function that takes a message looks like part of sending it: it is handed one that
// the project has built, it hears how a send went, or it publishes.
// One with a handler's signature may publish, unless it is named for that.
func (h *Handler) mayProduce(hasSignature bool) bool {
	for _, message := range h.messages() {
		if message.Kind == summary.Param && All(message.Origins(), func(v Value) bool {
			return v.Kind == summary.Object || v.From(h.Queue.Payloads)
		}) {
			return true
		}
	}
	return h.isCallbackOf(h.Queue.Publishes) ||
		h.Reaches(h.Queue.Publishes) && (!hasSignature || library.IsSending(h.Frame.Func.Symbol.Name()))
}

func (p *Program) markNested() {
	byFunc := map[*Func][]*Handler{}
	for _, handler := range p.handlers {
		byFunc[handler.Frame.Func] = append(byFunc[handler.Frame.Func], handler)
	}
	for _, outer := range p.handlers {
		if outer.Nested {
			continue // of two that call each other, one stays outermost
		}
		for _, site := range outer.Sites {
			for _, target := range site.Targets() {
				for _, inner := range byFunc[target.Func] {
					// A handler by shape does not stand in for a library's, whose checks it lacks.
					inner.Nested = inner.Nested || inner != outer && (!outer.Queue.ByShape || inner.Queue.ByShape || inner.Queue == library.Own)
				}
			}
		}
	}
}
