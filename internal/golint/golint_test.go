package golint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

const (
	goMod = "module shop\n\ngo 1.22\n"
	job   = `package jobs

import "net/http"

type PingJob struct{}

func (PingJob) Handle() { http.Get("https://example.com") }
`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o755))
	}
	return root
}

// wantRequest fails unless the result's one error is at the Get in the file.
func wantRequest(t *testing.T, result Result, root, path string) {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(root, path))
	must(t, err)
	start := strings.Index(string(source), "Get(")
	var places []finding.Place
	for _, found := range result.Findings {
		if found.Severity == finding.Error {
			places = append(places, found.Place)
		}
	}
	if want := (finding.Place{Path: path, Start: start, End: start + len("Get")}); len(places) != 1 || places[0] != want {
		t.Errorf("got %+v, want one error at %v", result.Findings, want)
	}
}

func TestRelevant(t *testing.T) {
	for source, want := range map[string]bool{
		`package a; import q "github.com/hibiken/asynq"`:                   true,
		`package a; import "cloud.google.com/go/pubsub/v2"`:                true,
		"package a\n//queuelint:handler\nfunc run() {}":                    true,
		"package a\nfunc (*mailWorker[T]) Work() {}\nfunc broken( {":       true,
		"package a\nimport \"gorm.io/gorm\"\nfunc (Server) Handle() {}":    false,
		"package a\n// see github.com/hibiken/asynq and queuelint:handler": false,
		"package a\ntype Message interface{ Ack(); Nack() }":               true,
		"package a\nfunc run(m *bus.Message) { m.Ack() }":                  true,
		"package a\n// m.Nack()\nvar seen = header.Ack":                    false,
		"\x00 not Go at all": false,
	} {
		files := fstest.MapFS{"a.go": {Data: []byte(source)}, "a_test.go": {Data: []byte(job)}}
		if got := Relevant(files, []string{"a.go", "a_test.go"}); got != want {
			t.Errorf("Relevant(%q) = %t", source, got)
		}
	}
}

func TestLayouts(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"plain":                   {},
		"CRLF and a BOM":          {"my app/jobs/jobs.go": "\ufeff" + strings.ReplaceAll(job, "\n", "\r\n")},
		"a line directive":        {"my app/jobs/jobs.go": strings.Replace(job, "type", "//line jobs.y:90\ntype", 1)},
		"in a workspace":          {"go.work": "go 1.22\nuse \"./my app\"\n"},
		"left out of a workspace": {"go.work": "go 1.22\nuse ./other\n", "other/go.mod": "module other\n"},
		"a broken test":           {"my app/jobs/jobs_test.go": "package jobs\nvar _ int = nil\n"},
		"a folder of tests only":  {"my app/e2e/e2e_test.go": "package e2e\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files["my app/go.mod"] = goMod
			if files["my app/jobs/jobs.go"] == "" {
				files["my app/jobs/jobs.go"] = job
			}
			root := write(t, files)
			result, err := Review(t.Context(), root, "my app")
			must(t, err)
			wantRequest(t, result, root, "my app/jobs/jobs.go")
			if result.Handlers != 1 {
				t.Errorf("%d handlers", result.Handlers)
			}
		})
	}
}

func TestEachModuleOfAWorkspaceReportsItsOwn(t *testing.T) {
	root := write(t, map[string]string{
		"go.work":    "go 1.22\nuse ./app\nuse ./lib\n",
		"lib/go.mod": "module lib\n\ngo 1.22\n", "lib/jobs.go": job,
		"app/go.mod": goMod, "app/app.go": "package app\nimport _ \"lib\"\n",
	})
	result, err := Review(t.Context(), root, "app")
	must(t, err)
	if len(result.Findings) > 0 || result.Handlers > 0 {
		t.Errorf("got %+v", result)
	}
}

// Writes to other containers of one element type must not use up the budget for following this one.
func TestRegistryInALargeProgram(t *testing.T) {
	source := `package jobs

import "net/http"

var steps = []any{func() { http.Get("https://example.com") }}

//queuelint:handler
func run() { steps[0].(func())() }

func elsewhere(rows [][]any) {
` + strings.Repeat("rows[0][0] = nil\n", 25_000) + "}\n"
	root := write(t, map[string]string{"go.mod": goMod, "jobs.go": source})
	result, err := Review(t.Context(), root, ".")
	must(t, err)
	wantRequest(t, result, root, "jobs.go")
}

// crowdedBus has more listeners than one search takes. Each of the idle ones has the event that the format gives.
func crowdedBus(eventFormat string) map[string]string {
	var idle strings.Builder
	for i := range 300 {
		fmt.Fprintf(&idle, "on(\""+eventFormat+"\", func() { println(%[1]d) })\n", i)
	}
	return map[string]string{"go.mod": goMod, "jobs.go": `package jobs

import "net/http"

var listeners = map[string][]func(){}

func on(event string, listener func()) { listeners[event] = append(listeners[event], listener) }

//queuelint:handler
func run() {
	for _, heard := range listeners["paid"] {
		heard()
	}
}

func init() {
	on("paid", func() { http.Get("https://example.com") })
` + idle.String() + "}\n"}
}

