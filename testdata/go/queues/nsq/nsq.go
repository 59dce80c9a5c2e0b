package nsq

import (
	"context"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/nsqio/go-nsq"

	"fixtures/app"
)

func start() {
	config := nsq.NewConfig()
	config.MsgTimeout, config.MaxAttempts = time.Minute, 3
	consumer, _ := nsq.NewConsumer("orders", "billing", config) // want "LogFailedMessage.*missing-failed"
	consumer.AddHandler(nsq.HandlerFunc(func(msg *nsq.Message) error {
		_, err := http.Get(string(msg.Body)) // want "http-no-timeout"
		return err
	}))
}

type biller struct{}

func (biller) HandleMessage(msg *nsq.Message) error {
	if err := app.Charge(context.Background(), msg.Body); err != nil { // want "Requeue.*swallowed-exception"
		log.Print(err)
	}
	return nil
}

func leavesItToAGoroutine(msg *nsq.Message) error {
	go app.Charge(context.Background(), msg.Body) // want "pop-without-ack"
	return nil
}

// A message that gets no answer comes back after its timeout.
func answersLater(msg *nsq.Message, done chan<- *nsq.Message) error {
	msg.DisableAutoResponse()
	if err := app.Charge(context.Background(), msg.Body); err != nil {
		return nil
	}
	done <- msg
	return nil
}

func startsAndAnswersLater(msg *nsq.Message) error {
	msg.DisableAutoResponse()
	go app.Charge(context.Background(), msg.Body)
	return nil
}

func requeues(msg *nsq.Message) error {
	if err := app.Charge(context.Background(), msg.Body); err != nil {
		msg.RequeueWithoutBackoff(0) // want "missing-backoff"
	} else if err := app.Notify(context.Background()); err != nil {
		msg.RequeueWithoutBackoff(-1)
	}
	return nil
}

func outlastsItsMessage(msg *nsq.Message) error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute) // want "MsgTimeout.*timeout-vs-retry-after"
	defer cancel()
	return app.Charge(ctx, msg.Body)
}

func touches(msg *nsq.Message) error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	defer time.AfterFunc(30*time.Second, msg.Touch).Stop()
	return app.Charge(ctx, msg.Body)
}

func sendsAFile(producer *nsq.Producer, path string) {
	data, _ := os.ReadFile(path)
	producer.Publish("imports", data) // want "nsqd.*large-payload"
}

type task struct{ msg *nsq.Message }

type pipeline struct{ waiting, done chan *task }

func (p *pipeline) HandleMessage(msg *nsq.Message) error {
	msg.DisableAutoResponse()
	p.waiting <- &task{msg}
	return nil
}

func (p *pipeline) work(ctx context.Context) {
	for next := range p.waiting {
		if app.Charge(ctx, next.msg.Body) == nil {
			p.done <- next
		}
	}
}

// The work was done by the stage before.
func (p *pipeline) finish(ctx context.Context) {
	for next := range p.done {
		next.msg.Finish()
		app.Notify(ctx)
	}
}
