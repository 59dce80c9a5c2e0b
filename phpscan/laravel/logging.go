package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// onlyLogs reports whether all the calls of a block are to the log.
func onlyLogs(body []syntax.Stmt) bool {
	return !syntax.Holds(body, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.Call, *syntax.MethodCall, *syntax.StaticCall, *syntax.New:
			return !isLogCall(node)
		}
		return false
	})
}

// isLogCall recognises the Log facade, its helpers, and calls that are chained on them.
func isLogCall(node syntax.Node) bool {
	switch call := node.(type) {
	case *syntax.Call:
		name := call.FunctionName()
		return name == "logger" || name == "info"
	case *syntax.MethodCall:
		return isLogCall(call.Recv)
	case *syntax.StaticCall:
		ref, _ := call.Class.(*syntax.ClassRef)
		return ref != nil && (ref.Name.Key == "log" || ref.Name.Key == framework.LogFacade)
	}
	return false
}

var logMethods = strings.Fields("report debug info notice warning error critical alert emergency")

// onlyInforms recognises a call of any logger, and an array that is put aside as the context of one.
func onlyInforms(node syntax.Node) bool {
	if assign, ok := node.(*syntax.Assign); ok {
		_, isArray := assign.Value.(*syntax.Array)
		return isArray
	}
	name, _ := syntax.CallOf(node)
	return isLogCall(node) || slices.Contains(logMethods, name) || strings.HasPrefix(name, "log") || strings.HasSuffix(name, "log")
}
