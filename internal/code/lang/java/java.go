// Package java reads Java with its tree-sitter grammar.
package java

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

// Languages returns Java.
func Languages() []lang.Language {
	return []lang.Language{{
		Name:       "java",
		Extensions: []string{".java"},
		Parser:     parser(),
		Tests:      lang.JVMTests(),
	}}
}
