package element

// This file judges single lines by the conventions that most languages share. The rules take no language, because they
// also serve where only the text of a chunk is known.

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Annotates reports whether a line is a comment, an attribute or a decorator.
func Annotates(line string) bool {
	line = strings.TrimSpace(line)
	switch {
	case IsComment(line):
		return true
	case strings.HasPrefix(line, "@moduledoc"):
		return false // In Elixir, this documents the module around it and not what follows.
	case strings.HasPrefix(line, "@"):
		return true
	default:
		return strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]")
	}
}

// IsComment reports whether a trimmed line is a comment, or the continuation of one.
func IsComment(line string) bool {
	if line == "#" || line == "*" {
		return true
	}
	// A "#" alone does not count, because of #include, #[derive] and #!.
	marks := []string{"# ", "##", "//", "/*", "* ", "*/", "--", ";;"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(line, mark) })
}

// ClosesBlock reports whether a trimmed line starts by ending a block.
func ClosesBlock(line string) bool {
	if StartsWithAny(line, "})]") {
		return true
	}
	switch FirstWord(line) {
	case "end", "fi", "done", "esac":
		return true
	}
	return false
}

// continuesBlock reports whether a trimmed line starts the body, or a further clause, of the declaration before it.
func continuesBlock(line string) bool {
	if strings.HasPrefix(line, "{") {
		return true
	}
	switch FirstWord(line) {
	case "where", "rescue", "catch", "after", "else", "do":
		return true
	}
	return false
}

// isConflictMarker reports whether a trimmed line is one of those that git puts around a merge conflict.
func isConflictMarker(line string) bool {
	const markerLength = 7
	if len(line) < markerLength || !StartsWithAny(line, "<=>|") {
		return false
	}
	return strings.Count(line[:markerLength], line[:1]) == markerLength
}

// FirstWord returns the ASCII letters and underscores that a line starts with.
func FirstWord(line string) string {
	for i, r := range line {
		isLetter := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
		if !isLetter && r != '_' {
			return line[:i]
		}
	}
	return line
}

// StartsWithAny reports whether a line starts with one of the given ASCII characters.
func StartsWithAny(line, characters string) bool {
	return line != "" && strings.IndexByte(characters, line[0]) >= 0
}

// EndsWithAny reports whether a line ends with one of the given ASCII characters.
func EndsWithAny(line, characters string) bool {
	return line != "" && strings.IndexByte(characters, line[len(line)-1]) >= 0
}

// IsClosingLine reports whether a trimmed line does nothing but end blocks. It may have a comment that says what ends.
// A line with any other comment has something to search for.
func IsClosingLine(line string) bool {
	return closingLine().MatchString(line)
}

//nolint:gochecknoglobals // It never changes, and is compiled on first use.
var closingLine = NewLazyRegexp(`^(?:` + strings.Join([]string{
	`(?:[\])}>;,\s]+|end|fi|done|esac|@end|</\w+>)`,
	`[};\s]+(?://|/\*)\s*(?i:end (?:of )?)?(?:\w+ )?(?:namespace|extern)\b\s*[\w:"]*\s*(?:\*/)?`,
	`#\s*endif\b\s*(?:(?://|/\*)\s*\S+\s*(?:\*/)?)?`,
	`#endregion`,
}, "|") + `)$`)

// LazyRegexp is a regular expression that is compiled on first use, so that a command which parses nothing starts fast.
type LazyRegexp func() *regexp.Regexp

// NewLazyRegexp returns a LazyRegexp for an expression, which must be valid.
func NewLazyRegexp(expression string) LazyRegexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
