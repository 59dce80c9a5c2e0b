package catalog

import "github.com/queuelint/queuelint/internal/finding"

// The rule ids. Users write them in flags, settings and comments, so they never change.
const (
	UnchunkedQuery      finding.Rule = "unchunked-query"
	MissingFailed       finding.Rule = "missing-failed"
	TimeoutVsRetryAfter finding.Rule = "timeout-vs-retry-after"
	HTTPNoTimeout       finding.Rule = "http-no-timeout"
	LargePayload        finding.Rule = "large-payload"

	NonIdempotent         finding.Rule = "non-idempotent"
	MissingBackoff        finding.Rule = "missing-backoff"
	QueryLogEnabled       finding.Rule = "query-log-enabled"
	WorkerStateLeak       finding.Rule = "worker-state-leak"
	IgnoredJobOption      finding.Rule = "ignored-job-option"
	MissingShouldQueue    finding.Rule = "missing-should-queue"
	LockWithoutExpiry     finding.Rule = "lock-without-expiry"
	UniqueWithoutID       finding.Rule = "unique-without-id"
	BatchMisuse           finding.Rule = "batch-misuse"
	ReleaseExhaustsTries  finding.Rule = "release-exhausts-tries"
	DispatchInTransaction finding.Rule = "dispatch-in-transaction"
	SwallowedException    finding.Rule = "swallowed-exception"
	ChunkMutatesFilter    finding.Rule = "chunk-mutates-filter"
	SQSDelayLimit         finding.Rule = "sqs-delay-limit"

	UnknownConnection         finding.Rule = "unknown-connection"
	UnconsumedQueue           finding.Rule = "unconsumed-queue"
	QueueStarvation           finding.Rule = "queue-starvation"
	MixedWorkload             finding.Rule = "mixed-workload"
	HorizonTimeoutBelowJob    finding.Rule = "horizon-timeout-below-job"
	HorizonEnvironmentMissing finding.Rule = "horizon-environment-missing"
	ShutdownGraceTooShort     finding.Rule = "shutdown-grace-too-short"
	WorkerMemoryLimit         finding.Rule = "worker-memory-limit"
	RetryAfterTooLong         finding.Rule = "retry-after-too-long"
	RedisEviction             finding.Rule = "redis-eviction"
	RedisSharedWithCache      finding.Rule = "redis-shared-with-cache"
	RedisClusterHashTag       finding.Rule = "redis-cluster-hash-tag"
	DBConnectionBudget        finding.Rule = "db-connection-budget"
	SyncInProduction          finding.Rule = "sync-in-production"
	QueueUnmonitored          finding.Rule = "queue-unmonitored"

	ClaimWithoutSkipLocked finding.Rule = "claim-without-skip-locked"
	ClaimWithoutLease      finding.Rule = "claim-without-lease"
	PopWithoutAck          finding.Rule = "pop-without-ack"
	NonAtomicPromote       finding.Rule = "non-atomic-promote"
	WorkerMissesErrors     finding.Rule = "worker-misses-errors"
	WorkBeforeResponse     finding.Rule = "work-before-response"

	ParseError        finding.Rule = "parse-error"
	UnusedSuppression finding.Rule = "unused-suppression"
)

