package library

import "strings"

const (
	kafkaAckFix = "retry, or publish the message to a dead-letter topic before moving the offset"
	kafkaLimit  = "Kafka refuses messages above 1 MiB by default"
)

var kafka = &Queue{
	Name: "Kafka", Package: "kafka",
	Message: "kafka.Message", MessageUse: AlsoSent,
	Receives:     members("kafka.Reader", "FetchMessage ReadMessage"),
	Acks:         Set{"kafka.Reader.CommitMessages"},
	AcksEarlier:  true,
	EarlyAcks:    []Usage{{Calls: Set{"kafka.Reader.ReadMessage"}, Field: "kafka.ReaderConfig.GroupID", Is: NotEmpty}},
	EarlyAckFix:  "use FetchMessage, and call CommitMessages after the work",
	AckFix:       kafkaAckFix,
	Publishes:    Set{"kafka.Writer.WriteMessages"},
	Payloads:     Set{"kafka.Writer.WriteMessages"},
	Batches:      Set{"kafka.Writer.WriteMessages"},
	PayloadLimit: kafkaLimit,
}

var sarama = &Queue{
	Name: "Kafka", Package: "sarama",
	Message:      "sarama.ConsumerMessage",
	Receives:     members("sarama.ConsumerGroupClaim sarama.PartitionConsumer", "Messages"),
	Deadline:     NoDeadline,
	Contexts:     Set{"sarama.ConsumerGroupSession.Context"},
	Acks:         members("sarama.ConsumerGroupSession", "MarkMessage MarkOffset"),
	AcksEarlier:  true,
	AckFix:       kafkaAckFix,
	Publishes:    join(members("sarama.SyncProducer", "SendMessage SendMessages"), Set{"sarama.AsyncProducer.Input"}),
	Payloads:     members("sarama.SyncProducer", "SendMessage SendMessages"),
	Batches:      Set{"sarama.SyncProducer.SendMessages"},
	PayloadLimit: kafkaLimit,
}

var franzProduces = members("kgo.Client", "Produce ProduceSync TryProduce")

// franz is github.com/twmb/franz-go. By default it commits only what an earlier poll returned.
var franz = &Queue{
	Name: "Kafka", Package: "kgo",
	Message: "kgo.Record", MessageUse: AlsoSent,
	Registers: members("kgo.Fetches kgo.FetchTopic kgo.FetchPartition kgo.FetchTopicPartition", "EachRecord"),
	Receives:  members("kgo.Client", "PollFetches PollRecords"),
	Inboxes:   Set{"kgo.FetchPartition.Records"},
	Acks: members("kgo.Client",
		"CommitRecords CommitUncommittedOffsets CommitOffsets CommitOffsetsSync MarkCommitRecords MarkCommitOffsets"),
	Nacks:        Set{"kgo.Client.SetOffsets"},
	AcksEarlier:  true,
	EarlyAcks:    []Usage{{Calls: Set{"kgo.GreedyAutoCommit"}}},
	EarlyAckFix:  "remove GreedyAutoCommit: by default a record is committed only after the next poll",
	AckFix:       kafkaAckFix,
	Publishes:    franzProduces,
	Payloads:     franzProduces,
	Batches:      Set{"kgo.Client.ProduceSync"},
	PayloadLimit: kafkaLimit,
}

// Confluent is github.com/confluentinc/confluent-kafka-go.
var Confluent = &Queue{
	Name: "Kafka", Package: "confluent",
	Message: "confluent.Message", MessageUse: AlsoSent,
	Receives:     members("confluent.Consumer", "ReadMessage Poll Events"),
	Acks:         members("confluent.Consumer", "Commit CommitMessage CommitOffsets StoreMessage StoreOffsets"),
	Nacks:        members("confluent.Consumer", "Seek SeekPartitions"),
	AcksEarlier:  true,
	EarlyAcks:    []Usage{{Calls: Set{"confluent.NewConsumer"}}},
	EarlyAckFix:  `set "enable.auto.offset.store" to false, and call StoreMessage after the work`,
	AckFix:       kafkaAckFix,
	Publishes:    Set{"confluent.Producer.Produce"},
	Payloads:     Set{"confluent.Producer.Produce"},
	PayloadLimit: kafkaLimit,
}

// IsConfluentAutoCommit recognises the two settings that together commit an offset that has only been delivered. Both
// are on by default. Set takes a key with its value, as "key=value".
func IsConfluentAutoCommit(key string) bool {
	return strings.HasPrefix(key, "enable.auto.commit") || strings.HasPrefix(key, "enable.auto.offset.store")
}

// ConfluentSetters add to a consumer's settings, and take the key first.
var ConfluentSetters = members("confluent.ConfigMap", "Set SetKey")
