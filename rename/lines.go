package rename

import (
	"cmp"
	"context"
	"hash/maphash"
	"path"
	"slices"
	"strings"
)

const (
	// A line that more files than this have, such as a licence's, suggests no partner.
	commonLine = 16
	// The partners that a file is compared with in full.
	shortlist = 4
)

// byLines pairs files that share half of their non-blank lines, the most alike
// first. An index from each line to its files keeps that from being quadratic.
func (p *pairing) byLines(ctx context.Context) {
	seed, cache := maphash.MakeSeed(), map[string][]uint64{}
	lines := func(f File) []uint64 {
		if _, ok := cache[f.Path]; !ok && ctx.Err() == nil {
			var hashes []uint64
			for line := range strings.Lines(f.Text()) {
				if line = strings.TrimSpace(line); line != "" {
					hashes = append(hashes, maphash.String(seed, line))
				}
			}
			slices.Sort(hashes)
			cache[f.Path] = hashes
		}
		return cache[f.Path]
	}
	for _, near := range closeness() {
		p.inBuckets(Hash, func(_ int, f File) (string, bool) { return near(f.Path), true },
			func(from, to []File) [][2]File { return alike(from, to, lines) })
	}
}

func alike(from, to []File, lines func(File) []uint64) (pairs [][2]File) {
	holders := map[uint64][]int{}
	for i, f := range from {
		for _, line := range slices.Compact(slices.Clone(lines(f))) {
			if len(holders[line]) <= commonLine {
				holders[line] = append(holders[line], i)
			}
		}
	}
	type candidate struct {
		pair  [2]File
		share float64
	}
	var candidates []candidate
	for _, f := range to {
		votes, partners := map[int]int{}, []int{}
		for _, line := range lines(f) {
			for _, i := range holders[line] {
				if len(holders[line]) <= commonLine {
					if votes[i]++; votes[i] == 1 {
						partners = append(partners, i)
					}
				}
			}
		}
		slices.SortFunc(partners, func(a, b int) int { return cmp.Or(votes[b]-votes[a], a-b) })
		for _, i := range partners[:min(len(partners), shortlist)] {
			if share := shared(lines(from[i]), lines(f)); share >= 0.5 {
				candidates = append(candidates, candidate{[2]File{from[i], f}, share})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.share, a.share), strings.Compare(path.Base(a.pair[0].Path), path.Base(b.pair[0].Path)))
	})
	for _, c := range candidates {
		pairs = append(pairs, c.pair)
	}
	return pairs
}

// shared returns the part of the longer of two sorted lists that the other has too.
func shared(a, b []uint64) float64 {
	both := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			both, i, j = both+1, i+1, j+1
		}
	}
	return float64(both) / float64(max(len(a), len(b)))
}
