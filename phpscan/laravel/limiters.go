package laravel

import (
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// limiterNames are those that RateLimiter::for() is given anywhere in the app, and not only at boot.
type limiterNames struct {
	written map[string]bool
	// isOpen says that there may be others.
	isOpen bool
}

var rateLimiterWord = syntax.WordOf("RateLimiter")

func (a *App) findLimiterNames() limiterNames {
	names := limiterNames{written: map[string]bool{}, isOpen: !a.isWhole()}
	read := func(node syntax.Node) bool {
		if method, args := syntax.CallOf(node); method == "for" && len(args) > 1 {
			if literal, isLiteral := args[0].Value.(*syntax.String); isLiteral {
				names.written[literal.Value] = true
			} else {
				names.isOpen = true
			}
		}
		return true
	}
	for _, file := range a.Program.Files() {
		if !names.isOpen && file.Outline.Mentions(rateLimiterWord) {
			for _, fn := range file.Functions() {
				fn.Inspect(read)
			}
			names.isOpen = names.isOpen || file.Problem() != nil
		}
	}
	return names
}

// UndefinedLimiter returns the name of a RateLimited's limiter, if no code in the app can define it.
func (a *App) UndefinedLimiter(middleware *program.Object) (name string, isUndefined bool) {
	name, isKnown := effects.LimiterOf(middleware)
	return name, isKnown && keepsLibraryBehaviour(middleware.Class) && !a.limiters().isOpen && !a.limiters().written[name]
}
