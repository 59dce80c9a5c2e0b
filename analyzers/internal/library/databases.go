package library

import (
	"slices"
	"strings"
)

// Calls that run SQL text. The text is the first string argument, or that of the call that prepared the statement.
var (
	// SQLSelects load every row into a destination.
	SQLSelects = join(members("sqlx sqlx.DB sqlx.Tx sqlx.Stmt sqlx.NamedStmt", "Select SelectContext"),
		Set{"sqlx.Conn.SelectContext"})
	// SQLGets load one row into a destination. RowScans do so for the query that returned their receiver, and
	// SelectScans for a builder that can only select.
	SQLGets     = members("sqlx sqlx.DB sqlx.Tx sqlx.Stmt sqlx.NamedStmt", "Get GetContext")
	RowScans    = Set{"sql.Row.Scan", "pgx.Row.Scan", "sqlx.Row.Scan", "sqlx.Row.StructScan"}
	SelectScans = Set{"bun.SelectQuery.Scan"}
	// SQLQueries return a cursor.
	SQLQueries = join(
		members("sql.DB sql.Tx sql.Stmt", "Query QueryContext"),
		members("sqlx.DB sqlx.Tx sqlx.Stmt sqlx.NamedStmt", "Queryx QueryxContext"),
		members("sqlx sqlx.DB", "NamedQuery NamedQueryContext"),
		members("pgx.Conn pgx.Tx pgxpool.Pool pgxpool.Conn pgxpool.Tx", "Query"),
		Set{"sql.Conn.QueryContext", "sqlx.Conn.QueryxContext", "sqlx.Tx.NamedQuery",
			"sqlx.QueryerContext.QueryContext", "sqlx.QueryerContext.QueryxContext"})
	SQLPrepares = join(
		members("sql.DB sql.Tx", "Prepare PrepareContext"),
		members("sqlx.DB sqlx.Tx", "Preparex PreparexContext PrepareNamed PrepareNamedContext"))
	// Collectors load every row of the cursor that they take or belong to.
	Collectors = join(members("pgx", "CollectRows AppendRows"), Set{"sqlx.StructScan", "mongo.Cursor.All"})
	// Iterators step through a cursor, and load every row when their loop or callback keeps each one.
	Iterators = join(members("sql.Rows pgx.Rows mongo.Cursor", "Next"), Set{"pgx.ForEachRow"})
	// Cursors are the types of those cursors, and CursorWrappers the fields through which one embeds another.
	Cursors        = Set{"sql.Rows", "sqlx.Rows", "pgx.Rows", "mongo.Cursor"}
	CursorWrappers = Set{"sqlx.Rows.Rows"}
)

// IdentifierQuotes return the name of a table or column, quoted.
var IdentifierQuotes = Set{"gorm.Statement.Quote", "pgx.Identifier.Sanitize"}

// AnyIdentifier stands for a name that is not known. It is that of a key, so a test for one value counts as a bound.
// It is not "id", since a range is most often one of time.
const AnyIdentifier = "pk"

// IsCatalog reports whether a table describes the database itself, and so grows with the schema, not the data.
func IsCatalog(table string) bool {
	prefixes := []string{"pg_", "information_schema.", "performance_schema.", "sqlite_", "sys."}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(table, prefix) })
}

// Builder describes a library whose queries are chains of method calls.
type Builder struct {
	// Types have the chained methods.
	Types Set
	// Starts open a chain, and Relations open one on the children of a record.
	Starts, Relations Set
	// SharedRoot says that a chain's type is also that of the connection, so an untraced start is a plain one.
	SharedRoot bool
	// Loads end a chain and load every row; Columns do so for one column. Ends are the other calls that run it.
	Loads, Columns, Ends []string
	// Cursors are the Ends that return a cursor.
	Cursors []string
	// Destinations take the value that rows are loaded into.
	Destinations []string
	// Selections take the columns to load.
	Selections []string
	// Limits take a number of rows, and Keyed restrict a chain to records in hand.
	Limits, Keyed []string
	// Returners are the Types whose loads return the rows.
	Returners Set
	// Conditions take part of a WHERE clause, InlineConditions one after the destination, and Predicates ent's.
	Conditions, InlineConditions, Predicates []string
	// Alternatives take a condition that lets in rows which those before it keep out.
	Alternatives []string
	// Statements take a whole query, Groups the columns to group by, and Clauses any other SQL.
	Statements, Groups, Clauses []string
	// Scopes take functions that add to a chain, and Expressions take parts of a statement as structs.
	Scopes, Expressions []string
	// Opaque methods change a chain in ways that are not followed.
	Opaque []string
	Fix    string
}

