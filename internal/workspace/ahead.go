package workspace

import (
	"io/fs"
	"sync/atomic"

	"github.com/queuelint/queuelint/internal/parallel"
)

// Reader reads files on a core that a listing leaves idle.
type Reader struct {
	offered   chan []string
	isStopped atomic.Bool
	wait      func()
	contents  map[string][]byte
}

// ReadAhead starts a Reader, which must be stopped.
func ReadAhead(files fs.FS) *Reader {
	r := &Reader{offered: make(chan []string, 1024), contents: map[string][]byte{}}
	r.wait = parallel.Start(func() {
		for names := range r.offered {
			for i := 0; i < len(names) && !r.isStopped.Load(); i++ {
				// An error is met again by whoever needs the file.
				if data, err := ReadFile(files, names[i]); err == nil {
					r.contents[names[i]] = data
				}
			}
		}
	})
	return r
}

// Offer names files to read if there is time.
func (r *Reader) Offer(names []string) {
	select {
	case r.offered <- names:
	default:
	}
}

// Stop returns the files that were read, by name.
func (r *Reader) Stop() map[string][]byte {
	r.isStopped.Store(true)
	close(r.offered)
	r.wait()
	return r.contents
}
