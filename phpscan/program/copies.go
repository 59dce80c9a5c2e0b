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

// IsCopy reports whether an autoloader finds another declaration of the class, as it does beside "Invoice copy.php".
func (c *Class) IsCopy() bool {
	loaded := c.program.classes[c.Name.Key]
	return c.File != nil && loaded != nil && loaded != c && loaded.pathFit() > c.pathFit()
}
