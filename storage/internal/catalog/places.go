package catalog

// This file says where chunks stand. A CROSS JOIN makes SQLite visit the tables in the order given.

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
)

// Place is a span in a checkout.
type Place struct {
	chunk.Span
	Chunk    num.Chunk
	Doc      num.Doc
	Path     string
	Language string
	Words    int // It is the length of the chunk.
}

// spanColumns are the columns that spanFields takes.
const spanColumns = `c.id, c.num, c.words, p.start_line, p.end_line, p.kind, p.name, p.symbol, p.part, p.closing`

func spanFields(p *Place) []any {
	return []any{&p.ID, &p.Chunk, &p.Words, &p.Start, &p.End, &p.Kind, &p.Name, &p.Symbol, &p.Part, &p.Closing}
}

// Spans returns the places of a file version, in order. They have no file document, path or language.
func (v View) Spans(version num.Version) []Place {
	const query = `
		SELECT ` + spanColumns + ` FROM places p JOIN chunks c ON c.num = p.chunk
		WHERE p.version = ? ORDER BY p.start_line`
	return selectRows(v, spanFields, query, version)
}

// FilePlaces returns the places of a file, in order.
func (v View) FilePlaces(f File) []Place { return inFile(f, v.Spans(f.Version)) }

// PlacesIn returns those places of a file that have some of a range of lines, in order.
func (v View) PlacesIn(f File, from, to int) []Place {
	const query = `
		SELECT ` + spanColumns + ` FROM places p JOIN chunks c ON c.num = p.chunk
		WHERE p.version = ?1 AND p.end_line >= ?2 AND p.start_line <= ?3 AND p.start_line >= coalesce(
			(SELECT start_line FROM places WHERE version = ?1 AND start_line <= ?2 ORDER BY start_line DESC LIMIT 1), 0)
		ORDER BY p.start_line`
	return inFile(f, selectRows(v, spanFields, query, f.Version, from, to))
}

func inFile(f File, places []Place) []Place {
	for i := range places {
		places[i].Doc = f.Doc
		places[i].Path = f.Path
		places[i].Language = f.Language
	}
	return places
}

// Places returns the places that chunks have in a checkout, by path and line.
func (v View) Places(checkout string, chunks []num.Chunk) []Place {
	fields := func(p *Place) []any { return append(spanFields(p), &p.Doc, &p.Path, &p.Language) }
	const query = `
		SELECT ` + spanColumns + `, f.doc, f.path, f.language
		FROM chunks c CROSS JOIN places p CROSS JOIN docs d CROSS JOIN files f
		WHERE c.num` + inList + ` AND p.chunk = c.num AND d.version = p.version
		AND f.checkout = ` + checkoutID + ` AND f.path = d.path AND f.doc = d.num`
	places := selectRows(v, fields, query, list(chunks), checkout)
	slices.SortFunc(places, func(a, b Place) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Start, b.Start))
	})
	return places
}

// ChunksOf returns the chunks of file documents. If kinds are given, it returns
// only the chunks that stand there as one of those kinds.
func (v View) ChunksOf(docs []num.Doc, kinds ...string) *num.ChunkSet {
	const query = `SELECT chunk FROM docs d CROSS JOIN places p ON p.version = d.version WHERE d.num` + inList
	docList := list(docs)
	if len(kinds) == 0 {
		return selectSet[num.Chunk](v, query, docList)
	}
	chunks := new(num.ChunkSet)
	for _, kind := range kinds {
		chunks.AddSet(selectSet[num.Chunk](v, query+` AND kind = ?`, docList, kind))
	}
	return chunks
}
