// Package source turns byte offsets into lines and columns, and project text into text that is safe to print.
package source

import (
	"io/fs"
	"path"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unsafe"
)

const byteOrderMark = "\uFEFF"

// Set reads the files of a tree once each.
type Set struct {
	fsys  fs.FS
	files map[string]*File
}

// NewSet returns the set of the files in fsys.
func NewSet(fsys fs.FS) *Set { return &Set{fsys: fsys, files: map[string]*File{}} }

// File returns the file of that name. One that cannot be read is empty, so its findings point at its first line.
func (s *Set) File(name string) *File {
	f, ok := s.files[name]
	if !ok {
		data, _ := fs.ReadFile(s.fsys, name)
		// No reader of a reviewed file changes its bytes.
		f = NewFile(name, unsafe.String(unsafe.SliceData(data), len(data)))
		s.files[name] = f
	}
	return f
}

// File is a file's text with the offsets of its lines.
type File struct {
	text       string
	language   language
	lineStarts []int
	marks      map[int][]Position
	// literals is worked out on first use, since only excerpts need it.
	literals func() []literal
}

type language uint8

const (
	// settings stands for env and deployment files, and anything else that is not code.
	settings language = iota
	php
	golang
)

var languages = map[string]language{".php": php, ".go": golang}

// NewFile indexes text. A byte-order mark belongs to no line, as in an editor.
func NewFile(name, text string) *File {
	f := &File{text: text, marks: map[int][]Position{}, language: languages[strings.ToLower(path.Ext(name))]}
	f.literals = sync.OnceValue(func() []literal { return findLiterals(text, f.language) })
	lineEnd := "\n"
	if !strings.Contains(text, lineEnd) {
		lineEnd = "\r"
	}
	f.lineStarts = make([]int, 1, strings.Count(text, lineEnd)+1)
	f.lineStarts[0] = len(text) - len(strings.TrimPrefix(text, byteOrderMark))
	for at := 0; len(f.lineStarts) < cap(f.lineStarts); {
		at += strings.IndexByte(text[at:], lineEnd[0]) + 1
		f.lineStarts = append(f.lineStarts, at)
	}
	return f
}

// Position is a point in a file. All its numbers start at 1.
type Position struct {
	Line int
	// Column counts characters. ByteColumn and UTF16Column are for the consumers that count in those units.
	Column, ByteColumn, UTF16Column int
}

// Position returns the point at offset, or the nearest one in the file.
func (f *File) Position(offset int) Position {
	offset = f.clamp(offset)
	line := f.lineAt(offset)
	p := Position{Line: line + 1, Column: 1, ByteColumn: 1, UTF16Column: 1}
	start := f.lineStarts[line]
	if offset-start > stride {
		marks := f.marksOn(line)
		p = marks[sort.Search(len(marks), func(i int) bool { return start+marks[i].ByteColumn-1 > offset })-1]
	}
	return p.after(f.text[start+p.ByteColumn-1 : offset])
}

func (p Position) after(text string) Position {
	p.ByteColumn += len(text)
	for _, r := range text {
		p.Column++
		p.UTF16Column += utf16.RuneLen(r)
	}
	return p
}

// stride is the distance in bytes between the marks of a long line, which spare counting it anew for each finding.
const stride = 1 << 10

func (f *File) marksOn(line int) []Position {
	if f.marks[line] == nil {
		text, last := f.text[f.lineStarts[line]:f.lineEnd(line)], Position{Line: line + 1, Column: 1, ByteColumn: 1, UTF16Column: 1}
		marks := []Position{last}
		for i := range text {
			if from := last.ByteColumn - 1; i-from >= stride {
				last = last.after(text[from:i])
				marks = append(marks, last)
			}
		}
		f.marks[line] = marks
	}
	return f.marks[line]
}

func (f *File) clamp(offset int) int { return min(max(offset, f.lineStarts[0]), len(f.text)) }

// lineAt returns the index of the line that holds a clamped offset.
func (f *File) lineAt(offset int) int { return sort.SearchInts(f.lineStarts, offset+1) - 1 }

// lineEnd returns the offset of the break that ends the line of that index.
func (f *File) lineEnd(line int) int {
	if line+1 == len(f.lineStarts) {
		return len(f.text)
	}
	start := f.lineStarts[line]
	return start + len(strings.TrimRight(f.text[start:f.lineStarts[line+1]], "\r\n"))
}
