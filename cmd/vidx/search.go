package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/parse"
	"github.com/vidx/vidx/internal/tree/source"
)

type searchCmd struct {
	Words []string `arg:"" help:"The query, as plain text, or - to read it. Put -- before one that starts with a dash."`
	searchFlags
}

func (searchCmd) Help() string {
	return `The query may be a question, a name, an error message, a stack trace or a whole bug report.
Uncommitted changes are picked up first. Exit status 1 means that nothing was found.

Example:

	vidx search how are idle connections closed
	vidx search --path net/http --lang go --kind method timeout
	vidx search --changed main retry
	go test ./... 2>&1 | vidx search -`
}

func (c *searchCmd) Run(ctx context.Context, a *app) error {
	query, err := c.query()
	if err != nil {
		return err
	}
	return c.runSearch(ctx, a, answer.Terms(query), func(ix *indexing.Index) (api.Results, error) {
		return ix.Search(ctx, query, c.options())
	})
}

// query returns the words on the command line, or standard input if the only one is a dash.
func (c *searchCmd) query() (string, error) {
	if len(c.Words) != 1 || c.Words[0] != "-" {
		return strings.Join(c.Words, " "), nil
	}
	data, err := readEnds(os.Stdin)
	if err != nil {
		return "", fmt.Errorf("reading the query: %w", err)
	}
	text, _ := source.Decode(data, "") // A stray byte in a log does not change what it is about.
	return text, nil
}

// readEnds returns the start and the end of some input, of which a query has no more.
func readEnds(input io.Reader) ([]byte, error) {
	// Text may shrink to a quarter when it is decoded. The size is even, so no cut falls inside a unit of UTF-16.
	const size = 4 * parse.MaxBytes
	var pieces [][]byte // These are the first piece and the last two.
	for {
		piece, err := io.ReadAll(io.LimitReader(input, size))
		if err != nil || len(piece) == 0 {
			return slices.Concat(pieces...), err
		}
		pieces = append(pieces, piece)
		if len(pieces) > 3 {
			pieces = slices.Delete(pieces, 1, 2)
		}
	}
}

// searchFlags are the flags that search and similar share.
type searchFlags struct {
	Limit int    `short:"n" default:"10" help:"How many results."`
	Mode  string `enum:"hybrid,semantic,keyword" default:"hybrid" help:"hybrid, semantic or keyword."`
	api.Scope
	Generated bool     `help:"Search generated files too, by keywords."`
	Vectors   string   `enum:"auto,graph,exact" default:"auto" help:"How to find near vectors: auto, graph or exact."`
	Shared    bool     `help:"Search the team's index."`
	Repo      []string `sep:"none" placeholder:"NAME" help:"There, only this repository. Repeatable."`

	Full bool `xor:"format" help:"Print whole chunks."`
	formatFlags
	Explain bool `help:"Say why each result ranks where it does."`
}

func (f *searchFlags) options() api.SearchOptions {
	return api.SearchOptions{
		Scope: f.Scope, Limit: f.Limit, Mode: f.Mode, Vectors: f.Vectors,
		Generated: f.Generated, Explain: f.Explain, Shared: f.Shared, Repos: f.Repo,
	}
}

// searchFunc asks an open index for results.
type searchFunc func(*indexing.Index) (api.Results, error)

// runSearch runs a search and prints its results, with the terms highlighted.
func (f *searchFlags) runSearch(ctx context.Context, a *app, terms []string, search searchFunc) error {
	if err := checkLimit(&f.Limit); err != nil {
		return err
	}
	found, p, err := withIndex(ctx, a, search)
	if err != nil {
		return err
	}
	if err := a.print(found, func() { p.results(found.Results, terms, f) }); err != nil {
		return err
	}
	a.warnAll(answer.Doubts(found))
	a.warnAll(found.Warnings)
	if found.Pending > 0 {
		a.warnPending(found.Pending, f.Rev)
	}
	if len(found.Results) == 0 {
		return errNothing
	}
	return nil
}

// warnPending says that some chunks have no vector yet. The rev is empty if the working tree was searched.
func (a *app) warnPending(pending int, rev string) {
	chunks := counted(pending, "chunk")
	if rev == "" {
		a.warn(`%s pending, and found by keywords meanwhile; "vidx status" says how far it has come`, chunks)
		return
	}
	a.warn(`%s of this commit pending, and found by keywords meanwhile; "vidx sync --rev %s" finishes that`,
		chunks, rev)
}
