// Package groups has two consumer groups, of which only one takes over idle entries.
package groups

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

func reclaimsMail(ctx context.Context, client *redis.Client) {
	client.XAutoClaim(ctx, &redis.XAutoClaimArgs{Group: "mail", MinIdle: time.Second})
}

func sendsMail(ctx context.Context, client *redis.Client) {
	for _, entry := range client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "mail"}).Val()[0].Messages {
		time.Sleep(time.Minute) // want "MinIdle.*timeout-vs-retry-after"
		client.XAck(ctx, "mail", "mail", entry.ID)
	}
}

func encodes(ctx context.Context, client *redis.Client) {
	for _, entry := range client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "video"}).Val()[0].Messages {
		time.Sleep(time.Minute)
		client.XAck(ctx, "video", "video", entry.ID)
	}
}
