// Package keywords is the inverted index: bleve's documents in bleve's segment
// files, merged as bleve's planner says.
//
// It leaves out bleve's own root file and background loops. Those lock readers
// out while anyone writes, and would be a second commit point. Here a segment is
// written once and never changes, and the catalog's list of segments is the
// generation that readers see.
//
// A document's key is the number of its chunk or file document. One key may have
// several documents with different fields, which is how a description joins a
// chunk that is already indexed.
package keywords

import (
	"errors"
	"fmt"
	"math"
	"runtime/debug"

	segment "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"

	"github.com/vidx/vidx/internal/record"
)

// Key says whose a document is. 0 is nobody's.
type Key uint32

const fileKeys = 1 << 31

// ChunkKey returns the key of a chunk.
func ChunkKey(num record.Num) Key { return Key(num) }

// FileKey returns the key of a file document.
func FileKey(num record.Num) Key { return Key(num | fileKeys) }

// Num returns the number in a key, and whether it is a file document's.
func (k Key) Num() (num record.Num, file bool) { return record.Num(k &^ fileKeys), k&fileKeys != 0 }

// Segment is an open segment file.
type Segment struct {
	Contents
	zap segment.Segment
}

// guard turns what a damaged file makes bleve do into an error.
func guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w (%v)", record.ErrDamagedKeywords, cause)
		}
	}()
	return f()
}

// Open maps a segment. contents is what the catalog keeps for it.
func Open(path string, contents []byte) (*Segment, error) {
	s := &Segment{}
	if err := s.Unmarshal(contents); err != nil {
		return nil, err
	}
	err := guard(func() (err error) {
		s.zap, err = new(zap.ZapPlugin).Open(path)
		return err
	})
	return s, err
}

// Close unmaps the file.
func (s *Segment) Close() error { return s.zap.Close() }

// Postings calls visit for each document that has a term in a field, with the
// term's count there and the field's length.
func (s *Segment) Postings(field record.Field, term string, visit func(num record.Num, count, length int)) error {
	if s.Fields[field].Docs == 0 {
		return nil
	}
	return guard(func() error {
		dictionary, err := s.zap.Dictionary(string(field))
		if err != nil {
			return errors.Join(record.ErrDamagedKeywords, err)
		}
		list, err := dictionary.PostingsList([]byte(term), nil, nil)
		if err != nil {
			return errors.Join(record.ErrDamagedKeywords, err)
		}
		keys := s.cursor()
		for postings := list.Iterator(true, true, false, nil); ; {
			p, err := postings.Next()
			if err != nil {
				return errors.Join(record.ErrDamagedKeywords, err)
			} else if p == nil {
				return nil
			}
			num, _ := keys.at(p.Number()).Num()
			norm := p.Norm() // one over the root of the length
			visit(num, int(p.Frequency()), int(math.Round(1/(norm*norm))))
		}
	})
}
