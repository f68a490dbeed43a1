package tokens

// This file finds the code that a list of tokens does not show: that in groups, in directives and in strings.

import (
	"iter"
	"strings"
)

// Flat returns all the tokens between two offsets, at any depth. A bracket is a mark, and a directive is one token.
func (s Source) Flat(start, end int) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		sc := scanner{text: s.Text[:end], syntax: s.Syntax}
		spaces := sc
		spaces.syntax.Directives = nil
		for i := spaces.skipSpace(start); i < end; {
			kind, after := sc.plainToken(i)
			if sc.text[i] == '#' && sc.isDirective(i) {
				kind, after = Directive, sc.directiveEnd(i)
			}
			if !yield(Token{Kind: kind, Text: sc.text[i:after], Start: i, End: after}) {
				return
			}
			i = spaces.skipSpace(after)
		}
	}
}

// Interpolations returns the code in a string: a group for each "${…}" or the like, and a word for each "$name".
func (s Source) Interpolations(literal Token) List {
	if !s.interpolates(literal) {
		return nil
	}
	sc := scanner{text: s.Text[:literal.End], syntax: s.Syntax}
	opening := s.Syntax.Interpolation
	if s.Syntax.Raw == RawSwift {
		hashes := literal.Text[:len(literal.Text)-len(strings.TrimLeft(literal.Text, "#"))]
		opening = `\` + hashes + "("
	}
	var code List
	for i := literal.Start; i < literal.End-1; i++ {
		rest := sc.text[i:]
		switch {
		case strings.HasPrefix(rest, opening):
			code = append(code, sc.token(i+len(opening)-1))
			i = code.Last().End - 1
		case rest[0] == '\\' && s.Syntax.Raw != RawScala, strings.HasPrefix(rest, "$$"):
			i++
		case rest[0] == '$' && opening[0] == '$' && isWordByte(rest[1]):
			name, _, _ := strings.Cut(sc.text[i+1:sc.wordEnd(i+1)], "$")
			code = append(code, Token{Kind: Word, Text: name, Start: i + 1, End: i + 1 + len(name)})
			i += len(name)
		}
	}
	return code
}

func (s Source) interpolates(literal Token) bool {
	switch {
	case s.Syntax.Interpolation == "", literal.Kind != Literal:
		return false
	case s.Syntax.Raw == RawScala:
		return literal.Start > 0 && isWordByte(s.Text[literal.Start-1])
	default:
		return literal.Text[0] != 'r'
	}
}
