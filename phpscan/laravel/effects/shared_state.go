package effects

import (
	"math"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// What a SettingChange alters.
const (
	Config          = "config"
	Locale          = "locale"
	MemoryLimit     = "memory limit"
	StreamTimeout   = "streams' default timeout"
	SharedRequest   = "request"
	dateLocale      = "date locale"
	systemLocale    = "locale of PHP's own functions"
	workingFolder   = "working directory"
	defaultDatabase = "default database connection"
	timeZone        = "time zone"
	binding         = "container"
	SignedInUser    = "signed-in user"
	modelDispatcher = "dispatcher of model events"
	MassAssignment  = "guard against mass assignment"
	foreignKeys     = "connection's foreign key checks"
	testClock       = "clock"
	rootURL         = "root URL"
	GlobalScopes    = "list of global scopes"
	soleRecipient   = "mailer's recipient"
	soleSender      = "mailer's sender"
)

func setConfig(c *program.Call) {
	if c.Arg(0) == program.Value(wholeConfig) {
		c.Emit(&SettingChange{Site: c.Site, What: Config, Restores: true})
		return
	}
	entries := []program.Entry{{Key: program.PatternOf(c.Arg(0)), Value: c.Arg(1)}}
	if array, ok := c.Arg(0).(*program.Array); ok {
		entries = array.Entries
		if array.IsOpen {
			rest := program.Entry{Value: array.Rest}
			if _, isLiteral := c.Args[0].Expr.(*syntax.Array); isLiteral {
				rest.Key = array.RestKey
			}
			entries = append(slices.Clip(entries), rest)
		}
	}
	for _, entry := range entries {
		key := strings.ReplaceAll(entry.Key, program.Hole, "*")
		c.Emit(&SettingChange{Site: c.Site, What: Config, Key: strings.TrimPrefix(key, "*"), Restores: isFromSettings(entry.Value)})
	}
}

// ownEntry matches a key with a part such as tenant_*, which is a fixed prefix and a value from the run.
var ownEntry = lazy.Regexp(`\.(connections|mailers|disks|stores|channels|providers)\.[\w-]+\*(\.|$)`)

// AddsOwnEntry reports whether a change defines a connection, a mailer or their like under a name that the job makes
// up. A later job does not come upon it by chance.
func (s *SettingChange) AddsOwnEntry() bool { return s.What == Config && ownEntry().MatchString(s.Key) }

// isFromSettings reports whether a value was read from the config, and so is the same for every job.
func isFromSettings(v program.Value) bool {
	if scalar, ok := v.(*program.Scalar); ok {
		return scalar.Certainty == program.Configured
	}
	if array, ok := v.(*program.Array); ok && len(array.Entries) > 0 {
		file := array.Entries[0].Site.File
		return file != nil && len(file.Outline.Classes) == 0
	}
	_, ok := v.(Setting)
	return ok
}

func change(c *program.Call, what string) (program.Value, bool) {
	// A fixed time zone or connection is how code gets back to normal.
	_, isFixed := c.Arg(0).(*program.Scalar)
	var value string
	if (what == Locale || what == dateLocale) && program.IsFixed(c.Arg(0)) {
		value = program.PatternOf(c.Arg(0))
	}
	c.Emit(&SettingChange{
		Site: c.Site, What: what, locale: value,
		Restores: isFromSettings(c.Arg(0)) || isFixed && (what == timeZone || what == defaultDatabase),
	})
	return nil, true
}

// SetsDefault reports whether a change sets the locale that the app boots with.
func (l *Library) SetsDefault(change *SettingChange) bool {
	if change.locale == "" {
		return false
	}
	configured, _ := l.settings.Get("app.locale").Text("")
	return change.locale == configured
}

var (
	requestWriters = names("merge mergeIfMissing replace add set")
	signsIn        = names("login loginUsingId onceUsingId setUser")
	signsOut       = names("logout forgetUser forgetGuards")
)

func sharedStateMethod(c *program.Call) (program.Value, bool) {
	switch name := c.Name.Key; {
	case name == "setlocale":
		return change(c, Locale)
	case name == "getlocale" || name == "currentlocale" || name == "locale" || name == "getfallbacklocale":
		return Setting{Key: "app.locale"}, true
	case c.Recv == program.Value(urlGenerator) && (name == "forcerooturl" || name == "useorigin"):
		return override(c, rootURL, c.Arg(0))
	case c.Recv == program.Value(schema) && (name == "disableforeignkeyconstraints" || name == "enableforeignkeyconstraints"):
		return toggle(c, foreignKeys, name == "enableforeignkeyconstraints")
	case c.Recv == program.Value(auth) && name == "guard":
		return auth, true
	case c.Recv == program.Value(auth) && (signsIn[name] || signsOut[name]):
		return toggle(c, SignedInUser, signsOut[name])
	case c.Recv == program.Value(request) && (requestWriters[name] || name == "remove"):
		return toggle(c, SharedRequest, name == "remove")
	}
	return nil, false
}

func sharedStateFunction(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "date_default_timezone_set":
		return change(c, timeZone)
	case "setlocale":
		return override(c, systemLocale, c.Arg(1))
	case "chdir":
		return override(c, workingFolder, c.Arg(0))
	case "set_time_limit":
		setTimeLimit(c, c.Arg(0))
	case "ini_set":
		if option, _ := program.AsString(c.Arg(0)); option == "max_execution_time" {
			setTimeLimit(c, c.Arg(1))
		} else if option == "memory_limit" {
			// A job that raises it does its successors no harm.
			toggle(c, MemoryLimit, true)
		} else if seconds, isKnown := program.AsNumber(c.Arg(1)); option == "default_socket_timeout" && (!isKnown || seconds > 0) {
			toggle(c, StreamTimeout, true)
		}
	case "stream_context_set_default":
		if streamContext(c).Limit > LimitUnset {
			return toggle(c, StreamTimeout, true)
		}
	case "date_default_timezone_get":
		return Setting{Key: "app.timezone"}, true
	}
	return nil, false
}

func setTimeLimit(c *program.Call, v program.Value) {
	if seconds, isKnown := program.AsNumber(v); isKnown {
		c.Emit(&TimeLimit{Site: c.Site, Seconds: int(min(max(seconds, 0), math.MaxInt32))})
	}
}
