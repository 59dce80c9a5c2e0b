package plainqueue

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// countWords are the ways to ask how many rows a statement changed.
var countWords = syntax.WordsOf("rowCount affected_rows mysqli_affected_rows mysqli_stmt_affected_rows mysql_affected_rows",
	"pg_affected_rows affectedRows getAffectedRows rows_affected changes")

// readClaims finds the claims of a run, and returns the visits that take or look for a waiting row.
func (r *reader) readClaims(visits run) []*program.Visit {
	var takes []*program.Visit
	for visit, q := range effects[*query](visits) {
		r.statements = append(r.statements, located{q, spotOf(visit).Site})
		if q.isOnModel {
			continue
		}
		claim, write := claimAt(visits, visit, q)
		if claim != nil {
			claim.IsGivenBack = claim.Mark != "" && visits.worksInTransaction(write)
			r.addClaim(claim)
		}
		if claim != nil || q.verb == selects && q.seeksWaiting() {
			takes = append(takes, visit)
		}
	}
	return takes
}

func (r *reader) addClaim(claim *Claim) {
	i := slices.IndexFunc(r.model.Claims, func(c *Claim) bool { return c.Read.Site == claim.Read.Site })
	if i < 0 {
		r.model.Claims = append(r.model.Claims, claim)
		return
	}
	switch known := r.model.Claims[i]; {
	case known.Write.Site == claim.Write.Site:
		// A caller may hold a lock or a transaction, or finish the task, where the function alone does not.
		known.IsExclusive, known.IsGivenBack = known.IsExclusive || claim.IsExclusive, known.IsGivenBack || claim.IsGivenBack
		known.IsSweep = known.IsSweep && claim.IsSweep
		if known.Mark == "" {
			known.Mark, known.mark = claim.Mark, claim.mark
		}
	case known.Mark == "" && claim.Mark != "":
		r.model.Claims[i] = claim
	}
}

// claimAt returns the claim that starts with the query, if any, and the visit that writes its rows.
func claimAt(visits run, visit *program.Visit, q *query) (*Claim, *program.Visit) {
	if q.verb != selects {
		return claimInOne(visit, q), visit
	}
	if !q.choosesRows() {
		return nil, nil
	}
	var (
		found   *Claim
		foundAt *program.Visit
	)
	for later, write := range effects[*query](visits[visit.Order:]) {
		changesThem := slices.Contains(write.given, program.Effect(q)) || write.isKeyed() && len(write.given) == 0
		if write.verb == selects || write.table != q.table || !changesThem || !follows(later, visit) {
			continue
		}
		// A malformed row may be thrown away before a sound one is marked.
		use := usage{isFinishedLater: visits.finishes(later, write), isPolled: q.isSingle && write.verb == updates && visits.polls(visit)}
		claim := newClaim(q.statement, write.statement, spotOf(visit), use)
		if claim != nil && (found == nil || found.Mark == "" && claim.Mark != "") {
			claim.Write = spotOf(later)
			claim.IsSweep = q.isBuilt && !q.isSingle && !repeats(visit)
			claim.IsExclusive = visits.isExcluded(visit) || q.lock == NoLock && (visits.checksWin(later, write) || visits.locksAgain(visit, later, q))
			found, foundAt = claim, later
		}
	}
	if found != nil && q.lock == BlockingLock && !found.marksInPlace() && insertsInto(found.Read.In, q.table) {
		return nil, nil
	}
	return found, foundAt
}

// repeats reports whether a while or for loop leads to the step.
func repeats(visit *program.Visit) bool {
	for scope := range visit.Scopes() {
		if _, loops := scope.Node.(*syntax.Loop); loops {
			return true
		}
	}
	return false
}

// polls reports whether a loop that never ends sleeps on some results of the read. A loop that only tries again ends.
func (r run) polls(visit *program.Visit) bool {
	for scope := range visit.Scopes() {
		if loop, ok := scope.Node.(*syntax.Loop); ok {
			return isEndless(loop) && !syntax.Holds(loop.Body, leavesLoop) && first(r[visit.Order:], func(at *program.Visit, a *action) bool {
				depth, inside := depthIn(at, scope)
				return (a.name == "sleep" || a.role == pauses) && inside && depth == 0 &&
					at.Step.Scope.Kind == program.InBranch && dependsOn(at, visit.Step.Effect)
			}) != nil
		}
	}
	return false
}

func leavesLoop(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Jump:
		return !node.IsContinue
	case *syntax.Return, *syntax.Exit:
		return true
	}
	return false
}

// marksInPlace reports whether the function that reads the row also says in words that it is taken.
func (c *Claim) marksInPlace() bool {
	return c.Mark != "" && c.Write.In.Decl == c.Read.In.Decl && (c.mark.says(takenWords) || namesHolder(c.mark))
}

