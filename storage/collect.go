package storage

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/vidx/vidx/internal/record"
	"github.com/vidx/vidx/storage/internal/catalog"
	"github.com/vidx/vidx/storage/internal/keywords"
	"github.com/vidx/vidx/storage/internal/vectors"
)

// WorthCollecting reports whether enough has expired to repay the work of Collect.
func (v View) WorthCollecting(before time.Time) bool {
	current := v.Model().Identity
	return v.WorthPruning(before) || len(v.expiredCommits(before)) > 0 ||
		slices.ContainsFunc(v.AllSpaces(), func(sp catalog.Space) bool { return sp.Identity != current && !sp.Used.After(before) })
}

func (v View) expiredCommits(before time.Time) []record.Checkout {
	return slices.DeleteFunc(v.Checkouts(), func(c record.Checkout) bool {
		return !strings.HasPrefix(c.Key, record.RevPrefix) || c.Used.After(before)
	})
}

// Collect removes what has expired, and rewrites the files of which a tenth or
// more is dead. A rewritten vector file has no graph until Maintain builds one.
// The caller holds both locks.
func (s *Store) Collect(ctx context.Context, e record.Expiry) (pruned record.Pruned, err error) {
	var spaces []catalog.Space
	err = s.write(func(tx *catalog.Tx) {
		for _, c := range (View{tx}).expiredCommits(e.Before) {
			tx.DropCheckout(c.Key, c.Used)
		}
		pruned, spaces = tx.Prune(e.Before), tx.AllSpaces()
	})
	if err != nil {
		return pruned, err
	}
	wasteful := func(dead, all int) bool { return dead > 0 && (e.All || 10*dead >= all) }
	for _, sp := range spaces {
		if wasteful(sp.Rows-int(sp.Chunks.GetCardinality()), sp.Rows) {
			if err := s.compactVectors(ctx, sp); err != nil {
				return pruned, err
			}
		}
	}
	if err := s.compactKeywords(ctx, wasteful); err != nil {
		return pruned, err
	}
	if err := s.sweep(); err != nil {
		return pruned, err
	}
	if sparse, err := Get(s, View.Sparse); err != nil || !sparse && !e.All {
		return pruned, err
	}
	return pruned, s.db.Vacuum()
}

// compactVectors copies the sound rows that count to a new file.
func (s *Store) compactVectors(ctx context.Context, old catalog.Space) error {
	named, err := Get(s, func(v View) *record.Set { return v.Rows(old.ID, old.Chunks.ToArray()) })
	if err != nil {
		return err
	}
	rows, err := vectors.Open(s.at.Path(old.File), old.Dim, old.Rows)
	if err != nil {
		return err
	}
	defer rows.Close()
	fresh := catalog.Space{Identity: old.Identity, Subject: old.Subject, Dim: old.Dim, Chunks: new(record.Set)}
	if fresh.File, err = s.newVectorFile(fresh); err != nil {
		return err
	}
	var order []record.Num
	for numbers := range slices.Chunk(slices.DeleteFunc(named.ToArray(), func(row uint32) bool { return !rows.Sound(row) }), rowBatch) {
		if err := ctx.Err(); err != nil {
			return err
		}
		batch := make([]record.Vector, len(numbers))
		for i, row := range numbers {
			batch[i] = rows.Vector(row)
		}
		chunks, err := s.appendRows(&fresh, batch)
		if err != nil {
			s.unlink([]catalog.Segment{{File: fresh.File}})
			return err
		}
		order = append(order, chunks...)
		rows.Release()
	}
	fresh.Used = old.Used
	return s.write(func(tx *catalog.Tx) {
		if tx.DropSpace(old.ID); fresh.Rows > 0 {
			tx.NameRows(tx.PutSpace(fresh), 0, order)
		}
	})
}

func (s *Store) compactKeywords(ctx context.Context, wasteful func(dead, all int) bool) error {
	var held func(keywords.Key) bool
	segments, err := Get(s, func(v View) []catalog.Segment {
		chunks, docs := v.AllChunks(), v.AllDocs()
		held = func(key keywords.Key) bool {
			num, file := key.Num()
			return file && docs.Contains(num) || !file && chunks.Contains(num)
		}
		return v.Segments(catalog.Keywords)
	})
	for _, seg := range segments {
		var contents keywords.Contents
		if err == nil {
			err = contents.Unmarshal(seg.Contents)
		}
		dead := 0
		for _, key := range contents.Keys() {
			if !held(key) {
				dead++
			}
		}
		if wasteful(dead, seg.Count) {
			err = s.merge(ctx, []catalog.Segment{seg}, held)
		}
	}
	return err
}
