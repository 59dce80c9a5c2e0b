package laravel

import (
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/settings"
	"github.com/queuelint/queuelint/phpscan/program"
)

// Option is a setting of a job, a worker or a connection, with where it came from.
type Option struct {
	// IsGiven says that the project sets it. Otherwise Value is the default, if there is one.
	IsGiven bool
	// Value is nil when it cannot be worked out.
	Value program.Value
	// Place is zero for a default.
	Place finding.Place
	// Source says what sets it, such as "the default of queue:work". Reason may say why it is unknown.
	Source, Reason string
}

func byDefault(n float64, source string) Option {
	return Option{Value: program.NumberValue(n), Source: source}
}

// fromConfig returns a config value as an option, or the fallback if it is absent or null.
func fromConfig(setting settings.Setting, source string, fallback Option) Option {
	if setting.IsUnset() {
		return fallback
	}
	return Option{IsGiven: true, Value: setting.Value, Place: setting.Place, Source: source}
}

// Or returns the option if it is given, else the other.
func (o Option) Or(other Option) Option {
	if o.IsGiven {
		return o
	}
	return other
}

// Range returns the least and the greatest number that the option may be. Times count as seconds from now.
func (o Option) Range() (least, greatest int, known bool) {
	if program.IsOpen(o.Value) {
		return 0, 0, false
	}
	for _, option := range program.Options(o.Value) {
		if program.IsNull(option) {
			continue
		}
		seconds, ok := effects.SecondsOf(option)
		if !ok {
			return 0, 0, false
		}
		if !known {
			least, greatest, known = int(seconds), int(seconds), true
		}
		least, greatest = min(least, int(seconds)), max(greatest, int(seconds))
	}
	return least, greatest, known
}

// Number returns the greatest number that the option may be.
func (o Option) Number() (int, bool) {
	_, greatest, known := o.Range()
	return greatest, known
}

// Unlimited stands for a timeout or a number of attempts of 0, or one such as PHP_INT_MAX that is never reached.
const Unlimited = 1<<31 - 1

// Ceiling is Number for an option in which 0 means no limit.
func (o Option) Ceiling() (int, bool) {
	least, greatest, known := o.Range()
	if known && least <= 0 {
		return Unlimited, true
	}
	return min(greatest, Unlimited), known
}

// Longest is Ceiling, or else the greatest of the values that are known among unknown ones, as in max(600, $rows).
func (o Option) Longest() (longest int, known bool) {
	if longest, known = o.Ceiling(); known {
		return longest, true
	}
	for _, option := range program.Options(o.Value) {
		if seconds, ok := program.AsNumber(option); ok && seconds > 0 {
			longest, known = max(longest, int(min(seconds, Unlimited))), true
		}
	}
	return longest, known
}

// IsUnknown reports whether a numeric option is given and cannot be worked out.
func (o Option) IsUnknown() bool {
	_, known := o.Number()
	return o.IsGiven && !known
}

// Text returns the one string that the option is.
func (o Option) Text() (string, bool) {
	scalar, ok := program.AsScalar(o.Value)
	if !ok {
		return "", false
	}
	return scalar.Text(), true
}

// IsTrue reports whether the option is known to be on.
func (o Option) IsTrue() bool {
	scalar, ok := program.AsScalar(o.Value)
	return ok && scalar.IsTrue()
}

// Origins lists the links between the option's place and its value: constants, config keys and variables.
func (o Option) Origins() []*program.Origin {
	var origins []*program.Origin
	if scalar, ok := program.AsScalar(o.Value); ok {
		for origin := scalar.Origin; origin != nil; origin = origin.From {
			origins = append(origins, origin)
		}
	}
	return origins
}

// Alternatives splits an option that may have several values. Null gives one that is not given.
func (o Option) Alternatives() []Option {
	if !o.IsGiven {
		return []Option{o}
	}
	var alternatives []Option
	for _, v := range program.Options(o.Value) {
		alternative := o
		alternative.Value = v
		if program.IsNull(v) {
			alternative = Option{}
		}
		alternatives = append(alternatives, alternative)
	}
	if program.IsOpen(o.Value) {
		o.Value = nil
		alternatives = append(alternatives, o)
	}
	return alternatives
}
