package endless

import (
	"log"

	"github.com/nsqio/go-nsq"
)

type biller struct{}

func (biller) HandleMessage(msg *nsq.Message) error {
	log.Print(msg.ID)
	return nil
}

func start() {
	config := nsq.NewConfig()
	config.MaxAttempts = 0
	consumer, _ := nsq.NewConsumer("orders", "billing", config)
	consumer.AddHandler(biller{})
}
