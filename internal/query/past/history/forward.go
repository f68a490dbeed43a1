package history

// This file leads from code in an old commit to the working tree.

import (
	"context"

	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/tree/git"
)

// fate is what became of an element.
type fate struct {
	now       *past.Element // It is nil if the working tree does not have the element.
	removedBy *past.Commit  // It is nil unless a commit is known to have removed the element.
	// With that, these are the element just before, and the commit that has it so.
	last       *past.Element
	lastCommit string
}

// forward follows an element of a commit to the working tree. Unless it is still declared in the same place, it is
// followed one commit at a time, because over years it may change beyond recognition.
func forward(ctx context.Context, r *past.Reader, commit string, e *past.Element) (fate, error) {
	file, err := r.FileAt(ctx, git.WorkingTree, e.File.Path)
	if err != nil {
		return fate{}, err
	}
	now, err := r.FollowInFile(ctx, e, file)
	if err != nil || now != nil && now.Symbol == e.Symbol {
		return fate{now: now}, err
	}
	stepped, err := stepForward(ctx, r, commit, e)
	if err != nil || stepped.now != nil {
		return stepped, err
	}
	// The steps lose an element that was removed and brought back, or that is from a branch which was merged later.
	now, err = r.FollowInto(ctx, e, commit, git.WorkingTree)
	if now != nil {
		return fate{now: now}, err
	}
	return stepped, err
}

func stepForward(ctx context.Context, r *past.Reader, commit string, e *past.Element) (fate, error) {
	head, err := r.Repo.Head(ctx)
	if err != nil || head == "" {
		return fate{}, err
	}
	w := forwardWalk{past: r, head: head, commit: commit, element: e}
	for hasMoved := true; hasMoved; {
		if hasMoved, err = w.walkFile(ctx); err != nil || w.element == nil {
			return w.end, err
		}
	}
	now, err := r.FollowInto(ctx, w.element, head, git.WorkingTree)
	return fate{now: now}, err
}

// forwardWalk has an element as the latest commit so far has it.
type forwardWalk struct {
	past    *past.Reader
	head    string
	commit  string
	element *past.Element
	end     fate // It is set when the element is lost.
}

// walkFile goes on until the element leaves its file, or no commit is left.
func (w *forwardWalk) walkFile(ctx context.Context) (hasMoved bool, err error) {
	path := w.element.File.Path
	for commit, err := range w.past.Prefetched(ctx, w.past.Repo.FileLogSince(ctx, w.commit, w.head, path)) {
		if err != nil {
			return false, err
		}
		if change, found := commit.ChangeTo(path); found {
			if err := w.step(ctx, commit, change); err != nil || w.element == nil {
				return false, err
			}
		}
		if w.element.File.Path != path {
			return true, nil
		}
	}
	return false, nil
}

func (w *forwardWalk) step(ctx context.Context, commit git.Commit, change git.Change) error {
	files, err := w.past.Read(ctx, change.New)
	if err != nil {
		return err
	}
	isNext := len(commit.Parents) > 0 && change.Old[0].Object == w.element.File.Object
	if isNext {
		w.commit = commit.Parents[0] // The fewer files differ, the less there is to search.
	}
	next, err := w.past.Follow(ctx, w.element, w.commit, commit.ID, files[0])
	if err != nil {
		return err
	}
	if next == nil && isNext {
		w.end = fate{removedBy: new(past.CommitOf(commit)), last: w.element, lastCommit: w.commit}
	}
	w.commit, w.element = commit.ID, next
	return nil
}
