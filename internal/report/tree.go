package report

import (
	"cmp"
	"io/fs"
	"path/filepath"
)

// Tree gives the reviewed files and says where they lie.
type Tree struct {
	// FS holds the bytes that places refer to. A place whose file it cannot read is shown without an excerpt.
	FS fs.FS
	// Root is the absolute folder that FS stands for, and WorkDir the absolute working folder.
	Root, WorkDir string
	// Repo is the absolute root of the repository, or empty outside one.
	Repo string
}

// fromWorkDir turns a path of the tree into one that a terminal or an editor can open.
func (t Tree) fromWorkDir(path string) string { return t.relative(t.WorkDir, path) }

// fromRepo turns a path of the tree into one that a code host can open.
func (t Tree) fromRepo(path string) string { return t.relative(t.repoBase(), path) }

func (t Tree) repoBase() string { return cmp.Or(t.Repo, t.WorkDir) }

func (t Tree) relative(base, path string) string {
	if base == t.Root && fs.ValidPath(path) {
		return path
	}
	path = filepath.FromSlash(path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.Root, path)
	}
	// Rel fails across Windows drives, where only the absolute path will do.
	if rel, err := filepath.Rel(base, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}
