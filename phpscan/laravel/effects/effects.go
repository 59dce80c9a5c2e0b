package effects

import (
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Load is a query whose every row is brought into memory.
type Load struct {
	program.Site
	Query *Query
	// Method is the terminal call, or the relation that is read as a property.
	Method     string
	IsProperty bool
}

// Keying files the rows of a Load under a column that its query has a list of values for, which shows that each
// value has one row. Its Site is the Load's.
type Keying struct{ program.Site }

// Paging is a walk over a query by offset.
type Paging struct {
	program.Site
	Query  *Query
	Method string
	// Size is the rows of a page, or 0 when that is unknown.
	Size int
	// Loop is set when the code moves the offset itself, and Method only loads a page.
	Loop *syntax.Loop
	// StopsAtOnce says that the callback always returns false, so that no second page is read.
	StopsAtOnce bool
}

// Scan is a walk over a query by its key or by a cursor.
type Scan struct {
	program.Site
	Query *Query
}

// WriteKind tells database writes apart.
type WriteKind uint8

// The writes. Assign sets a model's attribute, which a Save stores. Upsert is an insert that a key guards.
const (
	Insert WriteKind = iota
	Upsert
	Update
	Counter
	Assign
	Save
	Delete
	ForceDelete
)

// Write is a change to the database.
type Write struct {
	program.Site
	Kind  WriteKind
	Table string
	// Columns are those known to be written.
	Columns []program.Field
	// Amount is a Counter's step, or the sum that it stores.
	Amount program.Value
	// JSONPaths are the keys, such as "meta->seen", that write only a part of their column.
	JSONPaths []string
	// IsPartlyKnown says that further columns may be written. NeedsSave marks a Counter on a model's attribute.
	IsPartlyKnown, NeedsSave bool
	IsThroughRelation        bool
	// Touches says that Eloquent also sets updated_at to the present.
	Touches bool
	// Filters are the conditions of a query's update.
	Filters []Filter
}

// Charge is a call that moves money.
type Charge struct {
	program.Site
	Name string
	// HasKey says that an idempotency key, the same for each attempt, is or may be given.
	HasKey bool
	// Subscribes says that it also adds a row to Subscriptions.
	Subscribes bool
}

// Send is a mail, a notification or a text message, sent at once or queued.
type Send struct {
	program.Site
	IsQueued, IsNotification bool
	// StaysInApp marks a notification that is only stored or broadcast.
	StaysInApp bool
}

// CacheWrite stores something in the cache or in Redis.
type CacheWrite struct {
	program.Site
	// Key is the known start of the key.
	Key string
	// RowsOf is the Load whose rows remember() stores, or zero.
	RowsOf program.Site
}

// Release puts a job back on its queue. Job is its class, which differs from the running one's when it is
// run inline, where a release does nothing.
type Release struct {
	program.Site
	Job      *program.Class
	HasDelay bool
}

// Fail marks the running job as failed.
type Fail struct{ program.Site }

// CancellationCheck asks whether the running job's batch was cancelled.
type CancellationCheck struct{ program.Site }

// QueryLog turns the query log on, empties it, or else turns it off.
type QueryLog struct {
	program.Site
	Enables, Flushes bool
}

// SettingChange alters something that the whole worker process shares.
type SettingChange struct {
	program.Site
	// What is such as "config" or "locale". Key is a config key, if known.
	What, Key string
	// Restores says that the new value was read from the settings, as when an earlier one is put back.
	Restores bool
	// locale is the new locale, if that is a constant.
	locale string
}

// AfterResponse hands a job to the application's terminating callbacks, which a worker runs only as it exits.
type AfterResponse struct{ program.Site }

// TransactionStep is a call by which the code itself opens or ends a transaction on one of Laravel's connections.
type TransactionStep struct {
	program.Site
	Action TransactionAction
}

// TransactionAction says what a TransactionStep does.
type TransactionAction uint8

// The actions. Disconnect ends the transactions of every level.
const (
	Begin TransactionAction = iota
	Commit
	Rollback
	Disconnect
)

// Growth is a write to an array that outlives the job.
type Growth struct {
	program.Site
	// Holder is such as "Registry::$seen".
	Holder string
	// Singleton is the class of the shared object that has the array, or nil for a static.
	Singleton *program.Class
	// Shrinks marks a write that empties the array or takes from it.
	Shrinks bool
	// IsMark says that the entry is only a boolean, as in a set of keys.
	IsMark bool
	// IsPerTenant says that there is an entry for each tenant, not for each run.
	IsPerTenant bool
}

// Forgetting drops a shared object from the container, with all that it has gathered.
type Forgetting struct {
	program.Site
	Classes []*program.Class
	IsOfAll bool
}

// Scheduled is an Artisan command line that the scheduler runs.
type Scheduled struct {
	program.Site
	Line string
	// AloneFor is how many seconds its last job may take before the scheduler's lock lets a second one start.
	AloneFor int
	// IsConditional says that only some installations schedule it, and IsOff that a filter never lets it run.
	IsConditional, IsOff bool
	// IsSwitchedOff says that the settings in view do not take its branch.
	IsSwitchedOff bool
}

// Muted tags the scope of a callback that runs with model events turned off.
type Muted struct{ program.Site }

// Hook tags the scope of a model event.
type Hook struct {
	program.Site
	// MayInsert says that the write may make the row, so that all its columns count as changed.
	MayInsert bool
	model     *program.Class
	program   *program.Program
}

// AfterDelete tags the scope of a model event that fires once a row of the table is gone.
type AfterDelete struct {
	program.Site
	Table string
}

// Listening tags the scope of an event's listener, of a batch's or chain's callback, or of a job that waits for the response.
type Listening struct{ program.Site }

// TimeLimit sets PHP's own limit on the time of a script. Seconds is 0 for none.
type TimeLimit struct {
	program.Site
	Seconds int
}
