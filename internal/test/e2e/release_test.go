package e2e

// These tests build the first release from this repository's history, and let it meet today's vidx.

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/install"
	"github.com/vidx/vidx/internal/test/rig"
)

// buildRelease builds the release once, and returns the path of its binary.
var buildRelease = sync.OnceValues(func() (string, error) { return rig.BuildRelease(filepath.Join(bin, "release")) })

// withRelease returns the repository with the release installed as vidx, and a function that upgrades that
// installation in place.
func (r repo) withRelease(t *testing.T) (installed repo, upgrade func()) {
	t.Helper()
	release, err := buildRelease()
	if errors.Is(err, rig.ErrNoRelease) {
		t.Skip(err)
	}
	check(t, err)
	folder := r.beside("installed").Dir
	check(t, os.Mkdir(folder, 0o777))
	program := filepath.Join(folder, "vidx")
	check(t, os.Symlink(release, program))

	upgrade = func() { r.run("ln", "-sf", filepath.Join(bin, "vidx"), program) }
	return r.with("PATH=" + folder + string(os.PathListSeparator) + os.Getenv("PATH")), upgrade
}

func TestTheIndexAndHooksOfTheReleaseKeepWorking(t *testing.T) {
	t.Parallel()
	r, upgrade := newRepo(t).describing().withRelease(t)
	r.fill("net", 3, 4)
	r.write("cart.py", "def total(items):\n    return sum(items)\n")
	r.commit()
	r.run("vidx", "hooks", "install")
	contains(t, r.run("vidx", "--version"), "index format 1")
	before := ask[[]api.Place](r, "ls")
	statusBefore := r.status()
	r.modelCalls() // The count starts again from here.

	upgrade()
	equal(t, "whether the hooks count as installed", ask[install.Status](r, "hooks", "status").Installed, true)
	r.sh("git mv net wire; git commit -qm move")
	check(t, r.Settled())
	equal(t, "calls to models", r.modelCalls(), 0)

	for _, old := range before {
		equal(t, "state of "+old.Symbol, ask[api.Citation](r, "show", "--no-sync", old.ID).State, "live")
	}
	equal(t, "vectors", r.status().Vectors, statusBefore.Vectors)
	contains(t, r.search("--no-sync", "net1n2").Results[0].Description, "aardvark")
	equal(t, "hit by meaning", r.search("--no-sync", "--mode", "semantic", "net1n2").Results[0].Path, "wire/f1.go")
	contains(t, r.run("vidx", "def", "--no-sync", "total"), "return sum(items)")
	r.converged()

	r.run("vidx", "hooks", "uninstall")
	equal(t, "hooks that are left", r.sh("grep -rl --exclude='*.sample' vidx .git/hooks .git/config || true"), "")
}

func TestTheSharedIndexOfTheReleaseOpensWhole(t *testing.T) {
	team, _ := teamRepo(t)
	r, upgrade := team.describing().withRelease(t)
	r.fill("net", 2, 3)
	r.commit()
	pushed := r.push()
	r.modelCalls() // The count starts again from here.

	upgrade()
	hit := r.nowhere().search("--shared", "net1n2").Results[0]
	equal(t, "hit", hit.Symbol, "net1n2")
	contains(t, hit.Description, "aardvark")

	r.sh("git clone -q . ../clone")
	equal(t, "chunks of a clone", r.beside("clone").sync().Chunks, api.ChunkCounts{Fetched: pushed.Chunks})
	again := r.push()
	equal(t, "chunks and vectors that are sent again", again.Chunks+again.Vectors, 0)
	equal(t, "calls to models", r.modelCalls(), 0)

	// Those in the team who have not upgraded can still search.
	release, _ := buildRelease()
	contains(t, r.nowhere().run(release, "search", "--shared", "net1n2"), "net/f1.go")
}

func TestTheReleaseRefusesANewerIndexAndHarmsNothing(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	older, _ := r.withRelease(t)
	r.fill("net", 2, 3)
	r.commit()
	r.sync()
	r.write("net/f0.go", goFile("edited", 1))
	const checksums = "cd .git/vidx; cksum catalog.db vectors/* bleve/*"
	before := r.sh(checksums)

	commands := [][]string{
		{"search", "net1n2"}, {"sync"}, {"sync", "--reembed"}, {"gc", "--all"}, {"doctor", "--repair"}, {"status"},
	}
	for _, command := range commands {
		outcome := older.Try("vidx", command...)
		contains(t, outcome.Stdout+outcome.Stderr, "from a newer vidx")
		equal(t, "the index after "+command[0], r.sh(checksums), before)
	}
	equal(t, "chunks embedded", r.sync().Chunks.Embedded, 1)
	r.converged()
}
