package analyzers_test

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/queuelint/queuelint/analyzers/internal/library"
)

// tables are the library tables whose symbols the fixtures' imports can confirm.
var tables = []any{
	library.Queues, library.AsynqRetryDelay, library.RiverJobTimeout, library.RiverRescueAfter, library.AMQPDeclare,
	library.PubSubRetryPolicy, library.TemporalWithOptions, library.TemporalHeartbeats, library.TemporalWorkflow,
	library.TemporalHeartbeatTimeout, library.TemporalStartToClose, library.WatermillRuns, library.WatermillTimeouts,
	library.WatermillRetryWait, library.WatermillDelayOnError, library.WatermillPoisonsAll,
	library.TemporalClientHeartbeats, library.TemporalPending,
	library.SQLSelects, library.SQLQueries, library.SQLPrepares, library.Collectors, library.Iterators, library.Cursors,
	library.CursorWrappers, library.Builders, library.MongoQueries, library.MongoOptionTypes, library.MongoNewOptions,
	library.MongoLimitField, library.TransactionRunners, library.TransactionBegins, library.GormError,
	library.RootContexts, library.TimedContexts, library.CancellableContexts, library.Waits, library.Identities,
	library.HTTPShortcuts, library.HTTPDo, library.HTTPBareRequests, library.HTTPContextRequests, library.HTTPHeaderTimeout,
	library.RestySends, library.RestyNew, library.RestyWithClient, library.RestyTimeouts, library.RestyContexts,
	library.RestyInnerClient, library.FileReads, library.StreamReads, library.Bodies, library.BodyLimits, library.Opens,
	library.FileWork, library.Buffers, library.BufferEncodes, library.DatedContexts, library.Later, library.IdentifierQuotes,
	library.GormNeutralClauses, library.ConnectionDeadlines, library.RestyTransports, library.HTTPDialers,
	library.HTTPRoundTripper, library.BufferCopies, library.Sizes, library.Spawns, library.SQLGets, library.RowScans,
	library.SelectScans, library.HTTPDefaultTransport, library.RestyHooks, library.HTTPRequest, library.ConfluentSetters,
	library.RedisReclaims, library.RedisGroups, library.RedisStreamIDs, library.RedisNoAck, library.RedisClaimsIdle,
	library.RedisWrites, library.RedisPipelineRuns,
}

// checkSymbols fails for a symbol in the tables that the real libraries do not declare, since it would never match.
func checkSymbols(t *testing.T, results []*analysistest.Result) {
	declared := map[library.Symbol]bool{}
	seen := map[*types.Package]bool{}
	for _, result := range results {
		declare(result.Action.Package.Types, seen, declared)
	}
	for _, symbol := range symbolsIn(reflect.ValueOf(tables)) {
		byShape := strings.HasPrefix(string(symbol), "ent.")
		if strings.Contains(string(symbol), ".") && !byShape && !declared[symbol] {
			t.Errorf("no library declares %s", symbol)
		}
	}
}

func declare(pkg *types.Package, seen map[*types.Package]bool, declared map[library.Symbol]bool) {
	if seen[pkg] {
		return
	}
	seen[pkg] = true
	for _, imported := range pkg.Imports() {
		declare(imported, seen, declared)
	}
	short, _ := library.Package(pkg.Path())
	for _, name := range pkg.Scope().Names() {
		symbol := short.Member(name)
		declared[symbol] = true
		named, ok := pkg.Scope().Lookup(name).Type().(*types.Named)
		if !ok {
			continue
		}
		var members []types.Object
		for method := range named.Methods() {
			members = append(members, method)
		}
		switch underlying := named.Underlying().(type) {
		case *types.Interface:
			for method := range underlying.ExplicitMethods() {
				members = append(members, method)
			}
		case *types.Struct:
			for field := range underlying.Fields() {
				members = append(members, field)
			}
		}
		for _, member := range members {
			declared[symbol.Member(member.Name())] = true
		}
	}
}

func symbolsIn(value reflect.Value) []library.Symbol {
	var symbols []library.Symbol
	switch value.Kind() {
	case reflect.Interface, reflect.Pointer:
		return symbolsIn(value.Elem())
	case reflect.Slice:
		for _, element := range value.Seq2() {
			symbols = slices.Concat(symbols, symbolsIn(element))
		}
	case reflect.Struct:
		for _, field := range value.Fields() {
			symbols = slices.Concat(symbols, symbolsIn(field))
		}
	case reflect.String:
		if symbol, ok := value.Interface().(library.Symbol); ok {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}
