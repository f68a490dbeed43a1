package filter

// This file tells tests from other code.

import (
	"github.com/vidx/vidx/internal/code/lang"
	"github.com/vidx/vidx/internal/code/lang/all"
	"github.com/vidx/vidx/internal/tree/source"
)

// IsTest reports whether an element is a test or serves one. The path of its file says so, except in a language whose
// tests stand in the file that they test.
func IsTest(file, kind, symbol string) bool {
	return isTestFile(file) || rulesFor(file).IsTestElement(kind, symbol)
}

func isTestFile(file string) bool {
	role := source.RoleOf(file)
	return role == source.Test || role == source.Data
}

func rulesFor(file string) lang.Tests {
	return all.Languages().Of(file, "").Tests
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
		return isTestFile(file) || rulesFor(file).MayBeInAnyFile()
	default:
		return true
	}
}

func (t tests) keepsElement(file, kind, symbol string) bool {
	return t == withTests || IsTest(file, kind, symbol) == (t == onlyTests)
}
