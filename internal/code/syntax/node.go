package syntax

import (
	"slices"
	"strings"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// Tree is a syntax tree. Every question to tree-sitter is a call into C, so the children of a node are fetched when
// they are first asked for, and then kept. A tree serves one goroutine.
type Tree struct {
	parsed *sitter.Tree
	cursor *sitter.TreeCursor
	text   string
	root   *Node

	// These are filled as their ids turn up.
	types  map[uint16]*nodeType
	fields map[uint16]string
}

type nodeType struct {
	name  string
	named bool // Keywords and punctuation are not named.
}

// Close frees the tree. Its nodes must not be used afterwards.
func (t *Tree) Close() {
	t.cursor.Close()
	t.parsed.Close()
}

// HasError reports whether any of the text is not valid code.
func (t *Tree) HasError() bool {
	return t.parsed.RootNode().HasError()
}

// Root returns the node that has the whole text.
func (t *Tree) Root() *Node {
	if t.root == nil {
		t.types = map[uint16]*nodeType{}
		t.fields = map[uint16]string{}
		t.root = t.nodeAtCursor(nil)
	}
	return t.root
}

func (t *Tree) nodeAtCursor(parent *Node) *Node {
	inner := t.cursor.Node()
	typeID := inner.KindId()
	known := t.types[typeID]
	if known == nil {
		known = &nodeType{name: inner.Kind(), named: inner.IsNamed()}
		t.types[typeID] = known
	}
	fieldID := t.cursor.FieldId()
	field, isKnown := t.fields[fieldID]
	if !isKnown {
		field = t.cursor.FieldName()
		t.fields[fieldID] = field
	}
	return &Node{tree: t, inner: inner, nodeType: known, field: field, parent: parent}
}

// Node is a node of a syntax tree. A nil node stands for an absent one. It has no type, no text and no children, so a
// caller can follow a path through the tree without a check at each step.
type Node struct {
	tree     *Tree
	inner    *sitter.Node
	nodeType *nodeType
	field    string // This is the field of the parent in which the node stands.
	parent   *Node
	index    int     // This is its place among the children of the parent.
	children []*Node // It is nil until they are fetched.
}

// Exists reports whether the node is not absent.
func (n *Node) Exists() bool {
	return n != nil
}

// Type returns the node's type, as the grammar's src/node-types.json lists it.
func (n *Node) Type() string {
	if n == nil {
		return ""
	}
	return n.nodeType.name
}

// Is reports whether the node has one of some types.
func (n *Node) Is(types ...string) bool {
	return slices.Contains(types, n.Type())
}

// IsComment reports whether the node is a comment. Grammars have several types for those, such as "line_comment".
func (n *Node) IsComment() bool {
	return strings.HasSuffix(n.Type(), "comment")
}

// HasError reports whether any of the node is not valid code.
func (n *Node) HasError() bool {
	return n != nil && n.inner.HasError()
}

// Offsets returns where the node starts and ends.
func (n *Node) Offsets() (start, end int) {
	if n == nil {
		return 0, 0
	}
	return int(n.inner.StartByte()), int(n.inner.EndByte())
}

// Text returns the node's text.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	start, end := n.Offsets()
	return n.tree.text[start:end]
}

// Parent returns the node around this one.
func (n *Node) Parent() *Node {
	if n == nil {
		return nil
	}
	return n.parent
}

// Previous returns the child of the parent that stands before this one, which may be a keyword or a comment.
func (n *Node) Previous() *Node {
	if n == nil || n.index == 0 {
		return nil
	}
	return n.parent.children[n.index-1]
}

// Field returns the first child in a field.
func (n *Node) Field(name string) *Node {
	return n.firstWhere(func(child *Node) bool { return child.field == name })
}

// Fields returns all the named children in a field.
func (n *Node) Fields(name string) []*Node {
	return n.allWhere(func(child *Node) bool { return child.field == name && child.nodeType.named })
}

// First returns the first named child.
func (n *Node) First() *Node {
	return n.firstWhere(func(child *Node) bool { return child.nodeType.named })
}

// Child returns the first child of one of the given types, which may be keywords.
func (n *Node) Child(types ...string) *Node {
	return n.firstWhere(func(child *Node) bool { return child.Is(types...) })
}

// Children returns the children of the given types, which may be keywords. Without types, it returns the named ones.
func (n *Node) Children(types ...string) []*Node {
	if len(types) == 0 {
		return n.allWhere(func(child *Node) bool { return child.nodeType.named })
	}
	return n.allWhere(func(child *Node) bool { return child.Is(types...) })
}

func (n *Node) firstWhere(wanted func(*Node) bool) *Node {
	for _, child := range n.all() {
		if wanted(child) {
			return child
		}
	}
	return nil
}

func (n *Node) allWhere(wanted func(*Node) bool) []*Node {
	var found []*Node
	for _, child := range n.all() {
		if wanted(child) {
			found = append(found, child)
		}
	}
	return found
}

func (n *Node) all() []*Node {
	if n == nil {
		return nil
	}
	if n.children != nil {
		return n.children
	}
	const usualCount = 4
	n.children = make([]*Node, 0, usualCount)
	cursor := n.tree.cursor
	cursor.Reset(*n.inner)
	for more := cursor.GotoFirstChild(); more; more = cursor.GotoNextSibling() {
		child := n.tree.nodeAtCursor(n)
		child.index = len(n.children)
		n.children = append(n.children, child)
	}
	return n.children
}
