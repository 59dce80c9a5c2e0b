package deploy

import (
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/dotenv"
)

// envFile is the content of a file of variables.
type envFile struct {
	env      environment
	complete bool
}

// isSettingsFile reports whether name is the app's own env file, for which the review has a stand-in.
func isSettingsFile(name string) bool {
	return path.Base(name) == ".env" || path.Base(name) == ".env.production"
}

func isExampleEnvFile(name string) bool { return isTemplate(name) || dotenv.IsExample(name) }

// composeEnvFile returns the env file of a folder's Compose files or, failing that, the template to copy it from.
func (r *reader) composeEnvFile(folder string) *file {
	names := []string{".env.production", ".env"}
	for _, stem := range []string{".env.production", ".env.prod", ".env.docker", ".env.compose", ".env"} {
		names = append(names, dotenv.ExamplesOf(stem)...)
	}
	for _, name := range names {
		if source := r.open(path.Join(folder, name)); source != nil {
			return source
		}
	}
	return nil
}

// loadEnvFile adds the variables of the file that a manager knows as name. source is nil if it is out of view.
func (r *reader) loadEnvFile(f *frame, name string, source *file) {
	if source == nil {
		f.partial = f.partial || !isSettingsFile(name)
		return
	}
	loaded := r.envFile(source)
	f.env, f.partial = f.env.with(loaded.env), f.partial || !loaded.complete
}

// mountedDotEnv reads a file of another name that a container sees as the .env of its working directory, or of any
// folder if that is unknown.
func (r *reader) mountedDotEnv(f frame) environment {
	for _, m := range slices.Backward(f.mounts) {
		if path.Base(m.target) != ".env" || isSettingsFile(m.source) || f.dir != "" && path.Dir(m.target) != f.dir {
			continue
		}
		if source := r.open(m.source); source != nil {
			return r.envFile(source).env
		}
	}
	return nil
}

func (r *reader) envFile(source *file) envFile {
	if loaded, ok := r.envFiles[source]; ok {
		return loaded
	}
	parsed, err := dotenv.Parse(source.path, []byte(source.body.s))
	loaded := envFile{environment{}, err == nil && source.problem == ""}
	for key, e := range parsed.All() {
		name, raw, _ := source.body.slice(e.Place.Start, e.Place.End).cut("=")
		value := plain(e.Value)
		if e.IsPlaceholder() {
			value = missingVariable(raw)
		} else if at := strings.Index(raw.s, e.Value); at >= 0 {
			value = raw.slice(at, at+len(e.Value))
		}
		loaded.env[key] = variable{name: name, value: value}
	}
	r.envFiles[source] = loaded
	return loaded
}
