// Package kotlin reads Kotlin with its tree-sitter grammar, which is shown a simplified text.
package kotlin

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

// Languages returns Kotlin.
func Languages() []lang.Language {
	return []lang.Language{{
		Name:       "kotlin",
		Extensions: []string{".kt", ".kts"},
		Parser:     parser(),
		Tests:      lang.JVMTests("*Spec"),
	}}
}
