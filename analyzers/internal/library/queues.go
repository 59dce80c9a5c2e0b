package library

import (
	"strings"
	"time"
)

// Queues are the queue libraries.
var Queues = []*Queue{
	Asynq, River, jetStream, legacyJetStream, sqs, AMQP, PubSub, kafka, sarama, franz, Confluent, RedisStreams, nsq, Temporal, Watermill,
}

var returnsError = Set{"error"}

// Asynq is github.com/hibiken/asynq.
var Asynq = &Queue{
	Name: "asynq", Package: "asynq",
	Signatures:   []Signature{{Set{Context, "asynq.Task"}, returnsError}},
	Deadline:     HasDeadline,
	AcksOnReturn: true,
	AckFix:       "return the error, wrapping asynq.SkipRetry if a retry cannot help",
	Outcomes:     Set{"asynq.Task.ResultWriter"},
	BackoffFix:   "return a growing delay, or leave RetryDelayFunc out to get the default",
	Publishes:    members("asynq.Client", "Enqueue EnqueueContext"),
	Payloads:     members("asynq", "NewTask NewTaskWithHeaders"),
	PayloadLimit: "asynq keeps it in Redis memory",
	LastAttempt: &LastAttempt{
		Setups:   members("asynq", "NewServer NewServerFromRedisClient"),
		Hooks:    Set{"asynq.Config.ErrorHandler"},
		Attempts: Set{"asynq.GetRetryCount"},
		Watches:  Set{"asynq.Inspector.ListArchivedTasks"},
		Fate:     "this server has no ErrorHandler, so a task that runs out of retries is archived and nothing cleans up after it",
		Fix:      "set Config.ErrorHandler, and act when asynq.GetRetryCount reaches asynq.GetMaxRetry",
	},
}

// AsynqRetryDelay is the function that gives the wait before a retry.
const AsynqRetryDelay Symbol = "asynq.Config.RetryDelayFunc"

// River is github.com/riverqueue/river.
var River = &Queue{
	Name: "River", Package: "river",
	Signatures:     []Signature{{Set{Context, "river.Job"}, returnsError}},
	Deadline:       UnlessDisabled,
	AcksOnReturn:   true,
	AckFix:         "return the error, wrapped in river.JobCancel if a retry cannot help",
	Publishes:      members("river.Client", "Insert InsertMany InsertManyFast"),
	TransactionFix: "use the Tx form of the insert, which commits with the transaction",
	Payloads:       members("river.Client", "Insert InsertMany InsertManyFast InsertTx InsertManyTx InsertManyFastTx"),
	Batches:        members("river.Client", "InsertMany InsertManyFast InsertManyTx InsertManyFastTx"),
	PayloadLimit:   "River stores it as JSON in the job's row",
	LastAttempt: &LastAttempt{
		Setups:   Set{"river.NewClient"},
		Needs:    Set{"river.Config.Queues"},
		Hooks:    Set{"river.Config.ErrorHandler"},
		Attempts: Set{"river.JobRow.Attempt"},
		Watches:  Set{"river.Client.Subscribe"},
		Fate:     "this client has no ErrorHandler, so a job that runs out of attempts is discarded and nothing cleans up after it",
		Fix:      "set Config.ErrorHandler, and act when job.Attempt reaches job.MaxAttempts",
	},
}

// River's limits: a worker's method, and two settings of the client.
const (
	RiverTimeoutMethod        = "Timeout"
	RiverJobTimeout    Symbol = "river.Config.JobTimeout"
	RiverRescueAfter   Symbol = "river.Config.RescueStuckJobsAfter"
)

const (
	jetStreamLimit   = "NATS refuses messages above max_payload, 1 MiB by default"
	jetStreamAckFix  = "call NakWithDelay, or Term if a retry cannot help"
	jetStreamBackoff = "use NakWithDelay: a plain Nak ignores the consumer's BackOff"
	jetStreamDelay   = "give a delay with a unit, such as 30*time.Second: a bare number counts nanoseconds"
	jetStreamClock   = "raise AckWait, or call InProgress while the work runs"
	jetStreamFate    = "after MaxDeliver attempts JetStream stops delivering a message, and nothing here notices"
	jetStreamLastFix = "test the metadata's NumDelivered in the handler, or subscribe to the MAX_DELIVERIES advisory"
)

