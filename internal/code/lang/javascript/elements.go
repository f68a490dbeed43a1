package javascript

import (
	"maps"
	"slices"
	"strings"

	jsgrammar "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	tsgrammar "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/syntax"
)

// JavaScript returns the parser of JavaScript, with JSX.
func JavaScript() *element.GrammarParser {
	return &element.GrammarParser{
		Grammar: jsgrammar.Language,
		Facts:   factRules,
		Elements: map[string]element.NodeRule{
			"function_declaration":           {Kind: element.Function},
			"generator_function_declaration": {Kind: element.Function},
			"method_definition":              {Kind: element.Method},
			"class_declaration":              {Kind: "class", Assigned: assignedFields},
			"import_statement":               {Kind: element.Import},

			"variable_declarator": {
				Kind: element.Variable, ValueField: "value", EveryValue: true, Names: boundNames, Adjust: markRequire,
			},
			"assignment_expression": {Kind: element.Variable, ValueField: "right", Adjust: nameWholeExport},
			"pair":                  {ValueField: "value", When: isMultiline},
			"field_definition":      {ValueField: "value"},
		},
		Minor: map[string]element.NodeRule{
			"field_definition":      {Kind: element.Property},
			"assignment_expression": {Kind: element.Variable, When: assignsExport},
			"pair":                  {Kind: element.Function, When: holdsFunction},
		},
		Inner:      innerRules(),
		InnerSigns: []string{"{", "=>", " = "},
		Containers: []string{
			"export_statement", "lexical_declaration", "variable_declaration", "expression_statement",
			"assignment_expression", "class_body", "class", "object",
		},
		ValueKinds: map[string]string{
			"class":               "class",
			"arrow_function":      element.Function,
			"function_expression": element.Function,
			"generator_function":  element.Function,
		},
		Annotations: []string{"decorator"},
		NameFields:  []string{"left", "key", "property"},
	}
}

// withTypes returns the parser of JavaScript with what TypeScript adds.
func withTypes(grammar syntax.Grammar) *element.GrammarParser {
	p := JavaScript()
	p.Grammar = grammar
	delete(p.Elements, "field_definition") // This grammar calls it public_field_definition.
	delete(p.Minor, "field_definition")
	maps.Copy(p.Elements, map[string]element.NodeRule{
		"method_definition":          {Kind: element.Method, Properties: parameterProperties},
		"public_field_definition":    {ValueField: "value"},
		"abstract_class_declaration": {Kind: "class"},
		"interface_declaration":      {Kind: "interface"},
		"type_alias_declaration":     {Kind: element.Type},
		"enum_declaration":           {Kind: "enum"},
		"internal_module":            {Kind: element.Namespace},
		"module":                     {Kind: element.Module},
		"function_signature":         {Kind: element.Function},
	})
	maps.Copy(p.Minor, map[string]element.NodeRule{
		"public_field_definition":   {Kind: element.Property},
		"property_signature":        {Kind: element.Property},
		"method_signature":          {Kind: element.Method},
		"abstract_method_signature": {Kind: element.Method},
		"enum_assignment":           {Kind: element.Const},
		"enum_body":                 {Kind: element.Const, Names: element.InField("name"), Adjust: element.OnlyItsLine},
	})
	maps.Copy(p.Inner, map[string]element.NodeRule{
		"property_signature": {Kind: element.Property},
		"method_signature":   {Kind: element.Method},
	})
	p.Containers = append(p.Containers, "ambient_declaration", "statement_block", "interface_body", "enum_body",
		"object_type", "intersection_type")
	p.NameFields = append(p.NameFields, "pattern")
	return p
}

// TSX returns the parser of TypeScript with JSX.
func TSX() *element.GrammarParser {
	return withTypes(tsgrammar.LanguageTSX)
}

// TypeScript returns the parser of TypeScript without JSX.
func TypeScript() *element.GrammarParser {
	p := withTypes(tsgrammar.LanguageTypescript)
	p.Prepare = withSeparatedSignatures
	return p
}

// withSeparatedSignatures puts a semicolon before each call signature that starts with type parameters, if the member
// before it has none. The grammar would take them for that member's type arguments, and lose the rest of the file.
func withSeparatedSignatures(text string) string {
	separated := element.Mask(text)
	offset := 0
	isAfterMember := false
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(line)
		afterAngle, startsWithAngle := strings.CutPrefix(code, "<")
		isSignature := startsWithAngle && !element.StartsWithAny(afterAngle, " <=") // Otherwise the "<" is an operator.
		if isSignature && isAfterMember && element.StartsWithAny(line, " \t") {
			separated[offset] = ';'
		}
		if code != "" && !element.StartsWithAny(code, "/*") {
			isAfterMember = !element.EndsWithAny(code, "{([,;=:?|&<") && !strings.HasSuffix(code, "=>")
		}
		offset += len(line)
	}
	return string(separated)
}

// boundNames returns the variables of a declarator, which may take an object or an array apart.
func boundNames(declarator node) []node {
	parts := map[string]string{
		"object_pattern": element.EveryChild, "array_pattern": element.EveryChild, "rest_pattern": element.EveryChild,
		"pair_pattern": "value", "assignment_pattern": "left", "object_assignment_pattern": "left",
	}
	nameTypes := []string{"identifier", "shorthand_property_identifier_pattern"}
	return element.NamesInPattern(declarator.Field("name"), nameTypes, parts)
}

// markRequire makes an import of "const fs = require('fs')" and of "const join = require('path').join".
func markRequire(e *element.Element, declarator node) {
	value := declarator.Field("value")
	if value.Is("member_expression") {
		value = value.Field("object")
	}
	if value.Field("function").Text() == "require" {
		e.Kind = element.Import
		e.Name = ""
	}
}

func assignsExport(assignment node) bool {
	object := assignment.Field("left").Field("object").Text()
	return object == "exports" || object == "module.exports"
}

func holdsFunction(pair node) bool {
	return pair.Field("value").Is("arrow_function", "function_expression", "generator_function")
}

// parameterProperties returns the parameters that are declared like "private size: number".
func parameterProperties(method node) []node {
	if method.Field("name").Text() != "constructor" {
		return nil
	}
	isPlain := func(parameter node) bool { return !parameter.Child("accessibility_modifier", "readonly").Exists() }
	return slices.DeleteFunc(method.Field("parameters").Children(), isPlain)
}

func isMultiline(n node) bool {
	return strings.Contains(strings.TrimSpace(n.Text()), "\n")
}
