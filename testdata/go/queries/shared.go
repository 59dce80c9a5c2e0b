package queries

import (
	"context"

	"github.com/hibiken/asynq"

	"fixtures/queries/store"
)

// Only the callee can bound the first three queries, and each caller its own fourth one.
func CollectZones(ctx context.Context, _ *asynq.Task) error {
	store.Regions(ctx)                     // want `in Regions .*unchunked-query`
	store.Open(ctx, store.SQL)             // want `in Open .*unchunked-query`
	store.OfKind(ctx, "zone")              // want `in OfKind .*unchunked-query`
	store.Matching(store.DB.Where("open")) // want `in Matching .*unchunked-query`
	return nil
}

func CollectImages(ctx context.Context, _ *asynq.Task) error {
	store.Regions(ctx)
	store.Open(ctx, store.SQL)
	store.OfKind(ctx, "image")
	store.Matching(store.DB.Where("large")) // want `in Matching .*unchunked-query`
	return nil
}
