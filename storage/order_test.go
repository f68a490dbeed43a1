package storage

// A killed process loses nothing that it has written, so only a power cut shows
// a missing flush. The test here reads the order of writes from the system calls instead.

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/test/rig"
)

// tracedIndexVariable tells the child process where to make its index.
const tracedIndexVariable = "VIDX_TEST_TRACED_INDEX"

func TestOrderOfWrites(t *testing.T) {
	folder := os.Getenv(tracedIndexVariable)
	if folder != "" {
		doEveryKindOfWrite(t, folder)
		return
	}

	folder, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	d := &disk{t: t, index: folder, unflushed: map[string]bool{}, written: map[string]bool{}}
	for line := range strings.Lines(traceChild(t, folder)) {
		d.follow(line)
	}

	// These show that the trace was understood.
	if d.steps == 0 || d.commits < d.steps {
		t.Errorf("the trace has %d steps and %d commits", d.steps, d.commits)
	}
	slices.Sort(d.unlinkedFrom)
	equalList(t, "files were unlinked from", slices.Compact(d.unlinkedFrom), keywordDir, graphDir, vectorDir)
}

// doEveryKindOfWrite runs in the child process. It prints a line each time a write has returned.
func doEveryKindOfWrite(t *testing.T, folder string) {
	x := createIndex(t, indexdir.At(folder))
	for _, step := range []func(){
		func() { x.put(mainKey, "a.go", "apple", "banana") },
		func() { x.embed("apple") },
		x.maintain,
		func() { x.embed("banana") }, // These rows go into a file that exists.
		func() { x.describe("apple", "a fruit") },
		x.maintain,
		func() { x.put(mainKey, "a.go", "apple") },
		func() { x.collectAll() },
		func() {
			x.alter(`DELETE FROM segments WHERE space = 0`)
			x.repair(true)
		},
	} {
		step()
		fmt.Println("step done")
	}
}

// traceChild runs this test again under strace, and returns the trace.
func traceChild(t *testing.T, folder string) string {
	t.Helper()
	strace, err := exec.LookPath("strace")
	rig.Need(t, err == nil, "strace")
	self, err := os.Executable()
	must(t, err)

	trace := filepath.Join(t.TempDir(), "trace")
	const calls = "trace=write,pwrite64,fsync,fdatasync,mkdirat,unlinkat"
	child := exec.Command(strace, "-f", "-y", "-o", trace, "-e", calls, self, "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), tracedIndexVariable+"="+folder)
	output, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(readFile(t, trace))
}

// These match the start of a call, as in `12 fsync(3</a/file>` and `12 unlinkat(AT_FDCWD</cwd>, "/a/file"`.
var (
	callOnFile = regexp.MustCompile(`^\d+ +(write|pwrite64|fsync|fdatasync)\(\d+<([^>]*)>`)
	callOnPath = regexp.MustCompile(`^\d+ +(mkdirat|unlinkat)\([^,]*, "([^"]*)"`)
)

// disk follows a trace, and fails the test wherever a power cut would break the index.
type disk struct {
	t     *testing.T
	index string

	unflushed   map[string]bool // These files and folders have changes that a power cut would lose.
	written     map[string]bool // These files exist.
	logDirty    bool            // The catalog's log has a commit that a power cut would lose.
	uncommitted bool            // A file has been written since the last durable commit.

	steps, commits int
	unlinkedFrom   []string
}

func (d *disk) follow(line string) {
	if strings.Contains(line, `"step done\n"`) {
		d.stepDone()
		return
	}
	match := callOnFile.FindStringSubmatch(line)
	if match == nil {
		match = callOnPath.FindStringSubmatch(line)
	}
	if match == nil {
		return
	}
	name, err := filepath.Rel(d.index, match[2])
	if err != nil {
		return // It is a pipe or the like.
	}
	switch match[1] {
	case "write", "pwrite64":
		d.write(name)
	case "fsync", "fdatasync":
		d.flush(name)
	case "mkdirat":
		d.unflushed[filepath.Dir(name)] = true
	case "unlinkat":
		d.unlink(name)
	}
}

const catalogLog = catalogFile + "-wal"

// isDataFile reports whether a file is of a kind that the catalog names.
func isDataFile(name string) bool {
	return slices.Contains([]string{keywordDir, vectorDir, graphDir}, filepath.Dir(name))
}

func (d *disk) write(name string) {
	switch {
	case name == catalogLog:
		if len(d.unflushed) > 0 {
			d.t.Fatalf("step %d commits before it has flushed %v", d.steps, slices.Sorted(maps.Keys(d.unflushed)))
		}
		d.logDirty = true
	case isDataFile(name):
		if !d.written[name] {
			d.unflushed[filepath.Dir(name)] = true
		}
		d.written[name] = true
		d.unflushed[name] = true
		d.uncommitted = true
	}
}

func (d *disk) flush(name string) {
	delete(d.unflushed, name)
	if name == catalogLog && d.logDirty {
		d.logDirty = false
		d.uncommitted = false
		d.commits++
	}
}

func (d *disk) unlink(name string) {
	if !isDataFile(name) {
		return
	}
	if d.logDirty || d.uncommitted {
		d.t.Fatalf("step %d unlinks %s before the commit that replaces it is durable", d.steps, name)
	}
	d.unlinkedFrom = append(d.unlinkedFrom, filepath.Dir(name))
}

func (d *disk) stepDone() {
	if d.logDirty {
		d.t.Fatalf("step %d returns before its commit is durable", d.steps)
	}
	d.steps++
}
