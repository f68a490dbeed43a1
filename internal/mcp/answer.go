package mcp

// This file is the side of a child process.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// Answerer answers the calls that a server passes on.
type Answerer struct {
	// Home is the working tree in which the server was started.
	Home *workspace.Workspace
	// Open opens the index around a folder, so that it reports its progress to a listener.
	Open func(ctx context.Context, dir string, listener func(api.Progress)) (*indexing.Index, error)
	// JSON gives what the command line prints with --json, in place of text.
	JSON bool
}

// Answer reads requests from standard input until that is closed, and then stops its work.
func (a Answerer) Answer(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	requests, done := make(chan request, 1), make(chan struct{})
	go func() {
		defer close(done)
		out := json.NewEncoder(os.Stdout)
		send := func(m message) {
			if err := out.Encode(m); err != nil {
				cancel() // The server has gone.
			}
		}
		report := func(p api.Progress) { send(message{Progress: &p}) }
		for r := range requests {
			send(message{Outcome: new(a.outcomeOf(ctx, r, report))})
		}
	}()
	for in := json.NewDecoder(os.Stdin); ; {
		var r request
		if in.Decode(&r) != nil {
			break
		}
		requests <- r
	}
	cancel()
	close(requests)
	select {
	case <-done:
	case <-time.After(gracePeriod):
	}
}

func (a Answerer) outcomeOf(ctx context.Context, r request, report func(api.Progress)) outcome {
	var answer reply
	err := a.callTool(ctx, r, report, &answer)
	switch hint := hintFor(err); {
	case hint != "":
		return outcome{Texts: []string{answer.tree + "[" + hint + "]\n"}}
	case err != nil:
		return failure(err)
	case !a.JSON:
		return outcome{Texts: []string{answer.tree + answer.text()}}
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false) // Otherwise each "<" would take six characters.
	if err := encoder.Encode(answer.data); err != nil {
		return failure(err)
	}
	if answer.tree != "" {
		answer.warnings = append(answer.warnings, strings.TrimSpace(answer.tree))
	}
	return outcome{Texts: append([]string{strings.TrimSpace(encoded.String())}, answer.warnings...), IsJSON: true}
}

// callTool opens the index of the worktree that the call names, runs the tool, and closes the index.
func (a Answerer) callTool(ctx context.Context, r request, report func(api.Progress), answer *reply) error {
	all := tools()
	i := slices.IndexFunc(all, func(t tool) bool { return t.name == r.Tool })
	var common commonArgs
	var arguments map[string]any
	given := []byte(r.Arguments)
	if i < 0 || json.Unmarshal(given, &common) != nil || json.Unmarshal(given, &arguments) != nil {
		return fmt.Errorf("vidx has been replaced by a release without this tool %s; restart the server", r.Tool)
	}
	roots, err := worktreeRoots(ctx, a.Home)
	if err != nil {
		return err
	}
	root, err := chooseWorktree(roots, common.Worktree, arguments)
	if err != nil {
		return err
	}
	if len(roots) > 1 {
		answer.tree = fmt.Sprintf("[in the worktree %s, one of %d]\n", root, len(roots))
	}
	answer.size = min(max(cmp.Or(common.Bytes, defaultBytes), minBytes), maxBytes) - len(answer.tree)
	answer.isJSON = a.JSON
	ix, err := a.Open(ctx, root, report)
	if err != nil {
		return err
	}
	err = all[i].run(ctx, ix, r.Arguments, answer)
	return errors.Join(err, ix.Close())
}

// hintFor returns what to tell an agent whose target does not exist. It returns "" for any other error.
func hintFor(err error) string {
	_, isAbsent := errors.AsType[target.AbsentError](err)
	switch {
	case isAbsent, errors.Is(err, target.ErrFolder):
		return err.Error() + " (outline lists what a folder or a file has; paths are from the root)"
	case errors.Is(err, indexing.ErrUnknownName):
		return err.Error() + " (grep finds any text, and search takes plain words)"
	case errors.Is(err, indexing.ErrUnknownChunk):
		return err.Error() + "; give a name or PATH:LINE instead"
	default:
		return ""
	}
}
