package rules

import (
	"fmt"
	"strconv"

	"github.com/queuelint/queuelint/internal/deploy"
	"github.com/queuelint/queuelint/phpscan/laravel"
)

// seconds writes a duration as the settings do, with a larger unit beside a long one.
func seconds(n int) string {
	const hour, day = 3600, 86400
	switch {
	case n >= day && n%day == 0 || n >= 2*day:
		return fmt.Sprintf("%ds (%dd)", n, n/day)
	case n >= 2*hour:
		return fmt.Sprintf("%ds (%dh %02dm)", n, n/hour, n%hour/60)
	}
	return fmt.Sprintf("%ds", n)
}

// mayRun completes "the job ..." for a timeout.
func mayRun(limit int) string {
	if limit == laravel.Unlimited {
		return "may run for ever"
	}
	return "may run for " + seconds(limit)
}

func timeoutIs(limit int) string {
	if limit == laravel.Unlimited {
		return "the timeout sets no limit"
	}
	return "the timeout is " + strconv.Itoa(limit)
}

func attempts(n int) string {
	switch n {
	case laravel.Unlimited:
		return "unlimited attempts"
	case 1:
		return "one attempt"
	}
	return strconv.Itoa(n) + " attempts"
}

// quoted shows a name with any stray white space or control character in it.
func quoted(name string) string {
	escaped := strconv.Quote(name)
	return "'" + escaped[1:len(escaped)-1] + "'"
}

// connectionName is bare for a connection that is named after its driver.
func connectionName(c *laravel.Connection) string {
	if c.Name == string(c.Driver) {
		return c.Name
	}
	return "the connection " + quoted(c.Name)
}

// workerName is such as "the worker 'mail'".
func workerName(w *laravel.Worker) string {
	if w.Runner == deploy.Horizon {
		return "the supervisor " + quoted(w.Name)
	}
	return "the worker " + quoted(w.Name)
}

// plainName quotes the name of a table or key, or describes one whose name is not known.
func plainName(name, otherwise string) string {
	if name == "" {
		return otherwise
	}
	return quoted(name)
}
