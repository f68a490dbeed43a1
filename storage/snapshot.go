package storage

import (
	"errors"
	"io"
	"slices"

	"github.com/vidx/vidx/internal/disk/mapped"
	"github.com/vidx/vidx/storage/internal/catalog"
	"github.com/vidx/vidx/storage/internal/graph"
	"github.com/vidx/vidx/storage/internal/keywords"
	"github.com/vidx/vidx/storage/internal/vectors"
)

// Snapshot is a View that can also search. It holds open the files that its
// state names, so no writer can take them away. Its vectors are those of the model in use.
type Snapshot struct {
	View
	tx          catalog.ReadTx
	keywords    []*keywords.Segment
	keywordsErr error // It says why a keyword segment could not be opened.
	vectorFiles []openVectorFile

	opened []io.Closer
	missed []string // These are the files that could not be opened.
}

// openVectorFile is a vector file with its rows, and the usable segments of its graph.
type openVectorFile struct {
	catalog.VectorFile
	rows  *vectors.Rows
	graph []openGraphSegment
}

type openGraphSegment struct {
	graph.Span
	data mapped.File
}

var errStaleState = errors.New("a file was replaced before it could be opened")

// Snapshot runs f on the present state.
func (r *Reader) Snapshot(f func(*Snapshot) error) error {
	// A file that cannot be opened has usually been replaced since the state was
	// read, so the next state is tried. If the same files are missing from that
	// one too, they are damaged, and the snapshot does without them.
	var missedBefore []string
	for {
		err := r.readState(func(files *Reader, tx catalog.ReadTx) error {
			s := files.openSnapshot(tx)
			defer s.close()
			if len(s.missed) > 0 && !slices.Equal(s.missed, missedBefore) {
				missedBefore = s.missed
				return errStaleState
			}
			return f(s)
		})
		if !errors.Is(err, errStaleState) {
			return err
		}
	}
}

func (r *Reader) openSnapshot(tx catalog.ReadTx) *Snapshot {
	s := &Snapshot{View: tx.View, tx: tx}
	for _, segment := range tx.KeywordSegments() {
		s.addKeywordSegment(r, segment)
	}
	for _, file := range tx.VectorFiles(tx.Model()) {
		s.addVectorFile(r, file)
	}
	return s
}

func (s *Snapshot) addKeywordSegment(r *Reader, segment catalog.Segment) {
	opened, err := r.openKeywords(segment, false)
	if err != nil {
		s.keywordsErr = err
		s.missed = append(s.missed, segment.Name)
		return
	}
	s.opened = append(s.opened, opened)
	s.keywords = append(s.keywords, opened)
}

func (s *Snapshot) addVectorFile(r *Reader, file catalog.VectorFile) {
	rows, err := r.openRows(file)
	if err != nil {
		s.missed = append(s.missed, file.Name)
		return
	}
	s.opened = append(s.opened, rows)

	opened := openVectorFile{VectorFile: file, rows: rows}
	for _, segment := range s.tx.GraphSegments(file.ID) {
		data, err := mapped.Open(r.dir.Path(segment.Name))
		if err != nil {
			s.missed = append(s.missed, segment.Name)
			continue
		}
		s.opened = append(s.opened, data)

		span := spanOf(segment)
		hasItsRows := int(span.End()) <= rows.Len()
		if !hasItsRows || !r.intact(segment, false) {
			s.missed = append(s.missed, segment.Name)
			continue
		}
		opened.graph = append(opened.graph, openGraphSegment{Span: span, data: data})
	}
	s.vectorFiles = append(s.vectorFiles, opened)
}

func (s *Snapshot) close() {
	for _, file := range s.opened {
		_ = file.Close() // It was only read.
	}
}
