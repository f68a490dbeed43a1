package update

// Steps 5 and 6 of a sync. Only the holder of the embed lock takes them, so that
// two processes never send the same text to a model.
//
// The background worker gives the lock up when a user's sync asks for it, and
// takes it again afterwards. It also breaks off maintenance when new code arrives.

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/model/describe"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/internal/update/pending"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/internal/update/upkeep"
	"github.com/vidx/vidx/storage"
)

// pollInterval is how often the worker looks whether it should give way.
const pollInterval = 50 * time.Millisecond

type finisher struct {
	workspace  *workspace.Workspace
	store      *storage.Store
	cache      *cache.Cache
	describer  *describe.Describer
	progress   *progress.Reporter
	checkout   string
	background bool
	reembed    bool

	// model gains its identity here if it has to be downloaded first.
	model embed.Model
	// droppedVectors is true once the vectors have been discarded for reembed.
	droppedVectors bool
	warnings       []string
}

func (f *finisher) finish(ctx context.Context) (pending.Outcome, error) {
	var total pending.Outcome
	for {
		unlock, err := f.lock(ctx)
		if err != nil {
			return total, err
		}
		done, err := f.finishLocked(ctx)
		total.Add(done)
		progress.ClearNote(f.workspace.Index)
		unlock()
		if !errors.Is(err, pending.ErrGiveWay) {
			return total, err
		}
	}
}

func (f *finisher) lock(ctx context.Context) (unlock func(), err error) {
	dir := f.workspace.Index
	if f.background {
		// A user who waits for the embed lock holds lock.Want, so this lets them go first.
		if err := lock.Want.Do(ctx, dir, func() error { return nil }); err != nil {
			return nil, err
		}
		return lock.Embed.Wait(ctx, dir)
	}
	unlock, err = lock.Embed.Try(dir)
	if err != nil || unlock != nil {
		return unlock, err
	}
	f.progress.Announce(progress.Wait)
	return lock.Demand(ctx, dir)
}

func (f *finisher) finishLocked(ctx context.Context) (pending.Outcome, error) {
	if err := f.prepareStore(); err != nil {
		return pending.Outcome{}, err
	}
	queue := pending.NewQueue(f.store.Reader, pending.Scope{
		Checkout: f.checkout, AllWorktrees: f.background, Model: f.model, Describing: f.describer != nil,
		Order: func(checkouts []string) ([]*num.ChunkSet, error) {
			return orderChunks(ctx, f.workspace.Repo, f.store.Reader, f.checkout, checkouts)
		},
	})
	if f.background {
		userWaits := func() bool { return lock.Want.Taken(f.workspace.Index) }
		stop := watch(userWaits, queue.Pause)
		defer stop()
	}
	cores := coresFor(f.workspace.Settings, f.background)
	done, err := pending.Run(ctx, pending.Job{
		Store: f.store, Queue: queue, Settings: f.workspace.Settings, Describer: f.describer, Cores: cores,
		Progress: f.progress, Cache: f.cache, Reembed: f.reembed, KeepIdentity: f.background,
	})
	f.model = queue.Model()
	if err != nil {
		return done, err
	}
	return done, f.maintain(ctx, queue, cores)
}

// prepareStore makes pending again the chunks whose vectors are damaged or are to be replaced.
func (f *finisher) prepareStore() error {
	if f.background {
		// A user's sync may have changed the model while the worker waited for the lock.
		model, err := storage.Get(f.store.Reader, storage.View.Model)
		if err != nil {
			return err
		}
		f.model = model
	}
	if err := f.store.RepairVectors(false); err != nil {
		return err
	}
	if !f.reembed || f.droppedVectors {
		return nil
	}
	// The server may have changed its model, which makes all that the cache has from it wrong, for any repository. A
	// local model's identity covers its weights, so there it is enough to replace the vectors as they are made.
	if f.model.URL != "" {
		if err := f.cache.Of(f.model, f.workspace.Settings).Drop(); err != nil {
			f.warnings = append(f.warnings, err.Error())
		}
	}
	if err := f.store.DropVectors(f.model); err != nil {
		return err
	}
	f.droppedVectors = true
	return nil
}

func (f *finisher) maintain(ctx context.Context, queue *pending.Queue, cores int) error {
	f.progress.Announce(progress.Maintain)
	expiredBefore := upkeep.Deadline(f.workspace)
	if !f.background {
		// Collecting garbage is the worker's job. A user waits for it only if no worker has done it for a day.
		return upkeep.Maintain(ctx, f.workspace, f.store, expiredBefore.AddDate(0, 0, -1), cores)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	urgent := func() bool {
		newCode, _ := queue.CodeLeft() // Maintenance meets and reports the same error.
		return newCode > 0 || queue.Paused()
	}
	stop := watch(urgent, func() { cancel(pending.ErrGiveWay) })
	defer stop()
	return upkeep.Maintain(ctx, f.workspace, f.store, expiredBefore, cores)
}

// coresFor returns how many cores embedding and the graph may use.
func coresFor(s settings.Settings, background bool) int {
	all := runtime.GOMAXPROCS(0)
	switch {
	case s.Jobs > 0:
		return int(min(s.Jobs, int64(all)))
	case background:
		return max(all/2, 1)
	default:
		return all
	}
}

// watch polls a condition until stop is called, and calls act once if it comes true.
func watch(condition func() bool, act func()) (stop func()) {
	stopped := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(pollInterval):
			}
			if condition() {
				act()
				return
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}
