package library

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

// Types that the tables refer to. Slice stands for any slice type that has no name.
const (
	Context Symbol = "context.Context"
	Slice   Symbol = "[]"
	String  Symbol = "string"
)

// Contexts.
var (
	RootContexts = members("context", "Background TODO WithoutCancel")
	// Cancellations are the names by which code asks whether a context has ended, and Redeliveries those by which it
	// asks whether a message has been tried before. Neither has the name of its type.
	Cancellations = members("context", "Err Canceled")
	Redeliveries  = Set{"amqp.Redelivered"}
	// TimedContexts take a context and a duration.
	TimedContexts = members("context", "WithTimeout WithTimeoutCause")
	// DatedContexts take a context and a time, such as Now made Later by a duration.
	DatedContexts       = members("context", "WithDeadline WithDeadlineCause")
	Later               = Set{"time.Time.Add"}
	Now                 = Set{"time.Now"}
	CancellableContexts = members("context", "WithCancel WithCancelCause")
	// DerivedContexts have the deadline of the context that they take.
	DerivedContexts = join(CancellableContexts, Set{
		"context.WithValue", "os/signal.NotifyContext", "golang.org/x/sync/errgroup.WithContext",
		"go.opentelemetry.io/otel/trace.Tracer.Start", "github.com/rs/zerolog.Logger.WithContext",
		"go.opentelemetry.io/otel/propagation.TextMapPropagator.Extract",
	})
)

// Waiting.
var (
	Sleeps = Set{"time.Sleep"}
	// Timers can cancel a context by hand.
	Timers = members("time", "AfterFunc NewTimer")
	Waits  = join(Sleeps, Timers, Set{"time.After", "golang.org/x/time/rate.Limiter.Wait"})
	// Retriers run a function again after a wait, for as long as it fails.
	Retriers = join(members("backoff", "Retry RetryNotify RetryWithData RetryNotifyWithData"), members("retry", "Do DoWithData DoValue"))
	// Spawns run a function in a goroutine of its own.
	Spawns = Set{"sync.WaitGroup.Go", "golang.org/x/sync/errgroup.Group.Go"}
)

// DurationUnits are the methods that give a duration as a count of some unit.
var DurationUnits = map[Symbol]time.Duration{"time.Duration.Seconds": time.Second, "time.Duration.Milliseconds": time.Millisecond}

// ErrorTests tell whether an error is of one kind.
var ErrorTests = members("errors github.com/pkg/errors", "Is As")

// NewErrors make an error.
var NewErrors = join(members("errors github.com/pkg/errors", "New"), members("fmt github.com/pkg/errors", "Errorf"))

// HTTP requests.
var (
	// HTTPShortcuts carry no context. The functions among them use HTTPDefaultClient.
	HTTPShortcuts = members("http http.Client", "Get Head Post PostForm")
	HTTPDo        = Set{"http.Client.Do"}
	// HTTPBareRequests make a request with no context, and HTTPContextRequests one with the context that they take.
	HTTPBareRequests    = Set{"http.NewRequest"}
	HTTPContextRequests = Set{"http.NewRequestWithContext", "http.Request.WithContext", "http.Request.Clone"}

	// ConnectionDeadlines limit all that is read from a connection, as a dialer may.
	ConnectionDeadlines = members("net.Conn", "SetDeadline SetReadDeadline")

	RestyHooks       = Set{"resty.Client.OnBeforeRequest"}
	RestyTransports  = Set{"resty.Client.SetTransport"}
	RestySends       = members("resty.Request", "Get Head Post Put Patch Delete Options Execute Send")
	RestyNew         = Set{"resty.New"}
	RestyWithClient  = Set{"resty.NewWithClient"}
	RestyTimeouts    = Set{"resty.Client.SetTimeout"}
	RestyContexts    = Set{"resty.Request.SetContext"}
	RestyInnerClient = Set{"resty.Client.GetClient"}
)

