package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

var (
	loaders  = names("get all pluck getModels getResults modelKeys")
	firstRow = names("first firstOrFail firstOr sole firstWhere firstOrNew find findOrFail findOr findOrNew")
	answers  = names("exists doesntExist count value soleValue valueOrFail sum avg average min max existsOr doesntExistOr")
	pages    = names("paginate simplePaginate cursorPaginate")
	limiters = names("limit take forPage forPageAfterId forPageBeforeId ofMany latestOfMany oldestOfMany one")
	byOffset = names("chunk each chunkMap lazy")
	byKey    = names("chunkById chunkByIdDesc eachById lazyById lazyByIdDesc cursor")
	neutral  = names(`query newQuery newModelQuery newQueryWithoutScopes on onWriteConnection useWritePdo toBase getQuery
		distinct skip offset lock lockForUpdate sharedLock has orHas doesntHave
		orDoesntHave without withoutGlobalScope withoutGlobalScopes withoutTrashed withoutEagerLoads using as chaperone
		inverse addSelect clone useIndex forceIndex setEagerLoads getBaseQuery union unionAll addBinding setBindings
		afterQuery beforeQuery applyScopes hasMorph orHasMorph doesntHaveMorph orDoesntHaveMorph dump except
		fetchUsing ignoreIndex inOrderOf selectSub selectExpression timeout`)
	neutralFamilies = []string{"with", "order", "having", "orhaving", "join", "leftjoin", "rightjoin", "crossjoin", "straightjoin"}
)

func isQueryMethod(name string) bool {
	return loaders[name] || firstRow[name] || neutral[name] || sorters[name] || strings.HasPrefix(name, "where") || modelInserts[name] || modelUpserts[name]
}

func (q *Query) call(l *Library, c *program.Call) (program.Value, bool) {
	if v, ok := q.projectMethod(c); ok {
		return v, true
	}
	if macro := l.queryMacros[c.Name.Key]; macro != nil && macro.Function.Decl != c.Function().Decl && !isQueryMethod(c.Name.Key) {
		return q.throughMacro(c, macro), true
	}
	if c.Name.Key == "with" && q.Model != nil {
		if limited := l.limitedRelations(c, q.Model); len(limited) > 0 {
			return c.Chain(q.changed(func(q *Query) { q.eager = slices.Concat(q.eager, limited) })), true
		}
	}
	if byOffset[c.Name.Key] || byKey[c.Name.Key] {
		l.fireRetrieved(c, q)
		return l.walk(c, q), true
	}
	if v, ok := q.terminal(c); ok {
		l.fireRetrieved(c, q)
		return v, true
	}
	if v, ok := l.queryWrite(c, q); ok {
		return v, true
	}
	return c.Chain(q.refined(c)), true
}

const scopeAttribute = `illuminate\database\eloquent\attributes\scope`

// projectMethod runs a custom builder's method or a model's scope.
func (q *Query) projectMethod(c *program.Call) (program.Value, bool) {
	if q.builder != nil {
		// From the method of that name, this is parent::name().
		if method := q.builder.Method(c.Name.Key); method != nil && method.Decl != c.Function().Decl {
			result, after := c.Apply(method, q, q.builder, c.Site, c.Args...)
			if result == after {
				return c.Chain(after), true
			}
			c.Change(after)
			return result, true
		}
	}
	if q.Model == nil {
		return nil, false
	}
	scope := q.Model.Method("scope" + c.Name.Key)
	if named := q.Model.Method(c.Name.Key); scope == nil && named != nil && IsScope(named) {
		scope = named
	}
	if scope == nil {
		return nil, false
	}
	outcome := c.Method(program.InstanceOf(q.Model), scope.Decl.Name.Text, c.Site, append([]program.Arg{{Value: q}}, c.Args...)...)
	if _, isQuery := program.As[*Query](outcome.Result); isQuery {
		return c.Chain(onlyQueries(outcome.Result, outcome.Subject)), true
	}
	if outcome.Result == nil || program.IsNull(outcome.Result) {
		return c.Chain(outcome.Subject), true
	}
	return outcome.Result, true
}

func (q *Query) throughMacro(c *program.Call, macro *program.Closure) program.Value {
	result := c.Invoke(macro.BoundTo(q), c.Site, c.Values()...).Result
	if query := onlyQueries(result); query != nil {
		return c.Chain(query)
	}
	return result
}

// IsScope reports whether a model's method carries the Scope attribute.
func IsScope(method *program.Function) bool {
	for _, attribute := range method.Decl.Attributes {
		if attribute.Name.Key == scopeAttribute {
			return true
		}
	}
	return false
}

