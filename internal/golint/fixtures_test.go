package golint

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

const fixtures = "../../testdata/go"

func goRules() []catalog.Entry {
	return slices.DeleteFunc(catalog.All(), func(rule catalog.Entry) bool { return rule.GoDoc() == "" })
}

// The whole module must give what go vet gives, marked "// want", and only what is marked "// whole:" besides.
func TestFixturesAsAWholeModule(t *testing.T) {
	result, err := Review(t.Context(), fixtures, ".")
	must(t, err)
	var got []string
	for _, found := range result.Findings {
		got = append(got, fmt.Sprintf("%s %s", position(t, fixtures, found.Place), found.Rule))
	}
	want := expectations(t)
	for _, missed := range without(want, got) {
		t.Errorf("missed: %s", missed)
	}
	for _, extra := range without(got, want) {
		t.Errorf("unexpected: %s", extra)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(got)))) != len(got) {
		t.Errorf("a finding is repeated: %q", got)
	}

	relayed := result.Findings[slices.IndexFunc(result.Findings, func(f finding.Finding) bool { return f.Subject == "Gateway.Mail" })]
	if at := position(t, fixtures, relayed.Related[0].Place); at != "layers/smtp/smtp.go:7" || len(relayed.Flow) != 1 {
		t.Errorf("the offending line is given as %s, by way of %v", at, relayed.Flow)
	}

	shared := result.Findings[slices.Index(got, "transactions/helper/helper.go:23 dispatch-in-transaction")]
	var transactions []string
	for _, evidence := range shared.Related[1:] {
		transactions = append(transactions, position(t, fixtures, evidence.Place))
	}
	if want := []string{"transactions/helper/helper.go:36", "transactions/helper/helper.go:37"}; !slices.Equal(transactions, want) {
		t.Errorf("the transactions of a shared publish are %q, want %q", transactions, want)
	}
}

var expectation = regexp.MustCompile(`// (?:want|whole:) .*`)

func expectations(t *testing.T) []string {
	var want []string
	must(t, fs.WalkDir(os.DirFS(fixtures), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		source, err := os.ReadFile(filepath.Join(fixtures, path))
		for i, line := range strings.Split(string(source), "\n") {
			for _, rule := range goRules() {
				if strings.Contains(expectation.FindString(line), string(rule.ID)) {
					want = append(want, fmt.Sprintf("%s:%d %s", path, i+1, rule.ID))
				}
			}
		}
		return err
	}))
	return want
}

var goBlock = regexp.MustCompile("(?s)### (Bad|Good)\r?\n.*?```go\r?\n(.*?)```")

func TestDocumentedExamples(t *testing.T) {
	files := fixtureModule(t)
	var want []string
	for _, rule := range goRules() {
		blocks := goBlock.FindAllStringSubmatch(rule.GoDoc(), -1)
		if len(blocks) != 2 {
			t.Fatalf("%s has %d examples", rule.ID, len(blocks))
		}
		for _, block := range blocks {
			files[fmt.Sprintf("%s/%s/jobs.go", rule.ID, block[1])] = block[2]
		}
		want = append(want, fmt.Sprintf("%s/Bad/jobs.go %s", rule.ID, rule.ID))
	}
	result, err := Review(t.Context(), write(t, files), ".")
	must(t, err)
	var got []string
	for _, found := range result.Findings {
		got = append(got, fmt.Sprintf("%s %s", found.Place.Path, found.Rule))
	}
	slices.Sort(got)
	if slices.Sort(want); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func without(items, others []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(others, item) })
}

func position(t *testing.T, root string, place finding.Place) string {
	source, err := os.ReadFile(filepath.Join(root, place.Path))
	must(t, err)
	return fmt.Sprintf("%s:%d", place.Path, 1+bytes.Count(source[:place.Start], []byte("\n")))
}

func TestConfluentLoadsWithoutACCompiler(t *testing.T) {
	files := fixtureModule(t)
	files["jobs.go"] = `package jobs

import (
	"net/http"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

func Handle(msg *kafka.Message) { http.Get(string(msg.Value)) }
`
	root := write(t, files)
	goCommand, err := exec.LookPath("go")
	must(t, err)
	onlyGo := t.TempDir()
	must(t, os.Symlink(goCommand, filepath.Join(onlyGo, filepath.Base(goCommand))))
	t.Setenv("PATH", onlyGo)
	result, err := Review(t.Context(), root, ".")
	must(t, err)
	wantRequest(t, result, root, "jobs.go")
}

// fixtureModule returns the files that give a module the fixtures' dependencies.
func fixtureModule(t *testing.T) map[string]string {
	files := map[string]string{}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(fixtures, name))
		must(t, err)
		files[name] = string(text)
	}
	return files
}
