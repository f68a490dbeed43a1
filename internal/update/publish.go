package update

// Steps 1 to 4 of a sync, after which keyword search is right.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/internal/update/changes"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/internal/update/upkeep"
	"github.com/vidx/vidx/storage"
)

var errBusy = errors.New("another sync is publishing")

type publisher struct {
	workspace *workspace.Workspace
	store     *storage.Store
	model     embed.Model
	progress  *progress.Reporter
	// maxWait limits the wait for another process's publish, if the checkout has an
	// earlier state that can serve in its place. Zero means no limit.
	maxWait time.Duration
	// warnOnce names an unreadable file only when it becomes so, and not at every sync.
	warnOnce bool
}

// published is what a publish did.
type published struct {
	report Report
	// changed is true if the checkout now has other chunks or paths than before.
	changed bool
	// midRebase is true if the tree was scanned during a rebase or a like operation.
	midRebase bool
}

// publish makes the index's state of a checkout equal to the tree. Its report starts with the given warnings.
func (p publisher) publish(ctx context.Context, target changes.Target, warnings []string) (published, error) {
	found, err := changes.Find(ctx, p.workspace, p.store, target)
	if err != nil {
		return published{report: newReport(warnings)}, err
	}
	defer found.Close()
	return p.publishScan(ctx, found, warnings)
}

// publishScan is publish for a tree that has been scanned.
func (p publisher) publishScan(ctx context.Context, found *changes.Scan, warnings []string) (published, error) {
	nothing := published{report: reportOfScan(found, warnings), midRebase: found.MidRebase}
	needed, err := p.hasWork(found)
	if err != nil || !needed {
		return nothing, err
	}
	unlock, err := p.lock(ctx, found.Before)
	if err != nil {
		return nothing, err
	}
	defer unlock()

	// The scan ran without the lock, so another process may have published since.
	checkoutIn := func(v storage.View) storage.Checkout { return v.Checkout(found.Target.Checkout) }
	now, err := storage.Get(p.store.Reader, checkoutIn)
	if err != nil {
		return nothing, err
	}
	if now.Generation == found.Before.Generation {
		return p.publishLocked(ctx, found, warnings)
	}
	again, err := changes.Find(ctx, p.workspace, p.store, found.Target)
	if err != nil {
		return nothing, err
	}
	defer again.Close()
	return p.publishLocked(ctx, again, warnings)
}

// hasWork reports whether there is anything to publish or to repair. Most syncs end here, without taking a lock.
func (p publisher) hasWork(found *changes.Scan) (bool, error) {
	if found.FoundAny() || checkoutRowIsOld(found) {
		return true, nil
	}
	tampered, err := p.store.FilesChanged()
	if err != nil || tampered {
		return tampered, err
	}
	outdated, err := p.store.KeywordsOutdated()
	if err != nil || outdated {
		return outdated, err
	}
	removed, err := upkeep.RemovedWorktrees(p.workspace, p.store.Reader)
	return len(removed) > 0, err
}

// checkoutRowIsOld reports whether the checkout itself must be written, even if none of its files has changed.
func checkoutRowIsOld(found *changes.Scan) bool {
	before := found.Before
	if before.Generation == 0 || found.Head != before.Head || found.MidRebase != before.MidRebase {
		return true
	}
	// A commit that was searched with --rev is removed after vidx.keepDays without
	// use, so its use is recorded. Once an hour is often enough.
	return found.Target.Commit != "" && time.Since(before.Used) > time.Hour
}

func (p publisher) lock(ctx context.Context, before storage.Checkout) (unlock func(), err error) {
	if p.maxWait > 0 && before.Generation > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeoutCause(ctx, p.maxWait, errBusy)
		defer cancel()
	}
	if unlock, err = lock.Publish.Try(p.workspace.Index); unlock != nil || err != nil {
		return unlock, err
	}
	waiting := p.progress.Meter(progress.Wait)
	waiting.Advance(0, 1)
	defer waiting.Advance(1, 0)
	unlock, err = lock.Publish.Wait(ctx, p.workspace.Index)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return unlock, nil
}

func (p publisher) publishLocked(ctx context.Context, found *changes.Scan, warnings []string) (published, error) {
	result := published{report: reportOfScan(found, warnings), midRebase: found.MidRebase}
	if err := p.store.RepairKeywords(ctx, false); err != nil {
		return result, err
	}
	planning := planner{
		workspace: p.workspace, catalog: p.store, save: p.store.AddVersions,
		progress: p.progress, warnOnce: p.warnOnce,
	}
	plan, report, err := planning.plan(ctx, found, warnings)
	result.report = report
	if err != nil {
		return result, err
	}
	result.report.Chunks, err = p.commit(ctx, found, plan, report)
	if err != nil {
		return result, err
	}
	result.changed = len(plan.Changes) > 0
	return result, upkeep.DropRemovedWorktrees(p.workspace, p.store)
}

// commit writes a plan in one transaction, and returns how many chunks it reused and retired.
func (p publisher) commit(
	ctx context.Context, found *changes.Scan, plan changes.Plan, report Report,
) (api.ChunkCounts, error) {
	u := storage.Update{
		Checkout: found.Target.Checkout, Head: found.Head, MidRebase: found.MidRebase,
		Put: plan.Put, Delete: plan.Delete,
	}
	err := p.store.View(func(v storage.View) error {
		u.Edges, u.Carry = changes.Lineage(v, plan.Changes)
		report.Chunks.Reused = countReused(v, p.model, plan.Changes)
		return ctx.Err()
	})
	if err != nil {
		return report.Chunks, err
	}
	if len(u.Put) == 0 && len(u.Delete) == 0 && !checkoutRowIsOld(found) {
		return report.Chunks, nil
	}
	if report.anyFileChanged() {
		u.Report, err = json.Marshal(report)
		if err != nil {
			return report.Chunks, err
		}
	}
	report.Chunks.Retired, err = p.store.Publish(u)
	if err == nil {
		found.Remember(found.Before.Generation + 1)
	}
	return report.Chunks, err
}

// storedVectors says which chunks have a vector.
type storedVectors interface {
	Embedded(embed.Model, storage.Subject) *num.ChunkSet
	VersionChunks([]num.Version) *num.ChunkSet
}

// countReused counts the chunks of added, edited and moved files that already have a vector.
func countReused(index storedVectors, model embed.Model, all []changes.Change) int {
	embedded := index.Embedded(model, storage.Code)
	if embedded.IsEmpty() {
		return 0
	}
	var versions []num.Version
	for _, c := range all {
		if !c.SameText || c.Moved() {
			versions = append(versions, c.New.Version)
		}
	}
	return index.VersionChunks(versions).And(embedded).Len()
}
