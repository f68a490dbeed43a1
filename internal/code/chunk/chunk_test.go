package chunk

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/lang/all"
)

func checkedSplit(t *testing.T, language, text string) []Chunk {
	t.Helper()
	return checkedParse(t, language, text).Chunks
}

// checkedParse calls Parse and checks its guarantees: chunks do not overlap, each has the id of its text and a kind,
// and each element stands in a chunk.
func checkedParse(t *testing.T, language, text string) Parsed {
	t.Helper()
	parsed := Parse(t.Context(), language, text)
	previousEnd := 0
	for _, c := range parsed.Chunks {
		switch {
		case c.Start <= previousEnd:
			t.Fatalf("%s: %+v overlaps a chunk that ends on line %d", language, c, previousEnd)
		case c.ID != IDOf(c.Text):
			t.Fatalf("%s: %+v does not have the id of its text", language, c)
		case c.Kind == "":
			t.Fatalf("%s: %+v has no kind", language, c)
		}
		previousEnd = c.End
	}
	for _, e := range parsed.Elements {
		hasChunk := slices.ContainsFunc(parsed.Chunks, func(c Chunk) bool { return c.Start == e.ChunkStart })
		if !hasChunk || e.Line < e.Start || e.Line > e.End {
			t.Fatalf("%s: %+v is not where it should be in:\n%s", language, e, text)
		}
	}
	if all.Languages().Named(language).Cells == nil {
		checkLines(t, text, parsed.Chunks)
	}
	return parsed
}

// checkLines checks that every line that is not blank is in a chunk, and that each chunk has the text of its lines.
func checkLines(t *testing.T, text string, chunks []Chunk) {
	t.Helper()
	lines := strings.Split(text, "\n")
	previousEnd := 0
	for _, c := range chunks {
		if hasText(lines[previousEnd : c.Start-1]) {
			t.Fatalf("the lines between %d and %d are in no chunk:\n%s", previousEnd, c.Start, text)
		}
		if c.Text+c.Closing != strings.Join(lines[c.Start-1:c.End], "\n") {
			t.Fatalf("%+v does not have the text of its lines", c)
		}
		previousEnd = c.End
	}
	if hasText(lines[previousEnd:]) {
		t.Fatalf("the lines after %d are in no chunk:\n%s", previousEnd, text)
	}
}

func hasText(lines []string) bool {
	return strings.TrimSpace(strings.Join(lines, "")) != ""
}

// countNew returns how many chunks an edit has made.
func countNew(before, after []Chunk) int {
	count := 0
	for _, c := range after {
		if !slices.ContainsFunc(before, func(old Chunk) bool { return old.ID == c.ID }) {
			count++
		}
	}
	return count
}

func TestAnEditOfAnElementMakesOneChunk(t *testing.T) {
	for _, s := range readSamples(t) {
		before := checkedSplit(t, s.language, s.text)
		after := checkedSplit(t, s.language, strings.Replace(s.text, "EDIT", "EDITED", 1))
		count := countNew(before, after)
		if count != 1 {
			t.Errorf("%s: an edit of one element made %d new chunks", s.name, count)
		}
	}
}

func TestABrokenFileLosesNoLine(t *testing.T) {
	const conflict = "<<<<<<< ours\n({\"\n=======\n>>>>>>> theirs\n"
	for _, s := range readSamples(t) {
		lines := strings.SplitAfter(s.text, "\n")
		for i := range lines {
			broken := strings.Join(lines[:i], "") + conflict + strings.Join(lines[i:], "")
			checkedSplit(t, s.language, broken)
		}
	}
}

func TestAMethodHasTheSameIDWhereverItStandsInItsClass(t *testing.T) {
	const first, second = "    fn a() {\n        one();\n    }\n", "    fn b() {\n        two();\n    }\n"
	before := checkedSplit(t, "rust", "impl Pool {\n"+first+second+"}\n")
	after := checkedSplit(t, "rust", "impl Pool {\n"+second+first+"}\n")
	if count := countNew(before, after); count != 0 {
		t.Errorf("swapping two methods made %d new chunks", count)
	}
	last := after[len(after)-1]
	if last.Symbol != "Pool.a" || last.End != 8 || last.Closing != "\n}" {
		t.Errorf("the closing line is not with the last method: %+v", last.Span)
	}
}

func TestAClosingLineWithARemarkCanBeSearched(t *testing.T) {
	closings := map[string]bool{
		"}  // namespace pools":    true,
		"};":                       true,
		"} // TODO: free the pool": false,
	}
	for line, isClosing := range closings {
		chunks := checkedSplit(t, "cpp", "namespace pools {\nvoid take() {}\n"+line+"\n")
		if got := chunks[len(chunks)-1].Closing != ""; got != isClosing {
			t.Errorf("%q counts as closing: %v, want %v", line, got, isClosing)
		}
	}
}

func TestARubySingletonMethodIsAMethodOutsideAClassToo(t *testing.T) {
	chunks := checkedSplit(t, "ruby", "def self.make\n  new\nend\n")
	if chunks[0].Kind != element.Method {
		t.Errorf("got %+v, want a method", chunks[0])
	}
}

func TestIDIsTheStartOfTheSHA256(t *testing.T) {
	const want = "chunk_ba7816bf8f01cfea"
	chunks := checkedSplit(t, "text", "\nabc\n\n")
	got := chunks[0].ID.String()
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnEditOfALongRunIsLocal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var lines []string
	for i := range 150 {
		indent := strings.Repeat("\t", 1+random.IntN(2))
		lines = append(lines, fmt.Sprintf("%stotal%d += weigh(item, %d)\n", indent, i, random.IntN(1e6)))
	}
	formats := map[string]string{
		"text": "%s",
		"go":   "package p\n\nfunc long() {\n%s}\n",
		"c":    "void run() {\n%s}\n",
	}
	for language, format := range formats {
		before := checkedSplit(t, language, fmt.Sprintf(format, strings.Join(lines, "")))
		for _, c := range before {
			if len(c.Text) > maxPiece {
				t.Errorf("%s: a chunk has %d bytes", language, len(c.Text))
			}
		}
		for i := range lines {
			edited := slices.Clone(lines)
			edited[i] = strings.Replace(edited[i], "weigh", "measure", 1)
			after := checkedSplit(t, language, fmt.Sprintf(format, strings.Join(edited, "")))
			count := countNew(before, after)
			if count > 2 {
				t.Errorf("%s: an edit of line %d made %d new chunks", language, i, count)
			}
		}
	}
}

func TestTrivialElementsAreNotDescribed(t *testing.T) {
	const text = `import os

class A:
    x = 1

    def name(self):
        return self._name

    def total(self):
        return sum(i.price for i in self.items)
`
	var got []string
	for _, c := range checkedSplit(t, "python", text) {
		if c.Describable {
			got = append(got, c.Symbol)
		}
	}
	want := []string{"A.total"}
	if !slices.Equal(got, want) {
		t.Errorf("%q are describable, want %q", got, want)
	}
}

func FuzzSplit(f *testing.F) {
	for _, s := range readFixtures(f) {
		f.Add(s.name, s.text)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		text = strings.ToValidUTF8(text, "") + "\n"
		for _, c := range checkedSplit(t, Language(name, text), text) {
			Doc(c.Kind, c.Text) // It must not panic.
		}
	})
}
