package php

import (
	grammar "github.com/tree-sitter/tree-sitter-php/bindings/go"

	"github.com/vidx/vidx/internal/code/element"
)

func parser() *element.GrammarParser {
	return &element.GrammarParser{
		Grammar: grammar.LanguagePHP,
		Facts:   factRules,
		Elements: map[string]element.NodeRule{
			"function_definition":       {Kind: element.Function},
			"method_declaration":        {Kind: element.Method, Properties: promotedParameters},
			"class_declaration":         {Kind: "class"},
			"interface_declaration":     {Kind: "interface"},
			"trait_declaration":         {Kind: "trait"},
			"enum_declaration":          {Kind: "enum"},
			"namespace_definition":      {Kind: element.Namespace, When: element.HasBody},
			"namespace_use_declaration": {Kind: element.Import},
		},
		Minor: map[string]element.NodeRule{
			"property_declaration": {Kind: element.Property, Names: element.OfType("property_element")},
			"const_declaration":    {Kind: element.Const, Names: element.OfType("const_element")},
			"enum_case":            {Kind: element.Const},
		},
		Inner: map[string]element.NodeRule{
			"function_call_expression": {When: isTitled, Names: element.InField("function"), Adjust: entitle},
		},
		InnerSigns: []string{"function", "fn", "class"},
		Containers: []string{"declaration_list", "enum_declaration_list", "compound_statement"},
		// The name of the variable "$size" is size.
		NameWrappers: map[string]string{
			"property_element": "name", "variable_name": element.FirstChild,
			"const_element": element.FirstChild, "by_ref": element.FirstChild,
		},
	}
}

// promotedParameters returns the parameters that are declared like "private int $size".
func promotedParameters(method node) []node {
	return method.Field("parameters").Children("property_promotion_parameter")
}

// isTitled reports whether a call is like Pest's "it('adds', function () {…})".
func isTitled(call node) bool {
	passed := call.Field("arguments").Children("argument")
	hasBlock := len(passed) > 1 && passed[1].First().Is("anonymous_function", "arrow_function")
	return hasBlock && element.TitledKind(call.Field("function").Text()) != ""
}

func entitle(e *element.Element, call node) {
	e.Entitle(element.TitledKind(e.Name), call.Field("arguments").Child("argument").Text())
}
