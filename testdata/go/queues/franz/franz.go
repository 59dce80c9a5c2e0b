package franz

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"fixtures/app"
)

func clients() {
	kgo.NewClient(kgo.ConsumerGroup("billing"), kgo.GreedyAutoCommit()) // want "remove GreedyAutoCommit.*pop-without-ack"
	kgo.NewClient(kgo.ConsumerGroup("billing"))
}

func readsInEveryWay(ctx context.Context, client *kgo.Client) {
	fetches := client.PollFetches(ctx)
	fetches.EachRecord(func(record *kgo.Record) {
		http.Get(string(record.Value)) // want "http-no-timeout"
	})
	fetches.EachPartition(func(partition kgo.FetchTopicPartition) {
		for _, record := range partition.Records {
			http.Get(string(record.Value)) // want "http-no-timeout"
		}
	})
	for _, record := range fetches.Records() {
		http.Get(string(record.Value)) // want "http-no-timeout"
	}
	for record := range fetches.RecordsAll() {
		http.Get(string(record.Value)) // want "http-no-timeout"
	}
	for records := fetches.RecordIter(); !records.Done(); {
		record := records.Next()
		http.Get(string(record.Value)) // want "http-no-timeout"
	}
}

func commitsFailures(ctx context.Context, client *kgo.Client) {
	for _, record := range client.PollFetches(ctx).Records() {
		if err := app.Charge(ctx, record.Value); err != nil { // want "next message's offset.*swallowed-exception"
			log.Print(err)
			continue
		}
		client.MarkCommitRecords(record)
	}
}

func skipsFailures(ctx context.Context, client *kgo.Client) {
	client.PollFetches(ctx).EachRecord(func(record *kgo.Record) {
		if err := app.Charge(ctx, record.Value); err != nil { // want "callback returns.*swallowed-exception"
			return
		}
		client.MarkCommitRecords(record)
	})
}

func stopsAtAFailure(ctx context.Context, client *kgo.Client) {
	failed := false
	client.PollFetches(ctx).EachRecord(func(record *kgo.Record) {
		if failed {
			return
		}
		if err := app.Charge(ctx, record.Value); err != nil {
			failed = true
			return
		}
		client.MarkCommitRecords(record)
	})
}

func commitsFirst(ctx context.Context, client *kgo.Client) {
	client.PollFetches(ctx).EachRecord(func(record *kgo.Record) {
		client.CommitRecords(ctx, record) // want "pop-without-ack"
		app.Charge(ctx, record.Value)
	})
}

func republishes(ctx context.Context, client *kgo.Client) {
	for _, record := range client.PollFetches(ctx).Records() {
		if err := app.Charge(ctx, record.Value); err != nil {
			client.ProduceSync(ctx, &kgo.Record{Topic: "dead", Value: record.Value})
		}
		client.CommitRecords(ctx, record)
	}
}

// The callback of a producer takes the same type.
func produces(ctx context.Context, client *kgo.Client) {
	client.Produce(ctx, &kgo.Record{Topic: "orders"}, func(_ *kgo.Record, err error) {
		if err != nil {
			http.Get("https://example.com/alert")
		}
	})
}

func sendsAFile(ctx context.Context, client *kgo.Client, path string) {
	data, _ := os.ReadFile(path)
	client.ProduceSync(ctx, &kgo.Record{Value: data}) // want "1 MiB.*large-payload"
	client.ProduceSync(ctx, &kgo.Record{Value: []byte(path)})
}

func sendsBeforeTheCommit(ctx context.Context, client *kgo.Client, db *sql.DB) {
	tx, _ := db.Begin()
	tx.Exec("INSERT INTO orders DEFAULT VALUES")
	client.ProduceSync(ctx, kgo.StringRecord("placed")) // want "dispatch-in-transaction"
	tx.Commit()
	client.ProduceSync(ctx, kgo.StringRecord("placed"))
}
