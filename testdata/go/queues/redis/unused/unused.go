// Package unused wraps a command that no handler is fed by.
package unused

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Read(ctx context.Context, client *redis.Client) ([]redis.XStream, error) {
	return client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "unused", Streams: []string{"orders", ">"}}).Result()
}
