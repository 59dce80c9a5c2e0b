package rules

import (
	"cmp"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
)

// jobKey names a job in a file. With no path it names the one that is loaded, since a class may have copies.
type jobKey struct{ id, path string }

type jobIndex map[jobKey]*laravel.Job

func indexJobs(jobs []*laravel.Job) jobIndex {
	index := jobIndex{}
	for _, job := range jobs {
		index[jobKey{job.ID, job.Site.File.Path}] = job
		if job.Class == nil || !job.Class.IsCopy() {
			index[jobKey{id: job.ID}] = job
		}
	}
	return index
}

// of returns the job that is a finding's subject, or nil.
func (j jobIndex) of(f finding.Finding) *laravel.Job {
	return cmp.Or(j[jobKey{f.Subject, f.Place.Path}], j[jobKey{id: f.Subject}])
}

// cause is a place with a subject. Jobs that inherit one fault share its cause.
type cause struct {
	place   finding.Place
	subject string
}

// causes keeps one finding of a rule for each cause: of the worst, the one about the class that declares it, else
// the first that assumes the least.
type causes struct {
	jobs     jobIndex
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
