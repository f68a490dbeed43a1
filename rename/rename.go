// Package rename pairs the paths that vanished from a tree with those that appeared.
//
// git's view comes first: go-git's rename detection between two commits, at git's
// own threshold of 50%. What is uncommitted, or what go-git cannot read, is paired
// by equal hashes, then by shared lines. Each file is in at most one pair, so a
// copy is no move.
package rename

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
)

// File is one side of a possible move.
type File struct {
	Path string // with slashes, from the root of the tree
	// Hash is equal where the content is. Any hash will do.
	Hash string
	// Text returns the content. It is called only for files that are still unpaired
	// after hashes have been compared. Empty files are never taken to be alike.
	Text func() string
}

// Commits says where git may know of the moves. Its zero value means nowhere.
type Commits struct {
	GitDir   string // the repository's common git directory
	From, To string // full commit ids
}

// Signal says how a move was found.
type Signal string

// The signals.
const (
	Git  Signal = "git"
	Hash Signal = "hash"
)

// Move is a file that has a new path.
type Move struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Signal Signal `json:"signal"`
	Edited bool   `json:"edited"`
}

// Pair returns the moves, by old path. They are valid even with an error, which
// says why the commits could not be read and hashes took over.
func Pair(ctx context.Context, vanished, appeared []File, commits Commits) ([]Move, error) {
	byPath := func(a, b File) int { return strings.Compare(a.Path, b.Path) }
	p := &pairing{sides: [2][]File{slices.SortedFunc(slices.Values(vanished), byPath), slices.SortedFunc(slices.Values(appeared), byPath)}}
	var err error
	if len(vanished) > 0 && len(appeared) > 0 && commits.From != "" && commits.To != "" && commits.From != commits.To {
		err = p.byCommits(ctx, commits)
	}
	p.byHash()
	p.byLines(ctx)
	slices.SortFunc(p.moves, func(a, b Move) int { return strings.Compare(a.From, b.From) })
	return p.moves, err
}

// pairing holds the files not yet paired: those that vanished, then those that appeared.
type pairing struct {
	sides [2][]File
	moves []Move
}

// Likely partners share the name of their folder and their own, or at least their own.
func closeness() []func(file string) string {
	return []func(string) string{
		func(file string) string { return path.Base(path.Dir(file)) + "/" + path.Base(file) },
		path.Base,
		func(string) string { return "" },
	}
}

// inBuckets calls pair with each group of files that have the same key, and
// records the moves that it returns.
func (p *pairing) inBuckets(signal Signal, key func(side int, f File) (string, bool), pair func(from, to []File) [][2]File) {
	buckets := map[string]*[2][]File{}
	for side, files := range p.sides {
		for _, f := range files {
			if k, ok := key(side, f); ok {
				buckets[k] = cmp.Or(buckets[k], new([2][]File))
				buckets[k][side] = append(buckets[k][side], f)
			}
		}
	}
	paired := [2]map[string]bool{{}, {}}
	for _, b := range buckets {
		if len(b[0]) == 0 || len(b[1]) == 0 {
			continue
		}
		for _, m := range pair(b[0], b[1]) {
			if !paired[0][m[0].Path] && !paired[1][m[1].Path] {
				paired[0][m[0].Path], paired[1][m[1].Path] = true, true
				p.moves = append(p.moves, Move{From: m[0].Path, To: m[1].Path, Signal: signal, Edited: m[0].Hash != m[1].Hash})
			}
		}
	}
	for side := range p.sides {
		p.sides[side] = slices.DeleteFunc(p.sides[side], func(f File) bool { return paired[side][f.Path] })
	}
}

func (p *pairing) byHash() {
	for _, near := range closeness() {
		p.inBuckets(Hash, func(_ int, f File) (string, bool) { return f.Hash + "/" + near(f.Path), true },
			func(from, to []File) (pairs [][2]File) {
				if near(to[0].Path) == "" && strings.TrimSpace(to[0].Text()) == "" {
					return nil
				}
				for i := range min(len(from), len(to)) {
					pairs = append(pairs, [2]File{from[i], to[i]})
				}
				return pairs
			})
	}
}
