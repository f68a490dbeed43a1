package mcp

// This file decides when the work of a call starts, how long the client waits for it, and when it is stopped.

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/update/progress"
)

const (
	// patience is how long a client waits for the index. It then hears how far that is, and the work goes on so that
	// asking again finds it done. A call that is slow for another reason is waited for until the client cancels it.
	patience = 20 * time.Second
	// mostAtOnce bounds the number of processes.
	mostAtOnce = 8
)

// request is a call whose arguments have been checked. Equal calls have equal requests.
type request struct {
	Tool      string
	Arguments string
}

// outcome is the answer to a call.
type outcome struct {
	Texts   []string
	IsJSON  bool // The first text is JSON.
	IsError bool
}

func failure(err error) outcome { return outcome{Texts: []string{err.Error()}, IsError: true} }

// calls are those that the server is working on.
type calls struct {
	lifetime context.Context //nolint:containedctx // of work that outlasts its call
	cancel   func()
	children *children
	slots    chan struct{}
	working  sync.WaitGroup

	mu      sync.Mutex
	running map[request]*call
}

// call is the work on one request.
type call struct {
	cancel   func()
	progress atomic.Pointer[api.Progress]
	done     chan struct{}
	outcome  outcome // It is set before done is closed.
}

func newCalls(ctx context.Context, command []string) *calls {
	ctx, cancel := context.WithCancel(ctx)
	return &calls{
		lifetime: ctx, cancel: cancel, children: newChildren(command),
		slots: make(chan struct{}, mostAtOnce), running: map[request]*call{},
	}
}

// stop ends all work and all child processes.
func (c *calls) stop() {
	c.cancel()
	c.working.Wait()
	c.children.stop()
}

// answer waits for an equal call to end before it starts the work. It does not take that call's answer, which may be
// older than an edit.
func (c *calls) answer(ctx context.Context, r request) outcome {
	deadline := time.Now().Add(patience)
	for {
		work, isOwn := c.start(r)
		err := work.wait(ctx, deadline)
		switch {
		case err != nil:
			// If another process has the lock, this one has nothing to go on with.
			if isOwn && (ctx.Err() != nil || work.progress.Load().Stage == progress.Wait) {
				work.cancel()
			}
			return failure(err)
		case isOwn:
			return work.outcome
		}
	}
}

// start starts the work on a request, unless that is going on already.
func (c *calls) start(r request) (work *call, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if work = c.running[r]; work != nil {
		return work, false
	}
	ctx, cancel := context.WithCancel(c.lifetime)
	work = &call{cancel: cancel, done: make(chan struct{})}
	work.progress.Store(&api.Progress{})
	c.running[r] = work
	c.working.Go(func() {
		defer cancel()
		work.outcome = c.run(ctx, r, work)
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.running, r)
		close(work.done)
	})
	return work, true
}

func (c *calls) run(ctx context.Context, r request, work *call) outcome {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
		return c.children.ask(ctx, r, work.progress.Store)
	case <-ctx.Done():
		return failure(ctx.Err())
	}
}

// wait returns nil when the work is done. After the deadline it gives up as soon as the index is what takes the time.
func (c *call) wait(ctx context.Context, deadline time.Time) error {
	for pause := time.Until(deadline); ; pause = time.Second {
		select {
		case <-c.done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		if state := describeIndexing(*c.progress.Load()); state != "" {
			return fmt.Errorf("%s; ask again in a little while", state)
		}
	}
}

// describeIndexing says what is being done for the index. It returns "" if that is nothing, or nothing long.
func describeIndexing(p api.Progress) string {
	switch {
	case p.Done >= p.Total:
		return ""
	case p.Stage == progress.Wait:
		return "another process is still building the index"
	case p.Stage == progress.Read:
		return fmt.Sprintf("the index is still being built: %d of %d files are read", p.Done, p.Total)
	case p.Stage == progress.Commits:
		return fmt.Sprintf("the history is still being indexed: %d of %d commits are read", p.Done, p.Total)
	default:
		return ""
	}
}
