package update

// Answering a question when the sync before it has failed, as it does for an agent whose sandbox keeps it from writing
// to the git directory. The changed files are then parsed for that one answer, and published in a draft of the index.

import (
	"context"
	"fmt"

	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/update/changes"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/storage"
)

// maxDraftFiles limits the work that is repeated for every question. Beyond it, the changed files are left out.
const maxDraftFiles = 500

// makeDoWithout completes a state for a checkout that a sync has failed to bring up to date with a scan.
func (u *Updater) makeDoWithout(
	ctx context.Context, state query.State, found *changes.Scan, need query.Need, syncErr error,
) (query.State, error) {
	meter := progress.NewReporter(u.listener).Meter(progress.Read)
	files, _, err := changes.Read(ctx, found, &u.index, nil, meter)
	if err != nil {
		return state, err
	}
	plan := changes.Classify(found, files)
	stale := plan.StalePaths()
	if len(stale) == 0 {
		return state, nil
	}
	warn := func(consequence string) {
		files := counted(len(stale), "changed file is", "changed files are")
		warning := fmt.Sprintf("the index is behind the working tree, so %s %s: %v", files, consequence, syncErr)
		state.Warnings = append(state.Warnings, warning)
	}
	if len(stale) > maxDraftFiles || found.Target.Commit != "" {
		warn("left out")
		state.Stale = stale
		return state, nil
	}
	unsaved, err := changes.Parse(ctx, found, &u.index, files, meter)
	if err != nil {
		return state, err
	}
	warn("read for each answer, and searched by keywords")
	state.InDraft = true
	state.Reader = state.Reader.With(func(draft storage.Draft) error {
		return unsaved.Publish(ctx, draft, gitDirOf(u.workspace), !need.NoCitations)
	})
	return state, nil
}
