// Package outline sees a file version as whole elements with their texts, where package chunk sees pieces that are fit
// to be embedded. It also finds the outline of a version quickly if that of a similar one is known.
package outline

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
)

// Outline is a text with what package chunk found in it.
type Outline struct {
	lines    lines
	spans    []chunk.Span
	elements []chunk.Element

	sortSymbols sync.Once
	symbols     []string
}

// Element is a whole element, or lines that belong to none, such as imports.
type Element struct {
	ID                 chunk.ID // It is that of the first chunk, or of the chunk that the element shares.
	Kind, Name, Symbol string
	Start, End         int  // They include the doc comment and the members.
	Line               int  // This is where its name stands.
	Shares             bool // It has no chunk of its own, like a field.
	IsGroup            bool // It is several declarations, such as Go's "const (…)", and has the name of the first.
	Text               string
	// Lines has the number of each line of the text. It is nil if those are all from Start to End.
	Lines []int
}

// LineNumber returns the number in the file of a line of the text, which counts from 0.
func (e Element) LineNumber(i int) int {
	if e.Lines == nil {
		return e.Start + i
	}
	return e.Lines[min(i, len(e.Lines)-1)]
}

// Owner returns the start of the symbol, which is the same for all the members of a type. It may be empty.
func (e Element) Owner() string {
	owner, isMember := strings.CutSuffix(e.Symbol, e.Name)
	if !isMember {
		return ""
	}
	return owner
}

// In returns the element as it is called in a file. See chunk.Element.In.
func (e Element) In(file string) Element {
	named := chunk.Element{Kind: e.Kind, Name: e.Name, Symbol: e.Symbol}.In(file)
	e.Name, e.Symbol = named.Name, named.Symbol
	return e
}

// New returns the outline of a text that has been parsed already.
func New(text string, spans []chunk.Span, elements []chunk.Element) *Outline {
	return &Outline{lines: newLines(text), spans: spans, elements: elements}
}

// Spans returns the chunks, in order.
func (o *Outline) Spans() []chunk.Span { return o.spans }

// Declared returns all that has a name, in order.
func (o *Outline) Declared() []chunk.Element { return o.elements }

// HasOwner reports whether the text has a type or one of its members. It takes the start of a member's symbol, with the
// separator at its end.
func (o *Outline) HasOwner(owner string) bool {
	o.sortSymbols.Do(func() {
		for _, e := range o.elements {
			o.symbols = append(o.symbols, e.Symbol)
		}
		slices.Sort(o.symbols)
	})
	_, hasType := slices.BinarySearch(o.symbols, strings.TrimRight(owner, `.:\> `))
	next, _ := slices.BinarySearch(o.symbols, owner)
	return hasType || next < len(o.symbols) && strings.HasPrefix(o.symbols[next], owner)
}

// Wholes returns every element with all of its lines, so that a method is also in the text of its class.
func (o *Outline) Wholes() []Element {
	var wholes []Element
	hasOwnChunk := map[int]bool{}
	for _, r := range o.runs() {
		wholes = append(wholes, o.Whole(o.elementOf(r)))
		hasOwnChunk[r.element] = true
	}
	for i, e := range o.elements {
		if !hasOwnChunk[i] && len(o.spans) > 0 {
			wholes = append(wholes, o.sharing(e))
		}
	}
	return wholes
}

// Whole returns an element with the lines of those inside it too.
func (o *Outline) Whole(e Element) Element {
	e.Text, e.Lines = o.lines.text(e.Start, e.End), nil
	return e
}

// Inside returns the elements within the lines of another that have no chunk of their own, such as its fields.
func (o *Outline) Inside(outer Element) []Element {
	var inner []Element
	for _, e := range o.declaredBetween(outer.Start, outer.End) {
		isOwn := e.Symbol != outer.Symbol && o.SpanAt(e.Line).Symbol == o.SpanAt(outer.Line).Symbol
		if isOwn && !o.namesChunk(e) {
			inner = append(inner, o.sharing(e))
		}
	}
	return inner
}

// declaredBetween returns the elements whose names stand on some lines.
func (o *Outline) declaredBetween(from, to int) []chunk.Element {
	first := sort.Search(len(o.elements), func(i int) bool { return o.elements[i].Line >= from })
	end := sort.Search(len(o.elements), func(i int) bool { return o.elements[i].Line > to })
	return o.elements[first:max(first, end)]
}