// The types and parts of HTTP clients.
const (
	HTTPClient           Symbol = "http.Client"
	HTTPRequest          Symbol = "http.Request"
	RestyClient          Symbol = "resty.Client"
	RestyRequest         Symbol = "resty.Request"
	HTTPDefaultClient    Symbol = "http.DefaultClient"
	HTTPDefaultTransport Symbol = "http.DefaultTransport"
	HTTPTimeout          Symbol = "http.Client.Timeout"
	HTTPTransport        Symbol = "http.Client.Transport"
	HTTPRoundTripper     Symbol = "http.RoundTripper"
	HTTPHeaderTimeout    Symbol = "http.Transport.ResponseHeaderTimeout"
)

// HTTPDialers are the fields of a transport that make its connections.
var HTTPDialers = members("http.Transport", "Dial DialContext DialTLS DialTLSContext")

// HTTPRoundTrip is the method by which a transport sends a request.
const HTTPRoundTrip = "RoundTrip"

// The flow of data.
var (
	// Identities return their first argument, or something that stands for it.
	Identities = join(members("sync", "OnceFunc OnceValue OnceValues"), members("aws", "String Int32 Int64 ToString StringValue"),
		members("sqlx.DB sqlx.Tx", "Rebind"), Set{"sqlx.In", "sqlx.Named", "strings.TrimSpace"})
	// Formats fill their first argument with the others.
	Formats = Set{"fmt.Sprintf"}
	// Encoders return all that their arguments hold, in another form.
	Encoders = join(Formats, members("encoding/json encoding/xml", "Marshal MarshalIndent"), Set{
		"proto.Marshal", "encoding/base64.Encoding.EncodeToString", "encoding/hex.EncodeToString",
		"github.com/vmihailenco/msgpack/v5.Marshal", "github.com/bytedance/sonic.Marshal", "github.com/goccy/go-json.Marshal",
	})
	// Buffers return what one of BufferEncodes wrote, through an encoder that was made on the buffer.
	Buffers       = members("bytes.Buffer", "Bytes String")
	BufferEncodes = members("encoding/json.Encoder encoding/gob.Encoder", "Encode")
	// BufferCopies fill a buffer from a reader, which is their last argument.
	BufferCopies = Set{"io.Copy", "bytes.Buffer.ReadFrom"}
	// Sizes tell how long a file or a body is before it is read.
	Sizes = Set{"io/fs.FileInfo.Size", "mime/multipart.FileHeader.Size", "http.Request.ContentLength", "http.Response.ContentLength"}
	// CommandLine give the text of a flag or an argument.
	CommandLine = join(members("flag flag.FlagSet", "String StringVar Arg"), members("pflag pflag.FlagSet", "String StringP StringVar StringVarP GetString"),
		members("cli.Context cli.Command", "String"))
	FileReads = Set{"os.ReadFile", "io/ioutil.ReadFile"}
	// StreamReads load all of a reader, which is large when it is one of Bodies or comes from one of Opens.
	StreamReads = Set{"io.ReadAll", "io/ioutil.ReadAll"}
	Bodies      = Set{"http.Request.Body", "http.Response.Body"}
	BodyLimits  = Set{"http.MaxBytesReader"}
	Opens       = Set{"os.Open", "os.OpenFile", "http.Request.FormFile", "mime/multipart.FileHeader.Open"}
)

// Work.
var (
	// Outside are the packages, besides the queues, whose fallible calls reach outside the process.
	Outside = Set{"sql", "sqlx", "pgx", "pgxpool", "gorm", "bun", "mongo", "ent", "http", "resty", "net", "net/smtp", "os/exec"}
	// FileWork are the calls of package os that count as work.
	FileWork = members("os", "WriteFile ReadFile Create Open OpenFile Rename")
)

// Decodes reports whether a call decodes input, so that its failure means a payload can never be handled.
func Decodes(callee Symbol) bool {
	return hasWord(callee.Name(), "unmarshal", "decode", "parse", "atoi", "validate") || hasWord(callee.Owner().Name(), "validate", "validator")
}

