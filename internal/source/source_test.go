package source

import (
	"flag"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// marked returns the file for a text in which « and » stand round a span.
func marked(name, text string) (f *File, start, end int) {
	before, rest, _ := strings.Cut(text, "«")
	span, after, _ := strings.Cut(rest, "»")
	return NewFile(name, before+span+after), len(before), len(before) + len(span)
}

func excerptOf(name, text string) Excerpt {
	f, start, end := marked(name, text)
	return f.Excerpt(start, end)
}

func (e Excerpt) whole() string { return e.Before + e.Span + e.After }

func TestPosition(t *testing.T) {
	for text, want := range map[string]Position{
		"«a":            {1, 1, 1, 1},
		"\uFEFFab«c":    {1, 3, 3, 3},
		"«\uFEFFabc":    {1, 1, 1, 1},
		"a\r\nb\r\n\t«": {3, 2, 2, 2},
		"a\rb\rc«d":     {3, 2, 2, 2},
		"a\rb\nc«d":     {2, 2, 2, 2},
		"é日😀«x":         {1, 4, 10, 5},
		"\xff«x":        {1, 2, 2, 2},
		"a\n«":          {2, 1, 1, 1},
	} {
		if f, start, _ := marked("a.php", text); f.Position(start) != want {
			t.Errorf("%q: got %+v, want %+v", text, f.Position(start), want)
		}
	}
}

func TestPositionOnALongLine(t *testing.T) {
	const unit, count = "aé😀", 3 * stride
	f := NewFile("a.php", "\n"+strings.Repeat(unit, count)+"\r\n")
	for i := range count + 1 {
		if got, want := f.Position(1+i*len(unit)), (Position{2, 3*i + 1, len(unit)*i + 1, 4*i + 1}); got != want {
			t.Fatalf("after %d units: got %+v, want %+v", i, got, want)
		}
	}
}

func TestUnreadableFileHasOnePositionAndNoExcerpt(t *testing.T) {
	f := NewSet(fstest.MapFS{}).File("gone.php")
	if f.Position(40) != (Position{1, 1, 1, 1}) || f.Excerpt(40, 50) != (Excerpt{}) {
		t.Errorf("got %+v and %+v", f.Position(40), f.Excerpt(40, 50))
	}
}

func TestExcerpt(t *testing.T) {
	for _, tt := range []struct {
		name, text string
		want       Excerpt
	}{
		{"a.php", "<?php\r\n\t$a->«get»(); \r\nnext", Excerpt{"    $a->", "get", "();"}},
		{"A.PHP", "<?php\n«foo(\n1)»;", Excerpt{"", "foo(", ""}},
		{"a.php", "\uFEFF<?php «x»", Excerpt{"<?php ", "x", ""}},
		{"a.php", "<?php\n/*\x1b[2J\u202e*/ «x»", Excerpt{`/*\x1b[2J\u202e*/ `, "x", ""}},
		{"compose.yml", "command: redis-server --user bob «--maxmemory 1gb» --other\n", Excerpt{"", "--maxmemory 1gb", ""}},
		{".env", "A=1\nQUEUE_CONNECTION=«sync» # old one\n", Excerpt{"", "sync", ""}},
	} {
		if got := excerptOf(tt.name, tt.text); got != tt.want {
			t.Errorf("%q: got %q, want %q", tt.text, got, tt.want)
		}
	}
}

func TestLongLineIsClippedRoundTheSpan(t *testing.T) {
	got := excerptOf("a.php", "<?php "+strings.Repeat("日本;", 5000)+"$q->«get»();"+strings.Repeat("b();", 5000))
	if !strings.HasPrefix(got.Before, "...") || !strings.HasSuffix(got.Before, "$q->") || got.Span != "get" ||
		!strings.HasPrefix(got.After, "();") || !strings.HasSuffix(got.After, "...") || Width(got.whole()) > maxWidth {
		t.Errorf("got %q", got)
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"Job::handle() 日本 می\u200cخواهم": "Job::handle() 日本 می\u200cخواهم",
		"a\nb\r\x00\x7f\u0085\xff":       `a\nb\r\x00\x7f\u0085\xff`,
		"\u202e\u2066\u2028\U000e0041":   `\u202e\u2066\u2028\U000e0041`,
		"x ##[error]y ##vso[task]":       `x ##\[error]y ##vso\[task]`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("Printable(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAnyExcerptIsShortAndPrintable(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"<?php ", "?>", "'", `"`, "`", `\`, "/*", "//", "#", "<<<A\n", "\n", "\r", "\t", "(", ")", "[", "]", "{", "}", "=>", ":",
		",", "password", "\xff", "\uFEFF", strings.Repeat("日", 90),
	}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "text"), "")
		f := NewFile(rapid.SampledFrom([]string{"a.php", "a.go", ".env"}).Draw(t, "name"), text)
		offset := rapid.IntRange(-1, len(text)+1)
		got := f.Excerpt(offset.Draw(t, "start"), offset.Draw(t, "end"))
		if whole := got.whole(); !utf8.ValidString(whole) || strings.ContainsFunc(whole, IsHidden) || Width(whole) > maxWidth {
			t.Fatalf("got %q", got)
		}
	})
}
