// Package indexing is vidx as a library: open the index of a working tree, sync
// it, search it and resolve citations. The command line, the hooks and the MCP
// server all go through it.
//
// Any number of goroutines and processes may use one index at once. Paths in
// results are relative to the root of the working tree. Lines count from 1, and a
// range includes both ends. Results marshal to the JSON that the command line prints.
//
// This package is only the public face. The work is done by the write path in
// internal/update, and by the read path in internal/query.
package indexing

import (
	"context"

	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/internal/update"
	"github.com/vidx/vidx/internal/update/progress"
)

// Options are all optional.
type Options struct {
	// Settings override VIDX_* variables and git's configuration. The keys are
	// those of the latter without "vidx.", such as "model" and "embedUrl".
	Settings map[string]string
	// Progress is told about long work, by one goroutine at a time.
	Progress func(Progress)
	// Wake is called when a search leaves work undone. It should arrange for a
	// Sync in the background, and return at once.
	Wake func() error
}

// Index is the index of one working tree, seen from a folder in it.
type Index struct {
	workspace *workspace.Workspace
	updater   *update.Updater
	listener  func(progress.State)
}

// Open finds the working tree around a folder, which need not be in a
// repository. It writes nothing: the first Sync or Search creates the index.
func Open(ctx context.Context, dir string, options Options) (*Index, error) {
	w, err := workspace.Find(ctx, dir, options.Settings)
	if err != nil {
		return nil, err
	}
	listener := func(state progress.State) {
		if options.Progress != nil {
			options.Progress(Progress(state))
		}
	}
	return &Index{workspace: w, updater: update.New(w, listener, options.Wake), listener: listener}, nil
}

// Root returns the root of the working tree.
func (ix *Index) Root() string { return ix.workspace.Root }

// Dir returns the folder that holds the index.
func (ix *Index) Dir() string { return ix.workspace.Index.Path() }

// Close releases the index.
func (ix *Index) Close() error { return ix.updater.Close() }

// convertAll converts each item of a list. It never returns nil, which JSON would print as null.
func convertAll[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
