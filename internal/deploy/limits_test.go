package deploy_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/queuelint/queuelint/internal/deploy"
)

const workerLine = "php artisan queue:work\n"

// doubling returns lines of which each uses the one before twice. format takes a line's number and the previous one.
func doubling(format string) string {
	var lines strings.Builder
	for i := 1; i < 60; i++ {
		fmt.Fprintf(&lines, format, i, i-1)
	}
	return lines.String()
}

func TestInputPastALimitIsRefused(t *testing.T) {
	tests := []struct{ name, path, content, want string }{
		{"a large file", "compose.yaml", strings.Repeat("# filler\n", 1<<18) + workerLine, "larger than 2 MiB"},
		{"UTF-16", "worker.conf", "\xff\xfe" + strings.Join(strings.Split(workerLine, ""), "\x00"), "UTF-16"},
		{"an alias explosion", "compose.yaml", "a0: &a0 " + workerLine + doubling("a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]\n"), "aliases expand"},
		{"an alias inside its anchor", "compose.yaml", "a: &a [*a]\nb: " + workerLine, "aliases expand"},
		{"nested YAML", "compose.yaml", "a: " + workerLine + "b: " + strings.Repeat("[", 20_000), "nested too deeply"},
		{"nested TOML", "fly.toml", "# " + workerLine + "a = " + strings.Repeat("[", 1<<20), "not valid TOML"},
		{"nested shell", "start.sh", workerLine + strings.Repeat("if ", 1<<19), "nested too deeply"},
		{"functions that call each other", "start.sh", "f0() { :; }\n" + doubling("f%d() { f%[2]d; f%[2]d; }\n") + "f59\n" + workerLine, "too many"},
		{"variables that double", "start.sh", "v0=x\n" + doubling("v%d=$v%[2]d$v%[2]d\n") + workerLine, "too many"},
		{"a command that evaluates itself", "start.sh", `a='eval "$a"'; eval "$a"` + "\n" + workerLine, "too many"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			deployments, problems := repository{test.path: test.content}.read()
			if len(problems) != 1 || problems[0].Place.Path != test.path || !strings.Contains(problems[0].Message, test.want) {
				t.Errorf("got %+v, want one problem saying %q", problems, test.want)
			}
			if workers := deployments["."].Workers; len(workers) != 1 || workers[0].Unknown == "" {
				t.Errorf("got %+v, want one unknown worker", workers)
			}
			if _, problems := (repository{test.path: strings.ReplaceAll(test.content, "q", "x")}).read(); len(problems) > 0 {
				t.Errorf("with no worker in the file, got %+v", problems)
			}
		})
	}
}

func TestFilesThatIncludeEachOther(t *testing.T) {
	repo := repository{
		"a.sh":                   "./b.sh\n./a.sh\n",
		"b.sh":                   ". ./a.sh\n./a.sh\n./b.sh\n" + workerLine,
		"etc/supervisord.conf":   "[supervisord]\n[include]\nfiles=*.conf\n",
		"etc/worker.conf":        "[program:a]\ncommand=" + workerLine + "[include]\nfiles=*.conf\n",
		"k8s/kustomization.yaml": "resources: [., ../k8s]\n",
		"compose.yaml":           "include: [compose.yaml]\nservices:\n  a: {extends: b}\n  b: {extends: a, command: " + workerLine + "    }\n",
	}
	deployments, problems := repo.read()
	var got []string
	for _, w := range deployments["."].Workers {
		got = append(got, w.Place.Path)
	}
	expect(t, fmt.Sprint(got, problems), "[b.sh etc/worker.conf compose.yaml compose.yaml] []")
}

func TestCatalogueOfOtherProducts(t *testing.T) {
	repo := repository{}
	add := func(i int) {
		repo[fmt.Sprintf("store/product%d.yml", i)] = "services:\n  a:\n    image: a\n    command: " + workerLine
	}
	if add(0); repo.describe() == "" {
		t.Error("a lone stack file was passed over")
	}
	for i := range 10 {
		add(i)
	}
	expect(t, repo.describe(), "")
}

type lockedFS struct{ fstest.MapFS }

func (lockedFS) Open(string) (fs.File, error) { return nil, fs.ErrPermission }

func TestUnreadableFiles(t *testing.T) {
	_, problems := deploy.Read(lockedFS{}, []string{"compose.yaml", "openapi.yaml"}, []string{"."})
	if len(problems) != 1 || problems[0].Place.Path != "compose.yaml" {
		t.Errorf("got %+v, want one problem in compose.yaml", problems)
	}
}

func TestManyRivalFilesAreNotCombined(t *testing.T) {
	files := repository{}
	for i := range 200 {
		files[fmt.Sprintf("deploy/%d.conf", i)] = fmt.Sprintf("[program:w%d]\ncommand=php artisan queue:work\n", i/2)
	}
	deployments, _ := files.read()
	workers := deployments["."].Workers
	if len(workers) != 200 || len(workers[0].Scenarios) != 1 {
		t.Errorf("got %d workers, the first in %q; want 200 in one scenario each", len(workers), workers[0].Scenarios)
	}
}

func TestWorkersPastTheLimitAreOneUnknownWorker(t *testing.T) {
	deployments, problems := repository{"start.sh": strings.Repeat("php artisan queue:work &\n", 2000)}.read()
	workers := deployments["."].Workers
	if len(problems) != 1 || len(workers) > 1001 || workers[len(workers)-1].Unknown == "" {
		t.Errorf("got %d problems and %d workers, want one, and about a thousand with an unknown one last", len(problems), len(workers))
	}
}
