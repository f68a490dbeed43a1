package oracle

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/vidx/vidx/internal/test/rig"
)

// Each file of testdata is a small repository, whose comments say what the oracle must find: "is:x" marks the target x,
// "calls:x" a call of it, and "unresolved:f" a call of the name f that is not judged. No other call has a target. For a
// tracer, "base:x" marks a call whose target overrides x, and "ran:f" a function f that no call spells.
func TestOraclesResolveCalls(t *testing.T) {
	t.Parallel()
	python := cmp.Or(os.Getenv("VIDX_TEST_PYTHON"), "python3")
	cases := []struct {
		language, project string
		oracle            Oracle
		optional          bool // CI does not install it.
	}{
		{"go", ".", Go(), false},
		{"python", ".", Python(python), false},
		{"typescript", "tsconfig.json", TypeScript(), false},
		{"java", ".", Java(), false},
		{"c", ".", C(python), false},
		{"c++", ".", C(python), false},
		{"rust", ".", Rust(), true},
		{"csharp", ".", CSharp(), false},
		{"kotlin", ".", Kotlin(), false},
		{"go_uses", ".", GoUses(), false},
		{"typescript_uses", "tsconfig.json", TypeScriptUses(), false},
		{"python_trace", "python3 tests/run.py", PythonTracer(), false},
		{"ruby_trace", "ruby tests/run.rb", RubyTracer(), false},
		{"php_trace", "php tests/run.php", PHPTracer(), false},
		{"node_trace", "node tests/run.js", NodeTracer(), false},
	}
	for _, c := range cases {
		t.Run(c.language, func(t *testing.T) {
			t.Parallel()
			checkout, archive := unpack(t, c.language)
			if err := c.oracle.Check(checkout); err != nil {
				if c.optional {
					t.Skip(err)
				}
				rig.Need(t, false, "an oracle: "+err.Error())
			}
			files, err := c.oracle.Ask(checkout, c.project)
			if err != nil {
				t.Fatal(err)
			}
			got, want := foundCalls(files), markedCalls(archive)
			if !slices.Equal(got, want) {
				t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}

func TestTestsThatRunNothingAreAnError(t *testing.T) {
	t.Parallel()
	checkout, _ := unpack(t, "python_trace")
	_, err := PythonTracer().Ask(checkout, "echo no such runner; false")
	if err == nil || !strings.Contains(err.Error(), "no such runner") {
		t.Errorf("got %v, want the command's output", err)
	}
}

func TestAnswerIsKeptForOneCommit(t *testing.T) {
	t.Parallel()
	checkout, _ := unpack(t, "go")
	asked := 0
	counting := Go()
	counting.ask = func(rig.Tree, string) ([]File, error) {
		asked++
		return []File{{Path: fmt.Sprint(asked)}}, nil
	}
	expect := func(answer string) {
		t.Helper()
		files, err := counting.Ask(checkout, ".")
		if err != nil || files[0].Path != answer {
			t.Fatalf("got %v and %v, want answer %s", files, err, answer)
		}
	}
	expect("1")
	expect("1")
	if err := checkout.Commit(); err != nil {
		t.Fatal(err)
	}
	expect("2")
}

// unpack makes a repository from a file of testdata, in which $ROOT stands for the repository's folder.
func unpack(t *testing.T, language string) (rig.Tree, *txtar.Archive) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", language+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	tree := rig.Tree{Dir: t.TempDir(), Env: os.Environ()}
	tree = tree.With(rig.Environ(t.TempDir(), os.Getenv("HOME"))...).With("GIT_CONFIG_GLOBAL=" + os.DevNull)
	for _, file := range archive.Files {
		if err := tree.Write(file.Name, strings.ReplaceAll(string(file.Data), "$ROOT", tree.Dir)); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := tree.Run("git", "init", "-q"); err != nil {
		t.Fatal(err)
	}
	if err := tree.Commit(); err != nil {
		t.Fatal(err)
	}
	return tree, archive
}

func foundCalls(files []File) []string {
	var calls []string
	for _, file := range files {
		for _, call := range file.Calls {
			calls = append(calls, describe(Place{file.Path, call.Line}, call)...)
		}
	}
	slices.Sort(calls)
	return calls
}

func describe(place Place, call Call) []string {
	switch {
	case !call.Resolved:
		return []string{fmt.Sprint(place, " unresolved ", call.Name)}
	case call.Target == nil:
		return nil
	case place.Path == "":
		return []string{fmt.Sprint(call.Target.Place, " ran ", call.Name)}
	}
	lines := []string{fmt.Sprint(place, " calls ", call.Target.Place)}
	for _, base := range call.Bases {
		if base != call.Target.Place {
			lines = append(lines, fmt.Sprint(place, " base ", base))
		}
	}
	return lines
}

func marks(archive *txtar.Archive, kind string) map[string][]Place {
	pattern := regexp.MustCompile(kind + `:(\w+)`)
	places := map[string][]Place{}
	for _, file := range archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if match := pattern.FindStringSubmatch(line); match != nil {
				places[match[1]] = append(places[match[1]], Place{file.Name, i + 1})
			}
		}
	}
	return places
}

func markedCalls(archive *txtar.Archive) []string {
	targets := marks(archive, "is")
	var calls []string
	for _, kind := range []string{"calls", "base", "unresolved", "ran"} {
		for label, places := range marks(archive, kind) {
			if kind == "calls" || kind == "base" {
				label = targets[label][0].String()
			}
			for _, place := range places {
				calls = append(calls, fmt.Sprint(place, " ", kind, " ", label))
			}
		}
	}
	slices.Sort(calls)
	return calls
}
