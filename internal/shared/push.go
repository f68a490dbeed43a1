package shared

// This file has the order of a push, and its last step. The steps that send content are in content.go.

import (
	"context"
	"fmt"
	"slices"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/storage"
)

// A push sends at most so many chunks or files in one transaction, so that other pushes never wait for long.
const (
	chunkBatch = 8000
	fileBatch  = 800
)

// Snapshot is what a push reads from a local index. A *storage.Snapshot has these methods.
type Snapshot interface {
	Err() error
	Model() embed.Model
	Checkout(key string) storage.Checkout
	Backlog(checkout storage.Checkout, m embed.Model, describing bool) storage.Backlog
	Files(checkout, under string) []storage.File

	Digest(version num.Version) chunk.Digest
	Spans(version num.Version) []storage.Place
	Docs(docs []num.Doc) []storage.Doc
	SummaryKey(version num.Version) chunk.ID
	Summary(key chunk.ID) string

	Contents(chunks []num.Chunk) []storage.Content
	Vectors(subject storage.Subject, chunks []num.Chunk) []storage.Vector
}

// Pushed counts what a push sent.
type Pushed struct {
	Repo         string `json:"repo"`
	Commit       string `json:"commit"`
	Chunks       int    `json:"chunks"`
	Vectors      int    `json:"vectors"`
	Descriptions int    `json:"descriptions"` // It includes the summaries of files.
	Versions     int    `json:"file_versions"`
	Paths        int    `json:"paths"` // It counts those that were added, changed or removed.
}

// file is a file of the commit that is pushed, with the ids that the server knows it by.
type file struct {
	storage.File
	pathID    chunk.ID
	versionID chunk.ID
}

// Push makes a commit the state of the named repository, and sends only what the server lacks. The snapshot must have
// the commit as a checkout with no vector pending, and nothing but that checkout is read from it.
//
// Searches see the new state as soon as Push returns, but may be slow until Index has run. GC on other connections
// waits until this one is closed.
func (db *DB) Push(ctx context.Context, snap Snapshot, name, commit string) (Pushed, error) {
	pushed := Pushed{Repo: name, Commit: commit}
	checkout, err := completeCheckout(snap, commit)
	if err != nil {
		return pushed, err
	}
	files := indexedFiles(snap, checkout.Key)

	_, err = db.conn.Exec(ctx, `SELECT pg_advisory_lock_shared($1)`, lockPushing)
	if err != nil {
		return pushed, fmt.Errorf("shared index: waiting for gc to end: %w", err)
	}
	err = db.migrate(ctx)
	if err != nil {
		return pushed, err
	}
	for batch := range slices.Chunk(checkout.Chunks.Slice(), chunkBatch) {
		err := db.pushStep(ctx, snap, func(tx *tx) { tx.sendChunks(snap, batch, &pushed) })
		if err != nil {
			return pushed, err
		}
	}
	for batch := range slices.Chunk(files, fileBatch) {
		err := db.pushStep(ctx, snap, func(tx *tx) { tx.sendFiles(snap, batch, &pushed) })
		if err != nil {
			return pushed, err
		}
	}

	m := snap.Model()
	repo := Repo{
		Name: name, Commit: commit, Model: m.Name, Identity: m.Identity,
		Files: len(files), Chunks: checkout.Chunks.Len(),
	}
	// This one transaction makes the push visible.
	err = db.pushStep(ctx, snap, func(tx *tx) {
		pushed.Paths = tx.replacePaths(name, files)
		tx.putRepo(repo)
	})
	return pushed, err
}

// pushStep runs one transaction of a push. It is rolled back if a read of the snapshot has failed, since what it sent
// may then be incomplete.
func (db *DB) pushStep(ctx context.Context, snap Snapshot, step func(*tx)) error {
	return db.write(ctx, func(tx *tx) {
		// New entries of the keyword index wait in a list, which Index merges all at once.
		tx.exec(`SET LOCAL gin_pending_list_limit = '256MB'`)
		step(tx)
		tx.fail(snap.Err())
	})
}

// completeCheckout returns the checkout of a commit, provided that it was synced and none of its vectors is pending.
func completeCheckout(snap Snapshot, commit string) (storage.Checkout, error) {
	incomplete := fmt.Errorf("the index of %.10s is not complete, so nothing was pushed", commit)
	checkout := snap.Checkout(storage.RevPrefix + commit)
	if checkout.Generation == 0 {
		return checkout, incomplete
	}
	backlog := snap.Backlog(checkout, snap.Model(), false)
	if !backlog.Empty() {
		return checkout, incomplete
	}
	return checkout, nil
}

// indexedFiles returns the files of a checkout, without those that are skipped or generated.
func indexedFiles(snap Snapshot, checkout string) []file {
	var files []file
	for _, f := range snap.Files(checkout, "") {
		if !f.IsOrdinary() {
			continue
		}
		version := versionID(snap.Digest(f.Version), f.Language, chunk.Version)
		files = append(files, file{File: f, pathID: chunk.IDOf(f.Path), versionID: version})
	}
	return files
}

// versionID returns the id of a file version on the server. The text that it hashes is part of the schema.
func versionID(digest chunk.Digest, language string, chunker int) chunk.ID {
	return chunk.IDOf(fmt.Sprintf("%d%s%d", digest[:], language, chunker))
}

// replacePaths makes the given files the only ones of a repository. It touches only the paths that differ, and returns
// their number.
func (tx *tx) replacePaths(repo string, files []file) int {
	outdated := tx.versionsByPath(repo)
	var rows [][]any
	added := 0
	for _, f := range files {
		version, known := outdated[f.pathID]
		if known && version == f.versionID {
			delete(outdated, f.pathID)
			continue
		}
		if !known {
			added++
		}
		rows = append(rows, []any{repo, f.pathID, []byte(f.Path), f.Language, f.versionID})
	}
	changedOrRemoved := tx.exec(`DELETE FROM vidx.files WHERE repo = $1 AND path_id = ANY($2)`, repo, keysOf(outdated))
	tx.insert("files", rows, "repo", "path_id", "path", "language", "version")
	return added + changedOrRemoved
}

// versionsByPath returns the id of the file version at each path of a repository, by the id of the path.
func (tx *tx) versionsByPath(repo string) map[chunk.ID]chunk.ID {
	fields := func(f *file) []any { return []any{&f.pathID, &f.versionID} }
	files := queryRows(tx, fields, `SELECT path_id, version FROM vidx.files WHERE repo = $1`, repo)

	versions := make(map[chunk.ID]chunk.ID, len(files))
	for _, f := range files {
		versions[f.pathID] = f.versionID
	}
	return versions
}

// putRepo adds or updates a repository. A push that changes nothing leaves the time of the last push as it is.
func (tx *tx) putRepo(repo Repo) {
	tx.exec(`
		INSERT INTO vidx.repos AS r VALUES ($1, $2, $3, $4, $5, $6, now())
		ON CONFLICT (name) DO UPDATE SET commit = $2, model = $3, identity = $4, files = $5, chunks = $6, pushed = now()
		WHERE (r.commit, r.identity, r.files, r.chunks) != ($2, $4, $5, $6)`,
		repo.Name, repo.Commit, repo.Model, repo.Identity, repo.Files, repo.Chunks)
}
