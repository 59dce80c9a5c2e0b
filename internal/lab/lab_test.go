//go:build lab

package lab

import (
	"strconv"
	"strings"
	"testing"

	"github.com/queuelint/queuelint/internal/acceptance/cli"
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/rules/catalog"
)

func TestMain(m *testing.M) { cli.Main(m) }

// outcome is the severities of the rule's findings for one twin, and what that twin's worker does.
type outcome struct{ queuelint, worker string }

// prove treats both twins alike: it reviews the app, dispatches its job, and lets observe tell what happens.
func prove(t *testing.T, rule finding.Rule, ifFaulty, ifFixed outcome, observe func(*app) string) {
	proveWith(t, string(rule), rule, ifFaulty, ifFixed, observe)
}

// proveWith is prove for a fixture that is not named after its rule.
func proveWith(t *testing.T, fixture string, rule finding.Rule, ifFaulty, ifFixed outcome, observe func(*app) string) {
	t.Parallel()
	for which, want := range map[twin]outcome{faulty: ifFaulty, fixed: ifFixed} {
		t.Run(string(which), func(t *testing.T) {
			t.Parallel()
			a := newApp(t, fixture, which)

			findings := cli.ReviewDir(t, a.dir)
			var severities []string
			for _, f := range cli.OfRule(findings, rule) {
				severities = append(severities, f.Severity)
			}
			if got := strings.Join(severities, ", "); got != want.queuelint {
				t.Errorf("queuelint: %s gives %q, want %q; all findings: %v", rule, got, want.queuelint, findings)
			}

			a.artisan("start")
			if got := observe(a); got != want.worker {
				t.Errorf("worker: got %q, want %q", got, want.worker)
			}
		})
	}
}

func oneWorker(a *app) string {
	a.startWorker()
	return a.story()
}

func TestTimeoutVsRetryAfter(t *testing.T) {
	prove(t, catalog.TimeoutVsRetryAfter,
		outcome{"error", "second run overlaps the first"},
		outcome{"", "second run is alone"},
		func(a *app) string {
			a.startWorker()
			a.startWorker()
			return a.nextEvent()
		})
}

func TestIgnoredJobOption(t *testing.T) {
	prove(t, catalog.IgnoredJobOption,
		outcome{"warning", "attempt 1, failed with RuntimeException"},
		outcome{"", "attempt 1, attempt 2, attempt 3, done"},
		oneWorker)
}

func TestLargePayload(t *testing.T) {
	prove(t, catalog.LargePayload,
		outcome{"warning", "exported 200 from a payload above 100 KB"},
		outcome{"", "exported 200 from a payload below 1 KB"},
		func(a *app) string {
			a.startWorker()
			work, size := a.nextEvent(), a.nextEvent()
			switch bytes, err := strconv.Atoi(size); {
			case err == nil && bytes > 100_000:
				size = "above 100 KB"
			case err == nil && bytes < 1000:
				size = "below 1 KB"
			}
			return work + " from a payload " + size
		})
}

func TestReleaseExhaustsTries(t *testing.T) {
	prove(t, catalog.ReleaseExhaustsTries,
		outcome{"warning", "failed with MaxAttemptsExceededException"},
		outcome{"", "done"},
		oneWorker)
}

func TestLockWithoutExpiry(t *testing.T) {
	prove(t, catalog.LockWithoutExpiry,
		outcome{"warning", "holding the lock; failed with MaxAttemptsExceededException; a lock is left for ever"},
		outcome{"", "holding the lock; done; no lock is left for ever"},
		func(a *app) string {
			worker := a.startWorker()
			first := a.nextEvent()
			worker.kill()
			a.artisan("again")
			second := oneWorker(a)
			a.artisan("lock")
			return first + "; " + second + "; " + a.nextEvent()
		})
}

func TestChunkMutatesFilter(t *testing.T) {
	prove(t, catalog.ChunkMutatesFilter,
		outcome{"error", "50 left open, done"},
		outcome{"", "0 left open, done"},
		oneWorker)
}

func TestRedisSharedWithCache(t *testing.T) {
	prove(t, catalog.RedisSharedWithCache,
		outcome{"error", "done"},
		// The fixed twin has two databases on one server.
		outcome{"note", "the earlier job ran, done"},
		func(a *app) string {
			a.artisan("cache:clear")
			a.artisan("again")
			return oneWorker(a)
		})
}

func TestOpenTransaction(t *testing.T) {
	prove(t, catalog.WorkerStateLeak,
		outcome{"warning", "failed with ModelNotFoundException; done; 0 closed"},
		outcome{"", "failed with ModelNotFoundException; done; 3 closed"},
		func(a *app) string {
			worker := a.startWorker()
			first, second := a.nextEvent(), a.nextEvent()
			worker.kill()
			a.artisan("count")
			return first + "; " + second + "; " + a.nextEvent()
		})
}

func TestDispatchAfterResponse(t *testing.T) {
	proveWith(t, "after-response", catalog.WorkerStateLeak,
		outcome{"warning", "done"},
		outcome{"", "receipt sent, done"},
		oneWorker)
}

func TestDeadlineInSeconds(t *testing.T) {
	proveWith(t, "deadline-in-seconds", catalog.IgnoredJobOption,
		outcome{"error", "failed with MaxAttemptsExceededException"},
		outcome{"", "done"},
		oneWorker)
}

func TestQueueMethod(t *testing.T) {
	proveWith(t, "queue-method", catalog.IgnoredJobOption,
		outcome{"error", "done"},
		outcome{"", "report made, done"},
		oneWorker)
}

func TestJobProperty(t *testing.T) {
	proveWith(t, "job-property", catalog.IgnoredJobOption,
		outcome{"error", "got RedisJob, done"},
		outcome{"", "got Baker, done"},
		oneWorker)
}

func TestDispatchesItself(t *testing.T) {
	proveWith(t, "dispatches-itself", catalog.UniqueWithoutID,
		outcome{"warning", "page 1, done"},
		outcome{"", "page 1, page 2, done"},
		oneWorker)
}

func TestLostBeforeFailed(t *testing.T) {
	proveWith(t, "lost-before-failed", catalog.IgnoredJobOption,
		outcome{"warning", "removing NULL, failed with RuntimeException"},
		outcome{"", "removing '7.tmp', failed with RuntimeException"},
		oneWorker)
}

func TestPHPTimeLimit(t *testing.T) {
	proveWith(t, "php-time-limit", catalog.IgnoredJobOption,
		outcome{"warning", "at most a minute left"},
		outcome{"", "more than a minute left"},
		func(a *app) string {
			a.startWorker()
			return a.nextEvent()
		})
}

func TestTriesBesideDeadline(t *testing.T) {
	proveWith(t, "tries-beside-deadline", catalog.IgnoredJobOption,
		outcome{"warning", "attempt 1, attempt 2, attempt 3, attempt 4, done"},
		outcome{"", "attempt 1, attempt 2, failed with RuntimeException"},
		oneWorker)
}

func TestClosureHoldsJob(t *testing.T) {
	proveWith(t, "closure-holds-job", catalog.LargePayload,
		outcome{"warning", "failed for lack of memory"},
		outcome{"", "done"},
		oneWorker)
}
