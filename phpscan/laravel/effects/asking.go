package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// These match names in lower case, since PHP ignores the case of functions and classes.
var (
	namesReader = lazy.Regexp(`^(get|find|search|lookup|query|list($|[^e])|read($|[^y])|poll|describe|decode|validate|verify|scan|` +
		`translate|transcribe|classify|geocode|calculate|solve)|fetch|validator`)
	namesWriter = lazy.Regexp(`(^|or|and)_?(add|set|edit|pay|start|store|sync)|` +
		`create|save|update|delete|remove|cancel|send|notify|publish|push|upload|submit|register|subscribe|charge|refund|import|export`)
	// namesTransport matches a wrapper round any request, such as getResponse() or sendRequest().
	namesTransport = lazy.Regexp(`^send$|(request|response|result|http|curl|api|call|client)$`)
)

var (
	// computingWords start the last part of a path at which a service works out an answer.
	computingWords = names("verify validate scan render generations transcriptions rerank analyze analyse detect ocr solve calculate")
	// asksModel matches the endpoints at which the common APIs of language models and of reports answer.
	asksModel = lazy.Regexp(`(^|v1/)responses$|api\.anthropic\.com/v1/messages$|:((stream)?[gG]enerateContent|embedContent|runReport)($|\?)`)
)

// SeemsToCompute reports whether a POST's address or body suggests that the service only works out an answer.
func (r *Request) SeemsToCompute() bool {
	segments := r.segments()
	verb, _, _ := strings.Cut(strings.ReplaceAll(snake(segments[len(segments)-1]), "-", "_"), "_")
	return r.Verb == "post" && (r.isPrompt || computingWords[verb] || asksModel().MatchString(r.URL))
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
	if r.Verb != "post" || strings.Contains(r.URL, "hook") {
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
			// A job that reads may also report, and then it drops the answer.
			if isEntry && at == visit && r.isAnswerDropped(at.In) {
				return nil
			}
			return at
		case isEntry:
			return nil
		}
	}
	return nil
}

func (r *Request) isAnswerDropped(in *program.Function) bool {
	block, at := blockAt(in.Body(), r.Span)
	if at < 0 {
		return false
	}
	_, isKept := block[at].(*syntax.ExprStmt).X.(*syntax.Assign)
	return !isKept
}
