package query

import (
	"cmp"
	"path"
	"sort"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/lang/all"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/storage"
)

// File is an indexed file of a checkout, with its elements and its lines. It reads each part from the view when that
// is first needed, and keeps it. Like the view, it is for one goroutine, and gives zero values after a failure.
type File struct {
	storage.File
	// Dependency is set for a file of an installed package. Its path is then only where the resolver sees it.
	Dependency Dependency

	keys  []chunk.Element
	view  storage.View
	spans []storage.Place
	// Until all spans are read, these are the last few that were, those that Know was given, and the number of reads.
	someSpans []storage.Place
	known     []storage.Place
	reads     int
	elements  []chunk.Element
	ranges    *rangeIndex
	byName    map[string][]chunk.Element
	indexes   map[chunk.Element][]int
	texts     map[num.Chunk][]string // These are the lines of the chunks that have been read.
}

// OpenFile returns a file that is not skipped. It reads nothing yet.
func OpenFile(view storage.View, stored storage.File) *File {
	return &File{File: stored, view: view, texts: map[num.Chunk][]string{}}
}

// Spans returns the places of the file's chunks, in order.
func (f *File) Spans() []storage.Place {
	if f.spans == nil {
		f.spans = f.view.FilePlaces(f.File)
	}
	return f.spans
}

// Elements returns the file's elements, in the order of the lines of their names.
func (f *File) Elements() []chunk.Element {
	if f.elements == nil {
		f.setElements(f.view.Elements(f.Version))
	}
	return f.elements
}

func (f *File) setElements(stored []chunk.Element) {
	f.elements = make([]chunk.Element, len(stored))
	for i, e := range stored {
		f.elements[i] = e.In(f.Path)
	}
}

// IndexesOf returns where an element is among the file's. Overloads on one line are equal, so there may be several.
func (f *File) IndexesOf(e chunk.Element) []int {
	if f.indexes == nil {
		f.indexes = map[chunk.Element][]int{}
		for i, other := range f.Elements() {
			f.indexes[other] = append(f.indexes[other], i)
		}
	}
	return f.indexes[e]
}

// Know takes some of the file's places, in order, and the texts of their chunks, which then need not be read again.
func (f *File) Know(places []storage.Place, texts map[num.Chunk]string) {
	f.known = places
	for _, place := range places {
		f.texts[place.Chunk] = strings.Split(texts[place.Chunk], "\n")
	}
}

// SpansIn returns the places of the chunks that have some of a range of lines.
func (f *File) SpansIn(from, to int) []storage.Place {
	// Most questions want one or two places in each of many files, which costs far less than all of their places.
	const maxReads = 8
	some, known := f.someSpans, overlapping(f.known, from, to)
	switch {
	case len(known) == 1 && known[0].Start <= from && to <= known[0].End:
		return known
	case f.spans != nil || f.reads == maxReads:
		return overlapping(f.Spans(), from, to)
	case len(some) > 0 && some[0].Start <= from && to <= some[len(some)-1].End:
		return overlapping(some, from, to)
	}
	f.reads++
	f.someSpans = f.view.PlacesIn(f.File, from, to)
	return f.someSpans
}

func overlapping(spans []storage.Place, from, to int) []storage.Place {
	first := sort.Search(len(spans), func(i int) bool { return spans[i].End >= from })
	end := sort.Search(len(spans), func(i int) bool { return spans[i].Start > to })
	return spans[first:max(first, end)]
}

// SpanAt returns the place of the chunk that has a line, or else of the next one, or else of the last one.
func (f *File) SpanAt(line int) storage.Place {
	if around := f.SpansIn(line, line); len(around) > 0 {
		return around[0]
	}
	spans := f.Spans()
	if len(spans) == 0 {
		return storage.Place{Path: f.Path, Language: f.Language}
	}
	return spans[sort.Search(len(spans)-1, func(i int) bool { return spans[i].End >= line })]
}

// LastLine returns the number of the last line that is not blank.
func (f *File) LastLine() int {
	spans := f.Spans()
	if len(spans) == 0 {
		return 0
	}
	return spans[len(spans)-1].End
}

// ElementAround returns the innermost element that has all of a range of lines, or else a zero one. Among several on
// the same lines that is the first, so a struct that is written on one line comes before its fields.
func (f *File) ElementAround(from, to int) chunk.Element {
	return f.rangeIndex().around(from, to)
}

func (f *File) rangeIndex() *rangeIndex {
	if f.ranges == nil {
		f.ranges = newRangeIndex(f.Elements())
	}
	return f.ranges
}

// ElementAt returns the innermost element around a line. For a line outside all elements it returns the chunk there,
// as an element without a name.
func (f *File) ElementAt(line int) chunk.Element {
	inner := f.ElementAround(line, line)
	if inner.Name != "" {
		return inner
	}
	span := f.SpanAt(line)
	if line < span.Start || line > span.End {
		return chunk.Element{Kind: "block", Line: line, Start: line, End: line, ChunkStart: span.Start}
	}
	return chunk.Element{Kind: span.Kind, Line: span.Start, Start: span.Start, End: span.End, ChunkStart: span.Start}
}

