package scala

// This file divides tokens into statements, for the elements and for the facts. A change that holds for more than
// inCode may move chunks, which are then embedded again.

import "github.com/vidx/vidx/internal/code/tokens"

type splitter struct {
	column func(tokens.Token) int
	inCode bool // It also has to follow the statements inside a function.
}

// statementLength ends a statement before a line that is indented no more deeply, and does not continue it.
func (s splitter) statementLength(rest phrase) int {
	keyword := modifiersLength(rest)
	indent := s.column(rest[0])
	// Once a line has opened an indented body, the declarations and semicolons in it are not the statement's end.
	hasIndentedBody := rest.At(keyword).Is("extension")
	for i := keyword + 1; i < len(rest); i++ {
		before, t := rest[i-1], rest[i]
		if before.Is(";") && !hasIndentedBody {
			return i
		}
		if !t.StartsLine || s.continues(t) {
			continue
		}
		isIndented := s.column(t) > indent
		hasIndentedBody = hasIndentedBody || s.opensBody(before, isIndented)
		endsByIndent := !isIndented && !s.wantsMore(before)
		if endsByIndent || !hasIndentedBody && s.startsDeclaration(rest[i:]) {
			return i
		}
	}
	return len(rest)
}

// continues judges the first token of a line.
func (s splitter) continues(t tokens.Token) bool {
	switch t.Text {
	case "{", ".", ":", "=", "extends", "with", "derives", "else":
		return true
	case "then", "yield", "catch":
		return s.inCode
	case "(", "end": // In code, the first starts a tuple and the second is read by itself.
		return !s.inCode
	}
	return false
}

// wantsMore judges the last token of a line.
func (s splitter) wantsMore(t tokens.Token) bool {
	return t.Is("=", ",") || s.inCode && t.Is(".", "else", "extends", "with")
}

// opensBody judges the last token of a line, and is told whether the next line is indented.
func (s splitter) opensBody(t tokens.Token, isIndented bool) bool {
	if t.Kind == tokens.Mark || t.Is("with", "then", "else", "do", "try", "match", "yield") {
		return true
	}
	return s.inCode && (t.Is("for") || isIndented && t.Is("(", "catch"))
}

func (s splitter) startsDeclaration(list phrase) bool {
	keyword := list.At(modifiersLength(list))
	return keyword.Is("def", "val", "var", "class", "trait", "object") || s.inCode && keyword.Is("import", "case")
}

// modifiersLength returns the number of tokens in the annotations and the modifiers that start a statement.
func modifiersLength(statement phrase) int {
	i := 0
	for {
		switch t, next := statement.At(i), statement.At(i+1); {
		case t.Is("@"):
			i = statement.AfterAnnotation(i)
		case t.Is("private", "protected") && next.Is("["):
			i += 2
		case t.Is("private", "protected", "override", "final", "abstract", "sealed", "implicit", "lazy", "using"):
			i++
		case t.Is("inline", "opaque", "open", "transparent", "infix") && next.IsWord(): // Otherwise it is a name.
			i++
		case t.Is("case") && next.Is("class", "object"):
			i++
		default:
			return i
		}
	}
}
