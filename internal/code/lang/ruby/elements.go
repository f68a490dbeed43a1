package ruby

import (
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-ruby/bindings/go"

	"github.com/vidx/vidx/internal/code/element"
)

func parser() *element.GrammarParser {
	return &element.GrammarParser{
		Grammar: grammar.Language,
		Facts:   factRules,
		Prepare: withoutLongHeredocs,
		Elements: map[string]element.NodeRule{
			"method":           {Kind: element.Function},
			"singleton_method": {Kind: element.Method},
			"class":            {Kind: "class"},
			"module":           {Kind: element.Module},
		},
		Minor: map[string]element.NodeRule{
			"assignment": {Kind: element.Const, Names: constantNames},
			"alias":      {Kind: element.Function, Adjust: withoutSymbolColon},
			"call":       {Kind: element.Property, Names: accessorNames, Adjust: adjustAccessor},
		},
		Inner: map[string]element.NodeRule{
			"call": {Kind: element.Property, Names: innerNames, Adjust: adjustInner},
		},
		InnerSigns: []string{"def ", " do", "{", " :", "(:"},
		// A call is here for "private def name" and "private attr_reader :name".
		Containers: []string{
			"body_statement", "singleton_class", "if", "unless", "then", "else", "call", "argument_list",
		},
	}
}

// heredocStart matches what the grammar may take for the start of a heredoc, with as much of its word as matters.
//
//nolint:gochecknoglobals // It never changes, and is compiled on first use.
var heredocStart = element.NewLazyRegexp(
	`^<<[-~]?(?:"[^"]{0,200}|'[^']{0,200}|` + "`[^`]{0,200}" + `|[\w[:^ascii:]]{0,200})`)

// withoutLongHeredocs makes a comparison of code such as `page <<"a long text"`. The grammar keeps the words of
// heredocs in a small buffer, with one byte for each length, and aborts the whole process if they do not fit.
func withoutLongHeredocs(text string) string {
	const mostBytes = 200
	prepared := []byte(text)
	inLine := 0
	for i := range len(text) {
		switch {
		case text[i] == '\n':
			inLine = 0
		case strings.HasPrefix(text[i:], "<<"):
			inLine += len(heredocStart().FindString(text[i:]))
			if inLine > mostBytes {
				prepared[i+1] = ' '
			}
		}
	}
	return string(prepared)
}

func constantNames(assignment node) []node {
	parts := map[string]string{"left_assignment_list": element.EveryChild}
	return element.NamesInPattern(assignment.Field("left"), []string{"constant"}, parts)
}

// accessorNames returns the methods that a call such as "attr_reader :size, :name" defines.
func accessorNames(call node) []node {
	symbols := call.Field("arguments").Children("simple_symbol")
	switch call.Field("method").Text() {
	case "attr", "attr_reader", "attr_writer", "attr_accessor":
		return symbols
	case "alias_method", "define_method":
		return symbols[:min(len(symbols), 1)]
	default:
		return railsNames(call)
	}
}

// innerNames returns the title of a test, or the methods that a call defines inside a block or a method.
func innerNames(call node) []node {
	if isTitled(call) {
		return call.Fields("method")
	}
	return accessorNames(call)
}

func adjustInner(e *element.Element, call node) {
	if isTitled(call) {
		e.Entitle(titledKind(call), call.Field("arguments").First().Text())
	} else {
		adjustAccessor(e, call)
	}
}

func adjustAccessor(e *element.Element, call node) {
	withoutSymbolColon(e, call)
	if macro := call.Field("method").Text(); macro == "scope" || strings.HasSuffix(macro, "_method") {
		e.Kind = element.Method
	}
}

func withoutSymbolColon(e *element.Element, _ node) {
	e.Name = strings.TrimPrefix(e.Name, ":")
}

// isTitled reports whether a call is like "RSpec.describe Cart do" or "test 'adds' do".
func isTitled(call node) bool {
	receiver := call.Field("receiver").Text()
	hasTitle := call.Field("arguments").First().Is("string", "constant", "scope_resolution", "simple_symbol")
	return hasTitle && call.Field("block").Exists() && (receiver == "" || receiver == "RSpec") && titledKind(call) != ""
}

func titledKind(call node) string {
	method := call.Field("method").Text()
	if strings.HasPrefix(method, "shared_") {
		return element.Suite
	}
	return element.TitledKind(method)
}
