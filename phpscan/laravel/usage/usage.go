// Package usage finds the code of an app that nothing leads to. It goes by names alone, and takes any doubt for use.
package usage

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Gap is where the way to some code ends.
type Gap struct {
	// Name is the class or function that nothing uses, and Site its declaration.
	Name string
	Site program.Site
}

// Search answers for one app, and remembers its answers.
type Search struct {
	program *program.Program
	// listeners holds what each is registered for.
	listeners map[*program.Class][]Subscription
	// gaps holds nil for code that is in use, or is being searched for.
	gaps  map[program.Site]*Gap
	depth int
	// read counts the bytes searched for exact places.
	read               int
	uses               map[*program.File]syntax.Uses
	computes           map[*program.File]bool
	discoversElsewhere func() bool
	discoversListeners func() bool
	routesByName       func() bool
	namesakes          func() map[syntax.Word]bool
	// wordsOutside gives those of the app's views and settings.
	wordsOutside func() map[syntax.Word]bool
}

// Past these, in callers back and in bytes searched, code counts as used.
const (
	maxDepth = 32
	maxRead  = 32 << 20
)

// New starts a search. The program must be a whole app, since anything in a package may be called from outside.
// wordsOutside is called at most once, for the other files that can name its code.
func New(p *program.Program, listeners map[*program.Class][]Subscription, wordsOutside func() map[syntax.Word]bool) *Search {
	s := &Search{
		program: p, listeners: listeners, wordsOutside: sync.OnceValue(wordsOutside),
		gaps: map[program.Site]*Gap{}, uses: map[*program.File]syntax.Uses{}, computes: map[*program.File]bool{},
	}
	s.discoversElsewhere = sync.OnceValue(func() bool { return p.Mentions("withEvents discoverEventsWithin") })
	s.discoversListeners = sync.OnceValue(func() bool { return s.discoversElsewhere() || mayDiscoverListeners(p) })
	s.routesByName = sync.OnceValue(func() bool { return namesControllers(p) })
	s.namesakes = sync.OnceValue(func() map[syntax.Word]bool { return findNamesakes(p) })
	return s
}

// OfCopy returns the gap of a class whose other declaration is loaded, or nil. It needs no view of the whole app.
func OfCopy(class *program.Class) *Gap {
	if !class.IsCopy() {
		return nil
	}
	return &Gap{Name: "this copy of " + class.ShortName(), Site: class.Site()}
}

// OfLeftOver is OfCopy for a whole file, which may be nil.
func OfLeftOver(file *program.File) *Gap {
	if file == nil || !file.IsLeftOver {
		return nil
	}
	return &Gap{Name: "this copy of a file"}
}

// OfClass returns why a class is not in use, or nil.
func (s *Search) OfClass(class *program.Class) *Gap {
	if class.File == nil || !class.File.Parses() {
		return nil
	}
	return s.remember(class.Site(), func() *Gap {
		if gap := OfCopy(class); gap != nil {
			return gap
		}
		if len(s.listeners[class]) > 0 {
			return s.ofListener(class, s.subscriptionsOf(class))
		}
		if !s.needsNaming(class) {
			return nil
		}
		if class.Is(framework.ConsoleKernel) {
			return &Gap{Name: class.Name.Text, Site: class.Site()}
		}
		return s.ofClassName(class, s.usesOf(class))
	})
}

// At returns why the code at a site is not in use, or nil.
func (s *Search) At(site program.Site) *Gap {
	if site.File == nil || !site.File.Parses() {
		return nil
	}
	if fn := site.Function(); fn != nil {
		return s.ofFunction(fn)
	}
	for _, class := range site.File.Classes() {
		if class.Decl().Covers(site.Span.Start) {
			return s.OfClass(class)
		}
	}
	return nil
}

func (s *Search) ofFunction(fn *program.Function) *Gap {
	if fn.Owner == nil {
		return nil
	}
	return s.remember(fn.Site(), func() *Gap {
		if gap := s.OfClass(fn.Owner); gap != nil {
			return gap
		}
		if gap := s.ofHandler(fn); gap != nil || !s.needsCall(fn) {
			return gap
		}
		return s.ofName(fn.Decl.Name.Text, fn.Decl.Span, &Gap{Name: fn.Name(), Site: fn.Site()}, s.usesIn)
	})
}

