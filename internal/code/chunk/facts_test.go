package chunk

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/facts"
)

// A misspelt type of node would silently never match.
func TestGrammarsHaveTheNodesThatFactsAreReadFrom(t *testing.T) {
	t.Parallel()
	// The rules of a family are shared by its grammars, so a type need only be in one of them.
	known := map[string]bool{}
	for _, lang := range allLanguages() {
		p, hasGrammar := lang.parser.(*grammarParser)
		if !hasGrammar || p.facts == nil {
			continue
		}
		listed := p.facts().NodeTypes()
		slices.Sort(listed)
		family := strings.Join(listed[:3], " ")
		for _, nodeType := range listed {
			key := nodeType + ", beside " + family
			known[key] = known[key] || p.grammar.HasType(nodeType)
		}
	}
	for key, isKnown := range known {
		if !isKnown {
			t.Errorf("no grammar has the node %s", key)
		}
	}
}

// FuzzFacts checks that the facts of any text can be read back, and that reading them changes no chunk.
func FuzzFacts(f *testing.F) {
	samples, err := filepath.Glob("../../../testdata/languages/*")
	if err != nil || len(samples) == 0 {
		f.Fatal("there are no samples", err)
	}
	for _, sample := range samples {
		text, err := os.ReadFile(sample)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(Language(sample, string(text)), string(text))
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
