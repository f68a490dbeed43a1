package lineage

import (
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/chunk"
)

func TestOrigin(t *testing.T) {
	const (
		loop  = "take the next job from the queue, read its folder, send each entry on, and stop when all are idle"
		check = "compare the size of one entry with a limit, follow any link, then ask the rules whether it is ignored"
	)
	tests := []struct {
		name          string
		before, after []string // These are the functions of one file.
		want          []string // This has the name that each function after came from.
	}{
		{
			"reordered", []string{"a() " + loop, "b() " + check},
			[]string{"b() " + check, "a() " + loop}, []string{"b", "a"},
		},
		{"a stub stays", []string{"a() " + loop}, []string{"a() return b()", "b() " + loop}, []string{"a", "a"}},
		{"a copy is new", []string{"a() " + loop}, []string{"a() " + loop, "b() " + loop}, []string{"a", ""}},
		{"made public", []string{"_load() open it, read it"}, []string{"Load() open it, parse it"}, []string{"_load"}},
		{"rewritten", []string{"a() " + loop}, []string{"a() " + check}, []string{"a"}},
		{
			"a name goes to other code",
			[]string{"run() " + loop, "one() " + check},
			[]string{"run() call one()", "one(job) " + loop, "make() " + check},
			[]string{"run", "run", "one"},
		},
	}
	for _, test := range tests {
		known := map[chunk.ID]string{}
		spansOf := func(functions []string) (spans []Span) {
			for _, text := range functions {
				name, _, _ := strings.Cut(text, "(")
				known[chunk.IDOf(text)] = text
				span := chunk.Span{ID: chunk.IDOf(text), Kind: "function", Name: name, Symbol: name}
				spans = append(spans, Span{Span: span})
			}
			return spans
		}
		change := Change{Old: spansOf(test.before), New: spansOf(test.after)}
		got := make([]string, len(test.after))
		text := func(id chunk.ID) string { return known[id] }
		for i := range got {
			if origin, exists := Origin(t.Context(), []Change{change}, text, Position{Span: i}); exists {
				got[i] = change.Old[origin.Span].Name
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