// IsLoad reports whether a method loads every row.
func (b *Builder) IsLoad(method string) bool {
	return slices.Contains(b.Loads, method) || slices.Contains(b.Columns, method)
}

// Runs reports whether a method runs the query, and so ends its chain.
func (b *Builder) Runs(method string) bool {
	return b.IsLoad(method) || slices.Contains(b.Ends, method)
}

// ReturnsRows reports whether a load returns its rows, as opposed to filling a destination.
func (b *Builder) ReturnsRows(load Symbol) bool { return load.In(b.Returners) && load.Name() != "Scan" }

// RunsGorm reports whether a call runs a GORM query. Such a call returns its error in a field.
func RunsGorm(callee Symbol) bool { return callee.Owner() == GormDB && Builders[0].Runs(callee.Name()) }

// Builders are the query builders, GORM first.
var Builders = []*Builder{
	{
		Types:  Set{"gorm.DB", "gorm.Interface", "gorm.CreateInterface", "gorm.ChainInterface", "gorm.ExecInterface"},
		Starts: Set{"gorm.Open", "gorm.G"}, SharedRoot: true,
		Loads: []string{"Find", "Scan"}, Columns: []string{"Pluck"},
		Ends: []string{"First", "Take", "Last", "Count", "FindInBatches", "Rows", "Row", "Create", "CreateInBatches",
			"Save", "Update", "Updates", "UpdateColumn", "UpdateColumns", "Delete", "Exec", "FirstOrCreate", "Transaction"},
		Destinations: []string{"Find", "Scan", "Pluck"}, Selections: []string{"Select"},
		Limits:     []string{"Limit"},
		Returners:  Set{"gorm.ChainInterface", "gorm.ExecInterface"},
		Conditions: []string{"Where"}, InlineConditions: []string{"Find"}, Alternatives: []string{"Or"},
		Statements: []string{"Raw"}, Groups: []string{"Group", "Distinct"},
		Clauses: []string{"Joins", "InnerJoins", "Table", "Select"},
		Scopes:  []string{"Scopes"}, Expressions: []string{"Clauses"}, Cursors: []string{"Rows"},
		Fix: "use FindInBatches, or add a Limit and page by key",
	},
	{
		Types:  Set{"bun.SelectQuery", "bun.RawQuery"},
		Starts: members("bun.DB bun.Tx bun.Conn bun.IDB", "NewSelect NewRaw"),
		Loads:  []string{"Scan", "ScanAndCount"}, Ends: []string{"Rows", "Count", "Exists", "Exec"},
		Destinations: []string{"Scan", "ScanAndCount", "Model"}, Selections: []string{"Column"},
		Limits: []string{"Limit"}, Keyed: []string{"WherePK"},
		Conditions: []string{"Where"}, Alternatives: []string{"WhereOr"},
		Statements: []string{"NewRaw"}, Groups: []string{"Group", "GroupExpr", "Distinct"},
		Clauses: []string{"Join", "TableExpr", "ColumnExpr"},
		Scopes:  []string{"Apply"}, Cursors: []string{"Rows"},
		Opaque: []string{"ApplyQueryBuilder", "WhereGroup", "With"},
		Fix:    "add a Limit and page by key, or iterate over Rows",
	},
	{
		Types:  Set{EntQuery},
		Starts: Set{EntEntity.Member("Query")}, Relations: Set{EntEdge},
		Loads: []string{"All", "AllX", "Scan", "ScanX"}, Columns: []string{"IDs", "IDsX", "Strings", "StringsX", "Ints", "IntsX"},
		Ends:      []string{"First", "FirstX", "Only", "OnlyX", "Count", "CountX", "Exist", "ExistX"},
		Limits:    []string{"Limit"},
		Returners: Set{EntQuery}, Destinations: []string{"Scan"}, Selections: []string{"Select"},
		Predicates: []string{"Where"},
		Opaque:     []string{"Modify", "Aggregate", "GroupBy"},
		Fix:        "add a Limit and page by id",
	},
}

