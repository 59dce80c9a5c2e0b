package plainqueue

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
)

// builder is a query that is being put together with DB::table(), or on a model's class.
type builder struct {
	statement
	given     []program.Effect
	isOnModel bool
	digest    program.Digest
}

func (b *builder) Digest() program.Digest { return b.digest }

func builderCall(c *program.Call) (program.Value, bool) {
	name := c.Name.Key
	if b, ok := program.As[*doctrineUpdate](c.Recv); ok {
		return b.call(c), true
	}
	b, ok := program.As[*builder](c.Recv)
	switch {
	case ok:
	case name == "createquerybuilder" && len(c.Args) == 0:
		return &doctrineUpdate{}, true
	case name == "table" && c.Form != program.FunctionForm && len(c.Args) > 0:
		table, _, _ := strings.Cut(strings.ToLower(program.PatternOf(c.Arg(0))), " ")
		return &builder{statement: statement{table: table}, digest: program.DigestOf(table)}, true
	case c.Form == program.StaticForm && (strings.HasPrefix(name, "where") || name == "query" && len(c.Args) == 0):
		b = &builder{statement: statement{table: program.Hole}, isOnModel: true}
	default:
		return writeByArrays(c)
	}
	next := *b
	next.conditions = slices.Clip(b.conditions)
	next.given = slices.Concat(b.given, sourcesOf(c.Values()...))
	next.digest = b.digest.Site(c.Site)
	if next.finish(c) {
		return emit(c, &query{Spot: Spot{c.Site, c.Function()}, statement: &next.statement, given: next.given, isOnModel: b.isOnModel, isBuilt: true}), true
	}
	next.refine(c)
	return c.Chain(&next), true
}

// writeByArrays handles update($table, $values, $where) and delete($table, $where), as Doctrine and WordPress have.
func writeByArrays(c *program.Call) (program.Value, bool) {
	s := &statement{verb: verbs[c.Name.Key], table: strings.ToLower(program.PatternOf(c.Arg(0)))}
	_, hasArray := c.Arg(1).(*program.Array)
	switch {
	case c.Form == program.FunctionForm || !hasArray || strings.ContainsAny(s.table, " \n"):
		return nil, false
	case s.verb == updates && len(c.Args) > 2:
		s.sets, s.conditions = termsOf(c.Arg(1)), termsOf(c.Arg(2))
	case s.verb == deletes:
		s.conditions = termsOf(c.Arg(1))
	default:
		return nil, false
	}
	if len(s.conditions) == 0 {
		s.conditions = conditions(tokenise(program.PatternOf(c.Arg(2)), bindings{}))
	}
	return emit(c, &query{Spot: Spot{c.Site, c.Function()}, statement: s, given: sourcesOf(c.Values()...)}), true
}

// finish reports whether the call runs the query.
func (b *builder) finish(c *program.Call) bool {
	switch c.Name.Key {
	case "first", "value":
		b.verb, b.isLimited, b.isSingle = selects, true, true
	case "get", "pluck", "cursor", "each", "chunk", "chunkbyid", "lazybyid":
		b.verb = selects
	case "delete":
		b.verb = deletes
		if len(c.Args) > 0 {
			b.conditions = append(b.conditions, term{column: "id"})
		}
	case "update":
		b.verb, b.sets = updates, termsOf(c.Arg(0))
	default:
		return false
	}
	return true
}

func (b *builder) refine(c *program.Call) {
	switch name := strings.TrimPrefix(c.Name.Key, "or"); {
	case strings.HasPrefix(name, "where"):
		b.where(c, strings.TrimPrefix(name, "where"))
	case name == "limit" || name == "take":
		count, _ := program.AsNumber(c.Arg(0))
		b.isLimited, b.isSingle = true, count == 1
	case strings.HasPrefix(c.Name.Key, "orderby") || name == "oldest" || name == "latest":
		if !b.isOrdered {
			falls := c.Name.Key == "orderbydesc" || name == "latest" || strings.EqualFold(program.PatternOf(c.Arg(1)), "desc")
			b.isNewestFirst = falls && !laneWords.names(program.PatternOf(c.Arg(0)))
		}
		b.isOrdered = true
	case name == "lockforupdate":
		b.lock = BlockingLock
	case name == "lock":
		if b.lock = lockOf(tokenise(program.PatternOf(c.Arg(0)), bindings{})); b.lock == NoLock {
			b.lock = BlockingLock
		}
	case name == "when" || name == "tap":
		b.lock = UnknownLock
	}
}

func (b *builder) where(c *program.Call, kind string) {
	column := tokenise(program.PatternOf(c.Arg(0)), bindings{}).name()
	_, isGroup := c.Arg(0).(*program.Closure)
	_, isList := c.Arg(0).(*program.Array)
	switch {
	case isGroup:
		if group, ok := c.Invoke(c.Arg(0), c.Site, &builder{}).Subject.(*builder); ok {
			b.conditions = append(b.conditions, group.conditions...)
		}
	case isList:
		b.conditions = append(b.conditions, termsOf(c.Arg(0))...)
	case kind == "raw":
		b.conditions = append(b.conditions, conditions(tokenise(program.PatternOf(c.Arg(0)), bindings{}))...)
	case kind == "null":
		b.conditions = append(b.conditions, term{column: column, isNull: true})
	case strings.HasPrefix(kind, "not"):
		b.conditions = append(b.conditions, term{column: column, relation: differs, isNull: kind == "notnull"})
	case len(c.Args) > 2 && program.PatternOf(c.Arg(1)) != "=":
		b.conditions = append(b.conditions, condition(tokenise(column+" "+program.PatternOf(c.Arg(1))+" ?", bindings{program.NewList(c.Arg(2))})))
	default:
		b.conditions = append(b.conditions, valueTerm(column, c.Arg(max(len(c.Args)-1, 1))))
	}
}

// termsOf reads an array of values by column.
func termsOf(v program.Value) []term {
	var terms []term
	if array, ok := v.(*program.Array); ok {
		for _, entry := range array.Entries {
			terms = append(terms, valueTerm(strings.ToLower(entry.Key), entry.Value))
		}
	}
	return terms
}

func valueTerm(column string, v program.Value) term {
	values, ok := v.(*program.Array)
	if !ok {
		values = program.NewList(v)
	}
	return termOf(column, equals, tokenise(strings.Repeat("? ", len(values.Entries)), bindings{values}))
}
