// Package dart reads Dart from its tokens.
package dart

import (
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/lang"
	"github.com/vidx/vidx/internal/code/tokens"
)

type (
	phrase = tokens.List
	expr   = facts.ExprID
)

const unknown expr = 0

// Languages returns Dart.
func Languages() []lang.Language {
	return []lang.Language{{
		Name:       "dart",
		Extensions: []string{".dart"},
		Parser:     parser(),
		Tests: lang.Tests{
			Files:   []string{"*_test"},
			Folders: []string{"integration_test", "test_driver"},
			Product: []string{"lib"},
		},
	}}
}
