// Package laravel models a Laravel app's queue: its jobs with their options and effects, where they are sent,
// and the workers that take them.
package laravel

import (
	"io/fs"
	"sync"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/internal/dotenv"
	"github.com/queuelint/queuelint/internal/parallel"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/laravel/schema"
	"github.com/queuelint/queuelint/phpscan/laravel/settings"
	"github.com/queuelint/queuelint/phpscan/laravel/usage"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Project is the input of a review.
type Project struct {
	// Files is the whole tree; Root is the project's folder in it, and Sources its PHP files, sorted.
	Files   fs.FS
	Root    string
	Sources []string
	// Named are the sources that are parsed in full, whatever they hold.
	Named []string
	// Texts, unless nil, lists the views and settings files, in which a name keeps code in use.
	Texts func() []string
	// EnvFile may be nil. Overrides beat it.
	EnvFile   *dotenv.File
	Overrides map[string]string
	// Version, unless zero, replaces what Composer's files say.
	Version framework.Version
	// Deployment may be nil. It is called once, on another goroutine.
	Deployment func() *deploy.Deployment
	// Meanwhile may be nil. It is called once, on another goroutine, when a core falls idle.
	Meanwhile func(*program.Program)
	// WalkAll walks every function, and not only those that mention something of interest.
	WalkAll bool
}

// App is the model that rules read.
type App struct {
	Program    *program.Program
	Composer   *framework.Composer
	Version    framework.Version
	Settings   *settings.Settings
	Deployment *deploy.Deployment
	// HasQueueConfig says that config/queue.php is in view.
	HasQueueConfig bool

	Jobs []*Job
	// Dispatches lists every handing over of a job, queued or not, once for each context that it was met in.
	Dispatches []*effects.Dispatch
	// Boot is what service providers do when a worker starts.
	Boot []program.Visit
	// Workers are the deployed ones; Horizon's supervisors count one each.
	Workers []*Worker
	// HorizonGaps are the deployed environments for which Horizon starts nothing.
	HorizonGaps []HorizonGap

	library *effects.Library
	// interpreter walks the jobs, and skimmer the rest of the app.
	interpreter, skimmer *program.Interpreter
	callbacks            []*effects.Callback
	scheduled            []*effects.Scheduled
	connections          map[connectionKey]*Connection
	byDispatch           map[*effects.Dispatch]*Job
	isFilteredOn         map[string]bool
	schema               func() *schema.Schema
	seeding              func() *seeding
	limiters             func() limiterNames
	mappedEvents         func() map[*program.Class]bool
	usage                *usage.Search
}

// Load builds the model of a project. One that does not use Laravel has no jobs.
func Load(project Project) *App {
	a := &App{
		Deployment:  &deploy.Deployment{},
		connections: map[connectionKey]*Connection{}, byDispatch: map[*effects.Dispatch]*Job{}, isFilteredOn: map[string]bool{},
	}
	var locate program.Locator
	readComposer := parallel.Start(func() {
		a.Composer = framework.ReadComposer(project.Files, project.Root)
		a.Version, locate = versionOf(project, a.Composer), a.Composer.Locator()
	})
	a.Program = program.Load(project.Files, project.Sources, program.Outside{
		Ancestors: framework.Ancestors(), Aliases: framework.Aliases(), Constants: framework.Constants(), IsForeign: framework.IsFramework,
		Autoloads: func(class, file string) bool {
			readComposer()
			return a.Composer.Autoloads(class, file)
		},
	})
	if readComposer(); locate != nil {
		a.Program.LocateAncestors(locate)
	}
	if !a.Composer.Exists {
		// A pasted snippet often has no use lines.
		a.Program.AssumeImports(framework.Unimported())
	}
	for _, path := range project.Named {
		a.Program.File(path).ParseInFull()
	}
	a.Settings = settings.New(settings.Sources{
		Program: a.Program, Root: project.Root, Version: a.Version, EnvFile: project.EnvFile, Overrides: project.Overrides,
	})
	a.schema = sync.OnceValue(func() *schema.Schema { return schema.Read(a.Program.Files()) })
	a.seeding = sync.OnceValue(func() *seeding { return newSeeding(a.Program.Files()) })
	a.limiters = sync.OnceValue(a.findLimiterNames)
	a.HasQueueConfig = a.Settings.File("queue") != nil

	queued := a.queuedClasses()
	// The boot takes one core, and this needs nothing of it.
	prepared := parallel.Start(func() {
		if project.Deployment != nil {
			a.Deployment = project.Deployment()
		}
		program.ParseBodies(filesOf(queued))
	})
	a.library = effects.New(a.Settings, a.Composer)
	a.interpreter, a.mappedEvents = a.library.Interpreter, sync.OnceValue(a.library.MappedEvents)
	boot := a.library.Boot()
	a.Boot = program.Trace(boot.Function, boot.Steps)
	a.usage = usage.New(a.Program, a.subscriptions(), project.wordsInTexts)
	startAhead := sync.OnceValue(func() func() { return parallel.Start(func() { a.workAhead(queued, project.Meanwhile) }) })
	a.findJobs(queued, project.WalkAll, func() { startAhead() })
	prepared()
	a.findWorkers()
	if a.routeJobs(); a.doubtPlaceholders() {
		a.routeJobs()
	}
	startAhead()()
	if !a.showsAllUse() {
		a.usage = nil
	}
	return a
}

// workAhead does what the rules will ask for and needs no walk of a job.
func (a *App) workAhead(queued []*program.Class, meanwhile func(*program.Program)) {
	if meanwhile != nil {
		defer parallel.Start(func() { meanwhile(a.Program) })()
	}
	if len(queued) > 0 {
		a.schema()
		a.seeding()
	}
	if a.isWhole() {
		for _, class := range queued {
			a.usage.OfClass(class)
		}
	}
}

func versionOf(project Project, composer *framework.Composer) framework.Version {
	for _, version := range []framework.Version{project.Version, composer.Version} {
		if version.Major > 0 {
			return version
		}
	}
	return framework.Newest
}

// UsesLaravel reports whether anything shows the project to be written for Laravel.
func (a *App) UsesLaravel() bool { return a.Composer.Version.Major > 0 || len(a.Jobs) > 0 }
