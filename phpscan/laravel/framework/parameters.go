package framework

// Parameters lists, by a function's or method's lower-case name, the parameters that are read by their position.
// It serves to put named arguments in that order.
var Parameters = map[string][]string{
	"env": {"key", "default"}, "config": {"key", "default"}, "get": {"key", "default"}, "set": {"key", "value"},
	"app": {"abstract", "parameters"}, "make": {"abstract", "parameters"},
	"where": {"column", "operator", "value", "boolean"}, "orwhere": {"column", "operator", "value"},
	"wherein": {"column", "values"}, "wherenotin": {"column", "values"}, "wherebetween": {"column", "values"},
	"orderby": {"column", "direction"}, "upsert": {"values", "uniqueBy", "update"},
	"updateorcreate": {"attributes", "values"}, "firstorcreate": {"attributes", "values"}, "updateorinsert": {"attributes", "values"},
	"send": {"notifiables", "notification"}, "sendnow": {"notifiables", "notification"},
	"retry": {"times", "sleepMilliseconds", "when", "throw"}, "call": {"command", "parameters"},
}
