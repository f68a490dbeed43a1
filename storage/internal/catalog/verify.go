package catalog

import (
	"errors"
	"slices"

	"github.com/vidx/vidx/internal/record"
)

// Verify reads the whole catalog, and fails the transaction unless its pages
// are sound, every text matches its id, and the tables agree with the sets.
func (tx *Tx) Verify() {
	require := func(ok bool, fault string) {
		if !ok {
			tx.malformed(errors.New(fault))
		}
	}
	verdict := value[string](tx, `PRAGMA integrity_check(1)`)
	require(verdict == "ok", verdict)

	all := tx.AllChunks()
	for batch := range slices.Chunk(all.ToArray(), 4096) {
		tx.Contents(batch)
	}
	within := func(part, whole *record.Set) bool { return part.AndCardinality(whole) == part.GetCardinality() }
	require(within(tx.numbers(`SELECT chunk FROM places`), all), "a place has no chunk")
	require(tx.Described().Equals(tx.numbers(`SELECT chunk FROM descriptions`)), "the set of described chunks is wrong")
	for _, c := range tx.Checkouts() {
		docs := tx.numbers(`SELECT num FROM files f JOIN docs d ON d.num = f.doc AND d.version = f.version AND d.path = f.path
			WHERE d.retired IS NULL AND checkout = `+checkoutID, c.Key)
		require(docs.Equals(c.Docs) && tx.ChunksOf(docs.ToArray()).Equals(c.Chunks), "a checkout's files and live chunks disagree")
	}
	for _, s := range tx.AllSpaces() {
		named := tx.numbers(`SELECT chunk FROM vectors WHERE space = ? AND row < ?`, s.ID, s.Rows)
		require(named.Equals(s.Chunks) && within(named, all), "the set of embedded chunks is wrong")
	}
}
