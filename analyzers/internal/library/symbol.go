// Package library is what the analyzers know about Go's queue, database and HTTP libraries, as data.
package library

import (
	"path"
	"slices"
	"strings"
)

// Symbol names a function ("http.Get"), a type ("http.Client"), or a method or field ("http.Client.Do"). A known
// library goes by its short name, whatever its major version, and any other package by its import path.
type Symbol string

// Member returns the symbol of a method or field of the type s.
func (s Symbol) Member(name string) Symbol { return s + "." + Symbol(name) }

// Name returns the last part of the symbol.
func (s Symbol) Name() string { return string(s[strings.LastIndexByte(string(s), '.')+1:]) }

// Owner returns the type of a method or field, or the package of anything else.
func (s Symbol) Owner() Symbol { return s[:max(strings.LastIndexByte(string(s), '.'), 0)] }

// In reports whether the symbol belongs to one of the given packages or types.
func (s Symbol) In(owners Set) bool {
	return slices.ContainsFunc(owners, func(owner Symbol) bool {
		return len(s) > len(owner) && s[len(owner)] == '.' && s[:len(owner)] == owner
	})
}

// Set is a short list of symbols.
type Set []Symbol

// Has reports whether the set holds the symbol.
func (s Set) Has(symbol Symbol) bool { return slices.Contains(s, symbol) }

// members lists each of the space-separated names under each of the space-separated owners.
func members(owners, names string) Set {
	var set Set
	for owner := range strings.FieldsSeq(owners) {
		for name := range strings.FieldsSeq(names) {
			set = append(set, Symbol(owner).Member(name))
		}
	}
	return set
}

func join(sets ...Set) Set { return slices.Concat(sets...) }

// shortNames maps import paths, less any major version, to the names that symbols use.
var shortNames = map[string]Symbol{
	"github.com/hibiken/asynq":                                     "asynq",
	"github.com/riverqueue/river":                                  "river",
	"github.com/riverqueue/river/rivertype":                        "river",
	"github.com/nats-io/nats.go":                                   "nats",
	"github.com/nats-io/nats.go/jetstream":                         "jetstream",
	"github.com/aws/aws-sdk-go-v2/service/sqs":                     "sqs",
	"github.com/aws/aws-sdk-go-v2/service/sqs/types":               "sqs",
	"github.com/aws/aws-sdk-go/service/sqs":                        "sqs",
	"github.com/aws/aws-sdk-go/service/sqs/sqsiface":               "sqs",
	"github.com/rabbitmq/amqp091-go":                               "amqp",
	"github.com/streadway/amqp":                                    "amqp",
	"cloud.google.com/go/pubsub":                                   "pubsub",
	"cloud.google.com/go/pubsub/apiv1/pubsubpb":                    "pubsubpb",
	"cloud.google.com/go/pubsub/apiv1":                             "pubsub",
	"cloud.google.com/go/internal/pubsub":                          "pubsub",
	"github.com/segmentio/kafka-go":                                "kafka",
	"github.com/IBM/sarama":                                        "sarama",
	"github.com/Shopify/sarama":                                    "sarama",
	"github.com/twmb/franz-go/pkg/kgo":                             "kgo",
	"github.com/confluentinc/confluent-kafka-go/kafka":             "confluent",
	"github.com/redis/go-redis":                                    "redis",
	"github.com/go-redis/redis":                                    "redis",
	"github.com/nsqio/go-nsq":                                      "nsq",
	"go.temporal.io/sdk/activity":                                  "temporal",
	"go.temporal.io/sdk/client":                                    "temporal",
	"go.temporal.io/sdk/internal":                                  "temporal",
	"go.temporal.io/sdk/worker":                                    "temporal",
	"go.temporal.io/sdk/workflow":                                  "temporal",
	"github.com/ThreeDotsLabs/watermill/message":                   "watermill",
	"github.com/ThreeDotsLabs/watermill/message/router/middleware": "watermill",
	"github.com/ThreeDotsLabs/watermill/components/cqrs":           "watermill",
	"github.com/ThreeDotsLabs/watermill/components/forwarder":      "outbox",
	"github.com/ThreeDotsLabs/watermill-sql/pkg/sql":               "outbox",

	"database/sql":                              "sql",
	"github.com/jmoiron/sqlx":                   "sqlx",
	"github.com/jackc/pgx":                      "pgx",
	"github.com/jackc/pgx/pgxpool":              "pgxpool",
	"gorm.io/gorm":                              "gorm",
	"github.com/jinzhu/gorm":                    "gorm",
	"github.com/uptrace/bun":                    "bun",
	"go.mongodb.org/mongo-driver/mongo":         "mongo",
	"go.mongodb.org/mongo-driver/mongo/options": "mongo",

	"net/http":                  "http",
	"github.com/go-resty/resty": "resty",
	"resty.dev":                 "resty",

	"github.com/cenkalti/backoff":   "backoff",
	"github.com/avast/retry-go":     "retry",
	"github.com/sethvargo/go-retry": "retry",

	"github.com/spf13/pflag": "pflag",
	"github.com/urfave/cli":  "cli",

	"github.com/aws/aws-sdk-go-v2/aws": "aws",
	"github.com/aws/aws-sdk-go/aws":    "aws",
	"google.golang.org/protobuf/proto": "proto",
}

