package filter

// This file tells tests from other code.

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/tree/source"
)

// IsTest reports whether an element is a test or serves one. The path of its file says so, except in Rust, where
// tests stand in a module of the file that they test.
func IsTest(file, symbol string) bool {
	return isTestFile(file) || mayHoldTests(file) && isInTestModule(symbol)
}

func isTestFile(file string) bool {
	role := source.RoleOf(file)
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return role == source.Test || role == source.Data || stem == "tests" || stem == "conftest"
}

func mayHoldTests(file string) bool { return strings.HasSuffix(file, ".rs") }

func isInTestModule(symbol string) bool {
	names := strings.Split(symbol, ".")
	return slices.Contains(names, "tests") || slices.Contains(names[:len(names)-1], "test")
}

// tests says what a filter does with tests.
type tests int

const (
	withTests tests = iota
	noTests
	onlyTests
)

// keepsFile reports whether a file may have something that is wanted.
func (t tests) keepsFile(file string) bool {
	switch t {
	case noTests:
		return !isTestFile(file)
	case onlyTests:
		return isTestFile(file) || mayHoldTests(file)
	default:
		return true
	}
}

func (t tests) keepsElement(file, symbol string) bool {
	return t == withTests || IsTest(file, symbol) == (t == onlyTests)
}
