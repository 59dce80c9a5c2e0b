package effects

import (
	"strings"

	"github.com/queuelint/queuelint/internal/naming"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

func curlFunction(c *program.Call) (program.Value, bool) {
	handle, isHandle := program.As[*Client](c.Arg(0))
	switch name := c.Name.Key; {
	case name == "curl_init":
		return &Client{Kind: Curl, Limit: LimitUnset, Made: c.Site, verb: "get", url: program.PatternOf(c.Arg(0))}, true
	case name == "curl_exec" && !isHandle:
		c.Emit(&Request{Site: c.Site, Client: &Client{Kind: Curl, Limit: LimitUnknown}})
	case name == "curl_exec":
		c.Emit(&Request{Site: c.Site, Client: handle, Verb: handle.verb, URL: handle.url})
	case name == "curl_setopt" && isHandle && len(c.Args) == 3:
		var options program.Value
		if key, ok := c.Arg(1).(*program.Scalar); ok {
			options = (&program.Array{}).With(program.Entry{Key: key.Text(), Value: c.Arg(2), Site: c.Args[1].Site})
		}
		c.SetArg(0, handle.withCurlOptions(options))
	case name == "curl_setopt_array" && isHandle:
		c.SetArg(0, handle.withCurlOptions(c.Arg(1)))
	case name == "curl_multi_add_handle":
		if added, ok := program.As[*Client](c.Arg(1)); ok {
			c.Emit(&Request{Site: c.Site, Client: added, Verb: added.verb, URL: added.url, IsAsync: true})
		}
	case name == "curl_copy_handle":
		return c.Arg(0), true
	}
	return nil, true
}

func (h *Client) withCurlOptions(options program.Value) *Client {
	out := h.configured(options)
	array, _ := options.(*program.Array)
	if entry, ok := array.Lookup("CURLOPT_URL"); ok {
		out.url = program.SharedPattern(entry.Value)
	}
	_, posts := array.Lookup("CURLOPT_POST")
	fields, hasFields := array.Lookup("CURLOPT_POSTFIELDS")
	if hasFields {
		out.bodyAsks = bodyAsks(fields.Value)
	}
	if (posts || hasFields) && out.verb == "get" {
		out.verb = "post"
	}
	if entry, ok := array.Lookup("CURLOPT_CUSTOMREQUEST"); ok {
		verb, _ := program.AsString(entry.Value)
		out.verb = strings.ToLower(verb)
	}
	return out
}

// contextAt gives the position of each stream function's context argument.
var contextAt = map[string]int{
	"file_get_contents": 2, "fopen": 3, "file": 2, "copy": 2, "readfile": 2, "get_headers": 2, "getimagesize": -1, "simplexml_load_file": -1,
}

func (l *Library) streamFunction(c *program.Call) (program.Value, bool) {
	name := c.Name.Key
	switch name {
	case "stream_context_create":
		return streamContext(c), true
	case "stream_context_set_option", "stream_context_set_options":
		if context, ok := c.Arg(0).(*Client); ok {
			changed := *context
			changed.Limit = max(changed.Limit, LimitUnknown)
			c.SetArg(0, &changed)
		}
		return nil, true
	case "stream_get_contents":
		return &Bulk{What: FileContents, Site: c.Site}, true
	}
	position, opens := contextAt[name]
	if !opens || len(c.Args) == 0 {
		return nil, false
	}
	client := &Client{Kind: Stream, Limit: LimitUnset, verb: "get"}
	if context, given := c.Param(max(position, 0), "context"); given && position > 0 && !program.IsNull(context.Value) {
		var known bool
		if client, known = context.Value.(*Client); !known {
			client = &Client{Kind: Stream, Limit: LimitUnknown}
		}
	}
	if client.isForHTTP || isURL(c.Args[0]) && !isKnownLocal(c) {
		c.Emit(&Request{Site: c.Site, Client: client, Verb: client.verb, URL: program.SharedPattern(c.Arg(0))})
	}
	if name != "file_get_contents" && name != "file" {
		return nil, true
	}
	if path, _ := program.AsString(c.Arg(0)); path == "php://input" {
		return &Bulk{What: WholeRequest, Site: c.Site}, true
	}
	return &Bulk{What: FileContents, Site: c.Site}, true
}

// streamContext takes http.timeout as a limit. It is an idle one, but streams offer no other.
func streamContext(c *program.Call) *Client {
	client := &Client{Kind: Stream, Limit: LimitUnset, Made: c.Site, verb: "get"}
	options, known := c.Arg(0).(*program.Array)
	if len(c.Args) > 0 && (!known || options.IsOpen) {
		client.Limit = LimitUnknown
	}
	wrapper, given := options.Lookup("http")
	client.isForHTTP = given
	http, known := wrapper.Value.(*program.Array)
	if given && (!known || http.IsOpen) {
		client.Limit = LimitUnknown
	}
	if _, ok := http.Lookup("timeout"); ok {
		client.Limit = LimitSet
	}
	if method, ok := http.Lookup("method"); ok {
		client.verb = strings.ToLower(program.PatternOf(method.Value))
	}
	return client
}

// localPath is a path on this machine, whatever the variable that holds it is called.
var localPath = &program.Derived{Pattern: "/" + program.Hole}

var urlWords = names("url endpoint")

// isURL looks for evidence that a stream is remote: its text, or a name along the way.
func isURL(arg program.Arg) bool {
	for _, option := range program.Options(arg.Value) {
		text := strings.ToLower(program.PatternOf(option))
		if strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "ftp://") {
			return true
		}
		if text != "" && !strings.HasPrefix(text, program.Hole) {
			return false
		}
	}
	if urlWords[naming.LastWord(writtenName(arg.Expr))] {
		return true
	}
	switch fact := arg.Value.(type) {
	case Column:
		return urlWords[naming.LastWord(fact.Name)]
	case Argument:
		return urlWords[naming.LastWord(fact.Name)]
	case Setting:
		return urlWords[naming.LastWord(fact.Key)]
	}
	return false
}

// fileTests are false for every http address.
var fileTests = names("file_exists is_file is_readable")

// isKnownLocal reports whether the function has found a stream's address to be a file, or to be no URL.
func isKnownLocal(c *program.Call) bool {
	// A script may put a host in front of what it found to be no URL.
	return strings.HasPrefix(program.PatternOf(c.Arg(0)), program.Hole) && c.HasEstablished(func(part syntax.Expr, outcome bool) bool {
		var name string
		var args []syntax.Arg
		switch test := part.(type) {
		case *syntax.Call:
			name, args = test.FunctionName(), test.Args
		case *syntax.StaticCall:
			name, args = test.Name.Key, test.Args
		}
		if len(args) == 0 || !samePath(args[0].Value, c.Args[0].Expr) {
			return false
		}
		if outcome {
			return fileTests[name]
		}
		return name == "isurl" || len(args) == 2 && testsForURL(name, args[1].Value)
	})
}

func testsForURL(function string, against syntax.Expr) bool {
	switch against := against.(type) {
	case *syntax.ConstRef:
		return function == "filter_var" && strings.HasSuffix(against.Name, "FILTER_VALIDATE_URL")
	case *syntax.String:
		return (function == "str_starts_with" || function == "startswith") && against.Value == "http"
	}
	return false
}
