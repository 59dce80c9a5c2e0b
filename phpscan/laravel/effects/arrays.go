package effects

import (
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
)

// arrStatic evaluates the methods of Arr that pass elements on.
func (l *Library) arrStatic(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "set":
		return setByPath(c), true
	case "get":
		return getByPath(c), true
	case "flatten", "collapse":
		return program.ListOf(l.Interpreter.Element(program.NewList(Flatten(c.Arg(0))...))), true
	case "wrap":
		return wrapped(c.Arg(0)), true
	case "first", "last":
		element, _ := l.overArray(c)
		return element, true
	case "where":
		element, _ := l.overArray(c)
		return program.ListOf(element), true
	case "map":
		_, mapped := l.overArray(c)
		return program.ListOf(mapped), true
	}
	return nil, false
}

// overArray passes an element of a call's first argument to its callback.
func (l *Library) overArray(c *program.Call) (element, result program.Value) {
	element = l.Interpreter.Element(c.Arg(0))
	c.Within(program.InLoop, nil, func() { result = c.InvokeClosures(element) })
	return element, result
}

func wrapped(v program.Value) program.Value {
	switch v := v.(type) {
	case *program.Array:
		return v
	case *program.Union:
		return v.Map(wrapped)
	case *program.Object:
		return program.NewList(v)
	}
	return nil
}

// getByPath evaluates the helpers that take an array or an object, a dotted key and a default.
func getByPath(c *program.Call) program.Value {
	v := c.Arg(0)
	c.InvokeClosures()
	path, known := program.AsString(c.Arg(1))
	if !known || strings.Contains(path, "*") {
		return program.Derive(c.Values()...)
	}
	for key := range strings.SplitSeq(path, ".") {
		v = c.Property(v, key, c.Site)
	}
	return v
}

// setByPath evaluates the helpers that take an array by reference, a dotted key and a value.
func setByPath(c *program.Call) program.Value {
	array, ok := c.Arg(0).(*program.Array)
	if !ok {
		return nil
	}
	key, known := program.AsString(c.Arg(1))
	if first, _, isNested := strings.Cut(key, "."); !known || first == "*" {
		array = array.WithMore(nil)
	} else if isNested {
		array = array.With(program.Entry{Key: first, Site: c.Site})
	} else {
		array = array.With(program.Entry{Key: key, Value: c.Arg(2), Site: c.Site})
	}
	c.SetArg(0, array)
	return array
}
