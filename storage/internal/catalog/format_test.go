package catalog

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
)

// createFormat1 makes a catalog of format 1 with a function of two chunks, and returns its path.
func createFormat1(t *testing.T) string {
	t.Helper()
	const rows = `
		INSERT INTO versions VALUES (1, x'00', 'go', 1, 0);
		INSERT INTO chunks VALUES (7, 70, 1, x''), (8, 80, 1, x'');
		INSERT INTO places VALUES (1, 3, 9, 7, 'method', 'Take', 'Pool.Take', 0);
		INSERT INTO places VALUES (1, 10, 12, 8, 'method', 'Take', 'Pool.Take', 1);`
	path := filepath.Join(t.TempDir(), "catalog.db")
	db := connect(path, createMode)
	err := errors.Join(db.migrate([]string{schema + rows}), db.Close())
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFormat1GetsItsElements(t *testing.T) {
	migrated, err := Open(createFormat1(t))
	if err != nil {
		t.Fatal(err)
	}
	defer migrated.Close()
	wantFormat(t, migrated, Format())

	want := []chunk.Element{
		{Kind: "method", Name: "Take", Symbol: "Pool.Take", Line: 3, Start: 3, End: 9, ChunkStart: 3},
	}
	err = migrated.Read(func(tx ReadTx) error {
		elements := tx.Elements(1)
		defining := tx.Definitions("take").Slice()
		if !slices.Equal(elements, want) || !slices.Equal(defining, []num.Chunk{7}) || len(tx.Spans(1)) != 2 {
			t.Errorf("got the elements %+v, defined by %v", elements, defining)
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestANameThatSharesAChunkIsADefinition(t *testing.T) {
	parsed := chunk.Parse(t.Context(), "go", "package p\n\nconst Low, High = 1, 2\n")
	err := newCatalog(t).Write(func(tx WriteTx) error {
		nums := tx.AddChunks([]PackedChunk{Pack(parsed.Chunks[0], 1), Pack(parsed.Chunks[1], 1)})
		version := tx.AddVersion(chunk.FileVersion{Parsed: parsed}, nil, nums)
		if got := tx.Elements(version); !slices.Equal(got, parsed.Elements) {
			t.Errorf("got %+v, want %+v", got, parsed.Elements)
		}
		if got := tx.Definitions("high").Slice(); !slices.Equal(got, []num.Chunk{nums[parsed.Chunks[1].ID]}) {
			t.Errorf("High is defined by the chunks %v", got)
		}
		tx.pruneVersions()
		if left := tx.Elements(version); len(left) > 0 {
			t.Errorf("a pruned version has left %+v", left)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
