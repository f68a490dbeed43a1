package e2e

// This file tests vidx when permissions, the disk or its input are against it.

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/test/rig"
)

// runUnprivileged runs vidx so that permissions bind it. If the test runs as root, that takes another user.
func (r repo) runUnprivileged(args ...string) rig.Outcome {
	const nobody = 65534
	cmd := r.Command("vidx", args...)
	if os.Getuid() == 0 {
		r.sh(`chmod 755 ..; git config --global safe.directory '*'`)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return rig.Capture(cmd)
}

func (r repo) runWithReadOnlyIndex(args ...string) rig.Outcome {
	r.sh("chmod -R a-w .git/vidx")
	defer r.sh("chmod -R u+w .git/vidx")
	return r.runUnprivileged(args...)
}

// runWithFullDisk runs vidx so that no file can grow.
func (r repo) runWithFullDisk(args ...string) rig.Outcome {
	shellArgs := []string{"-c", `ulimit -f 0; exec vidx "$@"`, "sh"}
	return r.Try("sh", append(shellArgs, args...)...)
}

func TestIndexThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	cases := map[string]func(repo, ...string) rig.Outcome{
		"read-only": repo.runWithReadOnlyIndex,
		"no room":   repo.runWithFullDisk,
	}
	for name, run := range cases {
		t.Run(name, func(t *testing.T) {
			r := newRepo(t)
			r.fill("a", 2, 2)
			r.sync()
			search := func() api.Results {
				outcome := run(r, "search", "--json", "a0n1 a1n1")
				var found api.Results
				if err := json.Unmarshal([]byte(outcome.Stdout), &found); err != nil {
					t.Fatal(outcome.Stderr)
				}
				return found
			}
			equal(t, "fresh while nothing has changed", search().Fresh, true)

			oldID := ask[api.Citation](r, "show", "a/f0.go:3").ID
			r.write("a/f0.go", goFile("changed", 1))
			synced := run(r, "sync")
			equal(t, "status of sync", synced.Status, 2)
			contains(t, synced.Stderr, "cannot write the index")
			found := search()
			equal(t, "fresh", found.Fresh, false)
			contains(t, found.Warnings[0], "the index is behind")
			equal(t, "hits, which are all in the file that has not changed", len(found.Results), 3)
			contains(t, run(r, "search", "changed0").Stdout, "func changed0")
			contains(t, run(r, "show", "a/f0.go:3").Stdout, "func changed0")
			contains(t, run(r, "show", "--json", oldID).Stdout, `"state":"superseded"`)

			r.sync()
			r.converged()
		})
	}
}

func TestUnreadableFileIsReported(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.fill("a", 2, 1)
	r.sh("chmod -R a+rwX .git; chmod 0 a/f0.go")
	synced := r.runUnprivileged("sync")
	equal(t, "status", synced.Status, 0)
	contains(t, synced.Stdout, "files: 1 added")
	contains(t, synced.Stderr, "skipped a/f0.go: unreadable: permission denied")

	r.sh("chmod 644 a/f0.go")
	equal(t, "files added once it is readable", r.sync().Files.Added, 1)
}

func TestExtremeInput(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	longLine := strings.Repeat("word ", 100_000) + "\n"
	nested := strings.Repeat("(", 100_000) + "\n" + strings.Repeat(")", 100_000) + "\n"
	for _, extension := range []string{"go", "py", "ts", "rs", "cpp", "rb", "cs", "md"} {
		r.write("line."+extension, longLine)
		r.write("nested."+extension, "x = "+nested)
	}
	r.write("runaway.cpp", strings.Repeat("a<b<c>(d),\n", 30_000)) // Each line is ambiguous in C++.
	r.write("fine.go", goFile("fine", 1))
	equal(t, "files", r.sync().Files.Added, 18)
	equal(t, "hit", r.search("fine0").Results[0].Path, "fine.go")

	r.server.Inject(answerWithoutEnd)
	r.write("later.go", goFile("later", 1))
	contains(t, r.sync().Warnings[0], "it is over 32 MiB")
}

// answerWithoutEnd is a fault that writes until the client hangs up.
func answerWithoutEnd(w http.ResponseWriter, _ *http.Request, _ []string) bool {
	block := make([]byte, 1<<16)
	for {
		if _, err := w.Write(block); err != nil {
			return true
		}
	}
}

func TestWriteFailureNamesItsCause(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.fill("a", 1, 1)
	r.sync()
	r.write("a/f0.go", goFile("changed", 1))

	// Under this limit the catalog opens only for reading, because SQLite cannot make its shared memory.
	limited := r.Try("sh", "-c", "ulimit -f 8; exec vidx sync")
	contains(t, limited.Stderr, `file too large (see the limit that "ulimit -f" sets)`)

	_, err := exec.LookPath("strace")
	rig.Need(t, err == nil, "strace")
	causes := map[string]error{"EDQUOT": syscall.EDQUOT, "ENOSPC": syscall.ENOSPC, "EROFS": syscall.EROFS}
	for name, cause := range causes {
		synced := r.Try("strace", "-f", "-o", os.DevNull, "-e", "inject=pwrite64:error="+name, "vidx", "sync")
		contains(t, synced.Stderr, "cannot write the index, which stays as it was")
		contains(t, synced.Stderr, "catalog.db: "+cause.Error())
	}
	r.sync()
	r.converged()
}
