package deploy

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/internal/lazy"
)

// frame is what surrounds a command: all that the managers, images and scripts above it have set.
type frame struct {
	group group
	name  string
	// via lists the files that lead to the command, outermost first.
	via []string
	env environment
	// dotEnv is a file that is mounted as the app's .env. Only Laravel reads it, and lets env beat it.
	dotEnv environment
	// partial is set when the environment has a source out of view.
	partial bool
	// anyBranch is set for a script whose caller is out of view, so that none of its branches can be ruled out.
	anyBranch bool
	// isSingleRun is set in such a script, outside its loops and the files that it writes.
	isSingleRun bool
	// isExperiment is set in such a script if it has Tinker make or inspect data.
	isExperiment bool
	// inScript is set in a script's file, until a manager that it starts takes over.
	inScript bool
	// dir is the working directory on the host or in the container, or "" if unknown.
	dir    string
	mounts []mount
	// context is the folder that the app's code is built from, and image the name of the result.
	context, image string
	hosts          []string
	processes      Setting[int]
	grace          Grace
	development    bool
	// stage is the environment that a namespace or an app's name on a platform gives, or "".
	stage string
	// needsMark is set in a kind of stack that counts as production only where something names it so.
	needsMark bool
	// inChart is set under a Helm chart, whose values an install may change.
	inChart bool
	// background is set under "&", where a command that is reached twice runs twice at once.
	background bool
	// stopped marks what is declared but never started.
	stopped bool
	// onHost marks a Supervisor file or a script that no container is seen to run.
	onHost bool
	// byNixpacks marks what an image runs that no Dockerfile builds.
	byNixpacks bool
	// standsApart marks a service that publishes no port, in a Compose stack in which nothing can be the app.
	standsApart bool
}

// rootFrame is the frame of a file that nothing in view starts.
func (t *tree) rootFrame(file string, g group) frame {
	return frame{group: g, name: path.Base(file), via: []string{file}, development: t.forDevelopment(file)}
}

func (f frame) through(file string) frame {
	if f.file() != file {
		f.via = append(slices.Clip(f.via), file)
	}
	return f
}

// file is the innermost file.
func (f frame) file() string { return f.via[len(f.via)-1] }

func (f frame) in(dir text) frame {
	if dir.s != "" {
		f.dir = f.absolute(dir.s)
	}
	return f
}

func (f frame) absolute(name string) string {
	if path.IsAbs(name) || strings.HasPrefix(name, holeMark) {
		return path.Clean(name)
	}
	return path.Join(f.dir, name)
}

// manager is what keeps a process running, with its names for the settings that stop one.
type manager struct {
	name, graceKey, signalKey string
	defaultGrace              int
}

// under adds a process manager. The shortest grace of all the managers is the one in force, and a stop signal that
// no process can catch leaves none.
func (f frame) under(m manager, seconds Setting[int], signal text) frame {
	if seconds.State == Unset {
		seconds.Value = m.defaultGrace
	}
	f.inScript = false
	switch name, outer := strings.TrimPrefix(strings.ToUpper(signal.s), "SIG"), f.grace.Seconds; {
	case name == "KILL" || name == "9":
		f.grace = Grace{Seconds: known(0, signal.place()), Manager: m.name, Key: m.graceKey, KillKey: m.signalKey}
	case f.grace.KillKey != "":
	case f.grace.Manager == "" || seconds.State == Unknown || outer.State != Unknown && seconds.Value <= outer.Value:
		f.grace = Grace{Seconds: seconds, Manager: m.name, Key: m.graceKey}
	}
	return f
}

// environment holds variables by name. Frames share it, so change only a clone.
type environment map[string]variable

type variable struct {
	name, value text
	// local marks a shell variable that is not exported.
	local bool
}

func (e environment) clone() environment { return e.with(nil) }

func (e environment) with(over environment) environment {
	result := make(environment, len(e)+len(over))
	maps.Copy(result, e)
	maps.Copy(result, over)
	return result
}

func (e environment) set(name, value text) { e[name.s] = variable{name: name, value: value} }

// assign sets each NAME=value among words.
func (e environment) assign(words []text) {
	for _, word := range words {
		if name, value, ok := word.cut("="); ok {
			e.set(name, value)
		}
	}
}

func (e environment) lookup(name string) (text, bool) {
	v, ok := e[name]
	return v.value, ok
}

func (e environment) exported() environment {
	result := e.clone()
	maps.DeleteFunc(result, func(_ string, v variable) bool { return v.local })
	return result
}

// envSetting reads the first of the named variables that is set.
func envSetting[T any](e environment, parse func(string) (T, bool), names ...string) Setting[T] {
	for _, name := range names {
		if v, ok := e[name]; ok && !v.local {
			return parseEntry(v.name, v.value, parse)
		}
	}
	return Setting[T]{}
}

var (
	secretName  = lazy.Regexp(`(?i)pass|pwd|secret|token|key|auth|credential|salt|dsn|url|uri|cert|private`)
	simpleValue = lazy.Regexp(`^[\w.,:{}-]{0,64}$`)
)

// place spans the name and the value, or only the name where the value may be a secret.
func (v variable) place() finding.Place {
	if secretName().MatchString(v.name.s) || !simpleValue().MatchString(v.value.s) {
		return v.name.place()
	}
	return concat(v.name, v.value).place()
}

func (f frame) publicEnv() Env {
	env := Env{Vars: map[string]Setting[string]{}, Partial: f.partial}
	for _, layer := range []environment{f.dotEnv, f.env} {
		for name, v := range layer {
			if !v.local {
				env.Vars[name] = parseAt(v.value, v.place(), asString)
			}
		}
	}
	return env
}
