// Package rules holds the PHP rules, one to a file. Each asks the model a short question.
package rules

import (
	"cmp"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/usage"
	"github.com/queuelint/queuelint/phpscan/plainqueue"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/rules/catalog"
)

// rule reads the model and reports its findings, in any order and with repeats.
type rule[Model any] func(model Model, report func(finding.Finding))

var laravelRules = map[finding.Rule]rule[*laravel.App]{
	catalog.UnchunkedQuery:            unchunkedQuery,
	catalog.MissingFailed:             missingFailed,
	catalog.TimeoutVsRetryAfter:       timeoutVsRetryAfter,
	catalog.HTTPNoTimeout:             httpNoTimeout,
	catalog.LargePayload:              largePayload,
	catalog.NonIdempotent:             nonIdempotent,
	catalog.MissingBackoff:            missingBackoff,
	catalog.QueryLogEnabled:           queryLogEnabled,
	catalog.WorkerStateLeak:           workerStateLeak,
	catalog.IgnoredJobOption:          ignoredJobOption,
	catalog.MissingShouldQueue:        missingShouldQueue,
	catalog.LockWithoutExpiry:         lockWithoutExpiry,
	catalog.UniqueWithoutID:           uniqueWithoutID,
	catalog.BatchMisuse:               batchMisuse,
	catalog.ReleaseExhaustsTries:      releaseExhaustsTries,
	catalog.DispatchInTransaction:     dispatchInTransaction,
	catalog.SwallowedException:        swallowedException,
	catalog.ChunkMutatesFilter:        chunkMutatesFilter,
	catalog.SQSDelayLimit:             sqsDelayLimit,
	catalog.UnknownConnection:         unknownConnection,
	catalog.UnconsumedQueue:           unconsumedQueue,
	catalog.QueueStarvation:           queueStarvation,
	catalog.MixedWorkload:             mixedWorkload,
	catalog.HorizonTimeoutBelowJob:    horizonTimeoutBelowJob,
	catalog.HorizonEnvironmentMissing: horizonEnvironmentMissing,
	catalog.ShutdownGraceTooShort:     shutdownGraceTooShort,
	catalog.WorkerMemoryLimit:         workerMemoryLimit,
	catalog.RetryAfterTooLong:         retryAfterTooLong,
	catalog.RedisEviction:             redisEviction,
	catalog.RedisSharedWithCache:      redisSharedWithCache,
	catalog.RedisClusterHashTag:       redisClusterHashTag,
	catalog.DBConnectionBudget:        dbConnectionBudget,
	catalog.SyncInProduction:          syncInProduction,
	catalog.QueueUnmonitored:          queueUnmonitored,
}

var plainRules = map[finding.Rule]rule[*plainqueue.Model]{
	catalog.ClaimWithoutLease:      claimWithoutLease,
	catalog.ClaimWithoutSkipLocked: claimWithoutSkipLocked,
	catalog.PopWithoutAck:          popWithoutAck,
	catalog.NonAtomicPromote:       nonAtomicPromote,
	catalog.WorkerMissesErrors:     workerMissesErrors,
	catalog.WorkBeforeResponse:     workBeforeResponse,
}

// CheckPlain reviews the queues that a project writes itself.
func CheckPlain(code *program.Program) []finding.Finding {
	findings := apply(plainRules, plainqueue.Read(code), nil)
	for i := range findings {
		about(&findings[i]).inUse(usage.OfLeftOver(code.File(findings[i].Place.Path)))
	}
	return findings
}

// CheckLaravel applies the Laravel rules.
func CheckLaravel(app *laravel.App) []finding.Finding {
	return apply(laravelRules, app, indexJobs(app.Jobs))
}

// apply gives a finding with no severity its rule's default.
func apply[Model any](rules map[finding.Rule]rule[Model], model Model, jobs jobIndex) []finding.Finding {
	var findings []finding.Finding
	for _, entry := range catalog.All() {
		check := rules[entry.ID]
		if check == nil {
			continue
		}
		causes := causes{jobs: jobs, index: map[cause]int{}}
		check(model, func(f finding.Finding) {
			f.Rule, f.Severity = entry.ID, cmp.Or(f.Severity, entry.Severity)
			if job := jobs.of(f); job != nil {
				about(&f).inUse(job.Disuse())
			}
			causes.add(f)
		})
		findings = append(findings, causes.findings...)
	}
	return findings
}
