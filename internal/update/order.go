package update

// The order in which models work through a long backlog. What the user is likeliest to look for comes first:
//
//  1. the files that are uncommitted, or that this branch has changed
//  2. the files that the last commits have changed
//  3. all others
//
// Within each of these, source code comes before prose, other people's code, tests and data, in that order.

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/storage"
)

const (
	// A commit that changes more files than this has reformatted or imported them, and says nothing of what matters.
	maxFilesOfRecentCommit = 200
	// The order makes do with what git has said after this long.
	maxTimeForHistory = 5 * time.Second
)

// closeness says how close a file is to the present work.
type closeness int

const (
	untouched closeness = iota
	inRecentCommit
	inBranch
)

// urgency orders files. The higher its fields are, the sooner the file's turn comes.
type urgency struct {
	closeness closeness
	role      source.Role
}

// orderChunks returns the chunks of some checkouts in groups, the most urgent first. own is the checkout that is being
// synced, whose history counts. A chunk that stands in several files is in the group of each.
func orderChunks(
	ctx context.Context, repo *git.Repo, index *storage.Reader, own string, checkouts []string,
) ([]*num.ChunkSet, error) {
	synced, err := storage.Get(index, func(v storage.View) storage.Checkout { return v.Checkout(own) })
	if err != nil {
		return nil, err
	}
	touched := touchedFiles(ctx, repo, synced)
	return storage.Get(index, func(v storage.View) []*num.ChunkSet {
		docs := map[urgency][]num.Doc{}
		for _, checkout := range checkouts {
			for _, f := range v.Files(checkout, "") {
				u := urgency{touched[f.Path], roleInOrder(f.Path)}
				docs[u] = append(docs[u], f.Doc)
			}
		}
		var groups []*num.ChunkSet
		for _, u := range slices.SortedFunc(maps.Keys(docs), mostUrgentFirst) {
			groups = append(groups, v.ChunksOf(docs[u]))
		}
		return groups
	})
}

func mostUrgentFirst(a, b urgency) int {
	return cmp.Or(cmp.Compare(b.closeness, a.closeness), cmp.Compare(b.role, a.role))
}

func roleInOrder(path string) source.Role {
	if source.HasDataFormat(path) {
		return source.Data
	}
	return source.RoleOf(path)
}

// touchedFiles ignores git's errors, as from a partial clone that lacks old trees. They only make the order worse.
func touchedFiles(ctx context.Context, repo *git.Repo, checkout storage.Checkout) map[string]closeness {
	touched := map[string]closeness{}
	if repo == nil || checkout.Head == "" {
		return touched
	}
	mark := func(paths []string, c closeness) {
		for _, path := range paths {
			touched[path] = c
		}
	}
	ctx, cancel := context.WithTimeout(ctx, maxTimeForHistory)
	defer cancel()

	recent, _ := repo.RecentChanges(ctx, checkout.Head)
	for _, paths := range recent {
		if len(paths) <= maxFilesOfRecentCommit {
			mark(paths, inRecentCommit)
		}
	}
	ofBranch, _ := repo.BranchChanges(ctx, checkout.Head)
	mark(slices.Concat(ofBranch...), inBranch)
	if !strings.HasPrefix(checkout.Key, storage.RevPrefix) {
		uncommitted, _ := repo.UncommittedFiles(ctx)
		mark(uncommitted, inBranch)
	}
	return touched
}
