// Command vidx is a semantic and keyword search of a repository that is never stale.
//
// This package reads arguments, calls the packages that do the work, and prints their results. Each command has a
// file of its own, with a struct for its flags, a Help method and a Run method. To add a command, write such a file
// and add a field to the cli struct in cli.go. Errors become exit statuses in one place, in exit.go.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

const (
	// gracePeriod is how long a command may go on after Ctrl-C. Work that cannot be cancelled is then abandoned,
	// which is safe because the index is consistent at every point.
	gracePeriod = 800 * time.Millisecond
	// heapFloor is the size of the heap at which garbage is first collected. Most commands end before that.
	heapFloor = 48 << 20
	// heapPerCore is the soft memory limit for each core. As a first index nears the limit, it collects garbage
	// sooner instead of doubling the heap.
	heapPerCore = 200 << 20
)

func main() {
	os.Exit(run())
}

// run carries out the command line and returns the exit status.
func run() int {
	// The collector runs when the heap has doubled. The ballast is never touched, so it takes no real memory.
	ballast := make([]byte, heapFloor/2)
	defer runtime.KeepAlive(ballast)
	limitMemory()

	// With SIGPIPE caught, a closed pipe becomes an error from Write instead of ending the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	var flags cli
	parser := newParser(&flags)
	answerCompletion(parser)
	command, err := parser.Parse(withGrepHabits(expandHelp(os.Args[1:])))
	a := newApp(&flags)
	if err != nil {
		return a.exitStatus(fmt.Errorf(`%w; see "vidx --help"`, err), false)
	}

	a.usePager(ctx, command)
	defer a.pager.Close()
	err = a.runCommand(ctx, command)
	interrupted := ctx.Err() != nil
	return a.exitStatus(err, interrupted)
}

// limitMemory sets a soft limit for the heap, unless the user has chosen one.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	cores := max(runtime.GOMAXPROCS(0), 2)
	keepLimitAboveHeap(heapPerCore * int64(cores))
}

// keepLimitAboveHeap sets the limit now and after each collection. Work that needs more than the least limit would
// otherwise spend most of its time on collections that free nothing.
func keepLimitAboveHeap(least int64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(least, int64(live[0].Value.Uint64())*3/2))
	runtime.AddCleanup(new([64]byte), keepLimitAboveHeap, least)
}

// runCommand runs the parsed command. After an interrupt, it waits no longer than the grace period.
func (a *app) runCommand(ctx context.Context, command *kong.Context) error {
	command.BindTo(ctx, (*context.Context)(nil))
	done := make(chan error, 1)
	go func() {
		runErr := command.Run(a)
		flushErr := a.out.Flush()
		done <- errors.Join(runErr, flushErr)
	}()

	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	if a.pager.Started() {
		return <-done // Ctrl-C was meant for the pager, and all that is left to do is to write to it.
	}
	select {
	case err := <-done:
		return err
	case <-time.After(gracePeriod):
		return ctx.Err()
	}
}
