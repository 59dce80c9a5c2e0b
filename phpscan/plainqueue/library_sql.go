package plainqueue

import (
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// query is the effect of running a statement.
type query struct {
	// Spot is the call that was given the SQL.
	Spot
	*statement
	given []program.Effect
	// isForwarded says that the SQL came to its function as a parameter.
	isForwarded bool
	// isOnModel marks a query through an ORM's class, whose table is not known.
	isOnModel bool
	// isBuilt marks a query of a framework's builder.
	isBuilt bool
}

// handle is a statement that is prepared, or the result of one that has run.
type handle struct {
	spot        Spot
	sql         program.Value
	bound       *program.Array
	isForwarded bool
	// rows is nil until it has run.
	rows program.Value
}

func (h *handle) Digest() program.Digest {
	return program.DigestOf("statement").Site(h.spot.Site).Value(h.sql).Value(h.bound).Value(h.rows)
}

var (
	sqlStart     = lazy.Regexp(`(?i)^\s*(select|update|delete|with)\s`)
	sqlExclusive = lazy.Regexp(`(?i)^\s*(lock\s+table|begin\s+(immediate|exclusive)|select\s+(get_lock|pg_(try_)?advisory\w+)\s*\(|set\s.*\sserializable)`)
	sqlBegin     = lazy.Regexp(`(?i)^\s*(begin|start\s+transaction)\b`)
	sqlEnd       = lazy.Regexp(`(?i)^\s*(commit|rollback)\b`)
	// sqlFunction matches mysqli_query, pg_query_params, db_exec and the like.
	sqlFunction = lazy.Regexp(`query|prepare|^\w+_exec`)

	transactionSteps = map[string]int{"begintransaction": 1, "begin_transaction": 1, "commit": -1, "rollback": -1}
)

func sqlCall(c *program.Call) (program.Value, bool) {
	name, args := c.Name.Key, c.Args
	h, isHandle := program.As[*handle](c.Recv)
	if c.Form == program.FunctionForm {
		name = strings.TrimPrefix(strings.TrimPrefix(name, "mysqli_"), "stmt_")
		if h, isHandle = program.As[*handle](c.Arg(0)); isHandle {
			args = args[1:]
		}
	}
	switch {
	case isHandle:
		return h.call(c, name, args), true
	case transactionSteps[name] != 0:
		c.Nest(transactionSteps[name], c.Site)
		return nil, true
	case name == "quote" && len(args) > 0:
		quote := program.StringValue("'")
		return program.Concat(program.Concat(quote, args[0].Value), quote), true
	case strings.HasSuffix(name, "escape_string"):
		return c.Arg(max(len(args)-1, 0)), true
	case c.Form == program.FunctionForm && !sqlFunction().MatchString(c.Name.Key):
		return nil, false
	}
	return sendSQL(c, name)
}

// sendSQL handles a call that has SQL among its first two arguments, and the values to bind after it.
func sendSQL(c *program.Call, name string) (program.Value, bool) {
	for i, arg := range c.Args[:min(2, len(c.Args))] {
		if h, ok := arg.Value.(*handle); ok && h.rows == nil {
			return h.run(c), true
		}
		sql := fullest(arg.Value)
		switch text := program.PatternOf(sql); {
		case sqlExclusive().MatchString(text):
			return emit(c, &action{Site: c.Site, role: excludesOthers}), true
		case sqlBegin().MatchString(text):
			c.Nest(1, c.Site)
			return nil, true
		case sqlEnd().MatchString(text):
			c.Nest(-1, c.Site)
			return nil, true
		case sqlStart().MatchString(text):
			h := &handle{spot: Spot{c.Site, c.Function()}, sql: sql, bound: boundValues(c.Args[i+1:]), isForwarded: isParameter(c.Function(), arg.Expr)}
			if name == "prepare" || name == "createcommand" {
				return h, true
			}
			return h.run(c).rows, true
		}
	}
	return nil, false
}

// fullest picks, of the strings that v may be, the one with every optional clause.
func fullest(v program.Value) program.Value {
	var longest program.Value
	for _, option := range program.Options(v) {
		if longest == nil || len(program.PatternOf(option)) > len(program.PatternOf(longest)) {
			longest = option
		}
	}
	return longest
}

func isParameter(fn *program.Function, expr syntax.Expr) bool {
	variable, ok := expr.(*syntax.Var)
	for _, param := range fn.Decl.Params {
		if ok && param.Name == variable.Name {
			return true
		}
	}
	return false
}

// boundValues reads the values for placeholders, given as one array or one by one.
func boundValues(args []program.Arg) *program.Array {
	values := make([]program.Value, len(args))
	for i, arg := range args {
		if array, ok := arg.Value.(*program.Array); ok {
			return array
		}
		values[i] = arg.Value
	}
	return program.NewList(values...)
}

// call evaluates a method of the handle, or its procedural form.
func (h *handle) call(c *program.Call, name string, args []program.Arg) program.Value {
	next := *h
	switch {
	case (name == "bindvalue" || name == "bindparam") && len(args) > 1:
		key := program.PatternOf(args[0].Value)
		if position, ok := program.AsNumber(args[0].Value); ok {
			key = positionKey(int(position) - 1)
		}
		next.bound = h.bound.With(program.Entry{Key: key, Value: args[1].Value})
	case name == "bind_param" && len(args) > 1:
		next.bound = boundValues(args[1:])
	case name == "execute" || strings.HasPrefix(name, "query") || name == "executequery" || name == "executestatement":
		if len(args) > 0 {
			next.bound = boundValues(args)
		}
		next = *next.run(c)
	default:
		return h.rows
	}
	if c.Form == program.FunctionForm {
		c.SetArg(0, &next)
		return nil
	}
	return c.Chain(&next)
}

// run records the statement, and returns the handle with its rows.
func (h *handle) run(c *program.Call) *handle {
	done := *h
	if s := parseSQL(program.PatternOf(h.sql), bindings{h.bound}); s != nil {
		effect := &query{Spot: h.spot, statement: s, given: sourcesOf(h.sql, h.bound), isForwarded: h.isForwarded}
		done.rows = emit(c, effect)
	}
	return &done
}
