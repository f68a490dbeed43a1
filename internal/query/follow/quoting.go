package follow

// This file says whether a word stands in a string or a comment.

import (
	"sort"
	"strings"

	"github.com/vidx/vidx/internal/code/lang/all"
	"github.com/vidx/vidx/internal/code/literal"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/storage"
)

// quoting reads no more of a file than it needs. That is nearly always the chunk of the word.
type quoting struct {
	file         *query.File
	comments     []string
	chunk, whole quotedLines
}

// quotedLines is the strings and the comments of some lines.
type quotedLines struct {
	first  int
	starts []int // This has the offset of each line.
	parts  []literal.Part
}

func newQuoting(file *query.File) *quoting {
	return &quoting{file: file, comments: all.Languages().Named(file.Language).Comments}
}

func (q *quoting) at(place storage.Place, at word) (inString, inComment bool) {
	if q.chunk.first != place.Start {
		q.chunk = q.read(place.Start, place.End)
	}
	inString, inComment = q.chunk.at(at)
	if inString || inComment || place.Part == 0 {
		return inString, inComment
	}
	// A later piece of an element may start inside a long string or comment.
	if q.whole.first == 0 {
		q.whole = q.read(1, q.file.LastLine())
	}
	return q.whole.at(at)
}

func (q *quoting) read(from, to int) quotedLines {
	lines := q.file.Lines(from, to)
	read := quotedLines{first: from, starts: []int{0}, parts: literal.Parts(strings.Join(lines, "\n"), q.comments)}
	for i, line := range lines {
		read.starts = append(read.starts, read.starts[i]+len(line)+1)
	}
	return read
}

func (l quotedLines) at(at word) (inString, inComment bool) {
	offset := l.starts[min(at.line-l.first, len(l.starts)-1)] + at.column - 1
	i := sort.Search(len(l.parts), func(i int) bool { return l.parts[i].End > offset })
	isInside := i < len(l.parts) && l.parts[i].Start <= offset
	return isInside && !l.parts[i].IsComment, isInside && l.parts[i].IsComment
}
