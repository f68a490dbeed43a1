package chunk

// This file has functions that serve in the nodeRule of several languages.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/syntax"
)

type node = *syntax.Node

// fieldOrFirst returns the child in a field, or the first named child if the field is firstChild.
func fieldOrFirst(n node, field string) node {
	if field == firstChild {
		return n.First()
	}
	return n.Field(field)
}

// hasBody leaves out a node that only mentions its name, like C's "struct pool *p".
func hasBody(n node) bool {
	return n.Field("body").Exists()
}

func isMultiline(n node) bool {
	return strings.Contains(strings.TrimSpace(n.Text()), "\n")
}

// inField finds the names of a node in a field that may occur several times.
func inField(name string) func(node) []node {
	return func(n node) []node { return n.Fields(name) }
}

// ofType finds the names of a node in its children of some types.
func ofType(nodeTypes ...string) func(node) []node {
	return func(n node) []node { return n.Children(nodeTypes...) }
}

// onlyItsLine serves for one of several names that have no node of their own around them.
func onlyItsLine(e *element, _ node) {
	e.from = e.line
	e.to = e.line + 1
}

// namesInPattern returns the names that a pattern such as "a, (b, c)" binds. The parts say for each type of node that
// a pattern is made of which field leads on; everyChild stands for all of its named children.
func namesInPattern(pattern node, nameTypes []string, parts map[string]string) []node {
	var names []node
	for queue := []node{pattern}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		field, isPart := parts[n.Type()]
		switch {
		case n.Is(nameTypes...):
			names = append(names, n)
		case isPart && field == everyChild:
			queue = append(queue, n.Children()...)
		case isPart:
			queue = append(queue, fieldOrFirst(n, field))
		}
	}
	return names
}

const everyChild = "*"
