package mcp

import (
	"context"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/code/excerpt"
)

type showInput struct {
	Target  string `json:"target"`
	Context int    `json:"context,omitempty"`
	commonArgs
}

func showDoc() toolDoc {
	return toolDoc{
		name: "show",
		description: "Read a whole function, class or other element, or a range of lines. " +
			"An old id leads to its code as it is now.",
		arguments: map[string]string{
			"target":  targetDoc + "; or PATH:FROM-TO",
			"context": "lines to add around it",
		},
	}
}

func show(ctx context.Context, ix *indexing.Index, in showInput, r *reply) error {
	cited, err := ix.Show(ctx, in.Target, api.ShowOptions{Context: min(in.Context, maxContextLines)})
	if err != nil {
		return err
	}
	r.data = cited
	shown := answer.Shown(cited)
	if len(shown.Members) > 0 && len(shown.Text) > r.room() {
		r.inOutline(shown.Definition)
		r.citationNotes(cited)
		return nil
	}
	part, rest := cutToFit(shown, r.room())
	switch {
	case cited.Successor != "":
		r.line("%s is superseded by this:", cited.ID)
		r.heading(part.Place)
	case cited.Element != nil:
		r.heading(part.Place)
	case cited.LastPlace != nil:
		r.line("%s is removed; it was last at %s %s", cited.ID, formatLocation(shown.Place), cited.LastCommit)
	default:
		r.line("%s is removed", cited.ID)
	}
	if part.Text != "" {
		r.code(part.StartLine, part.Text)
	}
	r.also(answer.Copies(cited, shown))
	r.citationNotes(cited)
	if rest.StartLine <= rest.EndLine {
		r.note("%d more lines: show %s, or raise bytes", rest.EndLine-rest.StartLine+1, formatLocation(rest))
	}
	return nil
}

// inOutline gives the head of a very long element, and the line that names each member.
func (r *reply) inOutline(d api.Definition) {
	r.heading(d.Place)
	r.code(d.StartLine, answer.Head(d))
	for _, member := range d.Members {
		if !r.addIfRoom(func(part *reply) { part.code(member.Line, excerpt.Around(member.Text, 0)) }) {
			r.note("there is more: outline with from_line %d", member.Line)
			break
		}
	}
	r.note("this is only an outline; show PATH:LINE gives a member, and PATH:FROM-TO any lines")
}

// cutToFit returns as much of some code and its context as there is room for, and the place of the rest.
func cutToFit(shown api.Whole, room int) (part api.Definition, rest api.Place) {
	all, firstLine := answer.InContext(shown)
	lines := firstLines(all, room)
	lastLine := shown.EndLine + len(shown.After)
	part = shown.Definition
	part.Text = strings.Join(lines, "\n")
	part.StartLine, part.EndLine = firstLine, lastLine
	if isCut := len(lines) <= strings.Count(all, "\n"); isCut {
		part.EndLine = min(lastLine, firstLine+len(lines)-1)
	}
	rest = shown.Place
	rest.StartLine, rest.EndLine = part.EndLine+1, lastLine
	return part, rest
}

func (r *reply) citationNotes(cited api.Citation) {
	r.notes(cited.Warnings)
	if len(cited.Others) > 0 {
		r.note("others with this name: %s", listLocations(cited.Others))
	}
}