// insertsInto recognises a producer that locks what is waiting so as not to add it twice. It must not skip locked rows.
func insertsInto(fn *program.Function, table string) bool {
	inserts := false
	fn.Inspect(func(node syntax.Node) bool {
		if call, ok := node.(*syntax.MethodCall); ok && strings.HasPrefix(call.Name.Key, "insert") {
			if start, ok := call.Recv.(*syntax.StaticCall); ok && len(start.Args) > 0 {
				name, _ := start.Args[0].Value.(*syntax.String)
				inserts = inserts || name != nil && strings.EqualFold(name.Value, table)
			}
		}
		return !inserts
	})
	return inserts
}

// claimInOne recognises an UPDATE or DELETE that chooses its own rows.
func claimInOne(visit *program.Visit, q *query) *Claim {
	read := q.statement
	if q.chooser != nil && q.chooser.table == q.table {
		read = q.chooser
	}
	if !read.isLimited || !read.choosesRows() || q.verb == deletes && !q.isReturning {
		return nil
	}
	claim := newClaim(read, q.statement, spotOf(visit), usage{})
	if claim == nil || q.verb == updates && claim.Mark == "" {
		return nil
	}
	claim.Write = claim.Read
	claim.IsExclusive = read.lock != BlockingLock
	return claim
}

func (s *statement) choosesRows() bool { return !s.isAggregate && !s.isKeyed() }

// seeksWaiting reports whether the statement looks for the next rows of a queue, by the table's name or by its conditions.
func (s *statement) seeksWaiting() bool {
	if namesQueue(s.table) {
		return s.choosesRows() && (s.isLimited || s.tests(isWaiting))
	}
	return s.choosesRows() && s.isLimited && s.tests(isWaiting) && !s.isOwned() && !s.tests(isLookup) && !s.isNewestFirst
}

func isWaiting(t term) bool {
	isFlag := takenWords.names(t.column) || doneWords.names(t.column) || holderWords.names(t.column)
	return t.relation == equals && (t.says(waitingWords) || isFlag && t.isEmpty())
}

// isLookup reports whether the condition asks for a given row, or for one that has had its turn.
func isLookup(t term) bool {
	return t.relation == equals && (t.says(doneWords) || !t.isKnown() && !laneWords.names(t.column) && !stateWords.names(t.column))
}

func isKeyRange(t term) bool { return t.relation == ranges && t.column == "id" }

// laneWords name the columns that part one table into several queues.
var laneWords = vocabularyOf("queue channel pipeline tube topic type kind priority pool group")

// usage is what the code round a read and a write shows of their rows.
type usage struct{ isFinishedLater, isPolled bool }

// newClaim returns the claim that two statements make, if they treat their table as a queue.
func newClaim(read, write *statement, at Spot, use usage) *Claim {
	// A function such as claimNextJob() says what it does, in whatever language the table is named.
	name := at.In.Decl.Name.Text
	saysSo := takeWords.names(name) && queueWords.names(name)
	isQueue := saysSo || namesQueue(read.table) || known(read.table) == "" && queueWords.names(qualifiedName(at.In))
	mark, isMarked := markOf(read, write, use.isFinishedLater || saysSo && holderWords.names(name))
	isNext := read.isSingle || read.isLimited && read.lock != NoLock
	switch {
	case read.isOwned() && !isQueue, !isQueue && notQueueWords.names(read.table):
		return nil
	case isMarked && read.revisits(mark):
		return nil
	case isMarked:
		// Seats are reserved and accounts locked too, but only tasks are said to run.
		isTask := mark.says(takenWords) && read.tests(isWaiting) || holderWords.names(mark.column) || read.lock == SkippingLock ||
			(use.isPolled || read.isLimited && mark.flagsRunning() && read.tests(isWaiting)) && !read.tests(isLookup)
		if !isQueue && !isTask && !messageWords.names(read.table) && (known(read.table) != "" || !read.isOrdered) {
			return nil
		}
	case !isNext || !isQueue && !use.isPolled && (!messageWords.names(read.table) || !read.tests(isWaiting)):
		return nil
	case read.isSingle && write.tests(isKeyRange):
		// The row only says where to cut a table short.
		return nil
	case read.isNewestFirst || read.tests(isLookup) || write.verb == updates && !leavesSelection(read, write):
		return nil
	}
	claim := &Claim{Table: known(read.table), Read: at, Lock: read.lock, read: read, write: write}
	if isMarked {
		claim.Mark, claim.mark = mark.String(), mark
	}
	return claim
}

