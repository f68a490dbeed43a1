package mcp

import (
	"context"

	"github.com/vidx/vidx/indexing"
)

type grepInput struct {
	Pattern    string `json:"pattern"`
	Fixed      bool   `json:"fixed,omitempty"`
	IgnoreCase bool   `json:"ignore_case,omitempty"`
	Word       bool   `json:"word,omitempty"`
	Context    int    `json:"context,omitempty"`
	codeFilters
}

func grepDoc() toolDoc {
	return toolDoc{
		name:        "grep",
		description: "List every line that matches, under the element it is in. Filters as in search.",
		arguments:   fieldDocs{"pattern": "RE2 regular expression, or plain text if fixed"},
		answer:      lineListDocs(),
	}
}

func grep(ctx context.Context, ix *indexing.Index, in grepInput) (lineList, error) {
	around := min(in.Context, maxContextLines)
	options := indexing.GrepOptions{
		ListOptions: in.listOptions(),
		Fixed:       in.Fixed, IgnoreCase: in.IgnoreCase, Word: in.Word, Before: around, After: around,
	}
	found, err := ix.Grep(ctx, in.Pattern, options)
	if err != nil {
		return lineList{}, err
	}
	lines := make([]listedLine, len(found.Results))
	for i, m := range found.Results {
		lines[i] = newListedLine(m.Line)
		lines[i].Before, lines[i].After = shortenAll(m.Before), shortenAll(m.After)
	}
	var notes []string
	if found.Total == 0 {
		notes = []string{"no line matches; try ignore_case, fewer filters, or search with plain words"}
	}
	return newLineList(lines, found.Standing, append(notes, skippedNotes(found.Skipped)...)), nil
}
