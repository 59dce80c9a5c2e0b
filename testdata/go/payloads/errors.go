package payloads

import (
	"fmt"
	"io"
	"net/http"

	"github.com/hibiken/asynq"
)

type refusal struct{ body string }

func (r *refusal) Error() string { return fmt.Sprintf("refused: %s", r.body) }

func (r *refusal) Answer() string { return fmt.Sprintf("refused: %s", r.body) }

func refusalIn(response *http.Response) *refusal {
	body, _ := io.ReadAll(response.Body)
	return &refusal{string(body)}
}

func reportsARefusal(response *http.Response) {
	var err error = refusalIn(response)
	asynq.NewTask("audit", []byte(err.Error()))
	asynq.NewTask("audit", []byte(refusalIn(response).Answer())) // want "HTTP body.*large-payload"
}
