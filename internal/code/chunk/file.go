package chunk

import (
	"sort"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
)

// file is a text that is addressed by line. Lines count from 0, and a range of lines includes from but not to.
type file struct {
	text   string
	starts []int  // This has the offset of each line, and then the offset at which a further line would start.
	note   string // A parser sets this if it could not read the text in its usual way.

	facts *extract.Builder // A parser adds the facts of the text to this, unless it is nil.
	// These say where the text stands in the whole file, as in extract.Code.
	wholeLine func(int) int
	before    int
}

func newFile(text string) *file {
	starts := make([]int, 1, strings.Count(text, "\n")+2)
	offset := 0
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		offset += len(line) + 1
		starts = append(starts, offset)
	}
	return &file{text: text, starts: starts, wholeLine: func(i int) int { return i + 1 }}
}

// part returns a text that stands in this one at an offset.
func (f *file) part(text string, offset int) *file {
	firstLine := f.lineAt(offset)
	part := newFile(text)
	part.facts = f.facts
	part.wholeLine = func(i int) int { return f.wholeLine(min(firstLine+i, f.lineCount()-1)) }
	part.before = offset - f.starts[firstLine]
	if firstLine == 0 {
		part.before += f.before
	}
	return part
}

// code returns the text for reading its facts.
func (f *file) code() extract.Code {
	return extract.Code{Text: f.text, Line: f.wholeLine, Indent: f.before}
}

func (f *file) lineCount() int {
	return len(f.starts) - 1
}

// lines returns the text of a range of lines, without the last newline.
func (f *file) lines(from, to int) string {
	return f.text[f.starts[from] : f.starts[to]-1]
}

// line returns one line, without its newline.
func (f *file) line(i int) string {
	return f.lines(i, i+1)
}

// trimmedLine returns one line, without white space at either end.
func (f *file) trimmedLine(i int) string {
	return strings.TrimSpace(f.line(i))
}

// lineAt returns the line that holds the byte at an offset.
func (f *file) lineAt(offset int) int {
	return sort.SearchInts(f.starts, offset+1) - 1
}

// linesOf returns the range of lines that holds the bytes between two offsets, without blank lines at its end.
func (f *file) linesOf(start, end int) (from, to int) {
	last := f.lineCount() - 1
	from = min(f.lineAt(start), last)
	to = min(f.lineAt(max(end-1, start)), last) + 1
	for to > from+1 && f.isBlank(to-1) {
		to--
	}
	return from, to
}

// size returns the number of bytes in a range of lines.
func (f *file) size(from, to int) int {
	return f.starts[to] - f.starts[from]
}

func (f *file) isBlank(i int) bool {
	return f.trimmedLine(i) == ""
}

// indent returns the number of spaces and tabs that a line starts with.
func (f *file) indent(i int) int {
	line := f.line(i)
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// trim returns a range without the blank lines at either end.
func (f *file) trim(from, to int) (int, int) {
	for from < to && f.isBlank(from) {
		from++
	}
	for from < to && f.isBlank(to-1) {
		to--
	}
	return from, to
}

// allBlank reports whether a range has no line with text.
func (f *file) allBlank(from, to int) bool {
	from, to = f.trim(from, to)
	return from >= to
}
