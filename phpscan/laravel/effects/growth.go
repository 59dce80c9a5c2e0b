package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// noteGrowth records a write to a static or to a singleton's property, if it grows with each job or shrinks.
func noteGrowth(w program.Walk, store program.Store) {
	holder := "static $" + store.Name + " in " + w.Function().Name()
	var singleton *program.Class
	if store.Object != nil {
		singleton = store.Object.Class
		holder = store.Object.Class.ShortName() + "::$" + store.Name
	} else if store.Owner != nil {
		holder = store.Owner.ShortName() + "::$" + store.Name
	}
	switch store.Change {
	case program.Replaced, program.Shrunk:
		if w.Function().Decl.Name.Key != "__construct" {
			w.Emit(&Growth{Site: store.Site, Holder: holder, Shrinks: true})
		}
	case program.Appended:
		if !mayOnlyOverwrite(store) && !testsWhole(w.Function(), store) {
			w.Emit(&Growth{Site: store.Site, Holder: holder, Singleton: singleton})
		}
	case program.Keyed:
		if slices.ContainsFunc(store.Keys, differsPerJob) && !replacesEntry(w, store) {
			flag, _ := store.Value.(*program.Scalar)
			w.Emit(&Growth{
				Site: store.Site, Holder: holder, Singleton: singleton,
				IsMark: flag != nil && flag.Kind == program.Bool, IsPerTenant: !slices.ContainsFunc(store.Keys, differsWithinTenant),
			})
		}
	}
}

// replacesEntry reports whether the function has found the entry to be there already.
func replacesEntry(w program.Walk, store program.Store) bool {
	if store.Assignment == nil {
		return false
	}
	entry, ok := store.Assignment.Target.(*syntax.Index)
	return ok && w.HasEstablished(func(part syntax.Expr, outcome bool) bool {
		switch test := part.(type) {
		case *syntax.Unary:
			return outcome && test.Op == syntax.OpIsset && samePath(test.X, entry)
		case *syntax.Call:
			return outcome && test.FunctionName() == "array_key_exists" && len(test.Args) == 2 &&
				samePath(test.Args[0].Value, entry.Key) && samePath(test.Args[1].Value, entry.X)
		}
		return false
	})
}

// testsWhole reports whether a condition before the store looks at the array as a whole, as one that fills it only
// once, or caps its size, does. So may a test of another static that the function sets.
func testsWhole(fn *program.Function, store program.Store) bool {
	tests := false
	reads := func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Index:
			return false
		case *syntax.Call:
			// A test for one element is no cap.
			return node.FunctionName() != "in_array"
		case *syntax.Var:
			tests = tests || node.Name == store.Name && store.Object == nil && store.Owner == nil
		case *syntax.StaticProp:
			tests = tests || node.Name.Text == store.Name || setsStatic(fn, node)
		case *syntax.Prop:
			tests = tests || node.Name.Text == store.Name
		}
		return true
	}
	fn.Inspect(func(node syntax.Node) bool {
		if branch, ok := node.(*syntax.If); ok && branch.Start < store.Span.Start {
			syntax.Walk(branch.Cond, reads)
		}
		return !tests
	})
	return tests
}

func setsStatic(fn *program.Function, static *syntax.StaticProp) bool {
	return syntax.Holds(fn.Body(), func(node syntax.Node) bool {
		assign, ok := node.(*syntax.Assign)
		return ok && assign.Op == syntax.OpNone && samePath(assign.Target, static)
	})
}

// mayOnlyOverwrite recognises an array_merge() with an array that is not in view, whose keys may all be there.
func mayOnlyOverwrite(store program.Store) bool {
	merged, isMerge := store.Value.(*program.Array)
	if !isMerge || len(store.Keys) > 0 || store.Assignment == nil {
		return false
	}
	_, ofObjects := program.As[*program.Object](merged.Rest)
	return len(merged.Entries) == 0 && !ofObjects
}

// identifying names are those whose values are as many as the rows.
var identifying = names("id key uuid ulid email url uri hash token slug path username ip address phone domain reference sku identifier")

// differsPerJob reports whether an array key comes from an endless set, such as ids, unlike currencies or classes.
func differsPerJob(key program.Value) bool {
	for _, fact := range program.FactsOf(key) {
		switch fact := fact.(type) {
		case Fresh:
			return true
		case Column:
			if isNamedAsID(fact.Name) && !naming.IsLookupTable(fact.Table) {
				return true
			}
		case Argument:
			if isNamedAsID(fact.Name) {
				return true
			}
		}
	}
	return false
}

// tenants are what an app's customers are called. They are far fewer than its rows.
var tenants = names("tenants teams organizations organisations orgs companies workspaces communities")

// differsWithinTenant reports whether a key may be anything but a constant or a tenant's id.
func differsWithinTenant(key program.Value) bool {
	facts := program.FactsOf(key)
	if _, isConstant := key.(*program.Scalar); !isConstant && len(facts) == 0 {
		return true
	}
	return slices.ContainsFunc(facts, func(fact program.Fact) bool {
		var owner string
		switch fact := fact.(type) {
		case Column:
			if owner = tableNamedIn(fact.Name); fact.Name == "id" {
				owner = fact.Table
			}
		case Argument:
			owner = tableNamedIn(fact.Name)
		}
		return !tenants[naming.LastWord(owner)]
	})
}

func isNamedAsID(name string) bool {
	return identifying[naming.LastWord(name)] && !naming.IsLookupTable(tableNamedIn(name))
}

// tableNamedIn returns the table that a name such as currency_id points into, or "".
func tableNamedIn(name string) string {
	words := strings.Split(naming.Snake(name), "_")
	if len(words) < 2 {
		return ""
	}
	return naming.Plural(words[len(words)-2])
}
