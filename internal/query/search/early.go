package search

// Looking for changes takes about as long as searching, and usually finds none. So a search starts at once on the
// index as it is, and is repeated only if catching up turns out to have changed something.

import (
	"context"
	"errors"
	"sync"

	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/storage"
)

// catchUp returns the state after catching up, and waits for it if need be.
type catchUp func() (query.State, error)

// startCatchUp catches up in the background. The caller must call the result.
func startCatchUp(ctx context.Context, index query.Index, need query.Need) catchUp {
	result := sync.OnceValues(func() (query.State, error) { return index.CatchUp(ctx, need) })
	go result() //nolint:errcheck // the caller gets the error
	return result
}

var errIncomplete = errors.New("catching up may embed some chunks")

// readEarly calls use with the working tree as the index has it, and reports whether that answer holds.
func (o localOrigin) readEarly(ctx context.Context, caughtUp catchUp, use func(source) error) bool {
	if !lock.Publish.Writable(o.workspace.Index) {
		return false // Any edit then stays a change, for every search that follows it.
	}
	before, err := o.index.CatchUp(ctx, query.Need{NoSync: true})
	if err != nil {
		return false
	}
	var generation int64
	err = before.Reader.Snapshot(func(snap *storage.Snapshot) error {
		src := newLocalSource(snap, before, "", o.request)
		if src.pending() > 0 {
			return errIncomplete
		}
		generation = src.checkout.Generation
		return use(earlySource{src, caughtUp})
	})
	after, syncErr := caughtUp()
	if err != nil || syncErr != nil || after.InDraft || len(after.Stale) > 0 {
		return false
	}
	// The generation is read only now, because another process may have published what the scan was compared with.
	now, err := storage.Get(after.Reader, func(v storage.View) int64 { return v.Checkout(after.Checkout).Generation })
	return err == nil && now == generation
}

// earlySource is a source that was opened before catching up had ended.
type earlySource struct {
	*localSource
	caughtUp catchUp
}

func (s earlySource) standing() standing {
	s.state, _ = s.caughtUp() // After an error the answer is not used.
	return s.localSource.standing()
}
