package library

import "time"

// Queue describes one queue library. A field left empty says that the library has no such thing.
type Queue struct {
	Name    string
	Package Symbol
	// HasOtherUses says that most code imports the package for something else.
	HasOtherUses bool

	// Signatures are the shapes of the functions that are handlers wherever they are declared.
	Signatures []Signature
	// Message is the type of a delivery: a function that takes one, or a loop that gets one, is a handler.
	Message    Symbol
	MessageUse MessageUse
	// ByShape says that the message's methods are all that is known of the queue.
	ByShape bool
	// Response is the type that several messages arrive in.
	Response Symbol
	// Registers take a handler function, or a value whose exported methods are handlers.
	Registers Set
	// PlainSubscribes take a callback for messages that have no queue behind them.
	PlainSubscribes Set
	// Receives fetch messages.
	Receives Set
	// Inboxes are the fields that hold fetched messages, for code that gets them in a callback.
	Inboxes Set

	// Deadline says whether the context that the library gives a handler ever expires.
	Deadline Deadline
	// Contexts return that context where it is not a parameter.
	Contexts Set

	// AcksOnReturn says that a nil result is the acknowledgement.
	AcksOnReturn bool
	// AutoAcks are the Registers whose callback is acknowledged when it returns, unless given one of ManualAcks.
	// Where the result is the acknowledgement, a handler calls one of those to have it ignored.
	AutoAcks, ManualAcks Set
	Acks, Nacks          Set
	// Outcomes give the writer of a job's result, where whoever sent the job looks for it.
	Outcomes Set
	// AcksEarlier says that an acknowledgement covers the messages before it as well.
	AcksEarlier bool
	// EarlyAcks are the ways to have a message acknowledged as it is delivered.
	EarlyAcks []Usage
	// Durables are the fields that make a consumer keep its position in a stream.
	Durables Set
	// EarlyAckFix and AckFix tell how to acknowledge after the work, and how to give a failed message back.
	EarlyAckFix, AckFix string

	// Requeues give a message back for immediate redelivery.
	Requeues   []Usage
	BackoffFix string

	// Publishes hand a message to the broker, whatever database transaction is open.
	Publishes Set
	// TransactionFix tells how to publish from a transaction, where there is a better way than to wait for it.
	TransactionFix string
	// Payloads take a message's content, which PayloadLimit describes the limit of.
	Payloads     Set
	PayloadLimit string
	// Batches are the Payloads that make a message of each element of a slice, however many there are.
	Batches Set

	Clock       *Clock
	LastAttempt *LastAttempt
}

// Signature is the shape of a handler function. Pointers count as what they point to.
type Signature struct {
	Params, Results Set
}

// MessageUse tells what else a library's message type is used for, which is no sign of a handler.
type MessageUse uint8

// The uses of a message type.
const (
	OnlyDelivered MessageUse = iota
	AlsoSent
	// AlsoUnqueued is a type that messages with no queue behind them have too.
	AlsoUnqueued
)

// Deadline tells where the deadline of a handler's context comes from.
type Deadline uint8

// The sources of a deadline.
const (
	// AppsContext means that the library gives no context: the handler has whichever the app passes it.
	AppsContext Deadline = iota
	NoDeadline
	HasDeadline
	// UnlessDisabled is a deadline that a negative timeout turns off.
	UnlessDisabled
	// UnderMiddleware is a deadline that only a middleware sets.
	UnderMiddleware
)

// Usage is a call made in a certain way. With only Calls set, it is any call of them.
type Usage struct {
	Calls Set
	// True is the position, from 1, of an argument that is true, at least for some kinds of error.
	True int
	// Instant is the position, from 1, of a duration that is written as less than a millisecond.
	Instant int
	// Field is a field of an argument, or of the receiver's configuration, that Is describes.
	Field Symbol
	Is    FieldTest
	// Equals is the number that the tests Equal and SetTo compare with.
	Equals int64
	// Given is a function that is among the arguments.
	Given Symbol
	// Fix replaces the queue's advice for such a call.
	Fix string
}

// FieldTest is a condition on a field.
type FieldTest uint8

// The conditions on a field.
const (
	// Equal counts a field that is left out as zero.
	Equal FieldTest = iota
	// SetTo is Equal for a field that has to be given, and so comes from a setter where it is left out.
	SetTo
	NotEmpty
)

// Clock is the time after which a broker hands an unacknowledged message to another worker.
type Clock struct {
	Name string
	// These are where it is set: a field of an argument, an option function, a field of the receiver, a map key.
	Fields, Options Set
	ReceiverField   Symbol
	Key             string
	// Apart are the fields that set it in one of ApartIn, a call that does not name the handler.
	Apart, ApartIn Set
	Unit           time.Duration
	// Default applies to a subscription that one of Creates sets up, unless it is given one of Overrides, or
	// one of Predefines may have configured it before.
	Default                        time.Duration
	Creates, Overrides, Predefines Set
	// Extends restart the clock.
	Extends Set
	Fix     string
}

// LastAttempt describes how an app learns that a job has failed for good.
type LastAttempt struct {
	// Setups configure the consumer. Where Needs is set, only those that give this field a positive value count.
	Setups Set
	Needs  Set
	// Hooks are the fields that take a failure handler or a dead-letter target.
	Hooks Set
	// HookMethod is the method of a handler that the library calls instead.
	HookMethod string
	// Limit is a field, set apart from the setup, with which 0 allows any number of attempts.
	Limit Symbol
	// Attempts give the number of the attempt: code that compares one tests for the last.
	Attempts Set
	// Watches are calls, and Marks parts of strings, that show failures being collected elsewhere.
	Watches Set
	Marks   []string
	// Fate says what becomes of the job, and Fix what to add.
	Fate, Fix string
}
