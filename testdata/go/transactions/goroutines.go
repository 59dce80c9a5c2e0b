package transactions

import (
	"context"

	"github.com/hibiken/asynq"
	"gorm.io/gorm"
)

func publishesAside(db *gorm.DB) {
	db.Transaction(func(*gorm.DB) error {
		go func() {
			client.Enqueue(task) // want "dispatch-in-transaction"
		}()
		return nil
	})
}

func handleApart(context.Context, *asynq.Task) error {
	_, err := client.Enqueue(task)
	return err
}

func handleWithin(context.Context, *asynq.Task) error {
	_, err := client.Enqueue(task) // want "dispatch-in-transaction"
	return err
}

func admitsJobs(ctx context.Context, db *gorm.DB, next *asynq.Task) {
	db.Transaction(func(*gorm.DB) error {
		go handleApart(ctx, next)
		return handleWithin(ctx, next)
	})
}
