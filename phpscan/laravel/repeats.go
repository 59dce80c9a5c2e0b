package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Repetition is the sort of thing that a second run of a job does again.
type Repetition uint8

// The sorts.
const (
	Harmless Repetition = iota
	MovesMoney
	StepsCounter
	// StepsCachedCounter is most often a metric or a rate limit.
	StepsCachedCounter
	InsertsRow
	SendsMessage
	PostsRequest
)

// RepetitionOf says what the step does again if the job runs twice with the same arguments, given its guards.
func (j *Job) RepetitionOf(visit *program.Visit) Repetition {
	repetition := Harmless
	switch effect := visit.Step.Effect.(type) {
	case *effects.Charge:
		if !effect.HasKey {
			repetition = MovesMoney
		}
	case *effects.Send:
		repetition = SendsMessage
	case *effects.Request:
		if effect.Repeats() && !effect.Client.HasKey && !j.deletesFirst(effect, visit) {
			repetition = PostsRequest
		}
	case *effects.Write:
		repetition = j.repeatedWrite(effect, visit)
	}
	if repetition == Harmless || visit.Within(program.InCatch) || j.isGuarded(visit) || j.restsOnUniqueKey(visit) || j.meetsUniqueIndex(visit) ||
		j.deletesOwnModelFirst(visit) {
		return Harmless
	}
	return repetition
}

// deletesOwnModelFirst reports whether a second run cannot start, since a model of the payload is gone by this step.
func (j *Job) deletesOwnModelFirst(visit *program.Visit) bool {
	if j.this == nil || !j.Class.Is(framework.SerializesModels) {
		return false
	}
	for write, earlier := range EffectsOf[*effects.Write](j) {
		if write.Kind < effects.Delete || len(write.Filters) > 0 || earlier.Within(program.InLoop) || !earlier.Precedes(visit) {
			continue
		}
		if slices.ContainsFunc(j.this.Fields, func(field program.Field) bool {
			model, ok := field.Value.(*program.Object)
			return ok && j.app.library.IsModel(model.Class) && j.app.library.IsGoneAfter(model.Class, write)
		}) {
			return true
		}
	}
	return false
}

// deletesFirst reports whether the job deletes the remote resource that it then creates or adds to.
func (j *Job) deletesFirst(post *effects.Request, visit *program.Visit) bool {
	for request, earlier := range EffectsOf[*effects.Request](j) {
		if request.Verb == "delete" && sharesResource(request.URL, post.URL) && earlier.Precedes(visit) {
			return true
		}
	}
	return false
}

// sharesResource reports whether a URL is a known collection, or one of its members.
func sharesResource(url, collection string) bool {
	member, isBelow := strings.CutPrefix(url, collection)
	isKnown := strings.Trim(collection, "/"+program.Hole) != ""
	return isKnown && isBelow && (member == "" || strings.LastIndexByte(member, '/') == 0)
}

// namesMember reports whether a URL is that of one thing which a POST creates. A collection answers even when empty.
func namesMember(url, posted string) bool {
	return sharesResource(url, posted) && strings.HasSuffix(url, program.Hole)
}

var (
	namesAttempts = lazy.Regexp(`(^|_)(attempts?|tries|retries|retry|tentativ(as|es|i)|(re)?intentos|versuche|pogingen)(_count)?$|` +
		`^consecutive_(fail[a-z]*|errors?)(_count)?$`)
	// namesAllowance matches the attempts that a person makes or has left.
	namesAllowance = lazy.Regexp(`(^|_)(log_?in|sign_?in|password|otp|pin|code|quiz|exam|test|game|max|remaining|allowed|free|extra|bonus|used)_`)
)

// countsAttempts recognises a column that is meant to rise with every run.
func countsAttempts(column string) bool {
	return namesAttempts().MatchString(column) && !namesAllowance().MatchString(column)
}

var countsOutcomes = lazy.Regexp(`^(success|fail|failure|error)(e?s|_count)$`)

// talliesRequest recognises a count of how the job's own request went. A second run makes a second request to count.
func (j *Job) talliesRequest(column string, at *program.Visit) bool {
	if !countsOutcomes().MatchString(column) || at.Within(program.InLoop) {
		return false
	}
	for _, request := range EffectsOf[*effects.Request](j) {
		if request.Precedes(at) {
			return true
		}
	}
	return false
}

// marksPosition matches a column that says how far work has got, so that a second run goes on from there.
var marksPosition = lazy.Regexp(`^((last|next|sync|page|import)_)?offset$|(^|_)(cursor|checkpoint)$|(^|_)(last|max)(_[a-z]+)*_(id|page)(_(checked|processed|synced|seen))?$`)

