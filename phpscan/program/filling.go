package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Filling is a loop that adds an entry to an array in each of its rounds, and does nothing else with that array, such
// as counting, handing over or emptying it.
type Filling struct {
	*Scope
	// MaySkip says that the loop has a continue, and MayStop a break, a return or a throw.
	MaySkip, MayStop bool
}

// loopBody is what the text of a loop shows.
type loopBody struct {
	// uses counts how often it names each variable.
	uses         map[string]int
	skips, stops bool
}

// fillingOf returns the loop that the statement in hand fills a variable in, or nil.
func (f *frame) fillingOf(holder syntax.Expr) *Filling {
	variable, ok := holder.(*syntax.Var)
	if !ok || f.scope == nil || f.scope.Kind != InLoop || f.scope.Node == nil {
		return nil
	}
	body := f.bodyOf(f.scope.Node)
	if body.uses[variable.Name] != 1 {
		return nil
	}
	return &Filling{Scope: f.scope, MaySkip: body.skips, MayStop: body.stops}
}

// asGathered adds to an amount what the rows of the loops round it were chosen by. With no such rows, a later loop
// over the amounts has nothing to do.
func (f *frame) asGathered(v Value) Value {
	amount, ok := v.(*Derived)
	if !ok || amount.Pattern != "" {
		return v
	}
	if facts := f.withChosenRows(amount.Facts); len(facts) > len(amount.Facts) {
		return &Derived{Facts: facts, IsSum: amount.IsSum}
	}
	return amount
}

// asTally is asGathered for a variable that is added to. One that counts rows is not the constant of a single round.
func (f *frame) asTally(v Value) Value {
	if _, isArray := As[*Array](v); isArray {
		return v
	}
	own := FactsOf(v)
	if facts := f.withChosenRows(own); len(facts) > len(own) {
		return &Derived{Facts: facts, IsSum: true}
	}
	return v
}

func (f *frame) withChosenRows(facts []Fact) []Fact {
	facts, depth := slices.Clip(facts), 0
	for scope := f.scope; scope != nil && depth < plainDepth; scope, depth = scope.Parent, depth+1 {
		if source := subjectOf(f.in.Element(scope.Over)); source != nil {
			facts = withFact(facts, source)
		}
	}
	return facts
}

func (f *frame) bodyOf(loop syntax.Node) *loopBody {
	if body := f.shared.loops[loop]; body != nil {
		return body
	}
	body := &loopBody{uses: map[string]int{}}
	syntax.Walk(loop, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Var:
			body.uses[node.Name]++
		case *syntax.Jump:
			body.skips, body.stops = body.skips || node.IsContinue, body.stops || !node.IsContinue
		case *syntax.Return, *syntax.Throw:
			body.stops = true
		}
		f.evaluations++
		return true
	})
	if f.shared.loops == nil {
		f.shared.loops = map[syntax.Node]*loopBody{}
	}
	f.shared.loops[loop] = body
	return body
}