// onlyQueries joins the queries among the values.
func onlyQueries(values ...program.Value) program.Value {
	var choice program.Choice
	for _, v := range values {
		if query, ok := program.As[*Query](v); ok {
			choice.Add(query)
		}
	}
	return choice.Value()
}

func (q *Query) terminal(c *program.Call) (program.Value, bool) {
	if q.matchesNothing {
		q = q.bounded()
	}
	switch name := c.Name.Key; {
	case loaders[name]:
		loaded := q
		if name == "pluck" || name == "modelkeys" {
			loaded = q.narrowed()
		} else if len(c.Args) > 0 {
			loaded = q.selecting(c)
		}
		c.Emit(&Load{Site: c.Site, Query: loaded, Method: c.Name.Text})
		if name == "getresults" && q.isToOne {
			return q.found(), true
		}
		if name == "pluck" || name == "modelkeys" {
			q.noteKeying(c, c.Site, c.Arg(1))
			return &Rows{Query: loaded, Loaded: c.Site, IsOfScalars: true}, true
		}
		rows := loaded.rows(c.Site)
		if q.steppedBy != nil && q.IsBounded {
			rows.Paging = &Paging{Site: c.Site, Query: q, Method: c.Name.Text, Loop: q.steppedBy}
			c.Emit(rows.Paging)
		}
		return rows, true
	case name == "implode":
		c.Emit(&Load{Site: c.Site, Query: q.narrowed(), Method: c.Name.Text})
		return nil, true
	case name == "fromquery":
		query := sqlQuery(c.Arg(0))
		c.Emit(&Load{Site: c.Site, Query: query, Method: c.Name.Text})
		return &Rows{Element: q.row(), Shape: Eloquent, Query: query, Loaded: c.Site}, true
	case name == "getconnection":
		return database, true
	case firstRow[name]:
		if name == "firstor" || name == "findor" {
			c.Under(q.lookup(), func() { c.InvokeClosures() })
		} else {
			c.InvokeClosures()
		}
		if name == "sole" || strings.HasSuffix(name, "orfail") {
			if state := q.stateTested(); state != nil {
				c.Guard(state)
			}
		}
		if _, many := c.Arg(0).(*program.Array); many && strings.HasPrefix(name, "find") {
			return q.bounded().rows(c.Site), true
		}
		if name == "firstwhere" {
			return q.with(comparisons(c)...).found(), true
		}
		return q.found(), true
	case answers[name]:
		return answerFrom(q.lookup(), name), true
	case pages[name]:
		rows := q.bounded().rows(c.Site)
		rows.Shape = Page
		if page, given := c.Param(3, "page"); given && name != "cursorpaginate" {
			if loop := c.LoopStepping(page.Expr); loop != nil {
				rows.Paging = &Paging{Site: c.Site, Query: q, Method: c.Name.Text, Loop: loop}
				c.Emit(rows.Paging)
			}
		}
		return rows, true
	case name == "findmany":
		return q.with(Filter{Column: q.Key, Test: AmongKnown}).rows(c.Site), true
	case name == "make":
		if q.Model != nil {
			return &program.Object{Class: q.Model, IsExact: true, Made: c.Site}, true
		}
		return nil, true
	case name == "getmodel" || name == "getrelated":
		return q.row(), true
	case name == "tosql" || name == "torawsql" || name == "getbindings" || name == "detach":
		return nil, true
	}
	return nil, false
}

func isOneColumn(columns []string) bool {
	return len(columns) == 1 && !strings.ContainsAny(columns[0], "*,")
}

func (q *Query) bounded() *Query { return q.changed(func(q *Query) { q.IsBounded = true }) }

func (q *Query) narrowed() *Query { return q.changed(func(q *Query) { q.IsNarrow = true }) }

func (q *Query) untraced() *Query { return q.changed(func(q *Query) { q.IsUntraced = true }) }

