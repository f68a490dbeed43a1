package storage

// This file says what keyword documents consist of, and writes and opens their segments.

import (
	"fmt"
	"path"
	"strings"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/storage/internal/catalog"
	"github.com/vidx/vidx/storage/internal/keywords"
)

// ChunkField is a part of a chunk's keyword document.
type ChunkField string

// The fields of a chunk. Their values are stored.
const (
	FieldCode        ChunkField = "code"
	FieldDescription ChunkField = "description"
)

// DocField is a part of a file document's keyword document.
type DocField string

// The fields of a file document. Their values are stored.
const (
	FieldName    DocField = "name"    // This is the file's name without its extension.
	FieldFolder  DocField = "folder"  // This is its folder and its language.
	FieldSymbols DocField = "symbols" // These are the names of its elements.
	FieldSummary DocField = "summary"
)

// segmentDocs bounds the documents of a new segment, because it is built in memory.
const segmentDocs = 4096

func inField[F ChunkField | DocField](field F, text string) keywords.Text {
	return keywords.Text{Field: keywords.Field(field), Text: text}
}

// keywordsOfChunks returns a document for each chunk, with its text and its description.
func keywordsOfChunks(contents []Content) *keywords.Builder {
	var b keywords.Builder
	for _, c := range contents {
		b.Add(inField(FieldCode, c.Text), inField(FieldDescription, c.Description))
		b.AddKey(keywords.ChunkKey(c.Chunk))
	}
	return &b
}

// keywordsOfDescriptions returns a document for each description. It joins the one that the chunk has already.
func keywordsOfDescriptions(contents []Content) *keywords.Builder {
	var b keywords.Builder
	for _, c := range contents {
		b.Add(inField(FieldDescription, c.Description))
		b.AddKey(keywords.ChunkKey(c.Chunk))
	}
	return &b
}

// keywordsOfDocs returns a keyword document for each file document.
func keywordsOfDocs(docs []Doc) *keywords.Builder {
	var b keywords.Builder
	for _, doc := range docs {
		folder, name := path.Split(doc.Path)
		b.Add(
			inField(FieldName, strings.TrimSuffix(name, path.Ext(name))),
			inField(FieldFolder, folder+" "+doc.Language),
			inField(FieldSymbols, doc.Symbols),
			inField(FieldSummary, doc.Summary),
		)
		b.AddKey(keywords.DocKey(doc.Num))
	}
	return &b
}

// writeKeywords writes documents to a new segment, which is then ready to be named.
func (s *Store) writeKeywords(b *keywords.Builder) (catalog.Segment, error) {
	if s.inMemory != nil {
		return s.keepInMemory(b), nil
	}
	segment, err := s.writeSegment(keywordDir, ".zap", b.Write)
	if err != nil {
		return catalog.Segment{}, err
	}
	segment.Count = b.Len()
	segment.Contents = b.Marshal()
	return segment, nil
}

// addKeywords writes documents, if there are any, to a new segment and names it in a transaction.
func (s *Store) addKeywords(tx catalog.WriteTx, b *keywords.Builder) error {
	if b.Len() == 0 {
		return nil
	}
	segment, err := s.writeKeywords(b)
	if err != nil {
		return err
	}
	tx.AddSegments(segment)
	return nil
}

func (r *Reader) openKeywords(segment catalog.Segment, thorough bool) (*keywords.Segment, error) {
	if documents := r.inMemory[segment.Name]; documents != nil {
		return documents.Open()
	}
	if !r.intact(segment, thorough) {
		return nil, fmt.Errorf("%s: %w", segment.Name, ErrDamagedKeywords)
	}
	return keywords.Open(r.dir.Path(segment.Name), segment.Contents)
}

// keySet is a set of the keys of keyword documents.
type keySet struct {
	chunks *num.ChunkSet
	docs   *num.DocSet
}

// storedKeys returns the keys of all the chunks and file documents that the catalog holds.
func storedKeys(tx catalog.ReadTx) keySet { return keySet{chunks: tx.AllChunks(), docs: tx.AllDocs()} }

func (s keySet) len() int { return s.chunks.Len() + s.docs.Len() }

func (s keySet) contains(key keywords.Key) bool {
	if key.IsDoc() {
		return s.docs.Contains(key.Doc())
	}
	return s.chunks.Contains(key.Chunk())
}

func (s keySet) remove(key keywords.Key) {
	if key.IsDoc() {
		s.docs.Remove(key.Doc())
	} else {
		s.chunks.Remove(key.Chunk())
	}
}
