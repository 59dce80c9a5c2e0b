package lint

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/internal/dotenv"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/internal/queuemap"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/laravel/overview"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/rules"
)

// phpProject is one app, package or set of loose files.
type phpProject struct {
	// files is the whole reviewed tree; every path below is relative to its root.
	files fs.FS
	// root is the project's folder, or ".".
	root string
	// sources are the project's PHP files, sorted, less what is left out.
	sources []string
	// named are the sources that the user named, which are parsed in full.
	named []string
	// texts lists its views and settings files.
	texts func() []string
	// env is the chosen env file, or nil; overrides are the --env values and those of the config file.
	env       *dotenv.File
	overrides map[string]string
	// laravelVersion is the config file's setting, or empty.
	laravelVersion string
	deployment     func() *deploy.Deployment
}

// phpReview is what one project yields.
type phpReview struct {
	findings []finding.Finding
	jobs     int
	// unknowns counts the jobs' limits that could not be worked out.
	unknowns int
	// laravelVersion is such as "11.15", or empty for plain PHP.
	laravelVersion string
}

// load builds the project's model and applies every PHP rule to it.
func (p phpProject) load() (*laravel.App, []finding.Finding, error) {
	version, known := framework.ParseVersion(p.laravelVersion)
	if p.laravelVersion != "" && !known {
		return nil, nil, fmt.Errorf("%q is no Laravel version", p.laravelVersion)
	}
	var plain []finding.Finding
	app := laravel.Load(laravel.Project{
		Files: p.files, Root: p.root, Sources: p.sources, Named: p.named, Texts: p.texts,
		EnvFile: p.env, Overrides: p.overrides, Version: version, Deployment: p.deployment,
		Meanwhile: func(code *program.Program) { plain = rules.CheckPlain(code) },
	})
	findings := rules.CheckLaravel(app)
	return app, slices.Concat(findings, plain, rules.ParseErrors(app)), nil
}

func reviewPHP(project phpProject) (phpReview, error) {
	app, findings, err := project.load()
	if err != nil {
		return phpReview{}, err
	}
	review := phpReview{findings: findings, jobs: len(app.Jobs), unknowns: overview.Unknowns(overview.Map(app, nil))}
	if app.UsesLaravel() {
		review.laravelVersion = app.Version.String()
	}
	return review, nil
}

// mapPHP returns the project's map, and the parse errors that may have left something off it.
func mapPHP(project phpProject) (queuemap.App, []finding.Finding, error) {
	app, findings, err := project.load()
	if err != nil {
		return queuemap.App{}, nil, err
	}
	return overview.Map(app, findings), rules.ParseErrors(app), nil
}
