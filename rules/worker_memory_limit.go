package rules

import (
	"cmp"
	"fmt"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/phpscan/laravel"
)

func workerMemoryLimit(app *laravel.App, report func(finding.Finding)) {
	const megabyte = 1 << 20
	for _, worker := range app.Workers {
		recycleAt, known := worker.Memory.Number()
		limit, stated := app.MemoryLimit(worker)
		if !known || !stated || int64(recycleAt)*megabyte < limit.Value || worker.RunsOneJob() {
			continue // A process that takes one job never recycles.
		}
		f := finding.Finding{
			Place: cmp.Or(worker.Memory.Place, worker.Place), Subject: worker.Name,
			Message: fmt.Sprintf("%s recycles at %d MB, but PHP's memory_limit of %d MB kills it first, in the middle of a job", workerName(worker), recycleAt, limit.Value/megabyte),
			Help:    "set the worker's memory well below memory_limit, leaving room for its largest job",
		}
		about(&f).started(worker).at(limit.Place, "memory_limit is set here").option(worker.Memory, fmt.Sprintf("the worker's memory is %d", recycleAt))
		report(f)
	}
}
