// Package storage keeps an index on disk: the catalog, the vector files, the
// graph and the keyword segments. docs/storage.md gives the format.
//
// A Reader can only read, through a View of the catalog or a Snapshot that can
// also search. A Store is a Reader that can write.
//
// Every write has the same order: write and flush the new files, name them in
// one catalog transaction, and then unlink what they replaced. So a reader sees
// one whole state, and a crash leaves at worst files that nothing names.
//
// A Store can be opened only from inside vidx, so nothing here is promised to other programs.
package storage

import (
	"context"
	"errors"
	"os"
	"sync"

	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/storage/internal/catalog"
)

// The contents of an index folder.
const (
	catalogFile = "catalog.db"
	keywordDir  = "bleve"
	vectorDir   = "vectors"
	graphDir    = "graph"
)

// Store is an open index. It is safe for concurrent use, and each method says which lock its caller holds.
type Store struct {
	*Reader
	appending sync.Mutex // It is held while rows are added to a vector file.
}

// Format returns the version of the stored format that this vidx writes.
func Format() int { return catalog.Format() }

// Open opens an index. If its files cannot be written, it is opened for reading, and writes fail.
func Open(dir indexdir.Dir) (*Store, error) {
	if _, err := os.Stat(dir.Path(catalogFile)); err == nil {
		if err := dir.Claim(); err != nil {
			return nil, err
		}
	}
	db, err := catalog.Open(dir.Path(catalogFile))
	if err != nil {
		return nil, err
	}
	return &Store{Reader: &Reader{dir: dir, db: db}}, nil
}

// Create opens an index, after making an empty one if there is none.
func Create(ctx context.Context, dir indexdir.Dir) (*Store, error) {
	s, err := Open(dir)
	if !errors.Is(err, ErrNoIndex) {
		return s, err
	}
	if err := os.MkdirAll(dir.Path(), 0o777); err != nil {
		return nil, err
	}
	if err := dir.Claim(); err != nil {
		return nil, err
	}
	unlock, err := lock.Brief.Wait(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer unlock()

	// Another process may have made it while this one waited.
	s, err = Open(dir)
	if !errors.Is(err, ErrNoIndex) {
		return s, err
	}
	if err := createEmpty(dir); err != nil {
		return nil, err
	}
	return Open(dir)
}

func createEmpty(dir indexdir.Dir) error {
	// Outside a repository the index lies among the user's files, which may become a repository.
	if err := os.WriteFile(dir.Path(".gitignore"), []byte("*\n"), 0o666); err != nil {
		return err
	}
	if err := catalog.Create(dir.Path(catalogFile)); err != nil {
		return err
	}
	return flush(dir.Path())
}

// Close releases the catalog. The Store's Reader cannot be used afterwards either.
func (s *Store) Close() error { return s.db.Close() }

// write runs f in one transaction, for an f that can fail only through the transaction.
func (s *Store) write(f func(catalog.WriteTx)) error {
	return s.db.Write(func(tx catalog.WriteTx) error {
		f(tx)
		return nil
	})
}
