package shared

// Each model's vectors have a table of their own, since a column has one dimension.
// A row is keyed by its chunk and by the text that was embedded: the code or a description.
//
// Inserting into an HNSW index is many times slower than the rest of a push. So
// the index covers only rows marked as indexed, which they become after the push
// is visible, and a search scans the others.

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/x448/float16"

	"github.com/vidx/vidx/internal/record"
)

const (
	maxIndexedDim = 4000 // pgvector's limit for halfvec
	beam          = 200
	indexBatch    = 1000
)

// space is a model on the server. Its id is 0 if the server does not have it.
type space struct{ id, dim int }

func (s space) table() string { return fmt.Sprint("vectors_", s.id) }

func (tx *tx) spaces(where string, args ...any) []space {
	return rows(tx, func(s *space) []any { return []any{&s.id, &s.dim} }, `SELECT id, dim FROM vidx.models `+where, args...)
}

func (tx *tx) space(m record.Model) space {
	return append(tx.spaces(`WHERE identity = $1`, m.Identity), space{})[0]
}

func (tx *tx) ensureSpace(m record.Model, dim int) space {
	s := tx.space(m)
	if s.id == 0 {
		s = space{value[int](tx, `INSERT INTO vidx.models (identity, dim) VALUES ($1, $2) RETURNING id`, m.Identity, dim), dim}
		tx.exec(fmt.Sprintf(`CREATE TABLE vidx.%s (chunk bigint, text bigint, indexed boolean NOT NULL DEFAULT false,
				embedding halfvec(%d) NOT NULL, PRIMARY KEY (chunk, text));
			CREATE INDEX ON vidx.%[1]s (chunk) WHERE NOT indexed; ALTER TABLE vidx.%[1]s SET (toast_tuple_target = 8160)`, s.table(), dim))
	} else if s.dim != dim {
		tx.fail(fmt.Errorf("it has vectors of dimension %d for %s, and these have %d; give the changed model a new name", s.dim, m.Name, dim))
	}
	return s
}

// halfvec's binary form is its dimension, two zero bytes, and the values, all in 16 bits.
func encode(values []float32) []byte {
	data := binary.BigEndian.AppendUint32(make([]byte, 0, 4+2*len(values)), uint32(len(values))<<16)
	for _, x := range values {
		data = binary.BigEndian.AppendUint16(data, float16.Fromfloat32(x).Bits())
	}
	return data
}

func decode(data []byte) (values []float32) {
	for half := range slices.Chunk(data[4:], 2) {
		values = append(values, float16.Frombits(binary.BigEndian.Uint16(half)).Float32())
	}
	return values
}

type near struct {
	chunk  record.ID
	cosine float64
}

// nearest returns the chunks of up to n rows in the scope. Stored vectors have length 1, and <#> is minus the dot product.
func (tx *tx) nearest(s space, query []float32, in scope, n int, method record.Method) []record.ID {
	args, table := in.args(), `vidx.`+s.table()
	args["vector"], args["n"] = literal(query), n
	const distance = `embedding <#> @vector::text::halfvec`
	if method == record.Graph || method != record.Exact && !in.narrow {
		tx.exec(fmt.Sprintf(`SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = %d`, beam))
		part := func(which string) string {
			return `(SELECT * FROM (SELECT chunk, ` + distance + ` AS distance FROM ` + table + ` WHERE ` + which + ` ORDER BY 2 OFFSET 0) v
				WHERE ` + in.test(code, "v.chunk") + ` LIMIT @n)`
		}
		tx.exec(`SET LOCAL enable_seqscan = off`)
		chunks := column[record.ID](tx, `SELECT chunk FROM (`+part("indexed")+` UNION ALL `+part("NOT indexed")+`) v ORDER BY distance LIMIT @n`, args)
		if tx.exec(`SET LOCAL enable_seqscan = on`); len(chunks) == n {
			return chunks
		}
	}
	return column[record.ID](tx, `SELECT chunk FROM `+table+` WHERE chunk IN (`+in.members(code)+`) ORDER BY `+distance+`, chunk LIMIT @n`, args)
}

// cosines returns the better of its code's and its description's for each chunk that has a vector.
func (tx *tx) cosines(s space, query []float32, chunks []record.ID) map[record.ID]float64 {
	cosines := map[record.ID]float64{}
	for _, n := range rows(tx, func(n *near) []any { return []any{&n.chunk, &n.cosine} },
		`SELECT chunk, max(coalesce(nullif(1 - (embedding <=> $1::text::halfvec), 'NaN'), 0)) FROM vidx.`+s.table()+` WHERE chunk = ANY($2) GROUP BY chunk`,
		literal(query), chunks) {
		cosines[n.chunk] = n.cosine
	}
	return cosines
}

func literal(vector []float32) string {
	text, _ := json.Marshal(vector) //nolint:errchkjson // embedders give finite numbers
	return string(text)
}

// Index adds the vectors that pushes have left to the HNSW indexes, unless another process is at it.
func (db *DB) Index(ctx context.Context) error {
	var spaces []space
	err := db.read(ctx, func(tx *tx) {
		if value[bool](tx, `SELECT pg_try_advisory_lock($1)`, lockIndexing) {
			spaces = tx.spaces(`WHERE dim <= $1`, maxIndexedDim)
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
			tx.exec(fmt.Sprintf(`SET LOCAL maintenance_work_mem = '%dMB'; SET LOCAL max_parallel_maintenance_workers = 0;
				CREATE INDEX %s ON %s USING hnsw (embedding halfvec_ip_ops) WHERE indexed; ANALYZE %[3]s`, min(64+all*(2*s.dim+1000)>>20, 2048), name, table))
		}
	})
}
