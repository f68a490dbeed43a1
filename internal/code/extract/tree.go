package extract

// This file reads a tree-sitter syntax tree by the rules of its language.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/syntax"
)

type node = *syntax.Node

// Rules say what the nodes of a grammar mean. A node that no table lists is read by reading its children.
type Rules struct {
	values   map[string]readFunc // These are for expressions, statements and declarations.
	types    map[string]readFunc // These return a value of the type.
	patterns map[string]bindFunc // These are for what stands on the left of an assignment.

	parameter     func(node) parameter
	typeParameter func(node) (name node, bounds []node)

	lambdas []string // These nodes take the types of their parameters from where they are passed.
	spreads []string // These arguments stand for any number.
	// keepsArguments stores the values of arguments, which tell overloads apart. Otherwise they are only counted.
	keepsArguments bool
	// assignmentDeclares says that a variable belongs to the function in which it is assigned.
	assignmentDeclares bool
	// isHiddenKeyword, if it is set, tells the keywords from the names in what was hidden from the grammar.
	isHiddenKeyword func(string) bool
}

// NodeTypes returns the types of node that the rules list.
func (r *Rules) NodeTypes() []string {
	var listed []string
	for _, table := range []map[string]readFunc{r.values, r.types} {
		for nodeTypes := range table {
			listed = append(listed, nodeTypes)
		}
	}
	for nodeTypes := range r.patterns {
		listed = append(listed, nodeTypes)
	}
	return append(append(listed, r.lambdas...), r.spreads...)
}

type (
	readFunc func(r *treeReader, n node) expr
	bindFunc func(r *treeReader, pattern node, value expr, bind func(word, expr))
)

// table makes a table of rules from one whose keys list several types of node, with spaces between them.
func table[Func any](grouped map[string]Func) map[string]Func {
	single := map[string]Func{}
	for nodeTypes, rule := range grouped {
		for nodeType := range strings.FieldsSeq(nodeTypes) {
			single[nodeType] = rule
		}
	}
	return single
}

// Parser parses a piece of code that the grammar has left unread. It returns nil if it cannot.
type Parser func(text string) *syntax.Tree

// ReadTree reads the syntax tree of some code. The grammar has parsed prepared, in which parts may be blanked.
func (b *Builder) ReadTree(code Code, prepared string, root *syntax.Node, rules *Rules, parse Parser) {
	b.start(code)
	r := &treeReader{Builder: b, rules: rules, parse: parse}
	if prepared != code.Text {
		r.seen = []byte(prepared)
	}
	r.value(root)
	r.hiddenNames()
}

type treeReader struct {
	*Builder
	rules *Rules
	parse Parser
	seen  []byte // This is the code, with blanks for what has not been read. It is nil if nothing was hidden.

	shift    int // This is the offset in the code of the tree that is being read.
	reparses int // This counts the trees around that one.
	depth    int

	expected expr   // This is what the lambda that is about to be read is passed as.
	returned []expr // These are the values that the function being read has returned so far.

	phpImports map[string]string // This has the full name behind each alias, which may also start a longer name.
	// kotlinParameters has, for each class, those of its primary constructor that are no properties.
	kotlinParameters map[declID][]binding
}

// maxDepth bounds the stack. Generated code can nest a hundred thousand operators.
const maxDepth = 2000

func (r *treeReader) word(n node) word {
	start, _ := n.Offsets()
	return word{text: n.Text(), offset: max(r.shift+start, 0)} // An absent node starts before the prefix of a reparse.
}

func (r *treeReader) nameless(n node) word {
	start, _ := n.Offsets()
	return word{offset: r.shift + start}
}

// declaredName returns the word in a node's field "name", or an empty one if it has none.
func (r *treeReader) declaredName(n node) word {
	if name := n.Field("name"); name.Exists() {
		return r.word(name)
	}
	return r.nameless(n)
}

// value reads a node, and returns its value if it has a known one.
func (r *treeReader) value(n node) expr {
	return r.read(n, r.rules.values, readChildren)
}

// ofType reads a type, and returns a value of it.
func (r *treeReader) ofType(n node) expr {
	return r.read(n, r.rules.types, func(r *treeReader, n node) expr {
		r.ofTypes(partsOf(n))
		return unknown
	})
}

