package deploy

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// format is what a file's name says that it may be.
type format uint8

const (
	formatOther format = iota
	formatYAML
	formatConf
	formatSystemd
	formatDockerfile
	formatProcfile
	formatTOML
	formatScript
	formatCrontab
	// formatLiterals is a deployment tool's file in JavaScript, HCL or JSON.
	formatLiterals
	// formatWindowsScript is a batch file or a PowerShell script.
	formatWindowsScript
	// formatBare is a file with no extension, which is a script if its first line says so.
	formatBare
)

var formatByExtension = map[string]format{
	".yml": formatYAML, ".yaml": formatYAML, ".toml": formatTOML, ".service": formatSystemd, ".container": formatSystemd,
	".conf": formatConf, ".ini": formatConf, ".cnf": formatConf, ".cfg": formatConf,
	".sh": formatScript, ".bash": formatScript, ".zsh": formatScript,
	".cron": formatCrontab, ".crontab": formatCrontab, ".dockerfile": formatDockerfile, "": formatBare,
	".bat": formatWindowsScript, ".cmd": formatWindowsScript, ".ps1": formatWindowsScript,
}

var (
	templateSuffixes = []string{".example", ".sample", ".dist", ".j2", ".tpl", ".tmpl", ".template", ".erb", ".jinja", ".jinja2", ".in", ".stub"}
	// foreignFolders hold documentation, tests, retired files and other people's code.
	foreignFolders = []string{
		"doc", "docs", "documentation", "example", "examples", "sample", "samples", "stubs", "old", "deprecated", "obsolete",
		"tests", "testdata", "fixtures", "vendor", "node_modules", "lang", "views", "workflows",
	}
	developmentWords = []string{
		"dev", "devel", "develop", "development", "local", "localdev", "debug", "test", "testing", "ci", "e2e", "dusk",
		"sail", "devcontainer", "ddev", "lando", "homestead", "vagrant", "gitpod", "minikube",
	}
	productionWords = []string{"prod", "production", "live"}
	otherStageWords = []string{"staging", "stage", "stg", "qa", "uat", "preprod", "preview", "demo", "sandbox"}
)

// plainName is the file's name in lower case, without a suffix such as ".example", or an environment's name after
// its real extension, as in "compose.yaml.prod".
func plainName(file string) string {
	name := strings.ToLower(path.Base(file))
	suffix := path.Ext(name)
	rest := strings.TrimSuffix(name, suffix)
	if extension := path.Ext(rest); slices.Contains(templateSuffixes, suffix) ||
		extension != "" && formatByExtension[extension] != formatOther && stageOf(suffix) != "" {
		return rest
	}
	return name
}

func formatOf(file string) format {
	if isSupervisorView(file) {
		return formatBare
	}
	if strings.HasSuffix(file, ".php") {
		return formatOther
	}
	name := plainName(file)
	if path.Ext(name) == ".json" && isRailway(name) || path.Ext(name) == ".config" && inFolder(file, ".ebextensions") {
		return formatYAML
	}
	if path.Ext(name) == ".config" && namesSupervisor(file) {
		return formatBare
	}
	if namedForTool(file, name) {
		return formatLiterals
	}
	byExtension := formatByExtension[path.Ext(name)]
	if byExtension != formatOther && byExtension != formatBare || slices.Contains(otherExtensions, path.Ext(name)) {
		return byExtension
	}
	switch {
	case strings.HasPrefix(name, "dockerfile"), strings.HasPrefix(name, "containerfile"):
		return formatDockerfile
	case strings.HasPrefix(name, "procfile"):
		return formatProcfile
	case strings.HasPrefix(name, "crontab"), byExtension == formatBare && strings.Contains(strings.ToLower(file), "cron"):
		return formatCrontab
	}
	return byExtension
}

func namesSupervisor(file string) bool { return strings.Contains(strings.ToLower(file), "supervisor") }

// isSupervisorView reports whether a Blade template may be a Supervisor file. The path decides, since views are many.
func isSupervisorView(file string) bool {
	name, isView := strings.CutSuffix(file, ".blade.php")
	return isView && (strings.HasSuffix(name, "conf") || namesSupervisor(name))
}

// otherExtensions are those of prose, reports and assets, which may be named after a deployment file.
var otherExtensions = []string{
	".md", ".mdx", ".txt", ".rst", ".html", ".js", ".ts", ".svg", ".png", ".dockerignore", ".json", ".sarif", ".xml", ".log", ".mmd",
}

func inFolder(file string, names ...string) bool {
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file)), "/") {
		if slices.Contains(names, folder) {
			return true
		}
	}
	return false
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return slices.Contains(words, word) })
}

const (
	stageProduction  = "production"
	stageDevelopment = "development"
)

// systemPaths drops the parts of a file system copied into an image, which say nothing of the environment.
var systemPaths = strings.NewReplacer("usr/local/", "", "rc.local", "")

// stageOf returns the environment that a path names last, or "".
func stageOf(file string) string {
	for _, word := range slices.Backward(wordsOf(systemPaths.Replace(file))) {
		switch {
		case slices.Contains(productionWords, word):
			return stageProduction
		case slices.Contains(developmentWords, word):
			return stageDevelopment
		case slices.Contains(otherStageWords, word):
			return word
		}
	}
	return ""
}

func namesDevelopment(name string) bool { return stageOf(name) == stageDevelopment }

// within reports whether file is folder or lies under it.
func within(file, folder string) bool {
	rest, found := strings.CutPrefix(file, strings.TrimSuffix(folder, "/"))
	return folder == "." || file == folder || found && strings.HasPrefix(rest, "/")
}

// sharedSuffix counts the trailing path elements that a and b have in common.
func sharedSuffix(a, b string) (count int) {
	for ; a != "." && a != "/" && path.Base(a) == path.Base(b); a, b = path.Dir(a), path.Dir(b) {
		count++
	}
	return count
}

// sharedPrefix counts the leading path elements that a and b have in common.
func sharedPrefix(a, b string) (count int) {
	as, bs := strings.Split(a, "/"), strings.Split(b, "/")
	for count < min(len(as), len(bs)) && as[count] == bs[count] {
		count++
	}
	return count
}

func isTemplate(file string) bool { return slices.Contains(templateSuffixes, path.Ext(file)) }
