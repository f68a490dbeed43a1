package outline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/chunk"
)

// edits returns a text with one line deleted, doubled or commented on, for every line.
func edits(text string) []string {
	lines := strings.SplitAfter(text, "\n")
	var all []string
	for i, line := range lines[:len(lines)-1] {
		indentation := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		slashes, hash := indentation+"// new\n", indentation+"# new\n"
		for _, replacement := range []string{"", line + line, slashes + line, hash + line} {
			all = append(all, strings.Join(lines[:i], "")+replacement+strings.Join(lines[i+1:], ""))
		}
	}
	return all
}

func TestKnownOutlineChangesNothing(t *testing.T) {
	samples := map[string]string{
		"a.py": "class A:\n    x = 1\n\n    def f(self):\n        a()\n        b()\n\n" +
			"    def g(self):\n        c()\n\n" +
			"    @cached\n    def h(self):\n        d()\n\n    def i(self):\n        e()\n        f()\n\n\n" +
			"def j():\n    g()\n\n\ndef k():\n    h()\n    i()\n",
	}
	for _, name := range []string{"pool.go", "pool.py", "pool.rs", "pool.ts", "Pool.java", "pool.rb"} {
		text, err := os.ReadFile(filepath.Join("..", "..", "..", "testdata", "languages", name))
		if err != nil {
			t.Fatal(err)
		}
		samples[name] = string(text)
	}
	shortened := 0
	for name, text := range samples {
		language := chunk.Language(name, text)
		known := Parse(t.Context(), language, text, nil)
		for _, edited := range edits(text) {
			if strings.Count(edited, "{") != strings.Count(edited, "}") {
				continue // How a parser recovers from that depends on all that follows.
			}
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
