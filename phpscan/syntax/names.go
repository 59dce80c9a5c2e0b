package syntax

import (
	"bytes"
	"slices"
	"unsafe"
)

// NameOf makes the Name for text that is already fully qualified.
func NameOf(text string) Name {
	for i := range len(text) {
		if lower(text[i]) == text[i] {
			continue
		}
		key := []byte(text)
		for ; i < len(key); i++ {
			key[i] = lower(key[i])
		}
		return Name{text, borrow(key)}
	}
	return Name{text, text}
}

// borrow gives part of a source as a string, with no copy. Sources never change.
func borrow(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// nameIn makes the Name for a part of a source.
func nameIn(text []byte) Name { return NameOf(borrow(text)) }

// symbolKind tells apart the three sets of names that a file can import.
type symbolKind uint8

const (
	classSymbol symbolKind = iota
	funcSymbol
	constSymbol
)

// imported is one name of a use statement. The prefix is that of a group.
type imported struct {
	kind                  symbolKind
	prefix, target, alias []byte
	// shadowed is one more than the index of the last import before it whose alias has the same Word.
	shadowed int
}

// scope resolves the names of one namespace block.
type scope struct {
	namespace []byte
	imports   []imported
	// byAlias holds one more than the index of the last import with that alias.
	byAlias map[Word]int
	// hidden counts the last imports, which stand after the code being resolved.
	hidden int
}

func (s *scope) reserve(imports int) {
	s.imports, s.byAlias = make([]imported, 0, imports), make(map[Word]int, imports)
}

func (s *scope) add(im imported) {
	if im.alias == nil {
		im.alias = im.target[bytes.LastIndexByte(im.target, '\\')+1:]
	}
	if s.byAlias == nil {
		s.byAlias = map[Word]int{}
	}
	w := hashWord(im.alias)
	if s.find(im.kind, im.alias) != nil {
		return
	}
	im.shadowed = s.byAlias[w]
	s.imports = append(s.imports, im)
	s.byAlias[w] = len(s.imports)
}

func (s *scope) find(k symbolKind, alias []byte) *imported {
	for n := s.byAlias[hashWord(alias)]; n > 0; n = s.imports[n-1].shadowed {
		im := &s.imports[n-1]
		if n > len(s.imports)-s.hidden {
			continue
		}
		if im.kind == k && equalFold(alias, im.alias) && (k != constSymbol || bytes.Equal(alias, im.alias)) {
			return im
		}
	}
	return nil
}

// join makes one qualified name of the parts, of which any may be empty.
func join(parts ...[]byte) Name {
	var text []byte
	for _, part := range parts {
		if part = bytes.TrimPrefix(part, []byte{'\\'}); len(text) == 0 {
			text = part
		} else if len(part) > 0 {
			text = slices.Concat(text, []byte{'\\'}, part)
		}
	}
	return nameIn(text)
}

// declared qualifies the name of a declaration.
func (s *scope) declared(name []byte) Name { return join(s.namespace, name) }

// resolve qualifies a name as it is written. PHP looks for an open name in the global namespace as well.
func (s *scope) resolve(k symbolKind, written []byte) (name Name, open bool) {
	first, rest, qualified := bytes.Cut(written, []byte{'\\'})
	if qualified {
		k = classSymbol
	}
	if len(first) == 0 {
		return nameIn(rest), false
	}
	if qualified && equalFold(first, "namespace") {
		return s.declared(rest), false
	}
	if im := s.find(k, first); im != nil {
		return join(im.prefix, im.target, rest), false
	}
	return s.declared(written), !qualified && len(s.namespace) > 0
}

// class resolves a name in a place where only a class can stand.
func (s *scope) class(written []byte) Name {
	if name, ok := lookUpFold(relativeClasses, written); ok {
		return name
	}
	name, _ := s.resolve(classSymbol, written)
	return name
}

// typeName resolves a name in a type declaration.
func (s *scope) typeName(written []byte) Name {
	if name, ok := lookUpFold(builtinTypes, written); ok {
		return name
	}
	return s.class(written)
}

var (
	relativeClasses = namesByKey("self", "static", "parent")
	builtinTypes    = namesByKey("array", "bool", "callable", "false", "float", "int", "iterable", "mixed", "never",
		"null", "object", "string", "true", "void")
)

func namesByKey(keys ...string) map[string]Name {
	names := make(map[string]Name, len(keys))
	for _, key := range keys {
		names[key] = Name{key, key}
	}
	return names
}

// lookUpFold finds a short word in a table whose keys are in lower case.
func lookUpFold[V any](table map[string]V, word []byte) (value V, ok bool) {
	var key [32]byte
	if len(word) > len(key) {
		return value, false
	}
	for i, c := range word {
		key[i] = lower(c)
	}
	value, ok = table[string(key[:len(word)])]
	return value, ok
}
