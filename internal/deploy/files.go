package deploy

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/internal/parallel"
)

const (
	// maxFileSize is lower than for PHP, since a tree of YAML or shell words takes far more memory for its size.
	maxFileSize   = 2 << 20
	byteOrderMark = "\xef\xbb\xbf"
)

// file is a file of the tree that may belong to the deployment.
type file struct {
	path   string
	format format
	// body is the content after any byte-order mark. It is empty when there is a problem.
	body    text
	problem string
	// mention is the first word that names a runner, if there is one.
	mention text
	// embedded marks a text that a manifest holds; path is then the manifest.
	embedded bool
	// instructions caches a Dockerfile's steps.
	instructions []instruction
}

func (f *file) contains(words ...string) bool { return containsAny(f.body.s, words...) }

func (f *file) mentionsWorker() bool { return f.mention.s != "" }

func containsAny(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
}

// tree gives access to the repository's files.
type tree struct {
	fsys  fs.FS
	paths []string
	apps  []string
	// candidates are the files that may be deployment files, sorted by path.
	candidates []*file
	loaded     map[string]*file
}

func loadTree(fsys fs.FS, paths, apps []string) *tree {
	t := &tree{fsys: fsys, paths: paths, apps: apps, loaded: map[string]*file{}}
	for _, name := range paths {
		if format := formatOf(name); format != formatOther && !t.isDecoy(name, format) {
			f := &file{path: name, format: format}
			t.candidates = append(t.candidates, f)
			t.loaded[name] = f
		}
	}
	parallel.Each(len(t.candidates), func(i int) { t.candidates[i].load(fsys) })
	return t
}

var templateFolders = strings.NewReplacer("views/", "", "stubs/", "")

// isDecoy tells by its path whether a file is documentation, a test's, or a template for another product.
func (t *tree) isDecoy(name string, format format) bool {
	inApp := t.inApp(name)
	if isSupervisorView(name) || path.Ext(name) == ".stub" && (format == formatConf || format == formatSystemd || namesSupervisor(name)) {
		// These are where an app keeps the templates that it fills in, for itself or for others.
		inApp = templateFolders.Replace(inApp)
	}
	if above, _, found := strings.Cut(inApp, "/stubs/"); found && (hasWord(above, "docker") || inFolder(above+"/stubs", toolFolders...)) {
		// Among a deployment's own files, these are the parts that it switches on.
		inApp = strings.Replace(inApp, "/stubs/", "/", 1)
	}
	// Further down, a folder of that name may be for the worker that makes the backups.
	if top, _, _ := strings.Cut(strings.ToLower(inApp), "/"); top == "backup" || top == "backups" || IsInForeignFolder(inApp) {
		return true
	}
	if format == formatYAML && inFolder(inApp, "templates") && t.chartOf(name) == "" && !inFolder(name, "roles", "ansible") && !isUnderManifests(inApp) {
		return true
	}
	return isTemplate(name) && t.has(strings.TrimSuffix(name, path.Ext(name))) || t.isSpareCopy(name, format)
}

// isSpareCopy recognises a file such as Dockerfile.old beside its original. A Supervisor file or a manifest by such
// a name is still read with the rest of its folder.
func (t *tree) isSpareCopy(name string, format format) bool {
	if format != formatDockerfile && format != formatProcfile && !namedCompose(name) {
		return false
	}
	original := naming.WithoutBackupMark(naming.WithoutCopyMark(name))
	return original != name && t.has(original)
}

// IsInForeignFolder reports whether a path from an app's folder lies among documents, examples, tests or dependencies.
func IsInForeignFolder(name string) bool { return inFolder(name, foreignFolders...) }

// isUnderManifests tells k8s/templates, which the app is deployed from, from templates/k8s, which it hands out.
func isUnderManifests(name string) bool {
	above, _, _ := strings.Cut("/"+strings.ToLower(name), "/templates/")
	return inFolder(above+"/templates", "k8s", "kube", "kubernetes", "manifests") && !inFolder(above+"/templates", "resources")
}

// inApp returns a path from its app's folder, whose own name says nothing of what the file is for.
func (t *tree) inApp(name string) string {
	app, _ := enclosingApp(name, t.apps)
	return strings.TrimPrefix(name, app+"/")
}

// stage returns the environment that a file's path names, or "".
func (t *tree) stage(name string) string { return stageOf(t.inApp(name)) }

func (t *tree) forDevelopment(name string) bool { return t.stage(name) == stageDevelopment }

// chartOf returns the Chart.yaml of the Helm chart of which name is a template or values, or "".
func (t *tree) chartOf(name string) string {
	if !inFolder(name, "templates") && !hasWord(name, "values") {
		return ""
	}
	for name != "." && name != "/" {
		name = path.Dir(name)
		if chart := path.Join(name, "Chart.yaml"); t.has(chart) {
			return chart
		}
	}
	return ""
}

func (t *tree) has(name string) bool {
	_, found := slices.BinarySearch(t.paths, name)
	return found
}

// open returns any file of the tree, or nil.
func (t *tree) open(name string) *file {
	if t.loaded[name] == nil && t.has(name) {
		t.loaded[name] = &file{path: name, format: formatOf(name)}
		t.loaded[name].load(t.fsys)
	}
	return t.loaded[name]
}

func (f *file) load(fsys fs.FS) {
	source, err := fsys.Open(f.path)
	if err != nil {
		f.problem = problemUnreadable
		return
	}
	defer source.Close()
	var content strings.Builder
	if info, err := source.Stat(); err == nil {
		content.Grow(int(min(info.Size(), maxFileSize)))
	}
	if _, err := io.CopyBuffer(&content, io.LimitReader(source, maxFileSize+1), make([]byte, 4<<10)); err != nil {
		f.problem = problemUnreadable
		return
	}
	switch s := content.String(); {
	case len(s) > maxFileSize:
		f.problem = "it is larger than 2 MiB"
		f.mention = written(streamMention(io.MultiReader(strings.NewReader(s), source)), "", 0)
	case strings.HasPrefix(s, "\xff\xfe"), strings.HasPrefix(s, "\xfe\xff"):
		f.problem = "it is saved as UTF-16, not UTF-8"
		f.mention = written(findMention(plain(strings.ReplaceAll(s, "\x00", ""))).s, "", 0)
	default:
		f.body = bodyOf(f.path, s)
		f.mention = findMention(f.body)
	}
}

const problemUnreadable = "it cannot be opened"

func bodyOf(name, content string) text {
	body := strings.TrimPrefix(content, byteOrderMark)
	if !strings.Contains(body, "\n") {
		body = strings.ReplaceAll(body, "\r", "\n")
	}
	return written(body, name, len(content)-len(body))
}

// mentionPlace is the place of the mention, or the start of a file whose text is not at hand.
func (f *file) mentionPlace() finding.Place {
	if place := f.mention.place(); !place.IsZero() {
		return place
	}
	return finding.Place{Path: f.path}
}
