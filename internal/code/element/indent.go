package element

// This file finds elements without a grammar. A declaration is a line that matches a pattern, and its element lasts as
// long as the lines after it are indented more deeply.

import (
	"cmp"
	"context"
	"strings"
)

// MaxNesting says how many levels inside other elements an element is still found.
const MaxNesting = 16

const maxDeclarationBytes = 300 // The patterns see this much of a line.

// IndentParser finds elements by patterns and indentation.
type IndentParser struct {
	Patterns []Pattern // The first one that matches a line wins.
	// Terminator, if it is set, replaces indentation: an element lasts up to a line that ends with it, as in SQL.
	Terminator string
}

// Pattern recognises the first line of an element.
type Pattern struct {
	kind   string
	regexp LazyRegexp
}

// KindFromGroup is the kind of a pattern whose group "kind" says what it declares.
const KindFromGroup = ""

// Declares returns a pattern for elements of a kind. The expression is matched at the start of a line, before any
// indentation. Its groups "name" and "owner", if it has them, give the name and the owner of the element.
func Declares(kind, expression string) Pattern {
	return Pattern{kind: kind, regexp: NewLazyRegexp("^" + expression)}
}

// match returns the element that a line declares, without its range.
func (p Pattern) match(line string) (e Element, found bool) {
	expression := p.regexp()
	groups := expression.FindStringSubmatch(line)
	if groups == nil {
		return Element{}, false
	}
	group := func(name string) string {
		index := expression.SubexpIndex(name)
		if index < 0 {
			return ""
		}
		return groups[index]
	}
	e = Element{
		Kind:  cmp.Or(p.kind, strings.ToLower(group("kind"))),
		Name:  strings.Trim(group("name"), "`\"'[]"),
		Owner: group("owner"),
	}
	if HoldsMembers(e.Kind) {
		// The name of a type or module may be qualified, as in "defmodule Plug.Conn".
		e.Owner, e.Name = SplitOwner(e.Name)
	}
	return e, true
}

// Parse finds the elements of a file.
func (p *IndentParser) Parse(_ context.Context, f *File) []Element {
	s := indentScanner{rules: p, file: f, inString: linesInStrings(f)}
	return s.elements(0, f.LineCount(), "", 0)
}

// linesInStrings says for each line whether it starts inside a triple-quoted string.
func linesInStrings(f *File) []bool {
	inString := make([]bool, f.LineCount())
	inside := false
	for i := range inString {
		inString[i] = inside
		if strings.Count(f.Line(i), `"""`)%2 == 1 {
			inside = !inside
		}
	}
	return inString
}

// indentScanner applies an IndentParser to one file.
type indentScanner struct {
	rules    *IndentParser
	file     *File
	inString []bool // A line in a string neither declares nor ends anything.
}

// elements returns the outermost elements in a range of lines, which is inside an element of the given kind.
func (s *indentScanner) elements(from, to int, parentKind string, nesting int) []Element {
	var elements []Element
	firstFreeLine := from
	for line := from; line < to; {
		e, found := s.declaration(line)
		if !found {
			line++
			continue
		}
		e.Kind = kindWithin(parentKind, e.Kind)
		e.Line = line
		e.From = s.start(line, firstFreeLine)
		e.To = s.end(line, to)
		if HoldsMembers(e.Kind) && nesting < MaxNesting {
			e.Members = s.elements(line+1, e.To, e.Kind, nesting+1)
		}
		elements = append(elements, e)
		firstFreeLine = e.To
		line = e.To
	}
	return elements
}

// declaration returns the element that line i declares, without its range.
func (s *indentScanner) declaration(i int) (Element, bool) {
	trimmed := s.file.TrimmedLine(i)
	if trimmed == "" || s.inString[i] || ClosesBlock(trimmed) {
		return Element{}, false
	}
	line := s.file.Line(i)
	line = line[:min(len(line), maxDeclarationBytes)]
	for _, p := range s.rules.Patterns {
		e, found := p.match(line)
		if found {
			return e, true
		}
	}
	return Element{}, false
}

// start returns the first line of an element, which takes in the comments, attributes and docstrings above its
// declaration. It goes back no further than limit.
func (s *indentScanner) start(declaration, limit int) int {
	first := declaration
	for first > limit {
		above := first - 1
		if !s.inString[above] && !Annotates(s.file.Line(above)) {
			break
		}
		first = above
	}
	return first
}

// end returns the first line after an element, which is at most limit.
func (s *indentScanner) end(declaration, limit int) int {
	if s.rules.Terminator != "" {
		return s.endByTerminator(declaration, limit)
	}
	end := declaration + 1
	for i := declaration + 1; i < limit; i++ {
		switch s.roleOf(i, declaration) {
		case insideElement:
			end = i + 1
		case lastOfElement:
			return i + 1
		case afterElement:
			return end
		case undecided:
			// The line is inside the element only if a later one is.
		}
	}
	return end
}

// lineRole says how a line relates to the element that is declared above it.
type lineRole int

const (
	undecided lineRole = iota
	insideElement
	lastOfElement
	afterElement
)

func (s *indentScanner) roleOf(i, declaration int) lineRole {
	line := s.file.TrimmedLine(i)
	indent := s.file.Indent(i)
	declarationIndent := s.file.Indent(declaration)
	isDirective := indent == 0 && strings.HasPrefix(line, "#") // An #if stands at the margin wherever it is.
	switch {
	case line == "" || isDirective || isConflictMarker(line):
		return undecided
	case s.inString[i] || indent > declarationIndent:
		return insideElement
	case indent < declarationIndent && strings.HasSuffix(line, ":"):
		return insideElement // A label may stand to the left of its function.
	case indent < declarationIndent:
		return afterElement
	default:
		return roleAtSameIndent(line, s.file.Line(declaration))
	}
}

// roleAtSameIndent returns the role of a trimmed line that is indented as deeply as the declaration.
func roleAtSameIndent(line, declaration string) lineRole {
	if continuesBlock(line) {
		return insideElement
	}
	if ClosesBlock(line) {
		// The element goes on after a line such as "} else {", and after the ")" that ends its parameters.
		if EndsWithAny(line, "{(=,") || strings.HasPrefix(line, ")") {
			return insideElement
		}
		return lastOfElement
	}
	isLabel := strings.HasSuffix(line, ":") && !strings.ContainsAny(line, " \t")
	if isLabel && strings.HasSuffix(declaration, "{") {
		return undecided
	}
	return afterElement
}

// endByTerminator returns the first line after an SQL statement. The statements in its body do not end it: they stand
// between two "$$", or are indented between BEGIN and END.
func (s *indentScanner) endByTerminator(declaration, limit int) int {
	inQuotedBody := false
	for i := declaration; i < limit; i++ {
		line := s.file.TrimmedLine(i)
		if strings.Count(line, "$$")%2 == 1 {
			inQuotedBody = !inQuotedBody
		}
		if inQuotedBody {
			continue
		}
		_, isDeclaration := s.declaration(i)
		if isDeclaration && i > declaration {
			return i
		}
		if !strings.HasSuffix(line, s.rules.Terminator) {
			continue
		}
		endsParagraph := i+1 == limit || s.file.IsBlank(i+1)
		if endsParagraph || s.file.Indent(i) <= s.file.Indent(declaration) {
			return i + 1
		}
	}
	return limit
}
