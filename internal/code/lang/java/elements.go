package java

import (
	grammar "github.com/tree-sitter/tree-sitter-java/bindings/go"

	"github.com/vidx/vidx/internal/code/element"
)

func parser() *element.GrammarParser {
	return &element.GrammarParser{
		Grammar: grammar.Language,
		Facts:   factRules,
		Elements: map[string]element.NodeRule{
			"method_declaration":              {Kind: element.Method},
			"constructor_declaration":         {Kind: element.Method},
			"compact_constructor_declaration": {Kind: element.Method},
			"class_declaration":               {Kind: "class"},
			"interface_declaration":           {Kind: "interface"},
			"annotation_type_declaration":     {Kind: "interface"},
			"enum_declaration":                {Kind: "enum"},
			"record_declaration":              {Kind: "record"},
			"import_declaration":              {Kind: element.Import},
		},
		Minor: map[string]element.NodeRule{
			"field_declaration":                   {Kind: element.Field, Names: element.InField("declarator")},
			"constant_declaration":                {Kind: element.Const, Names: element.InField("declarator")},
			"enum_constant":                       {Kind: element.Const},
			"annotation_type_element_declaration": {Kind: element.Method},
			"formal_parameter":                    {Kind: element.Field}, // Only a record has these outside a method.
		},
		InnerSigns: []string{"{"},
		Containers: []string{
			"class_body", "interface_body", "annotation_type_body", "enum_body", "enum_body_declarations",
			"formal_parameters",
		},
	}
}
