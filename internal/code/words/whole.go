package words

import (
	"regexp/syntax"
	"strings"
)

// CountWhole counts the places where a text has some characters, and no word goes on before or after them.
// So 3.4.17 is not in 13.4.170.
func CountWhole(text, wanted string) int {
	if wanted == "" {
		return 0
	}
	count := 0
	for from := 0; ; {
		i := strings.Index(text[from:], wanted)
		if i < 0 {
			return count
		}
		start := from + i
		if !isInsideWord(text, start) && !isInsideWord(text, start+len(wanted)) {
			count++
		}
		from = start + 1
	}
}

// isInsideWord reports whether an offset lies between two ASCII letters, digits or underscores.
func isInsideWord(text string, offset int) bool {
	if offset == 0 || offset == len(text) {
		return false
	}
	return syntax.IsWordChar(rune(text[offset-1])) && syntax.IsWordChar(rune(text[offset]))
}