// Package returns the name that a package has in symbols, and whether it is a library with a short name.
func Package(importPath string) (Symbol, bool) {
	parts := slices.DeleteFunc(strings.Split(importPath, "/"), func(part string) bool {
		return len(part) > 1 && part[0] == 'v' && strings.Trim(part[1:], "0123456789") == ""
	})
	if short, ok := shortNames[path.Join(parts...)]; ok {
		return short, true
	}
	return Symbol(importPath), false
}

// IsQueue reports whether the import path is that of a library for queues alone.
func IsQueue(importPath string) bool {
	short, known := Package(importPath)
	return known && slices.ContainsFunc(Queues, func(q *Queue) bool { return q.Package == short && !q.HasOtherUses })
}

// IsQueueCall reports whether a method is named like a queue command, such as XAdd, of a library that has other uses.
func IsQueueCall(name string) bool { return queueCalls[name] }

var queueCalls = func() map[string]bool {
	names := map[string]bool{}
	for _, queue := range Queues {
		if queue.HasOtherUses {
			for _, call := range join(queue.Receives, queue.Acks, queue.Publishes, queue.Clock.Extends) {
				names[call.Name()] = true
			}
		}
	}
	return names
}()

// Clients are the names of the library types that apps put behind interfaces of their own.
var Clients = []string{"Client", "DB", "Pool", "Conn", "Tx", "Rows", "Collection", "Channel", "Reader", "Writer",
	"JetStream", "JetStreamContext", "Consumer", "Msg", "Delivery", "SyncProducer", "Publisher", "Topic", "SQS", "Producer"}

// IsMessage reports whether the type is that of some queue's messages.
func IsMessage(typeName Symbol) bool {
	return typeName != "" && slices.ContainsFunc(Queues, func(q *Queue) bool { return q.Message == typeName })
}

// Settles reports whether a method acknowledges a message, gives it back or extends its lease.
func Settles(method Symbol) bool {
	return slices.ContainsFunc(Queues, func(q *Queue) bool {
		return q.Acks.Has(method) || q.Nacks.Has(method) || q.Clock != nil && q.Clock.Extends.Has(method)
	})
}

// IsResponse reports whether the type is the one that some queue's messages arrive in.
func IsResponse(typeName Symbol) bool {
	return typeName != "" && slices.ContainsFunc(Queues, func(q *Queue) bool { return q.Response == typeName })
}

// Ubiquitous are interfaces that are called everywhere, and behind which no job does its work.
var Ubiquitous = Set{"error", Context, "fmt.Stringer"}

// IsNotable reports whether a rule may ask about a call that a handler reaches.
func IsNotable(callee Symbol) bool {
	pkg, _, _ := strings.Cut(string(callee), ".")
	return callee.In(Outside) && callee.Owner() != EntPredicate || Sleeps.Has(callee) || TimedContexts.Has(callee) ||
		DatedContexts.Has(callee) ||
		slices.ContainsFunc(Queues, func(q *Queue) bool { return q.Package == Symbol(pkg) && !q.HasOtherUses }) ||
		IsQueueCall(callee.Name())
}
