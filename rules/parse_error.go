package rules

import (
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/rules/catalog"
)

// ParseErrors reports the files that the review needed and could not read. It comes after the other rules, since
// files are parsed on demand.
func ParseErrors(app *laravel.App) []finding.Finding {
	var findings []finding.Finding
	add := func(place finding.Place, cause string) {
		findings = append(findings, finding.Finding{
			Rule: catalog.ParseError, Severity: finding.Error, Place: place, Subject: "file",
			Message: "this file cannot be read, so what is in it was not reviewed: " + cause,
			Help:    "fix the file, or list it under exclude in .queuelint.yml",
		})
	}
	for _, file := range app.Program.AllFiles() {
		if problem := file.Problem(); problem != nil {
			add(problem.Place, problem.Message)
		}
	}
	if !app.Composer.Broken.IsZero() {
		add(app.Composer.Broken, app.Composer.Cause)
	}
	return findings
}
