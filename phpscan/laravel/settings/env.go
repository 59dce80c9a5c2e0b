package settings

import (
	"path"
	"strings"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Production is the environment that is reviewed, unless the settings name another that is deployed.
const Production = "production"

// IsDevelopment reports whether an environment's name is one for development.
func IsDevelopment(environment string) bool {
	return deploy.IsDevelopmentEnvironment(strings.ToLower(environment))
}

// Environment returns the name of the deployed environment.
func (s *Settings) Environment() string {
	if name, _ := s.Get("app.env").Text(""); name != "" && !IsDevelopment(name) {
		return name
	}
	return Production
}

// env returns what env(name, fallback) gives. The fallback counts only when the variable is not set at all.
func (s *Settings) env(name string, fallback program.Value) program.Value {
	if text, set := s.Overrides[name]; set {
		return typedEnv(text, &program.Origin{Note: name + " is given to queuelint"})
	}
	switch own := s.process.Vars[name]; own.State {
	case deploy.Known:
		return typedEnv(own.Value, &program.Origin{Place: own.Place, Note: name + " is set for the worker"})
	case deploy.Unknown:
		return nil
	}
	if entry, set := s.EnvFile.Lookup(name); set {
		if entry.IsPlaceholder() {
			return nil
		}
		if name == "APP_ENV" && s.EnvIsExample() && IsDevelopment(entry.Value) {
			return typedEnv(Production, &program.Origin{Place: entry.Place, Note: "a deployment is taken to change this to production", IsAssumed: true})
		}
		return typedEnv(entry.Value, &program.Origin{Place: entry.Place, Note: name + " is set here"})
	}
	scalar, ok := fallback.(*program.Scalar)
	if !ok {
		return fallback
	}
	note := name + " is not set"
	if s.EnvFile != nil {
		note += " in " + path.Base(s.EnvFile.Path)
	}
	return scalar.With(program.Configured, &program.Origin{Note: note, From: scalar.Origin, IsFallback: true})
}

func typedEnv(text string, origin *program.Origin) program.Value {
	scalar := program.StringValue(text)
	switch strings.ToLower(text) {
	case "true", "(true)":
		scalar = program.BoolValue(true)
	case "false", "(false)":
		scalar = program.BoolValue(false)
	case "null", "(null)":
		scalar = program.NullValue()
	case "empty", "(empty)":
		scalar = program.StringValue("")
	}
	return scalar.With(program.Configured, origin)
}
