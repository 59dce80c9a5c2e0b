package effects

import (
	"strconv"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

var (
	binders    = names("bind bindIf singleton singletonIf scoped scopedIf instance")
	lateCalled = names("extend resolving afterResolving terminating rebinding")
)

func (l *Library) containerMethod(c *program.Call) (program.Value, bool) {
	switch name := c.Name.Key; {
	case name == "make" || name == "makewith" || name == "get" || name == "offsetget" || name == "build":
		return l.resolve(c, c.Arg(0), c.Arg(1)), true
	case name == "getinstance":
		return container, true
	case name == "call":
		return c.InvokeSpread(l.callable(c.Arg(0)), c.Site, namedAmong(c.Arg(1))), true
	case name == "tag" && l.booting:
		for _, tag := range stringsOf(program.NewList(c.Values()[min(1, len(c.Args)):]...)) {
			l.tagged[tag] = append(l.tagged[tag], stringsOf(c.Arg(0))...)
		}
		return nil, true
	case name == "tagged":
		return l.taggedWith(c.Arg(0)), true
	case binders[name]:
		if key, _ := program.AsString(c.Arg(0)); key == "request" && !l.booting {
			return change(c, SharedRequest)
		}
		if l.bind(c); name == "instance" {
			l.rebind(c)
		}
		return nil, true
	case name == "forgetinstance" || name == "forgetinstances" || name == "offsetunset":
		key, _ := program.AsString(c.Arg(0))
		c.Emit(&SettingChange{Site: c.Site, What: binding, Key: key, Restores: true})
		forgetting := &Forgetting{Site: c.Site, IsOfAll: name == "forgetinstances"}
		for _, key := range stringsOf(c.Arg(0)) {
			forgetting.Classes = append(append(forgetting.Classes, l.program.ClassesOf(l.bound(strings.ToLower(key)))...), l.program.Named(key))
		}
		c.Emit(forgetting)
		return nil, true
	case name == "alias" && l.booting:
		if alias, ok := program.AsString(c.Arg(1)); ok {
			l.addBinding(alias, c.Arg(0))
		}
		return nil, true
	case name == "when":
		return &contextual{consumers: c.Arg(0)}, true
	case lateCalled[name]:
		if key, _ := program.AsString(c.Arg(0)); name == "extend" && l.booting && strings.EqualFold(key, framework.GuzzleClient) {
			l.addBinding(key, &Client{Kind: Guzzle, Limit: LimitUnknown})
		}
		return nil, true
	}
	if v, ok := l.environmentMethod(c); ok {
		return v, true
	}
	return sharedStateMethod(c)
}

// callable resolves the container's own spelling, Class@method.
func (l *Library) callable(v program.Value) program.Value {
	text, _ := program.AsString(v)
	if class, method, found := strings.Cut(text, "@"); found {
		return program.NewList(l.instanceOf(l.program.Named(class)), program.StringValue(method))
	}
	return v
}

func (l *Library) taggedWith(tag program.Value) *program.Array {
	name, _ := program.AsString(tag)
	var service program.Choice
	for _, key := range l.tagged[name] {
		service.Add(l.build(program.StringValue(key)))
	}
	return program.ListOf(service.Value())
}

// namedAmong keeps the parameters of a call() that go by name. The container may fill in any other, even an optional one.
func namedAmong(parameters program.Value) *program.Array {
	named := program.ListOf(nil)
	if array, ok := parameters.(*program.Array); ok {
		for _, entry := range array.Entries {
			if _, err := strconv.Atoi(entry.Key); err != nil {
				named = named.With(entry)
			}
		}
	}
	return named
}

func (l *Library) bind(c *program.Call) {
	if !l.booting {
		return
	}
	key, named := program.AsString(c.Arg(0))
	concrete := c.Arg(1)
	if closure, ok := c.Arg(0).(*program.Closure); ok && len(closure.Function.Decl.Result.Names) > 0 {
		// A lone closure is bound under its return type.
		key, concrete, named = closure.Function.Decl.Result.Names[0].Text, closure, true
	}
	if !named {
		return
	}
	l.addBinding(key, concrete)
	if strings.HasPrefix(c.Name.Key, "singleton") || c.Name.Key == "instance" {
		l.shared = append(l.shared, key)
	} else if strings.HasPrefix(c.Name.Key, "scoped") {
		l.scoped[strings.ToLower(key)] = true
	}
}

// rebind notes an instance() that leaves one job's row or id in the container. A worker forgets scoped ones.
func (l *Library) rebind(c *program.Call) {
	key, named := program.AsString(c.Arg(0))
	if l.booting || !named || l.scoped[strings.ToLower(key)] {
		return
	}
	object, isObject := program.As[*program.Object](c.Arg(1))
	isJobs := isObject && l.IsModel(object.Class) || differsPerJob(c.Arg(1))
	// Anything else may be the value from before.
	c.Emit(&SettingChange{Site: c.Site, What: binding, Key: key, Restores: !isJobs})
}

// bound returns what the container gives for a lower-case key that has a binding, else nil.
func (l *Library) bound(key string) program.Value {
	concretes := l.bindings[key]
	if len(concretes) == 0 || l.booting {
		return nil
	}
	if v, cached := l.resolved[key]; cached {
		return v
	}
	// A binding that needs itself finds this entry.
	l.resolved[key] = nil
	var choice program.Choice
	for _, concrete := range concretes {
		if v := l.build(concrete); v != nil {
			choice.Add(v)
		}
	}
	l.resolved[key] = choice.Value()
	return choice.Value()
}

func (l *Library) build(concrete program.Value) program.Value {
	switch concrete := concrete.(type) {
	case *program.Closure:
		return l.Interpreter.RunClosure(concrete, container).Result
	case *program.Union:
		return concrete.Map(l.build)
	case *program.Scalar:
		name, ok := program.AsString(concrete)
		if !ok {
			return nil
		}
		// A key may be spelt like a class alias.
		if v := l.bound(strings.ToLower(name)); v != nil {
			return v
		}
		if l.program.Named(name).Name.Key == framework.GuzzleClient && l.composer.IsApp {
			return &Client{Kind: Guzzle, Limit: LimitUnset}
		}
		return l.instanceOf(l.program.Named(name))
	}
	return concrete
}

func (l *Library) instanceOf(class *program.Class) program.Value {
	if v := l.Typed(class, nil); v != nil {
		return v
	}
	return program.InstanceOf(class)
}

// resolve evaluates app(key, parameters).
func (l *Library) resolve(c *program.Call, key, parameters program.Value) program.Value {
	var choice program.Choice
	for _, name := range stringsOf(key) {
		choice.Add(l.resolveName(c, name, parameters))
	}
	for _, class := range l.program.ClassesMatching(key) {
		choice.Add(l.resolveName(c, class.Name.Text, parameters))
	}
	return choice.Value()
}

func (l *Library) resolveName(c *program.Call, name string, parameters program.Value) program.Value {
	if s, ok := serviceNames[name]; ok {
		return s
	}
	if v := l.bound(strings.ToLower(strings.TrimPrefix(name, `\`))); v != nil {
		return v
	}
	class := l.program.Named(name)
	var args []program.Arg
	if array, ok := parameters.(*program.Array); ok {
		for _, entry := range array.Entries {
			args = append(args, program.Arg{Name: entry.Key, Value: entry.Value, Site: entry.Site})
		}
	}
	if class.Name.Key == framework.GuzzleClient && l.composer.IsApp {
		return c.New(class, c.Site, args...)
	}
	if !class.IsConcrete() {
		return l.instanceOf(class)
	}
	if made := c.New(class, c.Site, args...); len(args) > 0 || l.IsModel(class) {
		return made
	}
	// The same value as an injected service, so that its methods are walked once for both.
	return l.instanceOf(class)
}

// facadeTarget returns the service behind one of the project's facades, or nil.
func (l *Library) facadeTarget(class *program.Class) program.Value {
	if name, realTime := strings.CutPrefix(class.Name.Text, `Facades\`); realTime && class.File == nil {
		return l.instanceOf(l.program.Named(name))
	}
	if !class.Is(framework.Facade) {
		return nil
	}
	accessor := class.Method("getfacadeaccessor")
	if accessor == nil {
		return nil
	}
	key := l.Interpreter.RunStatic(accessor, class).Result
	if name, ok := program.AsString(key); ok && serviceNames[name] != 0 {
		return serviceNames[name]
	}
	return l.build(key)
}

const singletonAttribute = `illuminate\container\attributes\singleton`

// isSingleton tells the instance that the container shares from another that the code builds for itself.
func (l *Library) isSingleton(object *program.Object) bool {
	if !l.singletons[object.Class.Name.Key] && !hasAttribute(object.Class, singletonAttribute) {
		return false
	}
	return object.Made.File == nil || l.sharedFrom[object.Made]
}
