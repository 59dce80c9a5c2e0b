package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// constantFlag returns the boolean that a property has in every run, or nil: each of the job's objects is seen to be
// dispatched with it, and only the constructor assigns it.
func (j *Job) constantFlag(name string) program.Value {
	var shared *program.Scalar
	for _, d := range j.Dispatches {
		v, _ := d.Object.Get(name)
		flag, ok := v.(*program.Scalar)
		if !ok || flag.Kind != program.Bool || flag.Origin != nil || shared != nil && shared.IsTrue() != flag.IsTrue() {
			return nil
		}
		shared = flag
	}
	if shared == nil || j.assignsLater(name) || j.isMadeElsewhere() {
		return nil
	}
	return program.BoolValue(shared.IsTrue())
}

// WidestQuery returns a load's query without the optional filters that one of the job's dispatches leaves out, if it
// then has no bound.
func (j *Job) WidestQuery(load *effects.Load, visit *program.Visit) *effects.Query {
	if !slices.ContainsFunc(load.Query.Filters, func(f effects.Filter) bool { return f.IsOptional }) {
		return load.Query
	}
	for _, d := range j.Dispatches {
		// A test of the argument on the way may keep an empty one from the query.
		isEmpty := func(name string) bool {
			return j.leavesEmpty(d, name) && !dependsOn(visit, effects.Argument{Name: name})
		}
		if query := load.Query.Without(isEmpty); query != load.Query && !j.app.IsBounded(query) {
			return query
		}
	}
	return load.Query
}

func (j *Job) leavesEmpty(d *effects.Dispatch, name string) bool {
	v, _ := d.Object.Get(name)
	list, isList := v.(*program.Array)
	if property := d.Object.Class.Property(name); isList && property != nil {
		// Where null is possible too, an empty list most often means none, and not all.
		types := property.Decl.Type.Names
		return len(types) == 1 && types[0].Key == "array" && !list.IsOpen && len(list.Entries) == 0 && !j.assignsLater(name)
	}
	return program.IsNull(v) && !j.assignsLater(name)
}

func (j *Job) assignsLater(name string) bool {
	assigns := func(node syntax.Node) bool {
		assign, ok := node.(*syntax.Assign)
		if !ok {
			return false
		}
		property, ok := assign.Target.(*syntax.Prop)
		return ok && (property.Name.Text == name || property.Dynamic != nil)
	}
	return slices.ContainsFunc(j.Class.Methods(), func(method *program.Function) bool {
		return method.Decl.Name.Key != "__construct" && syntax.Holds(method.Body(), assigns)
	})
}