// sharing returns an element that has no chunk of its own.
func (o *Outline) sharing(e chunk.Element) Element {
	return Element{
		ID: o.SpanAt(e.ChunkStart).ID, Kind: e.Kind, Name: e.Name, Symbol: e.Symbol,
		Line: e.Line, Start: e.Start, End: e.End, Shares: true, Text: o.lines.text(e.Start, e.End),
	}
}

// At returns the innermost whole element that has a line. A blank line between two stands for the one after it.
func (o *Outline) At(line int) (inner Element, found bool) {
	if len(o.spans) == 0 || line > o.LastLine() {
		return Element{}, false
	}
	line = max(line, o.SpanAt(line).Start)
	for _, e := range o.Wholes() {
		if e.Start <= line && line <= e.End && (!found || e.End-e.Start < inner.End-inner.Start) {
			inner, found = e, true
		}
	}
	if end := textEnd(o.SpanAt(line)); !found && end < line {
		return o.At(end) // The line closes something that is no element, such as a namespace.
	}
	return inner, found
}

// SpanAt returns the chunk that has a line, or else the nearest one after it, or else the last. There must be one.
func (o *Outline) SpanAt(line int) chunk.Span { return o.spans[o.spanAt(line)] }

// LastLine returns the number of the last line that is not blank.
func (o *Outline) LastLine() int {
	if len(o.spans) == 0 {
		return 0
	}
	return o.spans[len(o.spans)-1].End
}

// Text returns some lines, without the last line end.
func (o *Outline) Text(from, to int) string { return o.lines.text(from, to) }

// run is the chunks of one element, or adjacent chunks of none.
type run struct {
	spans   []int
	element int // This is an index of the elements, or noElement.
}

const noElement = -1

// isUnbroken reports whether no member's chunk stands between those of the run.
func (r run) isUnbroken() bool { return r.last()-r.spans[0] == len(r.spans)-1 }

func (r run) last() int { return r.spans[len(r.spans)-1] }

// runs groups the chunks, in the order of the first of each group.
func (o *Outline) runs() []run {
	byChunkStart := map[int]int{}
	for i, e := range slices.Backward(o.elements) {
		if len(o.spans) > 0 && o.namesChunk(e) {
			byChunkStart[e.ChunkStart] = i
		}
	}
	var runs []run
	latest := map[string]int{} // This has the last run of each kind and symbol.
	for i, span := range o.spans {
		key := span.Kind + ":" + span.Symbol
		previous, seen := latest[key]
		continuesBlock := seen && span.Kind == element.Block && runs[previous].last() == i-1
		if seen && span.Part > 0 || continuesBlock {
			runs[previous].spans = append(runs[previous].spans, i)
			continue
		}
		index, isNamed := byChunkStart[span.Start]
		if !isNamed {
			index = noElement
		}
		latest[key] = len(runs)
		runs = append(runs, run{spans: []int{i}, element: index})
	}
	return runs
}

// namesChunk reports whether an element has a chunk to itself. That of a group of constants is only named after one.
func (o *Outline) namesChunk(e chunk.Element) bool {
	span := o.SpanAt(e.ChunkStart)
	return span.Symbol == e.Symbol && e.Start <= span.Start && e.End >= textEnd(span)
}

// elementOf leaves the text to its caller.
func (o *Outline) elementOf(r run) Element {
	first := o.spans[r.spans[0]]
	e := Element{
		ID: first.ID, Kind: first.Kind, Name: first.Name, Symbol: first.Symbol,
		Line: first.Start, Start: first.Start, End: textEnd(o.spans[r.last()]),
	}
	if r.element != noElement {
		e.Line = o.elements[r.element].Line
		e.End = max(e.End, o.elements[r.element].End)
	}
	e.IsGroup = r.element == noElement && e.Name != ""
	return e
}

// spanAt returns the index of the span that has a line, or else of the nearest one after it, or else of the last.
func (o *Outline) spanAt(line int) int {
	return sort.Search(len(o.spans)-1, func(i int) bool { return o.spans[i].End >= line })
}

// textEnd returns the last line of a chunk's own text.
func textEnd(span chunk.Span) int { return span.End - strings.Count(span.Closing, "\n") }
