package extract

// This file reads code that the grammar has left unread or was not shown, by parsing that piece on its own.

// reparse reads a node that the grammar has left unread, by parsing its text and a suffix as a statement. If that is
// not valid code, the names in it are taken as they are.
func (r *treeReader) reparse(n node, suffix string, read func(node) expr) expr {
	const mostNested = 6 // Each level parses all that is inside it once more.
	if !n.Exists() || r.reparses >= mostNested {
		return unread(r, n)
	}
	tree := r.parse(n.Text() + suffix)
	if tree == nil {
		return unread(r, n)
	}
	defer tree.Close()
	if tree.HasError() {
		return unread(r, n)
	}
	outerShift := r.shift
	r.shift = r.nameless(n).offset
	r.reparses++
	value := read(tree.Root().First().First())
	r.reparses--
	r.shift = outerShift
	return value
}

// reparseAfter is reparse for a node whose text was hidden from the grammar, and is valid code after a prefix.
func (r *treeReader) reparseAfter(prefix string, n node, read func(root node) expr) expr {
	code := r.word(n)
	if r.seen != nil {
		copy(r.seen[code.offset:], code.text)
	}
	tree := r.parse(prefix + code.text + "\n")
	if tree != nil {
		defer tree.Close()
	}
	if tree == nil || tree.HasError() {
		for name := range namesIn(code) {
			r.useUnread(name)
		}
		return unknown
	}
	r.shift = code.offset - len(prefix)
	r.reparses++
	value := read(tree.Root())
	r.reparses--
	r.shift = 0
	return value
}
