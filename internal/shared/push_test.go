package shared

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/storage"
)

func TestContentIsStoredOnce(t *testing.T) {
	s := newServer(t)
	first := newCommit(t, tree{"a.go": function("alpha"), "copy.go": function("alpha"), "b.go": function("beta")})
	equal(t, "first push", s.push("one", first),
		Pushed{Repo: "one", Commit: first.id, Chunks: 2, Vectors: 4, Descriptions: 4, Versions: 2, Paths: 3})

	before := s.content()
	equal(t, "push under another name", s.push("two", first), Pushed{Repo: "two", Commit: first.id, Paths: 3})
	equal(t, "content", s.content(), before)

	// One file is moved, one is removed, and one keeps its chunk and gains another.
	second := newCommit(t, tree{"moved.go": function("alpha"), "b.go": function("beta") + "\n" + function("gamma")})
	equal(t, "push of the next commit", s.push("one", second),
		Pushed{Repo: "one", Commit: second.id, Chunks: 1, Vectors: 2, Descriptions: 2, Versions: 1, Paths: 4})
	equal(t, "chunks", len(s.dump("chunks")), 3)
	equal(t, "paths", s.column(`SELECT repo || ' ' || convert_from(path, 'UTF8') FROM vidx.files ORDER BY repo, path`),
		[]string{"one b.go", "one moved.go", "two a.go", "two b.go", "two copy.go"})
}

func TestSecondPushChangesNothing(t *testing.T) {
	s := newServer(t)
	c := newCommit(t, tree{"a.go": function("alpha"), "b.go": function("beta")})
	s.push("one", c)
	everything := func() []string {
		// The column xmin changes when a row is written again, even with the same values.
		writers := s.column(`SELECT xmin::text FROM vidx.files ORDER BY path_id`)
		return slices.Concat(s.content(), s.dump("repos", "files", "terms", "models"), writers)
	}
	before := everything()
	equal(t, "second push", s.push("one", c), Pushed{Repo: "one", Commit: c.id})
	equal(t, "tables", everything(), before)
}

func TestFailedPushLeavesThePreviousState(t *testing.T) {
	for _, table := range []string{"chunks", "vectors_1", "places", "files", "repos"} {
		t.Run("at "+table, func(t *testing.T) {
			s := newServer(t)
			s.push("one", newCommit(t, tree{"a.go": function("alpha")}))
			before := s.dump("repos", "files")

			s.exec(`ALTER TABLE vidx.` + table + ` ADD CONSTRAINT no_new_rows CHECK (false) NOT VALID`)
			next := newCommit(t, tree{"a.go": function("beta")})
			_, err := next.pushTo(t.Context(), s.connect(), "one")
			failsWith(t, err, "no_new_rows")
			equal(t, "repositories and paths", s.dump("repos", "files"), before)
			sameSet(t, "chunks after the failure", s.visibleChunks(), []chunk.ID{idOf("alpha")})

			s.exec(`ALTER TABLE vidx.` + table + ` DROP CONSTRAINT no_new_rows`)
			s.push("one", next)
			sameSet(t, "chunks after another try", s.visibleChunks(), []chunk.ID{idOf("beta")})
		})
	}
}

// visibleChunks returns the chunks of function that a search by keyword finds.
func (s server) visibleChunks() []chunk.ID {
	s.t.Helper()
	var ids []chunk.ID
	s.read(Scope{}, func(r *Reader) { ids = r.Retrieve(terms(r, Code, "common"), 100) })
	return ids
}

// unreadableSpans is a snapshot that fails when it is asked for the spans of a file.
type unreadableSpans struct {
	Snapshot
	err error
}

func (u *unreadableSpans) Spans(num.Version) []storage.Place {
	u.err = errors.New("the disk failed")
	return nil
}

func (u *unreadableSpans) Err() error { return u.err }

func TestPushStoresNothingThatWasReadInPart(t *testing.T) {
	s := newServer(t)
	c := newCommit(t, tree{"a.go": function("alpha")})
	failing := func(snap Snapshot) Snapshot { return &unreadableSpans{Snapshot: snap} }
	_, err := c.pushThrough(t.Context(), s.connect(), "one", failing)
	failsWith(t, err, "the disk failed")

	// Had the file version been stored without its places, no later push would add them.
	s.push("one", c)
	sameSet(t, "chunks", s.visibleChunks(), []chunk.ID{idOf("alpha")})
}

func TestPushRefusesAnIncompleteCommit(t *testing.T) {
	s := newServer(t)
	db := s.connect()
	pending := newPendingCommit(t, testModel, tree{"a.go": function("alpha")})
	_, err := pending.pushTo(t.Context(), db, "one")
	failsWith(t, err, "is not complete")

	unknown := commit{id: strings.Repeat("0", 40), store: pending.store}
	_, err = unknown.pushTo(t.Context(), db, "one")
	failsWith(t, err, "is not complete")
	equal(t, "whether there is a schema", s.connect().hasSchema(), false)
}

