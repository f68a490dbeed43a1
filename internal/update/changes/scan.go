// Package changes works out how a working tree or a commit differs from what the
// index holds for it. It has the first three steps of a sync:
//
//  1. [Find] lists the files that may have changed, without reading any.
//  2. [Read] reads those, and cuts the ones with a text never seen before into chunks.
//  3. [Classify] says what happened to each, and [PairMoves] joins deletions with additions.
//
// Nothing here changes what the index holds. New file versions go to a function that the
// caller gives, so a dry run takes the same steps as a real sync.
package changes

import (
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Catalog gives views of an index. If there is no index yet, View returns nil without calling use.
type Catalog interface {
	View(use func(storage.View) error) error
}

// Target is the checkout that is compared with the index.
type Target struct {
	Checkout string // This is its key in the index.
	Commit   string // It is empty for the working tree.
	// Under limits the comparison to these files and folders, where that is safe.
	Under []string
	// Force treats every file as changed.
	Force bool
	// TrustMonitor leaves it to the monitor of core.fsmonitor, if there is one, to say which files were written to.
	TrustMonitor bool
	// ReadOnly writes nothing at all, not even the list of files that speeds up the next comparison.
	ReadOnly bool
}

// Scan is what [Find] found. The caller closes it.
type Scan struct {
	*scan.Result
	Target Target
	// Before is the checkout as the index had it when the scan began.
	Before storage.Checkout
	// stored has the files that the index knows, as far as they were compared. It is sorted if anything has changed.
	stored []storage.File
}

// Find compares the size and times of each file with those that the index has stored.
func Find(ctx context.Context, w *workspace.Workspace, catalog Catalog, target Target) (*Scan, error) {
	var before storage.Checkout
	err := catalog.View(func(v storage.View) error {
		before = v.Checkout(target.Checkout)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if before.Generation == 0 {
		target.Under = nil // The first sync of a checkout must see all of it.
	}
	s, err := compare(ctx, w, catalog, target, before)
	if err != nil {
		return nil, err
	}
	if target.Under == nil {
		s.Remember(before.Generation)
		return s, nil
	}
	if s.pathsCameOrWent() {
		// This may be one end of a move, and a citation can follow a move only if both ends are seen together.
		s.Close()
		target.Under = nil
		return Find(ctx, w, catalog, target)
	}
	s.Head = before.Head // The rest of the tree is still as it was at that commit.
	return s, nil
}

func compare(
	ctx context.Context, w *workspace.Workspace, catalog Catalog, target Target, before storage.Checkout,
) (*Scan, error) {
	var stored []storage.File
	knownUnder := func(under string) ([]scan.Known, error) {
		var files []storage.File
		err := catalog.View(func(v storage.View) error {
			files = v.Files(target.Checkout, under)
			return nil
		})
		stored = append(stored, files...)
		return asKnown(files), err
	}
	request := scan.Request{
		Commit: target.Commit, Under: target.Under, Force: target.Force, KeepListing: !target.ReadOnly,
		TrustMonitor: target.TrustMonitor, Generation: before.Generation, Known: knownUnder,
	}
	result, err := scan.Scan(ctx, w, request)
	if err != nil {
		return nil, err
	}
	s := &Scan{Result: result, Target: target, Before: before, stored: stored}
	if s.FoundAny() {
		slices.SortFunc(s.stored, func(a, b storage.File) int { return strings.Compare(a.Path, b.Path) })
	}
	return s, nil
}

// old returns what the index has at a path, which may be nothing.
func (s *Scan) old(path string) storage.File {
	byPath := func(f storage.File, path string) int { return strings.Compare(f.Path, path) }
	if i, isStored := slices.BinarySearchFunc(s.stored, path, byPath); isStored {
		return s.stored[i]
	}
	return storage.File{}
}

func asKnown(files []storage.File) []scan.Known {
	known := make([]scan.Known, len(files))
	for i, f := range files {
		known[i] = scan.Known{Path: f.Path, Stamp: f.Stamp, IsOrdinary: f.IsOrdinary()}
	}
	return known
}

// FoundAny reports whether any file may have changed.
func (s *Scan) FoundAny() bool { return len(s.Suspects) > 0 || len(s.Vanished) > 0 }

func (s *Scan) pathsCameOrWent() bool {
	return len(s.Vanished) > 0 || slices.ContainsFunc(s.Suspects, func(f scan.Suspect) bool { return f.New })
}
