package golint

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/queuelint/queuelint/analyzers/wholemodule"
	"github.com/queuelint/queuelint/internal/finding"
)

// unit is one package on its way from a list of files to a summary.
type unit struct {
	*packages.Package
	imports map[string]*unit
	done    chan struct{}

	types *types.Package
	// summary is set for a package of the project that compiles.
	summary *wholemodule.Package
	notes   []finding.Finding
	// problem is why the package does not compile. A package that only imports such a one is broken with no problem.
	problem error
	broken  bool
}

type loaded struct {
	// own are the module's packages, and others those of its neighbours in a workspace or behind a replace line.
	own, others []*wholemodule.Package
	notes       []finding.Finding
	problems    []*unit
}

// load type-checks the packages from source, in parallel. Of dependencies it reads only the declarations, which is
// far quicker than compiling them.
func load(ctx context.Context, roots []*packages.Package) loaded {
	fset := token.NewFileSet()
	units := map[*packages.Package]*unit{}
	var ordered []*unit
	var running sync.WaitGroup
	cpus := make(chan struct{}, runtime.GOMAXPROCS(0))
	for listed := range packages.Postorder(roots) {
		u := &unit{Package: listed, imports: map[string]*unit{}, done: make(chan struct{})}
		for path, imported := range listed.Imports {
			u.imports[path] = units[imported]
		}
		units[listed], ordered = u, append(ordered, u)
		running.Go(func() {
			defer close(u.done)
			for _, imported := range u.imports {
				<-imported.done
				u.broken = u.broken || imported.broken
			}
			cpus <- struct{}{}
			defer func() { <-cpus }()
			if ctx.Err() == nil {
				u.problem = u.check(fset)
			}
			u.broken = u.broken || u.problem != nil
		})
	}
	running.Wait()

	var all loaded
	for _, u := range ordered {
		switch {
		case u.problem != nil:
			all.problems = append(all.problems, u)
		case u.summary == nil:
		case slices.Contains(roots, u.Package):
			all.own, all.notes = append(all.own, u.summary), append(all.notes, u.notes...)
		default:
			all.others = append(all.others, u.summary)
		}
	}
	return all
}

// isProject reports whether the package is in a main module, or in a local folder that replaces a dependency.
func (u *unit) isProject() bool {
	module := u.Module
	return module != nil && (module.Main || module.Replace != nil && module.Replace.Version == "" && module.Dir != "")
}

func (u *unit) check(fset *token.FileSet) (err error) {
	defer recoverInto(&err)
	switch {
	case len(u.Errors) > 0:
		return errors.New("cannot be loaded: " + strings.TrimPrefix(u.Errors[0].Error(), "-: "))
	case u.broken:
		return nil
	case u.PkgPath == "unsafe":
		u.types = types.Unsafe
		return nil
	case !u.isProject():
		// Errors here would come from a newer Go or from C, and matter only if the project's code trips over them.
		files, _ := u.parse(fset, parser.SkipObjectResolution)
		numberCConstants(files)
		u.types, _ = u.config(true).Check(u.PkgPath, fset, files, nil)
		return nil
	}
	if err := u.summarise(fset); err != nil {
		return fmt.Errorf("does not compile: %w", err)
	}
	return nil
}

func (u *unit) summarise(fset *token.FileSet) error {
	files, err := u.parse(fset, parser.SkipObjectResolution|parser.ParseComments)
	if err != nil {
		return err
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}
	if u.types, err = u.config(false).Check(u.PkgPath, fset, files, info); err != nil {
		return err
	}
	if slices.ContainsFunc(files, importsC) {
		u.notes = leaveOutC(fset, files, info)
	}
	var imports []*wholemodule.Package
	for _, imported := range u.imports {
		if imported.summary != nil {
			imports = append(imports, imported.summary)
		}
	}
	u.summary = wholemodule.Summarise(wholemodule.Source{Fset: fset, Files: files, Types: u.types, Info: info, Module: u.Module.Path}, imports)
	return nil
}

func (u *unit) parse(fset *token.FileSet, mode parser.Mode) ([]*ast.File, error) {
	var files []*ast.File
	var first error
	for _, name := range u.GoFiles {
		file, err := parser.ParseFile(fset, name, nil, mode)
		if file != nil {
			files = append(files, file)
		}
		if first == nil {
			first = err
		}
	}
	return files, first
}

func (u *unit) config(declarationsOnly bool) *types.Config {
	config := &types.Config{
		Importer: u, IgnoreFuncBodies: declarationsOnly, FakeImportC: true,
		Sizes: types.SizesFor("gc", runtime.GOARCH),
		Error: func(error) {}, // go on past the first error, which Check returns
	}
	if !declarationsOnly && u.Module.GoVersion != "" {
		config.GoVersion = "go" + u.Module.GoVersion
	}
	return config
}

// Import implements types.Importer.
func (u *unit) Import(path string) (*types.Package, error) {
	if imported := u.imports[path]; imported != nil && imported.types != nil {
		return imported.types, nil
	}
	return nil, fmt.Errorf("the go command did not list %s", path)
}

// maxProblems keeps the error short when one cause, such as a missing download, breaks many packages.
const maxProblems = 10

func (l loaded) failure(root string) error {
	var problems []error
	for _, u := range l.problems[:min(len(l.problems), maxProblems)] {
		cause := strings.ReplaceAll(u.problem.Error(), root+string(filepath.Separator), "")
		problems = append(problems, fmt.Errorf("the Go package %s %s", u.ID, cause))
	}
	if more := len(l.problems) - maxProblems; more > 0 {
		problems = append(problems, fmt.Errorf("and %d more packages", more))
	}
	return errors.Join(problems...)
}
