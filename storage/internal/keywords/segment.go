package keywords

import (
	"errors"
	"fmt"
	"runtime/debug"
	"syscall"

	segment "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"

	"github.com/vidx/vidx/storage/internal/damage"
)

// Segment is an open segment file.
type Segment struct {
	Contents
	file segment.Segment
}

// Open maps a segment. It takes the contents as the catalog stores them.
func Open(path string, storedContents []byte) (*Segment, error) {
	contents, err := UnmarshalContents(storedContents)
	if err != nil {
		return nil, err
	}
	s := &Segment{Contents: contents}
	err = guard(func() (err error) {
		s.file, err = openFile(path)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// openFile takes any failure for damage, unless it comes from the operating system.
func openFile(path string) (segment.Segment, error) {
	file, err := new(zap.ZapPlugin).Open(path)
	if err == nil {
		return file, nil
	}
	if errors.As(err, new(syscall.Errno)) {
		return nil, err
	}
	return nil, fmt.Errorf("%w (%w)", damage.ErrKeywords, err)
}

// Close unmaps the file.
func (s *Segment) Close() error { return s.file.Close() }

// Postings calls visit for each document that has a term in a field, with the
// term's count there and the field's length.
func (s *Segment) Postings(field Field, term string, visit func(key Key, count, length int)) error {
	if s.Fields[field].Docs == 0 {
		return nil
	}
	return guard(func() error {
		if err := s.postings(field, term, visit); err != nil {
			return errors.Join(damage.ErrKeywords, err)
		}
		return nil
	})
}

func (s *Segment) postings(field Field, term string, visit func(key Key, count, length int)) error {
	dictionary, err := s.file.Dictionary(string(field))
	if err != nil {
		return err
	}
	list, err := dictionary.PostingsList([]byte(term), nil, nil)
	if err != nil {
		return err
	}
	const withCounts, withNorms, withLocations = true, true, false
	postings := list.Iterator(withCounts, withNorms, withLocations, nil)
	keys := keyCursor{runs: s.Runs}
	for {
		posting, err := postings.Next()
		if err != nil {
			return err
		}
		if posting == nil {
			return nil
		}
		// What bleve stores as the norm is the length itself.
		length := int(posting.(*zap.Posting).NormUint64()) //nolint:forcetypeassert // what a zap segment yields
		visit(keys.at(posting.Number()), int(posting.Frequency()), length)
	}
}

// guard runs f, and returns an error if a damaged file makes bleve panic or read outside its map.
func guard(f func() error) (err error) {
	before := debug.SetPanicOnFault(true)
	defer debug.SetPanicOnFault(before)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w (%v)", damage.ErrKeywords, cause)
		}
	}()
	return f()
}
