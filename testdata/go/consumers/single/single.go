// Package single has an adapter that returns one message, in a type of its own.
package single

import (
	"context"
	"log"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/app"
)

type job struct{ id, url string }

type queue struct{ redis *redis.Client }

func (q *queue) dequeue(ctx context.Context) (*job, error) {
	stale, _, _ := q.redis.XAutoClaim(ctx, &redis.XAutoClaimArgs{Group: "billing", MinIdle: time.Minute}).Result()
	if len(stale) > 0 {
		return &job{id: stale[0].ID}, nil
	}
	streams, err := q.redis.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "billing", Count: 1}).Result()
	if err != nil {
		return nil, err
	}
	return &job{id: streams[0].Messages[0].ID}, nil
}

func (q *queue) ack(ctx context.Context, done *job) error {
	return q.redis.XAck(ctx, "orders", "billing", done.id).Err()
}

func acksFailures(ctx context.Context, q *queue) {
	http.Get("https://example.com/started")
	for ctx.Err() == nil {
		next, err := q.dequeue(ctx)
		if err != nil {
			time.Sleep(5 * time.Minute)
			continue
		}
		if _, err := http.Get(next.url); err != nil { // want "http-no-timeout" "swallowed-exception"
			log.Print(err)
		}
		q.ack(ctx, next)
	}
}

func acksFirst(ctx context.Context, q *queue) {
	for {
		if next, err := q.dequeue(ctx); err == nil {
			q.redis.XAck(ctx, "orders", "billing", next.id) // want "pop-without-ack"
			app.Charge(ctx, []byte(next.url))
		}
	}
}

func acksSuccesses(ctx context.Context, q *queue) {
	for {
		waiting, cancel := context.WithTimeout(ctx, 5*time.Minute)
		next, err := q.dequeue(waiting)
		cancel()
		if err == nil && app.Charge(ctx, []byte(next.url)) == nil {
			q.ack(ctx, next)
		}
	}
}

func extendsItsLease(ctx context.Context, q *queue) {
	for {
		next, _ := q.dequeue(ctx)
		q.redis.XClaim(ctx, &redis.XClaimArgs{Group: "billing", Messages: []string{next.id}})
		if _, err := http.Get(next.url); err == nil { // want "http-no-timeout"
			q.ack(ctx, next)
		}
	}
}

func processesOne(ctx context.Context, q *queue) error {
	next, err := q.dequeue(ctx)
	if err != nil {
		return err
	}
	if _, err := http.Get(next.url); err != nil { // want "http-no-timeout"
		return err
	}
	return q.ack(ctx, next)
}

// It leaves the message for a worker.
func peeks(ctx context.Context, q *queue) {
	next, _ := q.dequeue(ctx)
	http.Get(next.url)
}
