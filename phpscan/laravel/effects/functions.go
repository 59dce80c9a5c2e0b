package effects

import (
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
)

var (
	freshFunctions = names("uuid uuid7 orderedUuid ulid random uniqid time microtime hrtime rand mt_rand random_int random_bytes")
	uniqueIDs      = names("uuid uuid1 uuid2 uuid4 uuid6 uuid7 orderedUuid ulid uniqid")
	// carriers return their first argument in another form of about the same size.
	carriers = names(`json_encode json_decode base64_encode base64_decode serialize unserialize gzcompress gzencode gzdeflate
		trim utf8_encode mb_convert_encoding array_values array_filter array_unique array_merge iterator_to_array encrypt`)
	serviceHelpers = map[string]service{"auth": auth, "url": urlGenerator, "cache": cache, "config": config, "request": request, "app": container}
)

func (l *Library) function(c *program.Call) (program.Value, bool) {
	// thecodingmachine/safe wraps PHP's functions under their own names.
	c.Name.Key = strings.TrimPrefix(c.Name.Key, `safe\`)
	name := c.Name.Key
	if s, ok := serviceHelpers[name]; ok && len(c.Args) == 0 {
		return s, true
	}
	if rows, ok := c.Arg(0).(*Rows); ok && name == "iterator_to_array" {
		return rows.gathered(c), true
	}
	if carriers[name] {
		switch v := c.Arg(0).(type) {
		case *Bulk, *Rows:
			c.InvokeClosures(l.Interpreter.Element(v))
			return v, true
		}
	}
	if freshFunctions[name] {
		return Fresh{IsUnique: uniqueIDs[name]}, true
	}
	if strings.HasPrefix(name, "curl_") {
		return curlFunction(c)
	}
	if v, ok := l.dispatchFunction(c); ok {
		return v, true
	}
	if v, ok := l.streamFunction(c); ok {
		return v, true
	}
	if v, ok := changesFunction(c); ok {
		return v, true
	}
	if v, ok := passingFunction(c); ok {
		return v, true
	}
	switch name {
	case "config":
		if _, sets := c.Arg(0).(*program.Array); sets || c.Arg(0) == program.Value(wholeConfig) {
			setConfig(c)
			return nil, true
		}
		return l.readConfig(c), true
	case "env", "getenv":
		return l.readEnv(c), true
	case "app", "resolve":
		return l.resolve(c, c.Arg(0), c.Arg(1)), true
	case "collect":
		return l.collect(c, false), true
	case "data_get":
		return getByPath(c), true
	case "head", "last":
		return l.Interpreter.Element(c.Arg(0)), true
	case "data_set", "data_fill":
		return setByPath(c), true
	case "now", "today":
		return &Moment{IsKnown: name == "now"}, true
	case "public_path", "storage_path", "base_path", "resource_path", "app_path", "database_path", "tempnam", "realpath":
		return localPath, true
	case "explode", "array_map", "preg_split":
		if bulk, ok := c.Arg(1).(*Bulk); ok {
			c.InvokeClosures()
			return bulk, true
		}
	case "cache":
		if _, stores := c.Arg(0).(*program.Array); stores {
			c.Emit(&CacheWrite{Site: c.Site})
		}
		return Cached{Key: keyStem(c)}, true
	case "function_exists", "extension_loaded":
		// Laravel's server requirements include cURL, so a fallback for its absence never runs.
		if asked, _ := program.AsString(c.Arg(0)); asked == "curl_init" || asked == "curl_version" || asked == "curl" {
			return program.BoolValue(true), true
		}
	case "in_array":
		return isListed(c)
	case "json_encode":
		return encodedCall(c)
	case "mail":
		c.Emit(&Send{Site: c.Site})
		return nil, true
	case "defer", "register_shutdown_function":
		l.runLater(c)
		return nil, true
	}
	return sharedStateFunction(c)
}

// passingFunction evaluates the helpers that hand a value or control on.
func passingFunction(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "tap":
		if len(c.Args) < 2 {
			return c.Arg(0), true
		}
		return c.Invoke(c.Arg(1), c.Site, c.Arg(0)).Subject, true
	case "with", "optional", "transform":
		if len(c.Args) < 2 {
			return c.Arg(0), true
		}
		return c.Invoke(c.Arg(1), c.Site, c.Arg(0)).Result, true
	case "value", "once", "retry":
		if _, ok := c.Arg(0).(*program.Closure); !ok && c.Name.Key == "value" {
			return c.Arg(0), true
		}
		return c.InvokeClosures(), true
	case "when":
		var v program.Value
		c.Under(c.Arg(0), func() { v = c.InvokeClosures() })
		return program.Doubted(v), true
	case "rescue":
		var v program.Value
		c.Within(program.InTry, nil, func() { v = c.Invoke(c.Arg(0), c.Site).Result })
		return program.Doubted(v), true
	case "throw_if", "throw_unless", "abort_if", "abort_unless":
		c.Guard(c.Arg(0))
		c.Assume(strings.HasSuffix(c.Name.Key, "unless"))
		c.Throw()
		return nil, true
	case "abort":
		c.Throw()
		return nil, true
	}
	return nil, false
}

func (l *Library) readEnv(c *program.Call) program.Value {
	v, _ := l.settings.Call(c)
	if name, ok := program.AsString(c.Arg(0)); ok && isPlaceholder(v) {
		return Setting{Key: name}
	}
	return v
}

// isPlaceholder reports whether a setting is unknown, null or left blank.
func isPlaceholder(v program.Value) bool {
	text, isText := program.AsString(v)
	return v == nil || program.IsNull(v) || isText && text == ""
}

// readConfig gives a value that is not in view as a fact, since a deployment usually supplies it.
func (l *Library) readConfig(c *program.Call) program.Value {
	key, known := program.AsString(c.Arg(0))
	if !known {
		return Setting{}
	}
	fallback := c.Arg(1)
	if len(c.Args) < 2 {
		fallback = program.NullValue()
	}
	if v := l.settings.Read(key, fallback); !isPlaceholder(v) {
		return v
	}
	// A class that a package lets its user replace is most often left as it is.
	if class, ok := program.AsString(fallback); ok && l.program.Named(class).IsConcrete() {
		return fallback
	}
	return Setting{Key: key}
}

// wholeConfig is a copy of all settings, which code takes to put them back.
var wholeConfig = Setting{Key: "*"}

func (l *Library) configMethod(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "get", "string", "integer", "boolean", "array", "float", "offsetget":
		return l.readConfig(c), true
	case "all":
		return wholeConfig, true
	case "set", "push", "prepend", "offsetset":
		setConfig(c)
		return nil, true
	case "offsetunset":
		key, _ := program.AsString(c.Arg(0))
		c.Emit(&SettingChange{Site: c.Site, What: Config, Key: key, Restores: true})
		return nil, true
	}
	return nil, false
}

// runLater walks a call's closures apart from the caller, since something else runs them.
func (l *Library) runLater(c *program.Call, args ...program.Value) {
	for _, v := range c.Values() {
		if closure, ok := v.(*program.Closure); ok {
			l.Interpreter.RunClosure(closure, args...)
		}
	}
}
