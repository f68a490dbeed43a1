package chunk

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestLanguage(t *testing.T) {
	tests := []struct{ path, text, want string }{
		{"src/Main.JAVA", "", "java"},
		{"CMakeLists.txt", "", "cmake"},
		{"Dockerfile.dev", "", "dockerfile"},
		{"makefile.py", "", "python"},
		{"bin/run", "#!/usr/bin/env -S python3.12 -u\n", "python"},
		{"pool.h", "struct pool;\n", "c"},
		{"pool.h", "namespace db {\n}\n", "cpp"},
		{"pool.h", "@interface Pool : NSObject\n@end\n", "objective-c"},
		{"pool.m", "function n = size(pool)\n", "matlab"},
		{"python", "", "text"},
	}
	for _, test := range tests {
		got := Language(test.path, test.text)
		if got != test.want {
			t.Errorf("Language(%q, %q) = %q, want %q", test.path, test.text, got, test.want)
		}
	}
}

func TestLanguages(t *testing.T) {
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
		got := Languages(given)
		if !slices.Equal(got, want) {
			t.Errorf("Languages(%q) = %q, want %q", given, got, want)
		}
	}
}

// The languages are described in many files, so a clash between two of them would be hard to see.
func TestEachFileHasOneLanguage(t *testing.T) {
	for key, names := range languages().byKey {
		if len(names) > 1 && !strings.HasPrefix(key, namePrefix) {
			t.Errorf("%q belongs to all of %q", key, names)
		}
	}
	if len(languages().byName) != len(allLanguages()) {
		t.Error("two languages have the same name")
	}
}

// A misspelt type of node would match nothing, in silence.
func TestGrammarsHaveTheListedNodes(t *testing.T) {
	for _, lang := range allLanguages() {
		p, hasGrammar := lang.parser.(*grammarParser)
		if !hasGrammar {
			continue
		}
		listed := slices.Concat(slices.Collect(maps.Keys(p.elements)), slices.Collect(maps.Keys(p.minor)), p.containers)
		for _, nodeType := range listed {
			if !p.grammar.HasType(nodeType) {
				t.Errorf("the grammar of %s has no node %q", lang.name, nodeType)
			}
		}
	}
}
