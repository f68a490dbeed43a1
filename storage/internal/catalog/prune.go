package catalog

import (
	"time"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/vidx/vidx/internal/record"
)

// WorthPruning reports whether a tenth of the file documents were retired before
// a time, or any a week before it.
func (tx *Tx) WorthPruning(before time.Time) bool {
	const expired = `SELECT count(*) FROM docs WHERE retired <= ?`
	n := value[int](tx, expired, before.Unix())
	return n > 0 && (10*n >= value[int](tx, `SELECT count(*) FROM docs`) || value[int](tx, expired, before.AddDate(0, 0, -7).Unix()) > 0)
}

// Prune deletes what was retired before a time, all that only it refers to, and
// the models not used since. Rows and keyword documents stay in their files,
// where nothing leads to them any more.
func (tx *Tx) Prune(before time.Time) (pruned record.Pruned) {
	tx.exec(`DELETE FROM docs WHERE retired <= ?`, before.Unix())
	const unused = `SELECT id FROM versions WHERE NOT EXISTS (SELECT 1 FROM docs WHERE version = id)`
	tx.exec(`DELETE FROM places WHERE version IN (` + unused + `)`)
	pruned.Versions, _ = tx.exec(`DELETE FROM versions WHERE id IN (` + unused + `)`)
	tx.exec(`DELETE FROM summaries WHERE outline NOT IN (SELECT outline FROM versions)`)

	chunks := tx.numbers(`SELECT num FROM chunks WHERE NOT EXISTS (SELECT 1 FROM places WHERE chunk = num)`)
	nums := list(chunks.ToArray())
	tx.exec(`DELETE FROM descriptions WHERE chunk IN (SELECT value FROM json_each(?))`, nums)
	pruned.Chunks, _ = tx.exec(`DELETE FROM chunks WHERE num IN (SELECT value FROM json_each(?))`, nums)
	// A name is a piece of the code, and a symbol also has the names around it.
	tx.exec(`UPDATE departures SET name = '', symbol = '' WHERE symbol != '' AND NOT EXISTS (
		SELECT 1 FROM chunks c JOIN places p ON p.chunk = c.num WHERE c.id = departures.id AND p.symbol = departures.symbol)`)
	for _, key := range []string{describable, described} {
		tx.changeSet(key, func(s *record.Set) { s.AndNot(chunks) })
	}
	tx.changeSet(summarized, func(s *record.Set) { s.And(tx.AllDocs()) })

	current, models := tx.Model(), map[string]bool{}
	for _, s := range tx.AllSpaces() {
		if s.Identity != current.Identity && s.Used.Unix() <= before.Unix() {
			tx.DropSpace(s.ID)
			models[s.Identity] = true
		} else {
			tx.DropRows(s, roaring.And(chunks, s.Chunks))
		}
	}
	pruned.Models = len(models)
	return pruned
}

// Sparse reports whether a quarter of the database's pages are free.
func (tx *Tx) Sparse() bool {
	return 4*value[int](tx, `PRAGMA freelist_count`) > value[int](tx, `PRAGMA page_count`)
}
