package element

// This file finds elements in the tokens of a language that has no grammar here. The language says where a statement
// ends and what it declares. Bodies are single tokens, so nothing inside a function can mislead it.

import (
	"context"
	"strings"

	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/tokens"
)

// TokenParser finds elements by the tokens of their declarations.
type TokenParser struct {
	Syntax tokens.Syntax
	// StatementLength returns how many of the tokens belong to the statement that they start with.
	StatementLength func(s Scope, rest tokens.List) int
	// Declared returns the elements that a statement declares.
	Declared func(s Scope, statement tokens.List) []Element
	Inner    InnerRule
	// Facts, if it is set, returns the rules by which the facts of a file are read from its tokens.
	Facts lexical.RulesFor
}

// Parse finds the elements of a file, and its facts if they are asked for.
func (p *TokenParser) Parse(_ context.Context, f *File) []Element {
	s := Scope{rules: p, File: f, Source: tokens.Source{Text: f.Text, Syntax: p.Syntax}, LineBefore: -1}
	if f.Facts != nil && p.Facts != nil {
		lexical.Read(f.Facts, f.Code(), s.Source, "", p.Facts)
	}
	return withInnerByTokens(s.Elements(s.Source.All()), f, s.Source, p.Inner)
}

// Scope is the top level of a file, or the body of a type.
type Scope struct {
	rules      *TokenParser
	File       *File
	Source     tokens.Source
	ParentKind string
	Nesting    int
	IsInner    bool // The element around it stands inside code.
	LineBefore int  // The code before the current statement ends on this line.
}

// Elements returns what the statements in a list declare.
func (s Scope) Elements(list tokens.List) []Element {
	var found []Element
	lineBefore := s.LineBefore
	for len(list) > 0 {
		s.LineBefore = lineBefore
		length := min(max(s.rules.StatementLength(s, list), 1), len(list))
		statement := list[:length]
		list = list[length:]
		found = append(found, s.rules.Declared(s, statement)...)
		lineBefore = s.File.LineAt(statement.Last().End - 1)
	}
	return found
}

// Inside returns the scope of an element's members, which follow the given offset.
func (s Scope) Inside(parent Element, start int) Scope {
	s.ParentKind = parent.Kind
	s.LineBefore = s.File.LineAt(start)
	s.Nesting++
	return s
}

// Members returns the elements in the braces of a type.
func (s Scope) Members(parent Element, body tokens.Token) []Element {
	if !body.Is("{") || s.Nesting >= MaxNesting {
		return nil
	}
	return s.Inside(parent, body.Start).Elements(s.Source.Inside(body))
}

// Element returns an element that has the lines of a statement, and of the comments right above it.
func (s Scope) Element(kind string, statement tokens.List, name tokens.Token) Element {
	e := Element{Kind: kindWithin(s.ParentKind, kind), Name: strings.Trim(name.Text, "`")}
	e.NameAt = s.File.Range(name.Start, name.End)
	e.From, e.To = s.File.LinesOf(statement[0].Start, statement.Last().End)
	e.Line = max(s.File.LineAt(name.Start), e.From)
	for e.From-1 > s.LineBefore && s.isComment(e.From-1) {
		e.From--
	}
	return e
}

// Column returns the number of bytes before a token on its line.
func (s Scope) Column(t tokens.Token) int {
	return t.Start - s.File.Starts[s.File.LineAt(t.Start)]
}

// isComment judges a line that has no token.
func (s Scope) isComment(line int) bool {
	text := s.File.TrimmedLine(line)
	return text != "" && !strings.HasPrefix(text, "#")
}

// Imports returns the element of an import.
func (s Scope) Imports(statement tokens.List) []Element {
	return []Element{s.Element(Import, statement, tokens.Token{})}
}

// Values returns an element for each name of a variable or a constant. Only a long declaration has its own chunk.
func (s Scope) Values(kind string, statement tokens.List, names []tokens.Token) []Element {
	from, to := s.File.LinesOf(statement[0].Start, statement.Last().End)
	var elements []Element
	for _, name := range names {
		if name.Kind == tokens.Word {
			e := s.Element(kind, statement, name)
			e.Shares = to-from < longDeclaration
			elements = append(elements, e)
		}
	}
	return elements
}

// EnumCases returns an element for each item of a list such as "red, green(2)".
func (s Scope) EnumCases(list tokens.List) []Element {
	var elements []Element
	for _, item := range list.SplitAtCommas() {
		name := item.At(item.AfterAnnotations())
		if name.Kind == tokens.Word {
			elements = append(elements, s.Element(Const, item, name))
		}
		s.LineBefore = s.File.LineAt(item.Last().End - 1)
	}
	return Shared(elements)
}

// BoundNames returns the first word of each part of "a = 1, b: Int", and all the words of a tuple such as "(a, b)".
func (s Scope) BoundNames(list tokens.List) []tokens.Token {
	var names []tokens.Token
	for _, part := range list.SplitAtCommas() {
		if part[0].Is("(") {
			names = append(names, s.Source.Inside(part[0])...)
		} else {
			names = append(names, part[0])
		}
	}
	return names
}
