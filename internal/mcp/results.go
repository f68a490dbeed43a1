package mcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/code/excerpt"
)

// results is the answer of search and similar.
type results struct {
	Results []hit    `json:"results"`
	Fresh   bool     `json:"fresh"`
	Pending int      `json:"pending"`
	Weak    bool     `json:"weak,omitempty"`
	Unknown []string `json:"unknown,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// hit is one result. It has either an excerpt or its whole text.
type hit struct {
	place
	Description string   `json:"description,omitempty"`
	Excerpt     string   `json:"excerpt,omitempty"`
	Text        string   `json:"text,omitempty"`
	Also        []string `json:"also,omitempty"`

	whole indexing.Place // It spans all chunks of the element.
	lines []excerpt.Line // These are the lines of the excerpt.
}

func resultsDocs() fieldDocs {
	return fieldDocs{
		"fresh":           "the index matches the working tree and is complete",
		"pending":         "chunks that are so far found by keywords only",
		"weak":            "there is probably no good answer; the results are only the nearest things to one",
		"unknown":         "identifiers in the query that occur nowhere",
		"results.excerpt": "numbered lines",
		"results.also":    "other places of the same code",
	}
}

// newResults makes a bounded answer. If full is set, each hit has its whole text as long as there is room for it.
func newResults(found indexing.Results, terms []string, full bool) results {
	out := results{
		Results: []hit{},
		Fresh:   found.Fresh,
		Pending: found.Pending,
		Weak:    found.Weak,
		Unknown: firstN(found.Unknown, maxListed),
		Notes:   append(answer.Doubts(found), firstN(found.Warnings, maxListed)...),
	}
	if found.Pending > 0 {
		const note = "indexing is not finished: %d chunks are pending, and are found by keywords only"
		out.Notes = append(out.Notes, fmt.Sprintf(note, found.Pending))
	}
	if len(found.Results) == 0 {
		out.Notes = append(out.Notes, "nothing found; try other words, fewer filters, or grep for an exact text")
	}
	bytesLeft := maxAnswerBytes
	for _, result := range found.Results {
		h := hit{place: newPlace(result.Place), Description: result.Description, Also: listLocations(result.Also)}
		text := truncate(result.Text)
		if full && len(text) <= bytesLeft {
			h.Text = text
			bytesLeft -= len(text)
		} else {
			h.lines = excerpt.Choose(answer.Source(result), terms)
			h.Excerpt = formatExcerpt(h.lines)
		}
		h.whole = answer.WholePlace(result)
		out.Results = append(out.Results, h)
	}
	return out
}

func (r results) writeText(t *text) {
	for _, h := range r.Results {
		t.gap()
		t.heading(h.whole)
		if h.Description != "" && !h.showsDescription() {
			t.line("%s", h.Description)
		}
		if h.Text != "" {
			t.code(h.StartLine, h.Text)
		}
		for _, line := range h.lines {
			t.code(line.Number, line.Text)
		}
		if len(h.Also) > 0 {
			t.line("also %s", strings.Join(h.Also, ", "))
		}
	}
	t.notes(r.Notes)
}

// showsDescription reports whether a hit's code has the doc comment that its description is taken from.
func (h hit) showsDescription() bool {
	const enough = 40 // The rest may be on another line.
	start := h.Description[:min(len(h.Description), enough)]
	hasStart := func(line excerpt.Line) bool { return strings.Contains(line.Text, start) }
	return strings.Contains(h.Text, start) || slices.ContainsFunc(h.lines, hasStart)
}

// formatExcerpt puts each line after its number.
func formatExcerpt(lines []excerpt.Line) string {
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&text, "%d: %s\n", line.Number, strings.TrimSpace(line.Text))
	}
	return text.String()
}
