package analyzers_test

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/queuelint/queuelint/analyzers"
	"github.com/queuelint/queuelint/analyzers/handlers"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/internal/finding"
)

const fixtures = "../testdata/go"

// everyRule runs all analyzers as one, so that the libraries are loaded once and each fixture also shows that the
// other rules stay quiet. It reports notes too, which go vet leaves out.
var everyRule = &analysis.Analyzer{
	Name:     "everyrule",
	Doc:      "run every analyzer",
	Requires: []*analysis.Analyzer{handlers.Analyzer},
	Run: func(pass *analysis.Pass) (any, error) {
		inner := *pass
		inner.ResultOf = maps.Clone(pass.ResultOf)
		for _, analyzer := range analyzers.All() {
			output, err := analyzer.Run(&inner)
			if err != nil {
				return nil, err
			}
			inner.ResultOf[analyzer] = output
			if result, ok := output.(*rule.Result); ok {
				if err := reportNotes(pass, result); err != nil {
					return nil, err
				}
			}
		}
		return nil, nil
	},
}

func reportNotes(pass *analysis.Pass, result *rule.Result) error {
	files, err := rule.Files(pass)
	for _, found := range result.Findings {
		if err == nil && found.Severity == finding.Note {
			pass.Report(analysis.Diagnostic{
				Pos:     files[found.Shown.Source().Name].Pos(found.Shown.Start),
				Message: fmt.Sprintf("note: %s [%s]", found.Message, result.Rule),
			})
		}
	}
	return err
}

func TestFixtures(t *testing.T) {
	dir, err := filepath.Abs(fixtures)
	if err != nil {
		t.Fatal(err)
	}
	download(t, dir)
	results := analysistest.Run(t, dir, everyRule, "./...")
	if len(results) == 0 {
		t.Fatal("no fixture was analysed")
	}
	checkSymbols(t, results)
}

func TestAnalyzersAreValid(t *testing.T) {
	if err := analysis.Validate(analyzers.All()); err != nil {
		t.Fatal(err)
	}
}

// download fetches the fixtures' dependencies, since analysistest loads with the module proxy turned off.
func download(t *testing.T, dir string) {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "./...")
	list.Dir = dir
	if output, err := list.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
