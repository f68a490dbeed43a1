package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
)

type showInput struct {
	ID      string `json:"id"`
	Context int    `json:"context,omitempty"`
	worktreeArg
}

// citation is the answer of show.
type citation struct {
	ID          string   `json:"id"`
	State       string   `json:"state"`
	Successor   string   `json:"successor,omitempty"`
	Locations   []place  `json:"locations"`
	Description string   `json:"description,omitempty"`
	Before      string   `json:"before,omitempty"`
	Text        string   `json:"text"`
	After       string   `json:"after,omitempty"`
	LastPlace   *place   `json:"last_place,omitempty"`
	LastCommit  string   `json:"last_commit,omitempty"`
	Element     *whole   `json:"element,omitempty"`
	Notes       []string `json:"notes,omitempty"`

	shown  indexing.Whole // Its text is bounded, and has the context in it.
	copies []string
}

// whole is all the lines that were asked for, if they are not just one chunk.
type whole struct {
	place
	Text string `json:"text"`
}

// targetDoc describes an argument that points at an element.
const targetDoc = "a name (Serve, Server.Serve, http.Server), PATH:LINE or an id"

func showDoc() toolDoc {
	return toolDoc{
		name: "show",
		description: "Read a whole function, class or other element, or a range of lines. " +
			"An old id leads to its code as it is now.",
		arguments: fieldDocs{
			"id":      targetDoc + "; or PATH:FROM-TO",
			"context": "lines to add around it",
		},
		answer: fieldDocs{
			"state":     "live, superseded, removed or unknown",
			"element":   "the whole element or range with its context, if that is not just the chunk in text",
			"successor": "the chunk that a superseded one became; text and locations are then its",
		},
	}
}

func show(ctx context.Context, ix *indexing.Index, in showInput) (citation, error) {
	cited, err := ix.Show(ctx, in.ID, indexing.ShowOptions{Context: min(in.Context, maxContextLines)})
	if hint := hintFor(err); hint != "" {
		return citation{State: "unknown", Locations: []place{}, Notes: []string{hint}}, nil
	}
	if err != nil {
		return citation{}, err
	}
	out := citation{
		ID:          cited.ID,
		State:       cited.State,
		Successor:   cited.Successor,
		Locations:   []place{},
		Description: cited.Description,
		Before:      truncate(strings.Join(cited.Before, "\n")),
		Text:        truncate(cmp.Or(cited.SuccessorText, cited.Text)),
		After:       truncate(strings.Join(cited.After, "\n")),
		LastCommit:  cited.LastCommit,
		Notes:       firstN(cited.Warnings, maxListed),
	}
	places := slices.Concat(cited.Locations, cited.SuccessorLocations)
	for _, p := range firstN(places, maxListed) {
		out.Locations = append(out.Locations, newPlace(p))
	}
	if len(places) > maxListed {
		out.Notes = append(out.Notes, fmt.Sprintf("it has %d places in all", len(places)))
	}
	if cited.LastPlace != nil {
		out.LastPlace = new(newPlace(*cited.LastPlace))
	}
	out.addWhole(cited)
	return out, nil
}

// addWhole adds as much of the element as there is room for, and says how to get the rest.
func (c *citation) addWhole(cited indexing.Citation) {
	shown := answer.Shown(cited)
	isChunk := shown.Text == cmp.Or(cited.SuccessorText, cited.Text)
	c.copies = listLocations(answer.Copies(cited, shown))
	c.Notes = append(c.Notes, namesakeNotes(cited)...)
	if shown.Text == "" {
		c.shown = shown
		return
	}

	all, firstLine := answer.InContext(shown)
	shown.StartLine = firstLine
	shown.EndLine += len(shown.After)
	lines := firstLines(all, maxAnswerBytes)
	isCutShort := len(lines) < strings.Count(all, "\n")+1
	if next := shown.StartLine + len(lines); isCutShort && next <= shown.EndLine {
		const note = "%d more lines: show %s:%d-%d, or outline the file"
		c.Notes = append(c.Notes, fmt.Sprintf(note, shown.EndLine-next+1, shown.Path, next, shown.EndLine))
		shown.EndLine = next - 1
	}
	shown.Text = strings.Join(lines, "\n")
	c.shown = shown
	if !isChunk {
		c.Element = &whole{place: newPlace(shown.Place), Text: shown.Text}
	}
}

func (c citation) writeText(t *text) {
	switch {
	case c.Successor != "":
		t.line("%s is superseded by this:", c.ID)
		t.heading(c.shown.Place)
	case len(c.Locations) > 0:
		t.heading(c.shown.Place)
	case c.LastPlace != nil:
		t.line("%s is removed; it was last at %s %s", c.ID, formatLocation(c.shown.Place), c.LastCommit)
	case c.ID != "":
		t.line("%s is removed", c.ID)
	}
	if c.shown.Text != "" {
		t.code(c.shown.StartLine, c.shown.Text)
	}
	if len(c.copies) > 0 {
		t.line("also %s", strings.Join(c.copies, ", "))
	}
	t.notes(c.Notes)
}
