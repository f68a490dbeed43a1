package answer

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
)

// Shown returns the code to show for a citation. That is its element or, if it was removed, its last text.
func Shown(c api.Citation) api.Whole {
	if c.Element != nil {
		return *c.Element
	}
	last := api.Definition{Place: api.Place{StartLine: 1}, Text: c.Text}
	if c.LastPlace != nil {
		last.Place = *c.LastPlace
	}
	return api.Whole{Definition: last}
}

// InContext returns the text of some code together with the lines around it, and the number of the first line.
func InContext(shown api.Whole) (text string, firstLine int) {
	text = strings.Join(slices.Concat(shown.Before, []string{shown.Text}, shown.After), "\n")
	return text, shown.StartLine - len(shown.Before)
}

// Copies returns the other places of a citation's chunk than the one that is shown.
func Copies(c api.Citation, shown api.Whole) []api.Place {
	if shown.Kind == api.KindLines {
		return nil
	}
	places := slices.Concat(c.Locations, c.SuccessorLocations)
	return slices.DeleteFunc(places, func(p api.Place) bool { return overlap(p, shown.Place) })
}

func overlap(a, b api.Place) bool {
	return a.Repo == b.Repo && a.Path == b.Path && a.StartLine <= b.EndLine && b.StartLine <= a.EndLine
}

// Head returns the lines of a definition that stand before its first member, as far as they are few.
func Head(d api.Definition) string {
	const mostLines = 12
	lines := strings.Split(d.Text, "\n")
	end := min(d.Members[0].Within.StartLine, d.Line+mostLines) - d.StartLine
	return strings.TrimRight(strings.Join(lines[:max(end, 1)], "\n"), "\n")
}
