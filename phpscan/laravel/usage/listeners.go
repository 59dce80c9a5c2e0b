package usage

import (
	"cmp"
	"iter"
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Subscription is an event, and the lower-case name of the listener's method that receives it.
type Subscription struct {
	Event  *program.Class
	Method string
}

// subscriptionsOf adds to a listener's registrations those that Laravel may discover.
func (s *Search) subscriptionsOf(listener *program.Class) []Subscription {
	all := slices.Clone(s.listeners[listener])
	for _, method := range listener.Methods() {
		if takesEvent(method) {
			for _, name := range method.Decl.Params[0].Type.Names {
				all = append(all, Subscription{s.program.Class(name), method.Decl.Name.Key})
			}
		}
	}
	return all
}

// ofHandler is ofListener for one of a listener's methods, which no other may call.
func (s *Search) ofHandler(method *program.Function) *Gap {
	if len(s.listeners[method.Owner]) == 0 {
		return nil
	}
	isForOther := func(each Subscription) bool { return each.Method != method.Decl.Name.Key }
	own := slices.DeleteFunc(s.subscriptionsOf(method.Owner), isForOther)
	word := syntax.WordOf(method.Decl.Name.Text)
	if len(own) == 0 || slices.ContainsFunc(method.Owner.Methods(), func(other *program.Function) bool { return other.Decl.Mentions(word) }) {
		return nil
	}
	return s.ofListener(method.Owner, own)
}

// ofListener returns the gap of a listener that is only registered, if nothing fires the events.
func (s *Search) ofListener(listener *program.Class, subscriptions []Subscription) *Gap {
	var gap *Gap
	for _, subscription := range subscriptions {
		unfired := s.beyondWiring(subscription.Event)
		if unfired == nil {
			return nil
		}
		gap = cmp.Or(gap, unfired)
	}
	if listener.Is(framework.Command) || isNamedForRole(listener) || isController(listener) || s.beyondWiring(listener) == nil {
		return nil
	}
	return gap
}

// beyondWiring returns nil if code in use has a class's name other than to register it or as a parameter's type.
// Such code may also be a package that the class extends.
func (s *Search) beyondWiring(class *program.Class) *Gap {
	if !class.IsConcrete() || slices.ContainsFunc(class.Lineage(), isBroken) || slices.ContainsFunc(class.Lineage(), isPackages) {
		return nil
	}
	return s.ofClassName(class, func(file *program.File, _ syntax.Word) iter.Seq[int32] {
		// A listener that is some parameter's type is given to code that calls it.
		isEvent := len(s.listeners[class]) == 0
		return slices.Values(slices.DeleteFunc(s.placesOf(class, file), func(offset int32) bool {
			return isEvent && syntax.DeclaresTypeAt(file.Source(), offset) || isRegistration(file, offset)
		}))
	})
}

var listenWord = syntax.WordOf("listen")

// isRegistration reports whether an offset lies in a provider's $listen, or among the names that it gives to listen().
func isRegistration(file *program.File, offset int32) bool {
	found := false
	names := func(arg syntax.Arg) bool {
		switch arg.Value.(type) {
		case *syntax.ClassConst, *syntax.String, *syntax.Array:
			return arg.Value.Range().Covers(offset)
		}
		return false
	}
	for _, class := range file.Classes() {
		if !class.Is(framework.ServiceProvider) {
			continue
		}
		if table := class.Property("listen"); table != nil && table.Owner == class && table.Decl.Covers(offset) {
			return true
		}
		for _, method := range class.OwnMethods() {
			if !method.Decl.Covers(offset) || !method.Decl.Mentions(listenWord) {
				continue
			}
			method.Inspect(func(node syntax.Node) bool {
				switch call := node.(type) {
				case *syntax.StaticCall:
					found = found || call.Name.Key == "listen" && slices.ContainsFunc(call.Args, names)
				case *syntax.MethodCall:
					found = found || call.Name.Key == "listen" && slices.ContainsFunc(call.Args, names)
				}
				return !found && node.Range().Covers(offset)
			})
		}
	}
	return found
}

var discoveryWord = syntax.WordOf("shouldDiscoverEvents")

// mayDiscoverListeners is false for an app in the form of Laravel 10 and before, unless a provider turns discovery on.
func mayDiscoverListeners(p *program.Program) bool {
	turnsOn := func(class *program.Class) bool {
		method := class.Method("shoulddiscoverevents")
		if method == nil || len(method.Body()) != 1 {
			return method != nil
		}
		answer, isReturn := method.Body()[0].(*syntax.Return)
		if !isReturn {
			return true
		}
		on, isLiteral := answer.X.(*syntax.Bool)
		return !isLiteral || on.Value
	}
	return p.Mentions("withRouting withProviders DiscoverEvents") || slices.ContainsFunc(p.Files(), func(file *program.File) bool {
		return file.Outline.Mentions(discoveryWord) && slices.ContainsFunc(file.Classes(), turnsOn)
	})
}
