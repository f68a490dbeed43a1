package update

// The sync that comes before a query, since no hook fires for a plain edit. It
// downloads nothing, waits behind nothing long, and may be unable to write at all.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/internal/update/changes"
	"github.com/vidx/vidx/internal/update/pending"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/storage"
)

const (
	// A query waits this long for another process's publish, and then answers from the state before it.
	maxPublishWait = 2 * time.Second
	// A query embeds up to this many new chunks itself, for at most this long. The worker does the rest.
	fewChunks     = 16
	fewChunksTime = 3 * time.Second
)

// CatchUp picks up what has changed, as far as it can, and says how the checkout then stands.
func (u *Updater) CatchUp(ctx context.Context, need query.Need) (query.State, error) {
	s, err := newSetup(ctx, u.workspace, need.Rev)
	if err != nil {
		return query.State{}, err
	}
	s.target.Under = need.Under
	s.target.TrustMonitor = true
	state := query.State{
		Checkout: s.target.Checkout, Commit: s.target.Commit, Describing: s.describing(), Warnings: s.warnings,
	}
	if need.NoSync {
		if err := u.requireSynced(state.Checkout, need.Rev); err != nil {
			return state, err
		}
		state.Reader, err = u.Reader()
		return state, err
	}
	if isHomeOrRoot(u.workspace) && u.requireSynced(state.Checkout, need.Rev) != nil {
		const advice = `run "vidx sync" if you do mean to index all of it`
		return state, fmt.Errorf("%s is in no repository and has no index; %s", u.workspace.Root, advice)
	}
	found, err := changes.Find(ctx, u.workspace, &u.index, s.target)
	if err != nil {
		return state, err
	}
	defer found.Close()
	report, isPublished, syncErr := u.syncBriefly(ctx, s, found, need.KeywordsOnly)
	state.Checked, state.Excluded = true, found.Excluded
	state.Warnings = report.Warnings
	if syncErr != nil && !u.canAnswerDespite(ctx, syncErr, state.Checkout) {
		return state, syncErr
	}
	state.Reader, err = u.Reader()
	if err != nil || isPublished {
		return state, err
	}
	return u.makeDoWithout(ctx, state, found, need, syncErr)
}

// isHomeOrRoot reports whether the tree is one that nobody means to index by merely searching in it.
func isHomeOrRoot(w *workspace.Workspace) bool {
	if w.Repo != nil {
		return false
	}
	home, _ := os.UserHomeDir() // If it is unknown, it equals no root.
	return w.Root == home || w.Root == filepath.Dir(w.Root)
}

// canAnswerDespite reports whether the last published state can serve after a sync has failed.
func (u *Updater) canAnswerDespite(ctx context.Context, syncErr error, checkout string) bool {
	if ctx.Err() != nil || errors.Is(syncErr, storage.ErrDamagedCatalog) {
		return false
	}
	return u.requireSynced(checkout, "") == nil
}

// requireSynced returns an error unless a checkout has been published. rev is how the user named it, if it is a commit.
func (u *Updater) requireSynced(checkout, rev string) error {
	synced, err := u.isSynced(checkout)
	switch {
	case err != nil || synced:
		return err
	case rev != "":
		return query.NotIndexedError{Rev: rev}
	default:
		return storage.ErrNoIndex
	}
}

func (u *Updater) isSynced(checkout string) (bool, error) {
	synced := false
	err := u.index.View(func(v storage.View) error {
		synced = v.Checkout(checkout).Generation > 0
		return nil
	})
	return synced, err
}

// syncBriefly publishes a scan, and then embeds only if that takes a moment.
func (u *Updater) syncBriefly(
	ctx context.Context, s setup, found *changes.Scan, keywordsOnly bool,
) (report Report, isPublished bool, err error) {
	started := time.Now()
	store, model, err := u.openForWriting(ctx, recordedModel)
	if err != nil {
		return newReport(s.warnings), false, explainWriteError(err)
	}
	p := publisher{
		workspace: u.workspace, store: store, model: model, progress: progress.NewReporter(u.listener),
		maxWait: maxPublishWait, warnOnce: true,
	}
	result, err := p.publishScan(ctx, found, s.warnings)
	if err != nil {
		return result.report, false, explainWriteError(err)
	}
	if !keywordsOnly {
		err = u.finishBriefly(ctx, store, model, s, &result)
	}
	report = result.report
	if err == nil {
		if !result.changed && report.Chunks.Embedded+report.Chunks.Cached == 0 {
			return report, true, nil // This is the usual case, and it leaves nothing to log.
		}
		report.Chunks.Pending, err = countPending(store.Reader, s, model)
	}
	err = explainWriteError(err)
	report.warnOfFailures()
	report.log(u.workspace, "search", started, err)
	return report, true, err
}

