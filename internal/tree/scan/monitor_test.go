package scan

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/internal/tree/workspace"
)

const monitoredTree = `git init -q; mkdir .git/vidx src docs
	echo a >src/a.go; echo b >src/b.go; echo c >docs/c.md; echo d >docs/d.md; echo docs/d.md >.vidxignore; git add .`

// scriptedHook answers with what the test has put into .git/news, and fails if that is not there.
const scriptedHook = `printf '#!/bin/sh\nprintf "token\\\\0" && cat .git/news\n' >.git/hook; chmod +x .git/hook
	: >.git/news; git config core.fsmonitor .git/hook`

// monitored plays the index of a tree.
type monitored struct {
	t          *testing.T
	root       string
	stamps     map[string]int64
	generation int64
}

func newMonitored(t *testing.T, setup string) *monitored {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	root, err := os.MkdirTemp("/tmp", "vidx") //nolint:usetesting // The path of a socket must be short.
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	m := &monitored{t: t, root: root, stamps: map[string]int64{}}
	m.run(monitoredTree + "\n" + setup)
	m.publish()
	m.publish()
	return m
}

func (m *monitored) run(script string) {
	m.t.Helper()
	shell(m.t, m.root, script)
	time.Sleep(2 * tick)
}

// scan returns what a question would find, and whether it examined every file.
func (m *monitored) scan() (r *Result, isWhole bool) {
	m.t.Helper()
	w, err := workspace.Find(m.t.Context(), m.root, nil)
	check(m.t, err)
	known := func(under string) ([]Known, error) {
		isWhole = isWhole || under == ""
		var files []Known
		for _, path := range onlyWithin(slices.Collect(maps.Keys(m.stamps)), []string{under}) {
			files = append(files, Known{Path: path, Stamp: m.stamps[path]})
		}
		return files, nil
	}
	request := Request{KeepListing: true, TrustMonitor: true, Generation: m.generation, Known: known}
	r, err = Scan(m.t.Context(), w, request)
	check(m.t, err)
	r.Remember(m.generation)
	return r, isWhole
}

func (m *monitored) publish() {
	m.t.Helper()
	r, _ := m.scan()
	for _, suspect := range r.Suspects {
		m.stamps[suspect.Path] = suspect.stamp
	}
	for _, path := range r.Vanished {
		delete(m.stamps, path)
	}
	m.generation++
	r.Remember(m.generation)
}

// want checks the paths that a scan finds, and whether it examines every file.
func (m *monitored) want(paths string, wantsWhole bool) {
	m.t.Helper()
	r, isWhole := m.scan()
	found := slices.Clone(r.Vanished)
	for _, suspect := range r.Suspects {
		found = append(found, suspect.Path)
	}
	if got := strings.Join(found, " "); got != paths || isWhole != wantsWhole {
		m.t.Errorf("found %q, whole: %t; want %q, whole: %t", got, isWhole, paths, wantsWhole)
	}
	if !slices.Contains(r.Excluded, "docs/d.md") {
		m.t.Errorf("the excluded files are %q", r.Excluded)
	}
}

func TestOnlyWhatTheMonitorNamesIsExamined(t *testing.T) {
	for _, name := range []string{"src/a.go", "src", "src/", "SRC/A.go"} {
		m := newMonitored(t, scriptedHook)
		m.want("", false)
		m.run("echo more >>src/a.go; printf 'build/x\\0" + name + "\\0' >.git/news")
		m.want("src/a.go", false)
		m.run(": >.git/news")
		m.want("src/a.go", false) // It has not been published yet.
		m.publish()
		m.want("", false)
	}
}

func TestEveryFileIsExaminedWhereTheMonitorCannotTell(t *testing.T) {
	const edit = "echo more >>src/a.go; "
	for change, want := range map[string]string{
		edit + "rm .git/news":                 "src/a.go",
		edit + `printf '/\0' >.git/news`:      "src/a.go",
		edit + "echo '#!/bin/sh' >.git/hook":  "src/a.go",
		edit + "rm .git/vidx/listings/*.mark": "src/a.go",
		"rm src/a.go":                         "src/a.go",
		"mv src/a.go docs":                    "src/a.go docs/a.go",
		"echo src/b.go >>.vidxignore":         "src/b.go .vidxignore",
		"git config vidx.maxFileSize 1k":      ".vidxignore docs/c.md src/a.go src/b.go",
	} {
		t.Run(change, func(t *testing.T) {
			m := newMonitored(t, scriptedHook)
			m.run(change)
			m.want(want, true)
		})
	}
}

func TestASlowFirstAnswerStillGivesAToken(t *testing.T) {
	m := newMonitored(t, scriptedHook+`; echo '[ "$2" = token ] || sleep 2.5' >>.git/hook`)
	m.want("", false)
}

func TestAMarkHoldsForOneGeneration(t *testing.T) {
	m := newMonitored(t, scriptedHook)
	m.stamps["gone.go"] = 1
	m.generation++
	m.want("gone.go", true)
	m.want("gone.go", false)
}

// gitWithDaemon returns a git on the PATH that has a monitor of its own.
func gitWithDaemon(t *testing.T) string {
	t.Helper()
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		program := filepath.Join(dir, "git")
		options, _ := exec.Command(program, "version", "--build-options").Output()
		if strings.Contains(string(options), "fsmonitor--daemon") {
			return program
		}
	}
	rig.Need(t, false, "a git that has fsmonitor--daemon")
	return ""
}

func TestGitsOwnDaemon(t *testing.T) {
	program := gitWithDaemon(t)
	daemon := "'" + program + "' fsmonitor--daemon "
	m := newMonitored(t, daemon+"start; git config core.fsmonitor true")
	t.Cleanup(func() { m.run(daemon + "stop || true") })
	m.want("", false)
	shell(t, m.root, "echo more >>src/a.go")
	m.want("src/a.go", false)
	m.run("")
	m.publish()

	// A new daemon knows nothing of the time before it.
	m.run(daemon + "stop; echo more >>src/b.go; " + daemon + "start")
	m.want("src/b.go", true)
	m.publish()

	m.run(daemon + "stop; echo more >>docs/c.md")
	m.want("docs/c.md", true)
}
