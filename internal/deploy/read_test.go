package deploy_test

import (
	goflag "flag"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/internal/finding"
)

var update = goflag.Bool("update", false, "rewrite what each archive in testdata expects")

// archives returns the fixtures. Each is a repository, under a comment that lists what is found in it.
func archives(t testing.TB) map[string]*txtar.Archive {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no fixtures", err)
	}
	result := map[string]*txtar.Archive{}
	for _, name := range names {
		if result[name], err = txtar.ParseFile(name); err != nil {
			t.Fatal(err)
		}
	}
	return result
}

func TestRead(t *testing.T) {
	for name, archive := range archives(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			got := fromArchive(archive).describe()
			if *update {
				archive.Comment = []byte(got)
				if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			expect(t, got, string(archive.Comment))
		})
	}
}

func TestFilesSavedOnWindowsReadTheSame(t *testing.T) {
	for name, archive := range archives(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			repo := fromArchive(archive)
			for name, content := range repo {
				repo[name] = "\xef\xbb\xbf" + strings.ReplaceAll(content, "\n", "\r\n")
			}
			expect(t, strings.ReplaceAll(repo.describe(), "\r", ""), string(archive.Comment))
		})
	}
}

func TestAnAppInAFolderHasTheSameWorkers(t *testing.T) {
	workers := func(repo repository, app string) (list string) {
		deployments, _ := repo.read()
		for _, w := range deployments[app].Workers {
			list += strings.ReplaceAll(repo.worker(w), app+"/", "") + "\n"
		}
		return list
	}
	for name, archive := range archives(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			repo, moved := fromArchive(archive), repository{"back end/composer.json": "{}"}
			if !slices.Equal(repo.apps(), []string{"."}) {
				return
			}
			for name, content := range repo {
				moved["back end/"+name] = content
			}
			expect(t, strings.ReplaceAll(workers(moved, "back end"), "./", ""), workers(repo, "."))
		})
	}
}

func TestLinesThatEndInACarriageReturn(t *testing.T) {
	deployments, _ := repository{"worker.conf": "[program:a]\rcommand=php artisan horizon\rnumprocs=2\r"}.read()
	if workers := deployments["."].Workers; len(workers) != 1 || workers[0].Processes.Value != 2 {
		t.Errorf("got %+v", workers)
	}
}

func TestSecretsStayOutOfPlacesAndMessages(t *testing.T) {
	for _, archive := range archives(t) {
		repo := fromArchive(archive)
		repo.visit(t, func(text string) {
			if strings.Contains(text, secret) {
				t.Errorf("a report could print %q", text)
			}
		})
	}
}

// visit checks that every place lies in its file, and passes on all text that a report may print.
func (repo repository) visit(t *testing.T, see func(text string)) {
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			see(v.String())
		case reflect.Pointer:
			walk(v.Elem())
		case reflect.Slice, reflect.Map:
			for _, item := range v.Seq2() {
				walk(item)
			}
		case reflect.Struct:
			if at, ok := v.Interface().(finding.Place); ok {
				if at.Start < 0 || at.End < at.Start || at.End > len(repo[at.Path]) {
					t.Fatalf("%+v is outside its file", at)
				}
				see(repo.span(at))
			}
			for field, value := range v.Fields() {
				// Rules compare the values of variables, and do not print them.
				if field.Name != "Value" {
					walk(value)
				}
			}
		}
	}
	deployments, problems := repo.read()
	walk(reflect.ValueOf(deployments))
	walk(reflect.ValueOf(problems))
}

// brokenFiles panics when a file is opened.
type brokenFiles struct{}

func (brokenFiles) Open(string) (fs.File, error) { panic("broken") }

func TestAPanicWhileLoadingReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v", cause)
		}
	}()
	deploy.Read(brokenFiles{}, []string{"a.conf", "b.conf", "c.conf"}, []string{"."})
}
