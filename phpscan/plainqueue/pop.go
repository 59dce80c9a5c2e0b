package plainqueue

import (
	"bytes"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// readPops finds the pops of a run, and returns the visits that may take a task from Redis.
func (r *reader) readPops(visits run) []*program.Visit {
	var takes []*program.Visit
	for visit, c := range effects[*command](visits) {
		if c.kind == dropsHead && visits.dropsUnworked(visit, c) {
			r.addPop(&Pop{Spot: spotOf(visit), Command: "LTRIM", Key: known(c.key), IsKept: visits.keeps(visit, c), isQueue: true})
		}
		if c.kind != pops && c.kind != reserves {
			continue
		}
		spot := spotOf(visit)
		// Only a wrapper's callers know what the list is for.
		if wrapsCommand(spot.In) || holdsNoTasks(c.key, spot.In) || feedsBrowser(spot.In) || visits.isBatched(visit) || visits.awaitsReply(visit, c) {
			continue
		}
		if call, isDiscarded := spot.call(); (isDiscarded || isStoredUnread(call, spot.In)) && !c.hasCallback {
			continue
		}
		isQueue := c.kind == reserves || visits.popsTasks(visit, c)
		if isQueue {
			takes = append(takes, visit)
		}
		if c.kind == pops {
			r.addPop(&Pop{
				Spot: spot, Command: strings.ToUpper(c.name), Key: known(c.key), Blocks: c.blocks(),
				IsKept: visits.keeps(visit, c), isQueue: isQueue,
			})
		}
	}
	return takes
}

// dropsUnworked reports whether an LTRIM takes tasks off a queue that an LRANGE has just read, and their work comes later.
func (r run) dropsUnworked(visit *program.Visit, trim *command) bool {
	if !queueWords.names(trim.key, trim.keyHolder) || holdsNoTasks(trim.key, visit.In) {
		return false
	}
	read := first(r[:visit.Order], func(earlier *program.Visit, c *command) bool {
		return c.kind == readsList && c.key == trim.key && c.keyHolder == trim.keyHolder && earlier.In == visit.In
	})
	if read == nil {
		return false
	}
	isWork := func(_ *program.Visit, a *action) bool { return a.isWork() }
	isCopy := func(_ *program.Visit, c *command) bool { return c.kind == pushes || c.kind == stores }
	between := r[read.Order:visit.Order]
	return first(between, isWork) == nil && first(between, isCopy) == nil && first(r[visit.Order:], func(_ *program.Visit, a *action) bool {
		return a.isWork() && (a.role == runsTask || slices.Contains(a.given, read.Step.Effect))
	}) != nil
}

// isStoredUnread reports whether a statement puts a call's result into a local variable that stands nowhere else.
func isStoredUnread(call syntax.Expr, in *program.Function) bool {
	var stored *syntax.Var
	in.Inspect(func(node syntax.Node) bool {
		if stmt, ok := node.(*syntax.ExprStmt); ok {
			if assign, ok := stmt.X.(*syntax.Assign); ok && assign.Value == call {
				stored, _ = assign.Target.(*syntax.Var)
			}
		}
		return stored == nil
	})
	if stored == nil || in.Decl.Name.Text == "" && in.Outer == nil {
		return false
	}
	code := in.File.Source()[in.Decl.Start:in.Decl.End]
	return bytes.Count(code, []byte("$"+stored.Name)) == 1 && !sharesVariables().Match(code)
}

var sharesVariables = lazy.Regexp(`(?i)compact|include|require|get_defined_vars`)

func (r *reader) addPop(pop *Pop) {
	i := slices.IndexFunc(r.model.Pops, func(p *Pop) bool { return p.Site == pop.Site })
	if i < 0 {
		r.model.Pops = append(r.model.Pops, pop)
		return
	}
	known := r.model.Pops[i]
	known.IsKept, known.isQueue = known.IsKept || pop.IsKept, known.isQueue || pop.isQueue
}

// holdsNoTasks goes by the last telling part of the key, as in "jobs:results", and else by the function's name.
func holdsNoTasks(key string, in *program.Function) bool {
	for _, name := range [...]string{key, in.Decl.Name.Text, in.Name()} {
		for _, word := range slices.Backward(slices.Collect(wordsOf(name))) {
			if queueWords.names(word) {
				return false
			}
			if notQueueWords.names(word) || word == "ids" {
				return !strings.Contains(strings.ToLower(key), "queue") || signalWords.names(word)
			}
		}
	}
	return false
}

var streamsToBrowser = lazy.Regexp(`(?i)\bconnection_aborted\s*\(|text/event-stream|->\s*eventStream\s*\(`)

// feedsBrowser recognises a response of server-sent events, whose list holds messages for one viewer.
func feedsBrowser(in *program.Function) bool {
	in = in.Outermost()
	return streamsToBrowser().Match(in.File.Source()[in.Decl.Start:in.Decl.End])
}

// signalWords name lists that hold no tasks even beside a queue.
var signalWords = vocabularyOf("lock mutex semaphore reply response result notify signal wakeup")

// popsTasks reports whether the list is named as a queue, waited on, or drained into work.
func (r run) popsTasks(visit *program.Visit, pop *command) bool {
	if pop.blocks() || queueWords.names(pop.key, pop.keyHolder, spotOf(visit).In.Name()) {
		return true
	}
	if pop.isCounted {
		// A buffer that is flushed.
		return false
	}
	work := first(r[visit.Order:], func(_ *program.Visit, a *action) bool {
		return a.isWork() && slices.Contains(a.given, program.Effect(pop))
	})
	for scope := range visit.Scopes() {
		if loop, repeats := scope.Node.(*syntax.Loop); repeats {
			return isDrivenBy(loop, spotOf(visit)) && (work != nil || messageWords.names(pop.key) || syntax.Holds(loop.Body, runsSomething)) ||
				work != nil && dependsOn(work, pop)
		}
	}
	return work != nil && work.Step.Effect.(*action).role == runsTask
}

// isDrivenBy reports whether the loop is endless, or goes on for as long as the call gives something.
func isDrivenBy(loop *syntax.Loop, call Spot) bool {
	return isEndless(loop) || loop.Cond.Range().Encloses(call.Span)
}

func isEndless(loop *syntax.Loop) bool {
	switch loop.Cond.(type) {
	case nil, *syntax.Bool, *syntax.Number:
		return true
	}
	return false
}

var namesRequestID = lazy.Regexp(`(?i)^(request|correlation|reply)_?id$`)

// awaitsReply reports whether a function waits on a key made at run time, and either is given the id of a request, or
// has pushed one and waits only once.
func (r run) awaitsReply(visit *program.Visit, pop *command) bool {
	if !pop.blocks() || !strings.Contains(pop.key, program.Hole) {
		return false
	}
	if slices.ContainsFunc(visit.In.Decl.Params, func(p *syntax.Param) bool { return namesRequestID().MatchString(p.Name) }) {
		return true
	}
	if visit.Within(program.InLoop) {
		return false
	}
	for earlier, push := range effects[*command](r[:visit.Order]) {
		if push.kind == pushes && push.key != pop.key && earlier.In == visit.In && !earlier.Step.Scope.Within(program.InLoop) {
			return true
		}
	}
	return false
}

// isBatched reports whether the command only joins a MULTI, and takes effect with the rest of it.
func (r run) isBatched(visit *program.Visit) bool {
	isOpen := false
	for _, c := range effects[*command](r[:visit.Order]) {
		isOpen = c.kind == opensBatch || isOpen && c.kind != closesBatch
	}
	return isOpen
}

// keeps reports whether the popped task is stored again before its work starts.
func (r run) keeps(visit *program.Visit, pop *command) bool {
	for i := visit.Order + 1; i < len(r); i++ {
		switch effect := r[i].Step.Effect.(type) {
		case *action:
			if effect.isWork() && effect.role != usesData {
				return false
			}
		case *command:
			if effect.kind != pushes && effect.kind != stores || r[i].Within(program.InCatch) {
				continue
			}
			isCopy := slices.Contains(effect.given, program.Effect(pop))
			if takenWords.names(effect.key) || isCopy && (keptWords.names(effect.key) || isPassedOn(&r[i], effect, visit)) {
				return true
			}
		}
	}
	return false
}

// isPassedOn reports whether the function that pops a task only stores it elsewhere, and not as its outcome.
func isPassedOn(visit *program.Visit, store *command, pop *program.Visit) bool {
	spot, popped := spotOf(visit), spotOf(pop)
	runsIt := syntax.Holds(spot.In.Body(), func(node syntax.Node) bool {
		at := calledAt(node).Start
		return at > popped.Span.Start && runsSomething(node)
	})
	return spot.In.Decl == popped.In.Decl && !runsIt && !doneWords.names(store.key) && !stateWords.names(store.key)
}
