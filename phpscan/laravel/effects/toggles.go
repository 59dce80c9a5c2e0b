package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/program"
)

// toggle records a call that turns something shared off, or back on.
func toggle(c *program.Call, what string, restores bool) (program.Value, bool) {
	c.Emit(&SettingChange{Site: c.Site, What: what, Restores: restores})
	return nil, true
}

// override records a call that replaces something shared, until it is called with the earlier value or with null.
func override(c *program.Call, what string, with program.Value) (program.Value, bool) {
	isJobs := slices.ContainsFunc(program.FactsOf(with), func(fact program.Fact) bool {
		_, isSetting := fact.(Setting)
		return !isSetting
	})
	// What is not known to come from the job may be the value from before.
	return toggle(c, what, !isJobs)
}

// modelToggle evaluates the calls on one model that change them all.
func modelToggle(c *program.Call) (program.Value, bool) {
	switch name := c.Name.Key; name {
	case "unseteventdispatcher", "seteventdispatcher":
		return toggle(c, modelDispatcher, name == "seteventdispatcher")
	case "addglobalscope", "addglobalscopes":
		// A model's boot sets up what every job expects.
		if strings.HasPrefix(c.Function().Decl.Name.Key, "boot") {
			return nil, true
		}
		return toggle(c, GlobalScopes, false)
	case "setallglobalscopes", "clearbootedmodels":
		return toggle(c, GlobalScopes, true)
	case "unguard", "reguard":
		unguards, isKnown := c.Arg(0).(*program.Scalar)
		return toggle(c, MassAssignment, name == "reguard" || len(c.Args) > 0 && (!isKnown || !unguards.IsTrue()))
	}
	return nil, false
}

var foreignKeysPragma = lazy.Regexp(`(?i)\bset\s+(?:@@)?(?:session[\s.]+)?foreign_key_checks\s*=\s*(\w*)`)

// toggleBySQL records what a statement leaves of MySQL's foreign key checks, if it sets them.
func toggleBySQL(c *program.Call) {
	matches := foreignKeysPragma().FindAllStringSubmatch(sqlText(c.Arg(0)), -1)
	if len(matches) == 0 {
		return
	}
	last := matches[len(matches)-1][1]
	// A PDO object may be the job's own connection, which ends with it.
	if restores := last != "0" && !strings.EqualFold(last, "off"); restores || c.Recv != program.Value(pdo) {
		toggle(c, foreignKeys, restores)
	}
}
