package workspace

import (
	"context"
	"io/fs"
	"slices"
)

// Tree is what a listing of the workspace found. Every path is a tree path, and every list is sorted.
type Tree struct {
	Sites   []*Site
	Modules []*Module
	// Unreadable holds the folders that could not be listed.
	Unreadable []Unreadable
}

// Site is a set of files that may be deployed together: a repository, or a named folder that would be left out of one.
type Site struct {
	Root     string
	Files    []string
	Projects []*Project
}

// Project is a Laravel app with the packages inside it, a package, or the PHP files that belong to neither.
type Project struct {
	Root    string
	IsApp   bool
	Sources []string
	// isLoose marks the project of a site's remaining files.
	isLoose bool
}

// Module is a Go module.
type Module struct {
	Root    string
	Sources []string
}

// Unreadable is a folder and why it could not be listed.
type Unreadable struct {
	Path string
	Err  error
}

// List lists the files on disk, less what git ignores. Meanwhile it tells onSources, unless that is nil, of PHP files
// that the review is likely to read.
func (w *Workspace) List(ctx context.Context, onSources func([]string)) *Tree {
	return w.list(&walker{ctx: ctx, files: w.Disk(), onDisk: true, onSources: onSources})
}

// ListSnapshot lists a revision or the index of the repository at Root, where nothing is ignored.
func (w *Workspace) ListSnapshot(ctx context.Context, files fs.FS) *Tree {
	return w.list(&walker{ctx: ctx, files: files})
}

func (w *Workspace) list(walk *walker) *Tree {
	walk.Workspace, walk.tree = w, &Tree{}
	walk.onTheWay, walk.leftOut, walk.followed = w.foldersOnTheWay(), map[string]bool{}, map[string]bool{}
	walk.visitAll(folder{path: ".", leftOut: !w.wanted["."], isTop: true})
	for _, site := range walk.tree.Sites {
		slices.Sort(site.Files)
		site.sharePathPackages(walk.files)
		site.Projects = slices.DeleteFunc(site.Projects, func(p *Project) bool { return len(p.Sources) == 0 })
		for _, project := range site.Projects {
			slices.Sort(project.Sources)
		}
	}
	for _, module := range walk.tree.Modules {
		slices.Sort(module.Sources)
	}
	return walk.tree
}

// Has reports whether the listing holds the file.
func (t *Tree) Has(name string) bool {
	return slices.ContainsFunc(t.Sites, func(s *Site) bool { return Holds(s.Files, name) })
}

// Holds reports whether the sorted list has the path, or one inside it.
func Holds(sorted []string, name string) bool {
	if _, found := slices.BinarySearch(sorted, name); found {
		return true
	}
	i, _ := slices.BinarySearch(sorted, childPrefix(name))
	return i < len(sorted) && Under(name, sorted[i])
}
