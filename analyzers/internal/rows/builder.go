package rows

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/sqltext"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

func fromBuilder(builder *library.Builder, site flow.Site) (Load, bool) {
	if !site.Callee.In(builder.Types) || !builder.IsLoad(site.Name()) {
		return Load{}, false
	}
	load, steps := fromChain(builder, site)
	return load, loadsSlice(builder, site, steps)
}

// fromChain judges the query that a call runs, and returns the calls that build it.
func fromChain(builder *library.Builder, site flow.Site) (Load, []flow.Site) {
	chain := chainBefore(builder, site)
	chain.AddChanges(site.Frame)
	steps := slices.Concat(chain.Links, []flow.Site{site})
	load := Load{Query: site, Collector: site, OneColumn: slices.Contains(builder.Columns, site.Name()), Fix: builder.Fix}
	for _, root := range chain.Roots {
		if root.From(builder.Starts) {
			steps = append(steps, root.Site())
		} else {
			load.Extent = max(load.Extent, ofRoot(builder, root))
		}
	}
	for _, step := range steps {
		load.Extent = max(load.Extent, min(ofStep(builder, step), ofAlternatives(builder, step, steps)))
		load.OneColumn = load.OneColumn || slices.Contains(builder.Selections, step.Name()) && namesOneColumn(step)
	}
	if hasKeyWindow(builder, steps) || slices.ContainsFunc(steps, func(step flow.Site) bool { return step.ExpectsOne }) {
		load.Extent = max(load.Extent, sqltext.Bounded)
	}
	return load, steps
}

func chainBefore(builder *library.Builder, site flow.Site) flow.Chain {
	return site.Receiver().Chain(func(link flow.Site) bool { return link.Callee.In(builder.Types) && !builder.Runs(link.Name()) })
}

// ofAlternatives is the loosest of the conditions that later steps join to a condition with OR.
func ofAlternatives(builder *library.Builder, condition flow.Site, steps []flow.Site) sqltext.Extent {
	loosest := sqltext.Unknown
	if !slices.Contains(builder.Conditions, condition.Name()) {
		return loosest
	}
	for _, step := range steps {
		if slices.Contains(builder.Alternatives, step.Name()) && slices.Contains(chainBefore(builder, step).Links, condition) {
			loosest = min(loosest, ofCondition(step.Arg(0)))
		}
	}
	return loosest
}

// hasKeyWindow reports whether separate conditions give the key both a lower and an upper end.
func hasKeyWindow(builder *library.Builder, steps []flow.Site) bool {
	var window sqltext.Window
	for _, step := range steps {
		if slices.Contains(builder.Conditions, step.Name()) {
			for _, text := range step.Arg(0).Texts() {
				window |= sqltext.WindowOf(text)
			}
		} else if slices.Contains(builder.Predicates, step.Name()) {
			for _, predicate := range step.Arg(0).Elements() {
				if predicate.Kind == summary.Result {
					window |= sqltext.WindowOf(library.EntKeyRanges[predicate.Site().Callee])
				}
			}
		}
	}
	return window == sqltext.Closed
}

// loadsSlice reports whether the rows go into a slice, as opposed to one record.
func loadsSlice(builder *library.Builder, load flow.Site, steps []flow.Site) bool {
	if builder.ReturnsRows(load.Callee) {
		return true
	}
	return slices.ContainsFunc(steps, func(step flow.Site) bool {
		return slices.Contains(builder.Destinations, step.Name()) && slices.ContainsFunc(step.Args(), func(arg flow.Value) bool {
			return arg.IsSlice() || step == load && slices.ContainsFunc(arg.Elements(), flow.Value.IsSlice)
		})
	})
}

func namesOneColumn(selection flow.Site) bool {
	given := slices.DeleteFunc(flow.Contents(selection.Args()...), func(v flow.Value) bool {
		return v.Kind == summary.Object || v.Kind == summary.Nil
	})
	return len(given) == 1 && given[0].Kind == summary.Text && !strings.ContainsAny(given[0].Text, ",*")
}

func ofRoot(builder *library.Builder, root flow.Value) sqltext.Extent {
	switch {
	case root.From(builder.Relations):
		return sqltext.Children
	case !builder.SharedRoot:
		return sqltext.Unknown
	case root.Kind == summary.Result && library.RunsGorm(root.Site().Callee):
		return sqltext.Unknown // GORM keeps the conditions of a chain that has run, as after Count
	case root.Kind == summary.Result:
		if _, takesChain := root.Site().ArgOf(builder.Types...); takesChain {
			return sqltext.Unknown
		}
	}
	return sqltext.Everything
}

