package extract

// This file records the names in text that no parser has read, so that none of them is overlooked.

import (
	"iter"
	"strings"
	"unicode"

	"github.com/vidx/vidx/internal/code/facts"
)

// namesIn returns all that looks like a name in a piece of the code.
func namesIn(piece word) iter.Seq[word] {
	return func(yield func(word) bool) {
		start := -1
		for i, c := range piece.text + " " {
			isInName := c == '_' || unicode.IsLetter(c) || start >= 0 && unicode.IsDigit(c)
			switch {
			case isInName && start < 0:
				start = i
			case !isInName && start >= 0:
				if !yield(word{text: piece.text[start:i], offset: piece.offset + start}) {
					return
				}
				start = -1
			}
		}
	}
}

// isName reports whether a text is one name and nothing else.
func isName(text string) bool {
	for name := range namesIn(word{text: text}) {
		return name.text == text
	}
	return false
}

// hiddenNames records the names that were hidden from the grammar, as in a second branch of an #if.
func (r *treeReader) hiddenNames() {
	if len(r.seen) != len(r.code.Text) {
		return
	}
	isKeyword := r.rules.isHiddenKeyword
	for name := range namesIn(word{text: r.code.Text}) {
		if r.seen[name.offset] == ' ' && (isKeyword == nil || !isKeyword(name.text)) {
			r.useUnread(name)
		}
	}
}

// textAround returns the code before and after a node.
func (r *treeReader) textAround(n node) (before, after string) {
	start := min(max(r.word(n).offset, 0), len(r.code.Text))
	end := min(start+len(n.Text()), len(r.code.Text))
	return r.code.Text[:start], r.code.Text[end:]
}

// The grammars of C# and Kotlin may take the call "get<Cart>(id)" for two comparisons. The next two functions make up
// for that.

// maybeCalled reads a name, which is called if type arguments and a bracket follow it.
func (r *treeReader) maybeCalled(n node, read func() expr) expr {
	_, after := r.textAround(n)
	if !strings.HasPrefix(after, "<") || n.Parent().Is("call_expression") {
		return read()
	}
	const longest = 200
	rest := strings.TrimLeftFunc(after[:min(len(after), longest)], func(c rune) bool {
		return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("<>_.,?*[] ", c)
	})
	between := strings.TrimSpace(after[:min(len(after), longest)-len(rest)])
	if !strings.HasSuffix(between, ">") || strings.IndexAny(rest, "({") != 0 {
		return read()
	}
	r.calledUnseen(facts.OpCall, read)
	return unknown
}

// followsTypeArguments reports whether what seems to be a value in brackets may be the argument of such a call.
func (r *treeReader) followsTypeArguments(n node) bool {
	before, _ := r.textAround(n)
	return strings.HasSuffix(before, ">")
}

// ReadUnparsed records the names in code that no parser reads.
func (b *Builder) ReadUnparsed(code Code) {
	b.start(code)
	for name := range namesIn(word{text: code.Text}) {
		b.useUnread(name)
	}
}
