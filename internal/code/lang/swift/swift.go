// Package swift reads Swift from its tokens.
package swift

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

// Languages returns Swift.
func Languages() []lang.Language {
	return []lang.Language{{
		Name:       "swift",
		Extensions: []string{".swift"},
		Parser:     parser(),
		Tests: lang.Tests{
			Files: lang.UsualFiles(), Folders: []string{"*Tests"}, Product: []string{"Sources"},
			Names: []string{"test*"}, Marks: []string{"Test"},
		},
	}}
}
