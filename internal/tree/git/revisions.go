package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Head returns the commit that is checked out, or "" before the first one.
func (r *Repo) Head(ctx context.Context) (string, error) {
	head, err := r.line(ctx, "rev-parse", "--quiet", "--verify", "HEAD")
	if answeredNo(err) {
		return "", nil
	}
	return head, err
}

// Commit returns the commit that a user's revision names.
func (r *Repo) Commit(ctx context.Context, rev string) (string, error) {
	id, err := r.resolveCommit(ctx, rev)
	if _, refused := errors.AsType[*exitError](err); refused {
		return "", fmt.Errorf("%q is not a commit, branch or tag of this repository", rev)
	}
	return id, err
}

// resolveCommit takes two steps, because a revision such as ":/fix" would take "^{commit}" as part of its text.
func (r *Repo) resolveCommit(ctx context.Context, rev string) (string, error) {
	object, err := r.line(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", rev)
	if err != nil {
		return "", err
	}
	return r.line(ctx, "rev-parse", "--quiet", "--verify", object+"^{commit}")
}

// MergeBase returns the commit at which the commit other parted from a user's revision.
func (r *Repo) MergeBase(ctx context.Context, rev, other string) (string, error) {
	id, err := r.Commit(ctx, rev)
	if err != nil {
		return "", err
	}
	base, err := r.line(ctx, "merge-base", id, other)
	if answeredNo(err) {
		return "", fmt.Errorf(
			`%q shares no history with this branch; a shallow clone may need "git fetch --deepen"`, rev)
	}
	return base, err
}

// MidRebase reports whether an operation is under way that passes through trees which will not last.
// Apart from a rebase, that may be "git am", a series of cherry-picks or reverts, or a merge with an autostash.
func (r *Repo) MidRebase() bool {
	for _, name := range []string{"rebase-merge", "rebase-apply", "sequencer", "MERGE_AUTOSTASH"} {
		if _, err := os.Lstat(filepath.Join(r.GitDir, name)); err == nil {
			return true
		}
	}
	return false
}

// Parents takes the full id of a commit.
func (r *Repo) Parents(ctx context.Context, commit string) ([]string, error) {
	out, err := r.run(ctx, "rev-parse", commit+"^@")
	return strings.Fields(out), err
}
