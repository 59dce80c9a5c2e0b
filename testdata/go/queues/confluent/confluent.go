package confluent

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"fixtures/app"
)

func keepsTheDefaults(ctx context.Context) {
	consumer, _ := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "billing"}) // want "StoreMessage.*pop-without-ack"
	for {
		msg, _ := consumer.ReadMessage(-1)
		app.Charge(ctx, msg.Value)
	}
}

func commitsTwice(ctx context.Context) {
	config := kafka.ConfigMap{"group.id": "billing", "enable.auto.commit": true}
	config.SetKey("sasl.mechanism", "PLAIN")
	consumer, _ := kafka.NewConsumer(&config) // want "pop-without-ack"
	for {
		if msg, ok := consumer.Poll(100).(*kafka.Message); ok {
			if err := app.Charge(ctx, msg.Value); err != nil {
				panic(err)
			}
			consumer.CommitMessage(msg)
		}
	}
}

func storesAfterTheWork(ctx context.Context) {
	consumer, _ := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "billing", "enable.auto.offset.store": false})
	for {
		switch event := consumer.Poll(100).(type) {
		case *kafka.Message:
			if err := app.Charge(ctx, event.Value); err != nil { // want "swallowed-exception"
				log.Print(err)
			}
			consumer.StoreMessage(event)
		case kafka.Error:
			switch event.Code() { // These constants come from C.
			case kafka.ErrTimedOut, kafka.ErrAllBrokersDown:
				log.Print(event)
			}
		}
	}
}

func takesOtherSettings(ctx context.Context, settings map[string]string) {
	config := kafka.ConfigMap{"group.id": "billing"}
	for key, value := range settings {
		config[key] = value
	}
	consumer, _ := kafka.NewConsumer(&config)
	for {
		msg, _ := consumer.ReadMessage(-1)
		app.Charge(ctx, msg.Value)
	}
}

func turnsItOffLater(ctx context.Context) {
	config := &kafka.ConfigMap{"group.id": "billing"}
	config.SetKey("enable.auto.commit", "false")
	consumer, _ := kafka.NewConsumer(config)
	for {
		msg, _ := consumer.ReadMessage(-1)
		if err := app.Charge(ctx, msg.Value); err != nil {
			consumer.Seek(msg.TopicPartition, 0)
			continue
		}
		consumer.CommitMessage(msg)
	}
}

func IsGivenItsSettings(ctx context.Context, config *kafka.ConfigMap) {
	consumer, _ := kafka.NewConsumer(config)
	for {
		msg, _ := consumer.ReadMessage(-1)
		app.Charge(ctx, msg.Value)
	}
}

func tails() {
	consumer, _ := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "tail"})
	for {
		msg, _ := consumer.ReadMessage(-1)
		log.Print(msg)
	}
}

// A producer's reports have the same type.
func watchesDeliveries(producer *kafka.Producer) {
	for event := range producer.Events() {
		switch report := event.(type) {
		case *kafka.Message:
			http.Get("https://example.com/" + string(report.Key))
		}
	}
}

func sendsAFile(producer *kafka.Producer, path string) {
	data, _ := os.ReadFile(path)
	to := kafka.TopicPartition{Partition: kafka.PartitionAny}
	producer.Produce(&kafka.Message{TopicPartition: to, Value: data}, nil) // want "large-payload"
}
