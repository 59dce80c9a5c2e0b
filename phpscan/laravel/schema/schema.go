// Package schema reads what an app's migrations declare of its tables.
package schema

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Schema holds the migrations' calls on each table's blueprint, in the order of their files.
type Schema struct {
	changes map[string][]change
	created map[string]bool
	// broken are the migrations that do not parse in full.
	broken []*program.File
}

// change is one call, such as either of those in $table->string('name')->unique().
type change struct {
	*syntax.MethodCall
	// first is the call on the blueprint itself, with which the chain starts.
	first *syntax.MethodCall
	// isUndo says that it stands in a down().
	isUndo bool
}

var (
	schemaWord     = syntax.WordOf("Schema")
	migrationWords = syntax.WordsOf("Blueprint Migration up")
)

// Read parses the migrations among the files.
func Read(files []*program.File) *Schema {
	s := &Schema{changes: map[string][]change{}, created: map[string]bool{}}
	for _, file := range files {
		if !mayMigrate(file) {
			continue
		}
		if !file.Parses() {
			s.broken = append(s.broken, file)
			continue
		}
		for _, fn := range file.Functions() {
			s.readFunction(file, fn.Decl, false)
		}
	}
	return s
}

// mayMigrate leaves out the classes that use another Schema, such as the forms of an admin panel.
func mayMigrate(file *program.File) bool {
	return file.Outline.Mentions(schemaWord) && (len(file.Classes()) == 0 || slices.ContainsFunc(migrationWords, file.Outline.Mentions))
}

func (s *Schema) readFunction(file *program.File, fn *syntax.Func, isUndo bool) {
	body, err := fn.Statements()
	if err != nil {
		s.broken = append(s.broken, file)
	}
	isUndo = isUndo || fn.Name.Key == "down"
	for _, stmt := range body {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Func:
				s.readFunction(file, node, isUndo)
				return false
			case *syntax.StaticCall:
				return !s.readBlueprint(node.Name.Key, node.Args, isUndo)
			case *syntax.MethodCall:
				return !s.readBlueprint(node.Name.Key, node.Args, isUndo)
			}
			return true
		})
	}
}

// readBlueprint takes in a call that has the form of create('name', function ($table) { ... }), and reports whether it has.
func (s *Schema) readBlueprint(method string, args []syntax.Arg, isUndo bool) bool {
	creates := strings.HasPrefix(method, "create")
	if len(args) != 2 || !creates && !strings.HasSuffix(method, "table") {
		return false
	}
	table, isNamed := args[0].Value.(*syntax.String)
	if _, isClosure := args[1].Value.(*syntax.Closure); !isNamed || !isClosure {
		return false
	}
	s.created[table.Value] = s.created[table.Value] || creates && !isUndo
	var last change
	syntax.Walk(args[1].Value, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.MethodCall); ok {
			// A walk goes down a chain link by link, so its start is looked for once.
			if last.MethodCall == nil || last.Recv != node {
				last.first = startOfChain(call)
			}
			last = change{MethodCall: call, first: last.first, isUndo: isUndo}
			s.changes[table.Value] = append(s.changes[table.Value], last)
		}
		return true
	})
	return true
}

// changesTo makes a Problem of each broken migration that names the table, since the answer may lack a part.
func (s *Schema) changesTo(table string) []change {
	for _, file := range s.broken {
		if table != "" && file.Contains(table) {
			file.ParseInFull()
		}
	}
	return s.changes[table]
}

func startOfChain(call *syntax.MethodCall) *syntax.MethodCall {
	for {
		inner, isChained := call.Recv.(*syntax.MethodCall)
		if !isChained {
			return call
		}
		call = inner
	}
}

// columns reads both $table->unique([...]) and $table->string('name')->unique().
func (c change) columns() []string { return firstLiterals(c.first) }

func firstLiterals(call *syntax.MethodCall) []string {
	if len(call.Args) == 0 {
		return nil
	}
	return literals(call.Args[0].Value)
}

func literals(expr syntax.Expr) []string {
	switch expr := expr.(type) {
	case *syntax.String:
		return []string{expr.Value}
	case *syntax.Array:
		var texts []string
		for _, item := range expr.Items {
			texts = append(texts, literals(item.Value)...)
		}
		return texts
	}
	return nil
}
