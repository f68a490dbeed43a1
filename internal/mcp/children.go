package mcp

// This file runs the child processes that answer calls. The server writes a request to a child as JSON, and reads
// messages until one has the outcome. It closes the child's input to stop it, as the server's own end would.

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/vidx/vidx/api"
)

// gracePeriod is how long a child may take to stop. The index is consistent at every point, so it can then be killed.
const gracePeriod = time.Second

// message is what a child says about a call. It has one of its fields.
type message struct {
	Progress *api.Progress `json:",omitempty"`
	Outcome  *outcome      `json:",omitempty"`
}

// children keeps one idle child, so that a call seldom has to wait for a process to start.
type children struct {
	command []string
	idle    chan *child
}

type child struct {
	requests *json.Encoder
	messages *json.Decoder
	stop     func()
	ended    chan struct{}
}

func newChildren(command []string) *children {
	return &children{command: command, idle: make(chan *child, 1)}
}

// ask has a child answer a request.
func (all *children) ask(ctx context.Context, r request, report func(*api.Progress)) outcome {
	c, err := all.take(ctx)
	if err != nil {
		return failure(fmt.Errorf("vidx could not start a process for this call: %w", err))
	}
	callOffStop := context.AfterFunc(ctx, c.stop)
	answer, err := c.ask(r, report)
	isRunning := callOffStop()
	if isRunning && err == nil {
		all.putBack(c)
		return answer
	}
	c.end()
	if ctx.Err() != nil {
		return failure(ctx.Err())
	}
	return failure(fmt.Errorf("vidx crashed on this call (%w); other calls still work, and its log has more", err))
}

// take returns the idle child if that is still alive, or else a new one.
func (all *children) take(ctx context.Context) (*child, error) {
	select {
	case c := <-all.idle:
		if !c.hasEnded() {
			return c, nil
		}
	default:
	}
	return startChild(context.WithoutCancel(ctx), all.command)
}

func (all *children) putBack(c *child) {
	select {
	case all.idle <- c:
	default:
		go c.end()
	}
}

// stop ends the idle child.
func (all *children) stop() {
	if len(all.idle) > 0 {
		(<-all.idle).end()
	}
}

func startChild(ctx context.Context, command []string) (*child, error) {
	ctx, stop := context.WithCancel(ctx)
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	input, err := process.StdinPipe()
	if err != nil {
		stop()
		return nil, err
	}
	output, outputOfChild := io.Pipe()
	process.Stdout, process.Stderr = outputOfChild, os.Stderr
	process.Cancel, process.WaitDelay = input.Close, gracePeriod
	if err := process.Start(); err != nil {
		stop()
		return nil, err
	}
	c := &child{requests: json.NewEncoder(input), messages: json.NewDecoder(output), ended: make(chan struct{})}
	c.stop = func() {
		stop()
		_ = output.Close() // What it still says is of no interest, and must not hold it up.
	}
	go func() {
		outputOfChild.CloseWithError(process.Wait())
		close(c.ended)
	}()
	return c, nil
}

// ask returns the way in which the process ended as its error.
func (c *child) ask(r request, report func(*api.Progress)) (outcome, error) {
	if err := c.requests.Encode(r); err != nil {
		return outcome{}, err
	}
	for {
		var m message
		if err := c.messages.Decode(&m); err != nil {
			return outcome{}, err
		}
		if m.Outcome != nil {
			return *m.Outcome, nil
		}
		report(m.Progress)
	}
}

func (c *child) hasEnded() bool {
	select {
	case <-c.ended:
		return true
	default:
		return false
	}
}

func (c *child) end() {
	c.stop()
	<-c.ended
}
