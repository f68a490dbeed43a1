package chunk

import (
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/words"
)

// isDescribable reports whether a model's description could tell a reader more than the chunk itself does at once.
// Imports, fields and accessors of one statement are not worth a call to the model.
func isDescribable(c Chunk) bool {
	switch c.Kind {
	case element.Block, element.Import, element.Package, element.Namespace:
		return false
	}
	if element.HoldsMembers(c.Kind) && c.Part > 0 {
		return false // These are the lines between or after the members.
	}

	// The first line that counts is the declaration, and the second is the start of the body.
	const accessorWords = 3 // An example is "return this.name".
	count := 0
	for line := range strings.Lines(c.Text) {
		line = strings.TrimSpace(line)
		if !hasSubstance(c.Kind, line) {
			continue
		}
		count++
		if count > 2 || count == 2 && words.Count(line) > accessorWords {
			return true
		}
	}
	return false
}

// hasSubstance reports whether a trimmed line of a chunk is a statement or, in a section, prose.
func hasSubstance(kind, line string) bool {
	const longestCloser = len("done")
	switch {
	case line == "" || line == "{":
		return false
	case len(line) <= longestCloser && element.ClosesBlock(line):
		return false
	case kind == element.Section:
		return true // What looks like a comment is a heading or an item of a list here.
	default:
		return !element.Annotates(line)
	}
}
