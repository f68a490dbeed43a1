package c

import (
	"maps"
	"slices"
	"testing"

	"github.com/vidx/vidx/internal/code/element"
)

// A misspelt type of node would match nothing, in silence.
func TestGrammarsHaveTheListedNodes(t *testing.T) {
	for name, p := range map[string]*element.GrammarParser{"C": cGrammar(), "C++": cppGrammar()} {
		listed := slices.Concat(slices.Collect(maps.Keys(p.Elements)), slices.Collect(maps.Keys(p.Minor)), p.Containers)
		for _, nodeType := range listed {
			if !p.Grammar.HasType(nodeType) {
				t.Errorf("the grammar of %s has no node %q", name, nodeType)
			}
		}
	}
}
