package chunk

// This file says what a language has to tell about its tree-sitter grammar. grammar_walk.go finds the elements in
// the resulting tree.

import (
	"context"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/syntax"
	"github.com/vidx/vidx/internal/code/tokens"
)

// grammarParser finds elements with a tree-sitter grammar. The types of nodes and the names of their fields are listed
// in the grammar's src/node-types.json.
type grammarParser struct {
	grammar syntax.Grammar
	// facts, if it is set, returns the rules by which the facts of a file are read from its tree.
	facts func() *extract.Rules
	// tokenFacts takes the place of facts where prepare hides the code from the grammar.
	tokenFacts func() *extract.TokenRules
	// prepare, if it is set, overwrites what the grammar would stumble over. It keeps every offset.
	prepare func(text string) string
	// hidesAnnotations says that a line which prepare has left blank belongs to the element after it.
	hidesAnnotations bool

	// elements says which types of node are elements with chunks of their own.
	elements map[string]nodeRule
	// minor says which other nodes are elements that share the chunk around them, such as fields. They count only at
	// the top level and in a type, so local variables are left out.
	minor map[string]nodeRule
	// containers lists the types of node that may stand between a file or a type and what it declares.
	containers []string
	// annotations lists the types of node, besides comments, that belong to the element after them.
	annotations []string
	// wrapsCode lists the types of node in which the grammar may leave declarations unread. The function returns the
	// child, if any, that has them between its brackets. They are then parsed by themselves.
	wrapsCode map[string]func(node) node
	// valueKinds gives the kind of a binding by the type of its value. See nodeRule.valueField.
	valueKinds map[string]string

	// nameFields lists the fields that may hold the name of an element, if its field "name" does not.
	nameFields []string
	// nameWrappers lists the types of node whose name is inside one particular child. It gives the field of that child,
	// or firstChild.
	nameWrappers map[string]string
	// splitName, if it is set, replaces splitOwner.
	splitName func(qualified string) (owner, name string)
}

// firstChild stands for a node's first named child where a field is expected.
const firstChild = ""

// nodeRule says what element a type of node is. Only the kind is required.
type nodeRule struct {
	kind string

	// when leaves out the nodes that it does not accept.
	when func(node) bool
	// names returns the names that a node declares, or nodes that wrap them. By default a node has one name.
	names func(node) []node
	// adjust corrects an element for what the rest of the rule cannot say.
	adjust func(*element, node)
	// properties returns the parameters of a constructor that also declare properties of its class.
	properties func(node) []node

	// valueField makes the node a binding, such as "const f = ...", and names the field that holds its value.
	// A binding takes its kind from valueKinds if that lists its value. Otherwise it has the kind of this rule, if any,
	// but only where it is a long one at the top level with no elements inside.
	valueField string
	// everyValue makes a binding an element wherever a minor one would count, whatever its value is. The elements in
	// the value are its members, and short bindings that follow each other share a chunk.
	everyValue bool
}

// noteTooComplex is noted for a file that exceeds the limits of a parse.
const noteTooComplex = "too complex for its parser, so it is chunked by indentation"

func (g *grammarParser) parse(ctx context.Context, f *file) []element {
	text := f.text
	if g.prepare != nil {
		text = g.prepare(text)
	}
	return g.parsePrepared(ctx, f, text)
}

// parsePrepared finds the elements of a file in a text that has the same offsets.
func (g *grammarParser) parsePrepared(ctx context.Context, f *file, text string) []element {
	tree := syntax.Parse(ctx, g.grammar, text, f.text)
	if tree == nil {
		f.note = noteTooComplex
		return keywordParser().parse(ctx, f)
	}
	defer tree.Close()
	parseInside := func(brackets node) []element {
		once := *g
		once.wrapsCode = nil // Otherwise deeply nested code would be parsed over and over.
		start, end := brackets.Offsets()
		return parsePart(ctx, &once, f, start+1, max(end-1, start+1))
	}
	w := treeWalker{rules: g, file: f, isAnnotation: make([]bool, f.lineCount()), parseInside: parseInside}
	if g.hidesAnnotations {
		for i := range w.isAnnotation {
			prepared := text[f.starts[i] : f.starts[i+1]-1]
			w.isAnnotation[i] = !f.isBlank(i) && strings.TrimSpace(prepared) == ""
		}
	}
	elements := w.elementsBelow(tree.Root(), surroundings{headerLine: -1, declares: true})
	if f.facts != nil {
		g.readFacts(ctx, f, text, tree)
	}
	return elements
}

// readFacts adds the facts of a file, given the text that the grammar has parsed and its tree.
func (g *grammarParser) readFacts(ctx context.Context, f *file, text string, tree *syntax.Tree) {
	if g.facts != nil {
		parse := func(code string) *syntax.Tree { return syntax.Parse(ctx, g.grammar, code, code) }
		f.facts.ReadTree(f.code(), text, tree.Root(), g.facts(), parse)
	}
	if g.tokenFacts != nil {
		source := tokens.Source{Text: withoutConditionals(f.text, cSyntax()), Syntax: cSyntax()}
		f.facts.ReadTokens(f.code(), source, text, g.tokenFacts())
	}
}