var jetStreamConsumers = members("jetstream.StreamConsumerManager jetstream.ConsumerManager",
	"CreateConsumer CreateOrUpdateConsumer UpdateConsumer CreatePushConsumer CreateOrUpdatePushConsumer UpdatePushConsumer")

var jetStream = &Queue{
	Name: "JetStream", Package: "jetstream",
	Message:   "jetstream.Msg",
	Registers: members("jetstream.Consumer jetstream.PushConsumer", "Consume"),
	Receives: join(members("jetstream.Consumer", "Fetch FetchBytes FetchNoWait Messages Next"),
		Set{"jetstream.MessagesContext.Next", "jetstream.MessageBatch.Messages"}),
	Acks:         members("jetstream.Msg", "Ack DoubleAck"),
	Nacks:        members("jetstream.Msg", "Nak NakWithDelay Term TermWithReason"),
	EarlyAcks:    []Usage{{Calls: jetStreamConsumers, Field: "jetstream.ConsumerConfig.AckPolicy", Equals: 2}},
	Durables:     Set{"jetstream.ConsumerConfig.Durable"},
	EarlyAckFix:  "use AckExplicitPolicy, and call Ack after the work",
	AckFix:       jetStreamAckFix,
	Requeues:     []Usage{{Calls: Set{"jetstream.Msg.Nak"}}, {Calls: Set{"jetstream.Msg.NakWithDelay"}, Instant: 1, Fix: jetStreamDelay}},
	BackoffFix:   jetStreamBackoff,
	Publishes:    members("jetstream.Publisher", "Publish PublishMsg PublishAsync PublishMsgAsync"),
	Payloads:     members("jetstream.Publisher", "Publish PublishMsg PublishAsync PublishMsgAsync"),
	PayloadLimit: jetStreamLimit,
	Clock: &Clock{
		Name: "AckWait", Fields: Set{"jetstream.ConsumerConfig.AckWait"}, Unit: time.Nanosecond,
		Default: 30 * time.Second, Creates: jetStreamConsumers, Overrides: Set{"jetstream.ConsumerConfig.BackOff"},
		Extends: Set{"jetstream.Msg.InProgress"}, Fix: jetStreamClock,
	},
	LastAttempt: &LastAttempt{
		Setups: jetStreamConsumers, Needs: Set{"jetstream.ConsumerConfig.MaxDeliver"},
		Attempts: Set{"jetstream.MsgMetadata.NumDelivered"}, Marks: []string{"MAX_DELIVERIES"},
		Fate: jetStreamFate, Fix: jetStreamLastFix,
	},
}

var (
	natsCallbacks  = members("nats.JetStream", "Subscribe QueueSubscribe")
	natsSubscribes = join(natsCallbacks,
		members("nats.JetStream", "SubscribeSync QueueSubscribeSync ChanSubscribe ChanQueueSubscribe PullSubscribe"))
	natsConsumers = members("nats.JetStreamManager", "AddConsumer UpdateConsumer")
)

// legacyJetStream is the JetStreamContext API, which shares its message type with core NATS.
var legacyJetStream = &Queue{
	Name: "JetStream", Package: "nats",
	Message: "nats.Msg", MessageUse: AlsoUnqueued,
	Registers: natsCallbacks, PlainSubscribes: members("nats.Conn", "Subscribe QueueSubscribe"),
	Receives: members("nats.Subscription", "Fetch FetchBatch"),
	AutoAcks: natsCallbacks, ManualAcks: members("nats", "ManualAck AckNone OrderedConsumer"),
	Acks:  members("nats.Msg", "Ack AckSync"),
	Nacks: members("nats.Msg", "Nak NakWithDelay Term"),
	EarlyAcks: []Usage{
		{Calls: Set{"nats.AckNone"}},
		{Calls: natsConsumers, Field: "nats.ConsumerConfig.AckPolicy"},
	},
	Durables:     Set{"nats.ConsumerConfig.Durable"},
	EarlyAckFix:  "use AckExplicitPolicy (the zero AckPolicy is none), and call Ack after the work",
	AckFix:       jetStreamAckFix,
	Requeues:     []Usage{{Calls: Set{"nats.Msg.Nak"}}, {Calls: Set{"nats.Msg.NakWithDelay"}, Instant: 1, Fix: jetStreamDelay}},
	BackoffFix:   jetStreamBackoff,
	Publishes:    members("nats.JetStream", "Publish PublishMsg PublishAsync PublishMsgAsync"),
	Payloads:     members("nats.JetStream", "Publish PublishMsg PublishAsync PublishMsgAsync"),
	PayloadLimit: jetStreamLimit,
	Clock: &Clock{
		Name: "AckWait", Options: Set{"nats.AckWait"}, Unit: time.Nanosecond,
		Default: 30 * time.Second, Creates: natsSubscribes,
		Overrides: members("nats", "BackOff Bind AckNone OrderedConsumer"), Predefines: natsConsumers,
		Extends: Set{"nats.Msg.InProgress"}, Fix: jetStreamClock,
	},
	LastAttempt: &LastAttempt{
		Setups: join(natsConsumers, natsSubscribes), Needs: Set{"nats.ConsumerConfig.MaxDeliver", "nats.MaxDeliver"},
		Attempts: Set{"nats.MsgMetadata.NumDelivered"}, Marks: []string{"MAX_DELIVERIES"},
		Fate: jetStreamFate, Fix: jetStreamLastFix,
	},
}

