// Package ruby reads Ruby with its tree-sitter grammar.
package ruby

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

// Languages returns Ruby.
func Languages() []lang.Language {
	return []lang.Language{{
		Name:         "ruby",
		Comments:     []string{"#"},
		Extensions:   []string{".rb", ".rake", ".gemspec", ".ru"},
		FileNames:    []string{"gemfile", "rakefile"},
		Interpreters: []string{"ruby"},
		Parser:       parser(),
		Tests: lang.Tests{
			Files:   []string{"test_*", "*_test", "*_spec"},
			Folders: []string{"spec", "specs", "step_definitions"},
			Product: []string{"lib"},
			Names:   []string{"test_*"},
		},
	}}
}
