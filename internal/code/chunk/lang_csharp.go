package chunk

import (
	"sync"

	csharp "github.com/tree-sitter/tree-sitter-c-sharp/bindings/go"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/tokens"
)

func csharpLanguages() []language {
	syntax := tokens.Syntax{Directives: []string{"#"}, Raw: tokens.RawCSharp}
	return []language{{
		name:       "csharp",
		aliases:    []string{"c#"},
		extensions: []string{".cs", ".csx"},
		parser: &grammarParser{
			grammar: csharp.Language,
			facts:   sync.OnceValue(extract.CSharp),
			prepare: func(text string) string { return withoutConditionals(text, syntax) },
			elements: map[string]nodeRule{
				"method_declaration":                {kind: kindMethod},
				"local_function_statement":          {kind: kindFunction},
				"constructor_declaration":           {kind: kindMethod},
				"destructor_declaration":            {kind: kindMethod, adjust: nameDestructor},
				"operator_declaration":              operatorRule("operator"),
				"conversion_operator_declaration":   operatorRule("type"),
				"property_declaration":              {kind: kindProperty},
				"indexer_declaration":               {kind: kindProperty, names: ofType("this")},
				"event_declaration":                 {kind: "event"},
				"class_declaration":                 {kind: "class"},
				"interface_declaration":             {kind: "interface"},
				"struct_declaration":                {kind: "struct"},
				"record_declaration":                {kind: "record"},
				"enum_declaration":                  {kind: "enum"},
				"delegate_declaration":              {kind: kindType},
				"namespace_declaration":             {kind: kindNamespace},
				"file_scoped_namespace_declaration": {kind: kindNamespace},
				"using_directive":                   {kind: kindImport},
			},
			minor: map[string]nodeRule{
				"field_declaration":       {kind: kindField, names: csharpVariables},
				"event_field_declaration": {kind: "event", names: csharpVariables},
				"enum_member_declaration": {kind: kindConst},
				"parameter_list":          {kind: kindProperty, names: recordParameters, adjust: onlyItsLine},
			},
			containers:   []string{"declaration_list", "enum_member_declaration_list", "global_statement"},
			nameWrappers: map[string]string{"parameter": "name"},
		},
	}}
}

func csharpVariables(field node) []node {
	return field.Child("variable_declaration").Children("variable_declarator")
}

// recordParameters returns the parameters of a record, which are its properties. Those of a class are not.
func recordParameters(list node) []node {
	if !list.Parent().Is("record_declaration") {
		return nil
	}
	return list.Children("parameter")
}

func nameDestructor(e *element, _ node) {
	e.name = "~" + e.name
}

// operatorRule names an operator after the sign or the type in one of its fields.
func operatorRule(field string) nodeRule {
	rename := func(e *element, operator node) { e.name = operatorName(operator.Field(field).Text()) }
	return nodeRule{kind: kindMethod, names: ofType("operator"), adjust: rename}
}
