package tree

import (
	"strings"
	"unicode"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/syntax"
)

// This file reads code that the grammar has left unread or was not shown, by parsing that piece on its own.

// Reparse reads a node that the grammar has left unread, by parsing its text and a suffix as a statement. If that is
// not valid code, the names in it are taken as they are.
func (r *Reader) Reparse(n *syntax.Node, suffix string, read func(*syntax.Node) facts.ExprID) facts.ExprID {
	const mostNested = 6 // Each level parses all that is inside it once more.
	if !n.Exists() || r.Reparses >= mostNested {
		return r.Unread(n)
	}
	tree := r.parse(n.Text() + suffix)
	if tree == nil {
		return r.Unread(n)
	}
	defer tree.Close()
	if tree.HasError() {
		return r.Unread(n)
	}
	outerShift := r.shift
	r.shift = r.Nameless(n).Offset
	r.Reparses++
	value := read(tree.Root().First().First())
	r.Reparses--
	r.shift = outerShift
	return value
}

// ReparseAfter is Reparse for a node whose text was hidden from the grammar, and is valid code after a prefix.
func (r *Reader) ReparseAfter(prefix string, n *syntax.Node, read func(root *syntax.Node) facts.ExprID) facts.ExprID {
	code := r.Word(n)
	if r.seen != nil {
		copy(r.seen[code.Offset:], code.Text)
	}
	tree := r.parse(prefix + code.Text + "\n")
	if tree != nil {
		defer tree.Close()
	}
	if tree == nil || tree.HasError() {
		for name := range extract.NamesIn(code) {
			r.UseUnread(name)
		}
		return unknown
	}
	r.shift = code.Offset - len(prefix)
	r.Reparses++
	value := read(tree.Root())
	r.Reparses--
	r.shift = 0
	return value
}

// hiddenNames records the names that were hidden from the grammar, as in a second branch of an #if.
func (r *Reader) hiddenNames() {
	if len(r.seen) != len(r.Code.Text) {
		return
	}
	isKeyword := r.rules.IsHiddenKeyword
	for name := range extract.NamesIn(extract.Word{Text: r.Code.Text}) {
		if r.seen[name.Offset] == ' ' && (isKeyword == nil || !isKeyword(name.Text)) {
			r.UseUnread(name)
		}
	}
}

// skippedErrors records the names in broken code that stands where a rule has expected something else.
func (r *Reader) skippedErrors(root *syntax.Node) {
	for pending := []*syntax.Node{root}; len(pending) > 0; pending = pending[1:] {
		switch n := pending[0]; {
		case n.Is("ERROR") && !r.readErrors[n]:
			r.Unread(n)
		case n.HasError():
			pending = append(pending, n.Children()...)
		}
	}
}

// TextAround returns the code before and after a node.
func (r *Reader) TextAround(n *syntax.Node) (before, after string) {
	start := min(r.Word(n).Offset, len(r.Code.Text))
	end := min(start+len(n.Text()), len(r.Code.Text))
	return r.Code.Text[:start], r.Code.Text[end:]
}

// The grammars of C# and Kotlin may take the call "get<Cart>(id)" for two comparisons. The next two functions make up
// for that.

// MaybeCalled reads a name, which is called if type arguments and a bracket follow it.
func (r *Reader) MaybeCalled(n *syntax.Node, read func() facts.ExprID) facts.ExprID {
	_, after := r.TextAround(n)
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
	r.CalledUnseen(facts.OpCall, read)
	return unknown
}

// FollowsTypeArguments reports whether what seems to be a value in brackets may be the argument of such a call.
func (r *Reader) FollowsTypeArguments(n *syntax.Node) bool {
	before, _ := r.TextAround(n)
	return strings.HasSuffix(before, ">")
}
