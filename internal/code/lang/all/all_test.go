package all

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/extract/tree"
)

func TestTheLanguageOfAFile(t *testing.T) {
	tests := []struct{ path, text, want string }{
		{"src/Main.JAVA", "", "java"},
		{"CMakeLists.txt", "", "cmake"},
		{"Dockerfile.dev", "", "dockerfile"},
		{"makefile.py", "", "python"},
		{"bin/run", "#!/usr/bin/env -S python3.12 -u\n", "python"},
		{"pool.h", "struct pool;\n", "c"},
		{"pool.h", "namespace db {\n}\n", "cpp"},
		{"pool.h", "#include <stdio.h>\n/*\n * virtual memory (private:)\n */\nint size(const char *);\n", "c"},
		{"pool.h", "#include <vector>\nstruct Pool;\n", "cpp"},
		{"pool.h", "struct Pool : Base {};\n", "cpp"},
		{"pool.h", "struct Pool {\n  int size() const;\n};\n", "cpp"},
		{"pool.h", "struct Pool {\n  virtual ~Pool();\n};\n", "cpp"},
		{"pool.h", "struct Pool {\n private:\n  int size;\n};\n", "cpp"},
		{"pool.h", "@interface Pool : NSObject\n@end\n", "objective-c"},
		{"pool.m", "function n = size(pool)\n", "matlab"},
		{"python", "", "text"},
	}
	for _, test := range tests {
		got := Languages().Of(test.path, test.text).Name
		if got != test.want {
			t.Errorf("Of(%q, %q) = %q, want %q", test.path, test.text, got, test.want)
		}
	}
}

func TestTheLanguagesThatAUserMeans(t *testing.T) {
	tests := map[string][]string{
		"TypeScript": {"typescript", "tsx"},
		"go":         {"go"},
		"dockerfile": {"dockerfile"},
		"c++":        {"cpp"},
		".py":        {"python"},
		"Makefile":   {"make"},
		"cobol":      nil,
	}
	for given, want := range tests {
		got := Languages().Meant(given)
		if !slices.Equal(got, want) {
			t.Errorf("Meant(%q) = %q, want %q", given, got, want)
		}
	}
}

// The languages are described in many folders, so a clash between two of them would be hard to see.
func TestEachFileHasOneLanguage(t *testing.T) {
	owners := map[string]string{}
	for _, l := range list() {
		keys := slices.Concat(l.Extensions, l.FileNames, []string{"the name " + l.Name})
		for _, interpreter := range l.Interpreters {
			keys = append(keys, "#!"+interpreter)
		}
		for _, key := range keys {
			if other, isTaken := owners[key]; isTaken {
				t.Errorf("%s belongs to both %s and %s", key, other, l.Name)
			}
			owners[key] = l.Name
		}
	}
}

// A misspelt type of node would match nothing, in silence.
func TestGrammarsHaveTheListedNodes(t *testing.T) {
	// The grammars of a family share their rules for facts, so a type need only be in one of them.
	isKnown := map[string]bool{}
	for _, l := range list() {
		p, hasGrammar := l.Parser.(*element.GrammarParser)
		if !hasGrammar {
			continue
		}
		for _, nodeType := range slices.Concat(keys(p.Elements), keys(p.Minor), p.Containers) {
			if !p.Grammar.HasType(nodeType) {
				t.Errorf("the grammar of %s has no node %q", l.Name, nodeType)
			}
		}
		rules := p.Facts(&tree.Reader{})
		listed := slices.Concat(keys(rules.Values), keys(rules.Types), keys(rules.Patterns))
		listed = slices.Concat(listed, rules.Lambdas, rules.Spreads)
		family := strings.Join(listed[:3], " ")
		for _, nodeType := range listed {
			key := nodeType + ", beside " + family
			isKnown[key] = isKnown[key] || p.Grammar.HasType(nodeType)
		}
	}
	for _, key := range keys(isKnown) {
		if !isKnown[key] {
			t.Errorf("no grammar has the node %s", key)
		}
	}
}

func keys[Value any](m map[string]Value) []string {
	return slices.Sorted(maps.Keys(m))
}
