// Package upkeep keeps an index small and fast. It removes content that has been
// retired for long enough, forgets removed worktrees, and has storage extend the
// graph and merge keywords. It never changes what a query finds in a checkout.
package upkeep

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/query/past/commits"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Collected is what GC did.
type Collected struct {
	Chunks      int   `json:"chunks"`
	Versions    int   `json:"file_versions"`
	Models      int   `json:"models"`
	BytesBefore int64 `json:"bytes_before"`
	BytesAfter  int64 `json:"bytes_after"`
	// These are about what all repositories share: the cache of vectors, and the compiled models that were removed.
	CacheBytesBefore int64 `json:"cache_bytes_before"`
	CacheBytesAfter  int64 `json:"cache_bytes_after"`
	CompiledModels   int   `json:"compiled_models"`
}

// GC removes what has been retired for vidx.keepDays. With all, it removes everything that is retired, from
// the machine's cache too.
func GC(ctx context.Context, w *workspace.Workspace, all bool) (Collected, error) {
	sizeBefore := w.Index.Size()
	before := expiry(w, all)
	err := errors.Join(commits.Collect(ctx, w, before), past.CollectOutlines(w.Index, before))
	if err != nil {
		return Collected{}, err
	}
	done, err := collectIndex(ctx, w, all)
	if sizeBefore > 0 && errors.Is(err, storage.ErrNoIndex) {
		err = nil // There was only the cache of the past, which needs no index.
	}
	done.BytesBefore, done.BytesAfter = sizeBefore, w.Index.Size()
	return done, err
}

func collectIndex(ctx context.Context, w *workspace.Workspace, all bool) (Collected, error) {
	store, err := storage.Open(w.Index)
	if err != nil {
		return Collected{}, err
	}
	defer store.Close()
	unlock, err := lock.Demand(ctx, w.Index)
	if err != nil {
		return Collected{}, err
	}
	defer unlock()
	vectors := cache.New(w.Settings.CacheSize)
	done := Collected{CacheBytesBefore: vectors.Size()}
	var inUse embed.Model
	var ofOtherModels []cache.Erasure
	err = store.View(func(v storage.View) error {
		inUse = v.Model()
		ofOtherModels = otherModels(v)
		return nil
	})
	if err != nil {
		return Collected{}, err
	}
	pruned, err := collect(ctx, w, store, all)
	if err != nil {
		return Collected{}, err
	}
	if all {
		err = eraseFromCache(vectors, store.Reader, ofOtherModels)
	}
	vectors.Trim()
	// The index gets its graph back even if the cache has failed.
	err = errors.Join(err, store.Maintain(ctx, runtime.GOMAXPROCS(0)))

	done.Chunks, done.Versions, done.Models = pruned.Chunks, pruned.Versions, pruned.Models
	done.CompiledModels = embed.RemoveUnusedImages(inUse)
	done.CacheBytesAfter = vectors.Size()
	return done, err
}

// Deadline returns the time before which content must have been retired to be removed now.
func Deadline(w *workspace.Workspace) time.Time {
	const daysInCentury = 36500 // A larger setting would overflow the date.
	return time.Now().AddDate(0, 0, -int(min(w.Settings.KeepDays, daysInCentury)))
}

// expiry returns the time before which something must have been retired to be removed. With all, any time will do.
func expiry(w *workspace.Workspace, all bool) time.Time {
	if all {
		return time.Now().AddDate(100, 0, 0) // This covers what was retired while the clock ran ahead.
	}
	return Deadline(w)
}

// Maintain is step 6 of a sync. It collects garbage if enough was retired before
// a time, then extends the graph and merges keywords. If ctx ends, it returns the
// cause of that. The caller holds the embed lock.
func Maintain(ctx context.Context, w *workspace.Workspace, store *storage.Store, before time.Time, cores int) error {
	err := collectIfWorthwhile(ctx, w, store, before)
	if err == nil {
		err = store.Maintain(ctx, cores)
	}
	// A merge reads every byte, so it can find damage that the quick check of a sync misses.
	if errors.Is(err, storage.ErrDamagedKeywords) {
		err = lock.Publish.Do(ctx, w.Index, func() error { return store.RepairKeywords(ctx, true) })
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func collectIfWorthwhile(ctx context.Context, w *workspace.Workspace, store *storage.Store, before time.Time) error {
	worthwhile, err := storage.Get(store.Reader, func(v storage.View) bool { return v.WorthCollecting(before) })
	if err != nil || !worthwhile {
		return err
	}
	_, err = collect(ctx, w, store, false)
	return err
}

// collect removes garbage. The caller holds the embed lock, and rebuilds the graph afterwards.
func collect(ctx context.Context, w *workspace.Workspace, store *storage.Store, all bool) (storage.Pruned, error) {
	unlock, err := lock.Publish.Wait(ctx, w.Index)
	if err != nil {
		return storage.Pruned{}, err
	}
	defer unlock()
	// Damage is repaired first, because rewriting a file would give it a new and valid checksum.
	err = errors.Join(DropRemovedWorktrees(w, store), store.RepairVectors(false), store.RepairKeywords(ctx, false))
	if err != nil {
		return storage.Pruned{}, err
	}
	// All listings go, because nothing else would remove that of a worktree which no longer exists.
	if err := scan.DropListings(w.Index); err != nil {
		return storage.Pruned{}, err
	}
	if !all {
		return store.Collect(ctx, storage.Expiry{Before: Deadline(w)})
	}
	if err := storage.DropSetAside(w.Index); err != nil {
		return storage.Pruned{}, err
	}
	return store.Collect(ctx, storage.Expiry{Before: expiry(w, all), All: true})
}
