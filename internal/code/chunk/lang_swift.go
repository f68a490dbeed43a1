package chunk

import (
	"sync"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/tokens"
)

func swiftLanguages() []language {
	return []language{{
		name:       "swift",
		extensions: []string{".swift"},
		parser: &tokenParser{
			syntax: tokens.Syntax{
				NestedComments: true,
				Directives:     []string{"#if", "#else", "#endif", "#!"},
				TripleQuotes:   true,
				Interpolation:  `\(`,
				Raw:            tokens.RawSwift,
			},
			statementLength: swiftStatementLength,
			declared:        swiftDeclared,
			facts:           sync.OnceValue(extract.Swift),
		},
	}}
}

// swiftStatementLength ends a statement with its line, unless either side of the line's end shows that it goes on.
func swiftStatementLength(_ tokenScope, rest tokens.List) int {
	for i := swiftKeywordIndex(rest) + 1; i < len(rest); i++ {
		before := rest[i-1]
		if before.Is(";") {
			return i
		}
		wantsMore := before.Is(",", "=", ":", ".", "&", "<", "where") || before.Is(">") && rest.At(i-2).Is("-")
		isMark := rest[i].Kind == tokens.Mark && !rest[i].Is("@", "#")
		continues := isMark || rest[i].Is("{", "where", "throws", "rethrows", "async")
		if rest[i].StartsLine && !wantsMore && !continues {
			return i
		}
	}
	return len(rest)
}

// swiftKeywordIndex returns the index of the first token that is neither an attribute nor a modifier.
func swiftKeywordIndex(statement tokens.List) int {
	i := 0
	for {
		switch t := statement.At(i); {
		case t.Is("@"):
			i = afterAnnotation(statement, i)
		case isSwiftModifier(t):
			i = afterArguments(statement, i) // An example is "private(set)".
		case t.Is("class") && isSwiftMemberStart(statement.At(i+1)):
			i++
		default:
			return i
		}
	}
}

func isSwiftModifier(t tokens.Token) bool {
	return t.Is("public", "private", "fileprivate", "internal", "package", "open", "static", "final", "override",
		"required", "convenience", "mutating", "nonmutating", "lazy", "weak", "unowned", "dynamic", "optional",
		"indirect", "nonisolated", "isolated", "distributed", "prefix", "postfix", "infix", "consuming", "borrowing")
}

func isSwiftMemberStart(t tokens.Token) bool {
	return isSwiftModifier(t) || t.Is("func", "var", "let", "subscript")
}

func swiftDeclared(s tokenScope, statement tokens.List) []element {
	rest := statement.From(swiftKeywordIndex(statement))
	keyword := rest.At(0)
	rest = rest.From(1)
	switch keyword.Text {
	case "import":
		return s.imports(statement)
	case "class", "struct", "enum", "protocol", "extension", "actor":
		return swiftType(s, keyword.Text, statement, rest)
	case "func", "macro":
		return []element{s.element(kindFunction, statement, swiftFunctionName(rest))}
	case "init", "deinit", "subscript":
		return []element{s.element(kindFunction, statement, keyword)}
	case "typealias", "associatedtype":
		return s.values(kindType, statement, rest.UpTo(1))
	case "var", "let":
		return swiftVariables(s, statement, rest)
	case "case":
		return s.enumCases(rest)
	default:
		return nil
	}
}

func swiftType(s tokenScope, kind string, statement, afterKeyword tokens.List) []element {
	body := afterKeyword.At(afterKeyword.Index("{"))
	if !body.Is("{") {
		return nil
	}
	name := dottedName(afterKeyword)
	name.Text = s.file.text[name.Start:name.End] // An extension may be of "[String]".
	e := s.element(kind, statement, name)
	e.owner, e.name = splitOwner(e.name)
	e.members = s.members(e, body)
	return []element{e}
}

// swiftFunctionName returns a word, or the marks of an operator such as "==".
func swiftFunctionName(afterKeyword tokens.List) tokens.Token {
	isOperator := afterKeyword.At(0).Kind == tokens.Mark
	length := 1
	for isOperator && afterKeyword.Touches(length) && afterKeyword[length].Kind == tokens.Mark {
		length++
	}
	return joined(afterKeyword.UpTo(length))
}

// swiftVariables gives a computed property a chunk of its own, however short it is. A protocol only announces one.
func swiftVariables(s tokenScope, statement, afterKeyword tokens.List) []element {
	elements := s.values(kindVariable, statement, s.boundNames(afterKeyword))
	isComputed := afterKeyword.Index("{") < afterKeyword.Index("=")
	if isComputed && len(elements) > 0 && s.parentKind != "protocol" {
		elements[0].shares = false
	}
	return elements
}
