package redis

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"os"
	"time"

	older "github.com/go-redis/redis/v8"
	"github.com/redis/go-redis/v9"

	"fixtures/app"
)

type consumer struct{ redis redis.UniversalClient }

func bodyOf(entry redis.XMessage) []byte {
	body, _ := entry.Values["body"].(string)
	return []byte(body)
}

func (c *consumer) read(ctx context.Context) []redis.XMessage {
	streams, _ := c.redis.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "billing"}).Result()
	return streams[0].Messages
}

func (c *consumer) ack(ctx context.Context, id string) error {
	return c.redis.XAck(ctx, "orders", "billing", id).Err()
}

func (c *consumer) acksFailures(ctx context.Context) {
	for _, entry := range c.read(ctx) {
		if err := app.Charge(ctx, bodyOf(entry)); err != nil { // want "XAutoClaim.*swallowed-exception"
			log.Print(err)
		}
		if err := c.ack(ctx, entry.ID); err != nil {
			log.Print(err)
		}
	}
}

func (c *consumer) leavesFailuresPending(ctx context.Context) {
	for _, entry := range c.read(ctx) {
		if err := app.Charge(ctx, bodyOf(entry)); err != nil {
			continue
		}
		c.ack(ctx, entry.ID)
		c.redis.XDel(ctx, "orders", entry.ID)
	}
}

func (c *consumer) deadLetters(ctx context.Context) {
	for _, entry := range c.read(ctx) {
		if err := app.Charge(ctx, bodyOf(entry)); err != nil {
			c.redis.XAdd(ctx, &redis.XAddArgs{Stream: "dead", Values: entry.Values})
		}
		c.ack(ctx, entry.ID)
	}
}

func (c *consumer) reclaims(ctx context.Context) {
	entries, _, _ := c.redis.XAutoClaim(ctx, &redis.XAutoClaimArgs{Group: "billing", MinIdle: time.Minute}).Result()
	for _, entry := range entries {
		slow, cancel := context.WithTimeout(ctx, 5*time.Minute) // want "MinIdle.*timeout-vs-retry-after"
		if app.Charge(slow, bodyOf(entry)) == nil {
			c.ack(ctx, entry.ID)
		}
		cancel()
	}
}

func acksFirst(ctx context.Context, client older.Cmdable) {
	for _, stream := range client.XReadGroup(ctx, &older.XReadGroupArgs{Group: "billing"}).Val() {
		for _, entry := range stream.Messages {
			client.XAck(ctx, stream.Stream, "billing", entry.ID) // want "pop-without-ack"
			app.Charge(ctx, []byte(entry.ID))
		}
	}
}

func neverAcks(ctx context.Context, client *redis.Client) {
	streams, _ := client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "billing", NoAck: true}).Result() // want "NoAck.*pop-without-ack"
	for _, entry := range streams[0].Messages {
		http.Get(string(bodyOf(entry))) // want "http-no-timeout"
	}
}

// A stream that is read without a group is a log.
func showsHistory(ctx context.Context, client *redis.Client) {
	for _, entry := range client.XRange(ctx, "orders", "-", "+").Val() {
		http.Get(string(bodyOf(entry)))
	}
}

func sendsAFile(ctx context.Context, client *redis.Client, path string) {
	data, _ := os.ReadFile(path)
	client.XAdd(ctx, &redis.XAddArgs{Stream: "imports", Values: map[string]any{"body": data}}) // want "trimmed.*large-payload"
	client.Set(ctx, path, data, time.Hour)
}

func sendsBeforeTheCommit(ctx context.Context, client *redis.Client, db *sql.DB) {
	tx, _ := db.Begin()
	tx.Exec("INSERT INTO orders DEFAULT VALUES")
	client.XAdd(ctx, &redis.XAddArgs{Stream: "orders"}) // want "dispatch-in-transaction"
	client.Del(ctx, "orders:count")
	tx.Commit()
}

func (c *consumer) bury(ctx context.Context, id string, cause error) error {
	return c.redis.XAdd(ctx, &redis.XAddArgs{Stream: "dead", Values: []string{id, cause.Error()}}).Err()
}

func (c *consumer) retry(ctx context.Context, id string, do func() error) (err error) {
	for range 3 {
		if err = do(); err == nil {
			return nil
		}
	}
	return c.bury(ctx, id, err)
}

func (c *consumer) retriesThenDeadLetters(ctx context.Context, entry redis.XMessage) {
	if err := c.retry(ctx, entry.ID, func() error { return app.Charge(ctx, bodyOf(entry)) }); err != nil {
		log.Print(err)
	}
	c.ack(ctx, entry.ID)
}

type order struct{ id, url string }

func (c *consumer) readOrders(ctx context.Context) (orders []order) {
	for _, entry := range c.redis.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "billing"}).Val()[0].Messages {
		orders = append(orders, order{entry.ID, string(bodyOf(entry))})
	}
	return orders
}

func (c *consumer) acksTheBatch(ctx context.Context) {
	var done []string
	for _, next := range c.readOrders(ctx) {
		if _, err := http.Get(next.url); err == nil { // want "http-no-timeout"
			done = append(done, next.id)
		}
	}
	c.redis.XAck(ctx, "orders", "billing", done...)
}

func (c *consumer) acksInASecondLoop(ctx context.Context) {
	orders := c.readOrders(ctx)
	for _, next := range orders {
		http.Get(next.url) // want "http-no-timeout"
	}
	for _, next := range orders {
		c.ack(ctx, next.id)
		app.Notify(ctx)
	}
}

func (c *consumer) schedulesARetry(ctx context.Context, entry redis.XMessage) {
	if err := app.Charge(ctx, bodyOf(entry)); err != nil {
		c.redis.ZAdd(ctx, "retries", redis.Z{Member: bodyOf(entry)})
	}
	c.ack(ctx, entry.ID)
}

func (c *consumer) onlyCountsAFailure(ctx context.Context, entry redis.XMessage) {
	if err := app.Charge(ctx, bodyOf(entry)); err != nil { // want "swallowed-exception"
		c.redis.Incr(ctx, "failures")
	}
	c.ack(ctx, entry.ID)
}
