package outline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
)

// edits returns a text with one line deleted, doubled or commented on, for every line.
func edits(language, text string) []string {
	comment := "// new\n"
	if language == "python" {
		comment = "# new\n"
	}
	lines := strings.SplitAfter(text, "\n")
	var all []string
	for i, line := range lines[:len(lines)-1] {
		indentation := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		for _, replacement := range []string{"", line + line, indentation + comment + line} {
			all = append(all, strings.Join(lines[:i], "")+replacement+strings.Join(lines[i+1:], ""))
		}
	}
	// How a parser recovers from a missing brace depends on all that follows.
	isBroken := func(text string) bool { return strings.Count(text, "{") != strings.Count(text, "}") }
	return slices.DeleteFunc(all, isBroken)
}

// samples returns some texts by the names of their files.
func samples(t *testing.T) map[string]string {
	t.Helper()
	samples := map[string]string{
		"a.py": "class A:\n    x = 1\n\n    def f(self):\n        a()\n        b()\n\n" +
			"    def g(self):\n        c()\n\n" +
			"    @cached\n    def h(self):\n        d()\n\n    def i(self):\n        e()\n        f()\n\n\n" +
			"def j():\n    g()\n\n\ndef k():\n    h()\n    i()\n",
	}
	for folder, name := range map[string]string{
		"golang": "pool.go", "python": "pool.py", "rust": "pool.rs", "javascript": "pool.ts", "java": "Pool.java",
	} {
		text, err := os.ReadFile(filepath.Join("..", "lang", folder, "testdata", "samples", name))
		if err != nil {
			t.Fatal(err)
		}
		samples[name] = string(text)
	}
	return samples
}

func TestKnownOutlineChangesNothing(t *testing.T) {
	shortened := 0
	for name, text := range samples(t) {
		language := chunk.Language(name, text)
		known := Parse(t.Context(), language, text, nil)
		for _, edited := range edits(language, text) {
			shortened += len(known.rowsIn(newLines(edited)))
			got, want := Parse(t.Context(), language, edited, known), Parse(t.Context(), language, edited, nil)
			if !slices.Equal(got.spans, want.spans) || !slices.Equal(got.elements, want.elements) {
				t.Fatalf("%s\ngot  %v\n%v\nwant %v\n%v", edited, got.spans, got.elements, want.spans, want.elements)
			}
		}
	}
	if shortened == 0 {
		t.Error("no function was ever blanked")
	}
}

func TestShortcutsFindWhatTheParserDoes(t *testing.T) {
	unchanged, edited := 0, 0
	for name, text := range samples(t) {
		language := chunk.Language(name, text)
		elements := Parse(t.Context(), language, text, nil).Wholes()
		elements = slices.DeleteFunc(elements, func(e Element) bool { return !element.IsFunction(e.Kind) })
		for _, other := range edits(language, text) {
			parsed := Parse(t.Context(), language, other, nil).Wholes()
			for _, e := range elements {
				if found, ok := Unchanged(e, text, other); ok {
					unchanged++
					checkAmong(t, found, parsed, other)
				} else if found, ok := Edited(t.Context(), language, e, text, other); ok {
					edited++
					checkAmong(t, found, parsed, other)
				}
			}
		}
	}
	if unchanged == 0 || edited == 0 {
		t.Errorf("%d were found unchanged, and %d edited", unchanged, edited)
	}
}

func checkAmong(t *testing.T, found Element, parsed []Element, text string) {
	t.Helper()
	isSame := func(e Element) bool { return e.Start == found.Start && e.Text == found.Text && e.ID == found.ID }
	if !slices.ContainsFunc(parsed, isSame) {
		t.Fatalf("the parser does not find %+v in\n%s", found, text)
	}
}
