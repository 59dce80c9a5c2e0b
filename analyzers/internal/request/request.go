// Package request recognises the calls that send an HTTP request, and finds what limits its time.
package request

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// Request is what is known of one request.
type Request struct {
	// Clients are the places where its client may have been made, and Timeouts the limits that were set on it.
	Clients       []flow.Place
	Timeouts      []flow.Setting
	ClientUnknown bool

	scope flow.Scope
	// contexts are those that it may carry. There are none if it carries no context.
	contexts       []flow.Value
	contextUnknown bool
}

// At returns the request that a call sends.
func At(site flow.Site) (Request, bool) {
	if !site.Is(library.HTTPShortcuts) && !site.Is(library.HTTPDo) && !site.Is(library.RestySends) {
		return Request{}, false
	}
	r := Request{scope: site.Frame.Scope()}
	switch {
	case site.Is(library.HTTPShortcuts) && site.Callee.Owner() != library.HTTPClient:
		r.addDefaultClient()
	case site.Is(library.HTTPShortcuts):
		r.addClient(site.Receiver())
	case site.Is(library.HTTPDo):
		r.addClient(site.Receiver())
		r.addRequest(site.Arg(0))
		for _, replacement := range replacements(site) {
			r.addRequest(replacement)
		}
	default:
		r.addResty(site)
	}
	return r, true
}

// addDefaultClient adds what the program has done to http.DefaultClient.
func (r *Request) addDefaultClient() {
	r.ClientUnknown = r.ClientUnknown || limitsDefaultTransport(r.scope, maxLayers)
	for _, replacement := range r.scope.Settings(library.HTTPDefaultClient) {
		if !slices.ContainsFunc(replacement.Value.Origins(), isDefaultClient) {
			r.addClient(replacement.Value)
		}
	}
	for _, setting := range r.scope.Settings(library.HTTPTimeout) {
		if slices.ContainsFunc(setting.Holder.Origins(), isDefaultClient) {
			r.addTimeout(setting)
		}
	}
}

func isDefaultClient(origin flow.Value) bool {
	return origin.Kind == summary.Global && origin.Name == library.HTTPDefaultClient
}

func (r *Request) addClient(client flow.Value) {
	for _, origin := range client.Origins() {
		switch {
		case isDefaultClient(origin):
			r.addDefaultClient()
		case origin.Makes(library.HTTPClient):
			r.Clients = append(r.Clients, origin.Place())
			r.addLimits(origin)
		default:
			r.ClientUnknown = true
		}
	}
}

func (r *Request) addLimits(client flow.Value) {
	timeouts, _ := client.Field(library.HTTPTimeout)
	for _, timeout := range timeouts {
		if r.scope.Has(timeout.Place.Package) {
			r.addTimeout(timeout)
		}
	}
	transports, _ := client.Field(library.HTTPTransport)
	r.ClientUnknown = r.ClientUnknown || len(transports) == 0 && limitsDefaultTransport(r.scope, maxLayers)
	for _, transport := range transports {
		r.ClientUnknown = r.ClientUnknown || setsLimit(r.scope, transport.Value, maxLayers)
	}
}

func (r *Request) addTimeout(setting flow.Setting) {
	if !setting.Value.IsZero() {
		r.Timeouts = append(r.Timeouts, setting)
	}
}

func (r *Request) addRequest(request flow.Value) {
	for _, origin := range request.Origins() {
		switch {
		case origin.From(library.HTTPContextRequests):
			r.contexts = append(r.contexts, origin.Site().Arg(0))
		case !origin.From(library.HTTPBareRequests) && origin.Kind != summary.Object:
			r.contextUnknown = true
		}
	}
}

func (r *Request) addResty(send flow.Site) {
	chain := send.Receiver().Chain(func(site flow.Site) bool {
		return site.Callee.Owner() == library.RestyRequest && !site.Is(library.RestySends)
	})
	chain.AddChanges(send.Frame)
	for _, link := range chain.Links {
		if link.Is(library.RestyContexts) {
			r.contexts = append(r.contexts, link.Arg(0))
		}
	}
	for _, root := range chain.Roots {
		r.addRestyClient(root)
	}
}

func (r *Request) addRestyClient(client flow.Value) {
	chain := client.Chain(isRestyLink)
	for _, root := range chain.Roots {
		switch {
		case root.From(library.RestyNew):
			r.Clients = append(r.Clients, root.Site().Place())
		case root.From(library.RestyWithClient):
			r.addClient(root.Site().Arg(0))
		default:
			r.ClientUnknown = true
		}
	}
	// A client lives long, and may be given its timeout anywhere.
	isThisClient := func(site flow.Site) bool {
		return slices.ContainsFunc(site.Receiver().Chain(isRestyLink).Roots, func(root flow.Value) bool {
			return root.IsUntraced() || slices.ContainsFunc(chain.Roots, root.Same)
		})
	}
	for _, site := range r.scope.Calls(library.RestyTimeouts) {
		if isThisClient(site) {
			r.addTimeout(site.Setting())
		}
	}
	r.ClientUnknown = r.ClientUnknown || slices.ContainsFunc(r.scope.Calls(library.RestyInnerClient), isThisClient) ||
		slices.ContainsFunc(r.scope.Calls(library.RestyTransports), func(site flow.Site) bool {
			return isThisClient(site) && setsLimit(r.scope, site.Arg(0), maxLayers)
		}) ||
		slices.ContainsFunc(r.scope.Calls(library.RestyHooks), func(site flow.Site) bool {
			return isThisClient(site) && callsAny(site.Arg(0).Functions(), deadlines)
		})
}

func isRestyLink(site flow.Site) bool {
	return site.Callee.Owner() == library.RestyClient
}

// HasNoDeadline reports whether the request surely carries no context that expires.
func (r *Request) HasNoDeadline(handler *flow.Handler) bool {
	return !r.contextUnknown && !slices.ContainsFunc(r.contexts, func(ctx flow.Value) bool { return !neverExpires(handler, ctx) })
}

// TakesNoContext reports whether the request carries no context, so that no caller's deadline can limit it.
func (r *Request) TakesNoContext() bool { return len(r.contexts) == 0 && !r.contextUnknown }
