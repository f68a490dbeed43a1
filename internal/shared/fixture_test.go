package shared

// These tests push real local indexes to a real PostgreSQL server. Each has a database of its own.

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/storage"
)

const testDimension = 16

var (
	testModel  = embed.Model{Name: "test", Identity: "test-1"}
	otherModel = embed.Model{Name: "other", Identity: "other-1"}
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// sameSet compares two lists without regard to order and repetition.
func sameSet(t *testing.T, what string, got, want []chunk.ID) {
	t.Helper()
	distinct := func(ids []chunk.ID) []chunk.ID {
		return slices.Compact(slices.Sorted(slices.Values(ids)))
	}
	equal(t, what, distinct(got), distinct(want))
}

func failsWith(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

// server is an empty database.
type server struct {
	t   *testing.T
	url string
}

func newServer(t *testing.T) server {
	t.Helper()
	t.Parallel()
	address := os.Getenv(rig.PostgresVariable)
	rig.Need(t, address != "", "a PostgreSQL server with pgvector in "+rig.PostgresVariable)
	database, err := rig.NewDatabase(t.Context(), address)
	check(t, err)
	t.Cleanup(func() { check(t, database.Drop(context.Background())) })
	return server{t: t, url: database.String()}
}

// connect returns a connection that is closed at the end of the test, at the latest.
func (s server) connect() *DB {
	s.t.Helper()
	db, err := Connect(s.t.Context(), s.url)
	check(s.t, err)
	s.t.Cleanup(db.Close)
	return db
}

// push pushes a commit on a connection of its own.
func (s server) push(name string, c commit) Pushed {
	s.t.Helper()
	db := s.connect()
	defer db.Close()
	pushed, err := c.pushTo(s.t.Context(), db, name)
	check(s.t, err)
	return pushed
}

func (s server) gc() Collected {
	s.t.Helper()
	db := s.connect()
	defer db.Close()
	collected, err := db.GC(s.t.Context())
	check(s.t, err)
	return collected
}

func (s server) read(scope Scope, f func(*Reader)) {
	s.t.Helper()
	db := s.connect()
	defer db.Close()
	err := db.Read(s.t.Context(), scope, func(r *Reader) error {
		f(r)
		return nil
	})
	check(s.t, err)
}

func (s server) exec(statements ...string) {
	s.t.Helper()
	check(s.t, rig.Exec(s.t.Context(), s.url, statements...))
}

// column returns the values of a query that has one column of text.
func (s server) column(query string) []string {
	s.t.Helper()
	conn, err := pgx.Connect(s.t.Context(), s.url)
	check(s.t, err)
	defer conn.Close(s.t.Context())
	rows, err := conn.Query(s.t.Context(), query)
	check(s.t, err)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	check(s.t, err)
	return values
}

// dump returns all the rows of some tables as text, in a fixed order.
func (s server) dump(tables ...string) []string {
	s.t.Helper()
	var rows []string
	for _, table := range tables {
		query := fmt.Sprintf(`SELECT '%[1]s ' || t::text FROM vidx.%[1]s t ORDER BY 1`, table)
		rows = append(rows, s.column(query)...)
	}
	return rows
}

// content returns all that is stored for the first model that was pushed, except repositories and their paths.
func (s server) content() []string {
	s.t.Helper()
	return s.dump("versions", "places", "chunks", "descriptions", "summaries", "documents", "fields", "vectors_1")
}

// waitForBlockedLock returns once a connection to this database is waiting for an advisory lock.
func (s server) waitForBlockedLock(key int) {
	s.t.Helper()
	query := fmt.Sprintf(`
		SELECT pid::text FROM pg_locks JOIN pg_database d ON d.oid = database
		WHERE datname = current_database() AND locktype = 'advisory' AND objid = %d AND NOT granted`, key)
	check(s.t, rig.Eventually(func() error {
		if len(s.column(query)) == 0 {
			return fmt.Errorf("nothing waits for the lock %#x", key)
		}
		return nil
	}))
}

// tree has the text of each file, by its path.
type tree map[string]string

// function returns a Go file that consists of one chunk: a function with the given name.
func function(name string) string {
	return "func " + name + "() int {\n\treturn common()\n}\n"
}

// idOf returns the id of the one chunk of function(name).
func idOf(name string) chunk.ID {
	chunks := chunk.Split(context.Background(), "go", function(name))
	return chunks[0].ID
}

// descriptionOf returns the description that a chunk gets in these tests.
func descriptionOf(id chunk.ID) string {
	return "It describes " + id.String()
}

// vectorOf returns the vector that a text gets in these tests. It is random, and has length 1.
func vectorOf(text chunk.ID) []float32 {
	random := rand.New(rand.NewPCG(uint64(text), 0))
	vector := make([]float32, testDimension)
	squares := 0.0
	for i := range vector {
		value := random.NormFloat64()
		vector[i] = float32(value)
		squares += value * value
	}
	for i := range vector {
		vector[i] /= float32(math.Sqrt(squares))
	}
	return vector
}

// terms looks up the terms of a query as a user would type it.
func terms(r *Reader, field Field, query string) Terms {
	return r.Terms(field, words.Query(query))
}

// commit is a local index that has one commit.
type commit struct {
	id    string
	store *storage.Store
}

// newCommit indexes a tree with testModel. Every chunk and file is described, and no vector is pending.
func newCommit(t *testing.T, files tree) commit {
	t.Helper()
	c := newPendingCommit(t, testModel, files)
	c.describe(t, descriptionOf)
	c.embed(t, testModel, vectorOf)
	return c
}

// newPendingCommit indexes a tree without descriptions and vectors.
func newPendingCommit(t *testing.T, m embed.Model, files tree) commit {
	t.Helper()
	store, err := storage.Create(t.Context(), indexdir.At(t.TempDir()))
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	check(t, store.UseModel(m))

	id := fmt.Sprintf("%.20x", chunk.Sum(fmt.Sprint(files)))
	update := storage.Update{Checkout: storage.RevPrefix + id, Head: id}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		text := files[path]
		language := chunk.Language(path, text)
		version := chunk.FileVersion{
			VersionKey: chunk.VersionKey{Digest: chunk.Sum(text), Language: language, Chunker: chunk.Version},
			Parsed:     chunk.Parse(t.Context(), language, text),
		}
		numbers, err := store.AddVersions([]chunk.FileVersion{version})
		check(t, err)
		update.Put = append(update.Put, storage.File{Path: path, Version: numbers[0], Language: language})
	}
	_, err = store.Publish(update)
	check(t, err)
	return commit{id: id, store: store}
}

func (c commit) contents(t *testing.T) []storage.Content {
	t.Helper()
	contents, err := storage.Get(c.store.Reader, func(v storage.View) []storage.Content {
		checkout := v.Checkout(storage.RevPrefix + c.id)
		return v.Contents(checkout.Chunks.Slice())
	})
	check(t, err)
	return contents
}

// describe gives each chunk and each file the text that a function returns for its id or its summary key.
func (c commit) describe(t *testing.T, description func(chunk.ID) string) {
	t.Helper()
	contents := c.contents(t)
	for i, content := range contents {
		contents[i].Description = description(content.ID)
	}
	summaries := map[chunk.ID]string{}
	err := c.store.View(func(v storage.View) error {
		for _, f := range v.Files(storage.RevPrefix+c.id, "") {
			key := v.SummaryKey(f.Version)
			summaries[key] = description(key)
		}
		return nil
	})
	check(t, err)
	check(t, c.store.AddDescriptions(contents, summaries, ""))
}

// embed gives each chunk and each description the vector that a function returns for the id of its text.
func (c commit) embed(t *testing.T, m embed.Model, vector func(chunk.ID) []float32) {
	t.Helper()
	var ofCode, ofDescriptions []storage.Vector
	for _, content := range c.contents(t) {
		ofCode = append(ofCode, storage.Vector{Chunk: content.Chunk, ID: content.ID, Values: vector(content.ID)})
		if content.Description != "" {
			id := chunk.IDOf(content.Description)
			ofDescriptions = append(ofDescriptions, storage.Vector{Chunk: content.Chunk, ID: id, Values: vector(id)})
		}
	}
	check(t, c.store.AddVectors(m, storage.Code, ofCode, ""))
	check(t, c.store.AddVectors(m, storage.Description, ofDescriptions, ""))
}

func (c commit) pushTo(ctx context.Context, db *DB, name string) (Pushed, error) {
	return c.pushThrough(ctx, db, name, func(snap Snapshot) Snapshot { return snap })
}

// pushThrough pushes the commit through a wrapper around its snapshot.
func (c commit) pushThrough(ctx context.Context, db *DB, name string, wrap func(Snapshot) Snapshot) (Pushed, error) {
	var pushed Pushed
	err := c.store.Snapshot(func(snap *storage.Snapshot) error {
		var err error
		pushed, err = db.Push(ctx, wrap(snap), name, c.id)
		return err
	})
	return pushed, err
}
