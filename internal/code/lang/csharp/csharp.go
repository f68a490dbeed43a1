// Package csharp reads C# with its tree-sitter grammar.
package csharp

import (
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/lang"
	"github.com/vidx/vidx/internal/code/syntax"
)

type (
	node = *syntax.Node
	expr = facts.ExprID
)

const unknown expr = 0

// Languages returns C#.
func Languages() []lang.Language {
	return []lang.Language{{
		Name:       "csharp",
		Aliases:    []string{"c#"},
		Extensions: []string{".cs", ".csx"},
		Parser:     parser(),
		Tests: lang.Tests{
			Files: lang.UsualFiles(), Folders: []string{"*Test", "*Tests", "*.Specs"},
			Marks: []string{"Fact", "Theory", "Test", "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod"},
		},
	}}
}
