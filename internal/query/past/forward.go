package past

// This file leads from code in an old commit to the working tree.

import (
	"context"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/tree/git"
)

// Fate is what became of an element.
type Fate struct {
	Now       *Element    // It is nil if the working tree does not have the element.
	RemovedBy *api.Commit // It is nil unless a commit is known to have removed the element.
	// With that, these are the element just before, and the commit that has it so.
	Last       *Element
	LastCommit string
}

// Forward follows an element of a commit to the working tree. Unless it is still declared in the same place, it is
// followed one commit at a time, because over years it may change beyond recognition.
func (r *Reader) Forward(ctx context.Context, commit string, e *Element) (Fate, error) {
	file, err := r.FileAt(ctx, git.WorkingTree, e.File.Path)
	if err != nil {
		return Fate{}, err
	}
	now, err := r.FollowInFile(ctx, e, file)
	if err != nil || now != nil && now.Symbol == e.Symbol {
		return Fate{Now: now}, err
	}
	stepped, err := r.stepForward(ctx, commit, e)
	if err != nil || stepped.Now != nil {
		return stepped, err
	}
	// The steps lose an element that was removed and brought back, or that is from a branch which was merged later.
	now, err = r.FollowInto(ctx, e, commit, git.WorkingTree)
	if now != nil {
		return Fate{Now: now}, err
	}
	return stepped, err
}

func (r *Reader) stepForward(ctx context.Context, commit string, e *Element) (Fate, error) {
	head, err := r.Repo.Head(ctx)
	if err != nil || head == "" {
		return Fate{}, err
	}
	w := forwardWalk{reader: r, head: head, commit: commit, element: e}
	for hasMoved := true; hasMoved; {
		if hasMoved, err = w.walkFile(ctx); err != nil || w.element == nil {
			return w.end, err
		}
	}
	now, err := r.FollowInto(ctx, w.element, head, git.WorkingTree)
	return Fate{Now: now}, err
}

// forwardWalk has an element as the latest commit so far has it.
type forwardWalk struct {
	reader  *Reader
	head    string
	commit  string
	element *Element
	end     Fate // It is set when the element is lost.
}

// walkFile goes on until the element leaves its file, or no commit is left.
func (w *forwardWalk) walkFile(ctx context.Context) (hasMoved bool, err error) {
	path := w.element.File.Path
	for commit, err := range w.reader.Prefetched(ctx, w.reader.Repo.FileLogSince(ctx, w.commit, w.head, path)) {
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
	files, err := w.reader.Read(ctx, change.New)
	if err != nil {
		return err
	}
	isNext := len(commit.Parents) > 0 && change.Old[0].Object == w.element.File.Object
	if isNext {
		w.commit = commit.Parents[0] // The fewer files differ, the less there is to search.
	}
	next, err := w.reader.Follow(ctx, w.element, w.commit, commit.ID, files[0])
	if err != nil {
		return err
	}
	if next == nil && isNext {
		w.end = Fate{RemovedBy: new(CommitOf(commit)), Last: w.element, LastCommit: w.commit}
	}
	w.commit, w.element = commit.ID, next
	return nil
}
