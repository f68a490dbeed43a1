package rank

// What the rules need to know about the candidates as a whole.

import (
	"math"
	"path"
	"slices"
	"strings"
)

type evidence struct {
	Query
	candidates        []Candidate
	keywords, meaning []float64 // standardised
	outline           []float64
	files             []*fileEvidence // by candidate
}

type fileEvidence struct {
	role            Role
	asked           bool
	name, folder    uint64  // the query's terms in them
	nameCovered     float64 // the part of the name that those are
	found           uint64  // the query's terms in any of its candidates
	best, following float64 // its best chunk's retrieval score, and what the next ones add
}

// gather takes candidates in which those of one file are adjacent.
func gather(q Query, candidates []Candidate) *evidence {
	e := &evidence{Query: q, candidates: candidates, files: make([]*fileEvidence, len(candidates))}
	e.keywords = standardised(candidates, func(c *Candidate) (float64, bool) { return c.Keywords, true })
	e.outline = standardised(candidates, func(c *Candidate) (float64, bool) { return c.Outline, true })
	e.meaning = standardised(candidates, func(c *Candidate) (float64, bool) { return c.Meaning, c.Embedded })
	for i, c := range candidates {
		if !c.Embedded { // a chunk is not ranked down because its vector is pending
			e.meaning[i] = e.keywords[i]
		}
	}
	asked := [Source + 1]bool{}
	for role := range asked {
		asked[role] = q.asksFor(Role(role))
	}
	for from, to := 0, 0; from < len(candidates); from = to {
		f := &fileEvidence{role: RoleOf(candidates[from].Path)}
		dir, name := path.Split(candidates[from].Path)
		f.asked = asked[f.role]
		f.name, f.nameCovered = q.match(strings.TrimSuffix(name, path.Ext(name)))
		f.folder, _ = q.match(dir)
		var scores []float64
		for ; to < len(candidates) && candidates[to].file() == candidates[from].file(); to++ {
			e.files[to], f.found, scores = f, f.found|candidates[to].Found, append(scores, (e.keywords[to]+e.meaning[to])/2)
		}
		slices.Sort(scores)
		slices.Reverse(scores)
		f.best = scores[0]
		for i, score := range scores[1:min(len(scores), 6)] {
			f.following += max(score, 0) / float64(i+1)
		}
	}
	return e
}

// standardised returns each value's distance from the mean of those that count, in standard deviations.
func standardised(candidates []Candidate, value func(*Candidate) (v float64, counts bool)) []float64 {
	var n, sum, squares float64
	scores := make([]float64, len(candidates))
	for i := range candidates {
		if v, counts := value(&candidates[i]); counts {
			scores[i], n, sum, squares = v, n+1, sum+v, squares+v*v
		}
	}
	mean := sum / max(n, 1)
	// Among a few close scores, a small lead must not count as a large one.
	spread := max(math.Sqrt(max(squares/max(n, 1)-mean*mean, 0)), math.Abs(mean)/10, 1e-9)
	for i := range scores {
		scores[i] = (scores[i] - mean) / spread
	}
	return scores
}
