package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/target"
)

type outlineInput struct {
	Path     string `json:"path"`
	FromLine int    `json:"from_line,omitempty"`
	Tokens   int    `json:"tokens,omitempty"`
	worktreeArg
}

// fileOutline is the answer of outline: one page of a file's elements, or the map of a folder.
type fileOutline struct {
	Path     string    `json:"path"`
	Summary  string    `json:"summary,omitempty"`
	Elements []element `json:"elements"`
	Map      string    `json:"map,omitempty"`
	NextLine int       `json:"next_line,omitempty"`
	Notes    []string  `json:"notes,omitempty"`
}

type element struct {
	place
	Description string   `json:"description,omitempty"`
	Names       []string `json:"names,omitempty"`

	name       string
	plainNames []string
}

func outlineDoc() toolDoc {
	return toolDoc{
		name: "outline",
		description: "List a file's functions, types and sections with their lines; much cheaper than reading it. " +
			`For a folder, or "." for all, give a map of its files and their most used elements.`,
		arguments: fieldDocs{
			"tokens":    "the size of a map, 2000 by default",
			"from_line": "start here, to go on with a long outline",
		},
		answer: fieldDocs{
			"next_line":      "if there is more, the from_line that gives it",
			"elements.names": "what else these lines declare, as LINE KIND SYMBOL",
		},
	}
}

func outline(ctx context.Context, ix *indexing.Index, in outlineInput) (fileOutline, error) {
	in.Path = cmp.Or(in.Path, ".")
	whole, err := ix.Outline(ctx, in.Path, indexing.ShowOptions{})
	if errors.Is(err, target.ErrFolder) {
		return outlineFolder(ctx, ix, in)
	}
	if hint := hintFor(err); hint != "" {
		return fileOutline{Path: in.Path, Elements: []element{}, Notes: []string{hint}}, nil
	}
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
		names := describeFirst(whole.Names[i], maxElements, describeName)
		entry := element{place: newPlace(e.Place), Description: e.Description, Names: names}
		entry.name, entry.plainNames = e.Name, describeFirst(whole.Names[i], maxElements, plainName)
		page.Elements = append(page.Elements, entry)
		size += 1 + len(names)/namesPerElement
	}
	if len(page.Elements) == 0 {
		page.Notes = append(page.Notes, fmt.Sprintf("the file has no text on or after line %d", max(in.FromLine, 1)))
	}
	return page, nil
}

func outlineFolder(ctx context.Context, ix *indexing.Index, in outlineInput) (fileOutline, error) {
	options := indexing.MapOptions{Tokens: min(in.Tokens, maxMapTokens)}
	options.Paths = []string{in.Path}
	m, err := ix.Map(ctx, options)
	if err != nil {
		return fileOutline{}, err
	}
	var t text
	for _, line := range answer.MapLines(m, asIs) {
		t.line("%s", line.Indent+line.Path+line.Number+line.Text)
	}
	notes := firstN(m.Warnings, maxListed)
	if !m.Complete {
		notes = append(notes, answer.MapShare(m)+"; outline a folder or a file, or raise tokens")
	}
	return fileOutline{Path: in.Path, Elements: []element{}, Map: t.String(), Notes: notes}, nil
}

// namesPerElement is how many names take about as many bytes as one element.
const namesPerElement = 4

func describeName(n indexing.Name) string { return fmt.Sprintf("%d %s %s", n.Line, n.Kind, n.Symbol) }

func plainName(n indexing.Name) string { return n.Name }

// writeText gives one line to each element, however many chunks it has, and leaves out ids and descriptions.
func (o fileOutline) writeText(t *text) {
	if o.Summary != "" {
		t.line("%s", o.Summary)
	}
	t.WriteString(o.Map)
	var parents answer.Nesting
	for _, e := range joinPieces(o.Elements) {
		short, depth := parents.Enter(e.Kind, e.name, e.Symbol)
		line := fmt.Sprintf("%d-%d %s", e.StartLine, e.EndLine, withKind(e.Kind, short))
		if len(e.plainNames) > 0 {
			line += ": " + strings.Join(e.plainNames, ", ")
		}
		t.line("%s%s", strings.Repeat(" ", depth), line)
	}
	t.notes(o.Notes)
	if o.NextLine > 0 {
		t.notes([]string{fmt.Sprintf("there is more: outline with from_line %d", o.NextLine)})
	}
}

// joinPieces makes one entry of the chunks of an element, and of neighbours that have no name.
func joinPieces(chunks []element) []element {
	var joined []element
	for _, next := range chunks {
		last := len(joined) - 1
		if last < 0 || joined[last].Symbol != next.Symbol || joined[last].Kind != next.Kind {
			joined = append(joined, next)
			continue
		}
		joined[last].EndLine = next.EndLine
		joined[last].plainNames = slices.Concat(joined[last].plainNames, next.plainNames)
	}
	return joined
}

// withKind says what a name is, in few bytes.
func withKind(kind, name string) string {
	switch {
	case name == "":
		return kind
	case kind == "function" || kind == "method":
		return name + "()"
	case kind == "section":
		return name
	default:
		return kind + " " + name
	}
}
