package chunk

// This file finds the elements in a tree-sitter syntax tree, by the rules of a grammarParser.

import (
	"slices"
	"strings"
)

// These depths count the nodes between the root of the tree and a node.
const (
	// A declaration at the top level can be this deep, because "export const x = 1" wraps it in two statements.
	topLevelDepth = 2
	// Nodes from this depth on are not searched for elements.
	maxDepth = 40
)

type treeWalker struct {
	rules *grammarParser
	file  *file
	// isAnnotation says for each line seen so far whether it is a comment or the like, which belongs to what follows.
	isAnnotation []bool
	parseInside  func(brackets node) []element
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
func (w *treeWalker) elementsBelow(parent node, around surroundings) []element {
	if around.depth >= maxDepth {
		return nil
	}
	var found []element
	for _, child := range parent.Children() {
		found = w.appendElements(found, child, around)
	}
	return found
}

func (w *treeWalker) lines(n node) (from, to int) {
	return w.file.linesOf(n.Offsets())
}

func (w *treeWalker) lineCount(n node) int {
	from, to := w.lines(n)
	return to - from
}

// appendElements adds the elements that a node is or, if it has no chunk of its own, the elements below it.
func (w *treeWalker) appendElements(found []element, n node, around surroundings) []element {
	nodeType := n.Type()
	if strings.HasSuffix(nodeType, "comment") || slices.Contains(w.rules.annotations, nodeType) {
		w.markAnnotation(n)
		return found
	}
	rule, body := w.classify(n, nodeType, around)
	if rule.kind != "" {
		return append(found, w.majorElements(n, rule, body, around)...)
	}
	if around.declares {
		found = append(found, w.minorElements(n, nodeType, around)...)
	}
	unread, mayWrap := w.rules.wrapsCode[nodeType]
	if mayWrap && around.declares && unread(n).Exists() {
		return append(found, w.wrappedElements(unread(n), around)...)
	}

	around.declares = around.declares && slices.Contains(w.rules.containers, nodeType)
	around.inOneLiner = w.lineCount(n) <= 1 && around.depth >= topLevelDepth
	if around.inOneLiner && !around.declares {
		return found // Most nodes are small expressions on one line. Searching those would take most of the time.
	}
	around.depth++
	return append(found, w.elementsBelow(n, around)...)
}

// wrappedElements returns the elements between brackets that the grammar has left unread.
func (w *treeWalker) wrappedElements(brackets node, around surroundings) []element {
	elements := w.parseInside(brackets)
	openingLine, _ := w.lines(brackets)
	for i := range elements {
		e := &elements[i]
		e.kind = kindWithin(around.parentKind, e.kind)
		if e.from == openingLine+1 {
			e.from = openingLine // That line is not worth a chunk of its own.
		}
	}
	return elements
}

// markAnnotation records the lines of a comment or the like, unless it stands after code on its first line.
func (w *treeWalker) markAnnotation(n node) {
	from, to := w.lines(n)
	start, _ := n.Offsets()
	before := strings.TrimSpace(w.file.text[w.file.starts[from]:start])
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
func (w *treeWalker) classify(n node, nodeType string, around surroundings) (nodeRule, node) {
	rule, listed := w.rules.elements[nodeType]
	switch {
	case !listed, rule.when != nil && !rule.when(n):
		return nodeRule{}, n
	case rule.kind == kindImport && around.inOneLiner:
		return nodeRule{}, n // It would cut a short "try" or "if" into pieces that say nothing.
	case rule.valueField == "":
		return rule, n
	}

	value := n.Field(rule.valueField)
	valueKind, listed := w.rules.valueKinds[value.Type()]
	switch {
	case listed:
		return nodeRule{kind: valueKind}, value
	case rule.everyValue && around.declares:
		return rule, n
	case !rule.everyValue && w.isLongData(n, value, around):
		return rule, value
	default:
		return nodeRule{}, n
	}
}

// isLongData reports whether a binding is at the top level, is several lines long and has no elements in its value.
// An example is a table of constants.
func (w *treeWalker) isLongData(binding, value node, around surroundings) bool {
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
func (w *treeWalker) majorElements(n node, rule nodeRule, body node, around surroundings) []element {
	var names []node
	if rule.kind != kindImport {
		names = w.names(n, rule)
	}
	if len(names) == 0 {
		names = []node{nil}
	}
	elements := w.newElements(n, rule, names, around)
	first := &elements[0]
	first.members = w.members(*first, rule, body, around)
	isShort := len(first.members) == 0 && w.lineCount(n) < longDeclaration
	first.joins = rule.everyValue && isShort && first.kind != kindImport
	if rule.properties == nil {
		return elements
	}
	for _, parameter := range rule.properties(n) {
		property := nodeRule{kind: kindProperty}
		elements = append(elements, shared(w.newElements(parameter, property, w.names(parameter, property), around))...)
	}
	return elements
}

// members returns the elements in the body of an element, if it is of a kind that has any.
func (w *treeWalker) members(e element, rule nodeRule, body node, around surroundings) []element {
	inside := surroundings{parentKind: e.kind, headerLine: e.line, depth: around.depth + 1, declares: true}
	switch {
	case holdsMembers(e.kind), rule.everyValue && e.kind != kindImport:
		return w.elementsBelow(body, inside)
	case e.kind == kindType:
		return shared(w.elementsBelow(body, inside))
	default:
		return nil
	}
}

// minorElements returns the elements that a node declares without a chunk of their own.
func (w *treeWalker) minorElements(n node, nodeType string, around surroundings) []element {
	rule, listed := w.rules.minor[nodeType]
	if !listed || rule.when != nil && !rule.when(n) {
		return nil
	}
	return shared(w.newElements(n, rule, w.names(n, rule), around))
}

// shared marks elements as sharing the chunk around them.
func shared(elements []element) []element {
	for i := range elements {
		elements[i].shares = true
	}
	return elements
}

// newElements returns an element for each name of a node. Each has the node's lines and the annotations above it.
func (w *treeWalker) newElements(n node, rule nodeRule, names []node, around surroundings) []element {
	start, to := w.lines(n)
	from := start
	for from-1 > around.headerLine && w.isAnnotation[from-1] {
		from--
	}
	w.isAnnotation[to-1] = false // Whatever the line starts with, it has code, and belongs to nothing after it.

	elements := make([]element, len(names))
	for i, name := range names {
		e := element{from: from, to: to, line: start, kind: kindWithin(around.parentKind, rule.kind)}
		if name.Exists() {
			e.line, _ = w.lines(name)
			e.owner, e.name = w.splitName(name.Text())
		}
		if e.kind == kindFunction && e.owner != "" {
			e.kind = kindMethod
		}
		if rule.adjust != nil {
			rule.adjust(&e, n)
		}
		elements[i] = e
	}
	return elements
}

func (w *treeWalker) splitName(qualified string) (owner, name string) {
	if w.rules.splitName != nil {
		return w.rules.splitName(qualified)
	}
	return splitOwner(qualified)
}

// names returns the names that a node declares.
func (w *treeWalker) names(declaration node, rule nodeRule) []node {
	if rule.names == nil {
		return []node{w.unwrapName(w.towardsName(declaration))}
	}
	names := rule.names(declaration)
	for i, name := range names {
		names[i] = w.unwrapName(name)
	}
	return names
}

// unwrapName returns the name inside a node. It may be several nodes down: in C's "int *open(void)" it is inside a
// function declarator, which is inside a pointer declarator.
func (w *treeWalker) unwrapName(n node) node {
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
	_, listed := w.rules.nameWrappers[nodeType]
	return listed || strings.HasSuffix(nodeType, "declarator")
}

// towardsName returns the child of a node that is or holds its name.
func (w *treeWalker) towardsName(n node) node {
	wrapperField, isWrapper := w.rules.nameWrappers[n.Type()]
	if isWrapper {
		return fieldOrFirst(n, wrapperField)
	}
	child := n.Field("name")
	for _, field := range w.rules.nameFields {
		if child.Exists() {
			break
		}
		child = n.Field(field)
	}
	return child
}
