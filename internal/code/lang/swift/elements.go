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
		StatementLength: declarationLength,
		Declared:        declared,
		Inner:           inner,
		Facts:           factRules,
	}
}

func declarationLength(_ element.Scope, rest phrase) int {
	return statementLength(rest, goesOnInDeclaration)
}

func declared(s element.Scope, statement phrase) []element.Element {
	rest := statement.From(modifiersLength(statement))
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

func typeElement(s element.Scope, kind string, statement, afterKeyword phrase) []element.Element {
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
func functionName(afterKeyword phrase) tokens.Token {
	isOperator := afterKeyword.At(0).Kind == tokens.Mark
	length := 1
	for isOperator && afterKeyword.Touches(length) && afterKeyword[length].Kind == tokens.Mark {
		length++
	}
	return afterKeyword.UpTo(length).Joined()
}

// variableElements gives a computed property a chunk of its own, however short it is. A protocol only announces one.
func variableElements(s element.Scope, statement, afterKeyword phrase) []element.Element {
	elements := s.Values(element.Variable, statement, s.BoundNames(afterKeyword))
	isComputed := afterKeyword.Index("{") < afterKeyword.Index("=")
	if isComputed && len(elements) > 0 && s.ParentKind != "protocol" {
		elements[0].Shares = false
	}
	return elements
}

// dottedName returns a name such as "Cart.Item" that starts a list.
func dottedName(list phrase) tokens.Token {
	length := 1
	for list.At(length).Is(".") {
		length += 2
	}
	return list.UpTo(length).Joined()
}

// inner finds a function or a type inside a function, and the blocks of Quick.
func inner(s element.Scope, rest phrase) (element.Element, int) {
	afterModifiers := rest.From(modifiersLength(rest))
	keyword, name := afterModifiers.At(0), afterModifiers.At(1)
	kind := keyword.Text
	switch {
	case keyword.Is("func"):
		kind, name = element.Function, functionName(afterModifiers[1:])
	case !keyword.Is("class", "struct", "enum", "actor") || !name.IsWord():
		return s.Titled(element.TitledKind(rest[0].Text), rest)
	}
	length := declarationLength(s, rest)
	return s.Element(kind, rest[:length], name), length
}
