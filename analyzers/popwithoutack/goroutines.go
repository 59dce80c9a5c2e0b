package popwithoutack

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/work"
	"github.com/queuelint/queuelint/internal/finding"
)

// checkAutoAck reports a callback that leaves all its work to a goroutine, and so is acknowledged before it.
func checkAutoAck(pass *rule.Pass, handler *flow.Handler) {
	if !handler.IsAutoAcked() || handler.Frame.Func.Waits {
		return
	}
	jobs := workBeside(handler, flow.Site{Frame: handler.Frame})
	waitsOnReturn := slices.ContainsFunc(handler.Frame.Sites(), func(site flow.Site) bool {
		return site.Mode == summary.Deferred && library.IsWait(site.Name())
	})
	if flow.All(jobs, isConcurrent) && !waitsOnReturn {
		pass.Report(rule.Fault{
			Severity: finding.Warning, Handler: handler, Site: jobs[0],
			Message: "the message is acknowledged when the callback returns, while this goroutine still works" + consequence,
			Help:    "subscribe with nats.ManualAck(), and call Ack when the goroutine has succeeded",
		})
	}
}

// maxWrappers is how many functions may lie between the one that the library calls and the one that does the job.
const maxWrappers = 3

// checkReturn reports a handler that leaves all its work to a goroutine and returns nil, which acknowledges.
func checkReturn(pass *rule.Pass, handler *flow.Handler) {
	if queue := handler.Queue; queue.AcksOnReturn && queue != library.Own && !handler.IsLoop() && !handler.AnswersItself() {
		checkReturnOf(pass, handler, handler.Frame, maxWrappers)
	}
}

func checkReturnOf(pass *rule.Pass, handler *flow.Handler, frame *flow.Frame, wrappers int) {
	if !frame.Func.ReturnsError() {
		return
	}
	jobs := slices.DeleteFunc(frame.Sites(), func(site flow.Site) bool { return !work.Is(site) })
	if flow.All(jobs, isConcurrent) && !mayWaitFor(jobs[0]) && returnsNilAfter(jobs[0]) && !acksItself(handler, frame) {
		pass.Report(rule.Fault{
			Severity: finding.Warning, Handler: handler, Site: jobs[0],
			Message: handler.Queue.Name + " counts the job as done when the handler returns, while this goroutine still works" + consequence,
			Help:    "do the work in the handler, or wait for the goroutine and return its error",
		})
	}
	for _, site := range frame.Sites() {
		if wrappers > 0 && onlyWraps(site, jobs) {
			for _, wrapped := range site.Targets() {
				checkReturnOf(pass, handler, wrapped, wrappers-1)
			}
		}
	}
}

// acksItself reports whether an acknowledgement is made in the frame or below it.
func acksItself(handler *flow.Handler, frame *flow.Frame) bool {
	return slices.ContainsFunc(handler.Sites, func(site flow.Site) bool {
		return site.Is(handler.Queue.Acks) && slices.ContainsFunc(site.Path(), func(step flow.Site) bool { return step.Frame == frame })
	})
}

// onlyWraps reports whether the call runs a function value whose error is the outcome, with no work or wait beside it.
func onlyWraps(call flow.Site, jobs []flow.Site) bool {
	frame := call.Frame
	if call.Callee != "" || !call.Fallible || call.ErrorDropped || call.Mode != summary.Inline || len(frame.Func.Pauses) > 0 {
		return false
	}
	return !slices.ContainsFunc(jobs, func(job flow.Site) bool { return job != call && !work.FollowsFailure(job) }) &&
		!slices.ContainsFunc(frame.Sites(), func(site flow.Site) bool { return library.IsWait(site.Name()) }) &&
		slices.ContainsFunc(frame.Results(len(frame.Func.Results)-1), func(result flow.Value) bool {
			return result.Kind == summary.Result && result.Site() == call
		})
}

func isConcurrent(site flow.Site) bool { return site.Mode == summary.Concurrent }

// mayWaitFor reports whether the function waits after starting a goroutine, or calls a helper that might.
func mayWaitFor(start flow.Site) bool {
	fn := start.Frame.Func
	return fn.Waits || slices.ContainsFunc(start.Frame.Sites(), func(site flow.Site) bool {
		later := site.Mode == summary.Deferred || site.Mode == summary.Inline && fn.IsEarlier(start.Call, site.Call)
		return later && !work.IsChore(site) && (len(site.Targets()) > 0 || site.IsOutOfView() || library.IsWait(site.Name()))
	})
}

func returnsNilAfter(start flow.Site) bool {
	fn := start.Frame.Func
	for index, block := range fn.Blocks {
		exit := block.Return
		if exit != nil && fn.Dominates(start.Block, index) && start.Frame.Value(exit.Values[len(exit.Values)-1]).Kind == summary.Nil {
			return true
		}
	}
	return false
}

// mayWaitUntil reports whether a goroutine may be waited for before a later call. A wait that follows the call, as
// one for shutdown does, is too late.
func mayWaitUntil(start, later flow.Site) bool {
	return start.Frame.Func.PausesBetween(start.Call, later.Call) || mayWaitBetween(start, later)
}
