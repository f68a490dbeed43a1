package chunk

import (
	"sync"

	rust "github.com/tree-sitter/tree-sitter-rust/bindings/go"

	"github.com/vidx/vidx/internal/code/extract"
)

func rustLanguages() []language {
	return []language{{
		name:       "rust",
		extensions: []string{".rs"},
		parser: &grammarParser{
			grammar: rust.Language,
			facts:   sync.OnceValue(extract.Rust),
			elements: map[string]nodeRule{
				"function_item":    {kind: kindFunction},
				"struct_item":      {kind: "struct"},
				"enum_item":        {kind: "enum"},
				"union_item":       {kind: kindType},
				"type_item":        {kind: kindType},
				"trait_item":       {kind: "trait"},
				"impl_item":        {kind: "impl", adjust: showTrait},
				"mod_item":         {kind: kindModule, when: hasBody},
				"macro_definition": {kind: "macro"},
				"const_item":       {kind: kindConst},
				"static_item":      {kind: kindConst},
				"use_declaration":  {kind: kindImport},
			},
			minor: map[string]nodeRule{
				"function_signature_item": {kind: kindFunction},
				"associated_type":         {kind: kindType},
				"field_declaration":       {kind: kindField},
				"enum_variant":            {kind: kindConst},
				"mod_item":                {kind: kindModule},
			},
			containers: []string{
				"declaration_list", "field_declaration_list", "enum_variant_list", "foreign_mod_item",
				"expression_statement",
			},
			wrapsCode:   map[string]func(node) node{"macro_invocation": itemsInMacro},
			annotations: []string{"attribute_item"},
			// These give "impl<T> Drop for &Pool<T>" the name Pool.
			nameWrappers: map[string]string{"impl_item": "type", "reference_type": "type", "generic_type": "type"},
		},
	}}
}

// showTrait gives "impl Display for Pool" the symbol "Display for Pool". Its methods are still those of Pool.
func showTrait(e *element, impl node) {
	trait := impl.Field("trait")
	if trait.Exists() {
		e.title = impl.Child("!").Text() + trait.Text() + " for " + e.name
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
