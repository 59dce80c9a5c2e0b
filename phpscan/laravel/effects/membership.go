package effects

import (
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// isListed decides in_array() for a fixed word or enum case, and a list that is written out or is a constant.
func isListed(c *program.Call) (program.Value, bool) {
	list, isList := c.Arg(1).(*program.Array)
	if !isList || list.IsOpen || !isFixedWord(c.Arg(0)) {
		return nil, false
	}
	switch c.Args[1].Expr.(type) {
	case *syntax.Array, *syntax.ClassConst:
	default:
		return nil, false
	}
	_, isCase := c.Arg(0).(*program.Object)
	found := false
	for _, entry := range list.Entries {
		if _, isOtherCase := entry.Value.(*program.Object); !isFixedWord(entry.Value) || isCase != isOtherCase {
			return nil, false
		}
		found = found || wordOf(entry.Value) == wordOf(c.Arg(0))
	}
	return program.BoolValue(found), true
}

func isFixedWord(v program.Value) bool {
	scalar, isScalar := v.(*program.Scalar)
	return program.IsFixed(v) && (!isScalar || scalar.Kind == program.String && !scalar.IsNumeric())
}

func wordOf(v program.Value) string {
	if enumCase, ok := v.(*program.Object); ok {
		name, _ := enumCase.Get("name")
		return enumCase.Class.Name.Key + "::" + program.PatternOf(name)
	}
	return program.PatternOf(v)
}
