package catalog

// This file says which vector files there are, and which of their rows count.

import (
	"time"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/embed"
)

// Subject says which text of a chunk a vector stands for.
type Subject int

// The subjects. Their values are stored.
const (
	Code Subject = iota
	Description
)

// VectorFileID is the number of a vector file. Numbers start at 1.
type VectorFileID int64

// VectorFile is the file that holds the vectors of one model for one subject.
type VectorFile struct {
	ID        VectorFileID // It is 0 until the file is named in the catalog.
	Identity  string       // It is the identity of the model.
	Subject   Subject
	Dimension int
	Name      string // It is the file's path below the index folder.
	Rows      int    // What the file holds beyond this many rows does not count.
	Stamp     int64
	Used      time.Time
	Chunks    *num.ChunkSet // These are the chunks that have a row.
}

func (v View) vectorFiles(where string, args ...any) []VectorFile {
	fields := func(f *VectorFile) []any {
		return []any{
			&f.ID, &f.Identity, &f.Subject, &f.Dimension, &f.Name, &f.Rows, &f.Stamp,
			unixTime{&f.Used}, scanSet(&f.Chunks),
		}
	}
	const query = `SELECT id, identity, subject, dim, file, row_count, stamp, used, chunks FROM spaces `
	return selectRows(v, fields, query+where, args...)
}

// AllVectorFiles returns the vector files of every model.
func (tx ReadTx) AllVectorFiles() []VectorFile { return tx.vectorFiles(``) }

// VectorFiles returns the vector files of one model, the one for code first.
func (tx ReadTx) VectorFiles(m embed.Model) []VectorFile {
	return tx.vectorFiles(`WHERE identity = ? ORDER BY subject`, m.Identity)
}

// VectorFile returns a model's file for a subject. If there is none, the result is empty and has no name.
func (tx ReadTx) VectorFile(m embed.Model, subject Subject) VectorFile {
	found := tx.vectorFiles(`WHERE identity = ? AND subject = ?`, m.Identity, subject)
	if len(found) == 0 {
		return VectorFile{Identity: m.Identity, Subject: subject, Chunks: new(num.ChunkSet)}
	}
	return found[0]
}

// Embedded returns the chunks that have a vector from a model.
func (v View) Embedded(m embed.Model, subject Subject) *num.ChunkSet {
	return ReadTx{v}.VectorFile(m, subject).Chunks
}

// Identities returns the identities of the models that have vectors.
func (v View) Identities() []string {
	return selectColumn[string](v, `SELECT DISTINCT identity FROM spaces`)
}

// Dimension returns the dimension of a model's vectors, or 0 if there are none yet.
func (v View) Dimension(m embed.Model) int {
	return selectValue[int](v, `SELECT dim FROM spaces WHERE identity = ? ORDER BY subject`, m.Identity)
}

// Rows returns the rows that chunks have in a vector file, in rising order.
func (tx ReadTx) Rows(file VectorFileID, chunks []num.Chunk) []num.Row {
	const query = `SELECT row FROM vectors WHERE space = ? AND chunk` + inList
	return selectSet[num.Row](tx.View, query, file, list(chunks)).Slice()
}

// AddRows records that a vector file has gained one row for each of the chunks,
// in that order, after the f.Rows rows that it had. It also stores the other fields of f.
func (tx WriteTx) AddRows(f VectorFile, chunks []num.Chunk) {
	first := f.Rows
	f.Rows += len(chunks)
	f.Chunks = f.Chunks.Or(num.SetOf(chunks...))
	id := tx.putVectorFile(f)
	tx.exec(`REPLACE INTO vectors SELECT ?, value, ? + key FROM json_each(?)`, id, first, list(chunks))
}

// DropRows records that chunks no longer have a row in a vector file. It also stores the other fields of f.
func (tx WriteTx) DropRows(f VectorFile, chunks *num.ChunkSet) {
	f.Chunks = f.Chunks.AndNot(chunks)
	tx.putVectorFile(f)
	tx.exec(`DELETE FROM vectors WHERE space = ? AND chunk`+inList, f.ID, list(chunks.Slice()))
}

func (tx WriteTx) putVectorFile(f VectorFile) VectorFileID {
	result := tx.exec(`REPLACE INTO spaces VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)`,
		f.ID, f.Identity, f.Subject, f.Dimension, f.Name, f.Rows, f.Stamp, f.Used.Unix(), asColumn(f.Chunks))
	return VectorFileID(result.inserted)
}

// DropVectorFile forgets a vector file, its rows and its graph.
func (tx WriteTx) DropVectorFile(id VectorFileID) {
	tx.exec(`DELETE FROM spaces WHERE id = ?`, id)
	tx.exec(`DELETE FROM vectors WHERE space = ?`, id)
	tx.exec(`DELETE FROM segments WHERE space = ?`, id)
}