// ElementNamed returns the element that has a name on a line.
func (f *File) ElementNamed(name string, line int) (e chunk.Element, found bool) {
	if named := f.ElementsOn(line, name); len(named) > 0 {
		return named[0], true
	}
	return chunk.Element{}, false
}

// ElementsOn returns all the elements that have a name on a line.
func (f *File) ElementsOn(line int, name string) []chunk.Element {
	named := f.ElementsNamed(name)
	first := sort.Search(len(named), func(i int) bool { return named[i].Line >= line })
	end := sort.Search(len(named), func(i int) bool { return named[i].Line > line })
	return named[first:end]
}

// ElementsNamed returns the elements that have a name, in the order of their lines.
func (f *File) ElementsNamed(name string) []chunk.Element {
	if f.byName == nil {
		f.byName = map[string][]chunk.Element{}
		for _, e := range f.Elements() {
			f.byName[e.Name] = append(f.byName[e.Name], e)
		}
	}
	return f.byName[name]
}

// Keys returns the keys of a file of data, or the fields of a schema.
func (f *File) Keys() []chunk.Element {
	read := all.Languages().Named(f.Language).Keys
	if f.keys != nil || read == nil {
		return f.keys
	}
	f.keys = []chunk.Element{}
	for _, key := range read(f.Text(1, f.LastLine())) {
		e := chunk.Element{Kind: element.Key, Symbol: key.Path, Line: key.Line, Start: key.Line, End: key.End}
		e.Name = key.Path[strings.LastIndex(key.Path, ".")+1:]
		e.ChunkStart = f.SpanAt(key.Line).Start
		if key.IsField {
			e.Kind = element.Field
		}
		f.keys = append(f.keys, e)
	}
	return f.keys
}

// Whole returns the file as one element.
func (f *File) Whole() Element {
	whole := chunk.Element{Kind: element.WholeFile, Line: 1, Start: 1, End: f.LastLine(), ChunkStart: 1}
	whole.Name, whole.Symbol = path.Base(f.Path), path.Base(f.Path)
	return Element{Element: whole, File: f}
}

// ShownPath returns the path that answers have for the file.
func (f *File) ShownPath() string { return cmp.Or(f.Dependency.Path, f.Path) }

// PlaceOf returns the place of a whole element. Its id is that of the element's first chunk.
func (f *File) PlaceOf(e chunk.Element) api.Place {
	return api.Place{
		ID: f.SpanAt(e.ChunkStart).ID.String(), Path: f.ShownPath(), Dependency: f.Dependency.Label,
		StartLine: e.Start, EndLine: e.End,
		Language: f.Language, Kind: e.Kind, Name: e.Name, Symbol: e.Symbol,
	}
}

// Within returns the place of the innermost element around a line.
func (f *File) Within(line int) api.Place { return f.PlaceOf(f.ElementAt(line)) }

// Line returns the text of one line.
func (f *File) Line(number int) string {
	return strings.Join(f.Lines(number, number), "")
}

// Lines returns a range of lines, as far as the file has them. A line of white space between two chunks is empty.
func (f *File) Lines(from, to int) []string {
	lines := f.storedLines(from, to)
	for i, line := range lines {
		lines[i], _, _ = strings.Cut(line, "\n")
	}
	return lines
}

// Text returns a range of lines as one text, without the last line end.
func (f *File) Text(from, to int) string { return strings.Join(f.storedLines(from, to), "\n") }

// storedLines puts a range of lines together from the chunks that have them. One line of a notebook may hold many
// lines of a cell, and then has line ends in it.
func (f *File) storedLines(from, to int) []string {
	from = max(from, 1)
	if from > to {
		return nil
	}
	spans := f.SpansIn(from, to)
	if len(spans) == 0 || spans[len(spans)-1].End < to {
		to = min(to, f.LastLine())
	}
	if from > to {
		return nil
	}
	f.readTexts(spans)
	lines := make([]string, to-from+1)
	for _, span := range spans {
		text := f.texts[span.Chunk]
		if span.Closing != "" {
			text = append(text[:len(text):len(text)], strings.Split(span.Closing, "\n")[1:]...)
		}
		for number := max(from, span.Start); number <= min(to, span.End, span.Start+len(text)-1); number++ {
			lines[number-from] = text[number-span.Start]
			if number == span.End {
				lines[number-from] = strings.Join(text[number-span.Start:], "\n")
			}
		}
	}
	return lines
}

func (f *File) readTexts(spans []storage.Place) {
	var unread []num.Chunk
	for _, span := range spans {
		if f.texts[span.Chunk] == nil {
			unread = append(unread, span.Chunk)
		}
	}
	if len(unread) == 0 {
		return
	}
	for _, content := range f.view.Contents(unread) {
		f.texts[content.Chunk] = strings.Split(content.Text, "\n")
	}
}
