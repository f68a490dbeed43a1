package rust

import (
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-rust/bindings/go"

	"github.com/vidx/vidx/internal/code/element"
)

func parser() *element.GrammarParser {
	return &element.GrammarParser{
		Grammar: grammar.Language,
		Facts:   factRules,
		Elements: map[string]element.NodeRule{
			"function_item":    {Kind: element.Function, Adjust: markTest},
			"struct_item":      {Kind: "struct"},
			"enum_item":        {Kind: "enum"},
			"union_item":       {Kind: element.Type},
			"type_item":        {Kind: element.Type},
			"trait_item":       {Kind: "trait"},
			"impl_item":        {Kind: "impl", Adjust: showTrait},
			"mod_item":         {Kind: element.Module, When: element.HasBody},
			"macro_definition": {Kind: "macro"},
			"const_item":       {Kind: element.Const},
			"static_item":      {Kind: element.Const},
			"use_declaration":  {Kind: element.Import},
		},
		Minor: map[string]element.NodeRule{
			"function_signature_item": {Kind: element.Function},
			"associated_type":         {Kind: element.Type},
			"field_declaration":       {Kind: element.Field},
			"enum_variant":            {Kind: element.Const},
			"mod_item":                {Kind: element.Module},
		},
		Containers: []string{
			"declaration_list", "field_declaration_list", "enum_variant_list", "foreign_mod_item",
			"expression_statement",
		},
		InnerSigns:  strings.Fields("fn struct enum union type trait impl const static macro_rules"),
		WrapsCode:   map[string]func(node) node{"macro_invocation": itemsInMacro},
		Annotations: []string{"attribute_item"},
		// These give "impl<T> Drop for &Pool<T>" the name Pool.
		NameWrappers: map[string]string{"impl_item": "type", "reference_type": "type", "generic_type": "type"},
	}
}

// markTest knows #[test], and those such as #[tokio::test] and #[rstest] that libraries have in its place.
func markTest(e *element.Element, function node) {
	for _, attribute := range attributeNames(function) {
		switch attribute[strings.LastIndexByte(attribute, ':')+1:] {
		case "test", "bench", "rstest", "test_case", "wasm_bindgen_test", "quickcheck", "proptest":
			e.Kind = element.Test
		}
	}
}

// showTrait gives "impl Display for Pool" the symbol "Display for Pool". Its methods are still those of Pool.
func showTrait(e *element.Element, impl node) {
	trait := impl.Field("trait")
	if trait.Exists() {
		e.Title = impl.Child("!").Text() + trait.Text() + " for " + e.Name
	}
}

// itemsInMacro returns the arguments of a macro if they declare something, as in "pin_project! { struct Body {…} }".
func itemsInMacro(invocation node) node {
	arguments := invocation.Child("token_tree")
	if !arguments.Child("struct", "enum", "fn", "impl", "trait", "type", "mod", "const", "static").Exists() {
		return nil
	}
	return arguments
}
