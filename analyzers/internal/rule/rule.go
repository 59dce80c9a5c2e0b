// Package rule turns a check over the program into an analyzer, and decides where its findings are shown.
package rule

import (
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/queuelint/queuelint/analyzers/handlers"
	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/view"
	"github.com/queuelint/queuelint/internal/finding"
)

// Pass is what a check reads and reports to.
type Pass struct {
	*flow.Program
	only   *flow.Package
	result *Result
	// seen holds the findings by offending place.
	seen map[flow.Place][]*Finding
}

// Result is the result of a rule's analyzer. It includes notes and suppressed findings.
type Result struct {
	Rule     finding.Rule
	Findings []*Finding
	// Undecided are the places that may have a finding once the whole module is in view.
	Undecided []flow.Place
}

// SeesWholeModule reports whether the packages that import those in view are in view too.
func (p *Pass) SeesWholeModule() bool { return p.only == nil }

// Name returns the name of a rule's analyzer.
func Name(id finding.Rule) string { return strings.ReplaceAll(string(id), "-", "") }

// New returns the analyzer of a rule.
func New(id finding.Rule, doc string, check func(*Pass)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       Name(id),
		Doc:        doc,
		Requires:   []*analysis.Analyzer{handlers.Analyzer},
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			inView, result := pass.ResultOf[handlers.Analyzer].(*view.View), &Result{Rule: id}
			inView.Use(func(program *flow.Program) {
				check(&Pass{Program: program, only: inView.Package, result: result, seen: map[flow.Place][]*Finding{}})
			})
			if inView.Package == nil {
				return result, nil
			}
			return result, diagnose(pass, result)
		},
	}
}
