package search

// Gathering goes from wide and cheap to narrow and dear:
//
//	retrieve.go   a few hundred chunks, by keywords, by name and by meaning
//	nominate.go   the few dozen files that those chunks and the query's paths point to
//	              every element of those files, scored by keywords (rank.Shortlist)
//	              the best hundred or so, with their text and cosines (rank.Measure)
//
// Reading whole files lets a function be found that shares few words with the query, in a file that shares many.

import (
	"math"

	"github.com/vidx/vidx/internal/query/rank"
)

// budget says how many of each thing a search looks at.
type budget struct {
	chunks, files, elements int
}

// budgetFor gives a report more than a question, since its answer is less often among the first matches.
func budgetFor(q *rank.Query, limit int) budget {
	between := func(question, report float64) int { return int(question + q.Report()*(report-question)) }
	b := budget{chunks: between(100, 300), files: between(30, 60), elements: between(80, 300)}
	if len(q.Terms) == 0 {
		b = budget{files: math.MaxInt, elements: math.MaxInt} // The order is the retriever's own.
	}
	// The room beyond the limit is for ties, and for pieces of one element.
	b.chunks = max(b.chunks, 2*limit+10)
	b.files = max(b.files, limit)
	b.elements = max(b.elements, 2*limit)
	return b
}

// gathered is the candidates for a query, with the element behind each.
type gathered struct {
	query    *rank.Query
	list     rank.List
	elements []*rank.Element
}

func gather(src source, g goal, limit int) (gathered, error) {
	rarity, err := src.lookUp(g.query.TermTexts())
	if err != nil {
		return gathered{}, err
	}
	q := rank.NewQuery(g.query, rarity)
	b := budgetFor(q, limit)
	found := retrieve(src, q, g.vectors, b.chunks)
	files := src.read(nominate(src, q, found, b.files), found.stress)
	found.mark(files)
	elements := rank.Shortlist(q, files, b.elements)
	loadWanted(src, elements, g)
	return gathered{query: q, list: rank.Measure(q, elements), elements: elements}, nil
}

// loadWanted fills in the text and the cosines of the pieces that ranking wants to look at.
func loadWanted(src source, elements []*rank.Element, g goal) {
	var pieces []*rank.Piece
	var keys []rank.Key
	for _, e := range elements {
		for _, piece := range e.Wanted {
			pieces = append(pieces, piece)
			keys = append(keys, piece.Key)
		}
	}
	if len(g.query.Terms) > 0 {
		contents := src.contents(keys)
		for _, piece := range pieces {
			piece.Text = contents[piece.Key].Text
		}
	}
	if g.vectors.Whole == nil {
		return
	}
	cosines := src.cosines(g.vectors.Whole, keys)
	titleCosines := cosines
	if g.vectors.Title != nil {
		titleCosines = src.cosines(g.vectors.Title, keys)
	}
	for _, piece := range pieces {
		piece.Cosine, piece.Embedded = cosines[piece.Key]
		piece.TitleCosine = titleCosines[piece.Key]
	}
}
