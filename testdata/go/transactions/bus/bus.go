// Package bus runs only the listeners of the event that it is given.
package bus

import (
	"fixtures/app"

	"github.com/hibiken/asynq"
)

type Bus struct{ listeners map[string][]func() }

func (b *Bus) On(event string, listener func()) {
	b.listeners[event] = append(b.listeners[event], listener)
}

func (b *Bus) Emit(event string) {
	for _, listener := range b.listeners[event] {
		listener()
	}
}

var (
	client *asynq.Client
	shared = &Bus{listeners: map[string][]func(){}}
)

func On(event string, listener func()) { shared.On(event, listener) }

func init() {
	On("paid", func() { client.Enqueue(asynq.NewTask("receipt", nil)) }) // want "dispatch-in-transaction"
	On("shipped", func() { client.Enqueue(asynq.NewTask("notice", nil)) })
	On("viewed", func() {})
}

type step int

const (
	reserve step = iota
	remind
)

var steps = map[step]func(){
	reserve: func() {},
	remind:  func() { client.Enqueue(asynq.NewTask("reminder", nil)) },
}

var byName = map[string]func(){
	"export": func() { client.Enqueue(asynq.NewTask("export", nil)) }, // want "dispatch-in-transaction"
}

func settle(chosen string) error {
	tx, err := app.DB.Begin()
	if err != nil {
		return err
	}
	tx.Exec("UPDATE orders SET paid = true")
	shared.Emit("paid")
	shared.Emit("viewed")
	steps[reserve]()
	byName[chosen]()
	err = tx.Commit()
	shared.Emit("shipped")
	steps[remind]()
	return err
}
