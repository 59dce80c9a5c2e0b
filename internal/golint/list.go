package golint

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// list asks the go command for the module's packages and their dependencies. It asks for names only, so nothing is
// compiled and neither cgo nor a C compiler runs.
func list(ctx context.Context, dir string) ([]*packages.Package, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the go command is not on the PATH: install Go, or pass --no-go to review only the PHP code")
	}
	config := &packages.Config{
		Context: ctx,
		Dir:     dir,
		Mode:    packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		// Left unset, cgo's files would be missing on a machine with no C compiler.
		Env: slices.Concat([]string{"CGO_ENABLED=1"}, os.Environ(), safeEnvironment(dir)),
	}
	listed, err := packages.Load(config, "./...")
	if isOutsideWorkspace(listed, err) {
		config.Env = append(config.Env, "GOWORK=off")
		listed, err = packages.Load(config, "./...")
	}
	if err != nil {
		// The loader puts the exit status before what the go command said.
		message := err.Error()
		if _, said, ok := strings.Cut(message, "stderr: "); ok {
			message = said
		}
		return nil, errors.New(strings.TrimSpace(message))
	}
	return listed, nil
}

// safeEnvironment keeps the go command from running what the project chooses (another toolchain, a package driver,
// git with the project's settings) and from rewriting go.mod. Of the user's GOFLAGS only the build tags stay.
func safeEnvironment(dir string) []string {
	flags := []string{"-buildvcs=false"}
	for flag := range strings.FieldsSeq(os.Getenv("GOFLAGS")) {
		if strings.HasPrefix(strings.TrimLeft(flag, "-"), "tags=") {
			flags = append(flags, flag)
		}
	}
	return []string{"GOTOOLCHAIN=local", "GOPACKAGESDRIVER=off", "GO111MODULE=on", "GOFLAGS=" + strings.Join(flags, " "), "PWD=" + dir}
}

// isOutsideWorkspace reports whether a go.work file above the module does not list it.
func isOutsideWorkspace(listed []*packages.Package, err error) bool {
	if len(listed) == 1 && len(listed[0].Errors) > 0 {
		err = listed[0].Errors[0]
	}
	return err != nil && strings.Contains(err.Error(), "listed in go.work")
}
