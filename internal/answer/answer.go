// Package answer has what the command line and the MCP server share in showing results and citations.
package answer

import (
	"fmt"
	"strings"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/code/excerpt"
	"github.com/vidx/vidx/internal/query/parse"
)

// Terms returns the terms of a query that an excerpt should show and mark.
func Terms(query string) []string { return parse.Text(query).TermTexts() }

// Source returns what the excerpt of a result is made from.
func Source(result indexing.Result) excerpt.Source {
	return excerpt.Source{
		Text:        excerpt.Text{First: result.StartLine, Lines: result.Text},
		Declaration: excerpt.Line{Number: result.Element.Line, Text: result.Element.Declaration},
		Description: result.Description,
	}
}

// Doubts returns sentences that say why the results may not be what was asked for.
//
// A report is full of names from its author's own program. So a long list of unknown names is mentioned only where it
// may explain a weak answer.
func Doubts(found indexing.Results) []string {
	const few, maxNamed = 2, 8
	var doubts []string
	if found.Weak && len(found.Results) > 0 {
		doubts = append(doubts, "weak answer: nothing matches the query well, and these results are only the nearest")
	}
	if len(found.Unknown) == 0 || len(found.Unknown) > few && !found.Weak {
		return doubts
	}
	names := strings.Join(found.Unknown[:min(len(found.Unknown), maxNamed)], ", ")
	if len(found.Unknown) > maxNamed {
		names += fmt.Sprintf(" and %d more", len(found.Unknown)-maxNamed)
	}
	return append(doubts, "found nowhere: "+names)
}