func TestPushRefusesAnotherDimensionForAModel(t *testing.T) {
	s := newServer(t)
	s.push("one", newCommit(t, tree{"a.go": function("alpha")}))
	short := newPendingCommit(t, testModel, tree{"b.go": function("beta")})
	short.embed(t, testModel, func(chunk.ID) []float32 { return []float32{0.6, 0.8} })
	_, err := short.pushTo(t.Context(), s.connect(), "two")
	failsWith(t, err, "vectors of dimension 16 for test, and these have 2")
	equal(t, "repositories", len(s.dump("repos")), 1)
}

// pausedSnapshot stops a push in the middle of the transaction that sends its chunks, until resume is closed.
type pausedSnapshot struct {
	Snapshot
	paused, resume chan struct{}
}

func (p pausedSnapshot) Vectors(subject storage.Subject, chunks []num.Chunk) []storage.Vector {
	if subject == storage.Code {
		close(p.paused)
		<-p.resume
	}
	return p.Snapshot.Vectors(subject, chunks)
}

// duringPush starts a push, and starts work while that is stopped halfway. It lets the push go on once the work is
// waiting for the given lock, and returns when both have ended.
func (s server) duringPush(name string, c commit, lock int, work func(*DB) error) {
	s.t.Helper()
	paused := make(chan struct{})
	resume := make(chan struct{})
	pausing := func(snap Snapshot) Snapshot { return pausedSnapshot{Snapshot: snap, paused: paused, resume: resume} }
	pusher := s.connect()
	worker := s.connect()

	group, ctx := errgroup.WithContext(s.t.Context())
	defer func() {
		close(resume)
		check(s.t, group.Wait())
	}()
	group.Go(func() error {
		defer pusher.Close()
		_, err := c.pushThrough(ctx, pusher, name, pausing)
		return err
	})
	select {
	case <-paused:
	case <-ctx.Done():
		return
	}
	group.Go(func() error { return work(worker) })
	s.waitForBlockedLock(lock)
}

func TestPushesOfTheSameContentDoNotCollide(t *testing.T) {
	s := newServer(t)
	c := newCommit(t, tree{"a.go": function("alpha")})
	s.duringPush("one", c, lockWriting, func(db *DB) error {
		_, err := c.pushTo(t.Context(), db, "two")
		return err
	})
	equal(t, "repositories", len(s.dump("repos")), 2)
	equal(t, "documents counted", s.column(`SELECT DISTINCT documents::text FROM vidx.fields`), []string{"1"})
}

func TestOddTextStaysText(t *testing.T) {
	s := newServer(t)
	const (
		repo        = `o'neil"; DROP TABLE vidx.repos; -- @repos {a,b} $1`
		path        = "it's \\ \"odd\" \xff\n%s.md"
		heading     = `Don't \ "quote" & !me:* @name 日本語`
		description = "nul\x00byte, it's 100% \\"
	)
	text := "# " + heading + "\n\nSome " + strings.Repeat("long", 2000) + " word.\n"
	c := newPendingCommit(t, testModel, tree{path: text})
	c.describe(t, func(chunk.ID) string { return description })
	c.embed(t, testModel, vectorOf)
	s.push(repo, c)

	local := c.contents(t)[0]
	ids := []chunk.ID{local.ID}
	scope := Scope{
		Repos:     []string{repo},
		KeepFile:  func(p, _ string) bool { return p == path },
		PathsWith: []string{path},
		Kinds:     []string{"section", `'); --`},
	}
	s.read(scope, func(r *Reader) {
		places := r.Places(ids)
		if len(places) != 1 {
			t.Errorf("got the places %v, want one", places)
			return
		}
		equal(t, "place", []string{places[0].Repo, places[0].Path, places[0].Name}, []string{repo, path, heading})
		equal(t, "content", r.Contents(ids)[local.ID],
			storage.Content{ID: local.ID, Text: local.Text, Description: "nul␀byte, it's 100% \\"})
		sameSet(t, "definitions", r.Definitions(heading), ids)
		sameSet(t, "definitions of an impossible name", r.Definitions("\x00\xff' OR true --"), nil)
		sameSet(t, "search for the heading", r.Retrieve(terms(r, Code, heading), 10), ids)

		operators := r.Terms(Code, []string{"x' | 'cword", `x\`, "!x", "wor:*", "x\x00\xff"})
		sameSet(t, "search for operators", r.Retrieve(operators, 10), nil)
		equal(t, "postings of operators", len(r.Postings(operators, ids)), 0)
	})
	check(t, s.connect().Remove(t.Context(), repo))
	equal(t, "rows after the removal", len(s.dump("repos", "files")), 0)
}

// A server that the first release wrote to has its file versions under these ids.
func TestVersionIDsStayTheSame(t *testing.T) {
	digest := chunk.Sum("package a\n")
	equal(t, "id", versionID(digest, "go", 1), chunk.IDOf(fmt.Sprint([32]byte(digest), "go", 1)))
}
