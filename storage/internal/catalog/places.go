package catalog

// Where chunks stand.

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/internal/record"
)

const spanColumns = `c.id, c.num, c.words, p.start_line, p.end_line, p.kind, p.name, p.symbol, p.part`

func scanSpan(p *record.Place) []any {
	return []any{&p.ID, &p.Num, &p.Words, &p.Start, &p.End, &p.Kind, &p.Name, &p.Symbol, &p.Part}
}

// Spans returns the places of a file version, in order and with no path.
func (tx *Tx) Spans(version int64) []record.Place {
	return rows(tx, scanSpan, `SELECT `+spanColumns+` FROM places p JOIN chunks c ON c.num = p.chunk
		WHERE p.version = ? ORDER BY p.start_line`, version)
}

// FilePlaces returns the places of a file, in order.
func (tx *Tx) FilePlaces(f record.File) []record.Place {
	places := tx.Spans(f.Version)
	for i := range places {
		places[i].File, places[i].Path, places[i].Language = f.Doc, f.Path, f.Language
	}
	return places
}

// Places returns the places that chunks have in a checkout, by path and line.
func (tx *Tx) Places(checkout string, chunks []record.Num) []record.Place {
	places := rows(tx, func(p *record.Place) []any { return append(scanSpan(p), &p.File, &p.Path, &p.Language) },
		`SELECT `+spanColumns+`, f.doc, f.path, f.language
		FROM chunks c CROSS JOIN places p CROSS JOIN docs d CROSS JOIN files f
		WHERE c.num IN (SELECT value FROM json_each(?)) AND p.chunk = c.num AND d.version = p.version
		AND f.checkout = `+checkoutID+` AND f.path = d.path AND f.doc = d.num`, list(chunks), checkout)
	slices.SortFunc(places, func(a, b record.Place) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Start-b.Start) })
	return places
}

// ChunksOf returns the chunks of file documents; if kinds are given, those that stand there as one of them.
func (tx *Tx) ChunksOf(docs []record.Num, kinds ...string) *record.Set {
	const query = `SELECT chunk FROM docs d CROSS JOIN places p ON p.version = d.version WHERE d.num IN (SELECT value FROM json_each(?))`
	if len(kinds) == 0 {
		return tx.numbers(query, list(docs))
	}
	chunks := new(record.Set)
	for _, kind := range kinds {
		chunks.Or(tx.numbers(query+` AND kind = ?`, list(docs), kind))
	}
	return chunks
}

// Definitions returns the chunks that start an element of that name, in any case and any checkout.
func (tx *Tx) Definitions(name string) *record.Set {
	return tx.numbers(`SELECT chunk FROM places WHERE name = ? COLLATE NOCASE AND part = 0 AND name != ''`, name)
}

// Doc is what a file document is made of.
type Doc struct {
	Num                              record.Num
	Version                          int64
	Path, Language, Symbols, Summary string
}

// Docs returns file documents by number.
func (tx *Tx) Docs(nums []record.Num) []Doc {
	return rows(tx, func(d *Doc) []any { return []any{&d.Num, &d.Version, &d.Path, &d.Language, &d.Symbols, &d.Summary} },
		`SELECT num, version, path, language,
			(SELECT coalesce(group_concat(DISTINCT name), '') FROM places p WHERE p.version = d.version), coalesce(s.text, '')
		FROM docs d JOIN versions v ON v.id = d.version LEFT JOIN summaries s ON s.outline = v.outline
		WHERE num IN (SELECT value FROM json_each(?)) ORDER BY num`, list(nums))
}

// AllDocs returns every file document that the catalog holds.
func (tx *Tx) AllDocs() *record.Set { return tx.numbers(`SELECT num FROM docs`) }
