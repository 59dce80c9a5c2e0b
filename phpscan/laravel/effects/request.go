package effects

import (
	"regexp"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Request is a call to an outside service.
type Request struct {
	program.Site
	Client *Client
	// Verb is the HTTP method in lower case, or empty when it is unknown.
	Verb string
	// URL has a program.Hole for each unknown part.
	URL string
	// IsAsync says that a failure rejects a promise, and does not throw here.
	IsAsync bool
	// BodyAsks says that the body is a GraphQL query, a ping or an OAuth sign-in, or calls a remote procedure that reads.
	BodyAsks bool
	// isPrompt says that the body gives a language model something to answer.
	isPrompt bool
	// addressName is what the code calls the URL, such as a property or a config key.
	addressName string
}

// Writes reports whether the request is known to change something.
func (r *Request) Writes() bool {
	return r.Verb == "post" && !r.onlyReads() || r.Verb == "patch" || r.Verb == "put" || r.Verb == "delete"
}

// Repeats reports whether sending the request twice acts twice.
func (r *Request) Repeats() bool {
	return r.Verb == "post" && !r.onlyReads() && !addsToSet().MatchString(r.URL) && !emptiesCache().MatchString(r.URL) || r.Verb == "patch"
}

// addsToSet matches the endpoints of GitHub's API, and of the forges that copy it, that ignore a member which is
// there already. The last word alone says too little: elsewhere a POST to /labels buys postage.
var addsToSet = lazy.Regexp(`repos/.+/(issues|pulls)/.+/(labels|assignees|reactions|requested_reviewers)$`)

// emptiesCache matches the endpoints at which a CDN or a site drops cached pages. The second time, they are gone already.
var emptiesCache = lazy.Regexp(`(?i)/((purge|clear|flush)([_-]?(cache|all))|purge|revalidate|cache/(clear|flush))(/[^/]*)?$`)

var (
	// asksLast end the path of a POST that signs in, queries or pings.
	asksLast = names("token tokens login auth query graphql verify validate ping")
	// asksAnywhere name a service that only works out an answer.
	asksAnywhere = names(`search lookup completions embeddings moderations tokenize scrape render translate summarize summary
		classify predict geocode`)
)

// showsActivity matches the procedures of chat services that show "typing" for a moment.
var showsActivity = lazy.Regexp(`^((send|set|start|stop)_)?typing$|^(send|set)_(presence|chat_action)$`)

// onlyReads recognises the POSTs that change nothing that lasts.
func (r *Request) onlyReads() bool {
	segments := r.segments()
	last := segments[len(segments)-1]
	procedure := last
	if last == program.Hole && len(segments) > 1 {
		procedure = segments[len(segments)-2]
	}
	return r.BodyAsks || r.Client.bodyAsks || asksLast[naming.LastWord(last)] || namesGetter(procedure) ||
		showsActivity().MatchString(naming.Snake(procedure)) ||
		slices.ContainsFunc(segments[max(len(segments)-2, 0):], func(segment string) bool { return asksAnywhere[naming.LastWord(segment)] })
}

// segments splits the URL's path. There is at least one.
func (r *Request) segments() []string {
	path, _, _ := strings.Cut(r.URL, "?")
	if _, afterScheme, isAbsolute := strings.Cut(path, "://"); isAbsolute {
		_, path, _ = strings.Cut(afterScheme, "/")
	}
	return strings.Split(strings.TrimSuffix(path, "/"), "/")
}

// readingVerbs start the name of a remote procedure that changes nothing.
var readingVerbs = names("get find search lookup describe decode")

// namesGetter recognises a remote procedure such as getBalance or FindRoutes, unlike getOrCreateUser.
func namesGetter(name string) bool {
	words := strings.FieldsFunc(naming.Snake(name), func(r rune) bool { return strings.ContainsRune("_.-", r) })
	return len(words) > 0 && readingVerbs[words[0]] && !slices.Contains(words, "or") && !slices.Contains(words, "and")
}

var (
	graphQLQuery = regexp.MustCompile(`^\s*(query\b[^{]*)?\{`)
	// encodedMethod finds the procedure of a JSON-RPC call or of a SOAP envelope.
	encodedMethod = lazy.Regexp(`"method"\s*:\s*"([\w.]+)"|<[\w-]+:Body>\s*<(?:\w+:)?(\w+)`)
	// signInGrants are the OAuth grants that only fetch a token.
	signInGrants = names("client_credentials refresh_token password")
)

// bodyAsks reads a request's body, or Guzzle's options with one.
func bodyAsks(data program.Value) bool {
	body, isArray := data.(*program.Array)
	if !isArray {
		match := encodedMethod().FindStringSubmatch(program.PatternOf(data))
		return match != nil && isReadingProcedure(match[1]+match[2])
	}
	for _, key := range [...]string{"json", "body", "form_params"} {
		if inner, ok := body.Lookup(key); ok && bodyAsks(inner.Value) {
			return true
		}
	}
	query, _ := body.Lookup("query")
	grant, _ := body.Lookup("grant_type")
	return signInGrants[program.PatternOf(grant.Value)] || isReadingProcedure(procedureOf(body)) || isPing(body) || graphQLQuery.MatchString(program.PatternOf(query.Value))
}

// isPing reports whether a body names its kind of message as a ping.
func isPing(body *program.Array) bool {
	return slices.ContainsFunc([]string{"method", "type", "action", "command"}, func(key string) bool {
		entry, _ := body.Lookup(key)
		kind, _ := program.AsString(entry.Value)
		return strings.EqualFold(kind, "ping")
	})
}

func procedureOf(body *program.Array) string {
	method, _ := body.Lookup("method")
	name, _ := program.AsString(method.Value)
	return name
}

// isReadingProcedure recognises getUsers and host.get. A bare GET is an HTTP verb that is sent as data.
func isReadingProcedure(name string) bool {
	return !strings.EqualFold(name, "get") && namesGetter(name[strings.LastIndexByte(name, '.')+1:])
}

// encodedCall keeps the name of a remote procedure in view through json_encode().
func encodedCall(c *program.Call) (program.Value, bool) {
	body, _ := c.Arg(0).(*program.Array)
	if name := procedureOf(body); name != "" {
		return &program.Derived{Pattern: program.Hole + `"method":"` + name + `"` + program.Hole}, true
	}
	return nil, false
}
