package update

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/internal/update/synclog"
	"github.com/vidx/vidx/storage"
)

// Status writes nothing, and does not need an index.
func (u *Updater) Status(ctx context.Context) (api.Status, error) {
	dir := u.workspace.Index
	status := api.Status{Model: cmp.Or(u.workspace.Settings.Model, embed.DefaultModel), IndexDir: dir.Path()}
	vectors := cache.New(u.workspace.Settings.CacheSize)
	status.Cache = api.Cache{Dir: vectors.Dir(), Bytes: vectors.Size(), MaxBytes: vectors.Limit()}
	s, err := newSetup(ctx, u.workspace, "")
	if err != nil {
		return status, err
	}
	// The worker is looked for before and after the counting. Otherwise one that
	// ends or starts in between would seem to have left work undone.
	_, busyBefore := lock.Worker(dir)
	synced, err := u.isSynced(s.target.Checkout)
	if err != nil {
		return status, err
	}
	if synced {
		plan, err := u.differences(ctx, s.target)
		if err != nil {
			return status, err
		}
		status.Changed = len(plan.Paths())
	}
	err = u.index.View(func(v storage.View) error {
		countContent(&status, v, s)
		return nil
	})
	if err != nil {
		return status, err
	}
	_, busyAfter := lock.Worker(dir)
	status.Busy = busyBefore || busyAfter
	status.Fresh = synced && status.Changed == 0 && status.Pending == 0
	if busyAfter {
		status.Progress = progress.ReadNote(dir)
	}
	if !status.Fresh {
		status.LastError = lastError(dir)
	}
	return status, nil
}

func countContent(s *api.Status, v storage.View, of setup) {
	checkout := v.Checkout(of.target.Checkout)
	model := v.Model()
	s.Head = checkout.Head
	s.Model = cmp.Or(model.Name, s.Model)
	s.Files = checkout.Docs.Len()
	s.Chunks = checkout.Chunks.Len()
	s.Vectors = checkout.Chunks.And(v.Embedded(model, storage.Code)).Len()
	s.GraphNodes = v.GraphNodes(model)
	s.Pending = v.Backlog(checkout, model, of.describing()).Chunks().Len()
	s.Retired = v.RetiredChunks()
	addNotes(s, v.Files(checkout.Key, ""))
	s.LastSync = lastReport(v.LastSync(checkout.Key), s.Pending)
}

func addNotes(s *api.Status, files []storage.File) {
	slices.SortFunc(files, func(a, b storage.File) int { return cmp.Compare(a.Path, b.Path) })
	for _, f := range files {
		switch {
		case !f.IsOrdinary():
			s.Skipped = append(s.Skipped, api.Note{Path: f.Path, Reason: f.Note})
		case f.Note != "":
			s.Notes = append(s.Notes, api.Note{Path: f.Path, Reason: f.Note})
		}
	}
}

// lastReport returns the stored report with the work that has finished it since, or nil if there is none.
func lastReport(last storage.LastSync, pending int) *api.Report {
	var report api.Report
	if err := json.Unmarshal(last.Report, &report); err != nil {
		return nil
	}
	report.Chunks.Embedded = last.Embedded
	report.Chunks.Described = last.Described
	report.Chunks.Retired = last.Retired
	report.Chunks.Pending = pending
	return &report
}

func lastError(dir indexdir.Dir) string {
	entries, _ := synclog.Read(dir) // "vidx log" reports what is wrong with the log.
	if len(entries) == 0 {
		return ""
	}
	return entries[len(entries)-1].Error
}