// sqsCalls lists operations as both versions of the AWS SDK name them.
func sqsCalls(operations string) Set {
	return join(members("sqs.Client", operations), sqsV1Calls(operations))
}

func sqsV1Calls(operations string) Set {
	var calls Set
	for _, call := range members("sqs.SQS sqs.SQSAPI", operations) {
		calls = append(calls, call, call+"WithContext")
	}
	return calls
}

const sqsNewVisibility Symbol = "sqs.ChangeMessageVisibilityInput.VisibilityTimeout"

var sqsVisibility = sqsCalls("ChangeMessageVisibility ChangeMessageVisibilityBatch")

var sqs = &Queue{
	Name: "SQS", Package: "sqs",
	Message:  "sqs.Message",
	Response: "sqs.ReceiveMessageOutput",
	Receives: sqsCalls("ReceiveMessage"),
	Acks:     sqsCalls("DeleteMessage DeleteMessageBatch"),
	Nacks:    sqsVisibility,
	AckFix:   "delete the message only when the work has succeeded",
	Requeues: []Usage{
		{Calls: Set{"sqs.Client.ChangeMessageVisibility"}, Field: sqsNewVisibility},
		{Calls: sqsV1Calls("ChangeMessageVisibility"), Field: sqsNewVisibility, Is: SetTo},
	},
	BackoffFix:   "set a VisibilityTimeout that grows with the receive count, or leave the message alone",
	Publishes:    sqsCalls("SendMessage SendMessageBatch"),
	Payloads:     sqsCalls("SendMessage SendMessageBatch"),
	PayloadLimit: "SQS refuses messages above 1 MiB",
	Clock: &Clock{
		Name: "VisibilityTimeout", Fields: Set{"sqs.ReceiveMessageInput.VisibilityTimeout"}, Unit: time.Second,
		Extends: sqsVisibility, Fix: "raise VisibilityTimeout, or call ChangeMessageVisibility while the work runs",
	},
	LastAttempt: &LastAttempt{
		Setups: sqsCalls("CreateQueue"), Marks: []string{"RedrivePolicy", "ApproximateReceiveCount"},
		Fate: "this queue has no RedrivePolicy, so a message that always fails comes back until it expires unseen",
		Fix:  "add a RedrivePolicy attribute that names a dead-letter queue",
	},
}

var amqpPublishes = members("amqp.Channel",
	"Publish PublishWithContext PublishWithDeferredConfirm PublishWithDeferredConfirmWithContext")

// AMQP is github.com/rabbitmq/amqp091-go.
var AMQP = &Queue{
	Name: "RabbitMQ", Package: "amqp",
	Message:  "amqp.Delivery",
	Receives: members("amqp.Channel", "Consume ConsumeWithContext Get"),
	Acks:     members("amqp.Delivery amqp.Channel", "Ack"),
	Nacks:    members("amqp.Delivery amqp.Channel", "Nack Reject"),
	EarlyAcks: []Usage{
		{Calls: Set{"amqp.Channel.Consume"}, True: 3},
		{Calls: Set{"amqp.Channel.ConsumeWithContext"}, True: 4},
		{Calls: Set{"amqp.Channel.Get"}, True: 2},
	},
	EarlyAckFix: "pass false for autoAck, and call Ack after the work",
	AckFix:      "call Nack or Reject, so that the message is retried or dead-lettered",
	Requeues: []Usage{
		{Calls: Set{"amqp.Delivery.Reject"}, True: 1},
		{Calls: Set{"amqp.Delivery.Nack", "amqp.Channel.Reject"}, True: 2},
		{Calls: Set{"amqp.Channel.Nack"}, True: 3},
	},
	BackoffFix:   "wait first, or reject without requeue into a dead-letter queue that has a TTL",
	Publishes:    amqpPublishes,
	Payloads:     amqpPublishes,
	PayloadLimit: "RabbitMQ refuses messages above 16 MiB by default",
	Clock: &Clock{
		Name: "x-consumer-timeout", Key: "x-consumer-timeout", Unit: time.Millisecond,
		Fix: "raise the consumer timeout above the time that the work may take",
	},
}

