package catalog

// This file removes what has expired.

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/vidx/vidx/internal/disk/num"
)

// Pruned counts what garbage collection removed.
type Pruned struct{ Chunks, Versions, Models int }

// WorthCollecting reports whether enough had expired by a time to be worth a garbage collection.
func (v View) WorthCollecting(before time.Time) bool {
	if v.manyDocsExpired(before) || len(v.expiredCommits(before)) > 0 {
		return true
	}
	inUse := v.Model().Identity
	return slices.ContainsFunc(v.vectorFiles(``), func(f VectorFile) bool { return f.expired(inUse, before) })
}

// manyDocsExpired reports whether a tenth of the file documents were retired by
// a time, or any were retired a week before it.
func (v View) manyDocsExpired(before time.Time) bool {
	retiredBy := func(t time.Time) int {
		return selectValue[int](v, `SELECT count(*) FROM docs WHERE retired <= ?`, t.Unix())
	}
	expired := retiredBy(before)
	if expired == 0 {
		return false
	}
	all := selectValue[int](v, `SELECT count(*) FROM docs`)
	return 10*expired >= all || retiredBy(before.AddDate(0, 0, -7)) > 0
}

// expiredCommits returns the checkouts that are commits and have not been used since a time.
func (v View) expiredCommits(before time.Time) []Checkout {
	var expired []Checkout
	for _, c := range v.Checkouts() {
		if strings.HasPrefix(c.Key, RevPrefix) && !c.Used.After(before) {
			expired = append(expired, c)
		}
	}
	return expired
}

// expired reports whether the file is of another model than the one in use, and has not been used since a time.
func (f VectorFile) expired(identityInUse string, before time.Time) bool {
	return f.Identity != identityInUse && !f.Used.After(before)
}

// Prune deletes what was retired by a time, all that only it refers to, and the
// commits and models that have not been used since. Vector rows and keyword
// documents stay in their files, where nothing leads to them any more.
func (tx WriteTx) Prune(before time.Time) Pruned {
	for _, c := range tx.expiredCommits(before) {
		tx.DropCheckout(c.Key, c.Used)
	}
	tx.pruneDocs(before)
	versions := tx.pruneVersions()
	chunks := tx.pruneChunks()
	models := tx.pruneVectors(chunks, before)
	return Pruned{Chunks: chunks.Len(), Versions: versions, Models: models}
}

func (tx WriteTx) pruneDocs(before time.Time) {
	tx.exec(`DELETE FROM docs WHERE retired <= ?`, before.Unix())
	summarized := summarizedDocs.load(tx.View)
	summarizedDocs.save(tx, summarized.And(tx.AllDocs()))
}

// pruneVersions deletes the file versions that no file document has, and counts them.
func (tx WriteTx) pruneVersions() int {
	const unused = `(SELECT id FROM versions WHERE NOT EXISTS (SELECT 1 FROM docs WHERE version = id))`
	tx.exec(`DELETE FROM places WHERE version IN ` + unused)
	tx.exec(`DELETE FROM elements WHERE version IN ` + unused)
	tx.exec(`DELETE FROM facts WHERE version IN ` + unused)
	result := tx.exec(`DELETE FROM versions WHERE id IN ` + unused)
	tx.exec(`DELETE FROM summaries WHERE outline NOT IN (SELECT outline FROM versions)`)
	return result.changed
}

// pruneChunks deletes the chunks that no file version has, and returns them.
func (tx WriteTx) pruneChunks() *num.ChunkSet {
	const query = `SELECT num FROM chunks WHERE NOT EXISTS (SELECT 1 FROM places WHERE chunk = num)`
	unused := selectSet[num.Chunk](tx.View, query)
	unusedList := list(unused.Slice())
	tx.exec(`DELETE FROM descriptions WHERE chunk`+inList, unusedList)
	tx.exec(`DELETE FROM chunks WHERE num`+inList, unusedList)
	for _, key := range []metaSet[num.Chunk]{describableChunks, describedChunks} {
		key.save(tx, key.load(tx.View).AndNot(unused))
	}
	// A name is a piece of the code, and a symbol also has the names around it, so these go too.
	tx.exec(`
		UPDATE departures SET name = '', symbol = '' WHERE symbol != '' AND NOT EXISTS (
			SELECT 1 FROM chunks c JOIN places p ON p.chunk = c.num
			WHERE c.id = departures.id AND p.symbol = departures.symbol)`)
	return unused
}

// pruneVectors forgets the vectors of pruned chunks and of expired models. It counts those models.
func (tx WriteTx) pruneVectors(pruned *num.ChunkSet, before time.Time) int {
	inUse := tx.Model().Identity
	expiredModels := map[string]bool{}
	for _, f := range tx.AllVectorFiles() {
		if f.expired(inUse, before) {
			tx.DropVectorFile(f.ID)
			expiredModels[f.Identity] = true
		} else {
			tx.DropRows(f, pruned.And(f.Chunks))
		}
	}
	return len(expiredModels)
}

// Sparse reports whether more than a quarter of the database's pages are free.
func (tx ReadTx) Sparse() bool {
	free := selectValue[int](tx.View, `PRAGMA freelist_count`)
	all := selectValue[int](tx.View, `PRAGMA page_count`)
	return 4*free > all
}

// Vacuum rewrites the database and empties its log, which leaves nothing of deleted rows.
func (db *DB) Vacuum() error {
	if _, err := db.pool.Exec(`PRAGMA temp_store = FILE; VACUUM`); err != nil {
		return db.explain(err)
	}
	var busy, frames, moved int
	if err := db.pool.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &moved); err != nil {
		return db.explain(err)
	}
	if busy != 0 {
		return errors.New("a reader still holds the catalog's old pages; run gc again when it has finished")
	}
	return nil
}
