package library

import "time"

// redisCommands lists commands as a client, and the interfaces of versions 8 and 9, name them.
func redisCommands(names string) Set {
	return members("redis.cmdable redis.Cmdable redis.StreamCmdable", names)
}

// RedisStreams are the consumer groups of github.com/redis/go-redis.
var RedisStreams = &Queue{
	Name: "Redis", Package: "redis", HasOtherUses: true,
	Message: "redis.XMessage", MessageUse: AlsoUnqueued,
	Receives:     redisCommands("XReadGroup XAutoClaim XClaim"),
	Acks:         join(redisCommands("XAck"), members("redis.cmdable redis.StreamCmdable", "XAckDel")),
	EarlyAcks:    []Usage{{Calls: RedisGroupReads, Field: "redis.XReadGroupArgs.NoAck", Equals: 1}},
	EarlyAckFix:  "leave NoAck out, and call XAck after the work",
	AckFix:       "leave the entry pending for XAutoClaim to retry, or add it to a dead-letter stream before XAck",
	Publishes:    redisCommands("XAdd"),
	Payloads:     redisCommands("XAdd"),
	PayloadLimit: "Redis keeps it in memory until the stream is trimmed",
	Clock: &Clock{
		Name: "MinIdle", Apart: Set{"redis.XAutoClaimArgs.MinIdle"}, ApartIn: redisCommands("XAutoClaim"), Unit: time.Nanosecond,
		Extends: redisCommands("XClaim XClaimJustID"), Fix: "raise MinIdle above the time that the work may take",
	},
}

// What tells whether a consumer group's pending entries are ever delivered again.
var (
	RedisGroupReads = redisCommands("XReadGroup")
	// RedisReclaims take pending entries over, list them or drop them with their group. Most name that in one of RedisGroups.
	RedisReclaims = redisCommands("XAutoClaim XAutoClaimJustID XClaim XClaimJustID XPendingExt XGroupDestroy")
	RedisGroups   = members("redis.XReadGroupArgs redis.XAutoClaimArgs redis.XClaimArgs redis.XPendingExtArgs", "Group")
	// RedisReclaimWords are those commands as Do or a script names them.
	RedisReclaimWords = []string{"xautoclaim", "xclaim", "xpending"}
	RedisStreamIDs    = Set{"redis.XReadGroupArgs.Streams"}
	RedisNoAck        = Set{"redis.XReadGroupArgs.NoAck"}
	RedisClaimsIdle   = Set{"redis.XReadGroupArgs.Claim"}
)

// RedisNewEntries is the id with which XReadGroup asks only for entries that no consumer has had.
const RedisNewEntries = ">"

var (
	// RedisWrites are the commands by which a handler keeps a failed job, as on a dead-letter list or in a set of retries.
	RedisWrites = join(members("redis.cmdable redis.Cmdable redis.ListCmdable", "LPush RPush"),
		members("redis.cmdable redis.Cmdable redis.SortedSetCmdable", "ZAdd"),
		members("redis.cmdable redis.Cmdable redis.HashCmdable", "HSet"))
	// RedisPipelineRuns send the commands that a RedisPipeline has held back.
	RedisPipelineRuns = Set{RedisPipeline.Member("Exec")}
)

// RedisPipeline is the interface whose commands only wait for its Exec.
const RedisPipeline Symbol = "redis.Pipeliner"
