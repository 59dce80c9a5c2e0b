package main

import (
	"os"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// availableMemory is what the machine or the container has, in bytes. It is zero if the address space is capped.
func availableMemory() uint64 {
	var space unix.Rlimit
	var machine unix.Sysinfo_t
	if unix.Getrlimit(unix.RLIMIT_AS, &space) != nil || space.Cur != unix.RLIM_INFINITY || unix.Sysinfo(&machine) != nil {
		return 0
	}
	available := uint64(machine.Totalram) * uint64(machine.Unit) //nolint:unconvert // It is 32 bits wide on some platforms.
	for _, name := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(name)
		if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			available = min(available, limit)
		}
	}
	return available
}

// preferHugePages asks the kernel to back the next part of the heap with huge pages, which spares a review some
// 40,000 page faults. It reserves the addresses, marks them, and gives them back to the runtime untouched.
func preferHugePages(size int) {
	// The runtime clears the whole of a block that takes in any used address, so no block is large.
	const block = 256 << 20
	for ; size > 0; size -= block {
		// A kernel without huge pages refuses, and nothing is lost.
		_ = unix.Madvise(make([]byte, min(size, block)), unix.MADV_HUGEPAGE)
	}
	runtime.GC()
}