// finishBriefly does the models' work if that is little and nobody else is at it, and otherwise wakes the worker.
func (u *Updater) finishBriefly(
	ctx context.Context, store *storage.Store, model embed.Model, s setup, result *published,
) error {
	backlog, err := backlogOf(store.Reader, s, model)
	if err != nil {
		return err
	}
	tampered, err := store.FilesChanged()
	if err != nil {
		return err
	}
	if backlog.Empty() && !result.changed && !tampered {
		return nil
	}
	if result.midRebase {
		return nil // Most of this code will be gone when the rebase ends.
	}
	complete := false
	if backlog.EmbedCode.Len() <= fewChunks {
		var done pending.Outcome
		done, complete, err = u.tryToComplete(ctx, store, model, s)
		result.report.addModelWork(done)
		if err != nil {
			return err
		}
	}
	if complete || !u.shouldWake(s, result.changed) {
		return nil
	}
	if err := u.wake(); err != nil {
		result.report.warn(fmt.Sprintf("cannot start the worker: %v", err))
	}
	return nil
}

// shouldWake reports whether the background worker has anything to gain from a wake-up.
func (u *Updater) shouldWake(s setup, justPublished bool) bool {
	if u.wake == nil {
		return false
	}
	if s.target.Commit != "" {
		return false // The worker serves working trees only.
	}
	_, running := lock.Worker(u.workspace.Index)
	return justPublished || !running // One that is running already knows of everything older.
}

// tryToComplete embeds a few chunks, unless another process holds the embed lock.
// complete is true if it leaves nothing for the worker.
func (u *Updater) tryToComplete(
	ctx context.Context, store *storage.Store, model embed.Model, s setup,
) (done pending.Outcome, complete bool, err error) {
	unlock, err := lock.Embed.Try(u.workspace.Index)
	if err != nil || unlock == nil {
		return done, false, err
	}
	defer unlock()
	if err := store.RepairVectors(false); err != nil {
		return done, false, err
	}
	scope := pending.Scope{Checkout: s.target.Checkout, Model: model, Describing: s.describing()}
	queue := pending.NewQueue(store.Reader, scope)
	done, timedOut, err := u.embedFew(ctx, store, queue)
	if err != nil || timedOut {
		return done, false, err
	}
	maintained, err := store.MaintainBriefly(ctx)
	if err != nil {
		return done, false, err
	}
	left, err := queue.Left()
	return done, maintained && left == 0, err
}

func (u *Updater) embedFew(
	ctx context.Context, store *storage.Store, queue *pending.Queue,
) (done pending.Outcome, timedOut bool, err error) {
	// The count is taken again because repairing the vectors may have made more chunks pending.
	left, err := queue.CodeLeft()
	if err != nil || left == 0 || left > fewChunks {
		return done, false, err
	}
	if queue.Model().Identity == "" {
		return done, false, nil // The model has not been downloaded yet.
	}
	job := pending.Job{
		Store: store, Queue: queue, Settings: u.workspace.Settings,
		Cache: cache.New(u.workspace.Settings.CacheSize).Hurried(),
		Cores: coresFor(u.workspace.Settings, false), Progress: progress.NewReporter(u.listener),
	}
	return pending.EmbedCode(ctx, job, fewChunksTime)
}

// RepairKeywords rebuilds the keyword index after a query has found it damaged.
func (u *Updater) RepairKeywords(ctx context.Context) error {
	store, err := u.index.open()
	if err != nil {
		return err
	}
	return lock.Publish.Do(ctx, u.workspace.Index, func() error { return store.RepairKeywords(ctx, true) })
}
