package effects

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/program"
)

// gathered is a batch or a chain that has not been dispatched yet.
type gathered struct {
	via Via
	// first is the class of X::withChain(), which dispatch() constructs.
	first   *program.Class
	members program.Value
	group   Group
}

func (g *gathered) Digest() program.Digest {
	return program.DigestOf("group").Mix(program.Digest(g.via)).Value(g.members).Value(g.group.Settings).Flag(g.group.IsCaught)
}

func (g *gathered) call(l *Library, c *program.Call) (program.Value, bool) {
	out := *g
	switch name := c.Name.Key; name {
	case "dispatch", "dispatchif", "dispatchunless":
		members := g.members
		if g.first != nil {
			members = program.NewList(c.Construct(g.first)).Followed(asList(members))
		}
		result := l.dispatchMembers(c, members, g.via, &out.group, false)
		if g.via == ViaBatch {
			return runningBatch, true
		}
		return result, true
	case "dispatchafterresponse":
		deferredIf(c.Walk, true, func() { l.dispatchMembers(c, g.members, g.via, &out.group, false) })
		return runningBatch, true
	case "add", "append", "prepend":
		out.members = asList(g.members).Followed(membersOf(c))
	case "catch", "then", "finally", "progress", "before":
		l.storeCallback(c)
		if !c.IsSkimming() {
			// A worker runs them after the members, so they are part of what the dispatching job sets off.
			deferredIf(c.Walk, true, func() {
				c.Within(program.InCallback, &Listening{Site: c.Site}, func() { c.Invoke(c.Arg(0), c.Site) })
			})
		}
		out.group.IsCaught = g.group.IsCaught || name == "catch"
	default:
		out.group.Settings, _ = withOption(c, g.group.Settings)
	}
	return c.Chain(&out), true
}

// Callback is a closure that is serialised with a batch or a chain.
type Callback struct {
	program.Site
	Closure *program.Closure
}

func (l *Library) storeCallback(c *program.Call) {
	if closure, ok := c.Arg(0).(*program.Closure); ok {
		c.Emit(&Callback{Site: c.Site, Closure: closure})
	}
	l.runLater(c)
}

// membersOf returns the list of jobs that a call is given, as one argument or as several.
func membersOf(c *program.Call) *program.Array {
	if len(c.Args) == 1 {
		return asList(c.Arg(0))
	}
	return program.NewList(c.Values()...)
}

func asList(v program.Value) *program.Array {
	if list, ok := program.As[*program.Array](v); ok {
		return list
	}
	if rows, ok := program.As[*Rows](v); ok {
		return program.ListOf(rows.Element)
	}
	return program.NewList(v)
}

// dispatchMembers hands over the jobs of a batch or chain. A list inside a batch is a chain.
func (l *Library) dispatchMembers(c *program.Call, members program.Value, via Via, group *Group, later bool) program.Value {
	list := asList(members)
	var first program.Value
	for i, entry := range append(slices.Clip(list.Entries), program.Entry{Value: list.Rest}) {
		for _, member := range program.Options(entry.Value) {
			isLater := later || via == ViaChain && i > 0
			isLast := via == ViaChain && !list.IsOpen && i == len(list.Entries)-1
			result := l.dispatchMember(c, member, via, group, isLater, isLater && isLast)
			if i == 0 {
				first = result
			}
		}
	}
	return first
}

func (l *Library) dispatchMember(c *program.Call, member program.Value, via Via, group *Group, later, last bool) program.Value {
	if nested, ok := member.(*gathered); ok {
		inner := nested.group
		inner.IsCaught = inner.IsCaught || group.IsCaught
		return l.dispatchMembers(c, nested.members, nested.via, &inner, true)
	}
	var result program.Value
	_, isChain := member.(*program.Array)
	for i, job := range Flatten(member) {
		result = l.dispatch(c, []program.Value{job}, via, func(d *Dispatch) {
			d.Group, d.IsLaterLink, d.EndsChain = group, later || isChain && i > 0, last && !isChain
		})
	}
	return result
}

func (l *Library) runningBatchMethod(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "cancelled", "canceled":
		c.Emit(&CancellationCheck{Site: c.Site})
	case "add":
		l.dispatchMembers(c, c.Arg(0), ViaBatch, &Group{Settings: l.placedElsewhere(c), IsRunning: true}, false)
	}
	return nil, true
}

// placedElsewhere gives the settings of a running batch or chain, which was made out of view.
func (l *Library) placedElsewhere(c *program.Call) *program.Object {
	return l.wrapper(c).With(program.Field{Name: "queue", Site: c.Site}, program.Field{Name: "connection", Site: c.Site})
}

// laterLinks is what a job's chain() and allOnQueue() share, in whichever order they come.
type laterLinks struct {
	group *Group
	at    program.Site
}

func (links *laterLinks) Digest() program.Digest { return program.DigestOf("links").Site(links.at) }

// linksOf returns a job's later links, and the job with them.
func linksOf(job *program.Object, at program.Site) (*laterLinks, *program.Object) {
	const field = "chained"
	held, _ := job.Get(field)
	if links, ok := held.(*laterLinks); ok {
		return links, job
	}
	links := &laterLinks{&Group{Settings: program.InstanceOf(job.Class)}, at}
	return links, job.With(program.Field{Name: field, Value: links, Site: at})
}

// chained evaluates $first->chain([...]).
func (l *Library) chained(c *program.Call, first *program.Object) *program.Object {
	links, first := linksOf(first, c.Site)
	l.dispatchMembers(c, c.Arg(0), ViaChain, links.group, true)
	return first
}
