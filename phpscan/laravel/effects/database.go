package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
)

// statement is a PDO statement.
type statement struct{ query *Query }

func (s *statement) Digest() program.Digest { return program.DigestOf("statement").Value(s.query) }

func (s *statement) call(_ *Library, c *program.Call) (program.Value, bool) {
	if c.Name.Key != "fetchall" {
		return nil, true
	}
	c.Emit(&Load{Site: c.Site, Query: s.query, Method: c.Name.Text})
	return &Rows{Shape: PlainArray, Query: s.query, Loaded: c.Site}, true
}

func (l *Library) databaseMethod(c *program.Call) (program.Value, bool) {
	switch name := c.Name.Key; name {
	case "table":
		if inner, ok := c.Arg(0).(*Query); ok {
			return inner.asSource(), true
		}
		return &Query{Table: tableName(c.Arg(0)), Key: "id", IsUntraced: isDerivedTable(c.Arg(0))}, true
	case "query", "prepare":
		if c.Recv == program.Value(pdo) {
			l.sqlWrite(c)
			return &statement{query: sqlQuery(c.Arg(0))}, true
		}
		return &Query{Key: "id"}, true
	case "raw":
		return &rawSQL{text: program.PatternOf(c.Arg(0))}, true
	case "select", "selectfromwriteconnection":
		query := sqlQuery(c.Arg(0))
		c.Emit(&Load{Site: c.Site, Query: query, Method: c.Name.Text})
		return &Rows{Shape: PlainArray, Query: query, Loaded: c.Site}, true
	case "selectone", "scalar":
		return sqlQuery(c.Arg(0)).lookup(), true
	case "insert", "update", "delete", "statement", "unprepared", "affectingstatement", "exec":
		if toggleBySQL(c); !nestsBySQL(c) {
			return l.sqlWrite(c), true
		}
	case "getschemabuilder":
		return schema, true
	case "getpdo", "getreadpdo":
		return pdo, true
	case "enablequerylog", "disablequerylog", "flushquerylog":
		c.Emit(&QueryLog{Site: c.Site, Enables: name == "enablequerylog", Flushes: name == "flushquerylog"})
	case "setdefaultconnection":
		return change(c, defaultDatabase)
	case "getdefaultconnection":
		return Setting{Key: "database.default"}, true
	case "listen":
		c.Emit(&Growth{Site: c.Site, Holder: listeners})
	case "purge", "disconnect", "reconnect":
		toggle(c, foreignKeys, true)
		stepTransaction(c, Disconnect)
	case "whenqueryingforlongerthan":
	default:
		return transactionMethod(c)
	}
	return nil, true
}

// nestsBySQL opens or closes a transaction for a statement that does, and reports whether it is one.
func nestsBySQL(c *program.Call) bool {
	text, _ := program.AsString(c.Arg(0))
	words := strings.Fields(strings.ToLower(strings.Trim(text[:min(len(text), 32)], "; ")))
	words = slices.DeleteFunc(words, func(word string) bool { return word == "transaction" || word == "tran" || word == "work" })
	switch strings.Join(words, " ") {
	case "begin", "start":
		stepTransaction(c, Begin)
	case "commit", "end":
		stepTransaction(c, Commit)
	case "rollback":
		stepTransaction(c, Rollback)
	default:
		return false
	}
	return true
}

func transactionMethod(c *program.Call) (program.Value, bool) {
	var result program.Value
	switch c.Name.Key {
	case "transaction":
		c.Nest(1, c.Site)
		callback, _ := c.Param(0, "callback")
		result = c.Invoke(callback.Value, c.Site).Result
		c.Nest(-1, c.Site)
	case "begintransaction":
		stepTransaction(c, Begin)
	case "commit":
		stepTransaction(c, Commit)
	case "rollback":
		stepTransaction(c, Rollback)
	case "transactionlevel":
		result = TransactionLevel{}
	case "aftercommit", "afterrollback", "addcallback":
		deferredIf(c.Walk, true, func() { c.InvokeClosures() })
	default:
		return nil, false
	}
	return result, true
}

func stepTransaction(c *program.Call, action TransactionAction) {
	// A PDO object may be the job's own connection, which ends with it.
	if c.Recv != program.Value(pdo) {
		c.Emit(&TransactionStep{Site: c.Site, Action: action})
	}
	switch action {
	case Begin:
		c.Nest(1, c.Site)
	case Commit, Rollback:
		c.Nest(-1, c.Site)
	case Disconnect:
		// It may be of another connection, so the transaction in hand stays open.
	}
}
