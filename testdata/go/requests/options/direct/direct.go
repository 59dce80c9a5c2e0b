// Package direct has options that take the client itself.
package direct

import (
	"context"
	"net/http"
	"time"

	"github.com/hibiken/asynq"
)

var Options []func(*http.Client)

func WithTimeout(limit time.Duration) func(*http.Client) {
	return func(client *http.Client) { client.Timeout = limit }
}

func handle(context.Context, *asynq.Task) error {
	configured := &http.Client{}
	for _, option := range Options {
		option(configured)
	}
	configured.Get("https://example.com")

	local := &http.Client{Transport: &http.Transport{}}
	local.Get("https://example.com") // want "http-no-timeout"
	return nil
}
