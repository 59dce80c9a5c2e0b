package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/internal/naming"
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
	if !isKnown || !j.startsLocked() || j.mayFreeLock() {
		return nil
	}
	for d, visit := range EffectsOf[*effects.Dispatch](j) {
		differs := func(property string) bool { return !j.handsOn(property, d) }
		if d.Class == j.Class && d.Via == effects.ViaDispatch && !slices.ContainsFunc(key, differs) && j.holdsLockAt(visit) {
			dropped = append(dropped, visit)
		}
	}
	return dropped
}

// keyProperties lists what the key of the job's unique lock is made of, if that is only properties, the ids of the rows
// in them, and constants.
func (j *Job) keyProperties() (properties []string, isKnown bool) {
	method, isKnown := j.Method("uniqueid"), j.Method("displayname") == nil
	if method == nil {
		return nil, isKnown && !j.isInPayload(uniqueID)
	}
	method.Inspect(func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Prop:
			if syntax.IsThis(node.Recv) {
				properties = append(properties, node.Name.Text)
				return false
			}
			isKnown = isKnown && slices.Contains(keysByName, naming.LastWord(node.Name.Text))
		case *syntax.Call:
			isKnown = isKnown && slices.Contains(keyBuilders, node.FunctionName())
		case *syntax.MethodCall:
			isKnown = isKnown && node.Name.Key == "getkey"
		case *syntax.StaticCall, *syntax.StaticProp, *syntax.New, *syntax.Index:
			isKnown = false
		case *syntax.Var:
			isKnown = isKnown && !syntax.IsThis(node)
		}
		return true
	})
	return properties, isKnown
}

// keyBuilders take no array, which a run could change in more ways than are looked for.
var keyBuilders = []string{"sprintf", "strval", "strtolower", "md5", "sha1", "hash"}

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
			if param, isVariable := assign.Value.(*syntax.Var); isVariable && !mentionsBefore(constructor, param) {
				return param.Name
			}
		}
	}
	return ""
}

// mentionsBefore reports whether a function's body has had a variable in hand before this use of it.
func mentionsBefore(fn *program.Function, use *syntax.Var) bool {
	return syntax.Holds(fn.Body(), func(node syntax.Node) bool {
		other, ok := node.(*syntax.Var)
		return ok && other.Name == use.Name && other.Start < use.Start
	})
}

// startsLocked reports whether some dispatch takes a lock that lasts until the job runs.
func (j *Job) startsLocked() bool {
	lock := Lock{Lifetime: j.Options.UniqueFor}
	if lock.HasNoLifetime() {
		return true
	}
	lifetime, isKnown := lock.Lifetime.Number()
	return isKnown && slices.ContainsFunc(j.Routes, func(r *Route) bool {
		wait, isWaitKnown := r.Delay.Number()
		return r.Dispatch.TakesUniqueLock() && (isWaitKnown || !r.Delay.IsGiven) && wait+promptStart <= lifetime
	})
}

// mayFreeLock reports whether the job, or a helper anywhere in the app, may take a unique lock away.
func (j *Job) mayFreeLock() bool {
	return j.app.Program.Mentions("UniqueLock") || slices.ContainsFunc(j.Class.Lineage(), func(class *program.Class) bool {
		return class.File != nil && (class.File.Contains("laravel_unique_job") || slices.ContainsFunc(unlockingWords, class.File.Outline.Mentions))
	})
}

var unlockingWords = syntax.WordsOf("forceRelease restoreLock")

// holdsLockAt is false after the job has failed, and in a callback that may run once it has ended, such as a batch's.
func (j *Job) holdsLockAt(step *program.Visit) bool {
	for scope := range step.Scopes() {
		if _, mayRunLater := scope.Tag.(*effects.Listening); mayRunLater {
			return false
		}
	}
	for _, failure := range EffectsOf[*effects.Fail](j) {
		if failure.Precedes(step) {
			return false
		}
	}
	return true
}
