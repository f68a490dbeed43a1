package chunk

// This file finds elements in the tokens of a language that has no grammar here. The language says where a statement
// ends and what it declares. Bodies are single tokens, so nothing inside a function can mislead it.

import (
	"context"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/tokens"
)

// tokenParser finds elements by the tokens of their declarations.
type tokenParser struct {
	syntax tokens.Syntax
	// statementLength returns how many of the tokens belong to the statement that they start with.
	statementLength func(s tokenScope, rest tokens.List) int
	// declared returns the elements that a statement declares.
	declared func(s tokenScope, statement tokens.List) []element
	// facts, if it is set, returns the rules by which the facts of a file are read from its tokens.
	facts func() *extract.TokenRules
}

func (p *tokenParser) parse(_ context.Context, f *file) []element {
	s := tokenScope{rules: p, file: f, source: tokens.Source{Text: f.text, Syntax: p.syntax}, lineBefore: -1}
	if f.facts != nil && p.facts != nil {
		f.facts.ReadTokens(f.code(), s.source, "", p.facts())
	}
	return s.elements(s.source.All())
}

// tokenScope is the top level of a file, or the body of a type.
type tokenScope struct {
	rules      *tokenParser
	file       *file
	source     tokens.Source
	parentKind string
	nesting    int
	lineBefore int // The code before the current statement ends on this line.
}

// elements returns what the statements in a list declare.
func (s tokenScope) elements(list tokens.List) []element {
	var found []element
	lineBefore := s.lineBefore
	for len(list) > 0 {
		s.lineBefore = lineBefore
		length := min(max(s.rules.statementLength(s, list), 1), len(list))
		statement := list[:length]
		list = list[length:]
		found = append(found, s.rules.declared(s, statement)...)
		lineBefore = s.file.lineAt(statement.Last().End - 1)
	}
	return found
}

// inside returns the scope of an element's members, which follow the given offset.
func (s tokenScope) inside(parent element, start int) tokenScope {
	s.parentKind = parent.kind
	s.lineBefore = s.file.lineAt(start)
	s.nesting++
	return s
}

// members returns the elements in the braces of a type.
func (s tokenScope) members(parent element, body tokens.Token) []element {
	if !body.Is("{") || s.nesting >= maxNesting {
		return nil
	}
	return s.inside(parent, body.Start).elements(s.source.Inside(body))
}

// element returns an element that has the lines of a statement, and of the comments right above it.
func (s tokenScope) element(kind string, statement tokens.List, name tokens.Token) element {
	e := element{kind: kindWithin(s.parentKind, kind), name: strings.Trim(name.Text, "`")}
	e.from, e.to = s.file.linesOf(statement[0].Start, statement.Last().End)
	e.line = max(s.file.lineAt(name.Start), e.from)
	for e.from-1 > s.lineBefore && s.isComment(e.from-1) {
		e.from--
	}
	return e
}

// column returns the number of bytes before a token on its line.
func (s tokenScope) column(t tokens.Token) int {
	return t.Start - s.file.starts[s.file.lineAt(t.Start)]
}

// isComment judges a line that has no token.
func (s tokenScope) isComment(line int) bool {
	text := s.file.trimmedLine(line)
	return text != "" && !strings.HasPrefix(text, "#")
}

// imports returns the element of an import.
func (s tokenScope) imports(statement tokens.List) []element {
	return []element{s.element(kindImport, statement, tokens.Token{})}
}

// values returns an element for each name of a variable or a constant. Only a long declaration has its own chunk.
func (s tokenScope) values(kind string, statement tokens.List, names []tokens.Token) []element {
	from, to := s.file.linesOf(statement[0].Start, statement.Last().End)
	var elements []element
	for _, name := range names {
		if name.Kind == tokens.Word {
			e := s.element(kind, statement, name)
			e.shares = to-from < longDeclaration
			elements = append(elements, e)
		}
	}
	return elements
}

// enumCases returns an element for each item of a list such as "red, green(2)".
func (s tokenScope) enumCases(list tokens.List) []element {
	var elements []element
	for _, item := range list.SplitAtCommas() {
		name := item.At(afterAnnotations(item))
		if name.Kind == tokens.Word {
			elements = append(elements, s.element(kindConst, item, name))
		}
		s.lineBefore = s.file.lineAt(item.Last().End - 1)
	}
	return shared(elements)
}

// boundNames returns the first word of each part of "a = 1, b: Int", and all the words of a tuple such as "(a, b)".
func (s tokenScope) boundNames(list tokens.List) []tokens.Token {
	var names []tokens.Token
	for _, part := range list.SplitAtCommas() {
		if part[0].Is("(") {
			names = append(names, s.source.Inside(part[0])...)
		} else {
			names = append(names, part[0])
		}
	}
	return names
}

// afterAnnotation returns the index after an annotation such as "@a.b(c)" that starts at index i, or i if none does.
func afterAnnotation(list tokens.List, i int) int {
	if !list.At(i).Is("@") {
		return i
	}
	i += 2
	for list.At(i).Is(".", ":") && list.Touches(i) && list.Touches(i+1) { // Kotlin has "@get:JvmName".
		i += 2
	}
	i = list.AfterAngles(i)
	for list.Touches(i) && list.At(i).Is("(", "[") {
		i++
	}
	return i
}

// afterAnnotations returns the index of the first token that is not part of an annotation.
func afterAnnotations(list tokens.List) int {
	i := 0
	for list.At(i).Is("@") {
		i = afterAnnotation(list, i)
	}
	return i
}

// joined returns one token with the text of several, and without the space between them.
func joined(list tokens.List) tokens.Token {
	var text strings.Builder
	for _, t := range list {
		text.WriteString(t.Text)
		if t.Is("[") {
			text.WriteString("]")
		}
	}
	return tokens.Token{Kind: tokens.Word, Text: text.String(), Start: list.At(0).Start, End: list.Last().End}
}

// dottedName returns a name such as "Cart.Item" that starts a list.
func dottedName(list tokens.List) tokens.Token {
	length := 1
	for list.At(length).Is(".") {
		length += 2
	}
	return joined(list.UpTo(length))
}
