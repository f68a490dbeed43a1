package e2e

// This file tests calls that crash, that are cancelled, and that take long.

import (
	"context"
	"encoding/json"
	"syscall"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/internal/test/rig"
)

// ask starts to show a function. The channel gets the text of the answer or of the error.
func (a agent) ask(ctx context.Context) <-chan string {
	answer := make(chan string, 1)
	go func() {
		params := &sdk.CallToolParams{Name: "show", Arguments: json.RawMessage(`{"target": "a0n1"}`)}
		result, err := a.session.CallTool(ctx, params)
		if err != nil {
			answer <- err.Error()
			return
		}
		answer <- result.Content[0].(*sdk.TextContent).Text
	}()
	return answer
}

// awaitChildren returns the server's child processes, once there are so many.
func (a agent) awaitChildren(count int) []int {
	a.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		children, err := rig.Children(a.pid)
		check(a.t, err)
		if len(children) == count {
			return children
		}
	}
	a.t.Fatalf("the server never had %d child processes", count)
	return nil
}

// blockedAgent returns an agent whose calls wait for the first index, until the returned function is called.
func blockedAgent(t *testing.T) (a agent, unblock func()) {
	t.Helper()
	r := newRepo(t).with("VIDX_MODEL=none", "VIDX_EMBED_URL=")
	r.fill("a", 1, 2)
	r.sh("mkdir .git/vidx")
	unblock, err := lock.Publish.Wait(t.Context(), indexdir.At(r.index()))
	check(t, err)
	return newTextAgent(t, r), unblock
}

func TestACrashEndsOnlyItsCall(t *testing.T) {
	t.Parallel()
	a, unblock := blockedAgent(t)
	answer := a.ask(t.Context())
	check(t, syscall.Kill(a.awaitChildren(1)[0], syscall.SIGKILL))
	contains(t, <-answer, "vidx crashed on this call")
	unblock()
	contains(t, <-a.ask(t.Context()), "func a0n1")

	// Nobody notices the end of an idle process.
	check(t, syscall.Kill(a.awaitChildren(1)[0], syscall.SIGKILL))
	a.awaitChildren(0)
	contains(t, <-a.ask(t.Context()), "func a0n1")
}

func TestACancelledCallIsStopped(t *testing.T) {
	t.Parallel()
	a, unblock := blockedAgent(t)
	defer unblock()
	// The second time, the process heeds nothing, as in a loop that does not look at its context.
	for _, signal := range []syscall.Signal{syscall.SIGCONT, syscall.SIGSTOP} {
		ctx, cancel := context.WithCancel(t.Context())
		answer := a.ask(ctx)
		check(t, syscall.Kill(a.awaitChildren(1)[0], signal))
		cancel()
		contains(t, <-answer, "canceled")
		a.awaitChildren(0)
	}
}

func TestOnlyACallThatWaitsForTheIndexSaysSo(t *testing.T) {
	t.Parallel()
	slow, unblock := blockedAgent(t)
	unblock()
	<-slow.ask(t.Context())
	child := slow.awaitChildren(1)[0]
	check(t, syscall.Kill(child, syscall.SIGSTOP))
	first, retry := slow.ask(t.Context()), slow.ask(t.Context())

	// By the time that this call gives up, the other two have waited as long.
	waiting, unblock := blockedAgent(t)
	contains(t, <-waiting.ask(t.Context()), "another process is still building the index")
	unblock()
	contains(t, <-waiting.ask(t.Context()), "func a0n1")

	equal(t, "the process that works on two equal calls", slow.awaitChildren(1)[0], child)
	equal(t, "answers before the work is done", len(first)+len(retry), 0)
	check(t, syscall.Kill(child, syscall.SIGCONT))
	contains(t, <-first, "func a0n1")
	contains(t, <-retry, "func a0n1")
}
