package effects

import (
	"slices"
	"strconv"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Moment is a time or an interval, as seconds from now.
type Moment struct {
	Seconds float64
	IsKnown bool
}

// Digest implements program.Value.
func (m *Moment) Digest() program.Digest {
	return program.DigestOf("moment").Flag(m.IsKnown).Mix(program.Digest(int64(m.Seconds)))
}

// SecondsOf returns the length of a delay or a lifetime, given as a number, a time or an interval.
func SecondsOf(v program.Value) (float64, bool) {
	if moment, ok := v.(*Moment); ok {
		return moment.Seconds, moment.IsKnown
	}
	return program.AsNumber(v)
}

var (
	clockClasses = names(`carbon\carbon carbon\carbonimmutable illuminate\support\carbon carbon\carboninterval
		datetime datetimeimmutable dateinterval`)
	unitSeconds = map[string]float64{
		"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400, "month": 30 * 86400, "year": 365 * 86400,
	}
	isoDuration = lazy.Regexp(`^P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$`)
)

func isClock(key string) bool { return clockClasses[key] }

var carbonDates = names(`carbon\carbon carbon\carbonimmutable illuminate\support\carbon`)

// IsCarbonDate reports whether a class inherits Carbon's __serialize(), which keeps only the date and its zone.
func IsCarbonDate(class *program.Class) bool {
	return slices.ContainsFunc(class.Parents(), func(parent *program.Class) bool { return carbonDates[parent.Name.Key] })
}

func clockStatic(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "now":
		return &Moment{IsKnown: true}, true
	case "setlocale":
		return change(c, dateLocale)
	case "parse":
		if date, ok := c.Arg(0).(Column); ok {
			return date, true
		}
	case "settestnow":
		return override(c, testClock, c.Arg(0))
	case "getlocale":
		return Setting{Key: "app.locale"}, true
	}
	if _, isUnit := unitSeconds[strings.TrimSuffix(c.Name.Key, "s")]; isUnit {
		return (&Moment{IsKnown: true}).shifted(c.Name.Key, c, 1), true
	}
	return program.Derive(c.Values()...), true
}

func newClock(c *program.Call) program.Value {
	if len(c.Args) == 0 {
		return &Moment{IsKnown: true}
	}
	text, _ := program.AsString(c.Arg(0))
	parts := isoDuration().FindStringSubmatch(text)
	if parts == nil {
		return program.Derive(c.Arg(0))
	}
	moment := &Moment{IsKnown: true}
	for i, unit := range [...]string{"day", "hour", "minute", "second"} {
		count, _ := strconv.ParseFloat(parts[i+1], 64)
		moment.Seconds += count * unitSeconds[unit]
	}
	return moment
}

func (m *Moment) call(_ *Library, c *program.Call) (program.Value, bool) {
	name := c.Name.Key
	if unit, ok := strings.CutPrefix(name, "add"); ok {
		return m.shifted(unit, c, 1), true
	}
	if unit, ok := strings.CutPrefix(name, "sub"); ok {
		return m.shifted(unit, c, -1), true
	}
	switch name {
	case "copy", "clone", "toimmutable", "utc", "todatetime":
		return m, true
	case "plus":
		moved := *m
		for _, arg := range c.Args {
			count, known := program.AsNumber(arg.Value)
			moved.Seconds += count * unitSeconds[strings.TrimSuffix(arg.Name, "s")]
			moved.IsKnown = moved.IsKnown && known
		}
		return &moved, true
	}
	// Comparing now with a stored time tells of that column.
	return program.Derive(append(c.Values(), Fresh{})...), true
}

func (m *Moment) shifted(unit string, c *program.Call, sign float64) *Moment {
	count, known := program.AsNumber(c.Arg(0))
	if len(c.Args) == 0 {
		count, known = 1, true
	}
	seconds, isUnit := unitSeconds[strings.TrimSuffix(unit, "s")]
	return &Moment{Seconds: m.Seconds + sign*count*seconds, IsKnown: m.IsKnown && known && isUnit}
}

// shiftedDate evaluates a call that copies a stored date or moves it on, and returns nil for any other.
func shiftedDate(c *program.Call, date Column) program.Value {
	if c.Name.Key == "copy" || c.Name.Key == "clone" {
		return date
	}
	unit, adds := strings.CutPrefix(c.Name.Key, "add")
	// A loop moves it on until some condition holds, which it then does for a second run.
	if !adds || unitSeconds[strings.TrimSuffix(strings.TrimSuffix(unit, "nooverflow"), "s")] == 0 || c.IsRepeated() {
		return nil
	}
	return &program.Derived{Facts: []program.Fact{date}, IsSum: true}
}
