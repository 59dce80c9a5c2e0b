package plainqueue

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// maxCatchDepth is how many calls below its loop a catch is still the worker's, and not a task's own.
const maxCatchDepth = 2

// readLoops finds the catches round the task in each loop that takes tasks.
func (r *reader) readLoops(visits run, takes []*program.Visit) {
	var loops []*program.Scope
	for visit := range effects[*program.Rescue](visits) {
		for scope := range visit.Scopes() {
			if scope.Kind == program.InLoop && !slices.Contains(loops, scope) {
				loops = append(loops, scope)
			}
		}
	}
	for _, loop := range loops {
		if i := slices.IndexFunc(takes, func(take *program.Visit) bool { return feeds(take, loop) }); i >= 0 {
			r.readLoop(visits, loop, takes[i])
		}
	}
}

// feeds reports whether the loop takes a task on each round, or walks the tasks that were taken.
func feeds(take *program.Visit, loop *program.Scope) bool {
	if _, repeats := loop.Node.(*syntax.Loop); repeats {
		_, inside := depthIn(take, loop)
		return inside
	}
	q, isQuery := take.Step.Effect.(*query)
	if isQuery && !namesQueue(q.table) && q.lock == NoLock {
		return false
	}
	return slices.Contains(sourcesOf(loop.Over), take.Step.Effect)
}

// depthIn counts the calls between a loop and a visit inside it.
func depthIn(visit *program.Visit, loop *program.Scope) (depth int, inside bool) {
	for at := visit; at != nil; at = at.Caller {
		for scope := at.Step.Scope; scope != nil; scope = scope.Parent {
			if scope == loop {
				return depth, true
			}
		}
		depth++
	}
	return 0, false
}

func (r *reader) readLoop(visits run, loop *program.Scope, take *program.Visit) {
	var (
		nearest      *program.Visit
		nearestDepth int
	)
	survives := first(visits, func(_ *program.Visit, a *action) bool { return a.role == forks }) != nil
	for visit, rescue := range effects[*program.Rescue](visits) {
		depth, inside := depthIn(visit, loop)
		if !inside || !wrapsTask(visit, rescue, depth) {
			continue
		}
		survives = survives || catches(rescue, "throwable") || catches(rescue, "error")
		if catches(rescue, "exception") && visits.goesOnAfter(visit, rescue, loop) && depth <= maxCatchDepth && (nearest == nil || depth < nearestDepth) {
			nearest, nearestDepth = visit, depth
		}
	}
	if nearest == nil {
		return
	}
	spot := spotOf(nearest)
	if i := slices.IndexFunc(r.model.Catches, func(c *Catch) bool { return c.Site == spot.Site }); i >= 0 {
		r.model.Catches[i].SurvivesErrors = r.model.Catches[i].SurvivesErrors || survives
		return
	}
	r.model.Catches = append(r.model.Catches, &Catch{Spot: spot, Take: spotOf(take), SurvivesErrors: survives})
}

func catches(rescue *program.Rescue, class string) bool {
	return slices.ContainsFunc(rescue.Clause.Types, func(name syntax.Name) bool { return name.Key == class })
}

// goesOnAfter reports whether the loop outlives a catch: it does not end by throwing, or the loop catches what it throws.
func (r run) goesOnAfter(visit *program.Visit, rescue *program.Rescue, loop *program.Scope) bool {
	thrown := lastThrown(rescue.Clause.Body)
	made, ok := thrown.(*syntax.New)
	if !ok {
		return thrown == nil
	}
	class, ok := made.Class.(*syntax.ClassRef)
	return ok && first(r, func(at *program.Visit, outer *program.Rescue) bool {
		_, inside := depthIn(at, loop)
		return inside && outer.Try != rescue.Try && catches(outer, class.Name.Key) && lastThrown(outer.Clause.Body) == nil &&
			slices.ContainsFunc(slices.Collect(visit.Scopes()), func(s *program.Scope) bool { return s.Kind == program.InTry && s.Node == outer.Try })
	}) != nil
}

// lastThrown returns what the last statement throws, or nil.
func lastThrown(body []syntax.Stmt) syntax.Expr {
	if last, ok := syntax.Last(body).(*syntax.ExprStmt); ok {
		if throw, ok := last.X.(*syntax.Throw); ok {
			return throw.X
		}
	}
	return nil
}

// runsResultOf reports whether a method such as execute() is called on something that came from the action.
func (r run) runsResultOf(take *action) bool {
	return first(r, func(_ *program.Visit, a *action) bool {
		return a.role == runsTask && slices.Contains(a.on, program.Effect(take))
	}) != nil
}

// wrapsTask reports whether the try block runs the task. Below the loop's own function, only a block that hands
// the task on counts.
func wrapsTask(visit *program.Visit, rescue *program.Rescue, depth int) bool {
	if syntax.Holds(rescue.Try.Body, runsSomething) {
		return true
	}
	return first(program.Trace(visit.In, rescue.Tried), func(_ *program.Visit, a *action) bool {
		return a.role == runsTask || depth == 0 && a.isWork()
	}) != nil
}

// runsSomething recognises a call of code that is chosen at run time, or is named as running a task.
func runsSomething(node syntax.Node) bool {
	name, dynamic := calledName(node)
	// A statement is executed too; a task's execute() is known by its effect.
	return dynamic != nil || name.Key != "execute" && runWords.names(syntax.LastSegment(name.Text))
}