func (s *Search) remember(site program.Site, search func() *Gap) *Gap {
	gap, known := s.gaps[site]
	if !known && s.depth < maxDepth && s.read < maxRead {
		s.gaps[site] = nil
		s.depth++
		gap = search()
		s.depth--
		s.gaps[site] = gap
	}
	return gap
}

// useFinder yields the offsets at which a file uses a name.
type useFinder func(*program.File, syntax.Word) iter.Seq[int32]

// ofName returns nil if code in use has the name, outside its own declaration. Otherwise it returns the gap of the
// first code that has it, or else unnamed.
func (s *Search) ofName(name string, declaration syntax.Span, unnamed *Gap, uses useFinder) *Gap {
	word, found := syntax.WordOf(name), unnamed
	// Strings take longer to search than identifiers, and are seldom needed.
	for _, has := range []func(*syntax.Outline, syntax.Word) bool{(*syntax.Outline).Mentions, (*syntax.Outline).Quotes} {
		for _, file := range s.program.Files() {
			if !has(&file.Outline, word) || file == unnamed.Site.File && len(file.Classes()) == 1 && declaration == file.Classes()[0].Decl().Span {
				continue
			}
			for offset := range uses(file, word) {
				if file == unnamed.Site.File && declaration.Covers(offset) {
					continue
				}
				if gap := s.At(program.Site{File: file, Span: syntax.Span{Start: offset}}); gap == nil {
					return nil
				} else if found == unnamed {
					found = gap
				}
			}
		}
	}
	if s.wordsOutside()[word] {
		return nil
	}
	return found
}

// ofClassName is ofName for a class, whose name may also be put together.
func (s *Search) ofClassName(class *program.Class, uses useFinder) *Gap {
	gap := s.ofName(class.ShortName(), class.Decl().Span, &Gap{Name: class.ShortName(), Site: class.Site()}, uses)
	if gap != nil && mayBeSpeltOut(s.program, class) {
		return nil
	}
	return gap
}

// usesIn yields the functions that have the word before its exact places, which take a pass over the file.
func (s *Search) usesIn(file *program.File, word syntax.Word) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if file.Parses() {
			for _, fn := range file.Functions()[1:] {
				if fn.Decl.Mentions(word) && !yield(fn.Decl.Start) {
					return
				}
			}
		}
		slices.Values(s.placesIn(file, word))(yield)
	}
}

func (s *Search) placesIn(file *program.File, word syntax.Word) []int32 {
	s.read += len(file.Source())
	uses, known := s.uses[file]
	if !known {
		uses = syntax.FindUses(file.Source())
		s.uses[file] = uses
	}
	return uses.Of(word)
}

var namespaceWord = syntax.WordOf("__NAMESPACE__")

// mayBeSpeltOut reports whether some code puts a class's name together from one of the namespaces round it. The
// outermost, such as App, counts only for what lies right in it.
func mayBeSpeltOut(p *program.Program, class *program.Class) bool {
	segments := strings.Split(class.Name.Text, `\`)
	around := segments[:len(segments)-1]
	if len(around) > 1 {
		around = around[1:]
	}
	namespaces := syntax.WordsOf(around...)
	isAbove := func(other *program.Class) bool {
		return strings.HasPrefix(class.Name.Key, syntax.NamespaceOf(other.Name.Key))
	}
	return slices.ContainsFunc(p.Files(), func(file *program.File) bool {
		return slices.ContainsFunc(namespaces, file.Outline.OpensNamespace) ||
			file.Outline.Mentions(namespaceWord) && slices.ContainsFunc(file.Classes(), isAbove)
	})
}

// IsNamedAsValue reports whether code may hold a class's name, as Export::class and 'App\Export' give it, and so
// make the class out of view.
func IsNamedAsValue(p *program.Program, class *program.Class) bool {
	word := syntax.WordOf(class.ShortName())
	return mayBeSpeltOut(p, class) || slices.ContainsFunc(p.Files(), func(file *program.File) bool {
		return file.Outline.Quotes(word) || file.Outline.Mentions(word) && syntax.TakesName(file.Source(), word)
	})
}
