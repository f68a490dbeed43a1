package literal

// This file tells code from comments and strings, also those of many lines.

import (
	"slices"
	"strings"
)

// Part is a comment or a string. Its offsets include the marks around it.
type Part struct {
	Start, End int
	IsComment  bool
}

// Parts returns the comments and the strings of some code, in order. It is given what starts a comment, which is nil
// for "//" and "/*". It takes a here-document, a regular expression or markup for code.
func Parts(code string, comments []string) []Part {
	if comments == nil {
		comments = []string{"//", "/*"}
	}
	var parts []Part
	for start := 0; ; {
		distance := strings.IndexAny(code[start:], "\"'`/#")
		if distance < 0 {
			return parts
		}
		start += distance
		rest := code[start:]
		isComment := slices.ContainsFunc(comments, func(mark string) bool { return strings.HasPrefix(rest, mark) })
		length := lengthOfPart(rest, isComment)
		if length > 0 {
			parts = append(parts, Part{Start: start, End: start + length, IsComment: isComment})
		}
		start += max(length, 1)
	}
}

// lengthOfPart returns 0 if neither a comment nor a string starts the text.
func lengthOfPart(text string, isComment bool) int {
	switch {
	case isComment && strings.HasPrefix(text, "/*"):
		return lengthThrough(text, len("/*"), "*/")
	case isComment:
		return lengthThrough(text, 1, "\n")
	case strings.HasPrefix(text, `"""`), strings.HasPrefix(text, "'''"):
		return lengthThrough(text, 3, text[:3])
	case text[0] == '`':
		return lengthThrough(text, 1, "`")
	case text[0] == '"', text[0] == '\'':
		if end := closingQuote(text[1:], text[0]); end >= 0 {
			return end + 2
		}
	}
	return 0
}

// lengthThrough returns the length up to and with a closing mark after an offset, or else that of the whole text.
func lengthThrough(text string, offset int, closing string) int {
	distance := strings.Index(text[offset:], closing)
	if distance < 0 {
		return len(text)
	}
	return offset + distance + len(closing)
}
