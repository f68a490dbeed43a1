package excerpt

import (
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/words"
)

const firstLine = 10

var serve = `// Serves for ever.
func serve() {
	a()
	b()
	c()
	closeIdle()
	` + strings.Repeat("é ", 200) + `timeout
}`

// sourceOf makes a source of a function that has one piece.
func sourceOf(name, lines, description string) Source {
	text := Text{First: firstLine, Lines: lines}
	return Source{Text: text, Declaration: Declaration("function", name, []Text{text}), Description: description}
}

// worthOf gives each term of a query the same worth.
func worthOf(query string) Worth {
	worth := Worth{}
	for _, term := range words.Query(query) {
		worth[term] = 1
	}
	return worth
}

func numbersOf(lines []Line) []int {
	var numbers []int
	for _, line := range lines {
		numbers = append(numbers, line.Number)
	}
	return numbers
}

func TestChoose(t *testing.T) {
	lines := Choose(sourceOf("serve", serve, "Serves for ever."), worthOf("idle timeout"))
	var matched []string
	for _, line := range lines {
		for _, match := range line.Matches {
			matched = append(matched, line.Text[match.Start:match.End])
		}
		if len(line.Text) > maxWidth+2*len(ellipsis) {
			t.Errorf("line %d has %d bytes", line.Number, len(line.Text))
		}
	}
	if got, want := numbersOf(lines), []int{11, 15, 16}; !slices.Equal(got, want) {
		t.Errorf("chose lines %v, want %v", got, want)
	}
	if want := []string{"Idle", "timeout"}; !slices.Equal(matched, want) {
		t.Errorf("the matches are %q, want %q", matched, want)
	}
}

func TestCodeComesBeforeDocText(t *testing.T) {
	const drain = `def drain(pool):
    """Empties it.

    Each idle socket is closed, and
    an idle socket that is closed stays closed.
    """
    for x in pool.idle:
        x.socket.shut()
        x.close()`
	lines := Choose(sourceOf("drain", drain, ""), worthOf("close idle socket"))
	if got, want := numbersOf(lines), []int{10, 16, 17, 18}; !slices.Equal(got, want) {
		t.Errorf("chose lines %v, want %v", got, want)
	}
}

func TestRareTermComesBeforeCommonOnes(t *testing.T) {
	const lines = "func f() {\n\ta(b)\n\tc(d)\n\te(g)\n\tjitter()\n}"
	worth := Worth{"a": 1, "b": 1, "c": 1, "d": 1, "e": 1, "g": 1, "jitter": 5}
	got := numbersOf(Choose(sourceOf("f", lines, ""), worth))
	if want := []int{10, 11, 12, 14}; !slices.Equal(got, want) {
		t.Errorf("chose lines %v, want %v", got, want)
	}
}

func TestLinesComeFromAllLikelyPieces(t *testing.T) {
	source := Source{
		Text:        Text{First: 90, Lines: "    close(idle)"},
		Declaration: Line{Number: 1, Text: "def f():"},
		Others: []Piece{
			{Text: Text{First: 1, Lines: "def f():\n    \"\"\"It may retry."}},
			{Text: Text{First: 40, Lines: "    A timeout is fine.\n    \"\"\"\n    wait(timeout)"}, Likely: true},
		},
	}
	got := numbersOf(Choose(source, worthOf("idle timeout retry")))
	if want := []int{1, 42, 90}; !slices.Equal(got, want) {
		t.Errorf("chose lines %v, want %v", got, want)
	}
}

func TestDeclaration(t *testing.T) {
	tests := map[string]struct {
		kind, name string
		pieces     []Text
		want       int
	}{
		"after attributes":    {"struct", "Pool", []Text{{1, "/// A Pool.\n#[derive(\n Eq,\n)]\nstruct Pool {"}}, 5},
		"in a later piece":    {"struct", "Pool", []Text{{1, "/// A Pool."}, {40, "/// More.\npub struct Pool;"}}, 41},
		"after a bare block":  {"function", "get", []Text{{1, "/*\n  get one\n*/\nstatic int\nget(void) {"}}, 5},
		"after an annotation": {"method", "run", []Text{{1, "/** Runs. */\n@Override void run() {\n  run();"}}, 2},
		"of a section":        {"section", "Notes", []Text{{7, "# Notes\n\nNotes are here."}}, 7},
		"with no name":        {"block", "", []Text{{3, "# A comment.\nx = 1"}}, 4},
	}
	for name, test := range tests {
		if got := Declaration(test.kind, test.name, test.pieces); got.Number != test.want {
			t.Errorf("%s: line %d, want %d", name, got.Number, test.want)
		}
	}
}

func TestDeclarationOfAnotherPieceIsShown(t *testing.T) {
	piece := Text{First: 90, Lines: "\ta()\n\tcloseIdle()"}
	source := Source{Text: piece, Declaration: Line{Number: 3, Text: "func f() {"}}
	shown := map[string][]Line{"Choose": Choose(source, worthOf("idle")), "Whole": Whole(source, words.Query("idle"))}
	for name, lines := range shown {
		if got, want := numbersOf(lines), []int{3, 90, 91}; !slices.Equal(got, want) {
			t.Errorf("%s gives lines %v, want %v", name, got, want)
		}
	}
}

func TestBest(t *testing.T) {
	tests := []struct {
		query string
		want  int
	}{
		{"close idle", 15},
		{"ever", 11}, // Only the comment matches, so the declaration stands for the chunk.
	}
	for _, test := range tests {
		got := Best(sourceOf("serve", serve, ""), words.Query(test.query))
		if got.Number != test.want {
			t.Errorf("the best line for %q is %d, want %d", test.query, got.Number, test.want)
		}
	}
}