var entries = [...]Entry{
	{UnchunkedQuery, Core, finding.Warning, "A job loads every row of a query that nothing bounds"},
	{MissingFailed, Core, finding.Warning, "A job has no failed() to clean up after its last attempt"},
	{TimeoutVsRetryAfter, Core, finding.Error, "A job may still be running when the queue hands it to another worker"},
	{HTTPNoTimeout, Core, finding.Error, "A job sends a request with no explicit time limit"},
	{LargePayload, Core, finding.Warning, "A job's serialised state grows with the data"},

	{NonIdempotent, Jobs, finding.Warning, "A second run of a job repeats a charge, a count, an insert or a send"},
	{MissingBackoff, Jobs, finding.Warning, "A failed job is retried at once"},
	{QueryLogEnabled, Jobs, finding.Warning, "The query log is left on in a long-lived worker"},
	{WorkerStateLeak, Jobs, finding.Warning, "A job leaves state behind for the worker's next job"},
	{IgnoredJobOption, Jobs, finding.Warning, "A job's option or hook is written in a way that has no effect"},
	{MissingShouldQueue, Jobs, finding.Warning, "A class is dispatched like a queued job but runs inline"},
	{LockWithoutExpiry, Jobs, finding.Warning, "A job's lock never expires, or expires while the job runs"},
	{UniqueWithoutID, Jobs, finding.Warning, "Dispatches of a unique job are dropped because they share one lock"},
	{BatchMisuse, Jobs, finding.Error, "A job in a batch or chain does not fit there"},
	{ReleaseExhaustsTries, Jobs, finding.Warning, "Releasing a job uses up its few attempts"},
	{DispatchInTransaction, Jobs, finding.Warning, "A job can start before the transaction that dispatched it commits"},
	{SwallowedException, Jobs, finding.Warning, "A broad catch turns a job's failure into a success"},
	{ChunkMutatesFilter, Jobs, finding.Error, "Paging by offset skips rows because the loop changes what the query filters on"},
	{SQSDelayLimit, Jobs, finding.Error, "A delay is above the 15 minutes that SQS accepts"},

	{UnknownConnection, Workers, finding.Error, "A queue connection is named but not configured"},
	{UnconsumedQueue, Workers, finding.Warning, "Jobs are sent to a queue that no worker takes from"},
	{QueueStarvation, Workers, finding.Note, "A queue is served only while others are empty"},
	{MixedWorkload, Workers, finding.Note, "A long job shares a queue with mail or notifications"},
	{HorizonTimeoutBelowJob, Workers, finding.Warning, "Horizon stops waiting for a job before the job's own timeout"},
	{HorizonEnvironmentMissing, Workers, finding.Error, "Horizon has no settings for the deployed environment and starts no workers"},
	{ShutdownGraceTooShort, Workers, finding.Warning, "A stopping worker is killed before its job can finish"},
	{WorkerMemoryLimit, Workers, finding.Warning, "A worker reaches PHP's memory_limit before it recycles"},
	{RetryAfterTooLong, Workers, finding.Note, "A crashed worker's job waits hours to be retried"},
	{RedisEviction, Workers, finding.Error, "The queue's Redis evicts keys when it is full"},
	{RedisSharedWithCache, Workers, finding.Error, "The queue and the cache share one Redis"},
	{RedisClusterHashTag, Workers, finding.Error, "A queue name on Redis Cluster has no hash tag"},
	{DBConnectionBudget, Workers, finding.Warning, "The workers need more connections than the database allows"},
	{SyncInProduction, Workers, finding.Warning, "Production settings run every job inline"},
	{QueueUnmonitored, Workers, finding.Note, "Nothing watches the length of the queues"},

	{ClaimWithoutSkipLocked, PlainPHP, finding.Error, "Workers claim the same row, or wait for each other's lock"},
	{ClaimWithoutLease, PlainPHP, finding.Warning, "A claimed row is never given back after a crash"},
	{PopWithoutAck, PlainPHP, finding.Warning, "A task leaves the queue before its work is done"},
	{NonAtomicPromote, PlainPHP, finding.Warning, "Delayed tasks are moved to the queue in separate commands"},
	{WorkerMissesErrors, PlainPHP, finding.Warning, "A worker loop catches Exception but not Error"},
	{WorkBeforeResponse, PlainPHP, finding.Warning, "Work meant to follow the response runs before it"},

	{ParseError, Input, finding.Error, "A file that matters to the review cannot be read"},
	{UnusedSuppression, Input, finding.Warning, "A queuelint:ignore comment names no known rule or suppresses nothing"},
}
