package plainqueue

import (
	"iter"
	"strings"
)

// vocabulary is a set of lower-case words. A queue and a stock table run the same statements, so what the
// author calls things is part of the evidence.
type vocabulary map[string]bool

func vocabularyOf(words string) vocabulary {
	set := vocabulary{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	queueWords = vocabularyOf("queue job task outbox inbox spool worker work consumer dequeue backlog")
	// messageWords name what is often queued, and as often only stored.
	messageWords = vocabularyOf("mail email message sms webhook notification event delivery")
	// notQueueWords name lists whose entries are no tasks.
	notQueueWords = vocabularyOf(`pool undo redo history stack recent token lock mutex semaphore free available stock
		coupon ticket reply response result notify signal wakeup log slot permit proxy`)
	// recordWords name the tables and lists that keep what has become of tasks.
	recordWords = vocabularyOf("history log archive archived audit")

	stateWords   = vocabularyOf("status state stage")
	waitingWords = vocabularyOf("pending waiting wait queued new ready todo scheduled unprocessed unsent retry")
	// takenWords name the state of a task that a worker has in hand.
	takenWords = vocabularyOf(`running processing progress inprogress working started taken claimed reserved locked busy
		sending executing picked leased inflight fetched dequeued`)
	// runningFlags are the whole names of columns that no seat or account has.
	runningFlags = vocabularyOf("running processing inprogress beingprocessed sending executing")
	doneWords    = vocabularyOf(`done sent complete completed finished processed failed error success succeeded delivered
		cancelled canceled deleted dead expired published handled`)
	// successWords name the end of a task that was carried out, which no reaper records.
	successWords = vocabularyOf("done sent complete completed finished processed success succeeded delivered")
	// freeWords name a flag that is set while nobody has the row.
	freeWords = vocabularyOf("available free")
	// holderWords name the columns that say who holds a row.
	holderWords = vocabularyOf("worker pid lock lease claim consumer")
	// keptWords name where a task waits for its acknowledgement.
	keptWords = vocabularyOf("unacked ack backup active pending doing lease")

	runWords      = vocabularyOf("handle handler perform process run execute fire work consume dispatch invoke")
	takeWords     = vocabularyOf("pop dequeue reserve claim take receive")
	enqueueWords  = vocabularyOf("push enqueue dispatch publish")
	responseWords = vocabularyOf("render respond response emit emitter output body content stream next controller action app kernel view")
)

// names reports whether any word of the texts, or its singular, is in the vocabulary.
func (v vocabulary) names(texts ...string) bool {
	for _, text := range texts {
		for word := range wordsOf(text) {
			if v[word] || v[strings.TrimSuffix(word, "s")] || strings.HasSuffix(word, "ies") && v[word[:len(word)-3]+"y"] {
				return true
			}
		}
	}
	return false
}

// namesQueue reports whether a table is named as one of waiting tasks, as jobs is and failed_jobs and job_logs are not.
func namesQueue(table string) bool {
	return queueWords.names(table) && !doneWords.names(table) && !recordWords.names(table)
}

// isRunner reports whether a class is named as one that deals with tasks, as JobManager is and SendMailJob is not.
func isRunner(class string) bool {
	return queueWords.names(class) && !strings.HasSuffix(class, "Job") && !strings.HasSuffix(class, "Task")
}

// wordsOf splits a text at everything but ASCII letters, and at the humps of camel case.
func wordsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := range len(text) + 1 {
			isLetter := isLower(text, i) || isUpper(text, i)
			if !isLetter || isUpper(text, i) && (isLower(text, i-1) || isLower(text, i+1)) {
				if start < i && !yield(strings.ToLower(text[start:i])) {
					return
				}
				start = i
			}
			if !isLetter {
				start = i + 1
			}
		}
	}
}

func isLower(text string, i int) bool {
	return i >= 0 && i < len(text) && text[i] >= 'a' && text[i] <= 'z'
}
func isUpper(text string, i int) bool {
	return i >= 0 && i < len(text) && text[i] >= 'A' && text[i] <= 'Z'
}
