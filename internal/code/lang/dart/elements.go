package dart

import (
	"slices"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/tokens"
)

func parser() *element.TokenParser {
	return &element.TokenParser{
		Syntax: tokens.Syntax{
			NestedComments: true,
			Directives:     []string{"#!"},
			TripleQuotes:   true,
			SingleQuotes:   true,
			Interpolation:  "${",
			Raw:            tokens.RawDart,
		},
		StatementLength: func(_ element.Scope, rest phrase) int { return declarationLength(rest) },
		Declared:        declared,
		Inner:           inner,
		Facts:           factRules,
	}
}

func declared(s element.Scope, statement phrase) []element.Element {
	declaration := statement.From(statement.AfterAnnotations())
	head := declaration[:headLength(declaration)]
	if len(head) == 0 {
		return nil
	}
	keyword := head.Index("class", "enum")
	switch {
	case head[0].Is("import", "export", "part") && s.ParentKind == "":
		return s.Imports(statement)
	case head[0].Is("library"):
		return nil
	case head[0].Is("typedef"):
		return []element.Element{s.Element(element.Type, statement, typedefName(head))}
	case keyword < len(head):
		return []element.Element{typeElement(s, head[keyword].Text, statement, head.At(keyword+1))}
	case head.Has("mixin") && statement.Last().Is("{"):
		return []element.Element{typeElement(s, "mixin", statement, head.At(head.Index("mixin")+1))}
	case head[0].Is("extension") && statement.Last().Is("{"):
		return []element.Element{typeElement(s, "extension", statement, extensionName(head))}
	default:
		return memberElements(s, statement, declaration, head)
	}
}

func typedefName(head phrase) tokens.Token {
	plain := head.WithoutAngles()
	return plain.At(plain.Index("(") - 1)
}

// extensionName returns the name of an extension or, if it has none, that of the type that it is on.
func extensionName(head phrase) tokens.Token {
	rest := head.WithoutAngles().From(1)
	for rest.At(0).Is("type", "const", "on") {
		rest = rest[1:]
	}
	return rest.At(0)
}

func typeElement(s element.Scope, kind string, statement phrase, name tokens.Token) element.Element {
	e := s.Element(kind, statement, name)
	body := statement.Last()
	if kind != "enum" || s.Nesting >= element.MaxNesting {
		e.Members = s.Members(e, body)
		return e
	}
	inside := s.Inside(e, body.Start)
	list := s.Source.Inside(body)
	endOfCases := list.Index(";")
	e.Members = append(inside.EnumCases(list[:endOfCases]), inside.Elements(list[endOfCases:])...)
	return e
}

// memberElements returns a function, an accessor, an operator, a constructor, or variables.
func memberElements(s element.Scope, statement, declaration, head phrase) []element.Element {
	operator := head.From(head.Index("operator"))
	if operator.Index("(") > 1 && operator.Has("(") {
		e := s.Element(element.Function, statement, operator[0])
		e.Name = element.OperatorName(operator[1:operator.Index("(")].Joined().Text)
		return []element.Element{e}
	}
	plain := head.WithoutAngles()
	for plain.Last().Is("async", "sync", "*") && statement.Last().Is("{") || plain.Last().Is("async") {
		plain = plain[:len(plain)-1]
	}
	last := len(plain) - 1
	switch {
	case plain.At(last-1).Is("get") && plain.Last().Kind == tokens.Word:
		return []element.Element{s.Element(element.Property, statement, plain.At(last))}
	case plain.Last().Is("(") && plain.At(last-2).Is("set"):
		return []element.Element{s.Element(element.Property, statement, plain.At(last-1))}
	case plain.Last().Is("("): // The name of the constructor "Cart.empty" is empty, which gives it that symbol.
		return []element.Element{s.Element(element.Function, statement, plain.At(last-1))}
	}
	var names []tokens.Token
	for _, part := range declaration.SplitAtCommas() {
		names = append(names, part.At(part.Index("=", ";")-1))
	}
	return s.Values(element.Variable, statement, names)
}

// inner finds a function inside code, and the blocks of package test.
func inner(s element.Scope, rest phrase) (element.Element, int) {
	const longestHead = 40 // Without a limit, each line of a long list would look at all those after it.
	switch rest[0].Text {
	case "group":
		return s.Titled(element.Suite, rest)
	case "test", "testWidgets":
		return s.Titled(element.Test, rest)
	}
	head := rest[:headLength(rest.UpTo(longestHead))]
	body := rest[len(head):]
	hasBody := body.At(0).Is("{") || body.At(0).Is("=") && body.At(1).Is(">")
	plain := head.WithoutAngles().TrimSuffix("*").TrimSuffix("async").TrimSuffix("sync")
	name := plain.At(len(plain) - 2)
	isInCode := slices.ContainsFunc(plain, func(t tokens.Token) bool {
		return t.Is(",", ".", "if", "for", "while", "switch", "catch", "return", "case", "when", "await", "in",
			"super", "this", "assert")
	})
	// A name with a capital is that of a class in a pattern.
	if !hasBody || isInCode || !plain.Last().Is("(") || !name.IsWord() || name.StartsWithCapital() {
		return element.Element{}, 0
	}
	statement := rest.UpTo(declarationLength(rest))
	return s.Element(element.Function, statement, name), len(statement)
}
