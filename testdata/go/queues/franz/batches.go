package franz

import (
	"context"
	"log"

	"github.com/twmb/franz-go/pkg/kgo"

	"fixtures/app"
)

func commitsAllAfterTheLoop(ctx context.Context, client *kgo.Client) {
	for _, record := range client.PollFetches(ctx).Records() {
		if err := app.Charge(ctx, record.Value); err != nil { // want "the commit after it.*swallowed-exception"
			log.Print(err)
		}
	}
	client.CommitUncommittedOffsets(ctx)
}

func commitsUnlessOneFailed(ctx context.Context, client *kgo.Client) {
	failed := false
	for _, record := range client.PollFetches(ctx).Records() {
		if err := app.Charge(ctx, record.Value); err != nil {
			failed = true
		}
	}
	if !failed {
		client.CommitUncommittedOffsets(ctx)
	}
}

func deadLettersBeforeItCommits(ctx context.Context, client *kgo.Client) {
	var dead []*kgo.Record
	for _, record := range client.PollFetches(ctx).Records() {
		if err := app.Charge(ctx, record.Value); err != nil {
			dead = append(dead, &kgo.Record{Topic: "dead", Value: record.Value})
		}
	}
	client.ProduceSync(ctx, dead...)
	client.CommitUncommittedOffsets(ctx)
}
