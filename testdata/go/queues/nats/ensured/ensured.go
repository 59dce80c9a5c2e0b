// Package ensured sets its consumer up apart from the subscription.
package ensured

import (
	"context"

	"github.com/nats-io/nats.go"

	"fixtures/app"
)

func ensure(js nats.JetStreamContext) {
	config := nats.ConsumerConfig{Durable: "billing", AckPolicy: nats.AckExplicitPolicy, MaxDeliver: 3}
	if _, err := js.AddConsumer("orders", &config); err != nil { // want "missing-failed"
		js.UpdateConsumer("orders", &config)
	}
}

func consume(ctx context.Context, js nats.JetStreamContext) {
	js.Subscribe("orders", func(msg *nats.Msg) {
		if app.Charge(ctx, msg.Data) != nil {
			msg.Nak() // want "uses up every attempt.*missing-backoff"
			return
		}
		msg.Ack()
	}, nats.Bind("orders", "billing"), nats.ManualAck())
}
