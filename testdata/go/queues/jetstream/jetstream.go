package jetstream

import (
	"context"
	"log"
	"net/http"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"fixtures/app"
)

func slow(ctx context.Context, js jetstream.JetStream) {
	consumer, _ := js.CreateOrUpdateConsumer(ctx, "orders", jetstream.ConsumerConfig{MaxDeliver: 5}) // want "missing-failed"
	consumer.Consume(func(msg jetstream.Msg) {
		ctx, cancel := context.WithTimeout(ctx, time.Minute) // want `may run for 1m0s, but JetStream .* after 30s \(AckWait\).*timeout-vs-retry-after`
		defer cancel()
		if err := app.Charge(ctx, msg.Data()); err != nil {
			msg.Nak() // want "NakWithDelay.*missing-backoff"
			return
		}
		msg.Ack()
	})
}

func patient(ctx context.Context, stream jetstream.Stream) {
	consumer, _ := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{AckWait: 2 * time.Minute, MaxDeliver: -1})
	consumer.Consume(inTime)
}

func inTime(msg jetstream.Msg) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	inner, stop := context.WithTimeout(ctx, time.Hour)
	defer stop()
	if err := app.Charge(inner, msg.Data()); err != nil {
		msg.NakWithDelay(time.Second)
		return
	}
	msg.Ack()
	app.Notify(ctx)
}

func pulls(ctx context.Context, js jetstream.JetStream) {
	consumer, _ := js.CreateConsumer(ctx, "orders", jetstream.ConsumerConfig{AckWait: 10 * time.Second})
	batch, _ := consumer.Fetch(10)
	client := &http.Client{Timeout: 10 * time.Second}
	for msg := range batch.Messages() {
		if _, err := client.Get("https://example.com"); err != nil { // want "timeout-vs-retry-after" "still acknowledged.*swallowed-exception"
			log.Print(err)
		}
		msg.Ack()
	}
	http.Get("https://example.com/after-the-loop")
}

func extends(ctx context.Context, js jetstream.JetStream) {
	consumer, _ := js.CreateConsumer(ctx, "orders", jetstream.ConsumerConfig{})
	messages, _ := consumer.Messages()
	for {
		msg, _ := messages.Next()
		go msg.InProgress()
		time.Sleep(time.Hour)
		msg.Ack()
	}
}

func configuredElsewhere(ctx context.Context, js jetstream.JetStream) {
	consumer, _ := js.Consumer(ctx, "orders", "billing")
	consumer.Consume(func(msg jetstream.Msg) {
		time.Sleep(time.Hour)
		msg.Ack()
	})
}

func acksFirst(msg jetstream.Msg) {
	msg.Ack() // want "before its work is done.*pop-without-ack"
	app.Charge(context.Background(), msg.Data())
}

func defersTheAck(msg jetstream.Msg) {
	defer msg.Ack()
	if err := app.Charge(context.Background(), msg.Data()); err != nil { // want "deferred call.*swallowed-exception"
		return
	}
}

func neverAcks(ctx context.Context, js jetstream.JetStream) {
	js.CreateConsumer(ctx, "orders", jetstream.ConsumerConfig{AckPolicy: jetstream.AckNonePolicy}) // want "pop-without-ack"
	js.CreateConsumer(ctx, "orders", jetstream.ConsumerConfig{AckPolicy: jetstream.AckAllPolicy})
}

func listsMessages(ctx context.Context, stream jetstream.Stream) (subjects []string) {
	consumer, _ := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{AckPolicy: jetstream.AckNonePolicy})
	batch, _ := consumer.Fetch(100)
	for msg := range batch.Messages() {
		subjects = append(subjects, msg.Subject())
	}
	return subjects
}

func takesMessagesForGood(ctx context.Context, stream jetstream.Stream) (subjects []string) {
	consumer, _ := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{Durable: "billing", AckPolicy: jetstream.AckNonePolicy}) // want "pop-without-ack"
	batch, _ := consumer.Fetch(100)
	for msg := range batch.Messages() {
		subjects = append(subjects, msg.Subject())
	}
	return subjects
}

func worksWithoutAcks(ctx context.Context, stream jetstream.Stream) {
	consumer, _ := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{AckPolicy: jetstream.AckNonePolicy}) // want "pop-without-ack"
	batch, _ := consumer.Fetch(100)
	for msg := range batch.Messages() {
		app.Charge(ctx, msg.Data())
	}
}

func spendsItsDeliveries(ctx context.Context, stream jetstream.Stream) {
	consumer, _ := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{MaxDeliver: 3}) // want "missing-failed"
	consumer.Consume(func(msg jetstream.Msg) {
		if app.Charge(ctx, msg.Data()) != nil {
			msg.Nak() // want "uses up every attempt.*missing-backoff"
			return
		}
		msg.Ack()
	})
}
