package indexing_test

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
)

func open(t *testing.T, dir string) *indexing.Index {
	t.Helper()
	index, err := indexing.Open(t.Context(), dir, indexing.Options{Settings: map[string]string{"model": "none"}})
	check(t, err)
	return index
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// overwrite replaces bytes of a file, and leaves its size as it is.
func overwrite(t *testing.T, path string, at int64, data []byte) {
	t.Helper()
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	check(t, err)
	_, err = f.WriteAt(data, at)
	check(t, errors.Join(err, f.Close()))
}

func TestErrorsTellTheStatesOfAnIndexApart(t *testing.T) {
	const userVersionOffset = 60 // SQLite's file header has the format version here.
	for name, c := range map[string]struct {
		spoil func(t *testing.T, indexDir string)
		want  error
	}{
		"no index": {func(t *testing.T, dir string) { check(t, os.RemoveAll(dir)) }, indexing.ErrNoIndex},
		"damaged catalog": {func(t *testing.T, dir string) {
			overwrite(t, filepath.Join(dir, "catalog.db"), 0, []byte("this is no database"))
		}, indexing.ErrDamaged},
		"damaged keywords": {func(t *testing.T, dir string) {
			check(t, os.RemoveAll(filepath.Join(dir, "bleve")))
		}, indexing.ErrDamaged},
		"too new": {func(t *testing.T, dir string) {
			overwrite(t, filepath.Join(dir, "catalog.db"), userVersionOffset, binary.BigEndian.AppendUint32(nil, 999))
		}, indexing.ErrTooNew},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			check(t, os.WriteFile(filepath.Join(dir, "a.txt"), []byte("idle connections\n"), 0o666))
			index := open(t, dir)
			_, err := index.Sync(t.Context(), api.SyncOptions{})
			check(t, errors.Join(err, index.Close()))
			c.spoil(t, index.Dir())

			index = open(t, dir)
			defer index.Close()
			_, err = index.Search(t.Context(), "idle", api.SearchOptions{Scope: api.Scope{NoSync: true}})
			for _, kind := range []error{indexing.ErrNoIndex, indexing.ErrDamaged, indexing.ErrTooNew} {
				if errors.Is(err, kind) != errors.Is(c.want, kind) {
					t.Errorf("errors.Is(%q, %q) is %v", err, kind, errors.Is(err, kind))
				}
			}
		})
	}
}
