package patch

import (
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/outline"
)

// element has one line for each letter.
func element(start int, letters string) outline.Element {
	text := strings.Join(strings.Split(letters, ""), "\n")
	return outline.Element{Start: start, End: start + len(letters) - 1, Text: text}
}

func TestOfCountsInTheFiles(t *testing.T) {
	const want = "@@ -12,4 +22,4 @@\n c\n d\n e\n-f\n+X\n"
	if got := Of(element(10, "abcdef"), element(20, "abcdeX")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLineAfter(t *testing.T) {
	const before = "abcdefghijklmnopqrstuvwxyz"
	tests := []struct{ after, from, want string }{
		{before, "m", "m"},
		{"12" + before, "a", "a"},
		{"12" + before, "y", "y"},
		{"1abcdefghijklmnopqrstuvw23xyz", "m", "m"},
		{"1abcdefghijklmnopqrstuvw23xyz", "x", "x"},
		{"abcdefghijkl1nopqrstuvwxyz", "m", "1"},
		{"abcdefghijklopqrstuvwxyz", "m", "o"},
		{"abc", "z", "c"},
	}
	for _, test := range tests {
		got := LineAfter(element(10, before), element(50, test.after), 10+strings.Index(before, test.from))
		if want := 50 + strings.Index(test.after, test.want); got != want {
			t.Errorf("%s in %s: got line %d, want %d", test.from, test.after, got, want)
		}
	}
}
