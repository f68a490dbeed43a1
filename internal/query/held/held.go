// Package held answers many questions from one look at the working tree, with an editor's texts in place of some files.
//
// Most of a short question's time goes to the look for changes and to listing the checkout's files. A Look does both
// once. It holds no transaction and no lock, so each question still reads the latest state of the catalog.
package held

import (
	"context"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Look is a working tree as it was when the index last caught up with it. It is safe for concurrent use.
type Look struct {
	workspace *workspace.Workspace
	index     query.Index
	state     query.State
	// files are those of the checkout, by path, after as many publishes as generation says.
	files      []storage.File
	generation int64
	texts      *texts
}

// Take catches up. What an earlier look has parsed need not be parsed again. That one may be nil.
func Take(ctx context.Context, w *workspace.Workspace, index query.Index, earlier *Look) (*Look, api.Refresh, error) {
	state, err := index.CatchUp(ctx, query.Need{KeywordsOnly: true, NoCitations: true})
	if err != nil {
		return nil, api.Refresh{}, err
	}
	look := &Look{workspace: w, index: index, state: state, texts: newTexts(earlier)}
	err = state.Reader.View(func(v storage.View) error {
		look.generation = v.Checkout(state.Checkout).Generation
		look.files = query.NewCheckout(ctx, w, v, state).Files()
		return nil
	})
	refresh := api.Refresh{
		Changed:  earlier == nil || earlier.generation != look.generation,
		Fresh:    len(state.Stale) == 0,
		Warnings: state.Warnings,
	}
	return look, refresh, err
}

// With returns an index that never looks for changes, and has some texts in place of the files at their paths.
func (l *Look) With(texts map[string]string) query.Index {
	return withTexts{Index: l.index, look: l, texts: texts}
}

type withTexts struct {
	query.Index
	look  *Look
	texts map[string]string
}

func (w withTexts) CatchUp(ctx context.Context, need query.Need) (query.State, error) {
	if need.Rev != "" {
		return w.Index.CatchUp(ctx, need)
	}
	state, drafted, err := w.look.draft(ctx, w.texts)
	if !w.look.state.InDraft { // The numbers of a draft's files are good for one view only.
		state.KeptFiles = func(v storage.View) []storage.File { return w.look.filesIn(v, drafted) }
	}
	return state, err
}

// filesIn returns the files of a view whose draft has some paths, or nil if the checkout has been published since.
func (l *Look) filesIn(v storage.View, drafted []string) []storage.File {
	expected := l.generation
	if len(drafted) > 0 {
		expected++ // A draft is published too.
	}
	switch {
	case v.Checkout(l.state.Checkout).Generation != expected:
		return nil
	case len(drafted) == 0:
		return l.files
	}
	files := slices.Clone(l.files)
	for _, path := range drafted {
		for _, file := range v.Files(l.state.Checkout, path) {
			if i, isListed := find(files, file.Path); isListed {
				files[i] = file
			} else {
				files = slices.Insert(files, i, file)
			}
		}
	}
	return files
}
