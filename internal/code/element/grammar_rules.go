package element

// This file has functions that serve in the NodeRule of several languages.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/syntax"
)

// fieldOrFirst returns the child in a field, or the first named child if the field is FirstChild.
func fieldOrFirst(n *syntax.Node, field string) *syntax.Node {
	if field == FirstChild {
		return n.First()
	}
	return n.Field(field)
}

// HasBody leaves out a node that only mentions its name, like C's "struct pool *p".
func HasBody(n *syntax.Node) bool {
	return n.Field("body").Exists()
}

// InField finds the names of a node in a field that may occur several times.
func InField(name string) func(*syntax.Node) []*syntax.Node {
	return func(n *syntax.Node) []*syntax.Node { return n.Fields(name) }
}

// OfType finds the names of a node in its children of some types.
func OfType(nodeTypes ...string) func(*syntax.Node) []*syntax.Node {
	return func(n *syntax.Node) []*syntax.Node { return n.Children(nodeTypes...) }
}

// OnlyItsLine serves for one of several names that have no node of their own around them.
func OnlyItsLine(e *Element, _ *syntax.Node) {
	e.From = e.Line
	e.To = e.Line + 1
}

// NamesInPattern returns the names that a pattern such as "a, (b, c)" binds. The parts say for each type of node that
// a pattern is made of which field leads on; EveryChild stands for all of its named children.
func NamesInPattern(pattern *syntax.Node, nameTypes []string, parts map[string]string) []*syntax.Node {
	var names []*syntax.Node
	for queue := []*syntax.Node{pattern}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		field, isPart := parts[n.Type()]
		switch {
		case n.Is(nameTypes...):
			names = append(names, n)
		case isPart && field == EveryChild:
			queue = append(queue, n.Children()...)
		case isPart:
			queue = append(queue, fieldOrFirst(n, field))
		}
	}
	return names
}

// EveryChild stands for all the named children of a node where a field is expected.
const EveryChild = "*"

// AssignedTo returns the names of the members that some statements assign to a receiver, as in "self.size = 0". The
// grammar has such a name in the given field.
func AssignedTo(receiver string, statements *syntax.Node, nameField string) []*syntax.Node {
	var names []*syntax.Node
	for pending := []*syntax.Node{statements}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		left := n.Field("left")
		switch nodeType := n.Type(); {
		case strings.HasPrefix(nodeType, "assignment") && left.Field("object").Text() == receiver:
			if name := left.Field(nameField); name.Exists() {
				names = append(names, name)
			}
		case strings.Contains(nodeType, "statement"), strings.HasSuffix(nodeType, "_clause"), nodeType == "block":
			pending = append(pending, n.Children()...)
		}
	}
	return names
}
