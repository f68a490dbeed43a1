package mcp

import (
	"context"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
)

type showInput struct {
	Target  string `json:"target"`
	Context int    `json:"context,omitempty"`
	worktreeArg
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
	part, rest := cutToFit(shown, maxAnswerBytes)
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
		r.note("%d more lines: show %s, or outline the file", rest.EndLine-rest.StartLine+1, formatLocation(rest))
	}
	return nil
}

// cutToFit returns as much of some code and its context as there is room for, and the place of the rest.
func cutToFit(shown api.Whole, room int) (part api.Definition, rest api.Place) {
	part, rest = shown.Definition, shown.Place
	all, firstLine := answer.InContext(shown)
	lines := firstLines(all, room)
	part.Text, part.StartLine, part.EndLine = strings.Join(lines, "\n"), firstLine, shown.EndLine+len(shown.After)
	rest.EndLine = part.EndLine
	if len(lines) <= strings.Count(all, "\n") {
		part.EndLine = min(part.EndLine, firstLine+len(lines)-1)
	}
	rest.StartLine = part.EndLine + 1
	return part, rest
}

func (r *reply) citationNotes(cited api.Citation) {
	r.notes(cited.Warnings)
	if len(cited.Others) > 0 {
		r.note("others with this name: %s", listLocations(cited.Others))
	}
}
