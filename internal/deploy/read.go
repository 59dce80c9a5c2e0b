package deploy

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/queuelint/queuelint/internal/finding"
)

// Read returns the deployment of each app, and a parse-error for each file that mentions a worker and cannot be read.
// paths lists every file of the tree, sorted; apps lists the folders of its PHP projects.
func Read(files fs.FS, paths, apps []string) (map[string]*Deployment, []finding.Finding) {
	r := newReader(loadTree(files, paths, apps))
	r.runnable = r.runnableApps()
	r.readAll()
	return r.deployments(), r.problems
}

// sighting is something found, with the frame that it was found in.
type sighting[T any] struct {
	value T
	frame frame
}

// reader gathers what the files of one tree start. Every file is read as if it were the top of a
// deployment; those that another file leads to are weeded out afterwards.
type reader struct {
	*tree
	budget
	// runnable are the apps that a worker may run.
	runnable []string

	workers   []sighting[Worker]
	redis     []sighting[Redis]
	databases []sighting[Database]
	poolers   []sighting[Pooler]
	monitors  []sighting[Monitor]
	problems  []finding.Finding

	redisEdits []sighting[redisEdit]

	processes []sighting[process]
	idle      []sighting[idleContainer]
	// workerImages and workerEntrypoints start a deployed worker, and so may be what a prebuilt image holds.
	workerImages, workerEntrypoints []container
	// deployedImages counts the images that may hold an app, and are built for more than development.
	deployedImages int
	// ownImages holds the Dockerfile and context of each prebuilt image that a container has shown to be built here.
	ownImages map[string]container

	// secrets are those of all the manifests outside charts.
	secrets cluster

	memoryLimits []sighting[MemoryLimit]
	phpConfigs   []*file
	iniUses      map[*file][]iniUse

	// installed holds the files and folders that are copied or mounted into a container, and started the
	// Supervisor files that a container is seen to have and to read.
	installed map[string]bool
	started   map[*file]bool

	// parts holds the files that another includes, patches with or mounts.
	parts map[string]bool
	// claimed holds the places of the runners' words that a reader has decided about.
	claimed map[finding.Place]bool
	// reading holds the files being read, so that includes cannot loop.
	reading    map[*file]bool
	parsed     map[*file]*yamlFile
	envFiles   map[*file]envFile
	scripts    map[string]*syntax.File
	embeddings map[embedding]bool
	// startsUnasked says of a Dockerfile whether its image starts a worker with no settings.
	startsUnasked map[*file]bool
}

func newReader(t *tree) *reader {
	return &reader{
		tree: t, budget: budget{steps: map[string]int{}}, iniUses: map[*file][]iniUse{}, parts: map[string]bool{}, reading: map[*file]bool{},
		parsed: map[*file]*yamlFile{}, envFiles: map[*file]envFile{}, embeddings: map[embedding]bool{},
		scripts: map[string]*syntax.File{}, startsUnasked: map[*file]bool{}, installed: map[string]bool{}, started: map[*file]bool{},
		ownImages: map[string]container{}, claimed: map[finding.Place]bool{},
	}
}

func (r *reader) readAll() {
	for _, f := range r.candidates {
		if f.format == formatConf && f.contains("memory_limit") {
			r.phpConfigs = append(r.phpConfigs, f)
		}
	}
	var manifests []*file
	kamalFolders := map[string]bool{}
	composeFolders, charts := map[string][]*file{}, map[string][]*file{}
	for _, f := range r.candidates {
		switch {
		case f.problem != "":
			r.refuseFile(f)
		case f.format != formatYAML:
			r.readFile(f)
		case r.chartOf(f.path) != "":
			charts[r.chartOf(f.path)] = append(charts[r.chartOf(f.path)], f)
		case hasWord(path.Base(f.path), "vapor"):
			r.readVapor(f)
		case hostOf(f) != nil:
			r.readHosted(f, hostOf(f))
		case isKamal(f):
			kamalFolders[path.Dir(f.path)] = true
		case isCompose(f):
			composeFolders[path.Dir(f.path)] = append(composeFolders[path.Dir(f.path)], f)
		case isManifest(f):
			manifests = append(manifests, f)
		case f.mayHoldCommand() && isToolYAML(f):
			r.readToolFile(f)
		}
	}
	r.secrets = r.secretsIn(manifests)
	for _, folder := range slices.Sorted(maps.Keys(composeFolders)) {
		r.readComposeFolder(composeFolders[folder])
	}
	for _, folder := range slices.Sorted(maps.Keys(kamalFolders)) {
		r.readKamal(folder)
	}
	for _, chart := range slices.Sorted(maps.Keys(charts)) {
		r.readChart(chart, charts[chart])
	}
	r.readManifests(manifests)
	for _, f := range r.candidates {
		if f.format == formatConf && !r.parts[f.path] {
			r.readServerConfig(f)
		}
	}
	r.dropLeftovers()
	r.addHiddenWorkers()
	r.addUnclaimed()
	r.applyRedisEdits()
	r.readMemoryLimits()
}

