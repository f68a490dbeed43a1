package lang

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/words"
)

// Tests says how a language marks its tests, beyond the folders that hold tests in any language.
type Tests struct {
	// A file is a test if its name has several words, and starts or ends with one of these. A list that is nil stands
	// for the usual words, which cover test_pool.py, pool_test.go, PoolTests.cs and pool.spec.ts.
	FirstWords, LastWords []string
	// Support lists the names, without extension, of files that are no tests and only serve them.
	Support []string

	// These two are for tests that stand in the file which they test. An element is a test if it or something around it
	// has a name in Modules, or if something around it has a name in Owners.
	Modules, Owners []string
}

// IsTestFile reports whether the name of a file is that of a test.
func (t Tests) IsTestFile(file string) bool {
	first, last := t.FirstWords, t.LastWords
	if first == nil {
		first = []string{"test"}
	}
	if last == nil {
		last = []string{"test", "tests", "spec"}
	}
	name := strings.ReplaceAll(stemOf(file), ".", "_")
	parts := words.Parts(strings.ReplaceAll(name, "-", "_"))
	if len(parts) < 2 {
		return false
	}
	return slices.Contains(first, strings.ToLower(parts[0])) ||
		slices.Contains(last, strings.ToLower(parts[len(parts)-1]))
}

// IsSupportFile reports whether a file only serves tests. That holds for any that is just called tests.
func (t Tests) IsSupportFile(file string) bool {
	stem := stemOf(file)
	return stem == "tests" || slices.Contains(t.Support, stem)
}

func stemOf(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

// MayBeInAnyFile reports whether tests can stand among other code.
func (t Tests) MayBeInAnyFile() bool {
	return len(t.Modules)+len(t.Owners) > 0
}

// IsTestSymbol reports whether an element is a test, whatever its file is.
func (t Tests) IsTestSymbol(symbol string) bool {
	names := strings.Split(symbol, ".")
	for i, name := range names {
		isOwner := i < len(names)-1
		if slices.Contains(t.Modules, name) || isOwner && slices.Contains(t.Owners, name) {
			return true
		}
	}
	return false
}
