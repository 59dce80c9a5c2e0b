package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Most of what a review allocates stays in use, so collecting garbage is seldom worth its time. These are in bytes.
const (
	// roomyHeap is enough for all but the largest apps, whose reviews then never collect.
	roomyHeap = 216 << 20
	// largeHeap is how far the heap of a larger one grows in one step, on a machine with four times as much.
	largeHeap = min(2<<30, math.MaxInt/4)
)

// paceCollector lets the heap grow further between collections than the runtime would, unless memory is tight.
func paceCollector() {
	available := availableMemory()
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" || available < 2*roomyHeap {
		return
	}
	repace(pace{next: roomyHeap, large: min(largeHeap, available/4)})
}

// pace holds the heap size that the next step reaches, and the one that may follow it. Each is zero once it is used.
type pace struct{ next, large uint64 }

// repace sets the size at which the next collection ends, and runs again after it.
func repace(p pace) {
	if live := liveHeap(); live > roomyHeap/2 && p.large > 2*live {
		p = pace{next: p.large}
	}
	if p.next > 0 {
		debug.SetGCPercent(-1)
		preferHugePages(int(p.next - liveHeap()))
	}
	live := liveHeap()
	debug.SetGCPercent(int(100*max(p.next, roomyHeap, 2*live)/live) - 100)
	runtime.AddCleanup(new(*int), repace, pace{large: p.large})
}

func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	// The runtime's goal is never below 4 MiB times the percentage.
	return max(sample[0].Value.Uint64(), 4<<20)
}
