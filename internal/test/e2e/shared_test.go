package e2e

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/shared"
	"github.com/vidx/vidx/internal/test/rig"
)

// teamRepo returns a repository whose shared index is a new database. It also marks the test as parallel.
func teamRepo(t *testing.T) (repo, rig.Database) {
	t.Helper()
	t.Parallel()
	server := os.Getenv(rig.PostgresVariable)
	rig.Need(t, server != "", "a PostgreSQL server with pgvector in "+rig.PostgresVariable)
	db, err := rig.NewDatabase(t.Context(), server)
	check(t, err)
	t.Cleanup(func() { check(t, db.Drop(context.Background())) })
	return newRepo(t).with("VIDX_SHARED_URL=" + db.String()), db
}

func (r repo) push(args ...string) shared.Pushed {
	r.t.Helper()
	return ask[shared.Pushed](r, append([]string{"shared", "push"}, args...)...)
}

// nowhere returns an empty folder that is in no repository.
func (r repo) nowhere() repo {
	r.sh("mkdir -p ../nowhere")
	return r.beside("nowhere")
}

func TestSharedPushSendsOnlyWhatIsMissing(t *testing.T) {
	r, _ := teamRepo(t)
	equal(t, "repositories at first", len(ask[[]shared.Repo](r, "shared", "list")), 0)

	// Only what is committed is sent, and only once.
	r.fill("net", 3, 4)
	r.commit()
	r.write("net/f0.go", goFile("uncommitted", 1))
	r.write("untracked.go", goFile("untracked", 1))
	first := r.push()
	everything := shared.Pushed{Repo: "repo", Commit: first.Commit, Chunks: 13, Vectors: 13, Versions: 3, Paths: 3}
	equal(t, "first push", first, everything)
	equal(t, "second push", r.push(), shared.Pushed{Repo: "repo", Commit: first.Commit})
	uncommitted := r.search("--shared", "--mode", "keyword", "uncommitted0 untracked0")
	equal(t, "hits in uncommitted files", len(uncommitted.Results), 0)

	// A move sends only paths, and its result can be searched with no checkout.
	r.sh("git checkout -q .; git clean -qf; git mv net wire; git commit -qm move")
	moved := r.push()
	equal(t, "push of a move", moved, shared.Pushed{Repo: "repo", Commit: moved.Commit, Paths: 6})
	hit := r.nowhere().search("--shared", "net1n2").Results[0]
	equal(t, "hit", hit.Place, api.Place{
		ID:        hit.ID,
		Path:      "wire/f1.go",
		StartLine: 13,
		EndLine:   16,
		Language:  "go",
		Kind:      "function",
		Name:      "net1n2",
		Symbol:    "net1n2",
		Repo:      "repo",
		Commit:    moved.Commit,
	})
	equal(t, "citation", ask[api.Citation](r.nowhere(), "show", hit.ID[:14]).Locations[0], hit.Place)
	equal(t, "files where there is no checkout", r.nowhere().sh("ls -A"), "")
	equal(t, "similar chunks", len(ask[api.Results](r, "similar", "--shared", "-n", "3", hit.ID).Results), 3)
	equal(t, "texts embedded", len(r.server.Texts()), 13)

	// Removed content stays until gc.
	r.sh("git rm -q wire/f1.go; git commit -qm remove")
	r.push()
	equal(t, "state", ask[api.Citation](r.nowhere(), "show", hit.ID).State, "removed")
	equal(t, "gc", ask[shared.Collected](r, "shared", "gc"), shared.Collected{Chunks: 4, Versions: 1})
	equal(t, "status for an unknown id", r.nowhere().Try("vidx", "show", hit.ID).Status, 1)
	equal(t, "hit after gc", r.search("--shared", "net2n0").Results[0].Path, "wire/f2.go")
	r.run("vidx", "shared", "remove", "repo")
	collected := ask[shared.Collected](r, "shared", "gc")
	equal(t, "gc of all", collected, shared.Collected{Chunks: 9, Versions: 2, Models: 1})
	contains(t, r.Try("vidx", "shared", "remove", "repo").Stderr, `no repository is named "repo"`)
}

