package flow

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/summary"
)

// maxRegistrars is how many functions may hand a key and its value on to the map, as those of an event bus do.
const maxRegistrars = 3

func isConstant(v Value) bool { return v.Kind == summary.Text || v.Kind == summary.Number }

// readBy returns the values of those writes that a read of a field or an element may get. One of a map with a
// constant key gets only what is written under that key.
func (v Value) readBy(settings []Setting) []Value {
	keys := v.program.value(v.pkg, v.Key, v.Frame).Origins()
	isKeyed := All(keys, isConstant)
	var values []Value
	for _, setting := range settings {
		if isKeyed {
			values = append(values, setting.valuesUnder(keys, maxRegistrars)...)
		} else {
			values = append(values, setting.Value)
		}
	}
	return values
}

// valuesUnder takes each caller of the writing function apart, since each pairs a key with a value of its own.
func (s Setting) valuesUnder(keys []Value, registrars int) []Value {
	written := s.Key.Origins()
	mayBeAsked := func(key Value) bool {
		return !isConstant(key) || slices.ContainsFunc(keys, func(asked Value) bool { return asked.Text == key.Text && asked.Number == key.Number })
	}
	if !slices.ContainsFunc(written, mayBeAsked) {
		return nil
	}
	var frames []*Frame
	if (len(written) > 1 || written[0].isOverrun()) && registrars > 0 && s.Key.Frame != nil && s.Key.Frame == s.Value.Frame {
		frames = s.Key.Frame.underEachCaller()
	}
	if len(frames) == 0 {
		return []Value{s.Value}
	}
	var values []Value
	for _, frame := range frames {
		s.Key.Frame, s.Value.Frame = frame, frame
		values = append(values, s.valuesUnder(keys, registrars-1)...)
	}
	return values
}

// underEachCaller returns the frame again for each call of the first function on its path.
func (f *Frame) underEachCaller() []*Frame {
	var callers []Site
	if above := f.Caller.Frame; above != nil {
		for _, frame := range above.underEachCaller() {
			callers = append(callers, Site{f.Caller.Call, frame})
		}
	} else if f.entry == fromAnyCaller {
		callers = f.Callers()
	}
	var frames []*Frame
	for _, caller := range callers {
		frames = append(frames, slices.DeleteFunc(slices.Clone(caller.Targets()), func(target *Frame) bool { return target.Func != f.Func })...)
	}
	return frames
}
