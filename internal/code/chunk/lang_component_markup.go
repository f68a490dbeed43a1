package chunk

// This file finds the code in the markup of a component, so that what only the markup uses has its references.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
)

//nolint:gochecknoglobals // They never change, and are compiled on first use.
var (
	commentOrStyle = newLazyRegexp(`(?s)<!--.*?-->|<style[\s>].*?</style|<script[\s>].*?</script`)
	// expressionStart matches a brace, or one of Vue's directives up to the quote that opens its value.
	expressionStart = newLazyRegexp(`\{|[\s(](?:[:@#]|v-)[^\s=<>"']*\s*=\s*["']`)
	setupScript     = newLazyRegexp(`<script\s[^>]*\bsetup\b`)
)

// readMarkup adds the names in all but the scripts to the facts of a component.
func (p componentParser) readMarkup(f *file, scripts []script) {
	m := mask(f.text)
	for _, s := range scripts {
		m.blank(s.start, s.end)
	}
	for _, span := range commentOrStyle().FindAllIndex(m, -1) {
		m.blank(span[0], span[1])
	}
	markup := extract.Markup{Code: f.code(), SeesScript: !p.needsSetup || setupScript().MatchString(f.text)}
	markup.Text = string(m)
	markup.Expressions = expressionsIn(markup.Text)
	f.facts.ReadMarkup(markup)
}

// expressionsIn returns where the code between braces and in the values of directives starts and ends.
func expressionsIn(markup string) [][2]int {
	var spans [][2]int
	for offset := 0; ; {
		found := expressionStart().FindStringIndex(markup[offset:])
		if found == nil {
			return spans
		}
		start := offset + found[1]
		offset = start + expressionLength(markup[start:], markup[start-1])
		spans = append(spans, [2]int{start, offset})
	}
}

// expressionLength measures the code after an opening brace or quote. If that is never closed, it is all the rest.
func expressionLength(text string, opening byte) int {
	if opening != '{' {
		code, _, _ := strings.Cut(text, string(opening))
		return len(code)
	}
	depth := 1
	for i, c := range text {
		switch c {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(text)
}
