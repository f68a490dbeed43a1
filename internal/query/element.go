package query

import (
	"github.com/vidx/vidx/internal/code/chunk"

	"github.com/vidx/vidx/api"
)

// Element is an element in a file of a checkout.
type Element struct {
	chunk.Element
	File *File
}

// Place returns the place of the whole element.
func (e Element) Place() api.Place { return e.File.PlaceOf(e.Element) }

// ElementPlaces returns the place of each element.
func ElementPlaces(elements []Element) []api.Place {
	var places []api.Place
	for _, e := range elements {
		places = append(places, e.Place())
	}
	return places
}

// Text returns the whole element, with its doc comment and its members.
func (e Element) Text() string { return e.File.Text(e.Start, e.End) }

// Definition returns the element as answers report it.
func (e Element) Definition() api.Definition {
	text := e.Text() // This reads the span that the place needs too.
	return api.Definition{Place: e.Place(), Line: e.Line, Text: text}
}
