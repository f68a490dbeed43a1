package e2e

import (
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/vidx/vidx/internal/model/openai"
	"github.com/vidx/vidx/internal/test/rig"
)

var kills = flag.Int("kills", 15, "how many times TestKills kills vidx")

// killCase is a kind of work that TestKills interrupts.
type killCase struct {
	name    string
	command []string
	prepare func(repo) // builds the index that the command starts from, and is nil if there is none
}

func killCases() []killCase {
	syncOnly := func(r repo) { r.sync() }
	syncAndEdit := func(r repo) {
		r.sync()
		r.sh("git mv a b; git rm -qf b/f1.go b/f2.go")
		r.fill("new", 10, 30)
		r.commit()
	}
	loseGraph := func(r repo) {
		r.sync()
		r.sh("rm -r .git/vidx/graph")
	}
	retireChunks := func(r repo) {
		syncAndEdit(r)
		r.sync()
	}
	return []killCase{
		{name: "first index", command: []string{"sync"}},
		{name: "incremental", command: []string{"sync"}, prepare: syncAndEdit},
		{name: "force", command: []string{"sync", "--force"}, prepare: syncOnly},
		{name: "maintenance", command: []string{"sync"}, prepare: loseGraph},
		{name: "gc", command: []string{"gc", "--all"}, prepare: retireChunks},
	}
}

// TestKills kills each kind of work at seeded shares of the time that it takes. The index must go on answering, and
// the next sync must finish the work without repeating more than the requests that were under way.
func TestKills(t *testing.T) {
	t.Parallel()
	cases := killCases()
	for caseNumber, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			c.run(t, uint64(caseNumber), *kills/len(cases))
		})
	}
}

func (c killCase) run(t *testing.T, seed uint64, rounds int) {
	r := newRepo(t)
	r.write("stays.go", goFile("stays", 1))
	r.fill("a", 12, 100)
	r.commit()
	if c.prepare != nil {
		c.prepare(r)
		r.sh("cp -Rp .git/vidx ../before")
	}

	// One undisturbed run tells how long the work takes, and how many texts it needs.
	r.server.Texts()
	start := time.Now()
	r.run("vidx", c.command...)
	duration := time.Since(start)
	needed := len(r.server.Texts())

	for round := range rounds {
		r.sh("rm -r .git/vidx; [ ! -d ../before ] || cp -Rp ../before .git/vidx")
		share := rand.New(rand.NewPCG(seed, uint64(round))).Float64()
		r.killAfter(time.Duration(share*float64(duration)), c.command)
		if c.prepare != nil {
			equal(t, "hit after the kill", r.search("--no-sync", "stays0").Results[0].Path, "stays.go")
		}

		r.sync()
		embedded := len(r.server.Texts())
		if embedded < needed || embedded > needed+openai.Lanes*batch {
			t.Fatalf("kill %d: %d texts were embedded, and %d needed", round, embedded, needed)
		}
		r.converged()
		equal(t, "stray files", fmt.Sprint(r.strayFiles()), "[]")
		r.run("vidx", "doctor")
		r.server.Texts() // Doctor has embedded one text, which the next round must not count.
	}
}

// killAfter starts vidx, and kills it after a delay.
func (r repo) killAfter(delay time.Duration, args []string) {
	cmd := r.Command("vidx", args...)
	check(r.t, cmd.Start())
	time.Sleep(delay)
	_ = cmd.Process.Kill() // It may have finished already.
	_ = cmd.Wait()
}

// strayFiles returns the files in the index's folder that neither belong to every index nor are named by the catalog.
func (r repo) strayFiles() []string {
	known := []string{
		".gitignore", "catalog.db", "catalog.db-wal", "catalog.db-shm", "sync.log", "wake", "owner",
		"brief.lock", "embed.lock", "publish.lock", "want.lock", "worker.lock",
	}
	known = append(known, r.filesInCatalog()...)

	var strays []string
	err := fs.WalkDir(os.DirFS(r.index()), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if path == "listings" {
			return fs.SkipDir
		}
		if !entry.IsDir() && !slices.Contains(known, path) {
			strays = append(strays, path)
		}
		return nil
	})
	check(r.t, err)
	return strays
}

func (r repo) filesInCatalog() []string {
	const query = `SELECT group_concat(file, ' ') FROM (SELECT file FROM segments UNION SELECT file FROM spaces)`
	db, err := sql.Open("sqlite3", "file:"+r.index("catalog.db")+"?mode=ro")
	check(r.t, err)
	defer db.Close()
	var files string
	check(r.t, db.QueryRow(query).Scan(&files))
	return strings.Fields(files)
}

func TestInterruptKeepsFinishedWork(t *testing.T) {
	t.Parallel()
	const allBatches = 10
	const finishedBatches = 2
	statuses := map[string]int{
		"sync":          130,
		"hooks install": 0, // It leaves the rest to the worker.
	}
	for command, wantStatus := range statuses {
		r := newRepo(t)
		r.fill("a", 1, allBatches*batch-1)

		// The server answers the first requests, and leaves all others open.
		var requests atomic.Int32
		r.server.Inject(func(_ http.ResponseWriter, req *http.Request, _ []string) bool {
			number := requests.Add(1)
			if number > finishedBatches {
				<-req.Context().Done()
			}
			return req.Context().Err() != nil
		})
		cmd := r.Command("vidx", strings.Fields(command)...)
		check(t, cmd.Start())
		check(t, rig.Eventually(func() error {
			if requests.Load() < finishedBatches+openai.Lanes {
				return errors.New("not every lane is waiting for the server yet")
			}
			return nil
		}))
		equal(t, "vectors", r.status().Vectors, finishedBatches*batch)

		r.server.Inject(nil)
		check(t, cmd.Process.Signal(os.Interrupt))
		_ = cmd.Wait()
		equal(t, "status", cmd.ProcessState.ExitCode(), wantStatus)
		if wantStatus != 0 {
			r.sync()
		}
		check(t, r.Settled())
		equal(t, "texts", len(r.server.Texts()), allBatches*batch)
	}
}
