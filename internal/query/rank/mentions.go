package rank

// This file finds the elements whose names a query spells out.

import (
	"math"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/words"
)

// mention says how a query names an element. Most values are one over the root of the number of elements that share the
// name, since "get" says far less than "get_or_create".
type mention struct {
	anywhere   float64
	asCode     float64 // The name is written as an identifier, and so is not a word of the prose by chance.
	qualified  float64 // The name follows that of its type or its module.
	owner      float64 // The name of its type stands in the query.
	definition float64 // See definitionOf.
	sharers    float64 // This counts the elements that have its name.
}

// spellings are the words of a query as they are written.
type spellings struct {
	anywhere, asCode map[string]bool
	qualified        map[[2]string]bool // Each is a qualifier in lower case, and the name after it.
}

func newSpellings(q *Query) spellings {
	s := spellings{
		anywhere: wordSet(q.Text),
		asCode:   map[string]bool{}, qualified: map[[2]string]bool{},
	}
	for _, name := range q.Names {
		for i, part := range name {
			s.asCode[part] = true
			if i > 0 {
				s.qualified[[2]string{strings.ToLower(name[i-1]), part}] = true
			}
		}
	}
	return s
}

func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	for _, word := range words.All(text) {
		set[word] = !words.IsStopWord(word)
	}
	return set
}

// findMentions fills in the mention of each element.
func findMentions(q *Query, elements []*Element) {
	sharers := map[string]float64{}
	for _, e := range elements {
		// A stand-in in a test does not make a name more ambiguous.
		sharers[e.first().Name] += is(e.isDeclaration() && !e.file.unwanted)
	}
	written := newSpellings(q)
	for _, e := range elements {
		if q.Lookup {
			e.mention.definition = definitionOf(q, e)
		}
		if !e.isDeclaration() {
			continue
		}
		name, owner := e.first().Name, e.ownerName()
		e.mention.sharers = max(sharers[name], 1)
		distinctness := 1 / math.Sqrt(e.mention.sharers)
		e.mention.anywhere = is(written.anywhere[name]) * distinctness
		e.mention.asCode = is(written.asCode[name]) * distinctness
		e.mention.owner = is(written.anywhere[owner])
		e.mention.qualified = is(written.qualifies(e, owner))
	}
}

// qualifies reports whether the query writes an element's name after its type's or, if it has none, after its file's
// or folder's. Case is ignored there, because cart.total is most likely a method of Cart.
func (s spellings) qualifies(e *Element, owner string) bool {
	name := e.first().Name
	if !s.asCode[name] {
		return false
	}
	qualifiers := []string{owner}
	if owner == "" {
		parts := e.file.parts
		qualifiers = parts[max(len(parts)-2, 0):]
	}
	for _, qualifier := range qualifiers {
		if s.qualified[[2]string{strings.ToLower(qualifier), name}] {
			return true
		}
	}
	return false
}

// definitionOf is for a query that is one name. It is 1 for an element of that name, and more if the case and the
// qualifier agree. A type comes before the blocks that implement it, and before its constructor.
func definitionOf(q *Query, e *Element) float64 {
	const agrees, declares, isOutermost, mayDeclare = 0.6, 0.5, 0.2, 0.25
	first := e.first()
	best := 0.0
	isGroup := first.Kind == "const" || first.Kind == "var" || first.Kind == "enum"
	if isGroup && len(e.keywords.terms) == len(q.Terms) {
		best = mayDeclare // A group is named for its first member, and may well declare this one.
	}
	for _, name := range q.Names {
		if !e.isDeclaration() || !strings.EqualFold(name.Last(), first.Name) {
			best = max(best, is(len(q.Names) == 1 && e.defines()))
			continue
		}
		value := 1 + agrees*is(name.Last() == first.Name)
		value += agrees * is(len(name) == 1 || name[len(name)-2] == e.ownerName())
		value += declares * is(element.ClassOf(first.Kind) != element.ClassAddition)
		value += isOutermost * is(first.Kind != "method")
		best = max(best, value)
	}
	return best
}

// defines reports whether the element declares a name in the query. That need not be its own name, because several
// short declarations may share a chunk.
func (e *Element) defines() bool {
	if e.first().Name != "" && !e.isDeclaration() {
		return false
	}
	return slices.ContainsFunc(e.Pieces, func(p *Piece) bool { return p.Defines })
}
