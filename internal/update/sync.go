package update

import (
	"cmp"
	"context"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/update/changes"
	"github.com/vidx/vidx/internal/update/estimate"
	"github.com/vidx/vidx/internal/update/pending"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/storage"
)

func modelChoiceOf(o api.SyncOptions) modelChoice {
	switch {
	case o.Background:
		return recordedModel
	case o.Reembed:
		return newestModel
	}
	return configuredModel
}

// Sync brings the index up to date. The report says what was done even if there is an error.
func (u *Updater) Sync(ctx context.Context, options api.SyncOptions) (api.Report, error) {
	started := time.Now()
	s, err := newSetup(ctx, u.workspace, options.Rev)
	if err != nil {
		return api.Report{}, err
	}
	s.target.Force = options.Force
	s.target.ReadOnly = options.DryRun
	if options.DryRun {
		report, err := u.dryRun(ctx, s, options)
		return report.Report, err
	}
	store, model, err := u.openForWriting(ctx, modelChoiceOf(options))
	if err != nil {
		return newReport(s.warnings).Report, explainWriteError(err)
	}
	report, err := u.takeSteps(ctx, store, model, s, options)
	err = explainWriteError(err)
	report.warnOfFailures()
	report.log(u.workspace, cmp.Or(options.Trigger, "sync"), started, err)
	return report.Report, err
}

func (u *Updater) takeSteps(
	ctx context.Context, store *storage.Store, model embed.Model, s setup, options api.SyncOptions,
) (Report, error) {
	reporter := progress.NewReporter(u.listener)
	if options.Background {
		reporter = progress.NewReporter(u.listener, progress.NoteWriter(u.workspace.Index))
	}
	p := publisher{workspace: u.workspace, store: store, model: model, progress: reporter}
	published, err := p.publish(ctx, s.target, s.warnings)
	report := published.report
	if err != nil {
		return report, err
	}
	if !options.KeywordsOnly {
		f := finisher{
			workspace: u.workspace, store: store, describer: s.describer, progress: reporter,
			cache:    cache.New(u.workspace.Settings.CacheSize),
			checkout: s.target.Checkout, model: model, background: options.Background, reembed: options.Reembed,
		}
		var done pending.Outcome
		done, err = f.finish(ctx)
		report.addModelWork(done)
		report.warn(f.warnings...)
		if f.droppedVectors {
			report.Chunks.Reused = 0
		}
		if err != nil {
			return report, err
		}
		model = f.model
	}
	report.Chunks.Pending, err = countPending(store.Reader, s, model)
	return report, err
}

func countPending(reader *storage.Reader, s setup, model embed.Model) (int, error) {
	backlog, err := backlogOf(reader, s, model)
	if err != nil {
		return 0, err
	}
	return backlog.Chunks().Len(), nil
}

// backlogOf returns what the synced checkout still needs from models.
func backlogOf(reader *storage.Reader, s setup, model embed.Model) (storage.Backlog, error) {
	return storage.Get(reader, func(v storage.View) storage.Backlog {
		return v.Backlog(v.Checkout(s.target.Checkout), model, s.describing())
	})
}

// dryRun takes the first three steps of a sync, and counts where a real one would store.
func (u *Updater) dryRun(ctx context.Context, s setup, options api.SyncOptions) (Report, error) {
	report := newReport(s.warnings)
	model, _, err := u.chooseModel(modelChoiceOf(options))
	if err != nil {
		return report, err
	}
	found, err := changes.Find(ctx, u.workspace, &u.index, s.target)
	if err != nil {
		return report, err
	}
	defer found.Close()
	cacheSize := u.workspace.Settings.CacheSize
	if options.Reembed {
		cacheSize = 0
	}
	cached := cache.New(cacheSize).Of(model, u.workspace.Settings)
	counter := estimate.NewCounter(&u.index, model, s.describing())
	p := planner{
		workspace: u.workspace, catalog: &u.index, save: counter.CountVersions,
		progress: progress.NewReporter(u.listener),
	}
	plan, report, err := p.plan(ctx, found, s.warnings)
	if err != nil {
		return report, err
	}
	err = u.index.View(func(v storage.View) error {
		counter.CountStored(v, s.target.Checkout, plan.Changes, options.Reembed)
		return nil
	})
	counter.CountEmbeddings(cached)
	report.Estimate = &counter.Requests
	report.Chunks = api.ChunkCounts{
		Embedded: counter.Embedded, Described: counter.Described, Reused: counter.Reused, Retired: counter.Retired,
		Cached: counter.Cached,
	}
	return report, err
}
