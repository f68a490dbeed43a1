package swift

import (
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/tokens"
)

func parser() *element.TokenParser {
	return &element.TokenParser{
		Syntax: tokens.Syntax{
			NestedComments: true,
			Directives:     []string{"#if", "#else", "#endif", "#!"},
			TripleQuotes:   true,
			Interpolation:  `\(`,
			Raw:            tokens.RawSwift,
		},
		StatementLength: statementLength,
		Declared:        declared,
		Facts:           factRules,
	}
}

// statementLength ends a statement with its line, unless either side of the line's end shows that it goes on.
func statementLength(_ element.Scope, rest tokens.List) int {
	for i := keywordIndex(rest) + 1; i < len(rest); i++ {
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

// keywordIndex returns the index of the first token that is neither an attribute nor a modifier.
func keywordIndex(statement tokens.List) int {
	i := 0
	for {
		switch t := statement.At(i); {
		case t.Is("@"):
			i = statement.AfterAnnotation(i)
		case isModifier(t):
			i = statement.AfterArguments(i) // An example is "private(set)".
		case t.Is("class") && isMemberStart(statement.At(i+1)):
			i++
		default:
			return i
		}
	}
}

func isModifier(t tokens.Token) bool {
	return t.Is("public", "private", "fileprivate", "internal", "package", "open", "static", "final", "override",
		"required", "convenience", "mutating", "nonmutating", "lazy", "weak", "unowned", "dynamic", "optional",
		"indirect", "nonisolated", "isolated", "distributed", "prefix", "postfix", "infix", "consuming", "borrowing")
}

func isMemberStart(t tokens.Token) bool {
	return isModifier(t) || t.Is("func", "var", "let", "subscript")
}

func declared(s element.Scope, statement tokens.List) []element.Element {
	rest := statement.From(keywordIndex(statement))
	keyword := rest.At(0)
	rest = rest.From(1)
	switch keyword.Text {
	case "import":
		return s.Imports(statement)
	case "class", "struct", "enum", "protocol", "extension", "actor":
		return typeElement(s, keyword.Text, statement, rest)
	case "func", "macro":
		return []element.Element{s.Element(element.Function, statement, functionName(rest))}
	case "init", "deinit", "subscript":
		return []element.Element{s.Element(element.Function, statement, keyword)}
	case "typealias", "associatedtype":
		return s.Values(element.Type, statement, rest.UpTo(1))
	case "var", "let":
		return variableElements(s, statement, rest)
	case "case":
		return s.EnumCases(rest)
	default:
		return nil
	}
}

func typeElement(s element.Scope, kind string, statement, afterKeyword tokens.List) []element.Element {
	body := afterKeyword.At(afterKeyword.Index("{"))
	if !body.Is("{") {
		return nil
	}
	name := dottedName(afterKeyword)
	name.Text = s.File.Text[name.Start:name.End] // An extension may be of "[String]".
	e := s.Element(kind, statement, name)
	e.Owner, e.Name = element.SplitOwner(e.Name)
	e.Members = s.Members(e, body)
	return []element.Element{e}
}

// functionName returns a word, or the marks of an operator such as "==".
func functionName(afterKeyword tokens.List) tokens.Token {
	isOperator := afterKeyword.At(0).Kind == tokens.Mark
	length := 1
	for isOperator && afterKeyword.Touches(length) && afterKeyword[length].Kind == tokens.Mark {
		length++
	}
	return afterKeyword.UpTo(length).Joined()
}

// variableElements gives a computed property a chunk of its own, however short it is. A protocol only announces one.
func variableElements(s element.Scope, statement, afterKeyword tokens.List) []element.Element {
	elements := s.Values(element.Variable, statement, s.BoundNames(afterKeyword))
	isComputed := afterKeyword.Index("{") < afterKeyword.Index("=")
	if isComputed && len(elements) > 0 && s.ParentKind != "protocol" {
		elements[0].Shares = false
	}
	return elements
}

// dottedName returns a name such as "Cart.Item" that starts a list.
func dottedName(list tokens.List) tokens.Token {
	length := 1
	for list.At(length).Is(".") {
		length += 2
	}
	return list.UpTo(length).Joined()
}
