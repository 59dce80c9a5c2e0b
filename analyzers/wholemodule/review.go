// Package wholemodule runs the analyzers over all packages of a module at once, for the queuelint command. It is not
// a supported API.
package wholemodule

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/queuelint/queuelint/analyzers"
	"github.com/queuelint/queuelint/analyzers/handlers"
	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/analyzers/internal/view"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

// Source is a package that has been type-checked without errors.
type Source = summary.Source

// Package is what the rules need of one of the project's packages.
type Package = flow.Package

// Summarise reduces a package, given the project's packages that it imports directly.
func Summarise(source Source, imports []*Package) *Package {
	pkg := &Package{Package: summary.Build(source)}
	for _, imported := range imports {
		pkg.Imports = append(append(pkg.Imports, imported.Path), imported.Imports...)
	}
	slices.Sort(pkg.Imports)
	pkg.Imports = slices.Compact(pkg.Imports)
	return pkg
}

// Review returns the findings and the number of handlers in the module's own packages. The others are those of
// neighbouring modules that it imports. Places have the file names of the sources.
func Review(own, others []*Package) (findings []finding.Finding, handlerCount int, err error) {
	module := view.OfModule(slices.Concat(own, others))
	for _, analyzer := range analyzers.Rules() {
		output, err := analyzer.Run(&analysis.Pass{ResultOf: map[*analysis.Analyzer]any{handlers.Analyzer: module}})
		if err != nil {
			return nil, 0, err
		}
		result := output.(*rule.Result)
		for _, found := range result.Findings {
			if slices.Contains(own, found.Shown.Package) {
				findings = append(findings, convert(result.Rule, found))
			}
		}
	}
	module.Use(func(program *flow.Program) {
		for _, handler := range program.Handlers() {
			if !handler.Nested && slices.Contains(own, handler.Place().Package) {
				handlerCount++
			}
		}
		for _, call := range program.Unfollowed() {
			if slices.Contains(own, call.Package) {
				findings = append(findings, unfollowed(call))
			}
		}
	})
	return findings, handlerCount, nil
}

func unfollowed(call flow.Place) finding.Finding {
	return finding.Finding{
		Rule: catalog.ParseError, Severity: finding.Note, Place: place(call), Subject: "unfollowed call",
		Message: "too many values can reach this call to follow them, so what it runs is not reviewed as part of its caller",
		Help:    "mark the functions that a worker runs this way with //queuelint:handler",
	}
}

func convert(id finding.Rule, found *rule.Finding) finding.Finding {
	out := finding.Finding{
		Rule: id, Severity: found.Severity, Place: place(found.Shown), Message: found.Message, Help: found.Help,
		Subject: found.Func.Label,
	}
	related := slices.Clone(found.Related)
	if found.IsRelayed() {
		out.Message = "in " + found.Func.Label + ", " + found.Message
		related = slices.Insert(related, 0, rule.Evidence{Place: found.Place, Message: "the offending line"})
	}
	for _, call := range found.Alike {
		related = append(related, rule.Evidence{Place: call, Message: "the same fix mends this call"})
	}
	for _, call := range found.Also {
		related = append(related, rule.Evidence{Place: call, Message: "this call leads there too"})
	}
	for _, handler := range found.Handlers {
		if handler.Frame.Func != found.Func && (!handler.Nested || len(found.Handlers) == 1) {
			related = append(related, rule.Evidence{Place: handler.Place(), Message: "reached from the handler " + handler.Frame.Func.Label})
		}
	}
	out.Related = evidence(slices.DeleteFunc(related, func(e rule.Evidence) bool { return e.Place == found.Shown }))
	out.Flow = evidence(found.Flow)
	return out
}

func evidence(items []rule.Evidence) []finding.Evidence {
	var out []finding.Evidence
	for _, item := range items {
		if !item.Place.IsZero() {
			out = append(out, finding.Evidence{Place: place(item.Place), Message: item.Message})
		}
	}
	return out
}

func place(p flow.Place) finding.Place {
	return finding.Place{Path: p.Source().Name, Start: p.Start, End: p.End}
}