func ofStep(builder *library.Builder, step flow.Site) sqltext.Extent {
	named := func(names []string) bool { return slices.Contains(names, step.Name()) }
	switch {
	case named(builder.Limits):
		if limit, known := step.Arg(0).Int(); !known || limit > 0 {
			return sqltext.Bounded
		}
	case named(builder.Keyed):
		return sqltext.Bounded
	case named(builder.Opaque):
		return sqltext.Unknown
	case named(builder.Scopes):
		return ofScopes(builder, step)
	case named(builder.Expressions):
		return ofExpressions(step.Arg(0).Elements())
	case named(builder.Statements):
		return ofText(step.Arg(0), sqltext.OfQuery)
	case named(builder.Groups):
		return sqltext.Groups
	case named(builder.Clauses):
		if len(step.Arg(0).Texts()) > 0 { // a table or column that is not known bounds nothing
			return ofText(step.Arg(0), sqltext.OfClause)
		}
	case named(builder.Predicates):
		return ofPredicates(step.Arg(0).Elements())
	case named(builder.Conditions):
		return max(ofCondition(step.Arg(0)), ofGivenValue(step))
	case named(builder.InlineConditions) && len(step.Args()) > 1:
		if conditions := step.Arg(1).Elements(); len(conditions) > 0 {
			return ofCondition(conditions[0])
		}
	}
	return sqltext.Everything
}

// ofCondition judges SQL text, or a struct or map of column values. Anything else is ids, or cannot be judged.
func ofCondition(condition flow.Value) sqltext.Extent {
	origins := condition.Origins()
	if condition.IsSlice() || !flow.All(origins, func(v flow.Value) bool { return v.Kind == summary.Object }) {
		return ofText(condition, sqltext.OfCondition)
	}
	extent := sqltext.Everything
	for _, origin := range origins {
		if origin.Name.In(library.GormClauses) {
			return sqltext.Unknown
		}
		for _, field := range origin.Fields() {
			if field.Name == summary.Element {
				extent = max(extent, ofText(field.Key, sqltext.OfColumn))
			} else {
				extent = max(extent, sqltext.OfColumn(field.Name.Name()))
			}
		}
	}
	return extent
}

// ofGivenValue judges a condition together with a constant that is its one argument.
func ofGivenValue(condition flow.Site) sqltext.Extent {
	values, texts := condition.Arg(1).Elements(), condition.Arg(0).Texts()
	if len(values) != 1 || len(texts) != 1 {
		return sqltext.Everything
	}
	if given := values[0].Texts(); len(given) == 1 {
		return sqltext.OfFilledCondition(texts[0], "'"+given[0]+"'")
	}
	if values[0].IsTrue() {
		return sqltext.OfFilledCondition(texts[0], "true")
	}
	return sqltext.Everything
}

// ofPredicates judges ent's predicates, all of which must hold.
func ofPredicates(predicates []flow.Value) sqltext.Extent {
	extent := sqltext.Everything
	for _, predicate := range predicates {
		for _, origin := range predicate.Origins() {
			if origin.Kind != summary.Result || origin.Site().Callee.Owner() != library.EntPredicate {
				return sqltext.Unknown
			}
			extent = max(extent, ofPredicate(origin.Site()))
		}
	}
	return extent
}

func ofPredicate(call flow.Site) sqltext.Extent {
	switch name := call.Name(); {
	case name == "And":
		return ofPredicates(call.Arg(0).Elements())
	case name == "Or":
		loosest := sqltext.Unknown
		for _, alternative := range call.Arg(0).Elements() {
			loosest = min(loosest, ofPredicates([]flow.Value{alternative}))
		}
		return loosest
	case strings.HasPrefix(name, "Has") && strings.HasSuffix(name, "With"):
		return min(ofPredicates(call.Arg(0).Elements()), sqltext.Children)
	case strings.HasSuffix(name, "In"):
		return sqltext.OfList(strings.TrimSuffix(name, "In"))
	case strings.HasSuffix(name, "NEQ"):
		return sqltext.Everything
	default:
		return sqltext.OfColumn(strings.TrimSuffix(name, "EQ"))
	}
}
