// Package dotenv reads env files as phpdotenv does, and keeps the place of each entry.
package dotenv

import (
	"iter"
	"maps"
	"strings"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/internal/lazy"
)

// File is a parsed env file.
type File struct {
	Path    string
	entries map[string]Entry
}

// Entry is the value of one variable, with quotes, escapes and ${VAR} resolved.
type Entry struct {
	Value string
	// Place spans KEY=value, without a trailing comment.
	Place finding.Place
}

// IsPlaceholder reports whether the host or a deploy has yet to fill in the value, or a part of it.
func (e Entry) IsPlaceholder() bool {
	return strings.Contains(e.Value, "${") || strings.Contains(e.Value, "{{")
}

// Error is an entry that phpdotenv rejects. It never quotes the file.
type Error struct {
	Place   finding.Place
	Message string
}

func (e *Error) Error() string { return e.Place.Path + ": " + e.Message }

// Lookup returns the last entry for key. A nil file has none.
func (f *File) Lookup(key string) (Entry, bool) {
	if f == nil {
		return Entry{}, false
	}
	entry, ok := f.entries[key]
	return entry, ok
}

// All yields every variable, in no particular order. A nil file has none.
func (f *File) All() iter.Seq2[string, Entry] {
	if f == nil {
		return maps.All(map[string]Entry(nil))
	}
	return maps.All(f.entries)
}

const (
	byteOrderMark = "\xef\xbb\xbf"
	blanks        = " \t\v\f\x00"
)

var validName = lazy.Regexp(`^[\p{Ll}\p{Lu}\p{M}\p{N}_.]+$`)

// Parse reads src. The error is an *Error for the first bad entry; the file holds all the others.
func Parse(path string, src []byte) (*File, error) {
	p := parser{src: string(src), file: &File{Path: path, entries: map[string]Entry{}}}
	if strings.HasPrefix(p.src, byteOrderMark) {
		p.pos = len(byteOrderMark)
	}
	var first error
	for p.skip(blanks + "\r\n"); p.pos < len(p.src); p.skip(blanks + "\r\n") {
		if err := p.entry(); err != nil && first == nil {
			first = err
		}
		p.pos = p.lineEnd()
	}
	return p.file, first
}

type parser struct {
	src  string
	pos  int
	file *File
	// expanded counts the bytes that ${VAR} has produced.
	expanded int
}

func (p *parser) skip(set string) {
	for p.pos < len(p.src) && strings.IndexByte(set, p.src[p.pos]) >= 0 {
		p.pos++
	}
}

func (p *parser) lineEnd() int {
	if n := strings.IndexAny(p.src[p.pos:], "\r\n"); n >= 0 {
		return p.pos + n
	}
	return len(p.src)
}

func (p *parser) place(start, end int) finding.Place {
	return finding.Place{Path: p.file.Path, Start: start, End: end}
}

func (p *parser) entry() error {
	line := p.src[p.pos:p.lineEnd()]
	if line[0] == '#' {
		return nil
	}
	written, _, assigned := strings.Cut(line, "=")
	next := p.pos + len(written) + 1
	if rest, ok := strings.CutPrefix(written, "export"); ok {
		if name := strings.TrimLeft(rest, blanks); name != rest && name != "" {
			p.pos += len(written) - len(name)
			written = name
		}
	}
	written = strings.TrimRight(written, blanks)
	start, name := p.pos, unquote(written)
	if !validName().MatchString(name) {
		// The line may be the tail of a secret, so the place is empty.
		return &Error{p.place(start, start), "the line does not start with a valid variable name"}
	}
	if !assigned {
		delete(p.file.entries, name)
		return nil
	}
	p.pos = next
	value, end, problem := p.value()
	if problem != "" {
		return &Error{p.place(start, start+len(written)), problem}
	}
	p.file.entries[name] = Entry{Value: value, Place: p.place(start, end)}
	return nil
}

func unquote(name string) string {
	if last := len(name) - 1; last >= 2 && name[0] == name[last] && (name[0] == '"' || name[0] == '\'') {
		return name[1:last]
	}
	return name
}
