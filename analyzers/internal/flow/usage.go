package flow

import (
	"slices"
	"time"

	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// Matches reports whether the call is surely made in the way described.
func (s Site) Matches(usage library.Usage) bool {
	switch {
	case !s.Is(usage.Calls):
		return false
	case usage.True > 0:
		return s.Arg(usage.True-1).IsTrue() || usage.True <= len(s.Call.Args) && s.Call.Args[usage.True-1].Retryable
	case usage.Instant > 0:
		delay := s.Arg(usage.Instant - 1)
		return delay.Kind == summary.Number && delay.Number >= 0 && time.Duration(delay.Number) < time.Millisecond
	case usage.Given != "":
		return slices.ContainsFunc(Contents(s.Args()...), func(v Value) bool { return v.Kind == summary.Function && v.Name == usage.Given })
	case usage.Field == "":
		return true
	case usage.Is == library.NotEmpty:
		return slices.ContainsFunc(Lineage(s.Receiver()), func(setup Site) bool {
			return slices.ContainsFunc(setup.Option(library.Set{usage.Field}).Settings, func(s Setting) bool { return !s.Value.IsZero() })
		})
	}
	option := s.Option(library.Set{usage.Field})
	if _, taken := s.ArgOf(usage.Field.Owner()); !taken || !option.Known {
		return false
	}
	return usage.Is == library.Equal && usage.Equals == 0 && len(option.Settings) == 0 || All(option.Settings, func(setting Setting) bool {
		number, known := setting.Value.Int()
		return known && number == usage.Equals
	})
}

// IsTrue reports whether the value is surely true.
func (v Value) IsTrue() bool {
	number, _ := v.Int()
	return number == 1
}

// MayBePositive reports whether the option may be set to a limit, where zero or less stands for none.
func (o Option) MayBePositive() bool {
	return slices.ContainsFunc(o.Settings, func(s Setting) bool {
		number, _ := s.Value.Int()
		return number >= 0 && !s.Value.IsZero()
	})
}

// Functions returns the functions that the value may be, with nil for each that is not one of the project's.
func (v Value) Functions() []*Frame {
	var frames []*Frame
	for _, origin := range v.Origins() {
		var frame *Frame
		if fn := v.program.funcs[origin.Name]; fn != nil && origin.Kind == summary.Function {
			frame = v.program.start(fn, fromAnyCaller, origin.Frame)
		}
		frames = append(frames, frame)
	}
	return frames
}

// Method returns a method of an Object of the project's own type, or nil.
func (v Value) Method(name string) *Frame {
	if method := v.program.method(v.Name, name); method != nil && v.Kind == summary.Object {
		return v.program.Alone(method)
	}
	return nil
}
