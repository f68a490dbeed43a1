package scala

import (
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/tokens"
)

func parser() *element.TokenParser {
	return &element.TokenParser{
		Syntax: tokens.Syntax{
			NestedComments: true,
			TripleQuotes:   true,
			Interpolation:  "${",
			Raw:            tokens.RawScala,
		},
		StatementLength: declarationLength,
		Declared:        declared,
		Inner:           inner,
		Facts:           factRules,
	}
}

func declarationLength(s element.Scope, rest phrase) int {
	return splitter{column: s.Column}.statementLength(rest)
}

func declared(s element.Scope, statement phrase) []element.Element {
	rest := statement.From(modifiersLength(statement))
	keyword := rest.At(0)
	rest = rest.From(1)
	switch keyword.Text {
	case "import":
		return s.Imports(statement)
	case "package":
		if rest.At(0).Is("object") {
			return []element.Element{typeElement(s, "object", statement, rest[1:])}
		}
		return s.Members(element.Element{}, rest.Last())
	case "class", "trait", "object", "enum":
		return []element.Element{typeElement(s, keyword.Text, statement, rest)}
	case "extension":
		return extensionElements(s, rest)
	case "def":
		return []element.Element{s.Element(element.Function, statement, leadingName(rest))}
	case "type":
		return s.Values(element.Type, statement, []tokens.Token{leadingName(rest)})
	case "val", "var":
		return s.Values(element.Variable, statement, variableNames(s, rest))
	case "given":
		return givenElement(s, statement, rest)
	case "case":
		return caseElements(s, rest)
	default:
		return nil
	}
}

// leadingName returns the name that starts a list: a word, an operator such as "<~", or both, as in "unary_!".
func leadingName(list phrase) tokens.Token {
	first := list.At(0)
	takesMarks := first.Kind == tokens.Mark || element.EndsWithAny(first.Text, "_")
	length := 1
	for takesMarks && list.Touches(length) && list[length].Kind == tokens.Mark && !list[length].Is(";", ",", ".") {
		length++
	}
	return list.UpTo(length).Joined()
}

func variableNames(s element.Scope, afterKeyword phrase) []tokens.Token {
	head := afterKeyword[:afterKeyword.Index(":", "=")]
	switch {
	case afterKeyword.At(0).Kind == tokens.Mark:
		return []tokens.Token{leadingName(afterKeyword)}
	case head.Last().Is("("): // This is a pattern, such as "(a, b)" or "Some(a)".
		return s.Source.Inside(head.Last())
	default:
		return head
	}
}

func typeElement(s element.Scope, kind string, statement, afterKeyword phrase) element.Element {
	e := s.Element(kind, statement, leadingName(afterKeyword))
	isCaseClass := statement[:len(statement)-len(afterKeyword)].Has("case")
	head := afterKeyword[:afterKeyword.Index("extends", "{", ":")]
	for _, t := range head {
		if t.Is("(") {
			e.Members = append(e.Members, parameterElements(s.Inside(e, t.Start), t, isCaseClass)...)
			isCaseClass = false // Only its first list of parameters makes properties.
		}
	}
	e.Members = append(e.Members, memberElements(s, e, afterKeyword)...)
	return e
}

// parameterElements returns the parameters of a class that are its properties.
func parameterElements(s element.Scope, list tokens.Token, all bool) []element.Element {
	var elements []element.Element
	for _, parameter := range s.Source.Inside(list).SplitAtCommas() {
		head := parameter[:parameter.Index(":")]
		if all || head.Has("val", "var") {
			elements = append(elements, s.Values(element.Property, parameter, []tokens.Token{head.Last()})...)
		}
		s.LineBefore = s.File.LineAt(parameter.Last().End - 1)
	}
	return element.Shared(elements)
}

// memberElements returns what is declared in braces, or on the indented lines after a colon or "with".
func memberElements(s element.Scope, parent element.Element, list phrase) []element.Element {
	for i, t := range list {
		if t.Is("{") {
			return s.Members(parent, t)
		}
		next := list.At(i + 1)
		opensBody := t.Is(":") || t.Is("with") && next.Is("def", "val", "override", "extension")
		if opensBody && next.StartsLine && s.Nesting < element.MaxNesting {
			return s.Inside(parent, t.Start).Elements(list[i+1:])
		}
	}
	return nil
}

// extensionElements returns the methods of "extension (c: Cart) def total = …", which belong to the scope around it.
func extensionElements(s element.Scope, afterKeyword phrase) []element.Element {
	body := afterKeyword
	for body.At(0).Is("(", "[") {
		s.LineBefore = s.File.LineAt(body[0].End - 1)
		body = body[1:]
	}
	if body.At(0).Is("{") {
		body = s.Source.Inside(body[0])
	}
	if s.Nesting >= element.MaxNesting {
		return nil
	}
	s.Nesting++
	return s.Elements(body)
}

// givenElement names an instance such as "given Ordering[Cart] with", which has no name, after its type.
func givenElement(s element.Scope, statement, afterKeyword phrase) []element.Element {
	for afterKeyword.At(0).Kind == tokens.Group || afterKeyword.At(0).Kind == tokens.Mark {
		afterKeyword = afterKeyword[1:]
	}
	e := s.Element("object", statement, afterKeyword.At(0))
	e.Members = memberElements(s, e, afterKeyword[:afterKeyword.Index("=")])
	return []element.Element{e}
}

func caseElements(s element.Scope, afterKeyword phrase) []element.Element {
	if s.ParentKind != "enum" {
		return nil
	}
	return s.EnumCases(afterKeyword[:afterKeyword.Index("extends")])
}

// inner finds a function or a type inside code, and the blocks of ScalaTest and MUnit.
func inner(s element.Scope, rest phrase) (element.Element, int) {
	afterModifiers := rest.From(modifiersLength(rest))
	kind := afterModifiers.At(0).Text
	switch kind {
	case "def":
		kind = element.Function
	case "class", "trait", "object", "enum":
	default:
		return s.Titled(element.TitledKind(rest[0].Text), rest)
	}
	length := declarationLength(s, rest)
	return s.Element(kind, rest[:length], leadingName(afterModifiers[1:])), length
}
