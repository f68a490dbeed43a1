// Package indexing is vidx as a library: open the index of a working tree, sync
// it, search it and resolve citations. The command line, the hooks and the MCP
// and language servers all go through it.
//
// Any number of goroutines and processes may use one index at once. Package api has the options and the answers. No
// list in an answer is nil.
//
// This package is only the public face. The work is done by the write path in
// internal/update, and by the read path in internal/query.
package indexing

import (
	"context"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/held"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/internal/update"
)

// Options are all optional.
type Options struct {
	// Settings override VIDX_* variables and git's configuration. The keys are
	// those of the latter without "vidx.", such as "model" and "embedUrl".
	Settings map[string]string
	// Progress is told about long work, by one goroutine at a time.
	Progress func(api.Progress)
	// Wake is called when a search leaves work undone. It should arrange for a
	// Sync in the background, and return at once.
	Wake func() error
}

// A program that only syncs, searches and shows needs no other package than this one.
type (
	// SyncOptions are those of [Index.Sync].
	SyncOptions = api.SyncOptions
	// SearchOptions are those of [Index.Search] and [Index.Similar].
	SearchOptions = api.SearchOptions
	// ShowOptions are those of [Index.Show].
	ShowOptions = api.ShowOptions
)

// Index is the index of one working tree, seen from a folder in it.
type Index struct {
	workspace *workspace.Workspace
	updater   *update.Updater
	options   Options
	// source is what questions read. It is the updater, unless Refreshed has taken a look that serves them all.
	source query.Index
	look   *held.Look
}

// Open finds the working tree around a folder, which need not be in a
// repository. It writes nothing: the first Sync or Search creates the index.
func Open(ctx context.Context, dir string, options Options) (*Index, error) {
	w, err := workspace.Find(ctx, dir, options.Settings)
	if err != nil {
		return nil, err
	}
	if options.Progress == nil {
		options.Progress = func(api.Progress) {}
	}
	updater := update.New(w, options.Progress, options.Wake)
	return &Index{workspace: w, updater: updater, options: options, source: updater}, nil
}

// Root returns the root of the working tree.
func (ix *Index) Root() string { return ix.workspace.Root }

// Dir returns the folder that holds the index.
func (ix *Index) Dir() string { return ix.workspace.Index.Path() }

// Close releases the index.
func (ix *Index) Close() error { return ix.updater.Close() }

// Sync brings the index up to date. A model that fails is no error: its chunks
// stay pending, and the report says why. If ctx ends, what is finished is kept.
func (ix *Index) Sync(ctx context.Context, options SyncOptions) (api.Report, error) {
	return withLists(ix.updater.Sync(ctx, options))
}

// Status never syncs, and does not need an index.
func (ix *Index) Status(ctx context.Context) (api.Status, error) {
	return withLists(ix.updater.Status(ctx))
}
