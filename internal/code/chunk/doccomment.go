package chunk

// This file finds what the author wrote about an element, which serves as its description when no model has made one.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vidx/vidx/internal/code/element"
)

// Doc returns the first sentence of an element's doc comment or docstring, or of a section's text.
func Doc(kind, text string) string {
	text = text[:min(len(text), maxPiece)]
	return FirstSentence(firstParagraph(docLines(kind, text)))
}

// WholeDoc returns all of an element's doc comment, line by line and without the marks of a comment.
func WholeDoc(kind, text string) string {
	lines := docLines(kind, text)
	if kind != element.Section && element.IsComment(strings.TrimSpace(text)) {
		tags := strings.NewReplacer("<summary>", "", "</summary>", "")
		for i, line := range lines {
			line = strings.TrimSuffix(line, "*/")
			line = strings.TrimPrefix(strings.TrimLeft(line, "/*#-;!"), " ")
			lines[i] = strings.TrimRight(tags.Replace(line), " ")
		}
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "go:") })
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// docLines returns the lines that document an element, still with their comment marks.
func docLines(kind, text string) []string {
	if kind == element.Block || kind == element.Import {
		return nil
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	if kind == element.Section {
		return lines[1:]
	}
	comments := 0
	for comments < len(lines) && element.IsComment(lines[comments]) {
		comments++
	}
	if comments > 0 {
		return lines[:comments]
	}
	return docstring(lines)
}

// docstring returns the lines of the string that follows Elixir's @doc or @moduledoc, or that follows a line which
// ends in a colon, as in Python. It looks only at the first such place.
func docstring(lines []string) []string {
	for i, line := range lines {
		value := strings.TrimPrefix(line, "@doc ")
		value = strings.TrimPrefix(value, "@moduledoc ")
		afterAttribute := value != line
		afterColon := i > 0 && strings.HasSuffix(lines[i-1], ":")
		if !afterAttribute && !afterColon {
			continue
		}
		value = strings.TrimPrefix(value, "r") // Python's raw strings start with this letter.
		return leadingString(value + "\n" + strings.Join(lines[i+1:], "\n"))
	}
	return nil
}

// leadingString returns the lines of the string literal that a text starts with, or nil if it starts with none.
func leadingString(text string) []string {
	for _, quote := range []string{`"""`, `'''`, `"`} {
		rest, found := strings.CutPrefix(text, quote)
		if found {
			content, _, _ := strings.Cut(rest, quote)
			return strings.Split(content, "\n")
		}
	}
	return nil
}

// firstParagraph returns the prose at the start of a comment, up to a blank line, a tag, a table or a code block.
func firstParagraph(lines []string) string {
	var prose []string
	for _, line := range lines {
		line = withoutCommentMarks(line)
		isLeadingBlank := line == "" && len(prose) == 0
		isGoDirective := strings.HasPrefix(line, "go:")
		if isLeadingBlank || isGoDirective {
			continue
		}
		if line == "" || element.StartsWithAny(line, "@|") || strings.HasPrefix(line, "```") {
			break
		}
		prose = append(prose, line)
	}
	return strings.Join(prose, " ")
}

func withoutCommentMarks(line string) string {
	line = strings.Trim(line, `/*#-;!"'`)
	line = strings.TrimSpace(line)
	line = strings.TrimPrefix(line, "<summary>")
	return strings.TrimSuffix(line, "</summary>")
}

// FirstSentence returns the first sentence of a text as one line, which it shortens if it is long.
func FirstSentence(text string) string {
	const maxBytes = 240
	fields := strings.Fields(text)
	for i := 1; i < len(fields); i++ {
		if endsSentence(fields[i-1], fields[i]) {
			fields = fields[:i]
			break
		}
	}
	sentence := strings.Join(fields, " ")
	if len(sentence) > maxBytes {
		return strings.ToValidUTF8(sentence[:maxBytes], "") + "…"
	}
	return sentence
}

// endsSentence reports whether a word is the last of a sentence, given the word after it.
func endsSentence(word, next string) bool {
	abbreviations := []string{"e.g.", "i.e.", "vs."}
	if !strings.HasSuffix(word, ".") || slices.Contains(abbreviations, word) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(next)
	return !unicode.IsLower(first)
}
