package cite

// This file finds all the lines that a target stands for, which may be more or fewer than one chunk.

import (
	"context"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/target"
)

// wholeOf returns an element with so many lines around it or, if it is a field or the like, around its chunk.
func wholeOf(e query.Element, lines int) *api.Whole {
	from, to := e.Start, e.End
	span := e.File.SpanAt(e.ChunkStart)
	isInside := e.Kind != api.KindLines && span.Start <= e.Start && e.End <= span.End
	speaksForItself := e.End > e.Start && (element.IsFunction(e.Kind) || e.Kind == element.Suite)
	if isInside && !speaksForItself && (span.Symbol != e.Symbol || e.End < span.End-strings.Count(span.Closing, "\n")) {
		from, to = span.Start, span.End
	}
	whole := &api.Whole{Definition: e.Definition()}
	whole.Before, whole.After = e.File.Lines(from-lines, e.Start-1), e.File.Lines(e.End+1, to+lines)
	return whole
}

// elementsMeant returns what a name, a path or some lines stand for, the most likely first. It returns nothing for an
// id, whose chunk may have to be followed first.
func elementsMeant(ctx context.Context, c query.Checkout, t target.Target) ([]query.Element, error) {
	isName := t.IsName(c)
	switch {
	case isName && target.NamesFile(c, t.Given):
		return wholeFile(c, t.Given)
	case isName, t.Column(c) > 0:
		return follow.Elements(ctx, c, t.Given)
	case t.IsID:
		return nil, nil
	}
	file, lines, err := t.Lines(c)
	if err != nil {
		return nil, err
	}
	return []query.Element{linesMeant(file, lines)}, nil
}

// linesMeant returns the element at a line, or a range of lines.
func linesMeant(file *query.File, lines target.Range) query.Element {
	if lines.To == 0 {
		return target.At(file, lines.From)
	}
	return rangeOf(file, lines.From, lines.To)
}

func wholeFile(c query.Checkout, path string) ([]query.Element, error) {
	file, _, err := target.Parse(path + ":1").Lines(c)
	if err != nil {
		return nil, err
	}
	return []query.Element{rangeOf(file, 1, file.LastLine())}, nil
}

// rangeOf returns some lines as an element. It is named after the element that has all of them, if there is one.
func rangeOf(file *query.File, from, to int) query.Element {
	to = min(to, file.LastLine())
	lines := chunk.Element{Kind: api.KindLines, Line: from, Start: from, End: to, ChunkStart: file.SpanAt(from).Start}
	if around := file.ElementAround(from, to); around.Name != "" {
		lines.Name, lines.Symbol = around.Name, around.Symbol
	}
	return query.Element{Element: lines, File: file}
}

// chunkMeant returns the chunk that a target cites. For a line that is the chunk there, and not its element's first.
func chunkMeant(c query.Checkout, t target.Target, meant []query.Element) (id chunk.ID, path string, err error) {
	if !t.IsName(c) && t.Column(c) == 0 {
		return t.Chunk(c)
	}
	e := meant[0]
	return e.File.SpanAt(e.ChunkStart).ID, e.File.Path, nil
}
