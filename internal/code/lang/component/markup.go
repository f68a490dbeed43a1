package component

// This file finds the code in the markup of a component, so that what only the markup uses has its references.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/element"
)

//nolint:gochecknoglobals // They never change, and are compiled on first use.
var (
	commentOrStyle = element.NewLazyRegexp(`(?s)<!--.*?-->|<style[\s>].*?</style|<script[\s>].*?</script`)
	// expressionStart matches a brace, or one of Vue's directives up to the quote that opens its value.
	expressionStart = element.NewLazyRegexp(`\{|[\s(](?:[:@#]|v-)[^\s=<>"']*\s*=\s*["']`)
	setupScript     = element.NewLazyRegexp(`<script\s[^>]*\bsetup\b`)
)

// addMarkup adds the names in all but the scripts to the facts of a component.
func (p parser) addMarkup(f *element.File, scripts []script) {
	m := element.Mask(f.Text)
	for _, s := range scripts {
		m.Blank(s.start, s.end)
	}
	for _, span := range commentOrStyle().FindAllIndex(m, -1) {
		m.Blank(span[0], span[1])
	}
	markup := f.Code()
	markup.Text = string(m)
	seesScript := !p.needsSetup || setupScript().MatchString(f.Text)
	readMarkup(f.Facts, markup, seesScript)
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
