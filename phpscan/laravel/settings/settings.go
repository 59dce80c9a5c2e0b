// Package settings works out what env() and config() return in a Laravel app.
package settings

import (
	"path"
	"strings"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/internal/dotenv"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Sources are the inputs of an app's settings.
type Sources struct {
	Program *program.Program
	// Root is the app's folder.
	Root    string
	Version framework.Version
	// EnvFile may be nil. Overrides beat it, and a worker's own environment too.
	EnvFile   *dotenv.File
	Overrides map[string]string
}

// Settings are an app's environment and config, as one process sees them.
type Settings struct {
	Sources
	process     deploy.Env
	stock       *program.Program
	interpreter *program.Interpreter
	files       map[string]Setting
}

// New returns the settings of a process with no environment of its own.
func New(sources Sources) *Settings { return newSettings(sources, loadStock(), deploy.Env{}) }

func newSettings(sources Sources, stock *program.Program, process deploy.Env) *Settings {
	s := &Settings{Sources: sources, process: process, stock: stock, files: map[string]Setting{}}
	s.interpreter = program.NewInterpreter(sources.Program, library{s}, program.OnePath)
	return s
}

// For returns the settings as a worker with the given environment sees them.
func (s *Settings) For(process deploy.Env) *Settings {
	if len(process.Vars) == 0 {
		return s
	}
	return newSettings(s.Sources, s.stock, process)
}

// Setting is one config value.
type Setting struct {
	// Value is nil when it is unknown or absent.
	Value program.Value
	// IsAbsent says that the key is known not to be there.
	IsAbsent bool
	// Place is the value in the config file, or zero for a default of the framework.
	Place finding.Place
}

// Get returns the value at a dotted key, as config() does.
func (s *Settings) Get(key string) Setting {
	name, rest, nested := strings.Cut(key, ".")
	setting := s.file(name)
	if nested {
		for part := range strings.SplitSeq(rest, ".") {
			setting = setting.Key(part)
		}
	}
	return setting
}

// Names lists the app's own config files, as the first part of a key.
func (s *Settings) Names() []string {
	var names []string
	folder := path.Join(s.Root, "config") + "/"
	for _, file := range s.Program.Files() {
		if name, inFolder := strings.CutPrefix(file.Path, folder); inFolder && !strings.Contains(name, "/") {
			names = append(names, strings.TrimSuffix(name, path.Ext(name)))
		}
	}
	return names
}

// Key returns one entry of an array.
func (s Setting) Key(name string) Setting {
	array, ok := s.Value.(*program.Array)
	if !ok {
		return Setting{IsAbsent: s.IsAbsent || program.IsNull(s.Value), Place: s.Place}
	}
	entry, found := array.Lookup(name)
	if !found {
		return Setting{IsAbsent: !array.IsOpen, Place: s.Place}
	}
	return Setting{Value: entry.Value, Place: entry.Site.Place()}
}

// Keys lists an array's keys, and reports whether that is all of them.
func (s Setting) Keys() (keys []string, complete bool) {
	array, ok := s.Value.(*program.Array)
	if !ok {
		return nil, s.IsAbsent
	}
	for _, entry := range array.Entries {
		keys = append(keys, entry.Key)
	}
	return keys, !array.IsOpen
}

// IsUnset reports whether the key is absent or null.
func (s Setting) IsUnset() bool { return s.IsAbsent || program.IsNull(s.Value) }

// Text returns a scalar as a string, the fallback when it is unset, and whether either is known.
func (s Setting) Text(fallback string) (string, bool) {
	if s.IsUnset() {
		return fallback, true
	}
	scalar, ok := program.AsScalar(s.Value)
	if !ok {
		return "", false
	}
	return scalar.Text(), true
}

// File returns the app's own config file of that name, or nil.
func (s *Settings) File(name string) *program.File {
	return s.Program.File(path.Join(s.Root, "config", name+".php"))
}

func (s *Settings) file(name string) Setting {
	if setting, cached := s.files[name]; cached {
		return setting
	}
	// A config file that reads itself finds this entry.
	s.files[name] = Setting{}
	var setting Setting
	own, stock := s.File(name), stockFile(s.stock, s.Version, name)
	if own == nil && stock == nil {
		own = s.packageFile(name)
	}
	switch {
	case own != nil:
		setting.Value = s.evaluate(own)
		array, isArray := setting.Value.(*program.Array)
		if !isArray {
			setting.Value = nil
		} else if stock != nil && (name == "horizon" || name == "app" || s.mergesFrameworkConfig()) {
			defaults, _ := s.evaluate(stock).(*program.Array)
			setting.Value = layOver(array, defaults, mergedByName[name])
		}
	case stock != nil:
		setting.Value = s.evaluate(stock)
		if name == "app" {
			// The stock file here holds only what matters to queues.
			setting.Value = setting.Value.(*program.Array).WithMore(nil)
		}
	}
	s.files[name] = setting
	return setting
}

// packageFile returns the config file that one of the app's own packages brings under that name, or nil.
func (s *Settings) packageFile(name string) *program.File {
	var found *program.File
	for _, file := range s.Program.Files() {
		if folder, base := path.Split(file.Path); base == name+".php" && strings.EqualFold(path.Base(folder), "config") {
			if found != nil {
				return nil
			}
			found = file
		}
	}
	return found
}

func (s *Settings) evaluate(file *program.File) program.Value {
	return s.interpreter.Run(file.Main(), nil).Result
}

func (s *Settings) mergesFrameworkConfig() bool {
	bootstrap := s.Program.File(path.Join(s.Root, "bootstrap/app.php"))
	return s.Version.AtLeast(11, 0) && (bootstrap == nil || !bootstrap.Outline.Mentions(syntax.WordOf("dontMergeFrameworkConfiguration")))
}

// Call evaluates env() and config(), for any interpreter of the app.
func (s *Settings) Call(c *program.Call) (program.Value, bool) {
	name, known := program.AsString(c.Arg(0))
	switch {
	case ReadsEnv(c):
		if !known {
			return nil, true
		}
		return s.env(name, fallbackOf(c)), true
	case c.Form == program.FunctionForm && c.Name.Key == "config" && known:
		return s.Read(name, fallbackOf(c)), true
	}
	return nil, false
}

// ReadsEnv recognises env(), getenv() and Env::get().
func ReadsEnv(c *program.Call) bool {
	if c.Form == program.StaticForm {
		return c.Name.Key == "get" && c.Class.Name.Key == framework.Env
	}
	return c.Form == program.FunctionForm && (c.Name.Key == "env" || c.Name.Key == "getenv")
}

func fallbackOf(c *program.Call) program.Value {
	if len(c.Args) < 2 {
		return program.NullValue()
	}
	if _, isClosure := c.Arg(1).(*program.Closure); isClosure {
		return c.Invoke(c.Arg(1), c.Site).Result
	}
	return c.Arg(1)
}

// Read returns what config(key, fallback) gives.
func (s *Settings) Read(key string, fallback program.Value) program.Value {
	setting := s.Get(key)
	if setting.IsAbsent {
		setting.Value = fallback
	}
	scalar, ok := setting.Value.(*program.Scalar)
	if !ok {
		return setting.Value
	}
	if setting.IsAbsent {
		return scalar.With(program.Configured, &program.Origin{Note: "config key " + key + " is not set", From: scalar.Origin})
	}
	return scalar.With(program.Configured, &program.Origin{Place: setting.Place, Note: "config key " + key, From: scalar.Origin})
}

// EnvIsExample reports whether the env file is one to copy and fill in, so a deployment may set what it leaves out.
func (s *Settings) EnvIsExample() bool {
	return s.EnvFile != nil && dotenv.IsExample(s.EnvFile.Path)
}

// library gives config files their meaning.
type library struct{ settings *Settings }

func (l library) Call(c *program.Call) (program.Value, bool) {
	c.SortNamed(framework.Parameters)
	if c.Form == program.FunctionForm && c.Name.Key == "laravel_major" && c.Site.File.IsDependency {
		return program.NumberValue(float64(l.settings.Version.Major)), true
	}
	// Facade::defaultAliases()->merge([...])->toArray(), in config/app.php.
	switch listed, isList := c.Recv.(*program.Array); {
	case c.Form == program.StaticForm && c.Name.Key == "defaultaliases":
		return program.ListOf(nil), true
	case isList && c.Name.Key == "merge":
		return listed.Followed(c.Arg(0)), true
	case isList && (c.Name.Key == "toarray" || c.Name.Key == "all"):
		return listed, true
	}
	return l.settings.Call(c)
}

func (library) Property(program.Walk, program.Value, string, program.Site) (program.Value, bool) {
	return nil, false
}
func (library) Store(program.Walk, program.Store) bool                                  { return false }
func (library) Typed(*program.Class, program.Value) program.Value                       { return nil }
func (library) Injected(*program.Class, *program.Function, *syntax.Param) program.Value { return nil }
func (library) Element(program.Value) program.Value                                     { return nil }
