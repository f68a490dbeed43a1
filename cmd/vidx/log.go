package main

import (
	"context"
	"slices"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/internal/update/synclog"
)

type logCmd struct {
	Limit uint16 `short:"n" default:"20" help:"How many syncs."`
}

func (logCmd) Help() string {
	return `Syncs that did something are listed, newest first.

Example:

	vidx log -n 5`
}

func (c *logCmd) Run(ctx context.Context, a *app) error {
	w, err := workspace.Locate(ctx, a.dir)
	if err != nil {
		return err
	}
	entries, err := synclog.Read(w.Index)
	if err != nil {
		return err
	}
	slices.Reverse(entries)
	newest := entries[:min(len(entries), int(c.Limit))]
	return a.print(newest, func() {
		for _, entry := range newest {
			a.printLogEntry(entry, w.Root)
		}
	})
}

// printLogEntry prints one sync. It names the sync's worktree if that is not the one at root.
func (a *app) printLogEntry(e synclog.Entry, root string) {
	const indent = "    "
	when := terminal.Dim.Of(e.Time.Format(time.DateTime))
	files := api.FileCounts{Added: e.Added, Modified: e.Modified, Moved: e.Moved, Deleted: e.Deleted}
	chunks := api.ChunkCounts{Embedded: e.Embedded, Cached: e.Cached, Described: e.Described, Pending: e.Pending}
	a.out.Printf("%s  %-15s %-10s %5.1fs  ", when, terminal.Bold.Of(e.Trigger), past.Short(e.Head), e.Seconds)
	a.out.Printf("files: %s; chunks: %s\n", describeFiles(files), describeChunks(chunks))
	if e.Worktree != root {
		a.out.Printf("%sin %s\n", indent, e.Worktree)
	}
	a.printMoves(indent, e.Moves, e.Moved)
	if e.Error != "" {
		a.out.Printf("%serror: %s\n", indent, e.Error)
	}
}
