package rules

import (
	"fmt"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/plainqueue"
)

// claimWithoutSkipLocked flags a claim that two workers can both win, or that makes them wait for each other.
func claimWithoutSkipLocked(m *plainqueue.Model, report func(finding.Finding)) {
	// Reads that lock alike and lead to one write are one claim.
	type key struct {
		write finding.Place
		lock  plainqueue.Lock
	}
	var found []finding.Finding
	index := map[key]int{}
	for _, claim := range m.Claims {
		if claim.IsExclusive || claim.Lock == plainqueue.SkippingLock || claim.Lock == plainqueue.UnknownLock {
			continue
		}
		k := key{claim.Write.Place(), claim.Lock}
		if i, seen := index[k]; seen {
			about(&found[i]).at(claim.Read.Place(), "read here too")
			continue
		}
		index[k] = len(found)
		table := plainName(claim.Table, "the table")
		f := finding.Finding{
			Place: claim.Read.Place(), Subject: claim.Read.In.Name(),
			Message: fmt.Sprintf("the next waiting row of %s is read with no lock, so two workers can take the same task and both run it", table),
			Help: "select it FOR UPDATE SKIP LOCKED and mark it in the same transaction, " +
				"or repeat the waiting condition in the UPDATE and go on only if it changed a row",
		}
		if claim.IsSweep {
			f.Severity = finding.Warning
			f.Message = fmt.Sprintf("the waiting rows of %s are read with no lock, so if two runs overlap, both take the same tasks", table)
		}
		if claim.Lock == plainqueue.BlockingLock {
			f.Severity = finding.Warning
			f.Message = fmt.Sprintf("every worker asks for the same waiting row of %s FOR UPDATE, so they line up behind one lock", table)
			f.Help = "use FOR UPDATE SKIP LOCKED (MySQL 8.0.1, MariaDB 10.6, PostgreSQL 9.5), which gives each worker the next free row"
		}
		if claim.Write.Site != claim.Read.Site {
			f.Related = []finding.Evidence{{Place: claim.Write.Place(), Message: "the row stops waiting only here"}}
		}
		found = append(found, f)
	}
	for _, f := range found {
		report(f)
	}
}
