package program

import (
	"cmp"
	"slices"
	"strconv"
)

// maxAssignedEntries bounds the cost of a function that fills one array in hundreds of statements.
const maxAssignedEntries = 48

// Entry is one known element of an array.
type Entry struct {
	Key   string
	Value Value
	// Site is the value in the source, or its key when the value is an array that is written out.
	Site Site
}

// Array is a PHP array.
type Array struct {
	Entries []Entry
	// IsOpen says that there may be more entries, whose values are Rest.
	IsOpen bool
	Rest   Value
	// RestKey is the pattern of a literal's one unknown key. It does not hold once the array has been passed on.
	RestKey string
	// FilledBy may be nil.
	FilledBy *Filling

	nextIndex int
	digest    memo
	size      memo
}

// Absorbing is a library's array that stays what it is when a few entries are added to it.
type Absorbing interface {
	Value
	IsAbsorbing()
}

// leftOutArray is the empty default of a parameter with no argument. Unlike other empty arrays, which code out of
// view may have filled, it decides a condition.
var leftOutArray = &Array{}

// ListOf returns an array of any number of such elements.
func ListOf(element Value) *Array { return &Array{IsOpen: true, Rest: element} }

// NewList returns the list of the given values.
func NewList(values ...Value) *Array {
	array := &Array{}
	for _, v := range values {
		array.push(Entry{Value: v})
	}
	return array
}

// Digest implements Value.
func (a *Array) Digest() Digest {
	return a.digest.get(func() Digest {
		digest := DigestOf("[").Flag(a.IsOpen).Flag(a == leftOutArray).Flag(a.FilledBy != nil).Value(a.Rest)
		for _, entry := range a.Entries {
			digest = digest.Text(entry.Key).Value(entry.Value)
		}
		return digest
	})
}

// Lookup finds the entry with the given key. It may be called on a nil array.
func (a *Array) Lookup(key string) (Entry, bool) {
	if a != nil {
		if i := a.index(key); i >= 0 {
			return a.Entries[i], true
		}
	}
	return Entry{}, false
}

func (a *Array) index(key string) int {
	for i := len(a.Entries) - 1; i >= 0; i-- {
		if a.Entries[i].Key == key {
			return i
		}
	}
	return -1
}

// IsList reports whether the known keys are 0, 1, 2 and so on.
func (a *Array) IsList() bool { return a.nextIndex == len(a.Entries) }

// Element is any one of the array's values.
func (a *Array) Element() Value {
	if len(a.Entries) == 0 {
		return a.Rest
	}
	var element joiner
	for i, entry := range a.Entries {
		if i > 2*maxOptions {
			element.add(nil)
			break
		}
		element.add(entry.Value)
	}
	if a.IsOpen {
		element.add(a.Rest)
	}
	return element.valueOr(a.Entries[0].Value)
}

// clone leaves room for so many more entries.
func (a *Array) clone(room int) *Array {
	return &Array{
		Entries: append(make([]Entry, 0, len(a.Entries)+room), a.Entries...),
		IsOpen:  a.IsOpen, Rest: a.Rest, FilledBy: a.FilledBy, nextIndex: a.nextIndex,
	}
}

// With returns the array with one entry set.
func (a *Array) With(entry Entry) *Array {
	changed := a.clone(1)
	changed.set(entry)
	return changed
}

func (a *Array) without(key string) *Array {
	changed := a.clone(0)
	changed.Entries = slices.DeleteFunc(changed.Entries, func(entry Entry) bool { return entry.Key == key })
	return changed
}

// WithMore returns the array with any number of further elements under unknown keys.
func (a *Array) WithMore(element Value) *Array {
	changed := &Array{Entries: a.Entries, IsOpen: a.IsOpen, Rest: a.Rest, nextIndex: a.nextIndex}
	changed.open(element)
	return changed
}

// Followed returns the array as array_merge(a, other) would.
func (a *Array) Followed(other Value) *Array {
	merged := a.clone(0)
	merged.spread(other)
	return merged
}

// The methods below fill an array that is still being made.

func (a *Array) set(entry Entry) {
	// Past this size, a repeated key is left to Lookup, which reads from the end.
	if len(a.Entries) < 512 {
		if i := a.index(entry.Key); i >= 0 {
			a.Entries[i] = entry
			return
		}
	}
	if n, ok := listIndex(entry.Key); ok && n >= a.nextIndex {
		a.nextIndex = n + 1
	}
	a.Entries = append(a.Entries, entry)
}

func listIndex(key string) (int, bool) {
	if key == "" || key[0] < '0' || key[0] > '9' {
		return 0, false
	}
	n, err := strconv.Atoi(key)
	return n, err == nil
}

func (a *Array) push(entry Entry) {
	entry.Key = strconv.Itoa(a.nextIndex)
	a.nextIndex++
	a.Entries = append(a.Entries, entry)
}

func (a *Array) open(element Value) {
	if a.IsOpen {
		element = Join(a.Rest, element)
	}
	a.IsOpen, a.Rest = true, element
}

func (a *Array) spread(v Value) {
	other, ok := v.(*Array)
	if !ok || len(a.Entries)+len(other.Entries) > maxText {
		a.open(nil)
		return
	}
	for _, entry := range other.Entries {
		if _, numeric := listIndex(entry.Key); numeric {
			a.push(entry)
		} else {
			a.set(entry)
		}
	}
	if other.IsOpen {
		a.open(other.Rest)
	}
}

// Merge implements Merger. A key that only one side has is kept, as a value that may be there.
func (a *Array) Merge(v Value) (Value, bool) {
	other, ok := v.(*Array)
	if !ok {
		return nil, false
	}
	if a.IsOpen == other.IsOpen && a.Rest == other.Rest && slices.Equal(a.Entries, other.Entries) {
		return a, true
	}
	if len(a.Entries)+len(other.Entries) > maxAssignedEntries || sizeOf(a)+sizeOf(other) > maxSize {
		return ListOf(nil), true
	}
	merged := a.clone(max(0, len(other.Entries)-len(a.Entries)))
	for i, entry := range other.Entries {
		if i >= len(a.Entries) || a.Entries[i].Key != entry.Key {
			// Two states of one array mostly have their keys in the same order.
			i = a.index(entry.Key)
		}
		if i >= 0 {
			entry.Value = Join(a.Entries[i].Value, entry.Value)
			merged.Entries[i] = entry
		} else {
			merged.set(entry)
		}
	}
	if other.IsOpen {
		merged.open(other.Rest)
	}
	merged.FilledBy = cmp.Or(a.FilledBy, other.FilledBy)
	return merged, true
}
