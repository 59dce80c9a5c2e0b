package program

import (
	"bytes"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// File is one PHP file.
type File struct {
	Path    string
	Outline syntax.Outline
	// IsDependency marks a file that is not the project's own, such as an installed ancestor.
	IsDependency bool
	// IsLeftOver marks a copy of another file, which nothing loads.
	IsLeftOver bool

	classes []*Class
	source  []byte

	parsed     sync.Once
	tree       *syntax.File
	parseError error
	functions  atomic.Pointer[[]*Function]

	mu      sync.Mutex
	problem *Problem
}

// Problem says why a file could not be read or parsed.
type Problem struct {
	Place   finding.Place
	Message string
}

// Site is a place in a PHP file.
type Site struct {
	File *File
	Span syntax.Span
}

// Place converts the site for a finding. A site outside the project gives the zero Place.
func (s Site) Place() finding.Place {
	if s.File == nil || s.File.IsDependency {
		return finding.Place{}
	}
	return finding.Place{Path: s.File.Path, Start: int(s.Span.Start), End: int(s.Span.End)}
}

// Function returns the method or named function in which the site starts, or nil.
func (s Site) Function() *Function {
	if s.File == nil {
		return nil
	}
	for _, fn := range s.File.Functions()[1:] {
		if fn.Decl.Covers(s.Span.Start) {
			return fn
		}
	}
	return nil
}

func scanFile(fsys fs.FS, path string) *File {
	file := &File{Path: path}
	source, err := fs.ReadFile(fsys, path)
	if err != nil {
		file.fail(err)
		return file
	}
	if bytes.HasPrefix(source, []byte("\xff\xfe")) || bytes.HasPrefix(source, []byte("\xfe\xff")) {
		file.fail(errors.New("it is saved as UTF-16, which PHP does not run; save it as UTF-8"))
		return file
	}
	if strings.HasSuffix(strings.ToLower(path), ".blade.php") {
		if code, isComponent := syntax.ComponentCode(source); isComponent {
			source = code
		}
	}
	if file.source = source; !isTemplate(source) {
		file.Outline = syntax.Scan(source)
	}
	if refusal := file.Outline.Refusal; refusal != nil {
		file.fail(refusal)
	}
	return file
}

var placeholderInNamespace = regexp.MustCompile(`(?i)^\W*php\s+(?:declare\(.*\);\s+)?namespace\s[\w\\]*\{\{`)

// isTemplate recognises what a generator copies and fills in, such as "namespace App\{{Name}};". PHP never runs it.
func isTemplate(source []byte) bool {
	head := source[:min(len(source), 256)]
	return bytes.Contains(head, []byte("{{")) && placeholderInNamespace.Match(head)
}

// At returns the site of a node of this file.
func (f *File) At(node syntax.Node) Site { return Site{File: f, Span: node.Range()} }

// CallsOnlyOnThis reports whether a lower-case word stands in the file only as the start of a method of $this.
func (f *File) CallsOnlyOnThis(word string) bool {
	const receiver = "$this->"
	for i := 0; i+len(word) <= len(f.source); i++ {
		if f.source[i]|0x20 == word[0] && strings.EqualFold(string(f.source[i:i+len(word)]), word) &&
			!strings.EqualFold(string(f.source[max(0, i-len(receiver)):i]), receiver) {
			return false
		}
	}
	return true
}

// Contains reports whether the text stands anywhere in the file.
func (f *File) Contains(text string) bool { return bytes.Contains(f.source, []byte(text)) }

// Source returns the file's text, which the caller must not change.
func (f *File) Source() []byte { return f.source }

// Classes lists the named classes that the file declares.
func (f *File) Classes() []*Class { return f.classes }

// Tree parses the file once, but for the bodies of its functions. A file that does not parse has an empty tree and
// a Problem.
func (f *File) Tree() *syntax.File {
	f.parse()
	if f.parseError != nil {
		f.fail(f.parseError)
	}
	return f.tree
}

// Parses reports whether Tree succeeds, and makes no Problem of a failure.
func (f *File) Parses() bool {
	f.parse()
	return f.parseError == nil
}

func (f *File) parse() {
	f.parsed.Do(func() {
		if f.tree, f.parseError = syntax.ParseLazily(f.source, &f.Outline); f.tree == nil {
			f.tree = &syntax.File{Main: &syntax.Func{}}
		}
	})
}

// ParseBodies parses all of the files' code ahead of its use. A problem counts only once that code is asked for.
func ParseBodies(files []*File) {
	for _, file := range files {
		file.parse()
		parseBodies := func(node syntax.Node) bool {
			fn, isFunction := node.(*syntax.Func)
			if isFunction && fn != file.tree.Main {
				_, _ = fn.Statements()
				return false
			}
			return true
		}
		syntax.Walk(file.tree.Main, parseBodies)
		for _, class := range file.tree.Classes {
			syntax.Walk(class, parseBodies)
		}
	}
}

// Problem returns the first fault met so far in reading the file, or nil.
func (f *File) Problem() *Problem {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.problem
}

func (f *File) fail(err error) {
	problem := &Problem{Place: finding.Place{Path: f.Path}, Message: err.Error()}
	if parse, ok := errors.AsType[*syntax.Error](err); ok {
		problem = &Problem{Place: f.At(parse.Span).Place(), Message: parse.Message}
	} else if read, ok := errors.AsType[*fs.PathError](err); ok {
		problem.Message = read.Err.Error()
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.problem == nil || problem.Place.Start < f.problem.Place.Start {
		f.problem = problem
	}
}

var bareClass = regexp.MustCompile(`(?m)^\s*(?:final\s+|abstract\s+)?class\s+\w+\s+(?:extends|implements)\s`)

// ParseInFull parses every body in the file, so that Problem misses nothing.
func (f *File) ParseInFull() {
	if len(f.Outline.Words()) == 0 && bareClass.Match(f.source) && !bytes.Contains(f.source, []byte("<?")) {
		f.fail(errors.New("it has no <?php tag, so PHP takes its class for plain text"))
	}
	tree := f.Tree()
	functions := slices.Clone(tree.Funcs)
	for _, class := range tree.Classes {
		functions = append(functions, class.Methods...)
	}
	for _, decl := range functions {
		(&Function{Decl: decl, File: f}).Body()
	}
	// The top-level code may hold an anonymous class, such as a migration, whose bodies are left for later too.
	syntax.Walk(tree.Main, func(node syntax.Node) bool {
		if decl, ok := node.(*syntax.Func); ok {
			(&Function{Decl: decl, File: f}).Body()
		}
		return true
	})
}

// Main returns the file's top-level code.
func (f *File) Main() *Function { return &Function{Decl: f.Tree().Main, File: f} }

// Functions lists the file's top-level code, functions and methods. The caller must not change them.
func (f *File) Functions() []*Function {
	if f.functions.Load() == nil {
		functions := []*Function{f.Main()}
		for _, decl := range f.Tree().Funcs {
			functions = append(functions, &Function{Decl: decl, File: f})
		}
		for _, class := range f.classes {
			functions = append(functions, class.OwnMethods()...)
		}
		f.functions.Store(new(slices.Clip(functions)))
	}
	return *f.functions.Load()
}
