package rules

import (
	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
)

// jobsByID holds several jobs under one id when a class has copies.
type jobsByID map[string][]*laravel.Job

// of returns the job that is a finding's subject, or nil: the one in the finding's file, else the one that is loaded.
func (j jobsByID) of(f finding.Finding) *laravel.Job {
	var loaded *laravel.Job
	for _, job := range j[f.Subject] {
		if job.Site.File.Path == f.Place.Path {
			return job
		}
		if job.Class == nil || !job.Class.IsCopy() {
			loaded = job
		}
	}
	return loaded
}

// cause is a place with a subject. Jobs that inherit one fault share its cause.
type cause struct {
	place   finding.Place
	subject string
}

// causes keeps one finding of a rule for each cause: of the worst, the one about the class that declares it, else
// the first that assumes the least.
type causes struct {
	jobs     jobsByID
	index    map[cause]int
	findings []finding.Finding
}

func (c *causes) add(f finding.Finding) {
	if f.Place.IsZero() {
		return
	}
	key, job := cause{f.Place, f.Subject}, c.jobs.of(f)
	if job != nil {
		key.subject = ""
	}
	i, seen := c.index[key]
	if !seen {
		c.index[key] = len(c.findings)
		c.findings = append(c.findings, f)
		return
	}
	kept := &c.findings[i]
	if f.Severity > kept.Severity || f.Severity == kept.Severity && c.isClearer(f, *kept) {
		*kept, job = f, c.jobs.of(*kept)
	}
	if job != nil && job.ID != kept.Subject {
		about(kept).site(job.Site, "also true of %s", job.Name)
	}
}

func (c *causes) isClearer(f, other finding.Finding) bool {
	if c.isInOwnFile(f) != c.isInOwnFile(other) {
		return c.isInOwnFile(f)
	}
	return len(f.Assumptions) < len(other.Assumptions)
}

func (c *causes) isInOwnFile(f finding.Finding) bool {
	job := c.jobs.of(f)
	return job != nil && job.Site.File.Path == f.Place.Path
}
