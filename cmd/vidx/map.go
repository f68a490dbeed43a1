package main

import (
	"context"
	"errors"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
)

type mapCmd struct {
	Where  []string `arg:"" name:"paths" optional:"" sep:"none" predictor:"path" help:"Folders, files or globs. The default is the whole working tree."`
	Tokens int      `default:"2000" placeholder:"N" help:"How many tokens of a language model the map may take; 2,000 by default."`
	listFlags
}

func (mapCmd) Help() string {
	return `It shows the folders and files nearest to the top, and the elements that most other files use.

Example:

	vidx map
	vidx map net/http --tokens 8000 --no-tests`
}

func (c *mapCmd) Run(ctx context.Context, a *app) error {
	if c.Tokens == 0 {
		return errors.New("--tokens must not be 0")
	}
	options := api.MapOptions{ListOptions: c.options(), Tokens: c.Tokens}
	options.Paths = slices.Concat(c.Where, options.Paths)
	m, p, err := withIndex(ctx, a, func(ix *indexing.Index) (api.Map, error) { return ix.Map(ctx, options) })
	if err != nil {
		return err
	}
	if err := a.print(m, func() { p.codeMap(m, c.formatFlags) }); err != nil {
		return err
	}
	if !m.Complete {
		a.sayCutShort(answer.MapShare(m)+"; a folder or --tokens gives more", c.formatFlags)
	}
	return a.endList(m.Total, m.Standing, c.formatFlags)
}

func (p printer) codeMap(m api.Map, format formatFlags) {
	if format.isForPrograms() {
		p.lines(mappedLines(m, format.Files), format)
		return
	}
	for _, line := range answer.MapLines(m, p.relativePath) {
		start := terminal.Path.Of(line.Path)
		if line.Path == "" {
			start = terminal.Number.Of(line.Number)
		}
		p.out.Printf("%s%s%s\n", line.Indent, start, line.Text)
	}
}

// mappedLines returns a line for each element of a map and, on request, for each file.
func mappedLines(m api.Map, withFiles bool) []listedLine {
	var lines []listedLine
	for _, folder := range m.Folders {
		for _, file := range folder.Files {
			if withFiles {
				lines = append(lines, listedLine{Line: api.Line{Path: file.Path}})
			}
			for _, e := range file.Elements {
				line := api.Line{Path: file.Path, Line: e.Line, Column: 1, Text: e.Signature}
				lines = append(lines, listedLine{Line: line})
			}
		}
	}
	return lines
}
