package cache

import (
	"bytes"
	"database/sql"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/tree/settings"
)

func newVectors(t *testing.T, limit int64) Vectors {
	t.Helper()
	c := New(limit)
	c.dir = t.TempDir()
	return c.Of(embed.Model{Identity: "test"}, settings.Settings{})
}

// numbered returns a vector for each chunk from one id up to another.
func numbered(from, to chunk.ID) map[Key][]float32 {
	vectors := map[Key][]float32{}
	for id := from; id < to; id++ {
		values := make([]float32, 384)
		for i := range values {
			values[i] = float32((int(id) + 1) * (i + 1) % 251)
		}
		vectors[CodeKey(id)] = values
	}
	return vectors
}

func keysOf(vectors map[Key][]float32) []Key { return slices.Collect(maps.Keys(vectors)) }

func TestUsedVectorsOutliveUnusedOnes(t *testing.T) {
	const limit = 500_000 // This is room for about a thousand.
	v := newVectors(t, limit)
	used, unused := numbered(0, 50), numbered(50, 100)
	v.Put(used)
	v.Put(unused)
	for first := chunk.ID(100); first < 3000; first += 100 {
		v.Put(numbered(first, first+100))
		if got := len(v.Get(keysOf(used))); got != len(used) {
			t.Fatalf("after %d others, %d of the used vectors are left", first, got)
		}
		if size := v.cache.Size(); size > limit {
			t.Fatalf("the cache takes %d bytes", size)
		}
	}
	if left := len(v.Has(keysOf(unused))); left > 0 {
		t.Errorf("%d unused vectors are left", left)
	}
}

func TestEraseLeavesNothingInTheFile(t *testing.T) {
	v := newVectors(t, 1e9)
	all := numbered(0, 200)
	v.Put(all)
	inFile := func(id chunk.ID) bool {
		file, err := os.ReadFile(v.cache.path())
		if err != nil {
			t.Fatal(err)
		}
		return bytes.Contains(file, v.encode(CodeKey(id), all[CodeKey(id)]))
	}
	erasures := []Erasure{{Chunks: []chunk.ID{7}}, {Identity: "other", Chunks: []chunk.ID{8}}}
	if err := v.cache.Erase(erasures); err != nil {
		t.Fatal(err)
	}
	if inFile(7) || !inFile(8) {
		t.Errorf("the file has the erased vector: %v, and the other: %v", inFile(7), inFile(8))
	}
}

func TestRowUnderAnotherKeyIsNotBelieved(t *testing.T) {
	v := newVectors(t, 1e9)
	v.Put(numbered(1, 2))
	err := v.cache.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE vectors SET chunk = 2, text = 2`)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if found := v.Get([]Key{CodeKey(2)}); len(found) > 0 {
		t.Error("a text got the vector of another")
	}
}

func TestLockedCacheIsLeftAlone(t *testing.T) {
	v := newVectors(t, 1e9)
	v.Put(numbered(0, 1))
	hurried := v.cache.Hurried().Of(embed.Model{Identity: "test"}, settings.Settings{})
	err := v.cache.write(func(*sql.Tx) error {
		hurried.Put(numbered(1, 2))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	hurried.Put(numbered(2, 3))
	if got := len(v.Has(keysOf(numbered(0, 3)))); got != 1 {
		t.Errorf("the cache has %d vectors, want only the one from before the lock", got)
	}
}

func TestFolderWithOtherFilesIsLeftAsItIs(t *testing.T) {
	for _, name := range []string{".gitignore", "notes"} {
		v := newVectors(t, 1e9)
		path := filepath.Join(v.cache.dir, name)
		if err := errors.Join(os.Chmod(v.cache.dir, 0o755), os.WriteFile(path, []byte("mine"), 0o666)); err != nil {
			t.Fatal(err)
		}
		v.Put(numbered(0, 1))
		if len(v.Has(keysOf(numbered(0, 1)))) != 1 {
			t.Errorf("beside %s, the cache does not work", name)
		}
		if got, _ := os.ReadFile(path); string(got) != "mine" {
			t.Errorf("%s has %q", name, got)
		}
		if entries, _ := os.ReadDir(v.cache.dir); len(entries) != 2 {
			t.Errorf("beside %s, the folder has %v", name, entries)
		}
		for path, want := range map[string]os.FileMode{v.cache.dir: 0o755, v.cache.path(): 0o600} {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
				t.Errorf("beside %s, %s has lost the mode %v", name, path, want)
			}
		}
	}
}
