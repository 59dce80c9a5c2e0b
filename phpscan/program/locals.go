package program

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Frames and their variables are most of what a walk makes, and none outlives its function. So they are used again.

// localsRoom is how many variables the open frames may hold before further ones go to the heap.
const localsRoom = 1 << 13

// slots numbers the variables of a function. Most have so few that a map would be slower than a search.
type slots struct {
	names []string
	// beyondFew finds all but the first fewSlots.
	beyondFew map[string]int
}

const fewSlots = 32

// find returns -1 for a variable that has no slot.
func (s *slots) find(name string) int {
	for i, known := range s.names[:min(len(s.names), fewSlots)] {
		if len(known) == len(name) && (name == "" || known[0] == name[0]) && known == name {
			return i
		}
	}
	if slot, ok := s.beyondFew[name]; ok {
		return slot
	}
	return -1
}

func (s *slots) add(name string) int {
	slot := len(s.names)
	s.names = append(slices.Grow(s.names, max(1, 4-slot)), name)
	if slot == fewSlots {
		s.beyondFew = map[string]int{}
	}
	if slot >= fewSlots {
		s.beyondFew[name] = slot
	}
	return slot
}

// locals lends memory for variables, and takes it back when the frame that borrowed it ends.
type locals struct{ lent []Value }

// copyOf returns a copy of vars with room for so many.
func (l *locals) copyOf(vars []Value, room int) []Value {
	start := len(l.lent)
	if start+room > localsRoom {
		return append(make([]Value, 0, room), vars...)
	}
	if start+room > cap(l.lent) {
		// What is lent stays in the old memory.
		l.lent = make([]Value, start, min(4*(start+room), localsRoom))
	}
	l.lent = l.lent[:start+room]
	return append(l.lent[start:start:start+room], vars...)
}

func (f *frame) fork() state {
	f.spendOn(cap(f.vars))
	s := f.state
	s.vars = f.copyVars(cap(s.vars))
	return s
}

func (f *frame) copyVars(room int) []Value {
	if room == 0 {
		return nil
	}
	if f.isScratch {
		// It may be used after the frame around it has ended.
		return append(make([]Value, 0, room), f.vars...)
	}
	return f.in.locals.copyOf(f.vars, room)
}

// literal returns the value of a string in the source. A function is often walked several times in a row.
func (in *Interpreter) literal(expr *syntax.String) *Scalar {
	recent := &in.literals[int(expr.Start)%len(in.literals)]
	if recent.expr != expr {
		if len(in.spareScalars) == 0 {
			in.spareScalars = make([]Scalar, 64)
		}
		*recent, in.spareScalars = knownString{expr, &in.spareScalars[0]}, in.spareScalars[1:]
		recent.value.Kind, recent.value.text = String, expr.Value
	}
	return recent.value
}

type knownString struct {
	expr  *syntax.String
	value *Scalar
}

func (in *Interpreter) newScope(value Scope) *Scope {
	last := len(in.spareScopes) - 1
	if last < 0 {
		return new(value)
	}
	scope := in.spareScopes[last]
	*scope, in.spareScopes = value, in.spareScopes[:last]
	return scope
}

// walkFunction fills in a summary.
func (in *Interpreter) walkFunction(t target, params []Value, shared *functionState, summary *Summary) {
	if in.openFrames == len(in.frames) {
		in.frames = append(in.frames, new(frame))
	}
	f, lent := in.frames[in.openFrames], len(in.locals.lent)
	*f = frame{
		state: state{this: t.this}, in: in, fn: t.fn, static: t.static, shared: shared, summary: summary, manner: t.manner,
		given: t.given, inputs: f.inputs[:0],
	}
	in.openFrames++
	f.run(t, params)
	in.openFrames--
	in.locals.lent = in.locals.lent[:lent]
}
