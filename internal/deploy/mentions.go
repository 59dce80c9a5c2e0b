package deploy

import (
	"io"
	"iter"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
)

// This file finds the words that name a runner.

// lookBehind is how far before a runner's word Artisan is looked for.
const lookBehind = 128

const (
	betweenWords = `["',\s\]\[` + straySpaces + `-]+`
	// artisanOption is one that may stand before the command.
	artisanOption = `-(?:v{1,3}|n|q|verbose|quiet|silent|no-interaction|(?:no-)?ansi|env[= ][\w${}.-]+)`
)

var (
	runners      = []Runner{QueueWork, QueueListen, Horizon}
	afterArtisan = lazy.Regexp(`artisan` + betweenWords + `(?:args:["'\s\[-]+)?(?:` + artisanOption + betweenWords + `)*$`)
	wordGoesOn   = lazy.Regexp(`^[\w:-]`)
)

// runnerOffsets yields where s names one runner. "horizon" counts only after "artisan".
func runnerOffsets(s string, runner Runner) iter.Seq[int] {
	return func(yield func(int) bool) {
		for end := 0; ; {
			gap := strings.Index(s[end:], string(runner))
			if gap < 0 {
				return
			}
			start := end + gap
			end = start + len(runner)
			if !wordGoesOn().MatchString(s[end:min(end+1, len(s))]) && (runner != Horizon || followsArtisan(s, start)) && !yield(start) {
				return
			}
		}
	}
}

func followsArtisan(s string, offset int) bool {
	return afterArtisan().MatchString(s[max(offset-lookBehind, 0):offset])
}

// findMention returns the first word that names a runner.
func findMention(t text) text {
	from, to := len(t.s), len(t.s)
	for _, runner := range runners {
		for start := range runnerOffsets(t.s[:from], runner) {
			from, to = start, start+len(runner)
			break
		}
	}
	return t.slice(from, to)
}

// occurrence is a runner's word among what is written round it.
type occurrence struct {
	word text
	// line holds it, and before is the part of the line that leads up to it.
	line         text
	before       string
	afterArtisan bool
}

// mentions yields every word that names a runner, runner by runner.
func mentions(t text) iter.Seq[occurrence] {
	// A longer line is data, and many mentions on it would each pay for its length.
	const reach = 1 << 10
	return func(yield func(occurrence) bool) {
		for _, runner := range runners {
			for start := range runnerOffsets(t.s, runner) {
				before := t.s[max(start-reach, 0):start]
				before = before[strings.LastIndexByte(before, '\n')+1:]
				rest, _, _ := strings.Cut(t.s[start:min(start+reach, len(t.s))], "\n")
				line := t.slice(start-len(before), start+len(rest))
				if !yield(occurrence{t.slice(start, start+len(runner)), line, before, followsArtisan(t.s, start)}) {
					return
				}
			}
		}
	}
}

// streamMention looks for a runner in a file too large to hold.
func streamMention(source io.Reader) string {
	const overlap = 256
	window := make([]byte, 1<<20)
	for {
		n, err := io.ReadFull(source, window[overlap:])
		if mention := findMention(plain(string(window[:overlap+n]))); mention.s != "" || err != nil {
			return mention.s
		}
		copy(window, window[len(window)-overlap:])
	}
}