// refined returns the query after a call that returns the builder.
func (q *Query) refined(c *program.Call) program.Value {
	name := c.Name.Key
	if (name == "skip" || name == "offset" || name == "forpage") && len(c.Args) > 0 {
		q = q.changed(func(q *Query) { q.steppedBy = c.LoopStepping(c.Args[0].Expr) })
	}
	if relation, known := program.AsString(c.Arg(0)); known && len(c.Args) == 1 && (name == "doesnthave" || name == "wheredoesnthave") && len(q.Lacking) < maxFilters {
		q = q.changed(func(q *Query) { q.Lacking = append(slices.Clip(q.Lacking), relation) })
	}
	switch {
	case limiters[name]:
		if limit, known := c.Arg(0).(*program.Scalar); known && limit.Certainty == program.Fixed && (limit.Kind == program.Null || limit.Number() < 0) {
			return q
		}
		return q.changed(func(q *Query) {
			if rows, known := program.AsNumber(c.Arg(0)); known && (name == "limit" || name == "take") {
				q.limit = int(rows)
			}
			q.IsBounded, q.isToOne = true, q.isToOne || strings.HasSuffix(name, "ofmany") || name == "one"
		})
	case strings.HasPrefix(name, "where") || strings.HasPrefix(name, "orwhere"):
		return q.filtered(c)
	case name == "when" || name == "unless" || name == "tap" || name == "pipe":
		return q.throughClosures(c)
	case name == "select" || name == "selectraw":
		return q.selecting(c)
	case name == "groupby" || name == "groupbyraw":
		return q.changed(func(q *Query) {
			q.IsGrouped, q.IsBounded = true, q.IsBounded || groupsAreFew(stringsOf(program.NewList(c.Values()...)))
		})
	case name == "from" || name == "table" || name == "fromsub":
		if inner, ok := c.Arg(0).(*Query); ok {
			return inner.asSource().with(q.Filters...).changed(func(outer *Query) { outer.IsBounded = outer.IsBounded || q.IsBounded })
		} else if name == "fromsub" || isDerivedTable(c.Arg(0)) {
			return q.untraced()
		}
		return q.changed(func(q *Query) { q.Table = tableName(c.Arg(0)) })
	case name == "union" || name == "unionall":
		return q.changed(func(q *Query) { q.matchesNothing = false })
	case name == "withtrashed":
		return q.changed(func(q *Query) { q.WithTrashed = true })
	case name == "onlytrashed":
		return q.with(Filter{Column: "deleted_at", Test: IsNotNull}).changed(func(q *Query) { q.WithTrashed = true })
	case sorters[name]:
		return q.sorted(c)
	case (name == "role" || name == "permission") && q.Model != nil && q.Model.Is(framework.HasRoles):
		if isEveryonesRole(c.Arg(0)) {
			return q.with(Filter{Test: OtherTest})
		}
		return q.changed(func(q *Query) { q.IsOfOneParent = true })
	case neutral[name] || slices.ContainsFunc(neutralFamilies, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
		return q
	}
	// A package's scope or macro may set a limit.
	return q.untraced()
}

var sorters = names("orderBy orderByDesc orderByRaw oldest latest reorder reorderDesc inRandomOrder")

func (q *Query) sorted(c *program.Call) *Query {
	name := c.Name.Key
	if q.isSorted && !strings.HasPrefix(name, "reorder") {
		return q
	}
	direction, _ := program.AsString(c.Arg(1))
	takesDirection := name == "orderby" || name == "reorder"
	rises := name == "oldest" || takesDirection && (len(c.Args) < 2 || strings.EqualFold(direction, "asc"))
	clearsOrder := name == "reorder" && len(c.Args) == 0
	return q.changed(func(q *Query) {
		q.isSorted, q.RisesBy = !clearsOrder, ""
		if column, known := program.AsString(c.Arg(0)); known && rises {
			q.RisesBy = strings.TrimPrefix(column, q.Table+".")
		}
	})
}

func tableName(v program.Value) string {
	text, _ := program.AsString(v)
	name, _, _ := strings.Cut(text, " ")
	return name
}

func (q *Query) throughClosures(c *program.Call) program.Value {
	outcomes := []program.Value{q}
	first := 1
	if c.Name.Key == "tap" || c.Name.Key == "pipe" {
		first = 0
	}
	for i, arg := range c.Args[min(first, len(c.Args)):] {
		if cond, ok := c.Arg(0).(*program.Scalar); ok && first == 1 && arg.Name == "" && program.IsFixed(cond) {
			if runsFirst := cond.IsTrue() == (c.Name.Key == "when"); runsFirst != (i == 0) {
				continue
			}
		}
		if _, known := program.As[*program.Closure](arg.Value); !known {
			return q.untraced()
		}
		outcome := c.Invoke(arg.Value, c.Site, q)
		outcomes = append(outcomes, outcome.Result, outcome.Subject)
	}
	return onlyQueries(outcomes...)
}

func (q *Query) selecting(c *program.Call) *Query {
	var columns []string
	for _, v := range Flatten(program.NewList(c.Values()...)) {
		columns = append(columns, sqlText(v))
	}
	return q.changed(func(q *Query) {
		q.IsNarrow = isOneColumn(columns) && c.Name.Key != "selectraw"
		q.IsBounded = q.IsBounded || isAggregate(strings.Join(columns, ","))
	})
}

var alwaysGive = names("findOrFail firstOrFail sole create firstOrCreate firstOrNew updateOrCreate getKey now today")

// IsNeverNull implements program.Assuring.
func (*Library) IsNeverNull(call string, result program.Value) bool {
	_, isRows := result.(*Rows)
	return alwaysGive[call] || isRows && (loaders[call] || call == "collect")
}
