package report

import (
	"bytes"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/internal/source"
)

type jsonReport struct {
	Version  string        `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Summary  jsonSummary   `json:"summary"`
}

type jsonFinding struct {
	Rule     finding.Rule `json:"rule"`
	Severity string       `json:"severity"`
	jsonPlace
	Message     string         `json:"message"`
	Help        string         `json:"help"`
	Subject     string         `json:"subject"`
	Fingerprint string         `json:"fingerprint"`
	Related     []jsonEvidence `json:"related"`
	Flow        []jsonEvidence `json:"flow"`
	Assumptions []string       `json:"assumptions"`
}

type jsonPlace struct {
	Path      string `json:"path,omitempty"`
	Line      int    `json:"line,omitzero"`
	Column    int    `json:"column,omitzero"`
	EndLine   int    `json:"end_line,omitzero"`
	EndColumn int    `json:"end_column,omitzero"`
}

type jsonEvidence struct {
	jsonPlace
	Message string `json:"message"`
}

type jsonSummary struct {
	Files       int       `json:"files"`
	Jobs        int       `json:"jobs"`
	GoHandlers  int       `json:"go_handlers"`
	Errors      int       `json:"errors"`
	Warnings    int       `json:"warnings"`
	Notes       int       `json:"notes"`
	Unknown     int       `json:"unknown"`
	Suppressed  int       `json:"suppressed"`
	Baselined   int       `json:"baselined"`
	Preexisting int       `json:"preexisting"`
	Fixed       int       `json:"fixed"`
	Incomplete  bool      `json:"incomplete"`
	Apps        []jsonApp `json:"apps"`
}

type jsonApp struct {
	Root       string           `json:"root"`
	Laravel    string           `json:"laravel"`
	EnvFile    string           `json:"env_file,omitempty"`
	PassedOver []jsonPassedOver `json:"passed_over"`
}

type jsonPassedOver struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

func writeJSON(p *printer, r *Report) {
	encodeJSON(p, jsonReport{Version: r.Version, Findings: convert(r.active(), p.jsonFinding), Summary: p.jsonSummary(r)})
}

func (p *printer) jsonFinding(f Finding) jsonFinding {
	return jsonFinding{
		Rule:        f.Rule,
		Severity:    f.Severity.String(),
		jsonPlace:   p.jsonPlace(f.Place),
		Message:     source.Message(f.Message),
		Help:        source.Message(f.Help),
		Subject:     source.Message(f.Subject),
		Fingerprint: f.Fingerprint,
		Related:     convert(placed(f.Related), p.jsonEvidence),
		Flow:        convert(placed(f.Flow), p.jsonEvidence),
		Assumptions: convert(f.unplaced(), source.Message),
	}
}

func (p *printer) jsonEvidence(e finding.Evidence) jsonEvidence {
	return jsonEvidence{p.jsonPlace(e.Place), source.Message(e.Message)}
}

func (p *printer) jsonPlace(place finding.Place) jsonPlace {
	if place.IsZero() {
		return jsonPlace{}
	}
	start, end := p.start(place), p.end(place)
	return jsonPlace{p.tree.fromWorkDir(place.Path), start.Line, start.Column, end.Line, end.Column}
}

func (p *printer) jsonSummary(r *Report) jsonSummary {
	s, counts := r.Summary, r.tally()
	return jsonSummary{
		Files: s.Files, Jobs: s.Jobs, GoHandlers: s.GoHandlers, Unknown: s.Unknown,
		Errors: counts.active[finding.Error], Warnings: counts.active[finding.Warning], Notes: counts.active[finding.Note],
		Suppressed: counts.suppressed, Baselined: s.Baselined, Preexisting: s.Preexisting, Fixed: s.Fixed,
		Incomplete: s.IsIncomplete, Apps: convert(s.Apps, p.jsonApp),
	}
}

func (p *printer) jsonApp(app App) jsonApp {
	out := jsonApp{Root: p.tree.fromWorkDir(app.Root), Laravel: source.Message(app.Laravel)}
	if app.EnvFile != "" {
		out.EnvFile = p.tree.fromWorkDir(app.EnvFile)
	}
	out.PassedOver = convert(app.PassedOver, func(file PassedOver) jsonPassedOver {
		return jsonPassedOver{p.tree.fromWorkDir(file.Path), source.Message(file.Reason)}
	})
	return out
}

// encodeJSON writes a document that is also safe to print. Paths stay exact, since only their spelling changes.
func encodeJSON[T any](p *printer, document T) {
	text := &jsonLines{printer: p}
	p.err = json.MarshalWrite(text, document, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	p.writeEscaped(string(text.unfinished) + "\n")
}

// jsonLines passes JSON on in whole lines, so that no string is seen in two parts.
type jsonLines struct {
	*printer
	unfinished []byte
}

func (j *jsonLines) Write(part []byte) (int, error) {
	j.unfinished = append(j.unfinished, part...)
	end := bytes.LastIndexByte(j.unfinished, '\n') + 1
	j.writeEscaped(string(j.unfinished[:end]))
	j.unfinished = append(j.unfinished[:0], j.unfinished[end:]...)
	return len(part), nil
}

func (p *printer) writeEscaped(lines string) {
	for rest := source.ReplaceCommandBrackets(lines, `\u005b`); rest != ""; {
		plain := source.PlainPrefix(rest)
		p.write(rest[:plain])
		r, size := utf8.DecodeRuneInString(rest[plain:])
		if rest = rest[plain+size:]; size == 0 {
			break
		}
		if r == '\n' || !source.IsHidden(r) {
			_, _ = p.out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			p.write(fmt.Sprintf(`\u%04x`, unit))
		}
	}
}
