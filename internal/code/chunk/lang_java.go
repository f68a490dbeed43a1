package chunk

import (
	"sync"

	java "github.com/tree-sitter/tree-sitter-java/bindings/go"

	"github.com/vidx/vidx/internal/code/extract"
)

func javaLanguages() []language {
	return []language{{
		name:       "java",
		extensions: []string{".java"},
		parser: &grammarParser{
			grammar: java.Language,
			facts:   sync.OnceValue(extract.Java),
			elements: map[string]nodeRule{
				"method_declaration":              {kind: kindMethod},
				"constructor_declaration":         {kind: kindMethod},
				"compact_constructor_declaration": {kind: kindMethod},
				"class_declaration":               {kind: "class"},
				"interface_declaration":           {kind: "interface"},
				"annotation_type_declaration":     {kind: "interface"},
				"enum_declaration":                {kind: "enum"},
				"record_declaration":              {kind: "record"},
				"import_declaration":              {kind: kindImport},
			},
			minor: map[string]nodeRule{
				"field_declaration":                   {kind: kindField, names: inField("declarator")},
				"constant_declaration":                {kind: kindConst, names: inField("declarator")},
				"enum_constant":                       {kind: kindConst},
				"annotation_type_element_declaration": {kind: kindMethod},
				"formal_parameter":                    {kind: kindField}, // Only a record has these outside a method.
			},
			containers: []string{
				"class_body", "interface_body", "annotation_type_body", "enum_body", "enum_body_declarations",
				"formal_parameters",
			},
		},
	}}
}
