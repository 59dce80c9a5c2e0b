package program

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
)

// pathFit counts the last parts of a class's name that its file's path repeats, as an autoloader expects.
func (c *Class) pathFit() int {
	folders := strings.Split(strings.TrimSuffix(strings.ToLower(c.File.Path), ".php"), "/")
	fit := 0
	for _, part := range slices.Backward(strings.Split(c.Name.Key, `\`)) {
		if fit == len(folders) || folders[len(folders)-1-fit] != part {
			break
		}
		fit++
	}
	return fit
}

// repeatsPathOf reports whether the file has the other's path below some more folder, as in a backup of the whole tree.
func (f *File) repeatsPathOf(other *File) bool {
	own, repeated := strings.Split(f.Path, "/"), strings.Split(other.Path, "/")
	for len(own) > 1 && len(repeated) > 1 && own[0] == repeated[0] {
		own, repeated = own[1:], repeated[1:]
	}
	return len(repeated) > 1 && len(own) > len(repeated) && slices.Equal(own[len(own)-len(repeated):], repeated)
}

func (c *Class) isAutoloaded() bool {
	autoloads := c.program.outside.Autoloads
	return autoloads != nil && autoloads(c.Name.Text, c.File.Path)
}

func (c *Class) isInNamespace() bool { return strings.Contains(c.Name.Key, `\`) }

// isLoadedInsteadOf reports whether an autoloader finds this declaration of a class and not the other.
func (c *Class) isLoadedInsteadOf(other *Class) bool {
	if isAutoloaded := c.isAutoloaded(); isAutoloaded != other.isAutoloaded() {
		return isAutoloaded
	}
	fit, otherFit := c.pathFit(), other.pathFit()
	return fit > otherFit || fit == otherFit && other.File.repeatsPathOf(c.File)
}

// IsCopy reports whether an autoloader finds another declaration of the class, as it does beside "Invoice copy.php".
func (c *Class) IsCopy() bool {
	loaded := c.program.classes[c.Name.Key]
	return c.File != nil && loaded != nil && loaded != c && loaded.isLoadedInsteadOf(c)
}

// hasOnlyCopies leaves out the classes outside a namespace, since scripts that run on their own often repeat a name.
func (f *File) hasOnlyCopies() bool {
	return len(f.classes) > 0 && !slices.ContainsFunc(f.classes, func(c *Class) bool { return !c.isInNamespace() || !c.IsCopy() })
}

// copiedFolders maps each folder that is a copy of another to that one. Most of its classes are left over. Both end
// in a slash, or are empty.
func (p *Program) copiedFolders() map[string]string {
	originals, lead := map[string]string{}, map[string]int{}
	for _, file := range p.allFiles {
		if !file.IsLeftOver {
			continue
		}
		if loaded := p.classes[file.classes[0].Name.Key].File; file.repeatsPathOf(loaded) {
			folder, original := withoutSharedEnd(file.Path, loaded.Path)
			originals[folder] = original
		}
	}
	if len(originals) == 0 {
		return nil
	}
	for _, file := range p.allFiles {
		for folder := range foldersOf(file.Path) {
			if file.IsLeftOver {
				lead[folder]++
			} else if slices.ContainsFunc(file.classes, (*Class).isInNamespace) {
				lead[folder]--
			}
		}
	}
	maps.DeleteFunc(originals, func(folder, _ string) bool { return lead[folder] <= 0 })
	return originals
}

// withoutSharedEnd returns the folders in which two paths differ.
func withoutSharedEnd(a, b string) (string, string) {
	for a != "" && b != "" && path.Base(a) == path.Base(b) {
		a, _ = path.Split(strings.TrimSuffix(a, "/"))
		b, _ = path.Split(strings.TrimSuffix(b, "/"))
	}
	return a, b
}

// foldersOf yields the folders round a path, each with its last slash.
func foldersOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(name) {
			if name[i] == '/' && !yield(name[:i+1]) {
				return
			}
		}
	}
}

// isCopyByPath recognises a file such as "routes/console copy.php" or "backup/routes/console.php" by its original.
func (p *Program) isCopyByPath(file *File, copiedFolders map[string]string) bool {
	for folder := range foldersOf(file.Path) {
		if original, isCopied := copiedFolders[folder]; isCopied && p.byPath[original+file.Path[len(folder):]] != nil {
			return true
		}
	}
	if !strings.Contains(path.Base(file.Path), " ") {
		return false
	}
	original := p.byPath[naming.WithoutCopyMark(file.Path)]
	return original != nil && original != file
}

func (p *Program) setLeftOversAside() {
	for _, file := range p.allFiles {
		file.IsLeftOver = file.hasOnlyCopies()
	}
	copiedFolders := p.copiedFolders()
	for _, file := range p.allFiles {
		file.IsLeftOver = file.IsLeftOver || len(file.classes) == 0 && p.isCopyByPath(file, copiedFolders)
	}
	p.files = slices.DeleteFunc(slices.Clone(p.allFiles), func(file *File) bool { return file.IsLeftOver })
	p.declared = slices.DeleteFunc(p.declared, func(class *Class) bool { return class.File.IsLeftOver })
}

// AllFiles is Files with the left-over ones, which register, dispatch and use nothing.
func (p *Program) AllFiles() []*File { return p.allFiles }
