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
		StatementLength: statementLength,
		Declared:        declared,
		Facts:           factRules,
	}
}

// statementLength ends a statement before a line that is indented no more deeply, and does not continue it.
func statementLength(s element.Scope, rest tokens.List) int {
	keyword := keywordIndex(rest)
	indent := s.Column(rest[0])
	// Once a line has opened an indented body, the declarations and semicolons in it are not the statement's end.
	hasIndentedBody := rest.At(keyword).Is("extension")
	for i := keyword + 1; i < len(rest); i++ {
		before := rest[i-1]
		if before.Is(";") && !hasIndentedBody {
			return i
		}
		if !rest[i].StartsLine || rest[i].Is("{", "(", ".", ":", "=", "extends", "with", "derives", "else", "end") {
			continue
		}
		if s.Column(rest[i]) <= indent && !before.Is("=", ",") {
			return i
		}
		hasIndentedBody = hasIndentedBody || opensIndentedBody(before)
		if !hasIndentedBody && startsElement(rest[i:]) {
			return i
		}
	}
	return len(rest)
}

// opensIndentedBody judges the last token of a line.
func opensIndentedBody(t tokens.Token) bool {
	return t.Kind == tokens.Mark || t.Is("with", "then", "else", "do", "try", "match", "yield")
}

func startsElement(list tokens.List) bool {
	return list.At(keywordIndex(list)).Is("def", "val", "var", "class", "trait", "object")
}

// keywordIndex returns the index of the first token that is neither an annotation nor a modifier.
func keywordIndex(statement tokens.List) int {
	i := 0
	for {
		switch t := statement.At(i); {
		case t.Is("@"):
			i = statement.AfterAnnotation(i)
		case t.Is("private", "protected") && statement.At(i+1).Is("["):
			i += 2
		case t.Is("private", "protected", "override", "final", "abstract", "sealed", "implicit", "lazy", "inline",
			"opaque", "open", "transparent", "infix"):
			i++
		case t.Is("case", "package") && statement.At(i+1).Is("class", "object"):
			i++
		default:
			return i
		}
	}
}

func declared(s element.Scope, statement tokens.List) []element.Element {
	rest := statement.From(keywordIndex(statement))
	keyword := rest.At(0)
	rest = rest.From(1)
	switch keyword.Text {
	case "import":
		return s.Imports(statement)
	case "package":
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
func leadingName(list tokens.List) tokens.Token {
	first := list.At(0)
	takesMarks := first.Kind == tokens.Mark || element.EndsWithAny(first.Text, "_")
	length := 1
	for takesMarks && list.Touches(length) && list[length].Kind == tokens.Mark && !list[length].Is(";", ",", ".") {
		length++
	}
	return list.UpTo(length).Joined()
}

func variableNames(s element.Scope, afterKeyword tokens.List) []tokens.Token {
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

func typeElement(s element.Scope, kind string, statement, afterKeyword tokens.List) element.Element {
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
func memberElements(s element.Scope, parent element.Element, list tokens.List) []element.Element {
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
func extensionElements(s element.Scope, afterKeyword tokens.List) []element.Element {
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
func givenElement(s element.Scope, statement, afterKeyword tokens.List) []element.Element {
	for afterKeyword.At(0).Kind == tokens.Group || afterKeyword.At(0).Kind == tokens.Mark {
		afterKeyword = afterKeyword[1:]
	}
	e := s.Element("object", statement, afterKeyword.At(0))
	e.Members = memberElements(s, e, afterKeyword[:afterKeyword.Index("=")])
	return []element.Element{e}
}

func caseElements(s element.Scope, afterKeyword tokens.List) []element.Element {
	if s.ParentKind != "enum" {
		return nil
	}
	return s.EnumCases(afterKeyword[:afterKeyword.Index("extends")])
}