// IsCommand reports whether a function is named like one that is called for its effect, whatever it returns.
func IsCommand(name string) bool {
	return hasWord(name, "exec", "insert", "upsert", "create", "update", "save", "delete", "send", "post", "publish", "enqueue")
}

// IsRemoteCommand reports whether a method is named like one by which a client acts on another service, as
// Dialer.DialAndSend and Conn.WriteJSON are.
func IsRemoteCommand(method Symbol) bool {
	return hasWord(method.Owner().Name(), "client", "conn", "connection", "dialer", "api") &&
		(IsCommand(method.Name()) || hasWord(method.Name(), "write", "upload", "put"))
}

// IsRead reports whether a function is named like one that only reads.
func IsRead(name string) bool {
	return hasWord(name, "find", "get", "list", "load", "one", "all", "count", "exists") && !IsCommand(name) &&
		!hasWord(name, "or", "and", "next")
}

// IsExit reports whether a function is named like one that ends the process.
func IsExit(name string) bool {
	return hasWord(name, "exit", "fatal", "fatalf", "fatalln", "fatalw", "panic", "panicf", "panicln", "panicw")
}

// IsSending reports whether a function is named for sending a message.
func IsSending(name string) bool { return hasWord(name, "publish", "send", "emit") }

// IsWait reports whether a function is named like a pause.
func IsWait(name string) bool { return hasWord(name, "sleep", "wait", "backoff", "pause", "delay") }

// IsRetrying reports whether a function is named for trying again, or for telling whether that can help.
func IsRetrying(name string) bool {
	return hasWord(name, "retry", "retries", "retrying", "retryable", "retriable", "requeue", "transient", "temporary", "recoverable") &&
		!hasWord(name, "no", "non", "not")
}

// IsThrottle reports whether a method waits for its turn at a rate limiter or a semaphore.
func IsThrottle(method Symbol) bool {
	return hasWord(method.Name(), "take", "acquire", "wait") &&
		hasWord(method.Owner().Name(), "limiter", "semaphore", "weighted", "throttle", "throttler")
}

// IsTryLock reports whether a function is named like one that fails when another worker has the lock.
func IsTryLock(name string) bool { return hasWord(name, "try") && hasWord(name, "lock", "acquire") }

// IsTestHelper reports whether a function is named for tests, or takes one.
func IsTestHelper(name string, params Set) bool {
	return hasWord(name, "test", "tests", "testing") || slices.ContainsFunc(params, members("testing", "T B TB").Has)
}

// IsShutdown reports whether a flag, or the method that reads it, is named for a process that is stopping.
func IsShutdown(name string) bool {
	return hasWord(name, "shutdown", "shutting", "stopping", "stopped", "draining", "closing", "terminating")
}

// IsChore reports whether a function is named like housekeeping, whose failure is no failure of the job.
func IsChore(name string) bool {
	return hasWord(name, "close", "rollback", "log", "logf", "debug", "debugf", "warn", "warnf", "infof", "errorf",
		"metric", "metrics", "trace", "span", "unlock", "cleanup")
}

// IsLogLevel reports whether a function is named like a logger's method for one level, such as Error or InfoContext.
func IsLogLevel(name string) bool {
	for _, level := range []string{"Debug", "Info", "Warning", "Warn", "Error"} {
		if form, ok := strings.CutPrefix(name, level); ok {
			return slices.Contains([]string{"", "f", "w", "ln", "Context", "Ctx"}, form)
		}
	}
	return false
}

// IsCheck reports whether a function is named like the decoding or checking of input.
func IsCheck(name string) bool {
	return hasWord(name, "decode", "unmarshal", "deserialize", "parse", "validate", "check", "verify", "bind", "extract",
		"encode", "marshal", "serialize", "convert", "new", "from", "err")
}

func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(Words(name), func(word string) bool { return slices.Contains(words, word) })
}

// Words splits a Go or SQL name into lower-case words: "HTTPJobID" gives http, job, id.
func Words(name string) []string {
	runes := []rune(name)
	var spaced strings.Builder
	for i, r := range runes {
		endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || endsAcronym) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
