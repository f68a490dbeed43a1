package csharp

import (
	grammar "github.com/tree-sitter/tree-sitter-c-sharp/bindings/go"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/tokens"
)

func parser() *element.GrammarParser {
	syntax := tokens.Syntax{Directives: []string{"#"}, Raw: tokens.RawCSharp}
	return &element.GrammarParser{
		Grammar: grammar.Language,
		Facts:   factRules,
		Prepare: func(text string) string { return element.WithoutConditionals(text, syntax) },
		Elements: map[string]element.NodeRule{
			"method_declaration":                {Kind: element.Method},
			"local_function_statement":          {Kind: element.Function},
			"constructor_declaration":           {Kind: element.Method},
			"destructor_declaration":            {Kind: element.Method, Adjust: nameDestructor},
			"operator_declaration":              operatorRule("operator"),
			"conversion_operator_declaration":   operatorRule("type"),
			"property_declaration":              {Kind: element.Property},
			"indexer_declaration":               {Kind: element.Property, Names: element.OfType("this")},
			"event_declaration":                 {Kind: "event"},
			"class_declaration":                 {Kind: "class"},
			"interface_declaration":             {Kind: "interface"},
			"struct_declaration":                {Kind: "struct"},
			"record_declaration":                {Kind: "record"},
			"enum_declaration":                  {Kind: "enum"},
			"delegate_declaration":              {Kind: element.Type},
			"namespace_declaration":             {Kind: element.Namespace},
			"file_scoped_namespace_declaration": {Kind: element.Namespace},
			"using_directive":                   {Kind: element.Import},
		},
		Minor: map[string]element.NodeRule{
			"field_declaration":       {Kind: element.Field, Names: variableNames},
			"event_field_declaration": {Kind: "event", Names: variableNames},
			"enum_member_declaration": {Kind: element.Const},
			"parameter_list":          {Kind: element.Property, Names: recordParameters, Adjust: element.OnlyItsLine},
		},
		InnerSigns:   []string{"{", "=>"},
		Containers:   []string{"declaration_list", "enum_member_declaration_list", "global_statement"},
		NameWrappers: map[string]string{"parameter": "name"},
	}
}

func variableNames(field node) []node {
	return field.Child("variable_declaration").Children("variable_declarator")
}

// recordParameters returns the parameters of a record, which are its properties. Those of a class are not.
func recordParameters(list node) []node {
	if !list.Parent().Is("record_declaration") {
		return nil
	}
	return list.Children("parameter")
}

func nameDestructor(e *element.Element, _ node) {
	e.Name = "~" + e.Name
}

// operatorRule names an operator after the sign or the type in one of its fields.
func operatorRule(field string) element.NodeRule {
	rename := func(e *element.Element, operator node) { e.Name = element.OperatorName(operator.Field(field).Text()) }
	return element.NodeRule{Kind: element.Method, Names: element.OfType("operator"), Adjust: rename}
}
