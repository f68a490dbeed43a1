package catalog

// This file reads checkouts and their files. publish.go changes them.

import (
	"strings"
	"time"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/tree/source"
)

// Checkout is a working tree or a commit, as the index last saw it.
type Checkout struct {
	// Key is a worktree's git directory, relative to the common one, or RevPrefix and a commit.
	Key        string
	Head       string
	Generation int64 // It counts publishes, and is 0 before the first.
	MidRebase  bool  // It was scanned during a rebase or the like, so its chunks may not last.
	Used       time.Time
	// Live is what its ordinary files have. Only that is searched by default, and given to models.
	Live
	// Generated is what its generated files have. A chunk may be in both.
	Generated Live
}

// Live is the chunks and the file documents that some files have.
type Live struct {
	Chunks *num.ChunkSet
	Docs   *num.DocSet
}

func nothingLive() Live { return Live{Chunks: new(num.ChunkSet), Docs: new(num.DocSet)} }

// All returns what the checkout's files have, generated or not.
func (c Checkout) All() Live {
	return Live{Chunks: c.Chunks.Or(c.Generated.Chunks), Docs: c.Docs.Or(c.Generated.Docs)}
}

// RevPrefix starts the key of a checkout that is a commit.
const RevPrefix = "rev:"

// File is a path in a checkout.
type File struct {
	Path     string
	Stamp    int64 // While it stays the same, the file need not be read. A stamp of 0 never matches.
	Doc      num.Doc
	Version  num.Version // It is 0 if the file is skipped.
	Language string
	Note     string // It says why the file is skipped, or what is odd about it.
}

// IsGenerated reports whether the file is indexed, and generated.
func (f File) IsGenerated() bool {
	return f.Version != 0 && strings.HasPrefix(f.Note, source.Generated)
}

// IsOrdinary reports whether the file is indexed, and not generated.
func (f File) IsOrdinary() bool { return f.Version != 0 && !f.IsGenerated() }

// isGenerated is File.IsGenerated for the row f of an indexed file.
const isGenerated = `(f.note LIKE '` + source.Generated + `%')`

// checkoutID is the id of the checkout whose key is the statement's next argument.
const checkoutID = `(SELECT id FROM checkouts WHERE key = ?)`

func (v View) checkouts(where string, args ...any) []Checkout {
	fields := func(c *Checkout) []any {
		return []any{
			&c.Key, &c.Head, &c.Generation, &c.MidRebase, unixTime{&c.Used}, scanSet(&c.Chunks), scanSet(&c.Docs),
			scanSet(&c.Generated.Chunks), scanSet(&c.Generated.Docs),
		}
	}
	const query = `
		SELECT key, head, generation, midway, used, chunks, docs, generated_chunks, generated_docs FROM checkouts `
	return selectRows(v, fields, query+where, args...)
}

// Checkouts returns all checkouts.
func (v View) Checkouts() []Checkout { return v.checkouts(``) }

// CheckoutKeys returns the keys of all checkouts, without reading their sets.
func (v View) CheckoutKeys() []string { return selectColumn[string](v, `SELECT key FROM checkouts`) }

// Checkout returns the checkout with a key, or an empty one if that was never published.
func (v View) Checkout(key string) Checkout {
	found := v.checkouts(`WHERE key = ?`, key)
	if len(found) == 0 {
		return Checkout{Key: key, Live: nothingLive(), Generated: nothingLive()}
	}
	return found[0]
}

// liveAnywhere returns the chunks and file documents that some checkout has.
func (v View) liveAnywhere() (*num.ChunkSet, *num.DocSet) {
	chunks := new(num.ChunkSet)
	docs := new(num.DocSet)
	for _, c := range v.Checkouts() {
		all := c.All()
		chunks.AddSet(all.Chunks)
		docs.AddSet(all.Docs)
	}
	return chunks, docs
}

// RetiredChunks counts the chunks that no checkout has.
func (v View) RetiredChunks() int {
	live, _ := v.liveAnywhere()
	return selectValue[int](v, `SELECT count(*) FROM chunks`) - live.Len()
}

// Files returns the files of a checkout that are at or below a path. The root is "".
func (v View) Files(checkout, under string) []File {
	// Every scan starts with this, so the rows come as one string, with a NUL after each field.
	const all = `
		SELECT coalesce(group_concat(concat_ws(char(0), path, stamp, doc, version, language, note, ''), ''), '')
		FROM files WHERE checkout = ` + checkoutID
	if under == "" {
		return v.parseFiles(selectValue[string](v, all, checkout))
	}
	// "0" is the character after "/", so the range holds all that is below the path.
	const some = all + ` AND path >= ?2 AND path < ?2 || '0' AND (path = ?2 OR path > ?2 || '/')`
	return v.parseFiles(selectValue[string](v, some, checkout, under))
}

func (v View) parseFiles(joined string) []File {
	const fieldsPerFile = 6
	files := make([]File, 0, strings.Count(joined, "\x00")/fieldsPerFile)
	for fields := (fieldReader{view: v, rest: joined, terminator: "\x00"}); fields.rest != ""; {
		files = append(files, File{
			Path:     fields.text(),
			Stamp:    fields.number(),
			Doc:      num.Doc(fields.number()),
			Version:  num.Version(fields.number()),
			Language: fields.text(),
			Note:     fields.text(),
		})
	}
	return files
}
