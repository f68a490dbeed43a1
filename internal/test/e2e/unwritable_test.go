package e2e

// This file tests an agent that cannot write the index.

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/vidx/vidx/api"
)

// The answers from changes that are held in memory must be those that the index gives once it has been synced.
func TestReadOnlyAgentSeesItsEdits(t *testing.T) {
	t.Parallel()
	r := newRepo(t).with("VIDX_MODEL=none", "VIDX_EMBED_URL=")
	r.fill("a", 6, 3)
	r.commit()
	r.sync()
	edited := ask[api.Citation](r, "show", "a/f0.go:8").ID
	deleted := ask[api.Citation](r, "show", "a/f1.go:3").ID

	r.sh(`sed 's/x + 1/x - a2n0()/' a/f0.go > edited; printf '// Package p.\n' | cat - edited > a/f0.go; rm edited
		rm a/f1.go; mv a/f2.go a/moved.go; cp a/f3.go a/copy.go; printf '\0\0\0' > a/f4.go; touch a/f5.go`)
	r.write("b/new.py", "class Fresh:\n  def bake(self):\n    return warm(len([]))\n\ndef warm(n):\n    return n\n")
	r.write("b/.env", "PASSWORD=len\n")

	questions := []string{
		"search -n 100 len return", "search a2n0", "search --path b bake", "search --kind class Fresh",
		"search moved", "similar a/copy.go:3",
		"def a0n1", "def Fresh.bake", "def a1n0", "def a3n0", "def a4n0", "def --path a a2n0", "def wram",
		"refs a2n0", "callers warm", "callees a0n1", "map",
		"grep len", "grep --kind method warm",
		"show a/f0.go:9", "show b/new.py:1-3", "show " + edited, "show " + deleted,
	}
	r.sh("cp -Rp .git/vidx ../before")
	var inMemory []string
	for _, question := range questions {
		outcome := r.runWithReadOnlyIndex(strings.Fields("--json " + question)...)
		inMemory = append(inMemory, fmt.Sprint(outcome.Status, withoutWarnings(t, outcome.Stdout+outcome.Stderr)))
	}
	r.sh("diff -r .git/vidx ../before")

	r.sync()
	for i, question := range questions {
		outcome := r.Try("vidx", strings.Fields("--json "+question)...)
		equal(t, question, inMemory[i], fmt.Sprint(outcome.Status, withoutWarnings(t, outcome.Stdout)))
	}
}

// withoutWarnings spells the JSON at the start of a text in one way, and without its warnings.
func withoutWarnings(t *testing.T, text string) string {
	t.Helper()
	var answer map[string]any
	if err := json.NewDecoder(strings.NewReader(text)).Decode(&answer); err != nil {
		t.Fatal(text)
	}
	delete(answer, "warnings")
	return fmt.Sprint(answer)
}

func TestReadOnlyServerFollowsEachEdit(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.fill("a", 2, 2)
	r.sync()
	a := connectAgent(t, r.Command("sh", "-c", "ulimit -f 0; exec vidx mcp"))
	for _, name := range []string{"first", "second", "a0n"} {
		r.write("a/f0.go", goFile(name, 2))
		r.write("a/new.go", goFile("added"+name, 1))
		contains(t, a.read("outline", `{"path": "a/f0.go"}`), name+"1")
		contains(t, a.read("show", `{"target": "a/new.go:3"}`), "func added"+name+"0")
		contains(t, a.read("search", `{"query": "`+name+`1", "limit": 1}`), "a/f0.go:")
	}
}

func TestTooManyUnwritableChangesAreLeftOut(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.fill("a", 2, 2)
	r.sync()
	oldID := ask[api.Citation](r, "show", "a/f0.go:3").ID
	r.write("a/f0.go", goFile("changed", 1))
	r.fill("many", 500, 1)

	defined := r.runWithFullDisk("def", "--json", "a0n0")
	check(t, hasFields(defined.Stdout, []string{"fresh=false", "definitions.len=0"}))
	contains(t, defined.Stderr, "501 changed files are left out")
	contains(t, r.runWithFullDisk("show", "a/f0.go:3").Stderr, "a/f0.go has changed")
	contains(t, r.runWithFullDisk("show", oldID).Stderr, "a/f0.go has changed")
	contains(t, r.runWithFullDisk("show", "a/f1.go:3").Stdout, "func a1n0")

	a := connectAgent(t, r.Command("sh", "-c", "ulimit -f 0; exec vidx mcp"))
	contains(t, a.read("outline", `{"path": "a/f0.go"}`), "[a/f0.go has changed")
	equal(t, "an unchanged file has a note", strings.Contains(a.read("outline", `{"path": "a/f1.go"}`), "["), false)
	a.callFails("outline", `{"path": "many/f0.go"}`, "many/f0.go has changed")
}
