package extract

// This file finds the names in the markup of a Vue, Svelte or Astro component, without parsing it. A name that the
// script declares refers to that declaration, and any other name in the markup's code is recorded as unread.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// Markup is a component in which the scripts and the comments are blanked.
type Markup struct {
	Code
	// Expressions has the start and the end of each piece of code, in order.
	Expressions [][2]int
	// SeesScript says that the code can use what the scripts declare at their top level.
	SeesScript bool
}

type markupReader struct {
	*Builder
	declared map[string]bool // These are the names that the markup is known to see.
}

// ReadMarkup reads the markup of a component, after its scripts have been read.
func (b *Builder) ReadMarkup(markup Markup) {
	b.start(markup.Code)
	r := markupReader{Builder: b, declared: map[string]bool{}}
	for _, d := range b.file.Decls[1:] {
		if markup.SeesScript && d.Parent == 0 && !d.Flags.Has(facts.Outward) {
			r.declared[b.file.Names[d.Name]] = true
		}
	}
	offset := 0
	for _, span := range markup.Expressions {
		r.tags(word{text: markup.Text[offset:span[0]], offset: offset})
		r.expression(word{text: markup.Text[span[0]:span[1]], offset: span[0]})
		offset = span[1]
	}
	r.tags(word{text: markup.Text[offset:], offset: offset})
}

// around returns the text before and after a name.
func (r markupReader) around(name word) (before, after string) {
	return r.code.Text[:name.offset], r.code.Text[name.offset+len(name.text):]
}

// tags reads what is between the expressions. The name of a tag or of a directive such as "use:tooltip" may be code.
func (r markupReader) tags(piece word) {
	for name := range namesIn(piece) {
		before, after := r.around(name)
		isTag := strings.HasSuffix(before, "<")
		isDirective := strings.HasSuffix(before, ":") || strings.HasSuffix(before, "v-")
		if isTag || isDirective {
			name.text = r.scriptName(name, isTag)
		}
		switch {
		case r.declared[name.text] && isTag:
			r.called(name)
		case r.declared[name.text] && isDirective, strings.HasPrefix(after, "("):
			r.useUnread(name)
		}
	}
}

// scriptName returns "CartItem" for the tag "cart-item", and "vFocus" for "v-focus", as Vue does.
func (r markupReader) scriptName(name word, isTag bool) string {
	before, after := r.around(name)
	end := strings.IndexAny(after, " \t\r\n/>=:.|")
	words := strings.Split(name.text+after[:max(end, 0)], "-")
	if strings.HasSuffix(before, "v-") {
		words = slices.Insert(words, 0, "v")
	}
	for i, one := range words {
		if one != "" && len(words) > 1 && (i > 0 || isTag) {
			words[i] = strings.ToUpper(one[:1]) + one[1:]
		}
	}
	return strings.Join(words, "")
}

func (r markupReader) expression(piece word) {
	quotes := 0
	end := piece.offset
	for name := range namesIn(piece) {
		between := r.code.Text[end:name.offset]
		quotes += strings.Count(between, "'") + strings.Count(between, `"`)
		end = name.offset + len(name.text)
		r.nameInCode(name, quotes%2 == 1)
		if whole := r.withDollars(name); whole != name {
			r.nameInCode(whole, quotes%2 == 1)
		}
	}
}

// withDollars returns "$t" for its "t". In Svelte, "$cart" is also a use of "cart".
func (r markupReader) withDollars(name word) word {
	before, after := r.around(name)
	if strings.HasSuffix(before, "$") {
		name = word{text: "$" + name.text, offset: name.offset - 1}
	}
	if strings.HasPrefix(after, "$") {
		name.text += "$"
	}
	return name
}

func (r markupReader) nameInCode(name word, isQuoted bool) {
	before, after := r.around(name)
	isMember := strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "...")
	switch {
	case strings.HasSuffix(before, "</"): // It has been counted where the tag opens.
	case !r.declared[name.text] || isMember || isQuoted:
		r.useUnread(name)
	case strings.HasPrefix(after, "("), strings.HasSuffix(before, "<"):
		r.called(name)
	default:
		r.useNonLocal(name)
	}
}

func (r markupReader) called(name word) {
	r.use(name, r.call(facts.OpCall, r.name(name.text), arguments{uncounted: true}))
}
