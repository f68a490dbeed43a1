package indexing

import (
	"context"

	"github.com/vidx/vidx/internal/update"
)

// SyncOptions are all optional.
type SyncOptions struct {
	// Rev names a commit to index in place of the working tree.
	Rev string
	// DryRun writes nothing, and estimates what would be sent to models.
	DryRun bool
	// Force hashes and parses every file again. Vectors and descriptions are kept.
	Force bool
	// Reembed discards the model's vectors first.
	Reembed bool
	// KeywordsOnly stops as soon as keyword search is right, and leaves chunks pending.
	KeywordsOnly bool
	// Background keeps the model that the index has recorded, works for all of the
	// repository's worktrees on half the cores, and gives way to other syncs.
	Background bool
	// Trigger names the sync in the log.
	Trigger string
}

// Sync brings the index up to date. A model that fails is no error: its chunks
// stay pending, and the report says why. If ctx ends, what is finished is kept.
func (ix *Index) Sync(ctx context.Context, options SyncOptions) (Report, error) {
	report, err := ix.updater.Sync(ctx, update.Options(options))
	return newReport(report), err
}

// Progress is how far one stage of a sync has come.
type Progress struct {
	// Stage is "wait", "read", "download", "fetch", "embed", "describe", "summarize" or "maintain".
	// For [Index.Commits] it is "commits".
	Stage string `json:"stage"`
	// Done counts files, bytes, chunks, elements or commits, depending on the stage.
	Done int `json:"done"`
	// Total is 0 if it is not known.
	Total int `json:"total"`
	// SecondsLeft is an estimate, and 0 until there is one.
	SecondsLeft float64 `json:"seconds_left"`
}
