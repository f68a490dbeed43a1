package element

// This file finds the elements that the first walk of a syntax tree passes over, because they stand inside code.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/syntax"
)

// maxInnerDepth counts nodes. It is enough for callbacks that are nested thirty deep.
const maxInnerDepth = 200

type innerWalker struct {
	*treeWalker
	known map[*syntax.Node]*Element
}

// withInner adds the inner elements of a tree to those that were found in it.
func (w *treeWalker) withInner(elements []Element, root *syntax.Node) []Element {
	inner := innerWalker{treeWalker: w, known: map[*syntax.Node]*Element{}}
	inner.remember(elements)
	found := inner.below(root, &Element{Line: -1}, 0)
	return append(elements, found...)
}

// remember keeps the first element of each node. Its members must not move until all below the node has been walked.
func (w innerWalker) remember(elements []Element) {
	for i := range slices.Backward(elements) {
		w.known[elements[i].node] = &elements[i]
		w.remember(elements[i].Members)
	}
}

// below returns the new elements below a node that belong to the element around it. Others are added to their own.
func (w innerWalker) below(parent *syntax.Node, around *Element, depth int) []Element {
	if depth >= maxInnerDepth || !hasAny(parent.Text(), w.rules.InnerSigns) {
		return nil
	}
	var found []Element
	for _, n := range parent.Children() {
		var added []Element
		if w.known[n] == nil {
			added = Shared(w.at(n, around))
			w.remember(added)
		}
		if w.known[n] == nil { // The node is no new element either.
			added = w.below(n, around, depth+1)
		} else {
			w.addMembers(n, depth)
		}
		found = append(found, added...)
	}
	return found
}

func (w innerWalker) addMembers(n *syntax.Node, depth int) {
	e := w.known[n]
	found := w.below(n, e, depth+1)
	e.Members = append(e.Members, found...)
	if assigned := w.rules.Elements[n.Type()].Assigned; assigned != nil {
		w.addAssigned(e, assigned(n))
	}
}

// addAssigned adds the fields that a class does not declare, each at its first assignment.
func (w innerWalker) addAssigned(class *Element, names []*syntax.Node) {
	isDeclared := map[string]bool{}
	for _, member := range class.Members {
		isDeclared[member.Name] = true
	}
	inClass := surroundings{headerLine: class.Line}
	for _, name := range names {
		if isDeclared[name.Text()] {
			continue
		}
		isDeclared[name.Text()] = true
		assignment := name.Parent().Parent()
		field := w.newElements(assignment, NodeRule{Kind: Property}, []*syntax.Node{name}, inClass)
		class.Members = append(class.Members, Shared(field)...)
	}
}

// at returns the elements that a node is.
func (w innerWalker) at(n *syntax.Node, around *Element) []Element {
	if w.annotates(n) {
		w.markAnnotation(n)
		return nil
	}
	inCode := surroundings{parentKind: around.Kind, headerLine: around.Line, depth: topLevelDepth + 1}
	rule, body := w.classify(n, inCode)
	if rule.Kind != "" && rule.Kind != Import {
		isComputed := func(e Element) bool { return strings.HasSuffix(e.Name, "]") }
		return slices.DeleteFunc(w.majorElements(n, rule, body, inCode), isComputed)
	}
	rule, applies := ruleFor(n, w.rules.Inner)
	if !applies {
		return nil
	}
	elements := w.newElements(n, rule, w.names(n, rule), inCode)
	// In "const Menu = memo(function Menu() {…})", the function is the variable.
	return slices.DeleteFunc(elements, func(e Element) bool { return e.Name == around.Name && e.Line == around.Line })
}

func hasAny(text string, signs []string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}

// TitledKind returns the kind of block that a function of the usual libraries for tests opens, or the empty string.
func TitledKind(function string) string {
	switch function {
	case "describe", "context", "suite", "feature", "xdescribe", "fdescribe", "xcontext":
		return Suite
	case "it", "test", "specify", "scenario", "xit", "fit", "xtest":
		return Test
	default:
		return ""
	}
}

// Entitle makes an element a suite or a test that is named by its title, which may be quoted.
func (e *Element) Entitle(kind, title string) {
	if len(title) > 1 && StartsWithAny(title, "\"'`") {
		title = title[1 : len(title)-1]
	}
	e.Kind, e.Owner, e.Name, e.HasTitle = kind, "", title, true
	e.NameAt.End = e.NameAt.Start // It declares nothing.
}
