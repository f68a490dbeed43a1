package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vidx/vidx/bench/internal/oracle"
	"github.com/vidx/vidx/internal/test/rig"
)

var callersOfAll = question{command: "callers", targets: 10}

// standIn returns a tree whose vidx is a shell script.
func standIn(t *testing.T, script string) rig.Tree {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "vidx"), []byte("#!/bin/sh\n"+script), 0o777); err != nil {
		t.Fatal(err)
	}
	return rig.Tree{Dir: dir, Env: rig.Environ(dir, dir)}
}

// threeTargets has the targets lib:1, lib:2 and lib:3. The first is called at a:1 and a:2, the others at a:3 and a:4.
func threeTargets() oracle.Truth {
	file := oracle.File{Path: "a"}
	for i, line := range []int{1, 1, 2, 3} {
		target := oracle.Target{Place: oracle.Place{Path: "lib", Line: line}, Name: "f"}
		file.Calls = append(file.Calls, oracle.Call{Line: i + 1, Name: "f", Resolved: true, Target: &target})
	}
	return oracle.NewTruth([]oracle.File{file})
}

func TestCallersArePooledOverTargets(t *testing.T) {
	tree := standIn(t, `case "$*" in
*lib:1) echo '{"targets": [{"name": "f"}],
	"results": [{"path": "a", "line": 1, "certain": true}, {"path": "a", "line": 2, "certain": false},
	{"path": "a", "line": 3, "certain": true}, {"path": "a", "line": 4, "certain": true}]}';;
*refs*lib:2) echo '{"targets": [{"name": "f"}], "implicit": ["it is decorated"]}'; exit 1;;
*lib:2) echo '{"targets": [{"name": "f"}]}'; exit 1;;
*) echo no element >&2; exit 2;;
esac`)
	score, misses, err := callersOfAll.askAll(tree, threeTargets())
	if err != nil {
		t.Fatal(err)
	}
	const want = "| go | shop | 3 | 4 | 0.333 | 0.250 | 0.500 | 0.250 | 0 | 0.333 |"
	if got := scoreRow("go", "shop", score); got != want || len(misses) != 6 {
		t.Errorf("got %s with %d misses, want %s with 6", got, len(misses), want)
	}
}

func TestALineThatMeansAnotherElementIsAskedByName(t *testing.T) {
	tree := standIn(t, `case "$*" in
*lib:f) echo '{"targets": [{"name": "f"}], "results": [{"path": "a", "line": 1, "certain": true}]}';;
*) echo '{"targets": [{"name": "outer"}], "results": [{"path": "a", "line": 2, "certain": true}]}';;
esac`)
	got, err := askAbout(tree, "callers", threeTargets().Sample(1)[0])
	want := oracle.Listed{Place: oracle.Place{Path: "a", Line: 1}}
	if err != nil || len(got.Results) != 1 || got.Results[0] != want {
		t.Errorf("got %+v and %v, want line 1 as possible", got, err)
	}
}

func TestBinaryWithoutCallersIsAnError(t *testing.T) {
	_, _, err := callersOfAll.askAll(standIn(t, "echo unknown command >&2; exit 2"), threeTargets())
	if err == nil || !strings.Contains(err.Error(), "unknown command") {
		t.Errorf("got %v, want the binary's message", err)
	}
}
