// Package options has timeouts that are set through pointers of unknown origin.
package options

import (
	"context"
	"net/http"
	"time"

	"github.com/hibiken/asynq"
)

type API struct{ client *http.Client }

func WithClient(client *http.Client) func(*API) {
	return func(api *API) { api.client = client }
}

func WithTimeout(limit time.Duration) func(*API) {
	return func(api *API) { api.client.Timeout = limit }
}

func NewAPI(options ...func(*API)) *API {
	api := &API{client: &http.Client{}}
	for _, option := range options {
		option(api)
	}
	return api
}

type pinger struct{ client *http.Client }

var (
	api  = NewAPI()
	ping = pinger{&http.Client{}}
)

func handle(context.Context, *asynq.Task) error {
	api.client.Get("https://example.com")
	ping.client.Get("https://example.com") // want "http-no-timeout"
	return nil
}
