// Package javascript reads JavaScript and TypeScript with their tree-sitter grammars.
package javascript

import (
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/lang"
	"github.com/vidx/vidx/internal/code/syntax"
)

type (
	node = *syntax.Node
	expr = facts.ExprID
)

const unknown expr = 0

// Languages returns JavaScript, TypeScript and TSX.
func Languages() []lang.Language {
	return []lang.Language{
		{
			Name:         "javascript",
			Extensions:   []string{".js", ".jsx", ".mjs", ".cjs"},
			Interpreters: []string{"node"},
			Parser:       JavaScript(),
			Tests:        Tests(),
		},
		{
			Name:         "typescript",
			Extensions:   []string{".ts", ".mts", ".cts"},
			Interpreters: []string{"deno", "bun"},
			Parser:       TypeScript(),
			Tests:        Tests(),
		},
		{
			Name:       "tsx",
			Aliases:    []string{"typescript", "ts"}, // A user who asks for TypeScript means these files too.
			Extensions: []string{".tsx"},
			Parser:     TSX(),
			Tests:      Tests(),
		},
	}
}

// Tests returns the rules of Jest, Vitest, Jasmine, Cypress and the runners of Node and Deno.
func Tests() lang.Tests {
	return lang.Tests{
		Files: []string{
			"*.test", "*.tests", "*.spec", "*_test", "*-test", "*.test-d", "*.cy", "*.e2e", "*.e2e-spec",
			"test-*", "test_*", "tests", "testUtils", "setupTests",
		},
		Folders: []string{"spec", "specs", "cypress", "*-tests"},
		LoadsByName: element.NewLazyRegexp(`\b(?:require|import)\(\s*(?:[\w\x60]|['"][^'"]*['"]\s*\+)|` +
			`import\.meta\.glob|require\.context|new Worker\(|\b(?:require|import)Actual\b`),
		Launches: element.NewLazyRegexp(`\b(?:child_process|execa|playwright|puppeteer|cy\.visit)\b`),
	}
}
