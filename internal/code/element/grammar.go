package element

// This file says what a language has to tell about its tree-sitter grammar. grammar_walk.go finds the elements in
// the resulting tree.

import (
	"context"
	"strings"

	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/syntax"
	"github.com/vidx/vidx/internal/code/tokens"
)

// GrammarParser finds elements with a tree-sitter grammar. The types of nodes and the names of their fields are listed
// in the grammar's src/node-types.json.
type GrammarParser struct {
	Grammar syntax.Grammar
	// Facts, if it is set, returns the rules by which the facts of a file are read from its tree.
	Facts tree.RulesFor
	// Prepare, if it is set, overwrites what the grammar would stumble over. It keeps every offset.
	Prepare func(text string) string
	// HidesAnnotations says that a line which Prepare has left blank belongs to the element after it.
	HidesAnnotations bool

	// Elements says which types of node are elements with chunks of their own.
	Elements map[string]NodeRule
	// Minor says which other nodes are elements that share the chunk around them, such as fields. They count only at
	// the top level and in a type, so local variables are left out.
	Minor map[string]NodeRule
	// Inner says which other nodes are elements wherever they stand, even inside a function. Like the nodes of Elements
	// that stand there, they share the chunk around them.
	Inner map[string]NodeRule
	// InnerSigns has texts, one of which is in any such node. Code that has none is not searched, which saves time.
	InnerSigns []string
	// InnerTokens, if it is set, finds such elements in code that Prepare has hidden, by its tokens in Syntax.
	InnerTokens InnerRule
	Syntax      tokens.Syntax
	// Containers lists the types of node that may stand between a file or a type and what it declares.
	Containers []string
	// Annotations lists the types of node, besides comments, that belong to the element after them.
	Annotations []string
	// WrapsCode lists the types of node in which the grammar may leave declarations unread. The function returns the
	// child, if any, that has them between its brackets. They are then parsed by themselves.
	WrapsCode map[string]func(*syntax.Node) *syntax.Node
	// ValueKinds gives the kind of a binding by the type of its value. See NodeRule.ValueField.
	ValueKinds map[string]string

	// NameFields lists the fields that may hold the name of an element, if its field "name" does not.
	NameFields []string
	// NameWrappers lists the types of node whose name is inside one particular child. It gives the field of that child,
	// or FirstChild.
	NameWrappers map[string]string
	// SplitName, if it is set, replaces SplitOwner.
	SplitName func(qualified string) (owner, name string)
}

// FirstChild stands for a node's first named child where a field is expected.
const FirstChild = ""

// NodeRule says what element a type of node is. Only the kind is required.
type NodeRule struct {
	Kind string

	// When leaves out the nodes that it does not accept.
	When func(*syntax.Node) bool
	// Names returns the names that a node declares, or nodes that wrap them. By default a node has one name.
	Names func(*syntax.Node) []*syntax.Node
	// Adjust corrects an element for what the rest of the rule cannot say.
	Adjust func(*Element, *syntax.Node)
	// DeclaredAt returns the node in which the facts declare the element, if that is not its name.
	DeclaredAt func(*syntax.Node) *syntax.Node
	// Properties returns the parameters of a constructor that also declare properties of its class.
	Properties func(*syntax.Node) []*syntax.Node

	// Assigned returns the names in the statements by which a class gives itself fields, such as "self.size = 0".
	Assigned func(class *syntax.Node) []*syntax.Node

	// ValueField makes the node a binding, such as "const f = ...", and names the field that holds its value.
	// A binding takes its kind from ValueKinds if that lists its value. Otherwise it has the kind of this rule, if any,
	// but only where it is a long one at the top level with no elements inside.
	ValueField string
	// EveryValue makes a binding an element wherever a minor one would count, whatever its value is. The elements in
	// the value are its members, and short bindings that follow each other share a chunk.
	EveryValue bool
}

// ruleFor returns the rule that a table has for a node, unless that rule leaves the node out.
func ruleFor(n *syntax.Node, table map[string]NodeRule) (rule NodeRule, applies bool) {
	rule, listed := table[n.Type()]
	return rule, listed && (rule.When == nil || rule.When(n))
}

// noteTooComplex is noted for a file that exceeds the limits of a parse.
const noteTooComplex = "too complex for its parser, so it is chunked by indentation"

// Parse finds the elements of a file, and its facts if they are asked for.
func (g *GrammarParser) Parse(ctx context.Context, f *File) []Element {
	text := f.Text
	if g.Prepare != nil {
		text = g.Prepare(text)
	}
	return g.ParsePrepared(ctx, f, text)
}

// ParsePrepared finds the elements of a file in a text that has the same offsets.
func (g *GrammarParser) ParsePrepared(ctx context.Context, f *File, text string) []Element {
	parsed := syntax.Parse(ctx, g.Grammar, text, f.Text)
	if parsed == nil {
		f.Note = noteTooComplex
		return KeywordParser().Parse(ctx, f)
	}
	defer parsed.Close()
	parseInside := func(brackets *syntax.Node) []Element {
		once := *g
		once.WrapsCode = nil // Otherwise deeply nested code would be parsed over and over.
		start, end := brackets.Offsets()
		return ParsePart(ctx, &once, f, start+1, max(end-1, start+1))
	}
	w := treeWalker{rules: g, file: f, isAnnotation: make([]bool, f.LineCount()), parseInside: parseInside}
	if g.HidesAnnotations {
		for i := range w.isAnnotation {
			prepared := text[f.Starts[i] : f.Starts[i+1]-1]
			w.isAnnotation[i] = !f.IsBlank(i) && strings.TrimSpace(prepared) == ""
		}
	}
	elements := w.elementsBelow(parsed.Root(), surroundings{headerLine: -1, declares: true})
	elements = w.withInner(elements, parsed.Root())
	if g.InnerTokens != nil {
		elements = withInnerByTokens(elements, f, tokens.Source{Text: f.Text, Syntax: g.Syntax}, g.InnerTokens)
	}
	if f.Facts != nil && g.Facts != nil {
		parse := func(code string) *syntax.Tree { return syntax.Parse(ctx, g.Grammar, code, code) }
		tree.Read(f.Facts, f.Code(), text, parsed.Root(), g.Facts, parse)
	}
	return elements
}
