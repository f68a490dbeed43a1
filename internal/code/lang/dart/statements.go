package dart

// This file divides tokens into declarations, for the elements and for the facts. A change to it may move chunks, which
// are then embedded again.

import "github.com/vidx/vidx/internal/code/tokens"

// declarationLength ends a declaration with a semicolon, or with braces that are a body and not a set or a map.
func declarationLength(rest phrase) int {
	afterHead := headLength(rest)
	if rest.At(afterHead).Is("=", "=>") {
		return afterHead + rest[afterHead:].Index(";") + 1
	}
	for i := afterHead; i < len(rest); i++ {
		// Among the initializers of a constructor, as in "Cart() : items = {} {…}", a literal follows an operator.
		isLiteral := i > afterHead && (rest[i-1].Is("const") || rest[i-1].Kind == tokens.Mark && !rest[i-1].Is("!"))
		if rest[i].Is(";") || rest[i].Is("{") && !isLiteral {
			return i + 1
		}
	}
	return len(rest)
}

// headLength returns the number of tokens before the value, the initializers or the body of a declaration.
func headLength(statement phrase) int {
	for i := 0; i < len(statement); i++ {
		if statement[i].Is("operator") && statement.At(i+1).Kind != tokens.Word {
			i += statement[i:].Index("(", ";") - 1 // The "=" of "operator ==" starts no value.
			continue
		}
		if statement[i].Is("=", "=>", ":", "{", ";") {
			return i
		}
	}
	return len(statement)
}
