package storage

import (
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/storage/internal/catalog"
	"github.com/vidx/vidx/storage/internal/keywords"
)

// Reader is a handle on an index that cannot write. It takes no lock, never
// waits for a writer, and is safe for concurrent use.
type Reader struct {
	dir indexdir.Dir
	db  *catalog.DB
	// change is nil unless the reader is from With.
	change func(Draft) error
	// inMemory has the keyword segments of a draft, by name. It is nil unless the reader is that of a draft.
	inMemory map[string]*keywords.Builder
}

// View is one state of the catalog, for one goroutine. None of its methods
// writes. After a failure they return zero values, and the call that made the
// view returns the error. "go doc ./storage/internal/catalog View" lists them.
type View = catalog.View

// View runs f on the present state.
func (r *Reader) View(f func(View) error) error {
	return r.readState(func(_ *Reader, tx catalog.ReadTx) error { return f(tx.View) })
}

// Get returns what f reads from the present state.
func Get[T any](r *Reader, f func(View) T) (T, error) {
	return read(r, func(tx catalog.ReadTx) T { return f(tx.View) })
}

// read is Get for this package, which also needs to know which files the index consists of.
func read[T any](r *Reader, f func(catalog.ReadTx) T) (T, error) {
	var result T
	err := r.readState(func(_ *Reader, tx catalog.ReadTx) error {
		result = f(tx)
		return nil
	})
	return result, err
}
