// Package excerpt chooses the few lines of an element that show why it was found, and says where the terms of the query
// stand in them. The result depends on the element's text, its description and the terms alone.
package excerpt

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/words"
)

const (
	maxLines = 4 // An excerpt has no more lines than this.
	minLines = 3 // A shorter excerpt is filled up with the lines that follow the declaration.
)

// Line is a line of a chunk, with the places in it that match the query.
type Line struct {
	Number  int
	Text    string
	Matches []words.Match
}

// All returns every line of a chunk that starts on line first.
func All(text string, first int, terms []string) []Line {
	var lines []Line
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, Line{Number: first + len(lines), Text: line, Matches: words.Find(line, terms)})
	}
	return lines
}

// Source is what an excerpt is made from. Its text is the piece of an element that answers the query best.
type Source struct {
	Text
	// Declaration is the line that declares the element. It may stand in another of its pieces.
	Declaration Line
	// Description is shown by the caller as well, so lines that only repeat it are left out.
	Description string
	// Others are more of the element's pieces.
	Others []Piece
}

// Piece is a chunk of a long element.
type Piece struct {
	Text
	// Likely is true if its lines may be chosen. Otherwise it only tells whether a later piece starts in a comment.
	Likely bool
}

// Worth says what it is worth to show each term of a query. A rare term should have more than a common one.
type Worth map[string]float64

// Choose returns at least one line, in the order of the text. It takes the declaration, then the lines of code that
// add terms to what is shown, then such lines of comments, then other code that matches, and then the lines that follow
// the declaration. Long lines are shortened.
func Choose(source Source, worth Worth) []Line {
	terms := slices.Collect(maps.Keys(worth))
	declaration := source.declaration(terms)
	s := selection{worth: worth, timesShown: map[string]int{}}
	s.add(declaration)
	code, comments := informativeLines(source, terms)
	s.addBest(code, s.hasNewTerm)
	s.addBest(comments, s.hasNewTerm)
	s.addBest(code, func(Line) bool { return true })
	for _, line := range code {
		if line.Number > declaration.Number && source.has(line) && len(s.chosen) < minLines {
			s.add(line)
		}
	}
	return s.lines()
}

// Whole returns every line of a chunk, and the declaration if that stands in another chunk.
func Whole(source Source, terms []string) []Line {
	lines := All(source.Lines, source.First, terms)
	switch {
	case source.has(source.Declaration):
		return lines
	case source.Declaration.Number < source.First:
		return slices.Insert(lines, 0, source.declaration(terms))
	default:
		return append(lines, source.declaration(terms))
	}
}

// Best returns the one line that stands for a chunk: its line of code with the most terms or, among equals, the first.
// That is the declaration if no code matches.
func Best(source Source, terms []string) Line {
	declaration := source.declaration(terms)
	code, _ := informativeLines(source, terms)
	s := selection{worth: Worth{}}
	for _, term := range terms {
		s.worth[term] = 1
	}
	byScore := func(a, b Line) int { return cmp.Compare(s.score(a), s.score(b)) }
	return shorten(slices.MaxFunc(append([]Line{declaration}, code...), byScore))
}

// declaration returns the line that declares the element, with its matches.
func (s Source) declaration(terms []string) Line {
	line := s.Declaration
	line.Matches = words.Find(line.Text, terms)
	return line
}

// has reports whether a line is one of the text's.
func (t Text) has(line Line) bool {
	return line.Number >= t.First && line.Number <= t.First+strings.Count(t.Lines, "\n")
}

// informativeLines returns the lines that have more than punctuation, and more than the description says already.
func informativeLines(source Source, terms []string) (code, comments []Line) {
	// A line of up to this many bytes may be in the description by chance.
	const shortLine = 12

	all, isLikely := source.allLines()
	for i, isDoc := range documentation(all) {
		line := all[i]
		text := content(line)
		repeatsDescription := len(text) > shortLine && strings.Contains(source.Description, text)
		if !isLikely[i] || text == "" || repeatsDescription {
			continue
		}
		line.Matches = words.Find(line.Text, terms)
		if isDoc {
			comments = append(comments, line)
		} else {
			code = append(code, line)
		}
	}
	return code, comments
}

// allLines returns the lines of all the pieces in order, and says for each whether it may be chosen.
func (s Source) allLines() (lines []Line, isLikely []bool) {
	pieces := append([]Piece{{Text: s.Text, Likely: true}}, s.Others...)
	slices.SortFunc(pieces, func(a, b Piece) int { return cmp.Compare(a.First, b.First) })
	for _, piece := range pieces {
		for _, line := range All(piece.Lines, piece.First, nil) {
			lines = append(lines, line)
			isLikely = append(isLikely, piece.Likely)
		}
	}
	return lines, isLikely
}

// selection is an excerpt that is being put together.
type selection struct {
	worth      Worth
	chosen     []Line
	timesShown map[string]int // This counts the chosen lines that have each term.
}

func (s *selection) has(line Line) bool {
	return slices.ContainsFunc(s.chosen, func(chosen Line) bool { return chosen.Number == line.Number })
}

func (s *selection) hasNewTerm(line Line) bool {
	return slices.ContainsFunc(line.Matches, func(match words.Match) bool { return s.timesShown[match.Term] == 0 })
}

func (s *selection) add(line Line) {
	if s.has(line) {
		return
	}
	s.chosen = append(s.chosen, line)
	for _, match := range distinctMatches(line) {
		s.timesShown[match.Term]++
	}
}

// addBest adds the wanted lines with the highest scores, until the excerpt is full or no such line matches.
func (s *selection) addBest(lines []Line, isWanted func(Line) bool) {
	for len(s.chosen) < maxLines {
		var best Line
		bestScore := 0.0
		for _, line := range lines {
			score := s.score(line)
			if score > bestScore && isWanted(line) && !s.has(line) {
				best, bestScore = line, score
			}
		}
		if bestScore == 0 {
			return
		}
		s.add(best)
	}
}

// lines returns the chosen lines, ready to be shown.
func (s *selection) lines() []Line {
	slices.SortFunc(s.chosen, func(a, b Line) int { return cmp.Compare(a.Number, b.Number) })
	for i, line := range s.chosen {
		s.chosen[i] = shorten(line)
	}
	return s.chosen
}

// score says how much a line would add to the excerpt. A term loses half of its worth each time that it is shown.
func (s *selection) score(line Line) float64 {
	total := 0.0
	for _, match := range distinctMatches(line) {
		// A whole identifier is worth more than its parts apart: closeIdle counts three times, and "close idle" twice.
		parts := max(len(words.Parts(line.Text[match.Start:match.End])), 1)
		total += float64(2*parts-1) * math.Ldexp(s.worth[match.Term], -s.timesShown[match.Term])
	}
	return total
}

// distinctMatches returns the first match of each term in a line.
func distinctMatches(line Line) []words.Match {
	var distinct []words.Match
	for _, match := range line.Matches {
		if !slices.ContainsFunc(distinct, func(earlier words.Match) bool { return earlier.Term == match.Term }) {
			distinct = append(distinct, match)
		}
	}
	return distinct
}
