// Package mixed has a consumer that leaves its timeout to nsqd, beside one that sets it.
package mixed

import (
	"time"

	"github.com/nsqio/go-nsq"
)

type encoder struct{}

func (encoder) HandleMessage(*nsq.Message) error {
	time.Sleep(30 * time.Second)
	return nil
}

func (encoder) LogFailedMessage(*nsq.Message) {}

func start() {
	brief := nsq.NewConfig()
	brief.MsgTimeout = time.Second
	nsq.NewConsumer("mail", "senders", brief)

	videos, _ := nsq.NewConsumer("video", "encoders", nsq.NewConfig())
	videos.AddHandler(encoder{})
}
