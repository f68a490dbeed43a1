package plain

// This file has the languages whose elements are found by patterns and indentation.

import (
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/lang"
)

func elixir() lang.Language {
	return lang.Language{
		Name:         "elixir",
		Extensions:   []string{".ex", ".exs"},
		Interpreters: []string{"elixir"},
		Parser: &element.IndentParser{Patterns: []element.Pattern{
			element.Declares(element.Module, `\s*def(?:module|protocol|impl)\s+(?P<name>[\w.]+)`),
			element.Declares(element.Function, `\s*def(?:p|macrop?|guardp?|delegate)?\s+(?P<name>[\pL\w]+[?!]?)`),
			element.Declares("test", `\s*test\s+(?P<name>".*")`),
		}},
	}
}

// keywordLanguages returns the languages in which a keyword such as "fn" or "def" starts a function. They are alike
// enough to share one set of patterns.
func keywordLanguages() []lang.Language {
	p := element.KeywordParser()
	return []lang.Language{
		{Name: "groovy", Extensions: []string{".groovy", ".gradle"}, FileNames: []string{"jenkinsfile"}, Parser: p},
		{Name: "lua", Extensions: []string{".lua"}, Interpreters: []string{"lua"}, Parser: p},
		{Name: "perl", Extensions: []string{".pl", ".pm"}, Interpreters: []string{"perl"}, Parser: p},
		{Name: "zig", Extensions: []string{".zig"}, Parser: p},
		{Name: "julia", Extensions: []string{".jl"}, Parser: p},
	}
}

func makefile() lang.Language {
	return lang.Language{
		Name:         "make",
		Extensions:   []string{".mk"},
		FileNames:    []string{"makefile", "gnumakefile"},
		Interpreters: []string{"make"},
		Parser: &element.IndentParser{Patterns: []element.Pattern{
			// A rule is named after its first target. The colon must not be that of an assignment with ":=".
			element.Declares("target", `(?P<name>[\w%$][^\s:=#]*)[^:=#]*:(?:[^=:]|$)`),
		}},
	}
}

// schemaLanguages returns Protocol Buffers and GraphQL.
func schemaLanguages() []lang.Language {
	const kind = `(?P<kind>message|service|enum|type|interface|input)`
	p := &element.IndentParser{Patterns: []element.Pattern{
		element.Declares(element.KindFromGroup, `\s*`+kind+`\s+(?P<name>\w+)[^=]*\{`),
		element.Declares(element.Function, `\s*rpc\s+(?P<name>\w+)`),
	}}
	return []lang.Language{
		{Name: "protobuf", Extensions: []string{".proto"}, Parser: p, Keys: protobufFields},
		{Name: "graphql", Extensions: []string{".graphql", ".gql"}, Parser: p},
	}
}

// shellLanguages returns the Unix shells, which count as one language, and PowerShell.
func shellLanguages() []lang.Language {
	p := &element.IndentParser{Patterns: []element.Pattern{
		element.Declares(element.Function, `\s*function\s+(?P<name>[\w:.-]+)`),
		element.Declares(element.Function, `\s*(?P<name>[\w:.-]+)\s*\(\)`),
		element.Declares("test", `@test\s+(?P<name>".*"|'.*')`),
	}}
	return []lang.Language{
		{
			Name:         "shell",
			Extensions:   []string{".sh", ".bash", ".zsh", ".ksh", ".fish", ".bats"},
			Interpreters: []string{"sh", "bash", "zsh", "dash", "ksh", "fish", "bats"},
			Parser:       p,
		},
		{
			Name:         "powershell",
			Extensions:   []string{".ps1", ".psm1"},
			Interpreters: []string{"pwsh"},
			Parser:       p,
		},
	}
}

func sql() lang.Language {
	const (
		create    = `(?i)\s*create\s+`
		modifiers = `(?:(?:or\s+(?:replace|alter)|unique|temp|temporary|materialized|virtual|unlogged)\s+)*`
		kind      = `(?P<kind>table|view|index|function|procedure|trigger|type)\s+`
		options   = `(?:concurrently\s+)?(?:if\s+not\s+exists\s+)?`
		name      = `(?P<name>[^\s(;]+)`
	)
	return lang.Language{
		Name:       "sql",
		Extensions: []string{".sql"},
		Parser: &element.IndentParser{
			Patterns:   []element.Pattern{element.Declares(element.KindFromGroup, create+modifiers+kind+options+name)},
			Terminator: ";",
		},
	}
}

func terraform() lang.Language {
	const (
		kind = `(?P<kind>resource|data|variable|output|provider)\s+`
		// The symbol of `resource "aws_s3_bucket" "logs"` is aws_s3_bucket.logs.
		labels = `(?:"(?P<owner>[^"]+)"\s+)?"(?P<name>[^"]+)"`
	)
	return lang.Language{
		Name:       "terraform",
		Extensions: []string{".tf", ".hcl"},
		Parser: &element.IndentParser{Patterns: []element.Pattern{
			element.Declares(element.KindFromGroup, kind+labels),
		}},
	}
}
