package scan

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/notebook"
	"github.com/vidx/vidx/internal/tree/source"
)

// File is a suspect that has been read.
type File struct {
	Path     string
	Stamp    int64 // It is 0 if the next scan must read the file again.
	Language string
	Note     string // It says why the file is skipped, or what is odd about it.
	Text     string // It is empty unless the file is Indexed.
	Indexed  bool
	Gone     bool // The file has disappeared since the scan.
}

// Key returns the file version of a file that is indexed.
func (f File) Key() chunk.VersionKey {
	return chunk.VersionKey{Digest: chunk.Sum(f.Text), Language: f.Language, Chunker: chunk.Version}
}

// Read judges a suspect, and returns its text unless it is skipped. It is safe for concurrent use.
func (r *Result) Read(s Suspect) File {
	file := File{Path: s.Path, Stamp: s.stamp}
	if s.racy {
		file.Stamp = noStamp
	}
	file.Note = r.reasonNotToRead(s)
	if file.Note != "" {
		return file
	}

	// One byte more than the limit shows whether the file has grown past it since the scan.
	data, err := r.tree.read(s.entry, r.readLimit(s.Path)+1)
	if err != nil {
		return unreadable(s.Path, err)
	}
	return r.judge(file, data, s.charset)
}

// judge completes a file, given its content.
func (r *Result) judge(file File, data []byte, charset string) File {
	size := len(data)
	if notebook.IsPath(file.Path) {
		data, size = notebook.DropOutputs(data)
	}
	text, decodingNote := source.Decode(data, charset)
	file.Note = r.reasonNotToIndex(file.Path, int64(size), text)
	if file.Note != "" {
		return file
	}

	file.Indexed = true
	file.Text = text
	file.Language = chunk.Language(file.Path, text)
	file.Note = decodingNote
	return file
}

func (r *Result) reasonNotToRead(s Suspect) string {
	if s.skip != "" {
		return s.skip
	}
	if s.size > r.readLimit(s.Path) {
		return source.TooLarge
	}
	return ""
}

// readLimit returns the size of the largest file that is read. The outputs in a notebook do not count towards
// vidx.maxFileSize, so only memory limits it.
func (r *Result) readLimit(path string) int64 {
	const largestNotebook = 1 << 30
	if notebook.IsPath(path) {
		return max(largestNotebook, r.workspace.Settings.MaxFileSize)
	}
	return r.workspace.Settings.MaxFileSize
}

func (r *Result) reasonNotToIndex(path string, size int64, text string) string {
	if size > r.workspace.Settings.MaxFileSize {
		return source.TooLarge
	}
	reason := source.SkipText(path, text)
	switch {
	case reason == source.Binary:
		return reason
	case source.IsSecretText(path, text) && !r.isDeclaredNotSecret(path):
		return source.Secret
	case reason == source.Generated && r.workspace.Settings.IncludeGenerated:
		return ""
	default:
		return reason
	}
}

// isDeclaredNotSecret reports whether vidx.notSecret names a file, or a folder above it.
func (r *Result) isDeclaredNotSecret(file string) bool {
	patterns := r.workspace.Settings.NotSecret
	matchesAsGlob := func(pattern string) bool {
		matched, _ := doublestar.Match(pattern+"/**", file) // A broken glob matches nothing.
		return matched && strings.ContainsAny(pattern, "*?")
	}
	return within(file, patterns) || slices.ContainsFunc(patterns, matchesAsGlob)
}

// unreadable describes a file that could not be read. It gets no stamp, so the next scan tries
// again. That matters because another user may be able to read the file although it has not changed.
func unreadable(path string, err error) File {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // The note is shown beside the path, so it need not repeat it.
	}
	return File{
		Path:  path,
		Stamp: noStamp,
		Note:  fmt.Sprintf("%s: %v", source.Unreadable, err),
		Gone:  errors.Is(err, fs.ErrNotExist),
	}
}
