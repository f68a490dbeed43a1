package main

import (
	"context"
	"errors"
	"os"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// app is what every command is given: the global flags, the folder to work in, and the terminal.
type app struct {
	*cli
	dir      string
	out      *terminal.Writer
	progress *terminal.Progress
	pager    *terminal.Pager // It is nil unless the output is paged.
}

func newApp(flags *cli) *app {
	return &app{
		cli:      flags,
		dir:      flags.startDir(),
		out:      terminal.NewWriter(os.Stdout, flags.Color),
		progress: terminal.NewProgress(os.Stderr),
	}
}

// workspace finds the working tree around the app's folder, and reads its settings.
func (a *app) workspace(ctx context.Context) (*workspace.Workspace, error) {
	return workspace.Find(ctx, a.dir, a.settings())
}

// openIndex opens the index around dir, so that it reports its progress and can hand work to the worker.
func (a *app) openIndex(ctx context.Context, dir string, listener func(api.Progress)) (*indexing.Index, error) {
	return indexing.Open(ctx, dir, indexing.Options{
		Settings: a.settings(),
		Progress: listener,
		Wake:     func() error { return a.wakeWorker(ctx, dir, "search", stayStopped) },
	})
}

// useIndex opens the index around the app's folder, calls use with it and a printer for its places, and closes it.
func (a *app) useIndex(ctx context.Context, use func(*indexing.Index, printer) error) error {
	ix, err := a.openIndex(ctx, a.dir, a.showProgress)
	if err != nil {
		return err
	}
	defer a.progress.Clear()
	err = use(ix, printer{out: a.out, here: workspace.OnDisk(a.dir), root: ix.Root()})
	return errors.Join(err, ix.Close())
}

// withIndex is useIndex for a command that prints after the index is closed.
func withIndex[T any](ctx context.Context, a *app, ask func(*indexing.Index) (T, error)) (T, printer, error) {
	var result T
	var kept printer
	err := a.useIndex(ctx, func(ix *indexing.Index, p printer) (err error) {
		kept = p
		result, err = ask(ix)
		return err
	})
	return result, kept, err
}
