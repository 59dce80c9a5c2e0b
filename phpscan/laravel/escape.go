package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/usage"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// isNeverQueued reports whether the job is run at once, and none of its objects can be queued out of view.
// ran holds where the objects were made that a walk saw run.
func (j *Job) isNeverQueued(ran []program.Site) bool {
	if len(j.Dispatches) > 0 || j.Kind == effects.ListenerJob {
		return false
	}
	calls, mayLeave := j.otherUses(func(made program.Site) bool { return slices.Contains(ran, made) || j.isChannelsMail(made) })
	return !mayLeave && (len(ran) > 0 || slices.ContainsFunc(j.constructions(), j.isChannelsMail) || slices.ContainsFunc(calls, j.enters))
}

// isMadeElsewhere reports whether an object of the job may be queued other than by the dispatches in view.
func (j *Job) isMadeElsewhere() bool {
	_, mayLeave := j.otherUses(func(made program.Site) bool {
		isCalled := func(entry *program.Function) bool { return slices.Contains(j.app.skimmer.CalledOn(entry), made) }
		isDispatched := func(d *effects.Dispatch) bool { return d.Class == j.Class && d.Object.Made == made }
		return slices.ContainsFunc(j.app.Dispatches, isDispatched) || slices.ContainsFunc(j.Entries, isCalled)
	})
	return mayLeave || usage.IsNamedAsValue(j.app.Program, j.Class)
}

func (j *Job) constructions() []program.Site { return j.app.library.Constructions[j.Class] }

// isChannelsMail recognises the mailable of a notification's toMail(), which the channel sends at once.
func (j *Job) isChannelsMail(made program.Site) bool {
	maker := made.Function()
	return j.Kind == effects.MailableJob && maker != nil && maker.Decl.Name.Key == "tomail"
}

// otherUses lists the calls on those of the job's objects that are not accounted for. It gives up at one that may
// leave its function.
func (j *Job) otherUses(isAccountedFor func(made program.Site) bool) (calls []*syntax.MethodCall, mayLeave bool) {
	uses := map[*syntax.Func]*objectUses{}
	for _, made := range j.constructions() {
		if isAccountedFor(made) || made.File.IsLeftOver {
			continue
		}
		maker := made.Function()
		if maker == nil {
			return nil, true
		}
		if uses[maker.Decl] == nil {
			uses[maker.Decl] = readObjectUses(maker.Decl)
		}
		own := uses[maker.Decl].onlyCalls(made.Span)
		if len(own) == 0 || slices.ContainsFunc(own, j.leavesProject) {
			return nil, true
		}
		calls = append(calls, own...)
	}
	return calls, false
}

func (j *Job) leavesProject(call *syntax.MethodCall) bool {
	method := j.Class.Method(call.Name.Key)
	return method == nil || method.File.IsDependency
}

func (j *Job) enters(call *syntax.MethodCall) bool {
	return slices.ContainsFunc(j.Entries, func(entry *program.Function) bool { return entry.Decl.Name.Key == call.Name.Key })
}

// objectUses is what one function does with the objects that it makes. Each is known by the span of its class's name.
type objectUses struct {
	// holders are the variables that statements assign them to.
	holders  map[syntax.Span]string
	mentions map[string]int
	// These two hold the calls whose result is dropped.
	onNew      map[syntax.Span][]*syntax.MethodCall
	onVariable map[string][]*syntax.MethodCall
}

func readObjectUses(fn *syntax.Func) *objectUses {
	u := &objectUses{
		holders: map[syntax.Span]string{}, mentions: map[string]int{},
		onNew: map[syntax.Span][]*syntax.MethodCall{}, onVariable: map[string][]*syntax.MethodCall{},
	}
	for _, param := range fn.Params {
		u.mentions[param.Name]++
	}
	syntax.Walk(fn, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Var:
			u.mentions[node.Name]++
		case *syntax.String:
			// As in compact('job').
			u.mentions[node.Value]++
		case *syntax.ExprStmt:
			u.readStatement(node.X)
		}
		return true
	})
	return u
}

func (u *objectUses) readStatement(expr syntax.Expr) {
	switch expr := expr.(type) {
	case *syntax.Assign:
		target, isLocal := expr.Target.(*syntax.Var)
		if name, isNew := newClassName(expr.Value); isLocal && isNew {
			u.holders[name] = target.Name
		}
	case *syntax.MethodCall:
		if local, isLocal := expr.Recv.(*syntax.Var); isLocal {
			u.onVariable[local.Name] = append(u.onVariable[local.Name], expr)
		} else if name, isNew := newClassName(expr.Recv); isNew {
			u.onNew[name] = append(u.onNew[name], expr)
		}
	}
}

func newClassName(expr syntax.Expr) (syntax.Span, bool) {
	if creation, isNew := expr.(*syntax.New); isNew && creation.Anonymous == nil {
		return creation.Class.Range(), true
	}
	return syntax.Span{}, false
}

// onlyCalls lists the calls on an object that serves nothing else, if their results are dropped.
func (u *objectUses) onlyCalls(made syntax.Span) []*syntax.MethodCall {
	variable, isHeld := u.holders[made]
	if !isHeld {
		return u.onNew[made]
	}
	if calls := u.onVariable[variable]; len(calls)+1 == u.mentions[variable] {
		return calls
	}
	return nil
}
