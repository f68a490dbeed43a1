package chunk

import (
	"strings"
	"sync"

	ruby "github.com/tree-sitter/tree-sitter-ruby/bindings/go"

	"github.com/vidx/vidx/internal/code/extract"
)

func rubyLanguages() []language {
	return []language{{
		name:         "ruby",
		extensions:   []string{".rb", ".rake", ".gemspec", ".ru"},
		fileNames:    []string{"gemfile", "rakefile"},
		interpreters: []string{"ruby"},
		parser: &grammarParser{
			grammar: ruby.Language,
			facts:   sync.OnceValue(extract.Ruby),
			elements: map[string]nodeRule{
				"method":           {kind: kindFunction},
				"singleton_method": {kind: kindMethod},
				"class":            {kind: "class"},
				"module":           {kind: kindModule},
			},
			minor: map[string]nodeRule{
				"assignment": {kind: kindConst, names: rubyConstants},
				"alias":      {kind: kindFunction, adjust: withoutSymbolColon},
				"call":       {kind: kindProperty, names: rubyAccessors, adjust: adjustRubyAccessor},
			},
			// A call is here for "private def name" and "private attr_reader :name".
			containers: []string{
				"body_statement", "singleton_class", "if", "unless", "then", "else", "call", "argument_list",
			},
		},
	}}
}

func rubyConstants(assignment node) []node {
	parts := map[string]string{"left_assignment_list": everyChild}
	return namesInPattern(assignment.Field("left"), []string{"constant"}, parts)
}

// rubyAccessors returns the methods that a call such as "attr_reader :size, :name" defines.
func rubyAccessors(call node) []node {
	symbols := call.Field("arguments").Children("simple_symbol")
	switch call.Field("method").Text() {
	case "attr", "attr_reader", "attr_writer", "attr_accessor":
		return symbols
	case "alias_method", "define_method":
		return symbols[:min(len(symbols), 1)]
	default:
		return nil
	}
}

func adjustRubyAccessor(e *element, call node) {
	withoutSymbolColon(e, call)
	if strings.HasSuffix(call.Field("method").Text(), "_method") {
		e.kind = kindMethod
	}
}

func withoutSymbolColon(e *element, _ node) {
	e.name = strings.TrimPrefix(e.name, ":")
}
