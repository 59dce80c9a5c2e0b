// Package redisgroup tells whether two stream commands are about one consumer group.
package redisgroup

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
)

// MayShare reports whether the calls' groups are not known to differ.
func MayShare(a, b flow.Site) bool {
	ofA, ofB := namesIn(a), namesIn(b)
	return ofA == nil || ofB == nil || overlap(ofA, ofB)
}

// Share reports whether the calls are seen to name one group: by its text, or by one field or variable.
func Share(a, b flow.Site) bool {
	if ofA, ofB := namesIn(a), namesIn(b); ofA != nil && ofB != nil {
		return overlap(ofA, ofB)
	}
	ofB := originsIn(b)
	return slices.ContainsFunc(originsIn(a), func(origin flow.Value) bool { return slices.ContainsFunc(ofB, origin.Same) })
}

func overlap(names, others []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(others, name) })
}

// namesIn returns nil if the call's group may be any.
func namesIn(site flow.Site) []string {
	option := site.Option(library.RedisGroups)
	var names []string
	for _, setting := range option.Settings {
		texts := setting.Value.Texts()
		if texts == nil || !option.Known {
			return nil
		}
		names = append(names, texts...)
	}
	return names
}

func originsIn(site flow.Site) []flow.Value {
	var origins []flow.Value
	for _, setting := range site.Option(library.RedisGroups).Settings {
		origins = append(origins, setting.Value.Origins()...)
	}
	return origins
}
