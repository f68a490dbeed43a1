package rank

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/internal/code/excerpt"
	"github.com/vidx/vidx/internal/code/words"
)

// evidence is all that the signals know about one element, among the others on its list.
type evidence struct {
	*Element
	*listEvidence
	shown        *Piece // This is the piece that stands for the element.
	symbol, name nameMatch
	wording      wordingMatch
	bestPiece    float64 // This is the highest BM25 of one piece.
	branches     float64
	signature    []int // These are the terms of the query that its declaration has.
	callers      callers

	embedded              bool
	meaning, titleMeaning float64 // These are standardised; see meaning.go.
}

// listEvidence is what the elements of one list share.
type listEvidence struct {
	query                                *Query
	queryWording                         wording
	best                                 maxima
	bestPieceOfAll, bestSymbol, bestPath float64
}

// definitionBonus is the one weight that is not fitted, because it keeps a promise: whoever types one identifier gets
// its definition before its uses. It is more than all signals together give in practice.
const definitionBonus = 25

// Measure returns a candidate for each element of a shortlist, in the same order. The text and the cosines of the
// wanted pieces must have been filled in.
func Measure(q *Query, elements []*Element) List {
	shared := &listEvidence{query: q, queryWording: newWording(q), best: bestOf(elements)}
	s := newScorer(q)
	all := make([]*evidence, len(elements))
	for i, element := range elements {
		e := newEvidence(s, element, shared)
		shared.bestPieceOfAll = max(shared.bestPieceOfAll, e.bestPiece)
		shared.bestSymbol = max(shared.bestSymbol, q.Whole.sum(e.symbol.terms))
		shared.bestPath = max(shared.bestPath, e.pathWords())
		all[i] = e
	}
	list := List{Report: q.Report(), Unknown: q.Unknown}
	embeddedShare := findMeanings(all)
	list.Hybrid = embeddedShare > 0
	list.AllEmbedded = embeddedShare == 1
	findCallers(all)

	signals := signals()
	for _, e := range all {
		values := make([]float32, len(signals))
		for i, signal := range signals {
			values[i] = float32(signal.value(e))
		}
		list.Candidates = append(list.Candidates, Candidate{
			Span: e.shown.Span, Key: e.shown.Key, Repo: e.File.Repo, Path: e.File.Path,
			Values: values, Definition: definitionBonus * e.mention.definition, Cosine: e.shown.Cosine,
		})
	}
	return list
}

// newEvidence looks at the names and the wanted pieces of one element, and chooses the piece to show.
func newEvidence(s scorer, element *Element, list *listEvidence) *evidence {
	e := &evidence{Element: element, listEvidence: list}
	e.symbol = list.query.matchName(e.first().Symbol)
	e.name = list.query.matchName(e.first().Name)
	merit := map[*Piece]float64{}
	for _, piece := range e.Wanted {
		keywords := s.pieceKeywords(piece)
		wording := list.queryWording.match(piece.Text)
		e.bestPiece = max(e.bestPiece, keywords)
		e.wording = e.wording.bestOfBoth(wording)
		e.branches += float64(words.CountWhole(piece.Text, "if") + words.CountWhole(piece.Text, "elif"))

		merit[piece] = ratio(keywords, e.keywords.whole) + piece.Cosine + wording.pairs + wording.messageLength()
		merit[piece] += decisive * is(e.pointsAt(piece))
	}
	e.shown = slices.MaxFunc(e.Wanted, func(a, b *Piece) int { return cmp.Compare(merit[a], merit[b]) })
	e.signature = list.query.matchName(e.declaration()).terms
	return e
}

// declaration returns the line that declares the element, or "" if its first piece has not been read.
func (e *Element) declaration() string {
	if !e.isDeclaration() {
		return ""
	}
	first := e.first()
	return excerpt.Declaration(first.Kind, first.Name, []excerpt.Text{{Lines: first.Text}}).Text
}

// pathWords returns the worth of the query's terms that the element's path has.
func (e *evidence) pathWords() float64 {
	return e.query.Whole.sum(e.file.name.terms) + e.query.Whole.sum(e.file.folder.terms)
}
