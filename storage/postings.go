package storage

// This file is what a snapshot offers to keyword search.

import (
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/storage/internal/keywords"
)

// ChunkPostings calls visit for each chunk that has a term in a field, with the
// term's count there and the field's length. Chunks that are not live are among
// them, and so may be the number 0, which is no chunk's.
//
// If a segment is damaged, it still visits the others, and then returns ErrDamagedKeywords.
func (s *Snapshot) ChunkPostings(field ChunkField, term string, visit func(c num.Chunk, count, length int)) error {
	return s.postings(keywords.Field(field), term, func(key keywords.Key, count, length int) {
		visit(key.Chunk(), count, length)
	})
}

// ChunksHaving returns the chunks, live or not, whose code has a term.
func (s *Snapshot) ChunksHaving(term string) ([]num.Chunk, error) {
	var chunks []num.Chunk
	err := s.ChunkPostings(FieldCode, term, func(c num.Chunk, _, _ int) { chunks = append(chunks, c) })
	return chunks, err
}

// DocPostings is ChunkPostings for file documents.
func (s *Snapshot) DocPostings(field DocField, term string, visit func(d num.Doc, count, length int)) error {
	return s.postings(keywords.Field(field), term, func(key keywords.Key, count, length int) {
		visit(key.Doc(), count, length)
	})
}

func (s *Snapshot) postings(field keywords.Field, term string, visit func(key keywords.Key, count, length int)) error {
	for _, segment := range s.keywords {
		if err := segment.Postings(field, term, visit); err != nil {
			return err
		}
	}
	return s.keywordsErr
}
