// Package tokens reads the languages of C's family as words, literals, marks and bracketed groups. It knows what can
// hide a bracket, which is a comment, a string or a directive, and it knows no grammar. It accepts any text.
//
// A group is one token. So the tokens of a file are those of its top level,
//
//	class · Cart · : · Box · {…} · func · add · (…) · {…}
//
// and the body of a function costs no memory unless somebody asks for what is inside it.
package tokens

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Kind is the sort of a token.
type Kind int

// These are the kinds of token. The zero Token has none of them.
const (
	Word      Kind = iota + 1 // This is a name, a keyword or a number.
	Literal                   // This is a string or a character.
	Mark                      // This is one character of punctuation.
	Group                     // This is a pair of brackets with all that is between them.
	Directive                 // This is a line for the preprocessor. Only Flat returns one.
)

// Token is a piece of a text.
type Token struct {
	Kind       Kind
	Text       string // The text of a group is its opening bracket.
	Start, End int    // These are offsets. End is that of the first byte after the token.
	StartsLine bool   // No other token of its list ends on the line where it starts.
	Unclosed   bool   // It is a group without a closing bracket, and has the rest of the text.
}

// Is reports whether the token is one of the given words, marks or opening brackets.
func (t Token) Is(texts ...string) bool {
	return slices.Contains(texts, t.Text)
}

// List is the tokens of one level.
type List []Token

// At returns a token, or the zero Token if the index is out of range.
func (l List) At(i int) Token {
	if i < 0 || i >= len(l) {
		return Token{}
	}
	return l[i]
}

// Last returns the last token, or the zero Token if there is none.
func (l List) Last() Token {
	return l.At(len(l) - 1)
}

// Index returns the index of the first token that is one of the texts, or the length of the list.
func (l List) Index(texts ...string) int {
	for i, t := range l {
		if t.Is(texts...) {
			return i
		}
	}
	return len(l)
}

// Has reports whether some token is one of the texts.
func (l List) Has(texts ...string) bool {
	return l.Index(texts...) < len(l)
}

// From returns the tokens from an index on, which may be beyond the end.
func (l List) From(i int) List {
	return l[min(i, len(l)):]
}

// UpTo returns the first tokens of the list, which may have fewer. It returns none for a negative length.
func (l List) UpTo(length int) List {
	return l[:max(min(length, len(l)), 0)]
}

// Through returns the tokens up to and with the first that is one of the texts, or all of them.
func (l List) Through(texts ...string) List {
	return l.UpTo(l.Index(texts...) + 1)
}

// TrimSuffix returns the list without its last token, if that has the given text.
func (l List) TrimSuffix(text string) List {
	if l.Last().Is(text) {
		return l.UpTo(len(l) - 1)
	}
	return l
}

// Touches reports whether token i follows the one before it with nothing in between.
func (l List) Touches(i int) bool {
	return i > 0 && i < len(l) && l[i-1].End == l[i].Start
}

// AfterAngles returns the index after the ">" that closes the "<" at index i. If token i is not a "<", or if nothing
// closes it within its statement, it returns i.
func (l List) AfterAngles(i int) int {
	const maxTokens = 400 // Without a limit, a text full of "<" would take quadratic time.
	if !l.At(i).Is("<") {
		return i
	}
	depth := 0
	for j := i; j < min(len(l), i+maxTokens) && !l[j].Is(";"); j++ {
		isArrow := l.At(j-1).Is("-", "=") && l.Touches(j)
		if l[j].Is("<") {
			depth++
		}
		if l[j].Is(">") && !isArrow {
			depth--
		}
		if depth == 0 {
			return j + 1
		}
	}
	return i
}

// SplitAtCommas returns the parts between the commas that are outside angle brackets. No part is empty.
func (l List) SplitAtCommas() []List {
	var parts []List
	start := 0
	for i := 0; i <= len(l); i = max(i+1, l.AfterAngles(i)) {
		if i < len(l) && !l[i].Is(",") {
			continue
		}
		if i > start {
			parts = append(parts, l[start:i])
		}
		start = i + 1
	}
	return parts
}

// Source is a text in some language.
type Source struct {
	Text   string
	Syntax Syntax
}

// All returns the tokens of the top level.
func (s Source) All() List {
	return s.Between(0, len(s.Text))
}

// Inside returns the tokens between the brackets of a group.
func (s Source) Inside(group Token) List {
	if group.Kind != Group {
		return nil
	}
	if group.Unclosed {
		return s.Between(group.Start+1, group.End)
	}
	return s.Between(group.Start+1, group.End-1)
}

// Between returns the tokens between two offsets.
func (s Source) Between(start, end int) List {
	sc := scanner{text: s.Text[:end], syntax: s.Syntax}
	var list List
	previousEnd := start
	for i := sc.skipSpace(start); i < end; i = sc.skipSpace(previousEnd) {
		t := sc.token(i)
		t.StartsLine = len(list) == 0 || strings.Contains(s.Text[previousEnd:i], "\n")
		list = append(list, t)
		previousEnd = t.End
	}
	return list
}

// token returns the token that starts at an offset.
func (s scanner) token(start int) Token {
	if strings.IndexByte("({[", s.text[start]) >= 0 {
		end, closed := s.groupEnd(start)
		return Token{Kind: Group, Text: s.text[start : start+1], Start: start, End: end, Unclosed: !closed}
	}
	kind, end := s.plainToken(start)
	return Token{Kind: kind, Text: s.text[start:end], Start: start, End: end}
}

// isWordByte counts every character outside ASCII as a letter.
func isWordByte(c byte) bool {
	isLetter := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= utf8.RuneSelf
	return isLetter || c >= '0' && c <= '9' || c == '_' || c == '$'
}
