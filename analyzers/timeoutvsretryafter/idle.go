package timeoutvsretryafter

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
)

// isIdle reports whether the time is spent with no message in hand, so that no clock runs.
func isIdle(handler *flow.Handler, site flow.Site) bool {
	return isPolling(handler, site) || awaitsMessage(handler, site) || followsSettling(handler, site)
}

// awaitsMessage reports whether a call comes before the one that gets a loop's next message, or after its failure.
func awaitsMessage(handler *flow.Handler, site flow.Site) bool {
	step, frame := site.Path()[0], handler.Frame
	return handler.IsLoop() && slices.ContainsFunc(frame.Func.Messages, func(id summary.ValueID) bool {
		message := frame.Value(id)
		if message.Kind != summary.Result || message.Frame != frame || len(message.Site().Targets()) > 0 {
			return false
		}
		receive := message.Site()
		return frame.Func.Precedes(step.Call, receive.Call) || slices.Contains(work.OnFailure(receive), step)
	})
}

// followsSettling reports whether the message has always been acknowledged or given back by the time of the call.
func followsSettling(handler *flow.Handler, site flow.Site) bool {
	return slices.ContainsFunc(site.Path(), func(step flow.Site) bool {
		return slices.ContainsFunc(handler.SitesIn(step.Frame), func(other flow.Site) bool {
			return other.Mode == summary.Inline && step.Frame.Func.Precedes(other.Call, step.Call) &&
				(other.Is(handler.Queue.Acks) || other.Is(handler.Queue.Nacks))
		})
	})
}

// isPolling reports whether a handler that fetches its own message spends the time with no message in hand: up to
// the fetch, or in a sleep that no acknowledgement follows.
func isPolling(handler *flow.Handler, site flow.Site) bool {
	if !handler.Reaches(handler.Queue.Receives) {
		return false
	}
	step := site.Path()[0]
	leadsTo := func(callees library.Set) bool {
		return slices.ContainsFunc(handler.SitesIn(handler.Frame), func(next flow.Site) bool {
			return (next == step || step.Frame.Func.Precedes(step.Call, next.Call)) && work.Calls(next, callees)
		})
	}
	return leadsTo(handler.Queue.Receives) || site.Is(library.Sleeps) && !leadsTo(handler.Queue.Acks)
}
