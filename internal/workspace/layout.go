package workspace

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// What is left out. All but the first list are relative to a project's folder, so app/Jobs/Tests is reviewed.
var (
	leftOutAnywhere  = []string{".git", ".hg", ".svn", "node_modules", "testdata"}
	leftOutOfTop     = []string{"vendor", "tests"}
	leftOutOfModule  = []string{"vendor"}
	leftOutOfPackage = []string{"vendor", "tests", "test", "Tests", "Test"}
	leftOutOfApp     = slices.Concat(leftOutOfPackage,
		[]string{"storage", "bootstrap/cache", "lang", "resources/lang", "public/vendor"})
)

// probe tells what kind of folder dir is.
type probe struct {
	files fs.FS
	dir   string
	// entries are the folder's, sorted, or nil when it has not been listed.
	entries []fs.DirEntry
}

func (p probe) has(name string) bool {
	if p.entries != nil {
		first, _, deeper := strings.Cut(name, "/")
		_, found := slices.BinarySearchFunc(p.entries, first, func(e fs.DirEntry, name string) int {
			return strings.Compare(e.Name(), name)
		})
		if !found || !deeper {
			return found
		}
	}
	_, err := fs.Stat(p.files, path.Join(p.dir, name))
	return err == nil
}

// isApp tells a Laravel app from a package or a module of one, which have a composer.json too.
func (p probe) isApp() bool {
	if !p.has("composer.json") {
		return p.has("artisan") && p.has("bootstrap/app.php") || p.has("app") && p.has("config/queue.php")
	}
	if p.has("artisan") || p.has("config/queue.php") {
		return true
	}
	if !p.has("app") {
		return false
	}
	manifest, _ := ReadFile(p.files, path.Join(p.dir, "composer.json"))
	return bytes.Contains(manifest, []byte(`"laravel/framework"`))
}

// holdsDependencies recognises Composer's vendor folder under any name.
func (p probe) holdsDependencies() bool {
	return p.has("autoload.php") && p.has("composer/autoload_real.php")
}

// isLaravelPackage recognises a copy of a package such as Nova, which is sold as a download.
func (p probe) isLaravelPackage() bool {
	if !p.has("composer.json") || p.isApp() {
		return false
	}
	return strings.HasPrefix(readManifest(p.files, p.dir).Name, "laravel/")
}

func isPHPSource(name string) bool {
	if !strings.EqualFold(path.Ext(name), ".php") {
		return false
	}
	name = strings.ToLower(name)
	generated := strings.HasPrefix(name, "_ide_helper") || name == ".phpstorm.meta.php"
	return !generated && !strings.HasSuffix(name, ".blade.php")
}

// componentMarks are in the path of a view that may be one of Livewire's or Volt's single-file components.
var componentMarks = []string{"views/livewire/", "views/pages/", "\u26a1"}

// isComponent recognises a Blade template that opens with the PHP code of a Livewire component.
func isComponent(files fs.FS, name string) bool {
	lower := strings.ToLower(name)
	if !strings.HasSuffix(lower, ".blade.php") || !slices.ContainsFunc(componentMarks, func(mark string) bool { return strings.Contains(lower, mark) }) {
		return false
	}
	src, err := ReadFile(files, name)
	_, is := syntax.ComponentCode(src)
	// One that cannot be read is listed, so that the review says so.
	return is || err != nil
}

// looksLikePHP decides for a named file, which may be a script with no extension.
func looksLikePHP(files fs.FS, name string) bool {
	if strings.EqualFold(path.Ext(name), ".php") {
		return true
	}
	src, _ := ReadFile(files, name)
	if bytes.HasPrefix(src, []byte("#!")) {
		_, src, _ = bytes.Cut(src, []byte("\n"))
	}
	const tag = "<?php"
	src = bytes.TrimLeft(src, "\ufeff \t\r\n")
	return bytes.EqualFold(src[:min(len(src), len(tag))], []byte(tag))
}

func isGoSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !hiddenFromGo(name)
}

func hiddenFromGo(name string) bool { return name[0] == '.' || name[0] == '_' }
