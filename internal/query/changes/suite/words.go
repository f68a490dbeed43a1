package suite

// This file scores how much each test has in common with a change: the rare words of both, of which those in names and
// paths count most.

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/storage"
)

const (
	inName     = 5.0 // A word of a name or a path counts so many times.
	mostTerms  = 120
	mostChunks = 600
	mostShared = 3
)

// termsOf returns the weights of the words of a change.
func termsOf(q Question) map[string]float64 {
	weights := map[string]float64{}
	add := func(text string, weight float64) {
		for _, term := range words.Query(text) {
			if !words.IsStopWord(term) {
				weights[term] = max(weights[term], weight)
			}
		}
	}
	for _, e := range q.Changed {
		add(titleOf(e.File.Path, e.Symbol), inName)
		const mostLines = 200
		add(e.File.Text(e.Start, min(e.End, e.Start+mostLines)), 1)
	}
	for _, e := range q.Removed {
		add(titleOf(e.File.Path, e.Symbol), inName)
	}
	return weights
}

// titleOf leaves out the extension, and all folders but the last.
func titleOf(file, symbol string) string {
	return path.Base(path.Dir(file)) + " " + strings.TrimSuffix(path.Base(file), path.Ext(file)) + " " + symbol
}

// weighWords gives the tests their likeness.
func (s *suite) weighWords(q Question) error {
	weights := termsOf(q)
	byWeight := func(a, b string) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), len(b)-len(a), cmp.Compare(a, b))
	}
	terms := slices.SortedFunc(maps.Keys(weights), byWeight)
	terms = terms[:min(len(terms), mostTerms)]
	gains := map[*test]map[string]float64{}
	gain := func(t *test, term string, worth float64) {
		if gains[t] == nil {
			gains[t] = map[string]float64{}
		}
		gains[t][term] += worth
	}
	s.gainByTitles(weights, gain)
	if err := s.gainByCode(q, terms, weights, gain); err != nil {
		return err
	}
	most := 0.0
	for t, byTerm := range gains {
		byGain := func(a, b string) int { return cmp.Or(cmp.Compare(byTerm[b], byTerm[a]), cmp.Compare(a, b)) }
		t.shared = slices.SortedFunc(maps.Keys(byTerm), byGain)
		for _, term := range t.shared {
			t.likeness += byTerm[term]
		}
		t.shared, most = t.shared[:min(len(t.shared), mostShared)], max(most, t.likeness)
	}
	for t := range gains {
		t.likeness /= most
	}
	return nil
}

func (s *suite) gainByTitles(weights map[string]float64, gain func(*test, string, float64)) {
	having, ofWord := map[string][]*test{}, map[string][]string{}
	shared := func(text string) (terms []string) {
		for _, word := range words.All(text) {
			for _, part := range append(words.Parts(word), word) {
				if _, isKnown := ofWord[part]; !isKnown {
					ofWord[part] = nil
					if term := words.TermFor(part); weights[term] > 0 {
						ofWord[part] = []string{term}
					}
				}
				terms = append(terms, ofWord[part]...)
			}
		}
		return terms
	}
	for _, t := range s.tests {
		terms := slices.Concat(shared(titleOf(t.File.Path, t.class.Name)), shared(t.Symbol))
		for _, term := range slices.Compact(slices.Sorted(slices.Values(terms))) {
			having[term] = append(having[term], t)
		}
	}
	for term, tests := range having {
		for _, t := range tests {
			gain(t, term, weights[term]*words.Rarity(len(tests), len(s.tests)))
		}
	}
}

func (s *suite) gainByCode(q Question, terms []string, weights map[string]float64, gain func(*test, string, float64)) error {
	var docs []num.Doc
	for file := range s.inFile {
		docs = append(docs, file.Doc)
	}
	ofTests := q.Snapshot.ChunksOf(docs)
	scores, termsIn, worth := map[num.Chunk]float64{}, map[num.Chunk][]string{}, map[string]float64{}
	for _, term := range terms {
		var having []num.Chunk
		err := q.Snapshot.ChunkPostings(storage.FieldCode, term, func(c num.Chunk, _, _ int) {
			if ofTests.Contains(c) {
				having = append(having, c)
			}
		})
		if err != nil {
			return err
		}
		worth[term] = weights[term] * words.Rarity(len(having), ofTests.Len())
		for _, c := range having {
			scores[c] += worth[term]
			termsIn[c] = append(termsIn[c], term)
		}
	}
	best := slices.SortedFunc(maps.Keys(scores), func(a, b num.Chunk) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
	type sharing struct {
		test *test
		term string
	}
	isCounted := map[sharing]bool{}
	for _, place := range q.Snapshot.Places(q.Scope.State.Checkout, best[:min(len(best), mostChunks)]) {
		for _, t := range s.inFile[s.finder.Open(place.Path)] {
			if t.End < place.Start || place.End < t.Start {
				continue
			}
			for _, term := range termsIn[place.Chunk] {
				if !isCounted[sharing{t, term}] {
					isCounted[sharing{t, term}] = true
					gain(t, term, worth[term])
				}
			}
		}
	}
	return nil
}
