package missingfailed

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/redisgroup"
	"github.com/queuelint/queuelint/analyzers/internal/rule"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/internal/finding"
)

// checkPending reports a Redis consumer group whose pending entries nothing reads. Any binary of the module may be the
// one that does, so a single package cannot tell.
func checkPending(pass *rule.Pass) {
	reads := pass.Calls(library.RedisGroupReads)
	if len(reads) == 0 || len(pass.Values(summary.Text, namesReclaim)) > 0 {
		return
	}
	reclaims := slices.Concat(pass.Calls(library.RedisReclaims), slices.DeleteFunc(slices.Clone(reads), readsOnlyNewEntries))
	for _, read := range reads {
		switch {
		case !read.Option(library.RedisNoAck).IsUnset() || servesTests(read.Frame, map[*flow.Func]bool{}):
		case slices.ContainsFunc(reclaims, func(reclaim flow.Site) bool { return redisgroup.MayShare(read, reclaim) }):
		case !pass.SeesWholeModule() || !consumesInView(read.Frame.Scope(), library.RedisStreams):
			pass.Undecided(read)
		default:
			pass.Report(rule.Fault{
				Severity: finding.Warning, Site: read,
				Message: "nothing claims this group's pending entries, so one that a failure or a crash leaves without XAck is never delivered again",
				Help:    "call XAutoClaim at intervals, and handle what it returns",
			})
		}
	}
}

func namesReclaim(text flow.Value) bool {
	lower := strings.ToLower(text.Text)
	return slices.ContainsFunc(library.RedisReclaimWords, func(word string) bool {
		return lower == word || strings.Contains(lower, "call(") && strings.Contains(lower, word)
	})
}

// readsOnlyNewEntries reports whether an XReadGroup surely gets no pending entry.
func readsOnlyNewEntries(read flow.Site) bool {
	lists := read.Option(library.RedisStreamIDs)
	return lists.Known && read.Option(library.RedisClaimsIdle).IsUnset() && flow.All(lists.Settings, func(list flow.Setting) bool {
		return flow.All(list.Value.Origins(), hasOnlyNewIDs)
	})
}

// hasOnlyNewIDs reads a list of streams, followed by an id for each. An id that is replaced later lengthens it.
func hasOnlyNewIDs(list flow.Value) bool {
	elements := list.Elements()
	return len(elements)%2 == 0 && flow.All(elements[len(elements)/2:], func(id flow.Value) bool {
		return slices.Equal(id.Texts(), []string{library.RedisNewEntries})
	})
}