// readFile reads a file of any format but YAML.
func (r *reader) readFile(f *file) {
	switch {
	case f.mentionsWorker() && (f.format == formatSystemd || f.isSupervisor()) && r.isHandedOut(f):
	case f.format == formatDockerfile:
		r.readDockerfile(f)
	case f.format == formatProcfile:
		r.readProcfile(f)
	case f.format == formatWindowsScript:
		r.readWindowsScript(f)
	case f.format == formatTOML:
		r.readTOML(f)
	case f.format == formatLiterals:
		if f.mayHoldCommand() {
			r.readToolFile(f)
		}
		if f.contains("maxmemory") {
			r.findRedisTemplates(r.rootFrame(f.path, r.folderGroup(toolsKind, f.path)), parseLiterals(f.body))
		}
	case f.format == formatSystemd:
		r.readUnitFile(f)
	case f.isScript():
		if f.mentionsWorker() || f.contains("queue:monitor", "pulse:check", "supervisord", "maxmemory") {
			r.readScript(f)
		}
	case f.isSupervisor(), f.format == formatConf && f.mentionsWorker() && f.contains("command=", "command ="):
		host := r.rootFrame(f.path, r.folderGroup("Supervisor files", f.path))
		host.onHost = true
		r.readSupervisorFile(host, f)
	}
}

func (r *reader) readScript(script *file) {
	f := r.rootFrame(script.path, r.folderGroup("scripts", script.path))
	f.name, f.anyBranch, f.onHost = serviceName(script.path), true, true
	var args []text
	if script.format == formatCrontab {
		f.group.kind = occasionalKind
	} else if path.Base(script.path) != "run" {
		f.isSingleRun, f.isExperiment = true, script.contains(" tinker")
		args = []text{hole("the script passes on its own arguments", script.mentionPlace())}
	}
	before := len(r.workers)
	if r.runScriptFile(f, script, args); hasWord(f.name, "entrypoint") && r.deployedSince(before) {
		r.workerEntrypoints = append(r.workerEntrypoints, container{entrypoint: []text{plain("/" + script.path)}})
	}
}

// yamlFile is the outcome of parsing a file.
type yamlFile struct {
	documents  []*node
	failure    *syntaxError
	isTemplate bool
	// isReported is set once the failure has been dealt with.
	isReported bool
}

// parse parses a YAML file once.
func (r *reader) parse(source *file) *yamlFile {
	if parsed := r.parsed[source]; parsed != nil {
		return parsed
	}
	parsed := &yamlFile{isTemplate: source.contains("{{", "{%") && templatePlaceholder().MatchString(source.body.s)}
	if parsed.documents, parsed.failure = parseYAML(source.body); parsed.isTemplate {
		for i, document := range parsed.documents {
			parsed.documents[i] = document.withoutTemplating()
		}
	}
	r.parsed[source] = parsed
	return parsed
}

// documents returns those of a YAML file. One that cannot be parsed has none, and its workers are unknown.
func (r *reader) documents(source *file, g group) []*node {
	parsed := r.parse(source)
	switch {
	case parsed.failure == nil || parsed.isReported:
	case parsed.isTemplate || source.contains("<%"):
		r.addMentioned(r.rootFrame(source.path, g), source.body, reasonTemplateFile, map[finding.Place]bool{})
	default:
		r.refuse(r.rootFrame(source.path, g), source.mention, parsed.failure.at, parsed.failure.problem)
	}
	parsed.isReported = true
	return parsed.documents
}
