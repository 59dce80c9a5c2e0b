package effects

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/program"
)

// pending is a dispatch that further calls may refine.
type pending struct {
	dispatch *Dispatch
	// others are the further classes that the dispatched value may have been.
	others []*Dispatch
	// scope is the one that it was made in.
	scope *program.Scope
	// branched holds, for each option that a branch has set, the values that branches gave it.
	branched map[string]program.Value
}

func (p *pending) Digest() program.Digest { return program.DigestOf("pending").Site(p.dispatch.Site) }

func (p *pending) call(l *Library, c *program.Call) (program.Value, bool) {
	if c.Name.Key == "afterresponse" && len(c.Args) == 0 {
		c.Emit(&AfterResponse{Site: c.Site})
	}
	if c.Name.Key == "when" || c.Name.Key == "unless" {
		c.InvokeClosures(p)
		return p, true
	}
	isConditional := p.isBranchedFrom(c.Scope()) && !c.FollowsSettings()
	option, isOption := optionSetBy(c)
	if isOption && c.IsOff() && !p.dispatch.IsOff {
		return p, true
	}
	earlier, wasBranched := p.branched[option.Name]
	if isConditional && isOption {
		if wasBranched {
			option.Value = program.Join(earlier, option.Value)
		}
		p.branched[option.Name] = option.Value
	}
	set := func(object *program.Object) *program.Object {
		changed, _ := withOption(c, object)
		switch {
		case !isConditional || !isOption:
			return changed
		case wasBranched:
			// Branches that each set it most often leave no other case.
			return changed.With(option)
		}
		return changed.With(program.Field{Name: option.Name, Value: orAsBefore(option, object), Site: option.Site})
	}
	for _, d := range append([]*Dispatch{p.dispatch}, p.others...) {
		switch c.Name.Key {
		case "afterresponse":
			// In a branch, it leaves the job queued on the other paths.
			if !isConditional {
				d.Via = ViaSync
			}
		case "catch":
			l.storeCallback(c)
			d.IsCaught = true
		case "chain":
			d.Object = l.chained(c, d.Object)
		default:
			if d.Via == ViaChain && !d.IsLaterLink {
				d.Group.Settings, _ = withOption(c, d.Group.Settings)
			}
			d.Object = set(d.Object)
		}
	}
	return p, true
}

// orAsBefore returns the value of an option that is set on some paths only.
func orAsBefore(option program.Field, object *program.Object) program.Value {
	before, isAssigned := object.Get(option.Name)
	if name, _ := program.AsString(option.Value); !isAssigned && option.Name == "connection" && name == "sync" {
		// The branch is itself the one that runs the job at once, so the other paths queue it.
		before = program.Unassigned{}
	} else if !isAssigned {
		// The other paths often throw or run the job at once, so nothing shows that it ever takes the default.
		return option.Value
	}
	return program.Join(option.Value, before)
}

// isBranchedFrom reports whether a later call lies in a branch that the dispatch does not.
func (p *pending) isBranchedFrom(later *program.Scope) bool {
	scopes := slices.Collect(later.All())
	shared := slices.Index(scopes, p.scope)
	if p.scope == nil {
		shared = len(scopes)
	}
	return slices.ContainsFunc(scopes[:max(shared, 0)], func(scope *program.Scope) bool { return scope.Kind == program.InBranch })
}
