package chunk

import (
	"sync"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/tokens"
)

// scalaLanguages returns Scala, with braces or with the indentation of Scala 3. Its tree-sitter grammar is not used,
// because it takes longer to compile than those of Kotlin and C# together.
func scalaLanguages() []language {
	return []language{{
		name:       "scala",
		extensions: []string{".scala", ".sc", ".sbt"},
		parser: &tokenParser{
			syntax: tokens.Syntax{
				NestedComments: true,
				TripleQuotes:   true,
				Interpolation:  "${",
				Raw:            tokens.RawScala,
			},
			statementLength: scalaStatementLength,
			declared:        scalaDeclared,
			facts:           sync.OnceValue(extract.Scala),
		},
	}}
}

// scalaStatementLength ends a statement before a line that is indented no more deeply, and does not continue it.
func scalaStatementLength(s tokenScope, rest tokens.List) int {
	keyword := scalaKeywordIndex(rest)
	indent := s.column(rest[0])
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
		if s.column(rest[i]) <= indent && !before.Is("=", ",") {
			return i
		}
		hasIndentedBody = hasIndentedBody || opensIndentedBody(before)
		if !hasIndentedBody && startsScalaDeclaration(rest[i:]) {
			return i
		}
	}
	return len(rest)
}

// opensIndentedBody judges the last token of a line.
func opensIndentedBody(t tokens.Token) bool {
	return t.Kind == tokens.Mark || t.Is("with", "then", "else", "do", "try", "match", "yield")
}

func startsScalaDeclaration(list tokens.List) bool {
	return list.At(scalaKeywordIndex(list)).Is("def", "val", "var", "class", "trait", "object")
}

// scalaKeywordIndex returns the index of the first token that is neither an annotation nor a modifier.
func scalaKeywordIndex(statement tokens.List) int {
	i := 0
	for {
		switch t := statement.At(i); {
		case t.Is("@"):
			i = afterAnnotation(statement, i)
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

func scalaDeclared(s tokenScope, statement tokens.List) []element {
	rest := statement.From(scalaKeywordIndex(statement))
	keyword := rest.At(0)
	rest = rest.From(1)
	switch keyword.Text {
	case "import":
		return s.imports(statement)
	case "package":
		return s.members(element{}, rest.Last())
	case "class", "trait", "object", "enum":
		return []element{scalaType(s, keyword.Text, statement, rest)}
	case "extension":
		return scalaExtension(s, rest)
	case "def":
		return []element{s.element(kindFunction, statement, scalaName(rest))}
	case "type":
		return s.values(kindType, statement, []tokens.Token{scalaName(rest)})
	case "val", "var":
		return s.values(kindVariable, statement, scalaVariables(s, rest))
	case "given":
		return scalaGiven(s, statement, rest)
	case "case":
		return scalaCases(s, rest)
	default:
		return nil
	}
}

// scalaName returns the name that starts a list: a word, an operator such as "<~", or both, as in "unary_!".
func scalaName(list tokens.List) tokens.Token {
	first := list.At(0)
	takesMarks := first.Kind == tokens.Mark || endsWithAny(first.Text, "_")
	length := 1
	for takesMarks && list.Touches(length) && list[length].Kind == tokens.Mark && !list[length].Is(";", ",", ".") {
		length++
	}
	return joined(list.UpTo(length))
}

func scalaVariables(s tokenScope, afterKeyword tokens.List) []tokens.Token {
	head := afterKeyword[:afterKeyword.Index(":", "=")]
	switch {
	case afterKeyword.At(0).Kind == tokens.Mark:
		return []tokens.Token{scalaName(afterKeyword)}
	case head.Last().Is("("): // This is a pattern, such as "(a, b)" or "Some(a)".
		return s.source.Inside(head.Last())
	default:
		return head
	}
}

func scalaType(s tokenScope, kind string, statement, afterKeyword tokens.List) element {
	e := s.element(kind, statement, scalaName(afterKeyword))
	isCaseClass := statement[:len(statement)-len(afterKeyword)].Has("case")
	head := afterKeyword[:afterKeyword.Index("extends", "{", ":")]
	for _, t := range head {
		if t.Is("(") {
			e.members = append(e.members, scalaParameters(s.inside(e, t.Start), t, isCaseClass)...)
			isCaseClass = false // Only its first list of parameters makes properties.
		}
	}
	e.members = append(e.members, scalaMembers(s, e, afterKeyword)...)
	return e
}

// scalaParameters returns the parameters of a class that are its properties.
func scalaParameters(s tokenScope, list tokens.Token, all bool) []element {
	var elements []element
	for _, parameter := range s.source.Inside(list).SplitAtCommas() {
		head := parameter[:parameter.Index(":")]
		if all || head.Has("val", "var") {
			elements = append(elements, s.values(kindProperty, parameter, []tokens.Token{head.Last()})...)
		}
		s.lineBefore = s.file.lineAt(parameter.Last().End - 1)
	}
	return shared(elements)
}

// scalaMembers returns what is declared in braces, or on the indented lines after a colon or "with".
func scalaMembers(s tokenScope, parent element, list tokens.List) []element {
	for i, t := range list {
		if t.Is("{") {
			return s.members(parent, t)
		}
		next := list.At(i + 1)
		opensBody := t.Is(":") || t.Is("with") && next.Is("def", "val", "override", "extension")
		if opensBody && next.StartsLine && s.nesting < maxNesting {
			return s.inside(parent, t.Start).elements(list[i+1:])
		}
	}
	return nil
}

// scalaExtension returns the methods of "extension (c: Cart) def total = …", which belong to the scope around it.
func scalaExtension(s tokenScope, afterKeyword tokens.List) []element {
	body := afterKeyword
	for body.At(0).Is("(", "[") {
		s.lineBefore = s.file.lineAt(body[0].End - 1)
		body = body[1:]
	}
	if body.At(0).Is("{") {
		body = s.source.Inside(body[0])
	}
	if s.nesting >= maxNesting {
		return nil
	}
	s.nesting++
	return s.elements(body)
}

// scalaGiven names an instance such as "given Ordering[Cart] with", which has no name, after its type.
func scalaGiven(s tokenScope, statement, afterKeyword tokens.List) []element {
	for afterKeyword.At(0).Kind == tokens.Group || afterKeyword.At(0).Kind == tokens.Mark {
		afterKeyword = afterKeyword[1:]
	}
	e := s.element("object", statement, afterKeyword.At(0))
	e.members = scalaMembers(s, e, afterKeyword[:afterKeyword.Index("=")])
	return []element{e}
}

func scalaCases(s tokenScope, afterKeyword tokens.List) []element {
	if s.parentKind != "enum" {
		return nil
	}
	return s.enumCases(afterKeyword[:afterKeyword.Index("extends")])
}
