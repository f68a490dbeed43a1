package chunk

import "github.com/vidx/vidx/internal/code/element"

// This file turns elements into chunks. It goes down the file once, and gives each line to the innermost element that
// has it. A class with two methods thus becomes a chunk for its head, a chunk for each method, and a chunk for whatever
// stands between or after them, unless that only closes the class.

// assemble returns the chunks of a file with the given top-level elements, which have their symbols.
func assemble(f *element.File, elements []element.Element) []Chunk {
	a := assembler{file: f}
	a.addElement(element.Element{To: f.LineCount(), Line: -1, Kind: element.Block, Members: elements})
	return a.chunks
}

type assembler struct {
	file   *element.File
	next   int // This is the first line that has not been given to an element yet.
	chunks []Chunk
}

// addElement adds the chunks of an element and of its members. If two elements share a line, the first keeps it, and
// an element always keeps the line of its name.
func (a *assembler) addElement(e element.Element) {
	label := Span{Kind: e.Kind, Name: e.Name, Symbol: e.Symbol}
	for _, member := range withOwnChunks(a.file, e.Members) {
		member.From = max(member.From, e.Line+1)
		member.To = min(member.To, e.To)
		firstFreeLine := max(a.next, member.From)
		if firstFreeLine >= member.To {
			continue
		}
		a.addLines(&label, member.From)
		a.addElement(member)
	}
	a.addLines(&label, e.To)
}

// addLines makes chunks of the free lines before line end. They get the label, whose Part it advances.
func (a *assembler) addLines(label *Span, end int) {
	start := a.next
	a.next = max(a.next, end)
	if len(a.chunks) > 0 && onlyCloses(a.file, start, end) {
		a.addClosing(start, end)
		return
	}
	for from, to := range pieces(a.file, start, end) {
		c := Chunk{Span: *label, Text: a.file.Lines(from, to)}
		c.ID = IDOf(c.Text)
		c.Start = from + 1
		c.End = to
		c.Describable = isDescribable(c)
		a.chunks = append(a.chunks, c)
		if label.Kind != element.Block {
			label.Part++
		}
	}
}

// addClosing extends the span of the last chunk over a range of closing lines.
func (a *assembler) addClosing(from, to int) {
	_, to = a.file.Trim(from, to)
	last := &a.chunks[len(a.chunks)-1]
	textEnd := a.file.Starts[last.Start-1] + len(last.Text)
	last.Closing = a.file.Text[textEnd : a.file.Starts[to]-1]
	last.End = to
}

// onlyCloses reports whether a range has some text, and all of it closes blocks.
func onlyCloses(f *element.File, from, to int) bool {
	from, to = f.Trim(from, to)
	for i := from; i < to; i++ {
		if !f.IsBlank(i) && !element.IsClosingLine(f.TrimmedLine(i)) {
			return false
		}
	}
	return from < to
}

// withOwnChunks returns the elements that get chunks. It makes one element of each run that is to share a chunk.
func withOwnChunks(f *element.File, elements []element.Element) []element.Element {
	var kept []element.Element
	for _, e := range elements {
		if e.Shares {
			continue
		}
		if len(kept) > 0 && continuesRun(f, kept[len(kept)-1], e) {
			run := &kept[len(kept)-1]
			run.To = max(run.To, e.To)
			continue
		}
		kept = append(kept, e)
	}
	return kept
}

// continuesRun reports whether an element goes into the chunk of the one before it. Imports do so across blank lines.
func continuesRun(f *element.File, run, e element.Element) bool {
	if run.Kind == element.Import && e.Kind == element.Import {
		return f.AllBlank(run.To, e.From)
	}
	return run.Joins && e.Joins && e.From <= run.To
}
