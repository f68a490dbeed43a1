package cite

// This file finds all the lines that a target stands for, which may be more or fewer than one chunk.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/target"
)

// KindLines is the kind of a range of lines that was asked for by their numbers.
const KindLines = "lines"

// Whole is an element or a range of lines, with the lines around it.
type Whole struct {
	query.Definition
	Before, After []string
}

func newWhole(e query.Element, context int) *Whole {
	whole := &Whole{Definition: e.Definition()}
	whole.Before, whole.After = linesAround(e.File, e.Start, e.End, context)
	return whole
}

// linesAround returns up to n lines on each side of a range.
func linesAround(file *query.File, from, to, n int) (before, after []string) {
	return file.Lines(from-n, from-1), file.Lines(to+1, to+n)
}

// elementsMeant returns what a name, a path or some lines stand for, the most likely first. It returns nothing for an
// id, whose chunk may have to be followed first.
func elementsMeant(c query.Checkout, t target.Target) ([]query.Element, error) {
	isName := t.IsName(c)
	switch {
	case isName && isFile(c, t.Given):
		return wholeFile(c, t.Given)
	case isName:
		return target.Named(c, t.Given)
	case t.IsID:
		return nil, nil
	}
	file, lines, err := t.Lines(c)
	if err != nil {
		return nil, err
	}
	if lines.To == 0 {
		return []query.Element{target.At(file, lines.From)}, nil
	}
	return []query.Element{rangeOf(file, lines.From, lines.To)}, nil
}

// isFile reports whether a text is the path of a file. A plain word is a name, even if a script is called so too.
func isFile(c query.Checkout, given string) bool {
	return strings.ContainsAny(given, "./") && target.IsFile(c, given)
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
	lines := chunk.Element{Kind: KindLines, Line: from, Start: from, End: to, ChunkStart: file.SpanAt(from).Start}
	if around := file.ElementAround(from, to); around.Name != "" {
		lines.Name, lines.Symbol = around.Name, around.Symbol
	}
	return query.Element{Element: lines, File: file}
}

// chunkMeant returns the chunk that a target cites. For a line that is the chunk there, and not its element's first.
func chunkMeant(c query.Checkout, t target.Target, meant []query.Element) (id chunk.ID, path string, err error) {
	if !t.IsName(c) {
		return t.Chunk(c)
	}
	e := meant[0]
	return e.File.SpanAt(e.ChunkStart).ID, e.File.Path, nil
}
