package excerpt

import (
	"unicode/utf8"

	"github.com/vidx/vidx/internal/code/words"
)

const (
	maxWidth    = 160          // This many bytes of a line are shown.
	leftContext = maxWidth / 4 // This many bytes stay before the first match when the start of a line is dropped.
	ellipsis    = "…"
)

// shorten keeps the part of a long line around its first match, and puts an ellipsis where it drops text.
func shorten(line Line) Line {
	if len(line.Text) <= maxWidth {
		return line
	}
	from := 0
	prefix := ""
	if len(line.Matches) > 0 && line.Matches[0].End > maxWidth {
		from = max(line.Matches[0].Start-leftContext, 0)
		prefix = ellipsis
	}
	to := characterStart(line.Text, from+maxWidth)
	from = characterStart(line.Text, from)

	short := Line{Number: line.Number, Text: prefix + line.Text[from:to]}
	if to < len(line.Text) {
		short.Text += ellipsis
	}
	shift := len(prefix) - from
	for _, match := range line.Matches {
		if match.Start < from || match.End > to {
			continue
		}
		match.Start += shift
		match.End += shift
		short.Matches = append(short.Matches, match)
	}
	return short
}

// characterStart moves an offset back to the nearest place where the text can be cut without breaking a character.
func characterStart(text string, offset int) int {
	if offset >= len(text) {
		return len(text)
	}
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// Around shortens a long line to the part around an offset.
func Around(text string, offset int) string {
	return shorten(Line{Text: text, Matches: []words.Match{{Start: offset, End: offset + leftContext}}}).Text
}
