package answer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/query/cite"
)

// Shown returns the code to show for a citation. That is its whole element or its range of lines. An element that
// shares its chunk, as a field does, says little by itself, and then the chunk is shown.
func Shown(c indexing.Citation) indexing.Whole {
	chunk := indexing.Whole{Before: c.Before, After: c.After}
	chunk.Text = cmp.Or(c.SuccessorText, c.Text)
	places := slices.Concat(c.Locations, c.SuccessorLocations)
	switch {
	case len(places) == 0 && c.LastPlace != nil:
		chunk.Place = *c.LastPlace
	case len(places) == 0:
		chunk.StartLine = 1
	case c.Element == nil:
		chunk.Place = places[0]
	default:
		if !holds(places[0], c.Element.Place) || c.Element.Kind == cite.KindLines {
			return *c.Element
		}
		chunk.Place = places[0]
	}
	return chunk
}

// InContext returns the text of some code together with the lines around it, and the number of the first line.
func InContext(shown indexing.Whole) (text string, firstLine int) {
	text = strings.Join(slices.Concat(shown.Before, []string{shown.Text}, shown.After), "\n")
	return text, shown.StartLine - len(shown.Before)
}

// Copies returns the other places of a citation's chunk than the one that is shown.
func Copies(c indexing.Citation, shown indexing.Whole) []indexing.Place {
	if shown.Kind == cite.KindLines {
		return nil
	}
	places := slices.Concat(c.Locations, c.SuccessorLocations)
	return slices.DeleteFunc(places, func(p indexing.Place) bool { return overlap(p, shown.Place) })
}

func holds(outer, inner indexing.Place) bool {
	return overlap(outer, inner) && outer.StartLine <= inner.StartLine && inner.EndLine <= outer.EndLine
}

func overlap(a, b indexing.Place) bool {
	return a.Repo == b.Repo && a.Path == b.Path && a.StartLine <= b.EndLine && b.StartLine <= a.EndLine
}
