package mcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/vidx/vidx/indexing"
)

type outlineInput struct {
	Path     string `json:"path"`
	FromLine int    `json:"from_line,omitempty"`
	worktreeArg
}

// fileOutline is the answer of outline: one page of a file's elements.
type fileOutline struct {
	Path     string    `json:"path"`
	Summary  string    `json:"summary,omitempty"`
	Elements []element `json:"elements"`
	NextLine int       `json:"next_line,omitempty"`
	Notes    []string  `json:"notes,omitempty"`
}

type element struct {
	place
	Description string   `json:"description,omitempty"`
	Names       []string `json:"names,omitempty"`
	plainNames  []string
}

func outlineDoc() toolDoc {
	return toolDoc{
		name: "outline",
		description: "List a file's functions, types and sections with their lines and ids. " +
			"Much cheaper than reading the file.",
		arguments: fieldDocs{
			"path":      "a file",
			"from_line": "start here, to go on with a long outline",
		},
		answer: fieldDocs{
			"next_line":      "if there is more, the from_line that gives it",
			"elements.names": "what else these lines declare, as LINE KIND SYMBOL",
		},
	}
}

func outline(ctx context.Context, ix *indexing.Index, in outlineInput) (fileOutline, error) {
	whole, err := ix.Outline(ctx, in.Path, indexing.ShowOptions{})
	if err != nil {
		return fileOutline{}, err
	}
	page := fileOutline{Path: whole.Path, Summary: whole.Summary, Elements: []element{}, Notes: whole.Warnings}
	size := 0
	for i, e := range whole.Elements {
		if e.EndLine < in.FromLine {
			continue
		}
		if size >= maxElements {
			page.NextLine = e.StartLine
			break
		}
		e.Path = "" // The answer names the file once.
		names := describeNames(whole.Names[i])
		entry := element{place: newPlace(e.Place), Description: e.Description, Names: names}
		entry.plainNames = plainNames(whole.Names[i])
		page.Elements = append(page.Elements, entry)
		size += 1 + len(names)/namesPerElement
	}
	return page, nil
}

// namesPerElement is how many names take about as many bytes as one element.
const namesPerElement = 4

func describeNames(names []indexing.Name) []string {
	var lines []string
	for _, name := range firstN(names, maxElements) {
		lines = append(lines, fmt.Sprintf("%d %s %s", name.Line, name.Kind, name.Symbol))
	}
	if len(names) > len(lines) {
		lines = append(lines, fmt.Sprintf("and %d more", len(names)-len(lines)))
	}
	return lines
}

// writeText gives one line to each element, however many chunks it has, and leaves out ids and descriptions.
func (o fileOutline) writeText(t *text) {
	if o.Summary != "" {
		t.line("%s", o.Summary)
	}
	for i := 0; i < len(o.Elements); {
		first := o.Elements[i]
		var end int
		var names []string
		for ; i < len(o.Elements) && o.Elements[i].Symbol == first.Symbol && o.Elements[i].Kind == first.Kind; i++ {
			end = o.Elements[i].EndLine
			names = append(names, o.Elements[i].plainNames...)
		}
		line := strings.TrimSpace(fmt.Sprintf("%d-%d %s %s", first.StartLine, end, first.Kind, first.Symbol))
		if len(names) > 0 {
			line += ": " + strings.Join(names, ", ")
		}
		t.line("%s", line)
	}
	t.notes(o.Notes)
	if o.NextLine > 0 {
		t.notes([]string{fmt.Sprintf("there is more: outline with from_line %d", o.NextLine)})
	}
}

func plainNames(names []indexing.Name) []string {
	var plain []string
	for _, name := range firstN(names, maxElements) {
		plain = append(plain, name.Name)
	}
	if len(names) > len(plain) {
		plain = append(plain, fmt.Sprintf("and %d more", len(names)-len(plain)))
	}
	return plain
}
