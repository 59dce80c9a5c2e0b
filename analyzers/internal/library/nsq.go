package library

import "time"

var nsqPublishes = members("nsq.Producer", "Publish PublishAsync DeferredPublish DeferredPublishAsync MultiPublish MultiPublishAsync")

// nsq is github.com/nsqio/go-nsq.
var nsq = &Queue{
	Name: "NSQ", Package: "nsq",
	Signatures:   []Signature{{Set{"nsq.Message"}, returnsError}},
	Message:      "nsq.Message",
	AcksOnReturn: true,
	ManualAcks:   Set{"nsq.Message.DisableAutoResponse"},
	Acks:         Set{"nsq.Message.Finish"},
	Nacks:        members("nsq.Message", "Requeue RequeueWithoutBackoff"),
	AckFix:       "return the error or call Requeue, so that the message is retried",
	Requeues:     []Usage{{Calls: Set{"nsq.Message.RequeueWithoutBackoff"}, Instant: 1}},
	BackoffFix:   "give a delay with a unit, or -1 for one that grows with the attempts",
	Publishes:    nsqPublishes,
	Payloads:     nsqPublishes,
	Batches:      members("nsq.Producer", "MultiPublish MultiPublishAsync"),
	PayloadLimit: "nsqd refuses messages above 1 MiB by default",
	Clock: &Clock{
		Name: "MsgTimeout", Apart: Set{"nsq.Config.MsgTimeout"}, ApartIn: Set{"nsq.NewConsumer"}, Unit: time.Nanosecond,
		Extends: Set{"nsq.Message.Touch"}, Fix: "raise MsgTimeout, or call Touch while the work runs",
	},
	LastAttempt: &LastAttempt{
		Setups: Set{"nsq.NewConsumer"}, Limit: "nsq.Config.MaxAttempts", HookMethod: "LogFailedMessage",
		Attempts: Set{"nsq.Message.Attempts"}, Marks: []string{"max_attempts"},
		Fate: "after MaxAttempts, 5 by default, this consumer drops a message, and nothing here notices",
		Fix:  "give the handler a LogFailedMessage method",
	},
}
