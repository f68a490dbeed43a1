package grep

import (
	"bytes"
	"strings"

	"github.com/vidx/vidx/internal/query"
)

// Context is the number of lines to give before and after each match.
type Context struct{ Before, After int }

// linesOf returns the hits in a file's text as matches. Their contexts may overlap.
func (c Context) linesOf(path string, text []byte, hits []hit) []Match {
	var all []string
	if c.Before > 0 || c.After > 0 {
		all = strings.Split(string(bytes.TrimSuffix(text, []byte("\n"))), "\n")
	}
	matches := make([]Match, len(hits))
	for i, h := range hits {
		matches[i].Line = query.Line{Path: path, Line: h.line, Column: h.column, Text: string(text[h.start:h.end])}
		if all != nil {
			before, after := all[:h.line-1], all[h.line:]
			matches[i].Before = before[len(before)-min(c.Before, len(before)):]
			matches[i].After = after[:min(c.After, len(after))]
		}
	}
	return matches
}

// withoutOverlaps shortens the contexts of one file's matches, so that no line is given twice.
func withoutOverlaps(matches []Match) {
	for i := 1; i < len(matches); i++ {
		above, below := &matches[i-1], &matches[i]
		between := below.Line.Line - above.Line.Line - 1
		above.After = above.After[:min(len(above.After), between)]
		left := between - len(above.After)
		below.Before = below.Before[max(len(below.Before)-left, 0):]
	}
}
