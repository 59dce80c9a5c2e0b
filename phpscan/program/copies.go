package program

import (
	"slices"
	"strings"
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

func (p *Program) setLeftOversAside() {
	for _, file := range p.allFiles {
		file.IsLeftOver = file.hasOnlyCopies()
	}
	p.files = slices.DeleteFunc(slices.Clone(p.allFiles), func(file *File) bool { return file.IsLeftOver })
	p.declared = slices.DeleteFunc(p.declared, func(class *Class) bool { return class.File.IsLeftOver })
}

// AllFiles is Files with the left-over ones, which register, dispatch and use nothing.
func (p *Program) AllFiles() []*File { return p.allFiles }
