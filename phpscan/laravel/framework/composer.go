package framework

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/queuelint/queuelint/internal/finding"
)

// versionedPackages carry the framework's version, the most telling first.
var versionedPackages = []string{
	"laravel/framework", "illuminate/queue", "illuminate/bus", "illuminate/support", "illuminate/contracts",
	"laravel/lumen-framework", "laravel-zero/framework",
}

// likePHP takes a repeated key, as Composer does.
var likePHP = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Composer is what a project's Composer files say.
type Composer struct {
	// Exists is false for loose files.
	Exists bool
	// Version is zero when no Laravel package is named.
	Version Version
	// IsApp says that the project requires the whole framework, and is no package for it.
	IsApp bool
	// Namespaces are the project's own prefixes, in lower case.
	Namespaces []string
	// Broken is the file that could not be decoded, and Cause is why.
	Broken finding.Place
	Cause  string

	fsys      fs.FS
	root      string
	required  map[string]jsontext.Value
	installed []installedPackage
	own       psr4
}

type installedPackage struct {
	Name     string         `json:"name"`
	Version  string         `json:"version"`
	Autoload jsontext.Value `json:"autoload"`
}

// ReadComposer reads composer.json and composer.lock in the folder.
func ReadComposer(fsys fs.FS, root string) *Composer {
	c := &Composer{fsys: fsys, root: root, own: psr4{}}
	// PHP writes an empty object as [], so the members that may be empty are decoded apart.
	var manifest struct {
		Type     string         `json:"type"`
		Require  jsontext.Value `json:"require"`
		Autoload jsontext.Value `json:"autoload"`
	}
	c.Exists = c.decode("composer.json", &manifest)
	_ = json.Unmarshal(manifest.Require, &c.required, likePHP)
	c.own.add(root, manifest.Autoload)
	for _, prefix := range slices.Sorted(maps.Keys(c.own)) {
		c.Namespaces = append(c.Namespaces, strings.ToLower(prefix))
	}
	c.IsApp = c.Requires("laravel/framework") && manifest.Type != "library"

	var lock struct {
		Packages []installedPackage `json:"packages"`
	}
	c.decode("composer.lock", &lock)
	c.installed = lock.Packages
	c.Version = c.findVersion()
	return c
}

func (c *Composer) decode(name string, into any) bool {
	file := path.Join(c.root, name)
	text, err := fs.ReadFile(c.fsys, file)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	trimmed := bytes.TrimPrefix(text, []byte("\ufeff"))
	if err == nil {
		err = json.Unmarshal(trimmed, into, likePHP)
	}
	if err != nil {
		c.Broken, c.Cause = finding.Place{Path: file}, "it is not the JSON that Composer expects"
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			c.Broken.End = min(int(syntax.ByteOffset)+1, len(trimmed)) + len(text) - len(trimmed)
			c.Broken.Start = max(c.Broken.End-1, 0)
		} else if read, ok := errors.AsType[*fs.PathError](err); ok {
			c.Cause = read.Err.Error()
		}
	}
	return true
}

func (c *Composer) findVersion() Version {
	for _, name := range versionedPackages {
		for _, installed := range c.installed {
			if installed.Name != name {
				continue
			}
			if version, ok := ParseVersion(installed.Version); ok {
				return version
			}
		}
	}
	for _, name := range versionedPackages {
		if version, ok := ParseVersion(string(c.required[name])); ok {
			return version
		}
	}
	return Version{}
}

// Requires reports whether the project depends on the package in production.
func (c *Composer) Requires(name string) bool {
	_, required := c.required[name]
	return required
}

// Lacks reports whether composer.lock shows that no package has the word in its name. A lock that was cut down to a
// few packages shows nothing.
func (c *Composer) Lacks(word string) bool {
	has := func(word string) bool {
		return slices.ContainsFunc(c.installed, func(p installedPackage) bool { return strings.Contains(p.Name, word) })
	}
	return has("symfony/console") && !has(word) && !slices.ContainsFunc(c.Packages(), func(name string) bool { return strings.Contains(name, word) })
}

// Packages lists what the project requires.
func (c *Composer) Packages() []string { return slices.Sorted(maps.Keys(c.required)) }
