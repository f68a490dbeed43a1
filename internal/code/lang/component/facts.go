package component

// This file finds the names in the markup of a Vue, Svelte or Astro component, without parsing it. A name that the
// script declares refers to that declaration, and any other name in the markup's code is recorded as unread.

import (
	"strings"
	"unicode"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/facts"
)

type reader struct {
	*extract.Builder
	declared   map[string]bool // These are the names at the top level of the scripts.
	seesScript bool            // Otherwise the markup sees only the components among them.
}

// readMarkup reads a component in which the scripts and the comments are blanked, after its scripts have been read.
// If seesScript is true, its code can use what the scripts declare at their top level.
func readMarkup(b *extract.Builder, markup extract.Code, seesScript bool) {
	b.Start(markup)
	r := reader{Builder: b, declared: map[string]bool{}, seesScript: seesScript}
	for _, d := range b.File.Decls[1:] {
		if d.Parent == 0 && !d.Flags.Has(facts.Outward) {
			r.declared[b.File.Names[d.Name]] = true
		}
	}
	component := b.Declare(facts.KindFunction, extract.Word{}, 0)
	exported := b.Declare(facts.KindAlias, extract.Word{Text: facts.DefaultExport, Offset: 1}, b.Ref(component))
	b.Decl(exported).Flags = facts.Outward
	offset := 0
	for _, span := range expressionsIn(markup.Text) {
		r.tags(extract.Word{Text: markup.Text[offset:span[0]], Offset: offset})
		r.expression(extract.Word{Text: markup.Text[span[0]:span[1]], Offset: span[0]})
		offset = span[1]
	}
	r.tags(extract.Word{Text: markup.Text[offset:], Offset: offset})
}

// around returns the text before and after a name.
func (r reader) around(name extract.Word) (before, after string) {
	return r.Code.Text[:name.Offset], r.Code.Text[name.Offset+len(name.Text):]
}

// tags reads what is between the expressions. The name of a tag or of a directive such as "use:tooltip" may be code.
func (r reader) tags(piece extract.Word) {
	for name := range extract.NamesIn(piece) {
		before, after := r.around(name)
		isTag := strings.HasSuffix(before, "<")
		isDirective := strings.HasSuffix(before, ":") || strings.HasSuffix(before, "v-")
		if isTag || isDirective {
			name.Text = r.scriptName(name, isTag)
		}
		isComponent := isTag && strings.IndexFunc(name.Text, unicode.IsUpper) == 0
		switch {
		case r.declared[name.Text] && (isComponent || isTag && r.seesScript):
			r.called(name)
		case isComponent: // A framework may import it by itself.
			r.UseUnread(name)
		case r.declared[name.Text] && isDirective, strings.HasPrefix(after, "("):
			r.UseUnread(name)
		}
	}
}

// scriptName returns "CartItem" for the tag "cart-item", and "vFocus" for "v-focus", as Vue does.
func (r reader) scriptName(name extract.Word, isTag bool) string {
	before, after := r.around(name)
	end := strings.IndexAny(after, " \t\r\n/>=:.|")
	written := name.Text + after[:max(end, 0)]
	if strings.HasSuffix(before, "v-") {
		written = "v-" + written
	}
	if isTag {
		return element.TagName(written)
	}
	return written[:1] + element.TagName(written)[1:]
}

func (r reader) expression(piece extract.Word) {
	quotes := 0
	end := piece.Offset
	for name := range extract.NamesIn(piece) {
		between := r.Code.Text[end:name.Offset]
		quotes += strings.Count(between, "'") + strings.Count(between, `"`)
		end = name.Offset + len(name.Text)
		r.nameInCode(name, quotes%2 == 1)
		if whole := r.withDollars(name); whole != name {
			r.nameInCode(whole, quotes%2 == 1)
		}
	}
}

// withDollars returns "$t" for its "t". In Svelte, "$cart" is also a use of "cart".
func (r reader) withDollars(name extract.Word) extract.Word {
	before, after := r.around(name)
	if strings.HasSuffix(before, "$") {
		name = extract.Word{Text: "$" + name.Text, Offset: name.Offset - 1}
	}
	if strings.HasPrefix(after, "$") {
		name.Text += "$"
	}
	return name
}

func (r reader) nameInCode(name extract.Word, isQuoted bool) {
	before, after := r.around(name)
	isMember := strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "...")
	switch {
	case strings.HasSuffix(before, "</"): // It has been counted where the tag opens.
	case !r.seesScript || !r.declared[name.Text] || isMember || isQuoted:
		r.UseUnread(name)
	case strings.HasPrefix(after, "("), strings.HasSuffix(before, "<"):
		r.called(name)
	default:
		r.UseNonLocal(name)
	}
}

func (r reader) called(name extract.Word) {
	r.Use(name, r.Call(facts.OpCall, r.Name(name.Text), extract.Arguments{Uncounted: true}))
}
