package chunk

import (
	"sync"

	php "github.com/tree-sitter/tree-sitter-php/bindings/go"

	"github.com/vidx/vidx/internal/code/extract"
)

func phpLanguages() []language {
	return []language{{
		name:         "php",
		extensions:   []string{".php", ".phtml"},
		interpreters: []string{"php"},
		parser: &grammarParser{
			grammar: php.LanguagePHP,
			facts:   sync.OnceValue(extract.PHP),
			elements: map[string]nodeRule{
				"function_definition":       {kind: kindFunction},
				"method_declaration":        {kind: kindMethod, properties: promotedParameters},
				"class_declaration":         {kind: "class"},
				"interface_declaration":     {kind: "interface"},
				"trait_declaration":         {kind: "trait"},
				"enum_declaration":          {kind: "enum"},
				"namespace_definition":      {kind: kindNamespace, when: hasBody},
				"namespace_use_declaration": {kind: kindImport},
			},
			minor: map[string]nodeRule{
				"property_declaration": {kind: kindProperty, names: ofType("property_element")},
				"const_declaration":    {kind: kindConst, names: ofType("const_element")},
				"enum_case":            {kind: kindConst},
			},
			containers: []string{"declaration_list", "enum_declaration_list", "compound_statement"},
			// The name of the variable "$size" is size.
			nameWrappers: map[string]string{
				"property_element": "name", "variable_name": firstChild,
				"const_element": firstChild, "by_ref": firstChild,
			},
		},
	}}
}

// promotedParameters returns the parameters that are declared like "private int $size".
func promotedParameters(method node) []node {
	return method.Field("parameters").Children("property_promotion_parameter")
}
