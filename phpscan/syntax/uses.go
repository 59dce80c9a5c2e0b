package syntax

import (
	"slices"
)

// Uses holds the places at which a file may use a class or function of a short name: as an identifier, by an alias,
// or in a string that has the form of a name. Declarations, comments and imports are left out.
type Uses struct {
	places []use
	// rest is where the reading stopped, in a file past the limit on tokens. Any name may be used from there on.
	rest []int32
}

type use struct {
	word   Word
	offset int32
}

// Of lists the offsets of a name's uses, in order.
func (u Uses) Of(word Word) []int32 {
	var offsets []int32
	for _, place := range u.places {
		if place.word == word {
			offsets = append(offsets, place.offset)
		}
	}
	return append(slices.Compact(offsets), u.rest...)
}

// FindUses takes one pass over a file.
func FindUses(src []byte) Uses {
	var places []use
	var quoted []Word
	l, aliased := lexer{src: src}, map[Word]Word{}
	before, depth, isImport := kEnd, 0, false
	// imported is the last name of the import in hand.
	var imported Word
	for l.nextCode(); l.kind != kEnd; l.nextCode() {
		if len(places) > maxTokens {
			return Uses{places, []int32{int32(l.start)}}
		}
		switch l.kind {
		case kOpenBrace, kOpenDollarBrace:
			depth++
		case kCloseBrace:
			depth--
		case kUse:
			isImport = depth == 0 && startsStatement(before)
		case kSemicolon:
			isImport = false
		case kString, kOpenQuote:
			_, body := stringOpening(l.text())
			quoted = appendQuoted(quoted[:0], src, l.start+body)
			for _, word := range quoted {
				places = append(places, use{word, int32(l.start)})
			}
		}
		_, declaresClass := before.classKind()
		switch {
		case isImport && before == kAs && l.word != 0:
			aliased[l.word] = imported
		case isImport && l.kind != kAs:
			imported = l.word
		case l.word != 0 && !declaresClass && before != kFunction:
			places = append(places, use{l.word, int32(l.start)})
			if word, isAlias := aliased[l.word]; isAlias {
				places = append(places, use{word, int32(l.start)})
			}
		}
		before = l.kind
	}
	return Uses{places: places}
}

// DeclaresTypeAt reports whether the name at an offset that Uses.Of gave is the type of a parameter or a property.
func DeclaresTypeAt(src []byte, offset int32) bool {
	l := lexer{src: src, end: int(offset), mode: inCode}
	l.next()
	l.nextCode()
	return l.kind == kVariable || l.kind == kBar
}

// ShortestQuoted is the length from which a string of one word is taken for a name. Shorter ones are mostly keys.
const ShortestQuoted = 9

// appendQuoted adds the words of the string whose text starts at i, if it has the form of a name: 'closeYear',
// 'App\Export@run'. So does an Artisan command line, as 'job:run Export'. A namespace that is left open, as in
// 'App\\Jobs\\Sync' . $name, adds its last word inverted.
func appendQuoted(words []Word, src []byte, i int) []Word {
	start, first, isCommandLine := i, len(words), false
	for {
		for c := byteAt(src, i); joinsNames(c) || isCommandLine && joinsArguments(c); c = byteAt(src, i) {
			i++
		}
		end := skipWord(src, i)
		next := byteAt(src, end)
		isLast := next == '\'' || next == '"' || next == '{' || next == '$' || next == '%'
		isCommandLine = isCommandLine || end > i && i > start+1 && src[i-1] == ':' && src[i-2] != ':' && joinsArguments(next)
		switch {
		case !isLast && !joinsNames(next) && (!isCommandLine || !joinsArguments(next)), isLast && i == start && end-i < ShortestQuoted:
			return words[:first]
		case end > i:
			if isLast && len(words) > first && src[i-1] == '\\' && goesOn(src, end) {
				words = append(words, ^words[len(words)-1])
			}
			words = append(words, hashWord(src[i:end]))
		case len(words) > first && src[i-1] == '\\':
			words = append(words, ^words[len(words)-1])
		}
		if i = end; isLast {
			return words
		}
	}
}

func joinsNames(c byte) bool { return c == '\\' || c == '@' || c == ':' }

func joinsArguments(c byte) bool { return c == ' ' || c == '-' || c == '=' }

// goesOn reports whether more is joined to a string's text that ends at i.
func goesOn(src []byte, i int) bool {
	if src[i] != '\'' && src[i] != '"' {
		return true
	}
	l := lexer{src: src, end: i + 1, mode: inCode}
	l.nextCode()
	return l.kind == kDot
}

// Quotes reports whether a string that has the form of a name holds the word.
func (o *Outline) Quotes(w Word) bool { return slices.Contains(o.quoted, w) }

// OpensNamespace reports whether a string leaves open a namespace that ends in the word.
func (o *Outline) OpensNamespace(w Word) bool { return o.Quotes(^w) }

// ComputesMembers reports whether a variable or a brace follows an arrow or a double colon. A static property
// counts only if it is called.
func ComputesMembers(src []byte) bool {
	var earlier, before kind
	l := lexer{src: src}
	for l.nextCode(); l.kind != kEnd; l.nextCode() {
		switch {
		case before == kArrow && l.kind == kVariable, (before == kArrow || before == kScope) && l.kind == kOpenBrace,
			earlier == kScope && before == kVariable && l.kind == kOpenParen:
			return true
		}
		earlier, before = before, l.kind
	}
	return false
}

// TakesName reports whether a file has Name::class for the word.
func TakesName(src []byte, word Word) bool {
	var earlier Word
	var before lexer
	l := lexer{src: src}
	for l.nextCode(); l.kind != kEnd; l.nextCode() {
		if earlier == word && before.kind == kScope && equalFold(l.text(), "class") {
			return true
		}
		earlier, before = before.word, l
	}
	return false
}

// ClassesAt resolves the identifiers at some of the offsets that Uses.Of gave, as names of classes. A string gives the
// zero Name.
func ClassesAt(src []byte, offsets []int32) []Name {
	names := make([]Name, len(offsets))
	s := scanner{lexer: lexer{src: src}}
	s.advance()
	for i, offset := range offsets {
		for s.kind != kEnd && s.start < int(offset) {
			s.step()
		}
		at := lexer{src: src, end: int(offset), mode: inCode}
		if at.next(); at.kind == kName {
			names[i] = s.scope.class(at.text())
		}
	}
	return names
}
