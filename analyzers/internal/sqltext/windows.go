package sqltext

import "github.com/queuelint/queuelint/internal/lazy"

// Window tells which ends of a range of keys a condition gives. A worker that gives both pages by key.
type Window uint8

// The ends of a window.
const (
	Lower Window = 1 << iota
	Upper
	Closed = Lower | Upper
)

// A literal, as in "id > 0", is no end of a page.
var keyRange = lazy.Regexp(`(\bnot\s+)?(?:\w+\.)?\bid\s*(>=?|<=?|\sbetween\s)\s*(?:\?|\$\d+|[:@]\w+)`)

// WindowOf judges part of a WHERE clause.
func WindowOf(text string) Window {
	if cleaned := clean(text); !alternative().MatchString(cleaned) {
		return windowOf(cleaned)
	}
	return 0
}

func windowOf(cleaned string) Window {
	var window Window
	for _, match := range keyRange().FindAllStringSubmatch(cleaned, -1) {
		switch operator := match[2][0]; {
		case match[1] != "":
		case operator == '>':
			window |= Lower
		case operator == '<':
			window |= Upper
		default:
			window = Closed
		}
	}
	return window
}
