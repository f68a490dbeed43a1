package element

// This file finds the elements in a tree-sitter syntax tree, by the rules of a GrammarParser.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/syntax"
)

// These depths count the nodes between the root of the tree and a node.
const (
	// A declaration at the top level can be this deep, because "export const x = 1" wraps it in two statements.
	topLevelDepth = 2
	// Nodes from this depth on are not searched for elements.
	maxDepth = 40
)

type treeWalker struct {
	rules *GrammarParser
	file  *File
	// isAnnotation says for each line seen so far whether it is a comment or the like, which belongs to what follows.
	isAnnotation []bool
	parseInside  func(brackets *syntax.Node) []Element
}

// surroundings says where in the tree a node stands.
type surroundings struct {
	parentKind string // This is the kind of the element around the node. It is empty at the top level.
	headerLine int    // The element around the node has its name on this line.
	depth      int
	declares   bool // What the node declares belongs to the file or to a type, and is not local to some code.
	inOneLiner bool // The node is part of a nested statement of one line.
}

// elementsBelow returns the outermost elements below a node. The surroundings are those of the node's children.
func (w *treeWalker) elementsBelow(parent *syntax.Node, around surroundings) []Element {
	if around.depth >= maxDepth {
		return nil
	}
	var found []Element
	for _, child := range parent.Children() {
		found = w.appendElements(found, child, around)
	}
	return found
}

func (w *treeWalker) lines(n *syntax.Node) (from, to int) {
	return w.file.LinesOf(n.Offsets())
}

func (w *treeWalker) lineCount(n *syntax.Node) int {
	from, to := w.lines(n)
	return to - from
}

// appendElements adds the elements that a node is or, if it has no chunk of its own, the elements below it.
func (w *treeWalker) appendElements(found []Element, n *syntax.Node, around surroundings) []Element {
	nodeType := n.Type()
	if w.annotates(n) {
		w.markAnnotation(n)
		return found
	}
	rule, body := w.classify(n, around)
	if rule.Kind != "" {
		return append(found, w.majorElements(n, rule, body, around)...)
	}
	if around.declares {
		found = append(found, w.minorElements(n, around)...)
	}
	unread, mayWrap := w.rules.WrapsCode[nodeType]
	if mayWrap && around.declares && unread(n).Exists() {
		return append(found, w.wrappedElements(unread(n), around)...)
	}

	around.declares = around.declares && slices.Contains(w.rules.Containers, nodeType)
	around.inOneLiner = w.lineCount(n) <= 1 && around.depth >= topLevelDepth
	if around.inOneLiner && !around.declares {
		return found // Most nodes are small expressions on one line. Searching those would take most of the time.
	}
	around.depth++
	return append(found, w.elementsBelow(n, around)...)
}

// wrappedElements returns the elements between brackets that the grammar has left unread.
func (w *treeWalker) wrappedElements(brackets *syntax.Node, around surroundings) []Element {
	elements := w.parseInside(brackets)
	openingLine, _ := w.lines(brackets)
	for i := range elements {
		e := &elements[i]
		e.Kind = kindWithin(around.parentKind, e.Kind)
		if e.From == openingLine+1 {
			e.From = openingLine // That line is not worth a chunk of its own.
		}
	}
	return elements
}

// annotates reports whether a node is a comment or the like, which belongs to the element after it.
func (w *treeWalker) annotates(n *syntax.Node) bool {
	return n.IsComment() || slices.Contains(w.rules.Annotations, n.Type())
}

// markAnnotation records the lines of a comment or the like, unless it stands after code on its first line.
func (w *treeWalker) markAnnotation(n *syntax.Node) {
	from, to := w.lines(n)
	start, _ := n.Offsets()
	before := strings.TrimSpace(w.file.Text[w.file.Starts[from]:start])
	// The keyword of "template <typename T>" is outside the node of its parameters.
	if before != "" && !strings.HasSuffix(before, "template") {
		return
	}
	for i := from; i < to; i++ {
		w.isAnnotation[i] = true
	}
}

// classify returns the rule of a node that has a chunk of its own, and the node that holds its members. For any other
// node, the rule has no kind.
func (w *treeWalker) classify(n *syntax.Node, around surroundings) (NodeRule, *syntax.Node) {
	rule, applies := ruleFor(n, w.rules.Elements)
	switch {
	case !applies:
		return NodeRule{}, n
	case rule.Kind == Import && around.inOneLiner:
		return NodeRule{}, n // It would cut a short "try" or "if" into pieces that say nothing.
	case rule.ValueField == "":
		return rule, n
	}

	value := n.Field(rule.ValueField)
	valueKind, listed := w.rules.ValueKinds[value.Type()]
	switch {
	case listed:
		return NodeRule{Kind: valueKind, Adjust: rule.Adjust}, value
	case rule.EveryValue && around.declares:
		return rule, n
	case !rule.EveryValue && w.isLongData(n, value, around):
		return rule, value
	default:
		return NodeRule{}, n
	}
}