// AMQPDeclare declares a queue. One that is exclusive dies with its consumer, and has nobody to redeliver to.
const AMQPDeclare Symbol = "amqp.Channel.QueueDeclare"

// AMQPDeclareExclusive is the position, from 1, of the argument that makes a queue exclusive.
const AMQPDeclareExclusive = 4

// AMQPDirectReplies is the pseudo-queue for replies, which must be consumed with autoAck.
const AMQPDirectReplies = "amq.rabbitmq.reply-to"

var pubSubSubscriptions = Set{"pubsub.Client.CreateSubscription", "pubsub.SubscriptionAdminClient.CreateSubscription"}

// PubSub is cloud.google.com/go/pubsub, versions 1 and 2.
var PubSub = &Queue{
	Name: "Pub/Sub", Package: "pubsub",
	Signatures: []Signature{{Params: Set{Context, "pubsub.Message"}}},
	Message:    "pubsub.Message", MessageUse: AlsoSent,
	Registers:    members("pubsub.Subscription pubsub.Subscriber", "Receive"),
	Deadline:     NoDeadline,
	Acks:         members("pubsub.Message", "Ack AckWithResult"),
	Nacks:        members("pubsub.Message", "Nack NackWithResult"),
	AckFix:       "call Nack, so that the message is retried",
	Requeues:     []Usage{{Calls: members("pubsub.Message", "Nack NackWithResult")}},
	BackoffFix:   "give the subscription a RetryPolicy",
	Publishes:    members("pubsub.Topic pubsub.Publisher", "Publish"),
	Payloads:     members("pubsub.Topic pubsub.Publisher", "Publish"),
	PayloadLimit: "Pub/Sub refuses messages above 10 MB",
	Clock: &Clock{
		Name: "MaxExtension", ReceiverField: "pubsub.ReceiveSettings.MaxExtension", Unit: time.Nanosecond,
		Default: time.Hour, Creates: members("pubsub.Subscription pubsub.Subscriber", "Receive"),
		Fix: "raise ReceiveSettings.MaxExtension",
	},
	LastAttempt: &LastAttempt{
		Setups: pubSubSubscriptions,
		Hooks:  members("pubsub.SubscriptionConfig pubsubpb.Subscription", "DeadLetterPolicy"),
		Fate:   "this subscription has no DeadLetterPolicy, so a message that always fails comes back until it expires unseen",
		Fix:    "set DeadLetterPolicy",
	},
}

// PubSubRetryPolicy delays the redelivery that follows a Nack.
var PubSubRetryPolicy = members("pubsub.SubscriptionConfig pubsubpb.Subscription", "RetryPolicy")

var temporalStarts = members("temporal.Client", "ExecuteWorkflow SignalWithStartWorkflow")

// Temporal is go.temporal.io/sdk. Its handlers are activities; workflows are not jobs.
var Temporal = &Queue{
	Name: "Temporal", Package: "temporal",
	Registers: join(TemporalExecutes, Set{"temporal.ExecuteLocalActivity"},
		members("temporal.ActivityRegistry", "RegisterActivity RegisterActivityWithOptions RegisterDynamicActivity")),
	Deadline:     HasDeadline,
	AcksOnReturn: true,
	AckFix:       "return the error, as a non-retryable application error if a retry cannot help",
	Publishes:    temporalStarts,
	Payloads:     join(temporalStarts, TemporalExecutes, Set{"temporal.ExecuteChildWorkflow"}),
	PayloadLimit: "Temporal refuses payloads above 2 MB",
}

