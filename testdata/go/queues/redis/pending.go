package redis

import (
	"context"
	"os"
	"time"

	"github.com/redis/go-redis/v9"
)

func readsNewEntries(ctx context.Context, client *redis.Client) {
	client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "lost", Streams: []string{os.Getenv("STREAM"), ">"}}) // whole: missing-failed
	client.XPending(ctx, "orders", "lost")

	client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "billing", Streams: []string{"orders", ">"}})
	client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: os.Getenv("GROUP"), Streams: []string{"orders", ">"}})
	client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "claiming", Streams: []string{"orders", ">"}, Claim: time.Minute})
}

func readsItsBacklogFirst(ctx context.Context, client *redis.Client) {
	for _, id := range []string{"0", ">"} {
		client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "either", Streams: []string{"orders", id}})
	}
	streams := []string{"orders", "0"}
	for client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "replaced", Streams: streams}).Err() == nil {
		streams[1] = ">"
	}
	client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "both", Streams: []string{"orders", "0"}})
	client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "both", Streams: []string{"orders", ">"}})
}

func listsWhatIsPending(ctx context.Context, client *redis.Client) {
	client.XPendingExt(ctx, &redis.XPendingExtArgs{Group: "listed"})
	client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "listed", Streams: []string{"orders", ">"}})
}