func TestSharedCloneOfAPushedCommitCallsNoModel(t *testing.T) {
	r, db := teamRepo(t)
	r = r.describing()
	r.fill("net", 2, 3)
	r.commit()
	equal(t, "descriptions and summaries sent", r.push().Descriptions, 8)
	r.modelCalls() // The count starts again from here.

	// A clone that may only read the shared index takes everything from it.
	r.sh("git clone -q . ../clone; git clone -q . ../other")
	clone := r.beside("clone").with("VIDX_SHARED_URL=" + readOnlyURL(t, db))
	equal(t, "chunks", clone.sync().Chunks, api.ChunkCounts{Fetched: 7})
	equal(t, "calls to models", r.modelCalls(), 0)
	contains(t, clone.run("vidx", "ls", "net/f0.go"), "net/f0.go\nHandles the aardvark")
	contains(t, clone.search("--shared", "--mode", "keyword", "aardvark").Results[0].Description, "aardvark")
	contains(t, clone.Try("vidx", "shared", "push", "--name", "mine").Stderr, "permission denied")

	// Another model takes the descriptions, and none of the vectors.
	other := r.beside("other").with("VIDX_MODEL=other")
	equal(t, "chunks of another model", other.sync().Chunks, api.ChunkCounts{Embedded: 7})
	equal(t, "prompts", len(r.server.Prompts()), 0)
	other.write("own.go", goFile("own", 1))
	other.commit()
	other.push("--name", "other")
	found := r.search("--shared", "own0")
	equal(t, "repository", found.Results[0].Repo, "other")
	warnings := strings.Join(found.Warnings, "")
	contains(t, warnings, "searched by keyword only, because their model is not this loopback: other (other)")
}

// readOnlyURL makes a role that can only read the shared index, and returns its URL.
func readOnlyURL(t *testing.T, db rig.Database) string {
	t.Helper()
	role := db.Name // Dropping the database drops a role of this name too.
	err := rig.Exec(t.Context(), db.String(),
		`CREATE ROLE `+role+` LOGIN PASSWORD 'reading'`,
		`GRANT USAGE ON SCHEMA vidx TO `+role,
		`GRANT SELECT ON ALL TABLES IN SCHEMA vidx TO `+role)
	check(t, err)
	address := *db.URL
	address.User = url.UserPassword(role, "reading")
	return address.String()
}

func TestSharedFiltersApplyBeforeTheLimit(t *testing.T) {
	r, _ := teamRepo(t)
	r.fill("needle", 21, 1000) // That is enough for the server's indexes to be used.
	r.write("docs/weak.md", "# Notes\n\nSomething will return from this haystack.\n")
	r.commit()
	r.push("--no-index")

	filters := [][]string{{"--path", "docs"}, {"--exclude", "*.go"}, {"--lang", "md"}, {"--kind", "section"}}
	for _, filter := range filters {
		for _, mode := range []string{"keyword", "semantic"} {
			found := r.search(append(filter, "--shared", "--mode", mode, "func return int")...).Results
			equal(t, fmt.Sprint("hits with ", filter, mode), len(found), 1)
		}
	}

	// What would be operators to PostgreSQL is plain text.
	found := r.search("--shared", "--repo", "repo", "-n", "20", "--", `it's \ "func" & !return:*`)
	equal(t, "hits", len(found.Results), 20)
	contains(t, r.Try("vidx", "search", "--repo", "nothing", "x").Stderr, `no repository is named "nothing"`)
}

