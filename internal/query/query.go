// Package query is the root of the read path. It has what all questions to an
// index share: how one asks for the index to be brought up to date, and how a
// place is reported. The questions themselves are in the packages below it.
//
// Every question has the same two steps. It calls [Index.CatchUp], and then
// reads one state of the index. It is handed a storage.Reader, so it cannot write.
package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Index is all that the read path needs of the write path.
type Index interface {
	// CatchUp picks up what has changed since the last sync, as far as it can.
	CatchUp(ctx context.Context, need Need) (State, error)
	// Reader returns storage.ErrNoIndex if there is no index yet. To read a checkout, use that of its State instead.
	Reader() (*storage.Reader, error)
	// RepairKeywords is called when a question has found the keyword index damaged.
	RepairKeywords(ctx context.Context) error
}

// Need says what must be up to date for a question. Its zero value is the whole working tree.
type Need struct {
	// Rev names a commit to index in place of the working tree.
	Rev string
	// Under limits the look for changes to these files and folders.
	Under []string
	// KeywordsOnly embeds nothing, not even a few chunks.
	KeywordsOnly bool
	// NoCitations says that the question follows no id, which spares a draft the lineage of the changes.
	NoCitations bool
	// NoSync does not look for changes at all. The checkout must have been synced before.
	NoSync bool
}

// State is how a checkout stands after catching up.
type State struct {
	Checkout string // This is its key in the index.
	Commit   string // It is empty for the working tree.
	// Reader reads the index as it then is.
	Reader *storage.Reader
	// KeptFiles spares a question the listing of the checkout's files. It gives them by path for a view of the Reader.
	// It may be nil, or give nil.
	KeptFiles func(storage.View) []storage.File
	// InDraft is true if changes could not be written, so that only this Reader sees them.
	InDraft bool
	// Checked is true if the tree has been compared with the index.
	Checked bool
	// Stale has the paths at which the two still differ, because too many have changed to do without writing.
	Stale map[string]bool
	// Excluded has the paths that a .vidxignore leaves out, as far as the tree has been compared.
	Excluded []string
	// Describing is true if chunks without a description count as pending.
	Describing bool
	Warnings   []string
}

// NotIndexedError means that a commit was to be read without syncing it, and the index does not have it.
type NotIndexedError struct{ Rev string }

func (e NotIndexedError) Error() string {
	return fmt.Sprintf(`%s is not indexed yet; run "vidx sync --rev %[1]s"`, e.Rev)
}

// Is makes the error match storage.ErrNoIndex.
func (NotIndexedError) Is(target error) bool { return target == storage.ErrNoIndex }

// Read catches up, and then calls use with the checkout in one state of the catalog.
func Read(ctx context.Context, w *workspace.Workspace, index Index, need Need, use func(Checkout) error) error {
	state, err := index.CatchUp(ctx, need)
	if err != nil {
		return err
	}
	return state.Reader.View(func(v storage.View) error { return use(NewCheckout(ctx, w, v, state)) })
}

// ReadSnapshot calls use with a snapshot. If that finds the keyword index damaged, and the state is from a sync, it
// repairs the index and calls use again.
func ReadSnapshot(ctx context.Context, index Index, state State, use func(*storage.Snapshot) error) error {
	err := state.Reader.Snapshot(use)
	if !errors.Is(err, storage.ErrDamagedKeywords) || !state.Checked {
		return err
	}
	if index.RepairKeywords(ctx) != nil {
		return err // The damage is what the user needs to hear of, not why it could not be repaired.
	}
	return state.Reader.Snapshot(use)
}

// IndexMergeBase indexes the merge base of a revision and a checkout, which is what --changed is measured from, and
// returns its key. That is empty if the revision is.
func IndexMergeBase(ctx context.Context, w *workspace.Workspace, index Index, rev string, of State) (string, error) {
	if rev == "" {
		return "", nil
	}
	repo, err := w.Git("searching for changes")
	if err != nil {
		return "", err
	}
	commit, err := repo.MergeBase(ctx, rev, cmp.Or(of.Commit, "HEAD"))
	if err != nil {
		return "", err
	}
	base, err := index.CatchUp(ctx, Need{Rev: commit, KeywordsOnly: true})
	return base.Checkout, err
}
