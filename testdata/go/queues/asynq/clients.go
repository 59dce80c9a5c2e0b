package asynq

import (
	"bufio"
	"context"
	"crypto/tls"
	"log"

	"github.com/hibiken/asynq"

	"fixtures/app"
)

func dropsFailedPush(conn *tls.Conn) asynq.HandlerFunc {
	return func(ctx context.Context, task *asynq.Task) error {
		if _, err := conn.Write(task.Payload()); err != nil { // want "swallowed-exception"
			log.Print(err)
		}
		return nil
	}
}

func pushesAfterAnErrand(conn *tls.Conn) asynq.HandlerFunc {
	return func(ctx context.Context, task *asynq.Task) error {
		if err := app.Charge(ctx, task.Payload()); err != nil {
			log.Print(err)
		}
		_, err := conn.Write(task.Payload())
		return err
	}
}

func writesToABuffer(buffer *bufio.Writer) asynq.HandlerFunc {
	return func(ctx context.Context, task *asynq.Task) error {
		if _, err := buffer.Write(task.Payload()); err != nil {
			log.Print(err)
		}
		return nil
	}
}