func TestSharedPushesAreSafe(t *testing.T) {
	r, db := teamRepo(t)
	r.fill("net", 10, 50)
	r.commit()

	// Two pushes for each of two names run at once. They also race to make the schema.
	var group errgroup.Group
	for i := range 4 {
		group.Go(func() error {
			_, err := r.Run("vidx", "shared", "push", "--name", fmt.Sprint("repo", i/2))
			return err
		})
	}
	check(t, group.Wait())
	before := r.run("vidx", "shared", "list", "--json")
	equal(t, "places of a chunk", len(r.search("--shared", "--vectors", "graph", "net3n3").Results[0].Also), 1)

	// A push that is killed changes nothing for readers, and need not send its content again.
	r.fill("later", 1, 1)
	r.commit()
	killBeforePaths(t, db, r.Command("vidx", "shared", "push", "--name", "repo0"))
	equal(t, "repositories", r.run("vidx", "shared", "list", "--json"), before)
	equal(t, "hits", len(r.search("--shared", "--mode", "keyword", "later0n0").Results), 0)
	again := r.push("--name", "repo0")
	equal(t, "push after the kill", again, shared.Pushed{Repo: "repo0", Commit: again.Commit, Paths: 1})

	// Nothing is pushed while a chunk is pending, nor to a schema from a newer vidx.
	r.server.Inject(func(w http.ResponseWriter, _ *http.Request, _ []string) bool {
		w.WriteHeader(http.StatusUnauthorized)
		return true
	})
	r.fill("pending", 1, 1)
	r.commit()
	equal(t, "status", r.Try("vidx", "shared", "push").Status, 3)
	check(t, rig.Exec(t.Context(), db.String(), `UPDATE vidx.version SET version = 99`))
	contains(t, r.Try("vidx", "shared", "push").Stderr, "version 99, from a newer vidx")
}

// killBeforePaths starts a push, and kills it after it has sent its content, while a lock keeps it from its paths.
func killBeforePaths(t *testing.T, db rig.Database, push *exec.Cmd) {
	t.Helper()
	const findWaiter = `SELECT FROM pg_locks WHERE NOT granted AND relation = 'vidx.repos'::regclass`
	conn, err := pgx.Connect(t.Context(), db.String())
	check(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), `BEGIN; LOCK vidx.repos IN SHARE MODE`)
	check(t, err)

	check(t, push.Start())
	check(t, rig.Eventually(func() error { return conn.QueryRow(t.Context(), findWaiter).Scan() }))
	check(t, push.Process.Kill())
	_ = push.Wait()
	_, err = conn.Exec(t.Context(), `ROLLBACK`)
	check(t, err)
}

func TestSyncGoesOnWithoutTheSharedIndex(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer silent.Close()
	r := newRepo(t)

	// Each address is refused, silent or malformed. No warning may show the password.
	addresses := []string{
		"postgres://me:hunter2@127.0.0.1:1/db",
		"postgres://me:hunter2@" + silent.Addr().String(),
		"postgres://me:hunter2@127.0.0.1:port",
		"host=127.0.0.1 password='hunter2",
		"postgres://127.0.0.1:1/hunter2@127.0.0.1/db",
	}
	for i, address := range addresses {
		r.fill(fmt.Sprint("d", i), 1, 1)
		outcome := r.with("VIDX_SHARED_URL="+address).Try("vidx", "sync")
		warns := strings.Contains(outcome.Stderr, "going on without it")
		showsPassword := strings.Contains(outcome.Stderr, "hunter2")
		if outcome.Status != 0 || !warns || showsPassword {
			t.Errorf("%s: %+v", address, outcome)
		}
	}
	r.converged()
}

func TestSharedPushLeavesOutPrivateFiles(t *testing.T) {
	r, _ := teamRepo(t)
	r.write("app/[id]/page.ts", "const separator = '\x00'\n")
	r.write("app/i/page.ts", "const separator = ','\n")
	r.write("app/i/page.md", "# Odd\x00heading\n")
	r.write("vault/a.txt", "xylophone\n")
	r.write("notes/a.txt", "xylophone too\n")
	r.commit()
	equal(t, "paths at first", r.push().Paths, 5)
	bracketed := r.search("--shared", "--path", "app/[id]", "separator").Results
	equal(t, "hits under app/[id]", len(bracketed), 1)
	equal(t, "text", bracketed[0].Text, "const separator = '␀'")

	// The commit is the same, and neither of these rules is in it.
	r.write(".gitattributes", "vault/** filter=git-crypt\n")
	r.write(".vidxignore", "notes/\n")
	equal(t, "paths removed", r.push().Paths, 2)
	equal(t, "hits", len(r.search("--shared", "--mode", "keyword", "xylophone").Results), 0)
	equal(t, "gc", ask[shared.Collected](r, "shared", "gc"), shared.Collected{Chunks: 2, Versions: 2})
}
