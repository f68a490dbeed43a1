package shared

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/storage"
)

// ErrEmpty is the error of Read before the first push.
var ErrEmpty = errors.New(`the shared index is empty; "vidx shared push" adds a repository`)

// Reader reads one consistent state of the shared index, within a scope. It is valid only during a call of Read.
//
// It keeps its first error, which Read returns. From then on its methods return zero values.
type Reader struct {
	tx     *tx
	repos  []Repo
	scope  sqlScope
	tables map[string]vectorTable // It holds the models that were looked up so far, by their identity.
}

// Read calls f with a Reader for a scope. If the Reader met an error, Read returns that. Otherwise it returns the error
// of f unchanged. A scope that names an unknown repository is an error, and f is then not called.
func (db *DB) Read(ctx context.Context, scope Scope, f func(*Reader) error) error {
	if !db.hasSchema() {
		return ErrEmpty
	}
	var callerErr error
	err := db.read(ctx, func(tx *tx) {
		reader := newReader(tx, scope)
		if tx.err == nil {
			callerErr = f(reader)
		}
	})
	if err != nil {
		return err
	}
	return callerErr
}

func newReader(tx *tx, scope Scope) *Reader {
	repos := tx.reposNamed(scope.Repos)
	resolved := tx.resolveScope(scope, repos)
	// From here on, every statement follows indexes from a few rows, whatever the planner's statistics say.
	tx.exec(`
		SET LOCAL enable_seqscan = off;
		SET LOCAL enable_hashjoin = off;
		SET LOCAL enable_mergejoin = off`)
	return &Reader{tx: tx, repos: repos, scope: resolved, tables: map[string]vectorTable{}}
}

// Repos returns the repositories in the scope, by name. The caller must not change the slice.
func (r *Reader) Repos() []Repo {
	return r.repos
}

// HasChunks reports whether any chunk is in the scope.
func (r *Reader) HasChunks() bool {
	return queryValue[bool](r.tx, `SELECT EXISTS (`+r.scope.allDocuments(Code)+`)`, r.scope.args(nil))
}

// Definitions returns up to 200 chunks in the scope that begin an element with the given unqualified name. Case is
// ignored, but those that match exactly come first.
func (r *Reader) Definitions(name string) []chunk.ID {
	args := r.scope.args(pgx.NamedArgs{"name": storable(name)})
	places := r.scope.placesWhere(`lower(p.name) = lower(@name) AND p.part = 0`)
	return queryColumn[chunk.ID](r.tx, `SELECT chunk `+places+` ORDER BY p.name != @name LIMIT 200`, args)
}

// File is a file of a repository.
type File struct {
	Repo, Path, Language string
	Version              chunk.ID // It is the id of the file's documents in the fields Symbols and Summary.
	PathID               chunk.ID // It is the id of the file's document in the field Path.
}

// Files returns up to n of the files in the scope that have one of the given documents of a field, which is Path,
// Symbols or Summary. They come in the order of those documents.
func (r *Reader) Files(field Field, ids []chunk.ID, n int) []File {
	if len(ids) == 0 {
		return nil
	}
	fields := func(f *File) []any { return []any{&f.Repo, (*pathColumn)(&f.Path), &f.Language, &f.Version, &f.PathID} }
	args := r.scope.args(pgx.NamedArgs{"ids": ids, "n": n})
	return queryRows(r.tx, fields, `
		SELECT repo, path, language, version, path_id FROM vidx.files f
		WHERE `+idColumn(field)+` = ANY(@ids) AND `+r.scope.hasFile()+`
		ORDER BY array_position(@ids, `+idColumn(field)+`), repo, path
		LIMIT @n`, args)
}

// pathColumn scans a path, which is stored as bytes, into a string.
type pathColumn string

func (p *pathColumn) ScanBytes(data []byte) error {
	*p = pathColumn(data)
	return nil
}

// Spans returns the spans of file versions, each in the order of its text. It ignores the scope.
func (r *Reader) Spans(versions []chunk.ID) map[chunk.ID][]chunk.Span {
	fields := func(p *Place) []any {
		return []any{&p.Version, &p.ID, &p.Start, &p.End, &p.Kind, &p.Name, &p.Symbol, &p.Part}
	}
	places := queryRows(r.tx, fields, `
		SELECT version, chunk, start_line, end_line, kind, name, symbol, part FROM vidx.places
		WHERE version = ANY($1)
		ORDER BY version, start_line`, versions)
	spans := map[chunk.ID][]chunk.Span{}
	for _, p := range places {
		spans[p.Version] = append(spans[p.Version], p.Span)
	}
	return spans
}

// Place is where a chunk stands in a repository.
type Place struct {
	chunk.Span
	File
}

// Places returns all the places in the scope of the given chunks, ordered by repository, path and line.
func (r *Reader) Places(chunks []chunk.ID) []Place {
	fields := func(p *Place) []any {
		return []any{
			&p.Repo, (*pathColumn)(&p.Path), &p.PathID, &p.Language, &p.Version,
			&p.ID, &p.Start, &p.End, &p.Kind, &p.Name, &p.Symbol, &p.Part,
		}
	}
	args := r.scope.args(pgx.NamedArgs{"chunks": chunks})
	return queryRows(r.tx, fields, `
		SELECT repo, path, path_id, language, version, chunk, start_line, end_line, kind, name, symbol, part
		FROM (SELECT * FROM vidx.places WHERE chunk = ANY(@chunks) OFFSET 0) p,
			LATERAL (SELECT repo, path, path_id, language FROM vidx.files WHERE version = p.version OFFSET 0) f
		WHERE `+r.scope.hasPlace()+`
		ORDER BY repo, path, start_line`, args)
}

// Contents returns the text and the description of those of the chunks that the server has, in the scope or not. They
// have no chunk numbers, since only a local index numbers its chunks.
func (r *Reader) Contents(ids []chunk.ID) map[chunk.ID]storage.Content {
	texts := r.tx.texts(chunkTexts, ids)
	descriptions := r.tx.texts(descriptionTexts, ids)
	contents := make(map[chunk.ID]storage.Content, len(texts))
	for id, text := range texts {
		contents[id] = storage.Content{ID: id, Text: text, Description: descriptions[id]}
	}
	return contents
}

// KnownIDs returns, in order, up to limit ids of chunks from low to high, both included. It ignores the scope, and so
// also finds chunks that no repository has any more, until GC removes them.
func (r *Reader) KnownIDs(low, high chunk.ID, limit int) []chunk.ID {
	return queryColumn[chunk.ID](r.tx,
		`SELECT id FROM vidx.chunks WHERE id BETWEEN $1 AND $2 ORDER BY id LIMIT $3`, low, high, limit)
}
