package e2e

// Each file in testdata/references is a small project whose comments say what its names refer to:
//
//	[def A]    The element on this line is the target A.
//	[call A]   This line calls it, for certain.
//	[ref A]    This line refers to it in another way. It is checked only if the target has such a mark.
//	[impl A]   This line declares a subtype or an override of it.
//
// A question mark after the first word makes the result a possible one. A line without a mark must not be listed.

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/vidx/vidx/api"
)

func TestReferences(t *testing.T) {
	t.Parallel()
	projects, err := filepath.Glob(filepath.Join(projectRoot, "testdata", "references", "*.txtar"))
	check(t, err)
	if len(projects) == 0 {
		t.Fatal("there are no projects")
	}
	for _, project := range projects {
		t.Run(strings.TrimSuffix(filepath.Base(project), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(project)
			check(t, err)
			r := newRepo(t).with("VIDX_MODEL=none")
			for _, file := range archive.Files {
				r.write(file.Name, string(file.Data))
			}
			r.sync()
			for label, marks := range marksIn(archive) {
				checkMarks(t, r, label, marks)
			}
		})
	}
}

// marksIn returns the marked lines by their label and their first word. A possible one ends with a question mark.
func marksIn(archive *txtar.Archive) map[string]map[string][]string {
	pattern := regexp.MustCompile(`\[(def|call|ref|impl)(\??) (\w+)\]`)
	marks := map[string]map[string][]string{}
	for _, file := range archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			for _, found := range pattern.FindAllStringSubmatch(line, -1) {
				word, doubt, label := found[1], found[2], found[3]
				if marks[label] == nil {
					marks[label] = map[string][]string{}
				}
				marks[label][word] = append(marks[label][word], fmt.Sprintf("%s:%d%s", file.Name, i+1, doubt))
			}
		}
	}
	return marks
}

func checkMarks(t *testing.T, r repo, label string, marks map[string][]string) {
	t.Helper()
	if len(marks["def"]) != 1 {
		t.Fatalf("%s is defined at %q", label, marks["def"])
	}
	wanted := map[string][]string{"callers": marks["call"], "impls": marks["impl"]}
	if len(marks["ref"]) > 0 {
		wanted["refs"] = slices.Concat(marks["ref"], marks["call"])
	}
	for command, lines := range wanted {
		var listed []string
		for _, result := range ask[api.References](r, command, "--no-sync", marks["def"][0]).Results {
			line := fmt.Sprintf("%s:%d", result.Path, result.Line.Line)
			if !result.Certain {
				line += "?"
			}
			listed = append(listed, line)
		}
		got, want := bestOfEachLine(listed), bestOfEachLine(lines)
		if !slices.Equal(got, want) {
			t.Errorf("%s of %s:\n got %q\nwant %q", command, label, got, want)
		}
	}
}

// bestOfEachLine sorts lines, and keeps each once. It is certain if any of its results is.
func bestOfEachLine(lines []string) []string {
	sorted := slices.Compact(slices.Sorted(slices.Values(lines)))
	return slices.DeleteFunc(slices.Clone(sorted), func(line string) bool {
		certain, isPossible := strings.CutSuffix(line, "?")
		return isPossible && slices.Contains(sorted, certain)
	})
}
