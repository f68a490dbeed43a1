package commits

// This file ranks commits by BM25. The subject, the body and the paths are three fields of one document.

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/internal/code/words"
)

// field is a list of terms that an entry has. The numbers were not fitted on any data.
type field struct {
	list        int
	weight      float64
	usualLength float64
}

// A subject says what a commit is about. A body also speaks of what is around it, and paths only say where it is.
func fields() []field {
	return []field{{subjectTerms, 1, 10}, {bodyTerms, 0.5, 50}, {pathTerms, 0.4, 15}}
}

// mergeShare is how much of its score a merge keeps. Its message repeats those of the commits that did the work.
const mergeShare = 0.5

type scored struct {
	*entry
	score float64
}

// rank returns the entries that have any of the terms, the best first, and the latest among equals.
// With no terms, it returns them all.
func rank(entries []*entry, terms []uint32) []scored {
	var matches []scored
	var frequencies []float64 // There is one for each match and term.
	having := make([]int, len(terms))
	counter := newCounter(terms)
	for _, e := range entries {
		if !counter.measure(e) && len(terms) > 0 {
			continue
		}
		matches = append(matches, scored{entry: e})
		frequencies = append(frequencies, counter.frequencies...)
		for term, frequency := range counter.frequencies {
			if frequency > 0 {
				having[term]++
			}
		}
	}
	rarities := make([]float64, len(terms))
	for term := range terms {
		rarities[term] = words.Rarity(having[term], len(entries))
	}
	for i := range matches {
		matches[i].score = scoreOf(matches[i].entry, frequencies[i*len(terms):], rarities)
	}
	slices.SortStableFunc(matches, func(a, b scored) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.date, a.date))
	})
	return matches
}

func scoreOf(e *entry, frequencies, rarities []float64) (score float64) {
	for term, rarity := range rarities {
		score += rarity * frequencies[term]
	}
	if len(e.lists[parents]) > 1 {
		score *= mergeShare
	}
	return score
}

// counter measures how often one entry after another has the terms of a query.
type counter struct {
	terms       []uint32
	fields      []field
	mayBeTerm   [1 << 12]bool // It is indexed by the last bits of a hash, and rules out nearly all other terms.
	counts      []int
	frequencies []float64
}

func newCounter(terms []uint32) *counter {
	c := &counter{terms: terms, fields: fields(), counts: make([]int, len(terms))}
	c.frequencies = make([]float64, len(terms))
	for _, term := range terms {
		c.mayBeTerm[int(term)%len(c.mayBeTerm)] = true
	}
	return c
}

// measure sets the frequencies, and reports whether the entry has any term. A term counts in its best field alone, so
// that one word in all three does not outweigh two words.
func (c *counter) measure(e *entry) (hasAny bool) {
	clear(c.frequencies)
	for _, f := range c.fields {
		list := e.lists[f.list]
		if !c.count(list) {
			continue
		}
		hasAny = true
		for term, count := range c.counts {
			frequency := f.weight * words.Frequency(float64(count), len(list), f.usualLength)
			c.frequencies[term] = max(c.frequencies[term], frequency)
		}
		clear(c.counts)
	}
	return hasAny
}

func (c *counter) count(list []uint32) (hasAny bool) {
	for _, hash := range list {
		if !c.mayBeTerm[int(hash)%len(c.mayBeTerm)] {
			continue
		}
		if term := slices.Index(c.terms, hash); term >= 0 {
			c.counts[term]++
			hasAny = true
		}
	}
	return hasAny
}
