package catalog

// This file has what became of chunks. Its tables name chunks by id, and outlive them.

import (
	"time"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/lineage"
	"github.com/vidx/vidx/internal/disk/num"
)

// LastSeen is the last place of a chunk that has left a checkout.
type LastSeen struct {
	Place
	Commit string // It is the last commit that was synced with the chunk in it.
	Time   time.Time
}

// KnownIDs returns up to limit ids from low to high, of chunks that the catalog holds or once published.
func (v View) KnownIDs(low, high chunk.ID, limit int) []chunk.ID {
	const query = `
		SELECT id FROM chunks WHERE id BETWEEN ?1 AND ?2
		UNION SELECT id FROM departures WHERE id BETWEEN ?1 AND ?2 LIMIT ?3`
	return selectColumn[chunk.ID](v, query, low, high, limit)
}

// PrunedIDs returns the ids of the chunks that the catalog once published and no longer holds.
func (v View) PrunedIDs() []chunk.ID {
	return selectColumn[chunk.ID](v, `SELECT id FROM departures WHERE id NOT IN (SELECT id FROM chunks)`)
}

// Successors returns the chunks that replaced one, in any checkout.
func (v View) Successors(id chunk.ID) []chunk.ID {
	return selectColumn[chunk.ID](v, `SELECT new FROM lineage WHERE old = ?`, id)
}

// Predecessors returns the chunks that one replaced, in any checkout.
func (v View) Predecessors(id chunk.ID) []chunk.ID {
	return selectColumn[chunk.ID](v, `SELECT old FROM lineage WHERE new = ?`, id)
}

// LastSeen returns where a chunk stood when it left a checkout. If it never left
// one, it returns where some checkout has it, with no time. The path is empty if
// neither is known.
func (v View) LastSeen(id chunk.ID) LastSeen {
	fields := func(s *LastSeen) []any {
		return []any{&s.Path, &s.Start, &s.End, &s.Language, &s.Kind, &s.Name, &s.Symbol, &s.Commit, unixTime{&s.Time}}
	}
	const query = `
		SELECT path, start_line, end_line, language, kind, name, symbol, head, time FROM departures WHERE id = ?`
	seen := firstOrZero(selectRows(v, fields, query, id))
	if seen.Path == "" {
		seen = v.seenInAnyCheckout(id)
	}
	seen.ID = id
	return seen
}

func (v View) seenInAnyCheckout(id chunk.ID) LastSeen {
	n := v.ChunkNum(id)
	var seen LastSeen
	for _, c := range v.Checkouts() {
		if c.All().Chunks.Contains(n) {
			places := v.Places(c.Key, []num.Chunk{n})
			seen = LastSeen{Place: firstOrZero(places), Commit: c.Head}
		}
	}
	return seen
}

// recordLastSeen records where the chunks stood in the file documents.
func (tx WriteTx) recordLastSeen(chunks *num.ChunkSet, docs *num.DocSet, commit string, now time.Time) {
	// The plus sign keeps SQLite from looking the places up by chunk.
	const statement = `
		REPLACE INTO departures
		SELECT c.id, d.path, p.start_line, p.end_line, v.language, p.kind, p.name, p.symbol, ?, ?
		FROM docs d CROSS JOIN versions v CROSS JOIN places p CROSS JOIN chunks c
		WHERE d.num` + inList + ` AND v.id = d.version AND p.version = d.version
		AND +p.chunk` + inList + ` AND c.num = p.chunk`
	tx.exec(statement, commit, now.Unix(), list(docs.Slice()), list(chunks.Slice()))
}

func (tx WriteTx) addLineage(edges []lineage.Edge) {
	for _, e := range edges {
		tx.exec(`INSERT INTO lineage VALUES (?, ?) ON CONFLICT DO NOTHING`, e.Old, e.New)
	}
}
