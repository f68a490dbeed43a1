// Package scala reads Scala from its tokens, with braces or with the indentation of Scala 3. Its tree-sitter grammar
// is not used, because it takes longer to compile than those of Kotlin and C# together.
package scala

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

// Languages returns Scala.
func Languages() []lang.Language {
	return []lang.Language{{
		Name:       "scala",
		Extensions: []string{".scala", ".sc", ".sbt"},
		Parser:     parser(),
		Tests:      lang.JVMTests("*Spec", "*Suite"),
	}}
}
