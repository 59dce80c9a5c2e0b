// Package rows recognises the calls that load all rows of a query, and works out what bounds those rows.
package rows

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/sqltext"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
	"github.com/queuelint/queuelint/internal/finding"
)

// Load is a query whose rows all end up in memory.
type Load struct {
	// Query runs it. Collector keeps the rows, and is the same call unless there is a cursor in between.
	Query, Collector flow.Site
	Extent           sqltext.Extent
	OneColumn        bool
	Fix              string
}

// IsUnbounded reports whether the rows are known to grow with the data.
func (l Load) IsUnbounded() bool { return l.Extent < sqltext.Bounded }

// IsSelfContained reports whether one function runs the whole query, and no caller could bound it: its SQL is a
// constant, or the function takes nothing but a context and a connection.
func (l Load) IsSelfContained() bool {
	fn := l.Query.Frame.Func
	statement, _ := l.Query.ArgOf(library.String)
	isConstant := (l.Query.Is(library.SQLQueries) || l.Query.Is(library.SQLSelects)) && statement.Kind == summary.Text
	mayBound := func(param library.Symbol) bool {
		return param != library.Context && !slices.Contains(library.Connections, param)
	}
	return l.Query.Frame == l.Collector.Frame && fn.Parent == 0 && (isConstant || !slices.ContainsFunc(fn.Params, mayBound))
}

// Severity is a note where the rows are few or small as a rule.
func (l Load) Severity() finding.Severity {
	if l.Extent == sqltext.Everything && !l.OneColumn {
		return finding.Warning
	}
	return finding.Note
}

const (
	sqlFix   = "add a LIMIT and page by key, or handle each row as it is read"
	mongoFix = "set a limit and page by _id, or handle each document as the cursor yields it"
)

// At returns the loads that a call completes: none, one, or one for each query that its cursor may come from.
func At(site flow.Site) []Load {
	loads := completedBy(site)
	for i := range loads {
		if site.ExpectsOne {
			loads[i].Extent = sqltext.Bounded
		}
	}
	return loads
}

func completedBy(site flow.Site) []Load {
	switch {
	case site.Is(library.SQLSelects):
		return []Load{fromStatement(site, site)}
	case site.Is(library.Collectors), site.Keeps && site.Is(library.Iterators):
		cursor, isArg := site.ArgOf(library.Cursors...)
		if !isArg {
			cursor = site.Receiver()
		}
		return fromCursor(cursor, site)
	}
	for _, builder := range library.Builders {
		if load, ok := fromBuilder(builder, site); ok {
			return []Load{load}
		}
	}
	return nil
}

func fromCursor(cursor flow.Value, collector flow.Site) []Load {
	var loads []Load
	for _, origin := range cursor.Origins() {
		switch {
		case origin.Kind == summary.Field && library.CursorWrappers.Has(origin.Name):
			loads = append(loads, fromCursor(origin.Holder(), collector)...)
		case origin.From(library.SQLQueries):
			loads = append(loads, fromStatement(origin.Site(), collector))
		case origin.From(library.MongoQueries):
			loads = append(loads, Load{Query: origin.Site(), Collector: collector, Extent: ofMongo(origin.Site()), Fix: mongoFix})
		case origin.Kind == summary.Result:
			loads = append(loads, fromBuilderCursor(origin.Site(), collector)...)
		}
	}
	return loads
}

func fromBuilderCursor(query, collector flow.Site) []Load {
	for _, builder := range library.Builders {
		if query.Callee.In(builder.Types) && slices.Contains(builder.Cursors, query.Name()) {
			load, _ := fromChain(builder, query)
			load.Collector, load.Fix = collector, sqlFix
			return []Load{load}
		}
	}
	return nil
}

func fromStatement(query, collector flow.Site) Load {
	load := Load{Query: query, Collector: collector, OneColumn: true, Fix: sqlFix}
	for _, statement := range statements(query) {
		load.Extent = max(load.Extent, ofText(statement, sqltext.OfQuery))
		load.OneColumn = load.OneColumn && flow.All(statement.Texts(), sqltext.SelectsOneColumn)
	}
	return load
}

// statements returns the SQL that a call may run, which a prepared statement got earlier.
func statements(site flow.Site) []flow.Value {
	if text, ok := site.ArgOf(library.String); ok {
		return []flow.Value{text}
	}
	var texts []flow.Value
	for _, origin := range site.Receiver().Origins() {
		if !origin.From(library.SQLPrepares) {
			return []flow.Value{site.Frame.Value(0)}
		}
		texts = append(texts, statements(origin.Site())...)
	}
	return texts
}

// ofText takes the tightest bound of the texts that a value may be, since a limit that is added on some paths
// is most often added on the handler's.
func ofText(value flow.Value, judge func(string) sqltext.Extent) sqltext.Extent {
	texts := value.Texts()
	if len(texts) == 0 {
		return sqltext.Unknown
	}
	extent := sqltext.Everything
	for _, text := range texts {
		extent = max(extent, judge(text))
	}
	return extent
}

// OnlyReads reports whether a call loads the result of a query that is known to change nothing.
func OnlyReads(site flow.Site) bool {
	if site.Is(library.RowScans) {
		return flow.All(site.Receiver().Origins(), func(row flow.Value) bool { return row.Kind == summary.Result && selects(row.Site()) })
	}
	return site.Is(library.SelectScans) || (site.Is(library.SQLSelects) || site.Is(library.SQLGets)) && selects(site)
}

func selects(query flow.Site) bool {
	return flow.All(statements(query), func(statement flow.Value) bool { return flow.All(statement.Texts(), sqltext.OnlyReads) })
}
