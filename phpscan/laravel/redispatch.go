package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// promptStart is the seconds within which a job is taken to start and get to its work, once it is due.
const promptStart = 30

// DroppedRedispatches lists the steps at which a unique job dispatches itself under the key of the lock that it holds.
func (j *Job) DroppedRedispatches() (dropped []*program.Visit) {
	if j.Kind != effects.PlainJob || !j.IsUnique() || j.Has(framework.UniqueUntilProcessing) || j.DispatchesItself() == nil {
		return nil
	}
	key, isKnown := j.keyProperties()
	if !isKnown || !j.startsLocked() {
		return nil
	}
	for d, visit := range EffectsOf[*effects.Dispatch](j) {
		differs := func(property string) bool { return !j.handsOn(property, d) }
		if d.Class == j.Class && d.Via == effects.ViaDispatch && !slices.ContainsFunc(key, differs) && !j.mayUnlockBefore(visit) {
			dropped = append(dropped, visit)
		}
	}
	return dropped
}

// keyProperties lists what the key of the job's unique lock is made of, if that is nothing but properties and constants.
func (j *Job) keyProperties() (properties []string, isKnown bool) {
	method := j.Method("uniqueid")
	if method == nil {
		_, isAssigned := j.app.interpreter.Constructed(j.Class).Field(uniqueID)
		return nil, !isAssigned && j.Method("displayname") == nil
	}
	isKnown = j.Method("displayname") == nil
	method.Inspect(func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Prop:
			if syntax.IsThis(node.Recv) {
				properties = append(properties, node.Name.Text)
				return false
			}
		case *syntax.Call:
			isKnown = isKnown && slices.Contains(keyBuilders, node.FunctionName())
		case *syntax.MethodCall:
			isKnown = isKnown && node.Name.Key == "getkey"
		case *syntax.StaticCall, *syntax.StaticProp, *syntax.New:
			isKnown = false
		case *syntax.Var:
			isKnown = isKnown && !syntax.IsThis(node)
		}
		return true
	})
	return properties, isKnown
}

var keyBuilders = []string{"sprintf", "implode", "join", "strval", "strtolower", "md5", "sha1", "hash", "json_encode"}

// handsOn reports whether a dispatch gives the new job the value that the running one has in a property.
func (j *Job) handsOn(property string, d *effects.Dispatch) bool {
	constructor := j.Method("__construct")
	call, isInView := constructionAt(d.Object.Made)
	return isInView && constructor != nil && j.declares(d.Object.Made.Function()) && !j.assignsLater(property) &&
		isOwnProperty(call.argumentFor(constructor, parameterStoredIn(constructor, property)), property)
}

// parameterStoredIn names the parameter that a constructor stores unchanged in a property, or returns "".
func parameterStoredIn(constructor *program.Function, property string) string {
	if at := constructor.ParamPosition(property); at >= 0 && constructor.Decl.Params[at].Promoted {
		return property
	}
	for _, stmt := range constructor.Body() {
		simple, _ := stmt.(*syntax.ExprStmt)
		if simple == nil {
			continue
		}
		if assign, ok := simple.X.(*syntax.Assign); ok && isOwnProperty(assign.Target, property) {
			if param, isVariable := assign.Value.(*syntax.Var); isVariable {
				return param.Name
			}
		}
	}
	return ""
}

// startsLocked reports whether some dispatch takes a lock that lasts until the job runs.
func (j *Job) startsLocked() bool {
	lifetime, isKnown := j.Options.UniqueFor.Number()
	if !j.Options.UniqueFor.IsGiven || isKnown && lifetime == 0 {
		return true
	}
	return isKnown && slices.ContainsFunc(j.Routes, func(r *Route) bool {
		wait, isWaitKnown := r.Delay.Number()
		return r.Dispatch.TakesUniqueLock() && (isWaitKnown || !r.Delay.IsGiven) && wait+promptStart <= lifetime
	})
}

// mayUnlockBefore reports whether the job may have given up its lock by a step: by its own code, or by failing.
func (j *Job) mayUnlockBefore(step *program.Visit) bool {
	for _, failure := range EffectsOf[*effects.Fail](j) {
		if failure.Precedes(step) {
			return true
		}
	}
	unlocks := func(node syntax.Node) bool {
		class, isClass := node.(*syntax.ClassRef)
		method, _ := syntax.CallOf(node)
		return isClass && class.Name.Key == framework.UniqueLock || method == "forcerelease" || method == "restorelock"
	}
	return slices.ContainsFunc(j.Class.Methods(), func(method *program.Function) bool { return syntax.Holds(method.Body(), unlocks) })
}
