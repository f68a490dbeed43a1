package calls

// This file reads code as words, strings, marks and bracketed groups.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/literal"
)

// Kind is the sort of a token.
type Kind uint8

// These are the kinds. The zero Token has none of them.
const (
	Word Kind = iota + 1
	String
	Mark
	Group
)

// Token is a piece of code.
type Token struct {
	Kind         Kind
	Text         string // It is what a string has between its quotes, and the opening bracket of a group.
	Start, End   int    // These are offsets.
	Line, Column int    // Both count from 1.
	EndLine      int
	Inside       Tokens // These are the tokens of a group.
}

// Is reports whether the token is one of some words, marks or opening brackets.
func (t Token) Is(texts ...string) bool { return t.Kind != String && slices.Contains(texts, t.Text) }

// Tokens is the tokens of one level.
type Tokens []Token

// At returns a token, or the zero one if the index is out of range.
func (l Tokens) At(i int) Token {
	if i < 0 || i >= len(l) {
		return Token{}
	}
	return l[i]
}

// Has reports whether some token of this level is one of the texts.
func (l Tokens) Has(texts ...string) bool {
	return slices.ContainsFunc(l, func(t Token) bool { return t.Is(texts...) })
}

// Flat returns the words and the strings at all levels, in order.
func (l Tokens) Flat() Tokens {
	var flat Tokens
	for _, t := range l {
		if t.Kind == Word || t.Kind == String {
			flat = append(flat, t)
		}
		flat = append(flat, t.Inside.Flat()...)
	}
	return flat
}

// maxNesting bounds the stack. Deeper brackets are taken for marks.
const maxNesting = 100

func tokenize(code string, comments []string) Tokens {
	z := tokenizer{code: code, quoted: literal.Parts(code, comments), line: 1}
	return z.read(0, 0)
}

type tokenizer struct {
	code            string
	quoted          []literal.Part
	offset          int
	line, lineStart int
}

// read returns the tokens up to a closing bracket, and steps over that. Any other closing bracket is passed over.
func (z *tokenizer) read(closing byte, nesting int) Tokens {
	var list Tokens
	for z.offset < len(z.code) {
		c := z.code[z.offset]
		t := Token{Start: z.offset, Line: z.line, Column: z.offset - z.lineStart + 1}
		switch {
		case len(z.quoted) > 0 && z.quoted[0].Start == z.offset:
			list = z.readQuoted(list, t)
			continue
		case c <= ' ' || strings.IndexByte(")]}", c) >= 0:
			z.advance(1)
			if c == closing {
				return list
			}
			continue
		case strings.IndexByte("([{", c) >= 0 && nesting < maxNesting:
			z.advance(1)
			t.Kind, t.Text = Group, string(c)
			t.Inside = z.read(")]}"[strings.IndexByte("([{", c)], nesting+1)
		default:
			t.Kind, t.Text = wordOrMark(z.code[z.offset:])
			z.advance(len(t.Text))
		}
		t.End, t.EndLine = z.offset, z.line
		list = append(list, t)
	}
	return list
}

// readQuoted adds a string to a list, in place of a prefix such as that of r"…", or steps over a comment.
func (z *tokenizer) readQuoted(list Tokens, t Token) Tokens {
	part := z.quoted[0]
	z.quoted = z.quoted[1:]
	z.advance(part.End - part.Start)
	if part.IsComment {
		return list
	}
	if last := list.At(len(list) - 1); last.End == t.Start && last.Is("r", "f", "u", "rf", "fr", "@", "$") {
		list = list[:len(list)-1]
	}
	t.Kind, t.End, t.EndLine = String, part.End, z.line
	t.Text = strings.Trim(z.code[part.Start:part.End], z.code[part.Start:part.Start+1])
	return append(list, t)
}

func (z *tokenizer) advance(length int) {
	passed := z.code[z.offset : z.offset+length]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		z.line += strings.Count(passed, "\n")
		z.lineStart = z.offset + last + 1
	}
	z.offset += length
}

func wordOrMark(text string) (Kind, string) {
	length := 0
	for length < len(text) && isInWord(text[length]) {
		length++
	}
	if length > 0 {
		return Word, text[:length]
	}
	for _, mark := range []string{"::", "=>", "->", ":=", "+=", "==", "!=", "<=", ">="} {
		if strings.HasPrefix(text, mark) {
			return Mark, mark
		}
	}
	return Mark, text[:1]
}

func isInWord(c byte) bool {
	return c == '_' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c >= 0x80
}
