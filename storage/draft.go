package storage

// This file lets a reader see changes that cannot be written to the index.

import (
	"strconv"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/storage/internal/catalog"
	"github.com/vidx/vidx/storage/internal/keywords"
)

// Draft is an index whose changes stay in memory. Its methods are those of a Store, but it is for one goroutine, and
// needs no lock and no right to write.
type Draft interface {
	View(func(View) error) error
	AddVersions([]chunk.FileVersion) ([]num.Version, error)
	Publish(Update) (retired int, err error)
}

// With returns a reader that sees what change does to a draft of the index. Each view and each snapshot has a new
// draft of the state that is then the latest, so change should have done its slow work beforehand.
func (r *Reader) With(change func(Draft) error) *Reader {
	both := func(draft Draft) error {
		if r.change != nil {
			if err := r.change(draft); err != nil {
				return err
			}
		}
		return change(draft)
	}
	return &Reader{dir: r.dir, db: r.db, change: both}
}

// readState runs f on the present state, with the reader that can open that state's keyword segments.
func (r *Reader) readState(f func(*Reader, catalog.ReadTx) error) error {
	if r.change == nil {
		return r.db.Read(func(tx catalog.ReadTx) error { return f(r, tx) })
	}
	return r.db.Draft(func(db *catalog.DB) error {
		draft := &Reader{dir: r.dir, db: db, inMemory: map[string]*keywords.Builder{}}
		if err := r.change(&Store{Reader: draft}); err != nil {
			return err
		}
		return draft.readState(f)
	})
}

// keepInMemory is writeSegment for the keyword documents of a draft.
func (r *Reader) keepInMemory(b *keywords.Builder) catalog.Segment {
	name := "memory/" + strconv.Itoa(len(r.inMemory))
	r.inMemory[name] = b
	return catalog.Segment{Name: name}
}
