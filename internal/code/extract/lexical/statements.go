package lexical

// This file reads the statements of languages that have C's braces and semicolons.

import "github.com/vidx/vidx/internal/code/tokens"

// BracedStatement reads one statement of a language with C's braces and semicolons, and returns its length. The
// function simple reads a statement that holds no others. It also reads what follows "case", and each part of a head
// such as "for (a; b; c)", and is then given that keyword.
func (r *Reader) BracedStatement(rest tokens.List, simple func(statement tokens.List, keyword string)) int {
	first := rest[0]
	switch {
	case first.Is("{"):
		r.Block(first)
		return 1
	case first.Is("if", "while", "for", "switch", "catch") && rest.At(1).Is("("):
		return r.Controlled(rest, simple)
	case first.Is("else", "do", "try", "finally", ";") && !r.IsName(first):
		return 1
	case first.Is("case"):
		length := rest.Index(":", ";")
		simple(rest[1:length], "case")
		return length + 1
	case first.IsWord() && rest.At(1).Is(":"):
		r.Take(first) // It is a label.
		return 2
	}
	statement := rest.Through(";")
	simple(statement, "")
	return len(statement)
}

// Controlled reads a statement such as "for (…) …", whose head may declare variables for the rest of it.
func (r *Reader) Controlled(rest tokens.List, simple func(tokens.List, string)) int {
	length := 2
	r.Scoped(func() {
		r.ControlHead(rest, simple)
		length += r.substatement(rest[2:])
		// A chain of "else if" may be too long to be nested.
		if rest[0].Is("if") && rest.At(length).Is("else") && !rest.At(length+1).Is("if") {
			length += 1 + r.substatement(rest[length+1:])
		}
	})
	return length
}

// ControlHead reads each part of "(a; b; c)", which follows the keyword that a list starts with.
func (r *Reader) ControlHead(rest tokens.List, simple func(tokens.List, string)) {
	for head := r.Within(rest[1]); len(head) > 0; {
		part := head.Through(";")
		simple(part, rest[0].Text)
		head = head[len(part):]
	}
}

func (r *Reader) substatement(rest tokens.List) (length int) {
	if len(rest) > 0 {
		r.Nested(func() { length = r.rules.Statement(rest) })
	}
	return length
}