func TestListenersOfOtherEventsDoNotHideOne(t *testing.T) {
	root := write(t, crowdedBus("other %d"))
	result, err := Review(t.Context(), root, ".")
	must(t, err)
	wantRequest(t, result, root, "jobs.go")
}

func TestCallWithTooManyTargetsIsNamed(t *testing.T) {
	files := crowdedBus("paid")
	result, err := Review(t.Context(), write(t, files), ".")
	must(t, err)
	if len(result.Findings) != 1 {
		t.Fatalf("got %+v, want one note", result.Findings)
	}
	found := result.Findings[0]
	if found.Rule != catalog.ParseError || found.Severity != finding.Note || found.Place.Start != strings.Index(files["jobs.go"], "heard()") {
		t.Errorf("got %+v, want a parse-error note at the call", found)
	}
}

func TestBrokenPackageIsNamedAndTheRestReviewed(t *testing.T) {
	for cause, source := range map[string]string{
		"bad/bad.go:2:13: cannot use":         "package bad\nvar n int = \"\"\n",
		"bad/bad.go:2:9: expected":            "package bad\nfunc f( {\n",
		"no required module provides package": "package bad\nimport _ \"example.com/missing\"\n",
		"import cycle":                        "package bad\nimport _ \"shop/bad\"\n",
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			root := write(t, map[string]string{"go.mod": goMod, "jobs/jobs.go": job, "bad/bad.go": source})
			result, err := Review(t.Context(), root, ".")
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got error %v", err)
			}
			wantRequest(t, result, root, "jobs/jobs.go")
		})
	}
}

func TestUnloadableModule(t *testing.T) {
	for cause, text := range map[string]string{"requires go >= 1.999": "module shop\n\ngo 1.999\n", "unknown directive": "modul shop\n"} {
		t.Setenv("GOTOOLCHAIN", "auto")
		if _, err := Review(t.Context(), write(t, map[string]string{"go.mod": text, "jobs.go": job}), "."); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got error %v", cause, err)
		}
	}
}

func TestMissingToolchain(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Review(t.Context(), write(t, map[string]string{"go.mod": goMod, "jobs.go": job}), ".")
	if err == nil || !strings.Contains(err.Error(), "not on the PATH") {
		t.Errorf("got error %v", err)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Review(ctx, write(t, map[string]string{"go.mod": goMod, "jobs.go": job}), "."); err == nil {
		t.Error("a cancelled review passed for clean")
	}
}

func TestLoadingRunsAndChangesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in programs are shell scripts")
	}
	const trap = "#!/bin/sh\ntouch \"$0.ran\"\nexit 1\n"
	// With no go line, the go command would add one if it were allowed to.
	const module = "module shop\n\ntoolchain go1.999.0\n"
	root := write(t, map[string]string{
		"go.mod": module, "jobs/jobs.go": job,
		"native/native.go": `package native

// #cgo pkg-config: anything
// int twice(int n) { return 2 * n; }
import "C"

type box struct{ n C.int }

var one = C.int(1)

func Twice(n int) int { return int(C.twice(C.int(n))) }

func (b *box) empty() bool { return b == nil }

func (b *box) value() interface{} { return b.n }
`,
		"bin/go1.999.0": trap, "bin/gopackagesdriver": trap, "bin/cc": trap, "bin/pkg-config": trap,
	})
	bin := filepath.Join(root, "bin")
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("GOTOOLCHAIN", "path")
	t.Setenv("GOFLAGS", "-mod=mod -toolexec="+filepath.Join(bin, "cc"))
	t.Setenv("CGO_ENABLED", "1")
	t.Setenv("CC", filepath.Join(bin, "cc"))

	result, err := Review(t.Context(), root, ".")
	must(t, err)
	wantRequest(t, result, root, "jobs/jobs.go")
	if note := result.Findings[len(result.Findings)-1]; note.Rule != catalog.ParseError || note.Place.Path != "native/native.go" {
		t.Errorf("nothing says that the C code was left out: %+v", note)
	}
	if ran, _ := filepath.Glob(filepath.Join(bin, "*.ran")); len(ran) > 0 {
		t.Errorf("ran %v", ran)
	}
	if text, _ := os.ReadFile(filepath.Join(root, "go.mod")); string(text) != module {
		t.Errorf("go.mod is now %q", text)
	}
	if _, err := os.Stat(filepath.Join(root, "go.sum")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("go.sum: %v", err)
	}
}
