package history

// This file leads from code in an old commit to the working tree.

import (
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/storage"
)

// Fate is what became of an element.
type Fate struct {
	Now       *past.Element // It is nil if the working tree does not have the element.
	RemovedBy *past.Commit  // It is nil unless a commit is known to have removed the element.
}

// Forward follows an element of a commit to the working tree. Unless it is still declared in the same place, it is
// followed one commit at a time, because over years it may change beyond recognition.
func Forward(ctx context.Context, r *past.Reader, commit string, e *past.Element) (Fate, error) {
	file, err := r.FileAt(ctx, git.WorkingTree, e.File.Path)
	if err != nil {
		return Fate{}, err
	}
	now, err := r.FollowInFile(ctx, e, file)
	if err != nil || now != nil && now.Symbol == e.Symbol {
		return Fate{Now: now}, err
	}
	fate, err := stepForward(ctx, r, commit, e)
	if err != nil || fate.Now != nil {
		return fate, err
	}
	// The steps lose an element that was removed and brought back, or that is from a branch which was merged later.
	now, err = r.FollowInto(ctx, e, commit, git.WorkingTree)
	if now != nil {
		return Fate{Now: now}, err
	}
	return fate, err
}

func stepForward(ctx context.Context, r *past.Reader, commit string, e *past.Element) (Fate, error) {
	head, err := r.Repo.Head(ctx)
	if err != nil || head == "" {
		return Fate{}, err
	}
	w := forwardWalk{past: r, head: head, commit: commit, element: e}
	for hasMoved := true; hasMoved; {
		if hasMoved, err = w.walkFile(ctx); err != nil || w.element == nil {
			return Fate{RemovedBy: w.removedBy}, err
		}
	}
	now, err := r.FollowInto(ctx, w.element, head, git.WorkingTree)
	return Fate{Now: now}, err
}

// forwardWalk has an element as the latest commit so far has it.
type forwardWalk struct {
	past      *past.Reader
	head      string
	commit    string
	element   *past.Element
	removedBy *past.Commit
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
	if w.element, err = w.past.Follow(ctx, w.element, w.commit, commit.ID, files[0]); err != nil {
		return err
	}
	if w.element == nil && isNext {
		w.removedBy = new(past.CommitOf(commit))
	}
	w.commit = commit.ID
	return nil
}

// Sighting is a commit that may have a chunk.
type Sighting struct {
	ID           chunk.ID
	Commit, Path string
}

// SightingsOf returns the searched commits that have a chunk, and the one that was checked out when it was last seen.
func SightingsOf(v storage.View, citation string) []Sighting {
	id, _, _ := chunk.ParseIDRange(citation)
	number := v.ChunkNums([]chunk.ID{id})[id]
	var sightings []Sighting
	for _, key := range v.CheckoutKeys() {
		if commit, isCommit := strings.CutPrefix(key, storage.RevPrefix); isCommit {
			for _, place := range v.Places(key, []num.Chunk{number}) {
				sightings = append(sightings, Sighting{ID: id, Commit: commit, Path: place.Path})
			}
		}
	}
	if last := v.LastSeen(id); last.Commit != "" {
		sightings = append(sightings, Sighting{ID: id, Commit: last.Commit, Path: last.Path})
	}
	return sightings
}

// Recall returns the element at the first sighting that git confirms, or nil. The chunk may never have been committed,
// and the commit may be gone.
func Recall(ctx context.Context, r *past.Reader, sightings []Sighting) (commit string, e *past.Element) {
	for _, s := range sightings {
		file, err := r.FileAt(ctx, s.Commit, s.Path)
		if err != nil {
			continue
		}
		o := r.Outline(ctx, file)
		if i := slices.IndexFunc(o.Spans(), func(span chunk.Span) bool { return span.ID == s.ID }); i >= 0 {
			whole, _ := o.At(o.Spans()[i].Start)
			return s.Commit, &past.Element{Element: whole, File: file}
		}
	}
	return "", nil
}
