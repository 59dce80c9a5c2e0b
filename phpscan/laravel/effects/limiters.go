package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
)

const (
	limiterName = "limiterName"
	limitClass  = `illuminate\cache\ratelimiting\limit`
)

// limiter is what RateLimiter::for() defines.
type limiter struct {
	// name has a program.Hole for each unknown part.
	name string
	// decide is nil when it is not in view.
	decide *program.Closure
}

func (r limiter) mayBeCalled(name string) bool {
	stem, _, isPartial := strings.Cut(r.name, program.Hole)
	return r.name == name || isPartial && strings.HasPrefix(name, stem)
}

// rate is a Limit.
type rate struct{ isNone bool }

func (r rate) Digest() program.Digest { return program.DigestOf("rate").Flag(r.isNone) }

func (r rate) call(*Library, *program.Call) (program.Value, bool) { return r, true }

func (l *Library) rateLimiterMethod(c *program.Call) (program.Value, bool) {
	if c.Name.Key == "for" && l.booting {
		decide, _ := c.Arg(1).(*program.Closure)
		l.limiters = append(l.limiters, limiter{name: program.PatternOf(c.Arg(0)), decide: decide})
	}
	if c.Name.Key == "attempt" {
		var guard program.Value
		if most, _ := c.Param(1, "maxAttempts"); program.PatternOf(most.Value) == "1" {
			guard = Claim{}
		}
		c.Guarded(guard, func() { c.InvokeClosures() })
		return Permit{}, true
	}
	return nil, false
}

// LimiterOf returns the name that a RateLimited is given.
func LimiterOf(middleware *program.Object) (name string, isKnown bool) {
	v, _ := middleware.Get(limiterName)
	return program.AsString(v)
}

// LetsThrough reports whether a RateLimited never holds a job back: its limiter is not defined, or gives this job
// Limit::none(). An app whose providers define no limiter may do so out of view.
func (l *Library) LetsThrough(middleware, job *program.Object) bool {
	name, known := LimiterOf(middleware)
	return known && len(l.limiters) > 0 && !slices.ContainsFunc(l.limiters, func(defined limiter) bool {
		return defined.mayBeCalled(name) && (defined.decide == nil || l.Interpreter.RunClosure(defined.decide, job).Result != rate{isNone: true})
	})
}