func (r *treeReader) read(n node, rules map[string]readFunc, otherwise readFunc) expr {
	if !n.Exists() {
		return unknown
	}
	if r.depth >= maxDepth {
		return unread(r, n)
	}
	r.depth++
	defer func() { r.depth-- }()
	if rule, listed := rules[n.Type()]; listed {
		return rule(r, n)
	}
	if n.Is("ERROR") {
		return r.brokenCode(n)
	}
	return otherwise(r, n)
}

// brokenCode reads what the parser could make out in code with an error, and takes the loose names as they are.
func (r *treeReader) brokenCode(n node) expr {
	for _, part := range partsOf(n) {
		if part.First().Exists() {
			r.value(part)
		} else {
			unread(r, part)
		}
	}
	return unknown
}

func (r *treeReader) values(nodes []node) []expr {
	values := make([]expr, len(nodes))
	for i, n := range nodes {
		values[i] = r.value(n)
	}
	return values
}

func (r *treeReader) ofTypes(nodes []node) []expr {
	values := make([]expr, len(nodes))
	for i, n := range nodes {
		values[i] = r.ofType(n)
	}
	return values
}

// branch is value for code that may or may not run.
func (r *treeReader) branch(n node) expr {
	var value expr
	r.scoped(func() { value = r.value(n) })
	return value
}

// valueAs reads a value that is passed as, or assigned to, something whose type may be known.
func (r *treeReader) valueAs(n node, expected expr) expr {
	if n.Is(r.rules.lambdas...) {
		r.expected = expected
	}
	return r.value(n)
}

// bind takes a value apart as a pattern says, and calls a function for each name in it.
func (r *treeReader) bind(pattern node, value expr, bind func(word, expr)) {
	rule, listed := r.rules.patterns[pattern.Type()]
	if !listed {
		r.value(pattern)
		return
	}
	rule(r, pattern, value, bind)
}

// declarePattern declares the variables of a pattern.
func (r *treeReader) declarePattern(pattern node, value expr, isTyped bool) {
	r.bind(pattern, value, func(name word, part expr) { r.variable(name, part, isTyped) })
}

// declareVariables reads a declaration that may have a type, a value or both.
func (r *treeReader) declareVariables(pattern, declaredType, initial node) {
	declared := r.ofType(declaredType)
	value := r.valueAs(initial, declared)
	switch {
	case declared != unknown:
		value = declared
	case !initial.Exists() && !declaredType.Exists():
		value = r.nothing()
	}
	r.declarePattern(pattern, value, declaredType.Exists())
}

// arguments reads the arguments of a call.
func (r *treeReader) arguments(callee expr, nodes []node) arguments {
	passed := arguments{values: make([]expr, len(nodes))}
	for i, n := range nodes {
		if n.Is(r.rules.lambdas...) {
			r.expected = r.applyAt(facts.OpParameter, callee, i)
		}
		value := r.value(n)
		if r.rules.keepsArguments {
			passed.values[i] = value
		}
		passed.uncounted = passed.uncounted || n.Is(r.rules.spreads...)
	}
	return passed
}

// called reads a callee and its arguments. The operation is OpCall or OpNew.
func (r *treeReader) called(op facts.Op, readCallee func() expr, nodes []node) expr {
	return r.wrapping(readCallee, func(callee expr) expr { return r.call(op, callee, r.arguments(callee, nodes)) })
}

// calledUnseen reads a callee whose arguments are not written out, as with a decorator.
func (r *treeReader) calledUnseen(op facts.Op, readCallee func() expr) expr {
	return r.wrapping(readCallee, func(callee expr) expr { return r.call(op, callee, arguments{uncounted: true}) })
}

// reading returns a function that reads a node as a value.
func (r *treeReader) reading(n node) func() expr {
	return func() expr { return r.value(n) }
}

// readingType returns a function that reads a node as a type.
func (r *treeReader) readingType(n node) func() expr {
	return func() expr { return r.ofType(n) }
}

// partsOf returns the named children of a node, without comments.
func partsOf(n node) []node {
	parts := n.Children()
	kept := parts[:0]
	for _, part := range parts {
		if !strings.HasSuffix(part.Type(), "comment") {
			kept = append(kept, part)
		}
	}
	return kept
}

// partAt returns one of the parts of a node, or nil. A negative index counts from the end.
func partAt(n node, i int) node {
	parts := partsOf(n)
	if i < 0 {
		i += len(parts)
	}
	if i < 0 || i >= len(parts) {
		return nil
	}
	return parts[i]
}