// The calls that run an activity, give it options, and show that it is alive.
var (
	TemporalExecutes    = Set{"temporal.ExecuteActivity"}
	TemporalWithOptions = Set{"temporal.WithActivityOptions"}
	TemporalHeartbeats  = Set{"temporal.RecordHeartbeat"}
	// TemporalClientHeartbeats are for one activity, which they name.
	TemporalClientHeartbeats = members("temporal.Client", "RecordActivityHeartbeat RecordActivityHeartbeatByID")
)

// TemporalPending is the error by which an activity leaves its completion, and its heartbeats, to other code.
const TemporalPending Symbol = "temporal.ErrResultPending"

// The context that marks a workflow, and the clocks of an activity.
const (
	TemporalWorkflow         Symbol = "temporal.Context"
	TemporalHeartbeatTimeout Symbol = "temporal.ActivityOptions.HeartbeatTimeout"
	TemporalStartToClose     Symbol = "temporal.ActivityOptions.StartToCloseTimeout"
)

// Watermill is github.com/ThreeDotsLabs/watermill.
var Watermill = &Queue{
	Name: "Watermill", Package: "watermill",
	Signatures: []Signature{{Set{"watermill.Message"}, returnsError}, {Set{"watermill.Message"}, Set{Slice, "error"}}},
	Message:    "watermill.Message", MessageUse: AlsoSent,
	Registers: join(members("watermill.Router", "AddHandler AddConsumerHandler AddNoPublisherHandler"),
		members("watermill", "NewCommandHandler NewEventHandler NewGroupEventHandler")),
	Receives:     Set{"watermill.Subscriber.Subscribe"},
	Deadline:     UnderMiddleware,
	Contexts:     Set{"watermill.Message.Context"},
	AcksOnReturn: true,
	Acks:         Set{"watermill.Message.Ack"},
	Nacks:        Set{"watermill.Message.Nack"},
	EarlyAcks:    []Usage{{Calls: WatermillAdds, Given: "watermill.InstantAck"}},
	EarlyAckFix:  "remove InstantAck: the router acknowledges when the handler returns nil",
	AckFix:       "return the error or call Nack, so that the message is retried",
	Requeues:     []Usage{{Calls: Set{"watermill.Message.Nack"}}},
	BackoffFix:   "add middleware.Retry with an InitialInterval",
	Publishes: Set{"watermill.Publisher.Publish", "watermill.EventBus.Publish", "watermill.CommandBus.Send",
		"watermill.CommandBus.SendWithModifiedMessage"},
	TransactionFix: "publish after the commit, or through an SQL publisher that uses this transaction",
	Payloads:       Set{"watermill.NewMessage", "watermill.EventBus.Publish", "watermill.CommandBus.Send"},
	PayloadLimit:   "brokers limit a message's size",
	LastAttempt: &LastAttempt{
		Setups:  WatermillRouters,
		Watches: members("watermill", "PoisonQueue PoisonQueueWithFilter"),
		Fate:    "this router has no poison queue, so a message that always fails is redelivered for ever",
		Fix:     "add middleware.PoisonQueue",
	},
}

// The calls that make a router, add middleware, run it, and give its handlers a deadline.
var (
	WatermillRouters  = Set{"watermill.NewRouter", "watermill.NewDefaultRouter"}
	WatermillAdds     = members("watermill.Router watermill.Handler", "AddMiddleware")
	WatermillRuns     = Set{"watermill.Router.Run"}
	WatermillTimeouts = Set{"watermill.Timeout"}
)

// WatermillPoisonsAll makes the middleware that turns every failure into a success.
var WatermillPoisonsAll = Set{"watermill.PoisonQueue"}

// MayDelayNacks reports whether a function makes a Watermill subscriber that can wait before it resends, by a
// default, a setting or the broker's policy. The one for AMQP cannot, nor can the built-in GoChannel.
func MayDelayNacks(callee Symbol) bool {
	backend, isBackend := strings.CutPrefix(string(callee), "github.com/ThreeDotsLabs/watermill-")
	return (isBackend && !strings.HasPrefix(backend, "amqp") || callee.Owner() == WatermillOutbox) && hasWord(callee.Name(), "subscriber")
}

// Watermill's retry middleware, and the package of the publishers that write to a database.
const (
	WatermillRetry        Symbol = "watermill.Retry"
	WatermillRetryWait    Symbol = "watermill.Retry.InitialInterval"
	WatermillDelayOnError Symbol = "watermill.DelayOnError"
	WatermillOutbox       Symbol = "outbox"
)
