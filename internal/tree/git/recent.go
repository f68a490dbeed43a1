package git

// This file says which files someone is likely to be working on. The work that it takes does not grow with the history.

import (
	"context"
	"slices"
)

// UncommittedFiles returns the paths at which the working tree differs from HEAD, with the untracked ones.
func (r *Repo) UncommittedFiles(ctx context.Context) ([]string, error) {
	out, err := r.runOffline(ctx, "",
		"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules")
	var paths []string
	for _, record := range records(out) {
		const statusWidth = len("XY ")
		paths = append(paths, record[min(statusWidth, len(record)):])
	}
	return paths, err
}

// BranchChanges returns the paths that each of a branch's own commits changed, within the last three months. Those
// are the commits up to head that the default branch lacks.
func (r *Repo) BranchChanges(ctx context.Context, head string) ([][]string, error) {
	which := []string{"--max-count=200", "--since=3.months", "--ignore-missing", head}
	if base, err := r.DefaultBranch(ctx); err == nil {
		which = append(which, "--not", base)
	}
	return r.changesOf(ctx, which...)
}

// RecentChanges returns the paths that each of the last 50 commits up to head changed.
func (r *Repo) RecentChanges(ctx context.Context, head string) ([][]string, error) {
	return r.changesOf(ctx, "--max-count=50", head)
}

// changesOf returns the paths that each of some commits changed, given the arguments of "git rev-list". It leaves out
// merges, and commits that have no parent, such as the oldest of a shallow clone.
func (r *Repo) changesOf(ctx context.Context, which ...string) ([][]string, error) {
	commits, err := r.runOffline(ctx, "", slices.Concat([]string{"rev-list", "--no-merges"}, which, []string{"--"})...)
	if err != nil || commits == "" {
		return nil, err
	}
	out, err := r.runOffline(ctx, commits, "diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-renames")

	// Each commit's id comes before its paths.
	isCommit := idSet(commits)
	var changes [][]string
	for _, record := range records(out) {
		if isCommit[record] {
			changes = append(changes, nil)
		} else if last := len(changes) - 1; last >= 0 {
			changes[last] = append(changes[last], record)
		}
	}
	return changes, err
}
