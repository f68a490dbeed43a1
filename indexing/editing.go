package indexing

// This file serves a program that asks many short questions about texts which may not be saved, as an editor does.

import (
	"context"
	"errors"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query/define"
	"github.com/vidx/vidx/internal/query/held"
)

// Refreshed opens the index anew, with the settings as they are now, and picks up what has changed. The Index that it
// returns does not look for changes before a question, so its caller decides how often to call Refreshed again.
// Both have to be closed.
func (ix *Index) Refreshed(ctx context.Context) (*Index, api.Refresh, error) {
	next, err := Open(ctx, ix.workspace.Dir, ix.options)
	if err != nil {
		return nil, api.Refresh{}, err
	}
	look, refresh, err := held.Take(ctx, next.workspace, next.updater, ix.look)
	if err != nil {
		return nil, refresh, errors.Join(err, next.Close())
	}
	next.look, next.source = look, look.With(nil)
	if refresh.Changed && ix.options.Wake != nil {
		if err := ix.options.Wake(); err != nil {
			refresh.Warnings = append(refresh.Warnings, "cannot start the worker: "+err.Error())
		}
	}
	return next, refresh, nil
}

// WithTexts returns an Index whose questions see some texts in place of the files at their paths. Nothing of them is
// stored, and the text of a file that is skipped or ignored is not read. Diff, Check and Tests are about saved files,
// and should not be asked of it. The receiver must come from Refreshed, and is the one to close.
func (ix *Index) WithTexts(texts map[string]string) *Index {
	with := *ix
	with.source = ix.look.With(texts)
	return &with
}

// Declarations returns the line on which each element of a file has its name. The element is that line's Within.
func (ix *Index) Declarations(ctx context.Context, path string) ([]api.Line, error) {
	return withLists(define.InFile(ctx, ix.workspace, ix.source, path))
}

// DeclarationsOf returns such a line for each of some places. Its column is 0 if the name does not stand there.
func (ix *Index) DeclarationsOf(ctx context.Context, places []api.Place) ([]api.Line, error) {
	return withLists(define.OfPlaces(ctx, ix.workspace, ix.source, places))
}

// DeclarationsLike returns such lines for the names that have the letters of a text in their order, the best first.
// The text may be qualified, as a target may.
func (ix *Index) DeclarationsLike(ctx context.Context, text string, limit int) ([]api.Line, error) {
	return withLists(define.Like(ctx, ix.workspace, ix.source, text, limit))
}
