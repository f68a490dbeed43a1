package query

import (
	"context"
	"strings"

	"github.com/vidx/vidx/internal/code/outline"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/internal/tree/workspace"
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

// SkippedError is the reason for which a file is not read, even though the user has named it.
type SkippedError string

func (e SkippedError) Error() string { return string(e) }

// ReadSkipped reads a file that the index skips for some reason, and that the user has named. The commit is empty for
// the working tree.
func ReadSkipped(ctx context.Context, w *workspace.Workspace, commit, path, reason string) (scan.File, error) {
	if !source.IsBulk(reason) {
		return scan.File{}, SkippedError(reason)
	}
	file, err := scan.ReadNamed(ctx, w, commit, path)
	if err == nil && !file.Indexed {
		err = SkippedError(file.Note)
	}
	return file, err
}
