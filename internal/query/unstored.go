package query

import (
	"strings"

	"github.com/vidx/vidx/internal/code/outline"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/storage"
)

// UnstoredFile returns a file that the index need not have, such as one of an old commit.
func UnstoredFile(path, language string, o *outline.Outline) *File {
	f := OpenFile(storage.View{}, storage.File{Path: path, Language: language})
	f.setElements(o.Declared())
	f.spans = make([]storage.Place, len(o.Spans()))
	for i, span := range o.Spans() {
		number := num.Chunk(i + 1)
		f.spans[i] = storage.Place{Span: span, Chunk: number, Path: path, Language: language}
		f.texts[number] = strings.Split(o.Text(span.Start, span.End-strings.Count(span.Closing, "\n")), "\n")
	}
	return f
}
