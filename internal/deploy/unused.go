package deploy

import (
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
)

// noteInstalled records what a container is given, apart from the app as a whole.
func (r *reader) noteInstalled(mounts []mount) {
	for _, m := range mounts {
		if m.inline == nil && m.source != outOfView && m.source != "." && !slices.Contains(r.apps, m.source) {
			r.installed[m.source] = true
		}
	}
}

// dropLeftovers forgets the workers of the Supervisor files that no image takes.
func (r *reader) dropLeftovers() {
	for _, config := range r.candidates {
		runs := func(w sighting[Worker]) bool { return slices.Contains(w.frame.via, config.path) }
		if config.format == formatConf && slices.ContainsFunc(r.workers, runs) && r.isLeftover(config) {
			r.workers = slices.DeleteFunc(r.workers, runs)
		}
	}
}

// isLeftover reports whether containers pick their Supervisor files one by one from a folder of Docker's files, and
// pass over this one, which lies there too or is a namesake at the top of the app. Elsewhere it may be meant for a server.
func (r *reader) isLeftover(config *file) bool {
	hasPickedNeighbour := false
	var namesakes []string
	for source := range r.installed {
		if within(config.path, source) {
			return false
		}
		picked, folder := r.loaded[source], path.Dir(source)
		isNamesake := r.inApp(config.path) == path.Base(source) && r.stage(source) == ""
		if picked == nil || !isNamesake && !within(config.path, folder) || !hasWord(r.inApp(folder), "docker") || !picked.isSupervisor() {
			continue
		}
		if hasPickedNeighbour = true; isNamesake {
			namesakes = append(namesakes, r.inApp(source))
		}
	}
	return hasPickedNeighbour && !r.started[config] && r.stage(config.path) == "" && !r.isNamed(config, namesakes...)
}

// isForOtherImage reports whether an ini file lies with a Dockerfile that no worker comes from, while a worker's files
// lie with another one.
func (r *reader) isForOtherImage(config *file) bool {
	folder, hasWorkerElsewhere := r.imageFolder(config.path), false
	if folder == "" {
		return false
	}
	for _, w := range r.workers {
		if slices.ContainsFunc(w.frame.mounts, func(m mount) bool { return m.inline == nil && within(m.source, folder) }) {
			return false
		}
		for _, name := range w.frame.via {
			if within(name, folder) {
				return false
			}
			other := r.imageFolder(name)
			hasWorkerElsewhere = hasWorkerElsewhere || other != "" && !within(folder, other)
		}
	}
	return hasWorkerElsewhere
}

// imageFolder returns the nearest folder round a file, below the top of its app, that has a Dockerfile, or "".
func (t *tree) imageFolder(name string) string {
	for ; strings.Contains(t.inApp(name), "/"); name = path.Dir(name) {
		if t.has(path.Join(path.Dir(name), "Dockerfile")) {
			return path.Dir(name)
		}
	}
	return ""
}

// isStray reports whether nothing ties an ini file to a worker: it is not at the top of the app, no worker is
// started from its top folder, and no file names it.
func (r *reader) isStray(config *file) bool {
	folder := r.folderGroup("", config.path).name
	isBeside := func(w sighting[Worker]) bool {
		return slices.ContainsFunc(w.frame.via, func(name string) bool { return within(name, folder) })
	}
	return strings.Contains(r.inApp(config.path), "/") && !slices.ContainsFunc(r.workers, isBeside) && !r.isNamed(config)
}

var (
	pathWord     = lazy.Regexp(`(?:[\w./*-]|\$\{[^}]*\}|\$\w+|\{\{[^}]*\}\})+`)
	pathVariable = lazy.Regexp(`\$\{[^}]*\}|\$\w+|\{\{[^}]*\}\}`)
)

// isNamed reports whether a script, a Dockerfile or a manifest may name the file, as one that copies it does.
// The path of a namesake does not name it.
func (t *tree) isNamed(config *file, namesakes ...string) bool {
	extension := path.Ext(config.path)
	for _, other := range t.candidates {
		if other.format == formatConf {
			continue
		}
		for line := range other.body.linesWith(extension) {
			for _, word := range pathWord().FindAllString(line.s, -1) {
				isOther := slices.ContainsFunc(namesakes, func(name string) bool { return strings.HasSuffix(word, name) })
				if strings.HasSuffix(word, extension) && !isOther && endsAlike(pathVariable().ReplaceAllString(word, "*"), t.inApp(config.path)) {
					return true
				}
			}
		}
	}
	return false
}

// endsAlike reports whether a glob and a path agree from their ends, as far as the shorter goes.
func endsAlike(pattern, name string) bool {
	for pattern = path.Clean(pattern); pattern != "." && pattern != "/" && name != "."; pattern, name = path.Dir(pattern), path.Dir(name) {
		if path.Base(pattern) != ".." && !globMatches(path.Base(pattern), path.Base(name)) {
			return false
		}
	}
	return true
}
