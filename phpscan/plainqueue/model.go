// Package plainqueue finds the claims, pops and worker loops of queues that are written without a framework.
package plainqueue

import "github.com/queuelint/queuelint/phpscan/program"

// Model is what a project's own queues do.
type Model struct {
	Claims     []*Claim
	Pops       []*Pop
	Promotions []*Promotion
	Catches    []*Catch
	EarlyWork  []*EarlyWork
}

// Spot is a call or clause, and the function that it stands in.
type Spot struct {
	program.Site
	In *program.Function
}

// Lock is how a SELECT locks the rows that it reads.
type Lock uint8

// The locks. UnknownLock is a query that ends in text which cannot be worked out.
const (
	NoLock Lock = iota
	BlockingLock
	SkippingLock
	UnknownLock
)

// Claim takes waiting rows from a table that is used as a queue.
type Claim struct {
	// Table is empty when its name is not known.
	Table string
	// Read chooses the rows and Write marks or deletes them. They are the same for a claim in one statement.
	Read, Write Spot
	Lock        Lock
	// IsExclusive says that something other than a row lock keeps two workers from winning one row.
	IsExclusive bool
	// IsSweep says that a framework's code takes a batch of rows once, as a scheduled command does, and not in a
	// worker's loop. Nothing then shows that two run at a time.
	IsSweep bool
	// Mark is what Write leaves on a row while its task runs, such as "state = 'running'". It is empty when the
	// row is deleted or finished at once.
	Mark string
	// IsGivenBack says that a row can lose its Mark after its worker has died.
	IsGivenBack bool

	read, write *statement
	mark        term
}

// Pop takes a task off a Redis list that is used as a queue.
type Pop struct {
	Spot
	// Command is in upper case. Key is empty when it is not known in full.
	Command, Key string
	Blocks       bool
	// IsKept says that the task is stored again before any work is done on it.
	IsKept bool

	isQueue bool
}

// Promotion moves due tasks from a sorted set to a queue.
type Promotion struct {
	Read, Push, Remove Spot
	// Key is empty when it is not known in full.
	Key string
	// IsExclusive says that only one of two processes that read a task pushes it.
	IsExclusive bool
}

// Catch is a worker loop's catch of Exception round its task.
type Catch struct {
	Spot
	// Take is where the loop gets its task.
	Take Spot
	// SurvivesErrors says that an Error is caught too, or ends only a child process.
	SurvivesErrors bool
}

// EarlyWork is meant to follow the response, and runs before the response is complete.
type EarlyWork struct {
	Spot
	// Name is such as "mail()" or "$work()".
	Name string
	// Finish is the fastcgi_finish_request() that comes too late or, if IsNeverFinished, the test for it.
	Finish          Spot
	IsNeverFinished bool
}
