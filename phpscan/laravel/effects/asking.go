package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// These match names in lower case, since PHP ignores the case of functions and classes.
var (
	namesReader = lazy.Regexp(`^(get|find|search|lookup|query|select|list($|[^ei])|read($|[^y])|poll|describe|decode|validate|verify|scan|` +
		`translate|transcribe|classify|geocode|calculate|solve)|fetch|validator`)
	namesWriter = lazy.Regexp(`(^|or|and)_?(add|set|edit|pay|start|store|sync)|` +
		`create|save|update|delete|remove|cancel|send|notify|publish|push|upload|submit|register|subscribe|import|export|` +
		`charge|refund|transfer|bill|payment|payout|slack`)
	// namesTransport matches a wrapper round any request, such as getResponse() or sendRequest().
	namesTransport = lazy.Regexp(`^(send|(send|get|make|do|execute|perform)?_?(api|http|curl|post|json)?_?(request|response|http|curl|api|call|client))$`)
	// addressesWriter matches the address of money, of a message or of a hook, whatever the code that posts to it is called.
	addressesWriter = lazy.Regexp(`(?i)hook|callback|/(charges?|transfers?|payouts?|payments?|refunds?|transactions?|orders?|offers?|messages?)(\.json)?/?($|\?)`)
)

var (
	// computingWords start the last part of a path at which a service works out an answer.
	computingWords = names("verify validate scan render generations transcriptions rerank analyze analyse detect ocr solve calculate")
	// asksModel matches the endpoints at which the common APIs of language models and of reports answer.
	asksModel = lazy.Regexp(`(^|v1/)responses$|api\.anthropic\.com/v1/messages$|:((stream)?[gG]enerateContent|embedContent|runReport)($|\?)`)
	// asksStatus matches the last part of a path such as /check-status or /check-stock, but not /check-in or /check-out.
	asksStatus = lazy.Regexp(`(?i)^((check|query)[-_]?status|status[-_]?(check|query)|check[-_][a-z]{5,})$`)
	// namesQuestion matches the last part of a path such as /getUser or /ContactGet.
	namesQuestion = lazy.Regexp(`^[gG]et[A-Z_-]|[a-z](Get|Search|Lookup)$`)
	// rendersPDF matches Gotenberg's routes, and a host or a setting that is named as a PDF service.
	rendersPDF = lazy.Regexp(`(?i)/forms/(chromium|libreoffice|pdfengines)/|://([\w-]+\.)*pdf[\w-]*\.|(^|[._])(pdf_(api|service|server)|gotenberg)`)
)

// SeemsToCompute reports whether a POST's address or body suggests that the service only works out an answer.
func (r *Request) SeemsToCompute() bool {
	segments := r.segments()
	last := segments[len(segments)-1]
	verb, _, _ := strings.Cut(strings.ReplaceAll(naming.Snake(last), "-", "_"), "_")
	return r.Verb == "post" && (r.isPrompt || computingWords[verb] || asksModel().MatchString(r.URL) || asksStatus().MatchString(last) ||
		namesQuestion().MatchString(last) && !namesWriter().MatchString(strings.ToLower(last)) || rendersPDF().MatchString(r.URL) || rendersPDF().MatchString(r.addressName))
}

// isPrompt reads a request's body, or Guzzle's options with one.
func isPrompt(data program.Value) bool {
	body, _ := data.(*program.Array)
	if inner, ok := body.Lookup("json"); ok {
		return isPrompt(inner.Value)
	}
	has := func(key string) bool {
		_, found := body.Lookup(key)
		return found
	}
	return has("model") && slices.ContainsFunc([]string{"prompt", "messages", "input"}, has)
}

// Reader returns the step on the way to a POST whose function is named as a reader, such as fetchRates() or the
// handle() of SearchCatalogue, or nil. The nearest name that says either way decides.
func (r *Request) Reader(visit *program.Visit) *program.Visit {
	if r.Verb != "post" || addressesWriter().MatchString(r.URL) || addressesWriter().MatchString(r.addressName) || r.isAnswerDropped(visit.In) {
		return nil
	}
	for at := visit; at != nil && at.In != nil; at = at.Caller {
		name := at.In.Decl.Name.Key
		isEntry := (name == "handle" || name == "__invoke") && at.In.Owner != nil
		if isEntry {
			name = strings.ToLower(at.In.Owner.ShortName())
		}
		switch {
		case !isEntry && namesTransport().MatchString(name):
		case namesWriter().MatchString(name):
			return nil
		case namesReader().MatchString(name):
			return at
		case isEntry:
			return nil
		}
	}
	return nil
}

// isAnswerDropped tells a reader's report to somebody from its question.
func (r *Request) isAnswerDropped(in *program.Function) bool {
	block, at := blockAt(in.Body(), r.Span)
	if at < 0 {
		return false
	}
	_, isKept := block[at].(*syntax.ExprStmt).X.(*syntax.Assign)
	return !isKept
}
