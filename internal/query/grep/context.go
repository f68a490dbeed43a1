package grep

import (
	"bytes"
	"strings"

	"github.com/vidx/vidx/api"
)

// surroundings is the number of lines to give before and after each match.
type surroundings struct{ before, after int }

// linesOf returns the hits in a file's text as matches. Their contexts may overlap.
func (c surroundings) linesOf(path string, text []byte, hits []hit) []api.Match {
	var all []string
	if c.before > 0 || c.after > 0 {
		all = strings.Split(string(bytes.TrimSuffix(text, []byte("\n"))), "\n")
	}
	matches := make([]api.Match, len(hits))
	for i, h := range hits {
		matches[i].Line = api.Line{Path: path, Line: h.line, Column: h.column, Text: string(text[h.start:h.end])}
		if all != nil {
			before, after := all[:h.line-1], all[h.line:]
			matches[i].Before = before[len(before)-min(c.before, len(before)):]
			matches[i].After = after[:min(c.after, len(after))]
		}
	}
	return matches
}

// withoutOverlaps shortens the contexts of one file's matches, so that no line is given twice.
func withoutOverlaps(matches []api.Match) {
	for i := 1; i < len(matches); i++ {
		above, below := &matches[i-1], &matches[i]
		between := below.Line.Line - above.Line.Line - 1
		above.After = above.After[:min(len(above.After), between)]
		left := between - len(above.After)
		below.Before = below.Before[max(len(below.Before)-left, 0):]
	}
}
