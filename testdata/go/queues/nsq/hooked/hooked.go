package hooked

import (
	"log"

	"github.com/nsqio/go-nsq"
)

type biller struct{}

func (biller) HandleMessage(msg *nsq.Message) error {
	log.Print(msg.ID)
	return nil
}

func (biller) LogFailedMessage(msg *nsq.Message) { log.Print(msg.ID) }

func start() {
	config := nsq.NewConfig()
	consumer, _ := nsq.NewConsumer("orders", "billing", config)
	consumer.AddHandler(biller{})
}
