package main

// This file has the part of the daily suite that is about agents: one that keeps a server running, and one that cannot
// write the index.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/internal/test/rig"
)

// compareServedSearch times the tool search of a running "vidx mcp", as its client sees it.
func compareServedSearch(ctx context.Context, work rig.Tree, baseline trial) error {
	client := sdk.NewClient(&sdk.Implementation{Name: "bench"}, nil)
	session, err := client.Connect(ctx, &sdk.CommandTransport{Command: work.Command("vidx", "mcp")}, nil)
	if err != nil {
		return err
	}
	defer session.Close()
	search := trial{call: func() (cost, error) {
		start := time.Now()
		params := &sdk.CallToolParams{Name: "search", Arguments: map[string]any{"query": timedQuery}}
		result, err := session.CallTool(ctx, params)
		if err == nil && result.IsError {
			err = fmt.Errorf("the search failed: %v", result.Content[0])
		}
		return cost{Time: time.Since(start)}, err
	}}
	return comparison{
		name: "search through vidx mcp, and rg -c", goal: "0.6", subject: search, baseline: baseline,
	}.run()
}

// compareUnwritable times a search that finds 20 changed files and cannot publish them, beside one in a tree that has
// not changed. Permissions would not stop root, so a folder in the place of the publish lock stands in for them.
func (b *bench) compareUnwritable(unchanged rig.Tree) error {
	changed, err := b.scratchCopy(unchanged, "unwritable")
	if err != nil {
		return err
	}
	defer os.RemoveAll(changed.Dir)
	const someFiles = `vidx sync >&2
		git grep -L 'Code generated' -- 'net/*.go' | awk 'NR % 15 == 0' | head -n 20`
	paths, err := changed.Run("sh", "-ec", someFiles)
	if err != nil {
		return err
	}
	publishLock := lock.Publish.Path(indexOf(changed))
	err = errors.Join(os.Remove(publishLock), os.Mkdir(publishLock, 0o777))
	for path := range strings.FieldsSeq(paths) {
		err = errors.Join(err, editFunction(changed, path)())
	}
	if err != nil {
		return err
	}
	if outcome := changed.Try("vidx", "def", "edited"); !strings.Contains(outcome.Stderr, "20 changed files are read") {
		return fmt.Errorf("the changes were not read in memory: %s", outcome.Stderr)
	}
	return comparison{
		name:     "search with 20 unwritable edits, and without",
		goal:     "2",
		subject:  newTrial(changed, "vidx", "search", timedQuery),
		baseline: newTrial(unchanged, "vidx", "search", timedQuery),
	}.run()
}
