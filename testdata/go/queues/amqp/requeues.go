package amqp

import (
	"context"
	"errors"
	"log"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	amqp "github.com/rabbitmq/amqp091-go"

	"fixtures/app"
)

func waitsBetweenTries(ctx context.Context, d amqp.Delivery) {
	for range 3 {
		if app.Charge(ctx, d.Body) == nil {
			d.Ack(false)
			return
		}
		time.Sleep(time.Second)
	}
	d.Nack(false, true)
}

func triesWithoutWaiting(ctx context.Context, d amqp.Delivery) {
	for range 3 {
		if app.Charge(ctx, d.Body) == nil {
			d.Ack(false)
			return
		}
	}
	d.Nack(false, true) // want "missing-backoff"
}

func withRetries(try func() error) (err error) {
	for range 3 {
		if err = try(); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func retriesInAHelper(ctx context.Context, d amqp.Delivery) {
	if withRetries(func() error { return app.Charge(ctx, d.Body) }) != nil {
		d.Nack(false, true)
		return
	}
	d.Ack(false)
}

func retriesInALibrary(ctx context.Context, d amqp.Delivery) {
	if _, err := backoff.Retry(ctx, func() (bool, error) { return true, app.Charge(ctx, d.Body) }); err != nil {
		d.Nack(false, true)
		return
	}
	d.Ack(false)
}

func requeuesAndExits(ctx context.Context, d amqp.Delivery) {
	if err := app.Charge(ctx, d.Body); err != nil {
		d.Nack(false, true)
		log.Fatal(err)
	}
	d.Ack(false)
}

func isTransient(err error) bool { return !errors.Is(err, app.ErrGone) }

func isShutdown(err error) bool { return errors.Is(err, context.Canceled) }

func requeuesByKind(ctx context.Context, d amqp.Delivery) {
	if err := app.Charge(ctx, d.Body); err != nil {
		d.Nack(false, !errors.Is(err, app.ErrGone)) // want "missing-backoff"
		d.Nack(false, isTransient(err))             // want "missing-backoff"
		d.Nack(false, errors.Is(err, context.Canceled))
		d.Nack(false, isShutdown(err))
		d.Nack(false, isTransient(err) && !d.Redelivered)
		return
	}
	d.Ack(false)
}

func rejectsASecondFailure(ctx context.Context, d amqp.Delivery) {
	if app.Charge(ctx, d.Body) != nil {
		if d.Redelivered {
			d.Reject(false)
			return
		}
		d.Reject(true)
	}
}

func rejectsASecondFailureByCase(ctx context.Context, d amqp.Delivery) {
	switch err := app.Charge(ctx, d.Body); {
	case err == nil:
		d.Ack(false)
	case d.Redelivered:
		d.Reject(false)
	default:
		d.Reject(true)
	}
}

func onlyLogsARedelivery(ctx context.Context, d amqp.Delivery) {
	if d.Redelivered {
		log.Print("again")
	}
	if app.Charge(ctx, d.Body) != nil {
		d.Reject(true) // want "missing-backoff"
	}
}

func requeuesOnlyAtShutdown(ctx context.Context, d amqp.Delivery) {
	if app.Charge(ctx, d.Body) != nil {
		if ctx.Err() == nil {
			d.Reject(false)
			return
		}
		d.Reject(true)
	}
}

func requeuesUntilShutdown(ctx context.Context, d amqp.Delivery) {
	if err := app.Charge(ctx, d.Body); err != nil && !errors.Is(err, context.Canceled) {
		d.Reject(true) // want "missing-backoff"
	}
}

func waitsIfConfigured(ctx context.Context, d amqp.Delivery, delay time.Duration) {
	if app.Charge(ctx, d.Body) != nil {
		if delay > 0 {
			time.Sleep(delay)
		}
		d.Reject(true)
	}
}

func requeuesIfTheRetryQueueRefuses(ctx context.Context, ch *amqp.Channel, d amqp.Delivery) {
	if app.Charge(ctx, d.Body) != nil {
		if err := ch.Publish("", "retries", false, false, amqp.Publishing{Body: d.Body}); err != nil {
			d.Reject(true)
			return
		}
	}
	d.Ack(false)
}

func requeuesIfItsOwnPublishFails(ch *amqp.Channel, d amqp.Delivery) {
	if err := ch.Publish("", "next", false, false, amqp.Publishing{Body: d.Body}); err != nil {
		d.Reject(true) // want "missing-backoff"
		return
	}
	d.Ack(false)
}

type stoppable struct {
	isShutdown, paused bool
	draining           atomic.Bool
	stopping           int32
}

func (s *stoppable) givesBackWhileStopping(ctx context.Context, d amqp.Delivery) {
	if s.isShutdown {
		d.Nack(false, true)
		return
	}
	if s.draining.Load() || atomic.LoadInt32(&s.stopping) != 0 {
		d.Nack(false, true)
		return
	}
	if s.paused {
		d.Nack(false, true) // want "missing-backoff"
		return
	}
	if err := app.Charge(ctx, d.Body); err != nil {
		if atomic.LoadInt32(&s.stopping) == 0 {
			d.Nack(false, true) // want "missing-backoff"
		} else {
			d.Nack(false, true)
		}
		return
	}
	d.Ack(false)
}
