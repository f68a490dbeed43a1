package rank

// This file scores any group of pieces as one document: an element, a type with its methods, or a whole file.

import "github.com/vidx/vidx/internal/code/words"

// These are the lengths, in terms, that BM25 takes for usual; see words.ChunkLength.
const (
	elementLength = 150
	typeLength    = 1000
	fileLength    = 4000
)

// keywordMatch is how a group of pieces matches the query.
type keywordMatch struct {
	whole, title float64 // These are its BM25 for the whole query and for the title.
	opening      float64 // This is for the opening of the query.
	rare         float64 // This squares the worth of each term, so that many common ones cannot make up for a rare one.
	terms        []int   // These are the query's terms that it holds.
	length       int
}

// scorer adds up the counts of pieces.
type scorer struct {
	query  *Query
	counts []float32 // This is by term, and is all zeros between calls.
}

func newScorer(q *Query) scorer {
	return scorer{query: q, counts: make([]float32, len(q.Terms))}
}

func (s scorer) match(pieces []*Piece, usualLength float64) keywordMatch {
	var m keywordMatch
	for _, piece := range pieces {
		m.length += piece.length()
		for _, count := range piece.Counts {
			if s.counts[count.Term] == 0 {
				m.terms = append(m.terms, int(count.Term))
			}
			s.counts[count.Term] += count.Times
		}
	}
	for _, term := range m.terms {
		frequency := words.Frequency(float64(s.counts[term]), m.length, usualLength)
		m.whole += frequency * s.query.Whole[term]
		m.title += frequency * s.query.Title[term]
		m.opening += frequency * s.query.opening[term]
		m.rare += frequency * square(s.query.Whole[term])
		s.counts[term] = 0
	}
	return m
}
