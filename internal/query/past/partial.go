package past

// This file keeps a partial clone from downloading the versions of a file one by one.

import (
	"context"

	"github.com/vidx/vidx/internal/tree/git"
)

// Prepare has a partial clone download, in one request, the versions of files on all sides of some changes.
func (r *Reader) Prepare(ctx context.Context, changes []git.Change) error {
	var entries []git.Entry
	for _, change := range changes {
		entries = append(append(entries, change.New), change.Old...)
	}
	return r.blobs.Prepare(ctx, entries)
}

// Prefetched returns a log whose files a partial clone has downloaded, in one request for many commits.
func (r *Reader) Prefetched(ctx context.Context, log git.Log) git.Log {
	if !r.Repo.IsPartialClone() {
		return log
	}
	return func(yield func(git.Commit, error) bool) { r.yieldInBatches(ctx, log, yield) }
}

func (r *Reader) yieldInBatches(ctx context.Context, log git.Log, yield func(git.Commit, error) bool) {
	const commitsInRequest = 200
	var batch []git.Commit
	for commit, err := range log {
		if err != nil {
			if r.yieldBatch(ctx, batch, yield) {
				yield(git.Commit{}, err)
			}
			return
		}
		if batch = append(batch, commit); len(batch) < commitsInRequest {
			continue
		}
		if !r.yieldBatch(ctx, batch, yield) {
			return
		}
		batch = nil
	}
	r.yieldBatch(ctx, batch, yield)
}

// yieldBatch reports whether more commits are wanted. If the download fails, the clone may still have the files of the
// first few commits, so the error is yielded only in place of a commit whose files it lacks.
func (r *Reader) yieldBatch(ctx context.Context, batch []git.Commit, yield func(git.Commit, error) bool) bool {
	var changes []git.Change
	for _, commit := range batch {
		changes = append(changes, commit.Changes...)
	}
	failed := r.Prepare(ctx, changes) != nil
	for _, commit := range batch {
		var err error
		if failed {
			err = r.Prepare(ctx, commit.Changes)
		}
		if !yield(commit, err) || err != nil {
			return false
		}
	}
	return true
}