func (j *Job) repeatedWrite(write *effects.Write, visit *program.Visit) Repetition {
	if write.Kind != effects.Counter && write.Kind != effects.Insert {
		return Harmless
	}
	// A rollback undoes it, so only work after the commit can have it repeated.
	if visit.Transaction() != nil && !j.worksAfterCommit(visit) && !commitsEachItem(visit) || j.runsInTransaction() {
		return Harmless
	}
	if write.Kind == effects.Insert {
		if j.clearsFirst(write, visit) || slices.ContainsFunc(write.Columns, holdsAttempt) {
			return Harmless
		}
		return InsertsRow
	}
	if name := write.Columns[0].Name; countsAttempts(name) || marksPosition().MatchString(name) || j.talliesRequest(name, visit) {
		return Harmless
	}
	if j.resetsFirst(write, visit) || write.NeedsSave && !j.savesAfter(write, visit) {
		return Harmless
	}
	// An update that leaves its own filter happens once.
	for _, filter := range write.Filters {
		if slices.ContainsFunc(write.Columns[1:], func(column program.Field) bool { return column.Name == filter.Column }) {
			return Harmless
		}
	}
	if write.Table == effects.CacheTable {
		return StepsCachedCounter
	}
	return StepsCounter
}

// holdsAttempt recognises a column of a log that is meant to have a row for each run.
func holdsAttempt(column program.Field) bool { return program.DependsOn[effects.Attempt](column.Value) }

// CounterBlock is shared by the counters of one table that always move together, so that one guard serves them all.
type CounterBlock struct {
	call  *program.Visit
	scope *program.Scope
	guard *program.Guard
	table string
}

// CounterBlockOf returns the block of a step that changes a counter in a known table.
func CounterBlockOf(visit *program.Visit) (CounterBlock, bool) {
	write, ok := visit.Step.Effect.(*effects.Write)
	if !ok || write.Kind != effects.Counter || write.Table == "" || write.Table == effects.CacheTable {
		return CounterBlock{}, false
	}
	return CounterBlock{visit.Caller, visit.Step.Scope, visit.Step.Guard, write.Table}, true
}

// savesAfter reports whether a later step can store a model's attribute.
func (j *Job) savesAfter(assigned *effects.Write, visit *program.Visit) bool {
	for write, later := range EffectsOf[*effects.Write](j) {
		// A query's update, unlike a model's, stores only what it is given.
		saves := write.Kind == effects.Save || write.Kind == effects.Update && len(write.Filters) == 0
		// A trace enters each function once, so a helper that saves may have been met before.
		if write.Table == assigned.Table && saves && (later.Order > visit.Order || later.Caller != visit.Caller) {
			return true
		}
	}
	return false
}

// resetsFirst reports whether the job sets a counter to a constant before it counts.
func (j *Job) resetsFirst(counter *effects.Write, visit *program.Visit) bool {
	resets := func(column program.Field) bool {
		_, isConstant := program.AsNumber(column.Value)
		// A counter whose name is worked out at run time may be any of them.
		return isConstant && (column.Name == counter.Columns[0].Name || counter.Columns[0].Name == "")
	}
	for write, earlier := range EffectsOf[*effects.Write](j) {
		if write.Table == counter.Table && write.Kind != effects.Insert && slices.ContainsFunc(write.Columns, resets) && earlier.Precedes(visit) {
			return true
		}
	}
	return false
}

// clearsFirst reports whether the job deletes from a table before it fills it.
func (j *Job) clearsFirst(insert *effects.Write, visit *program.Visit) bool {
	for write, earlier := range EffectsOf[*effects.Write](j) {
		if write.Kind >= effects.Delete && write.Table == insert.Table && earlier.Precedes(visit) {
			return true
		}
	}
	return false
}

// FailureAfter returns the first step after the given one that can fail the job, or nil. In a loop, that may be
// the same step in its next round.
func (j *Job) FailureAfter(visit *program.Visit) *program.Visit {
	if canFailJob(visit) && isInLoopOverItems(visit) {
		return visit
	}
	return j.firstAfter(visit, func(next *program.Visit) bool { return canFailJob(next) && !j.deletesOwnModelFirst(next) })
}

func (j *Job) worksAfterCommit(visit *program.Visit) bool {
	return j.firstAfter(visit, func(next *program.Visit) bool {
		write, writes := next.Step.Effect.(*effects.Write)
		_, sends := next.Step.Effect.(*effects.Send)
		return (writes && write.Kind != effects.Assign || sends || canFailJob(next)) && next.Transaction() == nil
	}) != nil
}

// commitsEachItem reports whether the transaction round a step begins inside a loop, whose next round can fail.
func commitsEachItem(visit *program.Visit) bool {
	opener := visit
	for opener.Caller != nil && opener.Caller.Transaction() != nil {
		opener = opener.Caller
	}
	began, outside := visit.Transaction(), opener.Step.Scope
	for outside != nil && (outside.Node == nil || began.File != opener.In.File || !outside.Node.Range().Encloses(began.Span)) {
		outside = outside.Parent
	}
	return isInLoopOverItems(&program.Visit{Step: &program.Step{Scope: outside}, Caller: opener.Caller})
}

func (j *Job) firstAfter(visit *program.Visit, counts func(*program.Visit) bool) *program.Visit {
	later := after(j.Effects, visit)
	for i := range later {
		if next := &later[i]; counts(next) && IsOwnWork(next) && visit.Precedes(next) {
			return next
		}
	}
	return nil
}
