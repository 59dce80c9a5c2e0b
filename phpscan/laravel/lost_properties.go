package laravel

import (
	"cmp"
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// mostReads bounds the properties of one failed() that are looked into, since each takes a pass over the class.
const mostReads = 64

// LostProperty is one that failed() reads, and that only a run of the job sets.
type LostProperty struct {
	Name      string
	Set, Read program.Site
}

// LostProperties lists what failed() looks for in vain, since Laravel calls it on a new object from the payload.
func (j *Job) LostProperties() (lost []LostProperty) {
	hook := j.Method("failed")
	if hook == nil || !j.hasHooks() {
		return nil
	}
	var names []string
	hook.Inspect(func(node syntax.Node) bool {
		if property, ok := node.(*syntax.Prop); ok && syntax.IsThis(property.Recv) && len(names) < mostReads && !slices.Contains(names, property.Name.Text) {
			names = append(names, property.Name.Text)
		}
		return true
	})
	for _, name := range names {
		if set, isSet := j.setByRun(name); isSet && name != runningJob && !j.isInPayload(name) && !j.restores(hook, name) {
			if read := j.reliance(hook, name); read != nil {
				lost = append(lost, LostProperty{Name: name, Set: set, Read: hook.File.At(read)})
			}
		}
	}
	if len(lost) > 0 && j.mayCarryItsState() {
		return nil
	}
	slices.SortFunc(lost, func(a, b LostProperty) int { return cmp.Compare(a.Read.Span.Start, b.Read.Span.Start) })
	return lost
}

// setByRun finds where a property is stored, unless a method that is only for callers stores it too. The walk's
// changes will not do: they leave out a path that throws, which is the one that leads to failed().
func (j *Job) setByRun(name string) (set program.Site, isSet bool) {
	for _, method := range j.Class.Methods() {
		store := storeIn(method, name)
		if store == nil || method.Decl.Name.Key == "failed" {
			continue
		}
		if method.IsPublic() && !slices.Contains(j.Entries, method) && !j.uses(method.Decl.Name.Text+"()") {
			return set, false
		}
		if !isSet {
			set, isSet = method.File.At(store), true
		}
	}
	return set, isSet
}

// storeIn finds a function's first assignment to a property of $this, or to an element of it.
func storeIn(fn *program.Function, name string) (store syntax.Node) {
	if !fn.Decl.Mentions(syntax.WordOf(name)) {
		return nil
	}
	fn.Inspect(func(node syntax.Node) bool {
		if assign, ok := node.(*syntax.Assign); ok && store == nil {
			target := assign.Target
			for index, isIndex := target.(*syntax.Index); isIndex; index, isIndex = target.(*syntax.Index) {
				target = index.X
			}
			if isOwnProperty(target, name) {
				store = target
			}
		}
		return store == nil
	})
	return store
}

// mayCarryItsState reports whether failed() may see what a run has set: the job calls it, queues itself as it is,
// or restores its properties in its own way.
func (j *Job) mayCarryItsState() bool {
	queuesItself := func(d *effects.Dispatch) bool { return d.Class == j.Class && j.isItself(d.Object) }
	return j.Method("__wakeup") != nil || j.Method("__unserialize") != nil || doesSuch(j, queuesItself) || j.uses("failed()")
}

// isInPayload reports whether the constructor or a dispatch may set a property.
func (j *Job) isInPayload(name string) bool {
	has := func(object *program.Object) bool {
		_, isSet := object.Field(name)
		return isSet
	}
	return has(j.app.interpreter.Constructed(j.Class)) || slices.ContainsFunc(j.carriers(), has)
}

// restores reports whether a hook sets a property again, itself or through a method.
func (j *Job) restores(hook *program.Function, name string) bool {
	changes := j.app.interpreter.Run(hook, j.app.interpreter.Constructed(j.Class)).ThisChanges
	return storeIn(hook, name) != nil || slices.ContainsFunc(changes, func(field program.Field) bool { return field.Name == name })
}

// reliance finds the first read of a property by which a function acts, unlike one for the log or with a fallback.
func (j *Job) reliance(fn *program.Function, name string) (read syntax.Node) {
	isIt := func(node syntax.Node) bool { return isOwnProperty(node, name) }
	tests := func(cond syntax.Expr) bool { return syntax.Holds([]syntax.Expr{cond}, isIt) }
	// Even the log cannot read a typed property that has no value.
	declared := j.Class.Property(name)
	throws := declared != nil && len(declared.Decl.Type.Names) > 0 && declared.Decl.Default == nil
	fn.Inspect(func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Binary:
			return node.Op != syntax.OpCoalesce
		case *syntax.Ternary:
			return !tests(node.Cond)
		case *syntax.If:
			return !tests(node.Cond) || len(node.Else) == 0 && slices.ContainsFunc(node.Then, acts)
		}
		if read == nil && isIt(node) {
			read = node
		}
		return throws || !onlyInforms(node)
	})
	return read
}

// acts reports whether a statement does more than log, or fill a variable for the code after it.
func acts(stmt syntax.Stmt) bool {
	simple, ok := stmt.(*syntax.ExprStmt)
	if !ok {
		return true
	}
	_, isAssignment := simple.X.(*syntax.Assign)
	return !isAssignment && !onlyInforms(simple.X)
}
