package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

var (
	keyedReads = []string{"get", "pull", "has"}
	// keyLists gives the position at which a query's method takes a list of keys.
	keyLists = map[string]int{"wherein": 1, "wherenotin": 1, "orwherein": 1, "whereintegerinraw": 1, "wherekey": 0, "findmany": 0}
)

// isReadAsRecord reports whether a class reads the collection in one of its properties by keys that are written out,
// and in no other way. Such a collection holds the fields of one thing.
func isReadAsRecord(class *program.Class, property string) bool {
	isLiteral := func(key syntax.Expr) bool {
		_, ok := key.(*syntax.String)
		return ok
	}
	return isOnlyReadBy(class, property, func(node syntax.Node) syntax.Expr {
		if index, ok := node.(*syntax.Index); ok && isLiteral(index.Key) {
			return index.X
		}
		if call, ok := node.(*syntax.MethodCall); ok && slices.Contains(keyedReads, call.Name.Key) && len(call.Args) > 0 && isLiteral(call.Args[0].Value) {
			return call.Recv
		}
		return nil
	})
}

// isReadAsKeys reports whether a class only gives the collection in one of its properties to queries, as a list of keys.
func isReadAsKeys(class *program.Class, property string) bool {
	return isOnlyReadBy(class, property, func(node syntax.Node) syntax.Expr {
		var (
			name string
			args []syntax.Arg
		)
		switch call := node.(type) {
		case *syntax.MethodCall:
			name, args = call.Name.Key, call.Args
		case *syntax.StaticCall:
			name, args = call.Name.Key, call.Args
		}
		if at, takesKeys := keyLists[name]; takesKeys && at < len(args) {
			return args[at].Value
		}
		return nil
	})
}

// isOnlyReadBy reports whether a class reads a property, and always in one way. readBy returns what a node reads in
// that way, or nil. To ask for the length is no read.
func isOnlyReadBy(class *program.Class, property string, readBy func(syntax.Node) syntax.Expr) bool {
	isIt := func(node syntax.Node) bool { return isOwnProperty(node, property) }
	mentions, others, reads := 0, 0, 0
	count := func(node syntax.Node) bool {
		assign, isAssignment := node.(*syntax.Assign)
		switch {
		case isIt(node):
			mentions++
		case isAssignment && isIt(assign.Target), isIt(lengthOf(node)):
			others++
		case isIt(readBy(node)):
			reads++
		}
		return true
	}
	for _, method := range class.Methods() {
		method.Inspect(count)
	}
	return reads > 0 && mentions == others+reads
}

// isOwnProperty recognises $this->name.
func isOwnProperty(node syntax.Node, name string) bool {
	property, ok := node.(*syntax.Prop)
	return ok && property.Name.Text == name && syntax.IsThis(property.Recv)
}
