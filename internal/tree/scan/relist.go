package scan

// This file lists a whole working tree. It starts from the kept listing, and asks git only about the parts of that
// which are out of date.

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/vidx/vidx/internal/tree/workspace"
)

// git compares every tracked file with every path that it is given. Beyond this many paths it lists all sooner.
const maxPathsForGit = 64

// listWhole lists a repository's working tree, once in a scan. The listing may lack its folders.
func (f *folder) listWhole(ctx context.Context) (listing, error) {
	if f.listed != nil {
		return *f.listed, nil
	}
	var old listing
	if !f.force {
		old = loadListing(listingPath(f.workspace))
	}
	now, err := f.bringUpToDate(ctx, old)
	if err == nil {
		f.listed = &now
	}
	return now, err
}

func (f *folder) bringUpToDate(ctx context.Context, l listing) (listing, error) {
	w := f.workspace
	stamps := stamper{scanStart: f.scanStart}
	found, err := l.check(ctx, w, &stamps)
	if err != nil {
		return l, err
	}
	isRestamped := l.restamp(found)
	mayKeep := func() bool { return f.keepsListing && unix.Access(w.Index.Path(), unix.W_OK) == nil }
	if len(found.outdated) == 0 {
		if isRestamped && !stamps.racy && mayKeep() {
			_ = l.save(listingPath(w)) // If it cannot be saved, the next scan only has to check it again.
		}
		return l, nil
	}
	if err := l.listAgain(ctx, w, found.outdated); err != nil || !mayKeep() {
		return listing{paths: l.paths}, err
	}
	finder := newFolderFinder(w, l.paths, l)
	finder.stamper = stamps
	if l.folders, err = finder.find(ctx); err != nil {
		return listing{paths: l.paths}, ctx.Err() // git's list is right all the same.
	}
	// These stamps are taken after git ran, so they fit its list only if they are all from before the scan.
	l.rulesStamp = finder.stampOfRules(w, l.folders)
	l.indexStamp = finder.stampOfIndex(w)
	if !finder.racy {
		_ = l.save(listingPath(w))
	}
	return l, nil
}

// differences are those between a listing and the working tree. A commit writes to git's index and an editor to a
// folder, but the names in them mostly stay the same, so that only the stamps are new.
type differences struct {
	outdated   []string              // In this scope, git may now list other files.
	newStamps  map[int]watchedFolder // These folders have the same names as before. The keys are their indexes.
	indexStamp int64
}

// check compares the listing with the working tree.
func (l listing) check(ctx context.Context, w *workspace.Workspace, stamps *stamper) (differences, error) {
	everything := []string{""}
	if len(l.folders) == 0 || stamps.stampOfRules(w, l.folders) != l.rulesStamp {
		return differences{outdated: everything}, nil
	}
	found := differences{newStamps: map[int]watchedFolder{}}
	var repositories []string
	for i, old := range l.folders {
		now, err := stamps.readFolder(w.Root, old.path, old)
		dir := strings.TrimSuffix(old.path, "/")
		switch {
		case now == old: // Nothing has been written to it.
		case now.specials != old.specials:
			return differences{outdated: everything}, nil
		case err != nil || now.content != old.content:
			found.outdated = append(found.outdated, dir)
		default:
			found.newStamps[i] = now
		}
		if dir != "" && old.has(".git") {
			repositories = append(repositories, dir)
		}
	}
	found.indexStamp = stamps.stampOfIndex(w)
	if found.indexStamp != l.indexStamp {
		tracked, _, err := w.Repo.TrackedAndSparse(ctx)
		if err != nil {
			return differences{}, err
		}
		trackedBefore := inOnlyOne(l.paths, l.untracked)
		if differing := inOnlyOne(tracked, trackedBefore); len(differing) > 0 {
			// git looks into another repository only while it tracks a file there.
			found.outdated = slices.Concat(found.outdated, differing, repositories)
		}
	}
	if len(found.outdated) > maxPathsForGit {
		found.outdated = everything
	}
	return found, nil
}

// restamp takes over the new stamps, and reports whether there are any.
func (l *listing) restamp(found differences) bool {
	hasNew := len(found.newStamps) > 0 || found.indexStamp != l.indexStamp
	for i, folder := range found.newStamps {
		l.folders[i] = folder
	}
	l.indexStamp = found.indexStamp
	return hasNew
}

// listAgain replaces what the listing has at and below some paths with what git lists there now.
func (l *listing) listAgain(ctx context.Context, w *workspace.Workspace, outdated []string) error {
	scope := outermost(outdated)
	paths, untracked, err := w.Repo.Files(ctx, scope)
	replaced := func(old, now []string) []string {
		kept := slices.DeleteFunc(old, func(path string) bool { return within(path, scope) })
		all := slices.Concat(kept, now)
		slices.Sort(all)
		return slices.Compact(all)
	}
	l.paths = replaced(l.paths, paths)
	l.untracked = replaced(l.untracked, untracked)
	return err
}

// inOnlyOne returns the paths that are in one of two sorted lists and not in the other, in order.
func inOnlyOne(a, b []string) []string {
	var found []string
	for len(a) > 0 && len(b) > 0 {
		switch strings.Compare(a[0], b[0]) {
		case 0:
			a, b = a[1:], b[1:]
		case -1:
			found, a = append(found, a[0]), a[1:]
		default:
			found, b = append(found, b[0]), b[1:]
		}
	}
	return slices.Concat(found, a, b)
}