// Ent generates its API into the app, so these symbols are given by the shape of the generated code.
const (
	// EntQuery is any XQuery or XSelect type, and EntEntity any other type that holds the client's configuration.
	EntQuery  Symbol = "ent.Query"
	EntEntity Symbol = "ent.Entity"
	// EntEdge is any QueryX method, which moves to the records at the other end of an edge.
	EntEdge Symbol = "ent.Entity.QueryEdge"
	// EntPredicate is the owner of the functions that make conditions.
	EntPredicate Symbol = "ent.Predicate"
)

// EntKeyRanges are the predicates that compare the key, each with its SQL.
var EntKeyRanges = map[Symbol]string{
	EntPredicate.Member("IDGT"): "id > ?", EntPredicate.Member("IDGTE"): "id >= ?",
	EntPredicate.Member("IDLT"): "id < ?", EntPredicate.Member("IDLTE"): "id <= ?",
}

// The Mongo driver's queries, and what bounds them.
var (
	MongoQueries     = members("mongo.Collection", "Find Aggregate")
	MongoOptionTypes = Set{"mongo.FindOptions", "mongo.FindOptionsBuilder", "mongo.AggregateOptionsBuilder"}
	MongoNewOptions  = members("mongo", "Find Aggregate")
	MongoLimits      = Set{"mongo.FindOptionsBuilder.SetLimit", "mongo.FindOptions.SetLimit"}
	MongoStages      = []string{"$limit", "$count", "$sample", "$facet", "$out", "$merge"}
	MongoRanges      = []string{"$gt", "$gte", "$lt", "$lte", "$ne", "$nin"}
)

// The stages of a pipeline that pick documents and that group them.
const (
	MongoMatch = "$match"
	MongoGroup = "$group"
)

// MongoLimitField is where version 1 of the driver keeps the limit.
const MongoLimitField Symbol = "mongo.FindOptions.Limit"

// Database transactions.
var (
	// TransactionRunners run a function inside one.
	TransactionRunners = join(members("pgx", "BeginFunc BeginTxFunc"), members("bun.DB bun.Tx bun.Conn bun.IDB", "RunInTx"),
		Set{"gorm.DB.Transaction", "mongo.Session.WithTransaction"})
	TransactionBegins = join(
		members("sql.DB bun.DB pgx.Conn pgxpool.Pool pgxpool.Conn", "Begin BeginTx"),
		members("sqlx.DB", "Beginx BeginTxx MustBegin MustBeginTx"),
		members(string(EntEntity), "Tx BeginTx"),
		Set{"sql.Conn.BeginTx", "sqlx.Conn.BeginTxx", "bun.IDB.BeginTx", "gorm.DB.Begin", "mongo.Session.StartTransaction"})
	// Commits and Rollbacks are method names, since projects wrap transactions in types of their own.
	Commits   = []string{"Commit", "CommitTransaction"}
	Rollbacks = []string{"Rollback", "AbortTransaction"}
	// CommitHooks take a function to run once the transaction has ended.
	CommitHooks = members(string(EntEntity), "OnCommit OnRollback")
	// GormHooks are the methods of a model that GORM calls, with a GormDB, inside the transaction of a write.
	GormHooks = []string{"BeforeSave", "BeforeCreate", "AfterCreate", "BeforeUpdate", "AfterUpdate", "AfterSave",
		"BeforeDelete", "AfterDelete"}
)

// GormClauses is the package of the conditions that GORM builds from structs.
var GormClauses = Set{"gorm.io/gorm/clause"}

// GormNeutralClauses are those that leave the number of rows alone.
var GormNeutralClauses = members("gorm.io/gorm/clause", "Locking OrderBy Returning OnConflict")

// GORM returns its errors in a field of the chain.
const (
	GormDB    Symbol = "gorm.DB"
	GormError Symbol = "gorm.DB.Error"
)

// Connections run the SQL that they are given, and carry no limit or condition, unlike a *gorm.DB.
var Connections = Set{"sql.DB", "sql.Tx", "sql.Conn", "sqlx.DB", "sqlx.Tx", "pgx.Conn", "pgx.Tx", "pgxpool.Pool", "pgxpool.Conn"}
