package chunk

import (
	"cmp"
	"path"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
)

// Span says where a chunk stands in a file version, and what it is part of.
type Span struct {
	ID                 ID
	Start, End         int // Lines count from 1, and both are included.
	Kind, Name, Symbol string
	Part               int // It is 0 for an element's first chunk, then 1, 2 and so on.
	// Closing has the lines at the end of the span that only close what is around the chunk, such as the "}" of a class
	// after its last method. Each comes after a newline. They are not in the chunk's text, so that the method has the
	// same id wherever it stands.
	Closing string
}

// Chunk is a span with its text.
type Chunk struct {
	Span
	Text        string
	Describable bool // It is long enough to be worth a model's description.
}

// Element is something that a file version declares by name, or a section. It may consist of several chunks and have
// other elements inside it, or it may be one of several that share a chunk.
type Element struct {
	Kind, Name, Symbol string
	Line               int // Its name stands on this line.
	Start, End         int // These are its first and its last line, with its doc comment and its members.
	// ChunkStart is the first line of the element's first chunk or, if it has none, of the chunk that holds its name.
	ChunkStart int
}

// Parsed is what a text consists of.
type Parsed struct {
	Chunks   []Chunk   // They are in the order of their lines.
	Elements []Element // They are in the order of the lines of their names.
	Note     string    // It tells the user if the text could not be read in the usual way.
	// Facts is an encoded facts.File. It is nil if it was not asked for, or if the text has no parser that gives one.
	Facts []byte
}

// VersionKey identifies a file version: a text, read as one language by one version of this package.
type VersionKey struct {
	Digest   Digest
	Language string
	Chunker  int
}

// FileVersion is a file version with its chunks and its elements.
type FileVersion struct {
	VersionKey
	Parsed
}

// In returns the element as it is called in a file. Only one that has no name in its text depends on that.
func (e Element) In(file string) Element {
	if e.Name != element.Unnamed {
		return e
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(path.Base(file), "."), ".")
	if folder := path.Dir(file); name == "index" && folder != "." {
		name = path.Base(folder)
	}
	if e.Kind == element.Component {
		name = element.TagName(name)
	}
	e.Name = cmp.Or(name, e.Name)
	e.Symbol = e.Name
	return e
}
