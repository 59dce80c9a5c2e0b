package framework

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// psr4 maps each namespace prefix to the folders that hold its classes.
type psr4 map[string][]string

// add takes in the autoload section of the package in a folder.
func (p psr4) add(dir string, autoload jsontext.Value) {
	var section struct {
		PSR4 map[string]jsontext.Value `json:"psr-4"`
	}
	_ = json.Unmarshal(autoload, &section, likePHP)
	for prefix, raw := range section.PSR4 {
		for _, folder := range oneOrMany(raw) {
			p[prefix] = append(p[prefix], path.Join(dir, folder))
		}
	}
}

// pathsOf lists the files in which the autoloader looks for a class, in its order.
func (p psr4) pathsOf(class string) (paths []string) {
	for end := len(class); end > 0; {
		end = strings.LastIndexByte(class[:end], '\\')
		for _, folder := range p[class[:end+1]] {
			paths = append(paths, fileOf(folder, class[end+1:]))
		}
	}
	return paths
}

// Autoloads reports whether the project's own PSR-4 map leads to the class in that file. Code may ask for a class in
// any letter case, so only the map's folder must match exactly.
func (c *Composer) Autoloads(class, file string) bool {
	for prefix, folders := range c.own {
		rest, isBelow := strings.CutPrefix(strings.ToLower(class), strings.ToLower(prefix))
		leadsThere := func(folder string) bool {
			return strings.EqualFold(file, fileOf(folder, rest)) && (folder == "." || strings.HasPrefix(file, folder))
		}
		if isBelow && slices.ContainsFunc(folders, leadsThere) {
			return true
		}
	}
	return false
}

func fileOf(folder, name string) string {
	return path.Join(folder, strings.ReplaceAll(name, `\`, "/")+".php")
}

// Locator returns a function that finds a class under vendor/, or nil when nothing is installed.
// The classes that this package describes are never looked up, so that a laptop and CI agree on them.
func (c *Composer) Locator() func(class string) (string, bool) {
	vendor := path.Join(c.root, "vendor")
	if _, err := fs.Stat(c.fsys, vendor); err != nil {
		return nil
	}
	var record struct {
		Packages []installedPackage `json:"packages"`
	}
	if text, err := fs.ReadFile(c.fsys, path.Join(vendor, "composer/installed.json")); err == nil {
		_ = json.Unmarshal(text, &record, likePHP)
	}
	folders := psr4{}
	for _, installed := range slices.Concat(record.Packages, c.installed) {
		folders.add(path.Join(vendor, installed.Name), installed.Autoload)
	}
	return func(class string) (string, bool) {
		if IsDescribed(strings.ToLower(class)) {
			return "", false
		}
		for _, file := range folders.pathsOf(class) {
			if _, err := fs.Stat(c.fsys, file); err == nil {
				return file, true
			}
		}
		return "", false
	}
}

func oneOrMany(raw jsontext.Value) []string {
	var one string
	if json.Unmarshal(raw, &one, likePHP) == nil {
		return []string{one}
	}
	var many []string
	_ = json.Unmarshal(raw, &many, likePHP)
	return many
}
