package route

// This file reads patterns, joins them, and matches paths against them.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/calls"
	"github.com/vidx/vidx/internal/code/element"
)

// Pattern is the whole pattern of a route, in the pieces that its prefixes and the route itself have.
type Pattern []piece

// piece is a pattern as it is written. What is computed stands in it as ${NAME}.
type piece struct {
	text     string
	isRegexp bool
}

func (p Pattern) with(next piece) Pattern {
	if next.text == "" {
		return slices.Clip(append(Pattern{}, p...))
	}
	return append(slices.Clip(p), next)
}

func (p Pattern) String() string {
	return p.join(func(one piece) string { return one.text })
}

func (p Pattern) endsComputed() bool {
	return len(p) > 0 && strings.HasPrefix(p[len(p)-1].text, "${") && strings.HasSuffix(p[len(p)-1].text, "}")
}

// join puts one slash before each piece, unless that starts with an optional part which has its own.
func (p Pattern) join(spell func(piece) string) string {
	whole := ""
	for _, one := range p {
		if one.isRegexp {
			one.text = strings.TrimSuffix(strings.TrimPrefix(one.text, "^"), "$")
		}
		separator := "/"
		if strings.HasPrefix(one.text, "(/") || strings.HasPrefix(one.text, "(.") {
			separator = ""
		}
		if one.text != "" {
			one.text = strings.TrimPrefix(one.text, "/")
			whole = strings.TrimSuffix(whole, "/") + separator + spell(one)
		}
	}
	if whole == "" {
		return "/"
	}
	return whole
}

// patternsOf returns the patterns that an argument gives. There is at least one, which may be empty.
func (t *Table) patternsOf(s site, value calls.Tokens) []piece {
	alternatives := []calls.Tokens{value}
	if len(value) == 1 && value[0].Is("[", "{") && len(value[0].Inside) > 0 {
		alternatives = calls.Positional(value[0].Inside)
	}
	pieces := make([]piece, max(len(alternatives), 1))
	for i, alternative := range alternatives {
		pieces[i] = piece{text: t.textOf(s.file, alternative, 0), isRegexp: s.form().isRegexp}
	}
	return pieces
}

// textOf joins strings, and the constants among them.
func (t *Table) textOf(f *file, value calls.Tokens, depth int) string {
	const mostSteps = 4
	var text strings.Builder
	var name calls.Tokens
	for i, token := range value {
		switch next := value.At(i + 1); {
		case token.Kind == calls.String:
			text.WriteString(strings.ReplaceAll(token.Text, "#{", "{"))
		case token.Kind != calls.Word:
		case next.Is(".", "::", "->") && value.At(i+2).Kind == calls.Word:
			name = append(name, token)
		default:
			v := t.definitionOf(f, append(name, token))
			name = nil
			if v.Assignment != nil && v.Value == nil && depth < mostSteps {
				text.WriteString(t.textOf(v.file, v.Text, depth+1))
			} else {
				text.WriteString("${" + token.Text + "}")
			}
		}
	}
	return text.String()
}

// parameter matches what stands for a part of the path in any framework's notation, and Rails' brackets.
//
//nolint:gochecknoglobals // It never changes, and is compiled on first use.
var parameter = element.NewLazyRegexp(strings.Join([]string{
	`\$\{[^{}]*\}/?`,                        // ${computed}
	`/?\{(?:[^{}]|\{[^{}]*\})*\}`,           // {id}, {id:[0-9]{2}}, {*rest}, {rest...}, {id?}
	`<[^<>]*>`,                              // <id>, <int:id>, <path:rest>
	`/?\[+[^\[\]]*\]+`,                      // [id], [...rest], [[...rest]]
	`/?:\w+(?:\([^():/]*\)|\{[^{}]*\})?\??`, // :id, :id(\d+), :id?
	`/?\*+\w*`,                              // *, **, *rest
	`[()]`,
}, "|"))

// expression returns a regular expression for a pattern without its last slash.
func (p Pattern) expression() string {
	expression := p.join(func(one piece) string {
		if one.isRegexp {
			return one.text
		}
		var spelled strings.Builder
		start := 0
		for _, at := range parameter().FindAllStringIndex(one.text, -1) {
			spelled.WriteString(regexp.QuoteMeta(one.text[start:at[0]]) + expressionFor(one.text[at[0]:at[1]]))
			start = at[1]
		}
		return spelled.String() + regexp.QuoteMeta(one.text[start:])
	})
	return strings.TrimSuffix(strings.TrimSuffix(expression, "/?"), "/")
}

// computed is the character that stands in a path for what a string computes.
const computed = "\x00"

func expressionFor(parameter string) string {
	name, hasSlash := strings.CutPrefix(parameter, "/")
	slash := ""
	if hasSlash {
		slash = "/"
	}
	takesRest := strings.HasPrefix(strings.TrimLeft(name, "{"), "*") || strings.Contains(name, "...") ||
		strings.HasPrefix(name, "<path:") || strings.HasSuffix(name, ":path}") || strings.HasSuffix(name, ":.*}")
	switch {
	case name == "(":
		return "(?:"
	case name == ")":
		return ")?"
	case name == "{$}":
		return slash
	case strings.HasPrefix(name, "${"):
		return "(?:.*?/)?"
	case takesRest:
		return "(?:" + slash + ".*)?"
	case strings.HasSuffix(strings.TrimSuffix(name, "}"), "?"):
		return "(?:" + slash + "[^/]+)?"
	case strings.HasPrefix(name, "<int:"), strings.HasSuffix(name, ":int}"):
		return slash + "[0-9" + computed + "]+"
	default:
		return slash + "[^/]+"
	}
}

// fixedText returns the parts of a pattern that every path has.
func (p Pattern) fixedText() []string {
	var fixed []string
	for _, one := range p {
		text := one.text
		if one.isRegexp {
			text = regexp.MustCompile(`\(.*?\)|\[.*?\]|\\.|[\^$*+?]`).ReplaceAllString(text, "/")
		}
		for _, between := range parameter().Split(text, -1) {
			fixed = append(fixed, strings.FieldsFunc(between, func(r rune) bool { return r == '/' })...)
		}
	}
	return fixed
}
