package chunk

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/facts"
)

// FuzzFacts checks that the facts of any text can be read back, and that reading them changes no chunk.
func FuzzFacts(f *testing.F) {
	for _, s := range readFixtures(f) {
		f.Add(s.language, s.text)
	}
	f.Fuzz(func(t *testing.T, language, text string) {
		text = strings.ToValidUTF8(text, "") + "\n"
		parsed := ParseWithFacts(t.Context(), language, text)
		if !slices.Equal(parsed.Chunks, Parse(t.Context(), language, text).Chunks) {
			t.Error("the chunks differ")
		}
		if parsed.Facts != nil {
			checkFacts(t, parsed.Facts, strings.Count(text, "\n"))
		}
	})
}

func checkFacts(t *testing.T, encoded []byte, lines int) {
	t.Helper()
	decoded, err := facts.Decode(encoded)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(decoded.Encode(), encoded) {
		t.Error("the facts change when they are stored")
	}
	for _, use := range decoded.Uses {
		if use.Line < 1 || int(use.Line) > lines || use.Column < 1 {
			t.Errorf("a use is at %d:%d", use.Line, use.Column)
		}
	}
}
