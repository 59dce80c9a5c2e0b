package redis

import (
	"context"
	"database/sql"

	"github.com/redis/go-redis/v9"

	"fixtures/app"
)

func sendsItsPipelineAfterTheCommit(ctx context.Context, client *redis.Client, db *sql.DB) {
	tx, _ := db.Begin()
	tx.Exec("INSERT INTO orders DEFAULT VALUES")
	pipe := client.Pipeline()
	pipe.XAdd(ctx, &redis.XAddArgs{Stream: "orders"})
	tx.Commit()
	pipe.Exec(ctx)
}

func sendsPipelinesBeforeTheCommit(ctx context.Context, client *redis.Client, db *sql.DB) {
	tx, _ := db.Begin()
	tx.Exec("INSERT INTO orders DEFAULT VALUES")
	pipe := client.Pipeline()
	pipe.XAdd(ctx, &redis.XAddArgs{Stream: "orders"}) // want "dispatch-in-transaction"
	pipe.Exec(ctx)
	tx.Commit()
}

func pipesBeforeTheCommit(ctx context.Context, client *redis.Client, db *sql.DB) {
	tx, _ := db.Begin()
	tx.Exec("INSERT INTO orders DEFAULT VALUES")
	client.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		pipe.XAdd(ctx, &redis.XAddArgs{Stream: "orders"}) // want "dispatch-in-transaction"
		return nil
	})
	tx.Commit()
}

func (c *consumer) acksInAPipeline(ctx context.Context) {
	pipe := c.redis.Pipeline()
	for _, entry := range c.read(ctx) {
		pipe.XAck(ctx, "orders", "billing", entry.ID)
		if err := app.Charge(ctx, bodyOf(entry)); err != nil {
			return
		}
	}
	pipe.Exec(ctx)
}
