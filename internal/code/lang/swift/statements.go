package swift

// This file divides tokens into statements, for the elements and for the facts. A change to anything but goesOnInCode
// may move chunks, which are then embedded again.

import "github.com/vidx/vidx/internal/code/tokens"

// statementLength ends a statement with a semicolon or with its line, unless it goes on at the next line's first token.
func statementLength(rest phrase, goesOn func(rest phrase, i int) bool) int {
	for i := modifiersLength(rest) + 1; i < len(rest); i++ {
		if rest[i-1].Is(";") || rest[i].StartsLine && !goesOn(rest, i) {
			return i
		}
	}
	return len(rest)
}

// goesOnInDeclaration judges the end of a line by the tokens on either side of it.
func goesOnInDeclaration(rest phrase, i int) bool {
	before, next := rest[i-1], rest[i]
	wantsMore := before.Is(",", "=", ":", ".", "&", "<", "where") || before.Is(">") && rest.At(i-2).Is("-")
	isMark := next.Kind == tokens.Mark && !next.Is("@", "#")
	return wantsMore || isMark || next.Is("{", "where", "throws", "rethrows", "async")
}

// goesOnInCode also follows the operators and the keywords that only the inside of a function has.
func goesOnInCode(rest phrase, i int) bool {
	before, next := rest[i-1], rest[i]
	isPostfix := before.Is("?", "!", ">", "...") && rest.Touches(i-1)
	switch {
	case before.Kind == tokens.Mark && !isPostfix:
		return true
	case before.Is("if", "guard", "while", "in", "try"), next.Is("else", "as"):
		return true
	case next.Is("async") && rest.At(i+1).Is("let"):
		return false
	default:
		return goesOnInDeclaration(rest, i)
	}
}

// modifiersLength returns the number of tokens in the attributes and the modifiers that start a statement.
func modifiersLength(statement phrase) int {
	i := 0
	for {
		switch t, next := statement.At(i), statement.At(i+1); {
		case t.Is("@"):
			i = statement.AfterAnnotation(i)
		case next.Is("(") && t.Is("private", "fileprivate", "internal", "package", "public", "unowned", "nonisolated"):
			i += 2 // An example is "private(set)".
		case isModifier(t) && (next.IsWord() || next.Is("@")): // Otherwise it is a name.
			i++
		case t.Is("class") && (isModifier(next) || next.Is("func", "var", "let", "subscript")):
			i++
		default:
			return i
		}
	}
}

func isModifier(t tokens.Token) bool {
	return t.Is("public", "private", "fileprivate", "internal", "package", "open", "static", "final", "override",
		"required", "convenience", "mutating", "nonmutating", "lazy", "weak", "unowned", "dynamic", "optional", "async",
		"indirect", "nonisolated", "isolated", "distributed", "prefix", "postfix", "infix", "consuming", "borrowing")
}
