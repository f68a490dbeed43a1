package query

import "github.com/vidx/vidx/internal/code/chunk"

// Element is an element in a file of a checkout.
type Element struct {
	chunk.Element
	File *File
}

// Place returns the place of the whole element.
func (e Element) Place() Place { return e.File.PlaceOf(e.Element) }

// ElementPlaces returns the place of each element.
func ElementPlaces(elements []Element) []Place {
	var places []Place
	for _, e := range elements {
		places = append(places, e.Place())
	}
	return places
}

// Text returns the whole element, with its doc comment and its members.
func (e Element) Text() string { return e.File.Text(e.Start, e.End) }

// Line is a line of code that a question has found. indexing.Line explains the fields.
type Line struct {
	Path   string
	Line   int
	Column int
	Text   string
	Within Place
}

// Definition is a whole element as answers report it. indexing.Definition explains the fields.
type Definition struct {
	Place Place
	Line  int
	Text  string
}

// Definition returns the element as answers report it.
func (e Element) Definition() Definition {
	text := e.Text() // This reads the span that the place needs too.
	return Definition{Place: e.Place(), Line: e.Line, Text: text}
}
