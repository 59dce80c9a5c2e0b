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
func (f *File) repeatsPathOf(other *File) bool { return strings.HasSuffix(f.Path, "/"+other.Path) }

// isLoadedInsteadOf reports whether an autoloader finds this declaration of a class and not the other.
func (c *Class) isLoadedInsteadOf(other *Class) bool {
	fit, otherFit := c.pathFit(), other.pathFit()
	return fit > otherFit || fit == otherFit && strings.Contains(c.Name.Key, `\`) && other.File.repeatsPathOf(c.File)
}

// IsCopy reports whether an autoloader finds another declaration of the class, as it does beside "Invoice copy.php".
func (c *Class) IsCopy() bool {
	loaded := c.program.classes[c.Name.Key]
	return c.File != nil && loaded != nil && loaded != c && loaded.isLoadedInsteadOf(c)
}
