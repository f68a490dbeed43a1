package oracle

// This file runs a repository's own tests under a tracer, which sees the calls that no static tool can resolve.
//
// A variable loads the tracer into each process of the language that the tests start. At its end, the process writes a
// file into the folder VIDX_TRACE_OUTPUT. That has a File as JSON for each call from or into VIDX_TRACE_ROOT, with
// absolute paths. Other calls may be among them.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/test/rig"
)

var (
	words    = regexp.MustCompile(`\w+(?:[?!]\B)?`)
	testPath = regexp.MustCompile(`(^|/)(tests?|spec)(/|\.py$)`)
)

// PythonTracer uses sys.settrace. For each tracer, a project is the shell command that runs the tests.
func PythonTracer() Oracle {
	return tracer("sitecustomize.py", `PYTHONPATH="$VIDX_TRACE_SCRIPTS"`, "python3", "--version")
}

// RubyTracer uses TracePoint.
func RubyTracer() Oracle {
	return tracer("trace.rb", `RUBYOPT="-r$VIDX_TRACE_SCRIPTS/trace.rb"`, "ruby", "--version")
}

// PHPTracer uses Xdebug. The empty entry before the colon stands for PHP's own folder of settings.
func PHPTracer() Oracle {
	return tracer("trace.php", `PHP_INI_SCAN_DIR=":$VIDX_TRACE_SCRIPTS"`, "php", "--ri", "xdebug")
}

// NodeTracer adds a statement to each function. It parses with TypeScript, which Node finds in NODE_PATH.
func NodeTracer() Oracle {
	return tracer("trace.cjs", `NODE_OPTIONS="-r $VIDX_TRACE_SCRIPTS/trace.cjs"`, "node", "-e", "require('typescript')")
}

func tracer(source, variable string, probe ...string) Oracle {
	ask := func(checkout rig.Tree, tests string) ([]File, error) {
		folder, err := unpackSources()
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(folder)
		traced := checkout.With("VIDX_TRACE_ROOT="+checkout.Dir, "VIDX_TRACE_OUTPUT="+filepath.Join(folder, "output"),
			"VIDX_TRACE_SCRIPTS="+filepath.Join(folder, "scripts", "tracers"))
		// A test that fails has still made its calls, so the status does not count.
		outcome := traced.Try("sh", "-c", `mkdir "$VIDX_TRACE_OUTPUT"; export `+variable+"; "+tests)
		output, _ := traced.Run("sh", "-c", `cat "$VIDX_TRACE_OUTPUT"/*`)
		files, err := decodeAll[File](output)
		if err != nil {
			return nil, err
		}
		files, err = withinRepository(checkout, files)
		if err == nil && len(NewTruth(files).callers) == 0 {
			err = fmt.Errorf("the tests ran nothing of the repository:\n%s%s", outcome.Stdout, outcome.Stderr)
		}
		return files, err
	}
	return Oracle{rules: []string{"trace.go", "scripts/tracers/" + source}, probe: probe, ask: ask}
}

// withinRepository keeps what a trace says about the tracked files, with relative paths.
func withinRepository(checkout rig.Tree, files []File) ([]File, error) {
	tracked, err := checkout.Run("git", "ls-files", "-z")
	if err != nil {
		return nil, err
	}
	paths := strings.Split(strings.TrimSuffix(tracked, "\x00"), "\x00")
	tree := trackedLines{root: checkout.Dir, paths: paths, lines: map[string][]string{}}
	var kept []File
	for _, file := range files {
		for _, call := range file.Calls {
			site, isSpelled := tree.find(Place{file.Path, call.Line}, call.Name)
			call = tree.relativeCall(site, call)
			if isSpelled || call.Target != nil {
				kept = append(kept, File{Path: site.Path, Calls: []Call{call}, Traced: true})
			}
		}
	}
	return kept, nil
}

// trackedLines reads each tracked file at most once.
type trackedLines struct {
	root  string
	paths []string // These are sorted.
	lines map[string][]string
}

// relativeCall keeps a target whose own line has its name. That leaves out lambdas, and methods made at run time.
func (t trackedLines) relativeCall(site Place, raw Call) Call {
	call := Call{Line: site.Line, Name: raw.Name, Resolved: true}
	if raw.Target != nil {
		if place, ok := t.find(raw.Target.Place, raw.Name); ok && !testPath.MatchString(place.Path) {
			call.Target = &Target{place, raw.Name}
		}
	}
	for _, base := range raw.Bases {
		if place, ok := t.find(base, raw.Name); ok {
			call.Bases = append(call.Bases, place)
		}
	}
	return call
}

// find returns a place with a relative path, if it is a tracked line that has a name as a whole word.
func (t trackedLines) find(place Place, name string) (Place, bool) {
	if !filepath.IsAbs(place.Path) {
		place.Path = filepath.Join(t.root, place.Path)
	}
	path, _ := relative(t.root, filepath.Clean(place.Path))
	if _, isTracked := slices.BinarySearch(t.paths, path); !isTracked {
		return Place{}, false
	}
	if t.lines[path] == nil {
		text, _ := os.ReadFile(place.Path) // If a test has removed the file, it has no lines.
		t.lines[path] = strings.Split(string(text), "\n")
	}
	lines := t.lines[path]
	if place.Line < 1 || place.Line > len(lines) || !hasWord(lines[place.Line-1], name) {
		return Place{}, false
	}
	return Place{path, place.Line}, true
}

// hasWord finds no operator. Ruby's "total=" is written "total =" in a call, and "empty" is not in "empty?".
func hasWord(line, name string) bool {
	word := strings.TrimSuffix(name, "=")
	return strings.Contains(line, word) && slices.Contains(words.FindAllString(line, -1), word)
}