// revisits reports whether a read is after rows whose work is under way, as a poll of their progress or a look-up
// of one owner's run is. A claim takes marked rows back only by their age.
func (s *statement) revisits(mark term) bool {
	asksForOthers := s.tests(func(t term) bool {
		return t.column == mark.column && (len(t.values) != 1 || !t.sharesValue(mark))
	})
	return s.asksFor(mark) && !s.tests(func(t term) bool { return t.relation == ranges }) && (!asksForOthers || s.isOwned())
}

// asksFor reports whether a condition names the very value of a mark.
func (s *statement) asksFor(mark term) bool {
	return !mark.isEmpty() && s.tests(func(t term) bool { return t.column == mark.column && t.relation == equals && t.sharesValue(mark) })
}

// finishes reports whether the run goes on to delete the written row, or to change the same column again. The
// first write is then a mark, whatever number or word it stores.
func (r run) finishes(visit *program.Visit, write *query) bool {
	return first(r[visit.Order:], func(later *program.Visit, q *query) bool {
		changesAgain := slices.ContainsFunc(q.sets, func(t term) bool {
			before, written := write.set(t.column)
			return written && t.isKnown() && !t.sharesValue(before)
		})
		return q.table == write.table && q.isKeyed() && (q.verb == deletes || changesAgain) &&
			follows(later, visit) && !later.Within(program.InCatch)
	}) != nil
}

// leavesSelection reports whether the write changes a column that the read goes by.
func leavesSelection(read, write *statement) bool {
	return read.tests(func(t term) bool {
		_, changed := write.set(t.column)
		return changed
	})
}

// markOf finds the assignment by which a row stops waiting without being finished. With isInterim, the
// write is already known not to be the last.
func markOf(read, write *statement, isInterim bool) (term, bool) {
	for _, set := range write.sets {
		waited := read.tests(func(t term) bool { return t.column == set.column && t.relation == equals })
		// A flag such as available = 0 is a mark beside a note of who took the row, or when.
		isCleared := set.isEmpty() && freeWords.names(set.column) && slices.ContainsFunc(write.sets, namesHolder)
		if !waited || set.isNull || set.isEmpty() && !isInterim && !isCleared || set.says(doneWords) || set.says(waitingWords) {
			continue
		}
		if isInterim || isCleared || set.says(takenWords) || namesHolder(set) || stateWords.names(set.column) && slices.ContainsFunc(write.sets, namesHolder) {
			return set, true
		}
	}
	return term{}, false
}

// flagsRunning tells "processing = 1" from "processing_fee = 1" and "progress = 50".
func (t term) flagsRunning() bool {
	return runningFlags[strings.TrimPrefix(strings.ReplaceAll(t.column, "_", ""), "is")] && t.isKnown()
}

func namesHolder(set term) bool {
	return !set.isEmpty() && (takenWords.names(set.column) || holderWords.names(set.column))
}

// String shows a state with its value, and any other column by its name alone.
func (t term) String() string {
	if len(t.values) == 1 && t.says(takenWords) && stateWords.names(t.column) {
		return t.column + " = '" + t.values[0] + "'"
	}
	return t.column
}

// checksWin reports whether the write succeeds for one worker only, and the code asks whether it did.
func (r run) checksWin(visit *program.Visit, write *query) bool {
	if write.verb == updates && !leavesSelection(write.statement, write.statement) {
		return false
	}
	spot := spotOf(visit)
	call, isDiscarded := spot.call()
	name, _ := calledName(call)
	// These return true for a statement that changed nothing.
	givesCount := !isDiscarded && !slices.Contains([]string{"prepare", "query", "mysqli_query", "mysqli_prepare"}, name.Key)
	if givesCount || write.isReturning || mentionsAny(spot.In.Decl, countWords) || mentionsAny(visit.In.Decl, countWords) {
		return true
	}
	return first(r[visit.Order:], func(_ *program.Visit, q *query) bool {
		return q.verb == selects && q.table == write.table && leavesSelection(q.statement, write.statement)
	}) != nil
}

// locksAgain reports whether a candidate is read once more, by its key and under a lock, and must still be waiting.
func (r run) locksAgain(read, write *program.Visit, candidate *query) bool {
	return first(r[read.Order:write.Order], func(_ *program.Visit, q *query) bool {
		return q.verb == selects && q.table == candidate.table && q.isKeyed() && q.lock != NoLock && q.tests(isWaiting)
	}) != nil
}

// worksInTransaction reports whether the task runs before the write is committed, so that a crash undoes it.
func (r run) worksInTransaction(write *program.Visit) bool {
	began := write.Transaction()
	return began != nil && first(r[write.Order:], func(visit *program.Visit, a *action) bool {
		open := visit.Transaction()
		return a.isWork() && a.role != usesData && open != nil && *open == *began
	}) != nil
}
