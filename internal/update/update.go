// Package update is the write path: it brings an index up to date with a working
// tree or a commit. Commands, hooks and searches all change the index through it.
//
// A sync has six steps. Each takes what it needs and returns what it made:
//
//  1. scan      changes.Find       which files may have changed
//  2. chunk     changes.Read       the chunks of texts that the index has never seen
//  3. pair      changes.PairMoves  which deletions and additions are moves
//  4. publish   publish.go         the checkout's new state, in one transaction
//  5. embed     pending.Run        vectors, descriptions and summaries
//  6. maintain  upkeep             the graph, merged keywords, garbage
//
// Keyword search is right after step 4. Steps 2 to 4 hold the publish lock, and
// steps 5 and 6 hold the embed lock, so a long embedding never delays a publish.
//
// [Updater.Sync] takes all the steps. [Updater.CatchUp] is the short form that comes before a query.
package update

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/model/describe"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/internal/update/changes"
	"github.com/vidx/vidx/storage"
)

// Updater keeps the index of one workspace. It is safe for concurrent use.
type Updater struct {
	workspace *workspace.Workspace
	index     lazyStore
	listener  func(api.Progress)
	wake      func() error
}

// New returns an updater that has not touched the disk yet. listener is told about
// long work. wake starts a sync in the background, and may be nil.
func New(w *workspace.Workspace, listener func(api.Progress), wake func() error) *Updater {
	return &Updater{workspace: w, index: lazyStore{dir: w.Index}, listener: listener, wake: wake}
}

// Reader opens the index for reading. It returns storage.ErrNoIndex if there is none.
func (u *Updater) Reader() (*storage.Reader, error) {
	store, err := u.index.open()
	if err != nil {
		return nil, err
	}
	return store.Reader, nil
}

// Close releases the index.
func (u *Updater) Close() error { return u.index.close() }

// setup is what the settings and the user's revision mean for one sync.
type setup struct {
	target    changes.Target
	describer *describe.Describer // It is nil if descriptions are off.
	warnings  []string
}

func (s setup) describing() bool { return s.describer != nil }

// newSetup checks the settings. rev is a revision to index, or "" for the working tree.
func newSetup(ctx context.Context, w *workspace.Workspace, rev string) (setup, error) {
	s := setup{target: changes.Target{Checkout: w.Checkout}}
	for _, key := range w.Settings.Unknown {
		s.warnings = append(s.warnings, fmt.Sprintf("vidx.%s is not a setting, and is ignored", key))
	}
	if rev != "" {
		repo, err := w.Git("indexing a commit")
		if err != nil {
			return s, err
		}
		commit, err := repo.Commit(ctx, rev)
		if err != nil {
			return s, err
		}
		s.target = changes.Target{Checkout: storage.RevPrefix + commit, Commit: commit}
	}
	var err error
	s.describer, err = describe.New(w.Settings)
	return s, err
}

// lazyStore opens the index when it is first needed, which may be before it exists.
type lazyStore struct {
	dir   indexdir.Dir
	mu    sync.Mutex
	store *storage.Store
}

func (l *lazyStore) open() (*storage.Store, error) { return l.get(storage.Open) }

// create makes an empty index if there is none.
func (l *lazyStore) create(ctx context.Context) (*storage.Store, error) {
	return l.get(func(dir indexdir.Dir) (*storage.Store, error) { return storage.Create(ctx, dir) })
}

func (l *lazyStore) get(open func(indexdir.Dir) (*storage.Store, error)) (*storage.Store, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.store != nil {
		return l.store, nil
	}
	store, err := open(l.dir)
	if err != nil {
		return nil, err
	}
	l.store = store
	return store, nil
}

// View calls use with the present state of the index. If there is no index, it does nothing.
func (l *lazyStore) View(use func(storage.View) error) error {
	store, err := l.open()
	if errors.Is(err, storage.ErrNoIndex) {
		return nil
	}
	if err != nil {
		return err
	}
	return store.View(use)
}

func (l *lazyStore) close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.store == nil {
		return nil
	}
	return l.store.Close()
}
