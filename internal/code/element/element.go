// Package element has what the languages share in finding the elements of a file: the functions, types, sections and so
// on. A language describes itself to one of three parsers: a GrammarParser if it has a tree-sitter grammar, a
// TokenParser if it has C's brackets, or else an IndentParser. Package chunk cuts the file along the result.
//
// Elements that stand inside code, such as a nested function or a test with a title, come from a second walk (inner.go
// and inner_tokens.go). They all share the chunk around them, so that walk cannot change which texts are embedded.
//
// A parser also hands its tree or its tokens to the language's reader of facts, so that nothing is parsed twice. What
// that reader finds never changes an element.
package element

import (
	"cmp"
	"context"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/syntax"
)

// Element is a declaration or a section, as a parser finds it.
type Element struct {
	From, To   int // Lines count from 0, and To is the first line after the element.
	Line       int // The name stands on this line.
	Kind, Name string
	// NameAt says where the facts of the file declare the element, which is at its name. See File.Range.
	NameAt  extract.Range
	Owner   string    // This is the type that a method names in its own declaration, as in Go and C++.
	Title   string    // If it is set, the symbol ends with this in place of the name, as with "Display for Pool".
	Members []Element // The element's own chunks have the lines that none of its members has.

	// Shares leaves the element's lines, and those of its members, in the chunk of whatever is around it.
	Shares bool
	// Joins puts the element into one chunk with those right before and after it that also join. The first names it.
	Joins bool
	// IsGroup marks what only gives its members a chunk and declares nothing itself, like Go's "const (…)".
	IsGroup bool
	// IsGuest marks what stands inside another element without belonging to it. Its symbol lacks that element's name.
	IsGuest bool
	// HasTitle marks a suite or a test whose name is a sentence. It is joined to the symbol around it with " > ".
	HasTitle bool

	node *syntax.Node // A GrammarParser has found the element at this node.

	Symbol string // Parsers leave this to package chunk.
}

// Parser finds the elements of a file.
type Parser interface {
	// Parse returns the top-level elements in the order of the text. It accepts any text, however broken.
	Parse(ctx context.Context, f *File) []Element
}

// ParsePart returns the elements of the code between two offsets of a file, at the lines that they have in the file.
func ParsePart(ctx context.Context, p Parser, f *File, start, end int) []Element {
	code := f.Part(f.Text[start:end]+"\n", start)
	elements := p.Parse(ctx, code)
	f.Note = cmp.Or(f.Note, code.Note)
	shiftLines(elements, f.LineAt(start))
	return elements
}

func shiftLines(elements []Element, lines int) {
	for i := range elements {
		elements[i].From += lines
		elements[i].To += lines
		elements[i].Line += lines
		shiftLines(elements[i].Members, lines)
	}
}

// longDeclaration is the number of lines from which a variable or the like is worth a chunk of its own.
const longDeclaration = 3