// isLongData reports whether a binding is at the top level, is several lines long and has no elements in its value.
// An example is a table of constants.
func (w *treeWalker) isLongData(binding, value *syntax.Node, around surroundings) bool {
	if !value.Exists() || around.parentKind != "" || around.depth > topLevelDepth {
		return false
	}
	from, to := w.lines(binding)
	if to-from < longDeclaration {
		return false
	}
	inValue := surroundings{headerLine: from, depth: around.depth + topLevelDepth + 1}
	return len(w.elementsBelow(value, inValue)) == 0
}

// majorElements returns the element of a node with its members, and then any other names that the node declares.
func (w *treeWalker) majorElements(n *syntax.Node, rule NodeRule, body *syntax.Node, around surroundings) []Element {
	var names []*syntax.Node
	if rule.Kind != Import {
		names = w.names(n, rule)
	}
	if len(names) == 0 {
		names = []*syntax.Node{nil}
	}
	elements := w.newElements(n, rule, names, around)
	first := &elements[0]
	first.Members = w.members(*first, rule, body, around)
	isShort := len(first.Members) == 0 && w.lineCount(n) < longDeclaration
	first.Joins = rule.EveryValue && isShort && first.Kind != Import
	if rule.Properties == nil {
		return elements
	}
	for _, parameter := range rule.Properties(n) {
		property := NodeRule{Kind: Property}
		elements = append(elements, Shared(w.newElements(parameter, property, w.names(parameter, property), around))...)
	}
	return elements
}

// members returns the elements in the body of an element, if it is of a kind that has any.
func (w *treeWalker) members(e Element, rule NodeRule, body *syntax.Node, around surroundings) []Element {
	inside := surroundings{parentKind: e.Kind, headerLine: e.Line, depth: around.depth + 1, declares: true}
	switch {
	case HoldsMembers(e.Kind), rule.EveryValue && e.Kind != Import:
		return w.elementsBelow(body, inside)
	case e.Kind == Type:
		return Shared(w.elementsBelow(body, inside))
	default:
		return nil
	}
}

// minorElements returns the elements that a node declares without a chunk of their own.
func (w *treeWalker) minorElements(n *syntax.Node, around surroundings) []Element {
	rule, applies := ruleFor(n, w.rules.Minor)
	if !applies {
		return nil
	}
	return Shared(w.newElements(n, rule, w.names(n, rule), around))
}

// Shared marks elements as sharing the chunk around them.
func Shared(elements []Element) []Element {
	for i := range elements {
		elements[i].Shares = true
	}
	return elements
}

// newElements returns an element for each name of a node. Each has the node's lines and the annotations above it.
func (w *treeWalker) newElements(n *syntax.Node, rule NodeRule, names []*syntax.Node, around surroundings) []Element {
	start, to := w.lines(n)
	from := start
	for from-1 > around.headerLine && w.isAnnotation[from-1] {
		from--
	}
	w.isAnnotation[to-1] = false // Whatever the line starts with, it has code, and belongs to nothing after it.

	elements := make([]Element, len(names))
	for i, name := range names {
		e := Element{From: from, To: to, Line: start, Kind: kindWithin(around.parentKind, rule.Kind), node: n}
		if name.Exists() {
			e.Line, _ = w.lines(name)
			e.NameAt = w.file.Range(name.Offsets())
			e.Owner, e.Name = w.splitName(name.Text())
		}
		if e.Kind == Function && e.Owner != "" {
			e.Kind = Method
		}
		if rule.Adjust != nil {
			rule.Adjust(&e, n)
		}
		if rule.DeclaredAt != nil {
			e.NameAt = w.file.Range(rule.DeclaredAt(n).Offsets())
		}
		elements[i] = e
	}
	return elements
}

func (w *treeWalker) splitName(qualified string) (owner, name string) {
	if w.rules.SplitName != nil {
		return w.rules.SplitName(qualified)
	}
	return SplitOwner(qualified)
}

// names returns the names that a node declares.
func (w *treeWalker) names(declaration *syntax.Node, rule NodeRule) []*syntax.Node {
	if rule.Names == nil {
		return []*syntax.Node{w.unwrapName(w.towardsName(declaration))}
	}
	names := rule.Names(declaration)
	for i, name := range names {
		names[i] = w.unwrapName(name)
	}
	return names
}

// unwrapName returns the name inside a node. It may be several nodes down: in C's "int *open(void)" it is inside a
// function declarator, which is inside a pointer declarator.
func (w *treeWalker) unwrapName(n *syntax.Node) *syntax.Node {
	for w.wrapsName(n.Type()) {
		inner := w.towardsName(n)
		if !inner.Exists() {
			break
		}
		n = inner
	}
	return n
}

// wrapsName reports whether a type of node has a name inside it, rather than being the name.
func (w *treeWalker) wrapsName(nodeType string) bool {
	_, listed := w.rules.NameWrappers[nodeType]
	return listed || strings.HasSuffix(nodeType, "declarator")
}

// towardsName returns the child of a node that is or holds its name.
func (w *treeWalker) towardsName(n *syntax.Node) *syntax.Node {
	wrapperField, isWrapper := w.rules.NameWrappers[n.Type()]
	if isWrapper {
		return fieldOrFirst(n, wrapperField)
	}
	child := n.Field("name")
	for _, field := range w.rules.NameFields {
		if child.Exists() {
			break
		}
		child = n.Field(field)
	}
	return child
}
