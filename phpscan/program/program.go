// Package program joins PHP files into one program: its classes and functions, parsed on demand, the value of
// an expression, and what a function does and calls. It knows no framework; a Library supplies that.
package program

import (
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/queuelint/queuelint/internal/parallel"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Outside describes the classes that are not in the project.
type Outside struct {
	// Ancestors maps a library class's lower-case name to its parents, interfaces and traits.
	Ancestors map[string][]string
	// Aliases maps a lower-case global name to the class it stands for.
	Aliases map[string]string
	// Constants holds the numbers that library classes declare, by the constant's name alone.
	Constants map[string]float64
	// IsForeign reports whether a lower-case name is a library's, so that a stub of it in the project is not the
	// class that runs. It may be nil.
	IsForeign func(key string) bool
	// Autoloads reports whether the project's autoloader looks for a class in a file. It may be nil.
	Autoloads func(class, file string) bool
}

// Locator finds the installed file of a class that the project does not declare.
type Locator func(class string) (path string, ok bool)

// Program is the PHP code of one project. After Alias, it is safe for concurrent use.
type Program struct {
	fsys    fs.FS
	outside Outside

	allFiles  []*File
	files     []*File
	byPath    map[string]*File
	declared  []*Class
	aliases   map[string]string
	functions map[string]*File
	constants map[string]*File

	descendants func() map[*Class][]*Class

	// classes holds the declared ones. The tables grow as the program is used.
	classes    map[string]*Class
	undeclared table[string, *Class]
	globals    table[string, *Function]
	anonymous  table[*syntax.Class, *Class]
	matching   table[string, []*Class]
}

// wordsPerName sizes the table of undeclared classes by the words that may name one.
const wordsPerName = 16

// Load scans the files at the given paths, without parsing them.
func Load(fsys fs.FS, paths []string, outside Outside) *Program {
	p := &Program{
		fsys: fsys, outside: outside,
		allFiles:  make([]*File, len(paths)),
		byPath:    make(map[string]*File, len(paths)),
		classes:   make(map[string]*Class, len(paths)),
		aliases:   map[string]string{},
		functions: map[string]*File{},
		constants: map[string]*File{},
	}
	p.descendants = sync.OnceValue(p.indexDescendants)
	parallel.Each(len(paths), func(i int) { p.allFiles[i] = scanFile(fsys, paths[i]) })
	for _, file := range p.allFiles {
		p.indexClasses(file)
	}
	p.setLeftOversAside()
	words := 0
	for _, file := range p.files {
		p.indexGlobals(file)
		words += len(file.Outline.Words())
	}
	p.undeclared, p.globals = newTable[string, *Class](words/wordsPerName), newTable[string, *Function](len(p.functions))
	p.anonymous, p.matching = newTable[*syntax.Class, *Class](len(paths)), newTable[string, []*Class](len(paths))
	return p
}

func (p *Program) indexClasses(file *File) {
	p.byPath[file.Path] = file
	for i, header := range file.Outline.Classes {
		if p.outside.IsForeign != nil && p.outside.IsForeign(header.Name.Key) {
			continue
		}
		class := p.declare(file, &file.Outline.Classes[i])
		file.classes = append(file.classes, class)
		p.declared = append(p.declared, class)
	}
}

func (p *Program) indexGlobals(file *File) {
	for _, name := range file.Outline.Funcs {
		if first := p.functions[name.Key]; first == nil || first.repeatsPathOf(file) {
			p.functions[name.Key] = file
		}
	}
	for _, name := range file.Outline.Consts {
		p.constants[name] = file
	}
}

func (p *Program) declare(file *File, header *syntax.Header) *Class {
	class := p.newClass(header.Name, file, header)
	if first := p.classes[header.Name.Key]; first == nil || class.isLoadedInsteadOf(first) {
		p.classes[header.Name.Key] = class
	}
	return class
}

// Files lists the project's files in path order, but for the left-over ones.
func (p *Program) Files() []*File { return p.files }

// Mentions reports whether any of the project's files has one of the words, which white space separates.
func (p *Program) Mentions(list string) bool {
	words := syntax.WordsOf(list)
	return slices.ContainsFunc(p.files, func(file *File) bool { return slices.ContainsFunc(words, file.Outline.Mentions) })
}

// File returns the project's file at the path, or nil.
func (p *Program) File(path string) *File { return p.byPath[path] }

// Classes lists every named class, interface, trait and enum of Files, in their order.
func (p *Program) Classes() []*Class { return p.declared }

// Alias makes a global name stand for a class, unless the project declares that name.
func (p *Program) Alias(name, class string) {
	key := strings.ToLower(name)
	if p.classes[key] == nil {
		p.undeclared.forget(key)
		p.aliases[key] = class
	}
}

// AssumeImports makes short names stand for classes in each of the project's namespaces that lacks them.
func (p *Program) AssumeImports(classes map[string]string) {
	for _, declared := range p.declared {
		namespace := syntax.NamespaceOf(declared.Name.Key)
		for name, class := range classes {
			p.Alias(namespace+name, class)
		}
	}
}

// Named returns the class with the given fully qualified name. One that the project lacks has no File.
func (p *Program) Named(name string) *Class {
	name = strings.TrimPrefix(name, `\`)
	return p.Class(syntax.Name{Text: name, Key: strings.ToLower(name)})
}

// Class is Named for a name that is already resolved.
func (p *Program) Class(name syntax.Name) *Class {
	if class := p.classes[name.Key]; class != nil {
		return class
	}
	return p.undeclared.get(name.Key, func() *Class {
		target, aliased := p.aliases[name.Key]
		if !aliased {
			target, aliased = p.outside.Aliases[name.Key]
		}
		// An alias of a global name could lead in a circle, and PHP needs none.
		if aliased && strings.Contains(target, `\`) && !strings.EqualFold(strings.TrimPrefix(target, `\`), name.Key) {
			return p.Named(target)
		}
		return p.newClass(name, nil, nil)
	})
}

// LocateAncestors declares the classes that the project's own extend, use or implement, where they are installed.
// It must come before any other use of the program.
func (p *Program) LocateAncestors(locate Locator) {
	tried := map[string]bool{}
	for pending := slices.Clone(p.declared); len(pending) > 0; pending = pending[1:] {
		header := pending[0].header
		for _, name := range slices.Concat([]syntax.Name{header.Parent}, header.Traits, header.Interfaces) {
			if name.Key == "" || p.classes[name.Key] != nil || tried[name.Key] {
				continue
			}
			tried[name.Key] = true
			path, ok := locate(name.Text)
			if !ok {
				continue
			}
			file := scanFile(p.fsys, path)
			file.IsDependency = true
			if i := slices.IndexFunc(file.Outline.Classes, func(h syntax.Header) bool { return h.Name.Key == name.Key }); i >= 0 {
				pending = append(pending, p.declare(file, &file.Outline.Classes[i]))
			}
		}
	}
}

// Function returns the global function with the given lower-case qualified name, or nil.
func (p *Program) Function(key string) *Function {
	file := p.functions[key]
	if file == nil {
		return nil
	}
	return p.globals.get(key, func() *Function {
		for _, decl := range file.Tree().Funcs {
			if decl.Name.Key == key {
				return &Function{Decl: decl, File: file}
			}
		}
		return nil
	})
}

// Implementations lists the project's concrete classes below an interface or abstract class.
func (p *Program) Implementations(of *Class) []*Class { return slices.Clip(p.descendants()[of]) }

func (p *Program) indexDescendants() map[*Class][]*Class {
	descendants := map[*Class][]*Class{}
	for _, class := range p.declared {
		if !class.IsConcrete() {
			continue
		}
		for _, ancestor := range class.Lineage()[1:] {
			descendants[ancestor] = append(descendants[ancestor], class)
		}
	}
	return descendants
}
