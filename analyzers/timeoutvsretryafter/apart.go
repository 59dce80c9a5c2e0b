package timeoutvsretryafter

import (
	"slices"

	"github.com/queuelint/queuelint/analyzers/internal/flow"
	"github.com/queuelint/queuelint/analyzers/internal/library"
	"github.com/queuelint/queuelint/analyzers/internal/redisgroup"
)

// settingsApart returns the settings of a clock that is not set where the handler subscribes. There are none if
// they may all be another consumer's.
func settingsApart(handler *flow.Handler) []flow.Setting {
	clock := handler.Queue.Clock
	calls := handler.Frame.Scope().Calls(clock.ApartIn)
	if handler.Queue == library.RedisStreams {
		calls = claimsOn(handler, calls)
	}
	var settings []flow.Setting
	for _, call := range calls {
		given := call.Option(clock.Apart).Settings
		if len(given) == 0 {
			return nil
		}
		settings = append(settings, given...)
	}
	return settings
}

// claimsOn keeps the XAutoClaim calls that take over the entries of the handler's group.
func claimsOn(handler *flow.Handler, claims []flow.Site) []flow.Site {
	reads, subscription := handler.Frame.Scope().Calls(library.RedisGroupReads), handler.Subscription()
	return slices.DeleteFunc(claims, func(claim flow.Site) bool {
		isOnOnlyGroup := len(reads) == 1 && redisgroup.MayShare(reads[0], claim)
		return !isOnOnlyGroup && !slices.ContainsFunc(subscription, func(read flow.Site) bool {
			return read.Call == claim.Call || redisgroup.Share(read, claim)
		})
	})
}
