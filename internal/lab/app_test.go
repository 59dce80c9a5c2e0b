//go:build lab

package lab

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/queuelint/queuelint/internal/acceptance/cli"
)

type twin string

const (
	faulty twin = "faulty"
	fixed  twin = "fixed"
)

// app is one twin on disk, with a running Redis.
type app struct {
	t   *testing.T
	dir string
	// workerCommand comes from the Procfile, so the worker that runs is the one that queuelint reviewed.
	workerCommand []string
	events        chan string
}

func newApp(t *testing.T, fixture string, which twin) *app {
	t.Helper()
	project := cli.Project{}
	for _, name := range []string{"app", fixture} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			switch folder, path, _ := strings.Cut(file.Name, "/"); twin(folder) {
			case which:
				project[path] = string(file.Data)
			case faulty, fixed:
			default:
				project[file.Name] = string(file.Data)
			}
		}
	}
	project[".env"] += fmt.Sprintf("REDIS_PORT=%d\n", startRedis(t))

	a := &app{t: t, dir: t.TempDir(), workerCommand: strings.Fields(project["Procfile"])[1:], events: make(chan string, 100)}
	if err := project.Write(a.dir); err != nil {
		t.Fatal(err)
	}
	return a
}

// startRedis returns the port of a new, empty server. Another process may take a free port first, hence the retries.
func startRedis(t *testing.T) int {
	t.Helper()
	for range 5 {
		port := freePort(t)
		ready := make(chan struct{})
		server := exec.Command("redis-server", "--bind", "127.0.0.1", "--port", strconv.Itoa(port), "--save", "", "--dir", t.TempDir())
		redis := start(t, server, func(line string) {
			if strings.Contains(line, "Ready to accept connections") {
				close(ready)
			}
		})
		select {
		case <-ready:
			return port
		case <-redis.exited:
		case <-giveUp():
			t.Fatal("Redis did not get ready")
		}
	}
	t.Fatal("Redis did not start")
	return 0
}

func freePort(t *testing.T) int {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func (a *app) start(command ...string) *process {
	a.t.Helper()
	php := exec.Command(command[0], command[1:]...)
	// An inherited REDIS_PORT would beat .env, and cache:clear would flush that server.
	php.Dir, php.Env = a.dir, []string{"PATH=" + os.Getenv("PATH")}
	return start(a.t, php, func(line string) {
		if event, ok := strings.CutPrefix(line, "event: "); ok {
			a.events <- event
		} else if strings.HasPrefix(line, "PHP Fatal error:  Allowed memory size") {
			// No code of the app's gets to tell of this.
			a.events <- "failed for lack of memory"
		}
	})
}

func (a *app) startWorker() *process {
	a.t.Helper()
	return a.start(a.workerCommand...)
}

// artisan runs a command to its end.
func (a *app) artisan(command string) {
	a.t.Helper()
	php := a.start("php", "artisan", command)
	select {
	case <-php.exited:
		if php.err != nil {
			a.t.Fatalf("artisan %s: %v", command, php.err)
		}
	case <-giveUp():
		a.t.Fatalf("artisan %s did not end", command)
	}
}

func (a *app) nextEvent() string {
	a.t.Helper()
	select {
	case event := <-a.events:
		return event
	case <-giveUp():
		a.t.Fatal("no event came")
		return ""
	}
}

// story returns the events up to the next success or failure.
func (a *app) story() string {
	a.t.Helper()
	event := a.nextEvent()
	if event == "done" || strings.HasPrefix(event, "failed") {
		return event
	}
	return event + ", " + a.story()
}
