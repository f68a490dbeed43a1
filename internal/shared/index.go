package shared

// Inserting into an HNSW index is many times slower than the rest of a push. So
// the index covers only rows marked as indexed, which they become after the push
// is visible, and a search scans the others.

import (
	"context"
	"fmt"
)

const (
	maxIndexedDim = 4000 // pgvector's limit for halfvec
	indexBatch    = 1000
)

// Index adds what pushes have left to the keyword and HNSW indexes, unless another process is at it.
func (db *DB) Index(ctx context.Context) error {
	if db.version == 0 {
		return nil
	}
	var spaces []space
	err := db.maintain(ctx, func(tx *tx) {
		if !value[bool](tx, `SELECT pg_try_advisory_lock($1)`, lockIndexing) {
			return
		}
		const manyPages = 100
		if spaces = tx.spaces(`WHERE dim <= $1`, maxIndexedDim); value[int](tx, `SELECT gin_clean_pending_list('vidx.documents_terms')`) > manyPages {
			tx.exec(`SET LOCAL default_statistics_target = 10; ANALYZE vidx.files, vidx.versions, vidx.places, vidx.documents, vidx.chunks`)
		}
	})
	for i := 0; i < len(spaces) && err == nil; i++ {
		err = db.index(ctx, spaces[i])
	}
	return err
}

// index builds anew if that at least doubles the index, which is faster than inserting. Other pushes wait for a build.
func (db *DB) index(ctx context.Context, s space) error {
	table, name := `vidx.`+s.table(), s.table()+`_hnsw`
	var waiting, all int
	err := db.maintain(ctx, func(tx *tx) {
		waiting = value[int](tx, `SELECT count(*) FROM `+table+` WHERE NOT indexed`)
		all = max(waiting, value[int](tx, `SELECT reltuples::bigint FROM pg_class WHERE oid = $1::text::regclass`, table))
		if 2*waiting > all && waiting > indexBatch {
			tx.exec(`DROP INDEX IF EXISTS vidx.` + name)
		}
	})
	for ; waiting > 0 && err == nil; waiting -= indexBatch {
		err = db.maintain(ctx, func(tx *tx) {
			tx.exec(`UPDATE `+table+` SET indexed = true WHERE ctid = ANY(ARRAY(SELECT ctid FROM `+table+` WHERE NOT indexed LIMIT $1))`, indexBatch)
		})
	}
	if err != nil {
		return err
	}
	return db.maintain(ctx, func(tx *tx) {
		if value[bool](tx, `SELECT to_regclass($1) IS NULL`, `vidx.`+name) {
			// A parallel build needs shared memory, of which containers have little.
			tx.exec(fmt.Sprintf(`SET LOCAL default_statistics_target = 10; SET LOCAL maintenance_work_mem = '%dMB'; SET LOCAL max_parallel_maintenance_workers = 0;
				CREATE INDEX %s ON %s USING hnsw (embedding halfvec_ip_ops) WHERE indexed; ANALYZE %[3]s`, min(64+all*(2*s.dim+1000)>>20, 2048), name, table))
		}
	})
}
