package main

import (
	"context"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/code/excerpt"
	"github.com/vidx/vidx/internal/query/past"
)

// citationArg is the argument by which show and similar name their target.
type citationArg struct {
	Chunk string `arg:"" name:"target" predictor:"path" help:"A name, PATH:LINE, a chunk's id, or the start of one."`
}

type showCmd struct {
	citationArg
	Context uint16 `placeholder:"N" help:"Also print N lines before and after."`
	NoSync  bool   `help:"Do not look for changes first."`
	Rev     string `xor:"source" placeholder:"REV" help:"Print the code as this commit has it, and say where it is now."`
	Shared  bool   `xor:"source" help:"Look in the team's index."`
}

func (showCmd) Help() string {
	return `It prints the whole element, or the lines of PATH:FROM-TO. ` +
		`A chunk that has been edited is "superseded", and leads to the code that it became. ` +
		`One that was deleted is "removed".

Example:

	vidx show chunk_3f2a9c --context 3
	vidx show net/http/server.go:3120
	vidx show net/http/server.go:3100-3140
	vidx show Server.Serve
	vidx show --rev v1.2 net/http/server.go:2890`
}

func (c *showCmd) Run(ctx context.Context, a *app) error {
	options := api.ShowOptions{Context: int(c.Context), NoSync: c.NoSync, Shared: c.Shared, Rev: c.Rev}
	citation, p, err := withIndex(ctx, a, func(ix *indexing.Index) (api.Citation, error) {
		return ix.Show(ctx, c.Chunk, options)
	})
	if err != nil {
		return err
	}
	a.warnAll(citation.Warnings)
	return a.print(citation, func() { p.citation(citation) })
}

// citation prints the cited code. For a chunk that was edited, it prints the code that the chunk became.
func (p printer) citation(c api.Citation) {
	if c.Commit != "" {
		p.oldCode(c)
		return
	}
	shown := answer.Shown(c)
	if c.Successor != "" {
		p.out.Printf("%s is %s by %s\n", c.ID, terminal.Bold.Of(c.State), c.Successor)
	}
	if c.Successor == "" && len(c.Locations) == 0 {
		p.removal(c)
	} else {
		p.heading(shown.Place)
		p.headings(answer.Copies(c, shown))
	}
	if c.Successor == "" && shown.Kind != api.KindLines {
		p.description(c.Description)
	}
	p.codeInContext(shown)
	p.otherPlaces(c.Others, false)
}

func (p printer) codeInContext(shown api.Whole) {
	if len(shown.Members) > 0 && len(shown.Before)+len(shown.After) == 0 {
		p.definition(shown.Definition)
	} else if shown.Text != "" {
		text, firstLine := answer.InContext(shown)
		p.numberedLines(excerpt.All(text, firstLine, nil))
	}
}

// oldCode prints code as a commit has it, and then what has become of it.
func (p printer) oldCode(c api.Citation) {
	p.out.Printf("%s  ", terminal.Number.Of(past.Short(c.Commit)))
	p.heading(c.Element.Place)
	p.codeInContext(*c.Element)
	p.otherPlaces(c.Others, false)
	p.out.Printf("\n%s\n", answer.Fate(c, p.relativePath))
	if c.Now != nil {
		p.numberedLines(excerpt.All(answer.CitedLine(*c.Now), c.Now.Line, nil))
	}
}

// removal says that a chunk has no place any more, and where it was last seen.
func (p printer) removal(c api.Citation) {
	p.out.Printf("%s is %s", c.ID, terminal.Bold.Of(c.State))
	if c.LastPlace != nil {
		p.out.Printf("; it was last at ")
		p.location(*c.LastPlace)
	}
	if c.LastCommit != "" {
		p.out.Printf(", on commit %s", past.Short(c.LastCommit))
	}
	if c.RemovedBy != nil {
		p.out.Printf("\n%s", answer.Fate(c, p.relativePath))
	}
	p.out.Printf("\n")
}
