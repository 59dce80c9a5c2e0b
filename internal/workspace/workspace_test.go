package workspace

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// lay makes the working folder a new one with the given files, each "name" or "name=text".
func lay(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	for _, file := range files {
		name, text, _ := strings.Cut(file, "=")
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func runGit(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	out, err := cmd.Output()
	must(t, err)
	return string(out)
}

func list(t *testing.T, paths ...string) *Tree {
	t.Helper()
	w, err := Locate(paths)
	must(t, err)
	return w.List(t.Context(), nil)
}

// expect compares the projects and modules, each as "root: sources".
func expect(t *testing.T, tree *Tree, want ...string) {
	t.Helper()
	var got []string
	for _, site := range tree.Sites {
		for _, p := range site.Projects {
			got = append(got, fmt.Sprintf("%s: %s", p.Root, strings.Join(p.Sources, " ")))
		}
	}
	for _, m := range tree.Modules {
		got = append(got, fmt.Sprintf("go %s: %s", m.Root, strings.Join(m.Sources, " ")))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestLeavesOutRelativeToTheProject(t *testing.T) {
	lay(t, "composer.json", "artisan", "app/Jobs/Tests/A.php", "app/vendor/B.php", "app/storage/C.PHP",
		"vendor/x/X.php", "tests/X.php", "storage/X.php", "bootstrap/cache/X.php", "lang/en/X.php", "_ide_helper.php",
		"resources/lang/X.php", "resources/views/x.blade.php", "web/node_modules/X.php",
		"libs/autoload.php", "libs/composer/autoload_real.php",
		"Modules/Blog/composer.json", "Modules/Blog/D.php", "Modules/Blog/Tests/X.php")
	expect(t, list(t, "."), ".: Modules/Blog/D.php app/Jobs/Tests/A.php app/storage/C.PHP app/vendor/B.php")
}

func TestFindsEveryKindOfProject(t *testing.T) {
	lay(t, "api/composer.json", "api/artisan", "api/A.php", "lib/composer.json", "lib/storage/B.php", "tool.php",
		"svc/go.mod", "svc/storage/s.go", "svc/s_test.go", "svc/vendor/v.go", "svc/testdata/t.go", "svc/_old/o.go")
	expect(t, list(t, "."), ".: tool.php", "api: api/A.php", "lib: lib/storage/B.php", "go svc: svc/storage/s.go")
}

func TestPathPackagesBelongToTheAppsThatInstallThem(t *testing.T) {
	lay(t, `a/composer.json={"repositories": [{"type": "path", "url": "../packages/*"}]}`, "a/artisan", "a/A.php",
		`b/composer.json={"repositories": {"packagist.org": false, "mail": {"type": "path", "url": "../packages/mail/"}}}`,
		"b/artisan", "b/B.php", "other/composer.json", "other/O.php",
		"packages/mail/composer.json", "packages/mail/M.php", "packages/pay/composer.json", "packages/pay/P.php")
	expect(t, list(t, "."), "a: a/A.php packages/mail/M.php packages/pay/P.php", "b: b/B.php packages/mail/M.php", "other: other/O.php")
}

func TestNamedPathsAreListed(t *testing.T) {
	lay(t, "composer.json", "artisan", ".gitignore=/gen", "A.php", "tests/B.php", "tests/X.php", "gen/C.php",
		"bin/work=#!/usr/bin/env php\n<?php", "vendor/a/b/composer.json", "vendor/a/b/D.php", "vendor/a/b/E.php", "vendor/a/X.php")
	expect(t, list(t, "tests/B.php", "gen", "bin/work"), ".: A.php bin/work gen/C.php tests/B.php")
	expect(t, list(t, "vendor/a/b/D.php"), ".: A.php", "vendor/a/b: vendor/a/b/D.php vendor/a/b/E.php")
}

func TestLooseFileBringsOnlyItsNeighbours(t *testing.T) {
	lay(t, "A.php", "B.php", "downloads/X.php")
	expect(t, list(t, "A.php"), ".: A.php B.php")
}

func TestRepositoriesSideBySideShareNoDeployment(t *testing.T) {
	lay(t, "a/A.php", "b/B.php")
	runGit(t, "init", "a")
	runGit(t, "init", "b")
	expect(t, list(t, "."), "a: a/A.php", "b: b/B.php")
}

func TestIgnoresWhatGitDoes(t *testing.T) {
	lay(t, ".gitignore=\ufeff# note\r\n*.log\r\n!keep.log\n/top\nbuild/\ndoc/**\n!doc/kept\na/**/z\n\\#hash\n{x,y}\n[a-c].tmp\nspace  \n.env*\n",
		"sub/.gitignore=!*.log\n/local\n", "x.log", "keep.log", "sub/y.log", "top", "sub/top", "build/f", "sub/build",
		"doc/f", "doc/kept", "a/z", "a/b/c/z", "#hash", "{x,y}", "x", "b.tmp", "d.tmp", "space", "sub/local", "local",
		".env", ".env.production", "build/forced", "private", "mine")
	runGit(t, "init")
	runGit(t, "add", "--force", ".env.production", "build/forced")
	must(t, os.WriteFile(".git/info/exclude", []byte("private"), 0o644))
	global := filepath.Join(t.TempDir(), "ignore")
	must(t, os.WriteFile(global, []byte("mine"), 0o644))
	runGit(t, "config", "core.excludesFile", global)

	want := strings.Fields(runGit(t, "ls-files", "--cached", "--others", "--exclude-standard"))
	slices.Sort(want)
	if got := list(t, "sub").Sites[0].Files; !slices.Equal(got, want) || len(want) != 12 {
		t.Errorf("got %q, and git %q", got, want)
	}
}

func TestLinks(t *testing.T) {
	lay(t, "app/composer.json", "app/src/A.php", "shared/B.php")
	for link, target := range map[string]string{
		"app/src/up": "..", "app/above": "..", "app/self": "self", "app/.#A.php": "nowhere",
		"app/shared": "../shared", "shared/again": ".", "shared/back": "../app",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	expect(t, list(t, "app"), ".: shared/B.php src/A.php")
}
