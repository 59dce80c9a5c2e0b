package syntax

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
)

func numberValue(text []byte) float64 {
	base := radix(text)
	switch {
	case base != 10:
		text = text[2:]
	case bytes.ContainsAny(text, ".eE") || len(text) > 15 && text[0] != '0':
		// Past the range of a float this gives infinity, as PHP does.
		value, _ := strconv.ParseFloat(strings.ReplaceAll(string(text), "_", ""), 64)
		return value
	case text[0] == '0':
		base = 8
	}
	value := 0.0
	for _, c := range text {
		if c != '_' {
			value = value*float64(base) + float64(digitValue(c))
		}
	}
	return value
}

// stringLiteral lowers a kString token.
func (p *parser) stringLiteral(at Span) Expr {
	token := p.source(at)
	style, start := stringOpening(token)
	text, end := textDecoder{style: style}, len(token)-1
	switch style {
	case '`':
		return &Other{Span: at}
	case heredoc, nowdoc:
		end = bytes.LastIndexAny(token, "\r\n")
		if token[end] == '\n' && token[end-1] == '\r' {
			end--
		}
		text.indent = closingIndent(token[end:])
	}
	return p.slabs.strings.put(String{at, text.decode(token[start:max(start, end)], true)})
}

// closingIndent measures the indentation of the label that closes a heredoc.
func closingIndent(closing []byte) int {
	line := skipNewline(closing, 0)
	return skipBlanks(closing, line) - line
}

// textDecoder resolves the escapes and indentation of a string's text.
// It reads CRLF as LF, so that a file means the same however it was checked out.
type textDecoder struct {
	style  byte
	indent int
}

// decoderAt is for the string with variables that token open starts.
func (s *stream) decoderAt(open int) textDecoder {
	style, _ := stringOpening(s.text(open))
	return textDecoder{style: style, indent: closingIndent(s.text(s.pair(open)))}
}

// join makes a string of its decoded text and its variables.
func (d textDecoder) join(at Span, parts []Expr) Expr {
	// A heredoc's first part may have been only indentation.
	if first, ok := parts[0].(*String); ok && first.Value == "" {
		parts = parts[1:]
	}
	if d.style == '`' {
		return &Other{at, parts}
	}
	return &Interpolation{at, parts}
}

func (d textDecoder) decode(text []byte, startsLine bool) string {
	if d.indent == 0 && bytes.IndexByte(text, '\\') < 0 && bytes.IndexByte(text, '\r') < 0 {
		return borrow(text)
	}
	value := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		if startsLine {
			i, startsLine = min(skipBlanks(text, i), i+d.indent), false
			continue
		}
		c, size := text[i], 1
		switch {
		case c == '\\' && i+1 < len(text):
			value, size = d.appendEscape(value, text[i:])
		case c != '\r' || byteAt(text, i+1) != '\n':
			value, startsLine = append(value, c), c == '\n' || c == '\r'
		}
		i += size
	}
	return string(value)
}

var escapes = [256]byte{'n': '\n', 'r': '\r', 't': '\t', 'v': '\v', 'e': 0x1b, 'f': '\f', '$': '$'}

// appendEscape decodes the escape that text starts with, and returns its size.
func (d textDecoder) appendEscape(value, text []byte) ([]byte, int) {
	switch c := text[1]; {
	case d.style == nowdoc:
	case c == '\\' || c == d.style && d.style != heredoc:
		return append(value, c), 2
	case d.style == '\'':
	case escapes[c] != 0:
		return append(value, escapes[c]), 2
	case digitValue(c) < 8:
		code, end := readCode(text, 1, 4, 8)
		return append(value, byte(code)), end
	case c == 'x' && digitValue(byteAt(text, 2)) < 16:
		code, end := readCode(text, 2, 4, 16)
		return append(value, byte(code)), end
	case c == 'u' && byteAt(text, 2) == '{':
		if code, end := readCode(text, 3, 16, 16); end > 3 && byteAt(text, end) == '}' {
			return utf8.AppendRune(value, code), end + 1
		}
	}
	return append(value, '\\'), 1
}

// readCode reads the digits from i, up to limit at most.
func readCode(text []byte, i, limit, base int) (code rune, end int) {
	for ; i < limit && digitValue(byteAt(text, i)) < base; i++ {
		code = code*rune(base) + rune(digitValue(text[i]))
	}
	return code, i
}

// textVariable lowers a kTextVar token.
func textVariable(token []byte, at Span) Expr {
	part := func(start, end int) Span { return Span{at.Start + int32(start), at.Start + int32(end)} }
	end := skipWord(token, 1)
	v := &Var{part(0, end), borrow(token[1:end])}
	switch {
	case end == len(token):
		return v
	case token[end] == '[':
		return &Index{at, v, textOffset(token[end+1:len(token)-1], part(end+1, len(token)-1))}
	}
	name := bytes.IndexByte(token, '>') + 1
	return &Prop{Span: at, Recv: v, Name: Ident{part(name, len(token)), nameIn(token[name:])}}
}

// textOffset lowers the key in "$array[key]", which is a number only if it is written the plain way.
func textOffset(key []byte, at Span) Expr {
	if key[0] == '$' {
		return &Var{at, borrow(key[1:])}
	}
	text := string(key)
	if n, err := strconv.Atoi(text); err == nil && strconv.Itoa(n) == text {
		return &Number{at, float64(n)}
	}
	return &String{at, text}
}
