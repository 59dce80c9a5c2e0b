package acceptance

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/queuelint/queuelint/internal/acceptance/cli"
	"github.com/queuelint/queuelint/rules/catalog"
)

// seedProperties makes every run try the same few samples. A rapid flag on the command line replaces these.
func seedProperties() {
	for name, value := range map[string]string{"seed": "1", "checks": "2", "nofailfile": "true", "shrinktime": "0s"} {
		if err := flag.Set("rapid."+name, value); err != nil {
			panic(err)
		}
	}
}

// variant is a project in another form, and the way back to the original.
type variant struct {
	project cli.Project
	env     []string
	// originalPath has an entry for each moved file.
	originalPath map[string]string
}

type form struct {
	name  string
	apply func(*rapid.T, *variant)
}

// forms are applied in this order, since the PHP rewrites expect plain text.
var forms = []form{
	{"import aliases", inFiles(".php", aliasImports)},
	{"letter case", inFiles(".php", changeCase)},
	{"line breaks", inFiles(".php", breakLines)},
	{"comments", inFiles(".php", padWith(" /* Order::all(); */ ", " /** é; } */ "))},
	{"white space", inFiles(".php", padWith(" ", "\t", "   \t "))},
	{"CRLF", inFiles("", func(_ *rapid.T, text string) string { return strings.ReplaceAll(text, "\n", "\r\n") })},
	{"BOM", inFiles("", func(_ *rapid.T, text string) string { return "\uFEFF" + text })},
	{"file order", reorderFiles},
	{"folder", moveIntoFolder},
	{"cores", changeCores},
}

func inFiles(suffix string, change func(*rapid.T, string) string) func(*rapid.T, *variant) {
	return func(t *rapid.T, v *variant) {
		for _, name := range slices.Sorted(maps.Keys(v.project)) {
			if strings.HasSuffix(name, suffix) {
				v.project[name] = change(t, v.project[name])
			}
		}
	}
}

// hasCopies reports whether the paths tell the app's files from their copies, so that none may move.
func hasCopies(project cli.Project) bool {
	for name := range project {
		if _, inApp, isNested := strings.Cut(name, "/app/"); isNested && project["app/"+inApp] != "" || strings.HasSuffix(name, " copy.php") {
			return true
		}
	}
	return false
}

func reorderFiles(t *rapid.T, v *variant) {
	if hasCopies(v.project) {
		return
	}
	v.originalPath = map[string]string{}
	for i, name := range rapid.Permutation(slices.Sorted(maps.Keys(v.project))).Draw(t, "order") {
		if inApp, ok := strings.CutPrefix(name, "app/"); ok {
			moved := fmt.Sprintf("app/%02d/%s", i, inApp)
			v.project[moved], v.originalPath[moved] = v.project[name], name
			delete(v.project, name)
		}
	}
}

// moveIntoFolder makes the project one part of a larger repository. The tool's own config stays with the root.
func moveIntoFolder(_ *rapid.T, v *variant) {
	if _, isConfigured := v.project[".queuelint.yml"]; isConfigured {
		return
	}
	moved, originalPath := cli.Project{}, map[string]string{}
	for name, content := range v.project {
		moved["back end/"+name], originalPath["back end/"+name] = content, cmp.Or(v.originalPath[name], name)
	}
	v.project, v.originalPath = moved, originalPath
}

func changeCores(t *rapid.T, v *variant) {
	v.env = []string{"GOMAXPROCS=" + rapid.SampledFrom([]string{"1", "3", "16"}).Draw(t, "cores")}
}

// findings lists the variant's findings at their places in the original project.
func (v *variant) findings(t cli.T) []string {
	var places []string
	for _, f := range cli.Review(t, v.project, v.env...) {
		before := strings.Split(v.project[f.Path], "\n")[:max(f.Line-1, 0)]
		f.Line -= strings.Count(strings.Join(before, "\n"), addedLine)
		if original, ok := v.originalPath[f.Path]; ok {
			f.Path = original
		}
		places = append(places, fmt.Sprintf("%s:%d: %s[%s]", f.Path, f.Line, f.Severity, f.Rule))
	}
	slices.Sort(places)
	return places
}

func TestFindingsDoNotDependOnForm(t *testing.T) {
	t.Parallel()
	for _, rule := range catalog.All() {
		if rule.ID == catalog.ParseError {
			continue // where a parser gives up may well depend on form
		}
		for _, fx := range ruleFixtures(t, rule.ID) {
			t.Run(string(rule.ID)+"/"+fx.name, func(t *testing.T) {
				t.Parallel()
				want := (&variant{project: fx.project}).findings(t)
				rapid.Check(t, func(t *rapid.T) { checkForms(t, fx.project, want) })
			})
		}
	}
}

// checkForms applies all forms at once, which takes one review. Only on failure does it try each alone.
func checkForms(t *rapid.T, project cli.Project, want []string) {
	change := func(applied ...form) string {
		v := &variant{project: maps.Clone(project)}
		for _, form := range applied {
			form.apply(t, v)
		}
		if got := v.findings(t); !slices.Equal(got, want) {
			return fmt.Sprintf("lost %v, gained %v", without(want, got), without(got, want))
		}
		return ""
	}
	together := change(forms...)
	if together == "" {
		return
	}
	for _, form := range forms {
		if alone := change(form); alone != "" {
			t.Fatalf("%s: %s", form.name, alone)
		}
	}
	t.Fatalf("all forms together: %s", together)
}

func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(s string) bool { return slices.Contains(others, s) })
}
