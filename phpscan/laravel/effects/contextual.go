package effects

import (
	"cmp"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// need is a parameter's type, in one class. Both are in lower case.
type need struct{ consumer, typeKey string }

// contextual is $app->when(X)->needs(Y), waiting for its give().
type contextual struct {
	consumers program.Value
	needs     string
}

func (w *contextual) Digest() program.Digest {
	return program.DigestOf("when").Value(w.consumers).Text(w.needs)
}

func (w *contextual) call(l *Library, c *program.Call) (program.Value, bool) {
	if c.Name.Key == "needs" {
		needs, _ := program.AsString(c.Arg(0))
		return &contextual{consumers: w.consumers, needs: needs}, true
	}
	if c.Name.Key != "give" || !l.booting {
		return nil, true
	}
	needed, consumers := l.program.Named(w.needs), stringsOf(w.consumers)
	for _, consumer := range consumers {
		key := need{l.program.Named(consumer).Name.Key, needed.Name.Key}
		l.needs[key] = program.Join(cmp.Or(l.needs[key], c.Arg(0)), c.Arg(0))
	}
	if needed.File != nil {
		// Where the consumer is not in view, an object of this type may be any that is given.
		l.addBinding(w.needs, c.Arg(0))
	} else if len(consumers) == 0 {
		l.addBinding(w.needs, nil)
	}
	return nil, true
}

// Injected implements program.Library.
func (l *Library) Injected(class *program.Class, method *program.Function, param *syntax.Param) program.Value {
	names := param.Type.Names
	if isOneClass := len(names) == 1 || len(names) == 2 && names[1].Key == "null"; !isOneClass || class == nil || l.booting {
		return nil
	}
	given, isContextual := l.needs[need{class.Name.Key, names[0].Key}]
	if !isContextual && !l.getsBareClient(param) || !l.isFilledByContainer(class, method, param) {
		return nil
	}
	if isContextual {
		return l.build(given)
	}
	if _, isNew := param.Default.(*syntax.New); isNew {
		return l.Interpreter.Constant(method.Self, param.Default)
	}
	return &Client{Kind: Guzzle, Limit: LimitUnset, Made: method.File.At(param)}
}

// getsBareClient reports whether a parameter takes a Guzzle client that no provider of an app binds. It is then built
// with no options, or is left to its default.
func (l *Library) getsBareClient(param *syntax.Param) bool {
	key := param.Type.Names[0].Key
	kind, isClient := clientClasses[key]
	return (key == framework.GuzzleClient || isClient && kind == Guzzle && param.Default != nil) &&
		len(l.bindings[key]) == 0 && l.composer.IsApp && len(l.providers()) > 0
}

func (l *Library) isFilledByContainer(class *program.Class, method *program.Function, param *syntax.Param) bool {
	if len(l.bindings[class.Name.Key]) > 0 {
		return false
	}
	return method.Decl.Name.Key != "__construct" ||
		class.IsConcrete() && !class.Is(framework.BusDispatchable) && !class.IsConstructedWith(method.ParamPosition(param.Name), param.Name)
}
