package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/queuelint/queuelint/internal/lint"
	"github.com/queuelint/queuelint/internal/source"
)

// withProgress does the work and, on a terminal, shows its step once it has taken a second.
func withProgress[T any](cmd *cobra.Command, opts lint.Options, work func(context.Context, lint.Options) (T, error)) (T, error) {
	if isatty.IsTerminal(os.Stderr.Fd()) && os.Getenv("TERM") != "dumb" {
		ticker := time.NewTicker(time.Second)
		defer ticker.Stop()
		line := showProgress(os.Stderr, ticker.C)
		defer line.stop()
		opts.Progress = line.set
	}
	opts.Expect = heap.expect
	return work(cmd.Context(), opts)
}

// progressLine is one line that is redrawn each second.
type progressLine struct {
	step          atomic.Pointer[string]
	stopped, done chan struct{}
}

// progressWidth keeps the line from wrapping, after which it could not be redrawn.
const progressWidth = 70

func showProgress(w io.Writer, seconds <-chan time.Time) *progressLine {
	p := &progressLine{stopped: make(chan struct{}), done: make(chan struct{})}
	p.set("starting")
	go func() {
		defer close(p.done)
		for elapsed := 0; ; {
			select {
			case <-seconds:
				elapsed++
				fmt.Fprintf(w, "\r%-*.*s", progressWidth, progressWidth, fmt.Sprintf("%ds: %s", elapsed, *p.step.Load()))
			case <-p.stopped:
				if elapsed > 0 {
					fmt.Fprintf(w, "\r%*s\r", progressWidth, "")
				}
				return
			}
		}
	}()
	return p
}

func (p *progressLine) set(step string) { p.step.Store(new(source.Printable(step))) }

func (p *progressLine) stop() {
	close(p.stopped)
	<-p.done
}
