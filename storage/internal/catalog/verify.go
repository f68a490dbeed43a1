package catalog

import (
	"errors"
	"slices"

	"github.com/vidx/vidx/internal/disk/num"
)

// verifyBatch is how many texts Verify holds in memory at a time.
const verifyBatch = 4096

// Verify reads the whole catalog. It fails the transaction unless the pages are
// intact, every text matches its id, and the tables agree with the sets.
func (tx ReadTx) Verify() {
	verdict := selectValue[string](tx.View, `PRAGMA integrity_check(1)`)
	tx.require(verdict == "ok", verdict)

	all := tx.AllChunks()
	for batch := range slices.Chunk(all.Slice(), verifyBatch) {
		tx.Contents(batch) // This compares each text with its id.
	}

	placed := selectSet[num.Chunk](tx.View, `SELECT chunk FROM places`)
	tx.require(placed.AndNot(all).IsEmpty(), "a place has no chunk")

	const homeless = `
		SELECT count(*) FROM elements e
		WHERE NOT EXISTS (SELECT 1 FROM places p WHERE p.version = e.version AND p.start_line = e.place)`
	tx.require(selectValue[int](tx.View, homeless) == 0, "an element has no place")

	for _, version := range selectColumn[num.Version](tx.View, `SELECT version FROM facts`) {
		tx.Facts(version) // This compares the data with its checksum.
	}

	described := selectSet[num.Chunk](tx.View, `SELECT chunk FROM descriptions`)
	tx.require(described.Equals(describedChunks.load(tx.View)), "the set of described chunks is wrong")

	for _, c := range tx.Checkouts() {
		tx.verifyCheckout(c)
	}
	for _, f := range tx.AllVectorFiles() {
		const query = `SELECT chunk FROM vectors WHERE space = ? AND row < ?`
		withRow := selectSet[num.Chunk](tx.View, query, f.ID, f.Rows)
		tx.require(withRow.Equals(f.Chunks) && withRow.AndNot(all).IsEmpty(), "the set of embedded chunks is wrong")
	}
}

func (tx ReadTx) verifyCheckout(c Checkout) {
	const query = `
		SELECT num FROM files f JOIN docs d ON d.num = f.doc AND d.version = f.version AND d.path = f.path
		WHERE d.retired IS NULL AND ` + isGenerated + ` = ? AND checkout = ` + checkoutID
	for areGenerated, live := range map[bool]Live{false: c.Live, true: c.Generated} {
		docs := selectSet[num.Doc](tx.View, query, areGenerated, c.Key)
		chunks := tx.ChunksOf(docs.Slice())
		tx.require(docs.Equals(live.Docs) && chunks.Equals(live.Chunks), "a checkout's files and live chunks disagree")
	}
}

func (tx ReadTx) require(holds bool, fault string) {
	if !holds {
		tx.session.malformed(errors.New(fault))
	}
}
