package element

import (
	"sort"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
)

// File is a text that is addressed by line. Lines count from 0, and a range of lines includes from but not to.
type File struct {
	Text   string
	Starts []int  // This has the offset of each line, and then the offset at which a further line would start.
	Note   string // A parser sets this if it could not read the text in its usual way.

	Facts *extract.Builder // A parser adds the facts of the text to this, unless it is nil.
	// These say where the text stands in the whole file, as in extract.Code.
	WholeLine      func(int) int
	before, offset int
}

// NewFile returns a text that is a whole file.
func NewFile(text string) *File {
	starts := make([]int, 1, strings.Count(text, "\n")+2)
	offset := 0
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		offset += len(line) + 1
		starts = append(starts, offset)
	}
	return &File{Text: text, Starts: starts, WholeLine: func(i int) int { return i + 1 }}
}

// Part returns a text that stands in this one at an offset.
func (f *File) Part(text string, offset int) *File {
	firstLine := f.LineAt(offset)
	part := NewFile(text)
	part.Facts = f.Facts
	part.WholeLine = func(i int) int { return f.WholeLine(min(firstLine+i, f.LineCount()-1)) }
	part.offset = f.offset + offset
	part.before = offset - f.Starts[firstLine]
	if firstLine == 0 {
		part.before += f.before
	}
	return part
}

// Code returns the text for reading its facts.
func (f *File) Code() extract.Code {
	return extract.Code{Text: f.Text, Line: f.WholeLine, Indent: f.before, Offset: f.offset}
}

// Range returns where the bytes between two offsets of the text stand in the whole file or cell.
func (f *File) Range(start, end int) extract.Range {
	return extract.Range{Start: f.offset + start, End: f.offset + end}
}

// LineCount returns the number of lines.
func (f *File) LineCount() int {
	return len(f.Starts) - 1
}

// Lines returns the text of a range of lines, without the last newline.
func (f *File) Lines(from, to int) string {
	return f.Text[f.Starts[from] : f.Starts[to]-1]
}

// Line returns one line, without its newline.
func (f *File) Line(i int) string {
	return f.Lines(i, i+1)
}

// TrimmedLine returns one line, without white space at either end.
func (f *File) TrimmedLine(i int) string {
	return strings.TrimSpace(f.Line(i))
}

// LineAt returns the line that holds the byte at an offset.
func (f *File) LineAt(offset int) int {
	return sort.SearchInts(f.Starts, offset+1) - 1
}

// LinesOf returns the range of lines that holds the bytes between two offsets, without blank lines at its end.
func (f *File) LinesOf(start, end int) (from, to int) {
	last := f.LineCount() - 1
	from = min(f.LineAt(start), last)
	to = min(f.LineAt(max(end-1, start)), last) + 1
	for to > from+1 && f.IsBlank(to-1) {
		to--
	}
	return from, to
}

// Size returns the number of bytes in a range of lines.
func (f *File) Size(from, to int) int {
	return f.Starts[to] - f.Starts[from]
}

// IsBlank reports whether a line has only white space.
func (f *File) IsBlank(i int) bool {
	return f.TrimmedLine(i) == ""
}

// Indent returns the number of spaces and tabs that a line starts with.
func (f *File) Indent(i int) int {
	line := f.Line(i)
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// Trim returns a range without the blank lines at either end.
func (f *File) Trim(from, to int) (int, int) {
	for from < to && f.IsBlank(from) {
		from++
	}
	for from < to && f.IsBlank(to-1) {
		to--
	}
	return from, to
}

// AllBlank reports whether a range has no line with text.
func (f *File) AllBlank(from, to int) bool {
	from, to = f.Trim(from, to)
	return from >= to
}
