package chunk

import (
	"maps"
	"slices"
	"strings"
	"sync"

	javascript "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/syntax"
)

// javascriptLanguages returns JavaScript, TypeScript and TSX.
func javascriptLanguages() []language {
	return []language{
		{
			name:         "javascript",
			extensions:   []string{".js", ".jsx", ".mjs", ".cjs"},
			interpreters: []string{"node"},
			parser:       javascriptParser(),
		},
		{
			name:         "typescript",
			extensions:   []string{".ts", ".mts", ".cts"},
			interpreters: []string{"deno", "bun"},
			parser:       plainTypescriptParser(),
		},
		{
			name:       "tsx",
			aliases:    []string{"typescript", "ts"}, // A user who asks for TypeScript means these files too.
			extensions: []string{".tsx"},
			parser:     typescriptParser(typescript.LanguageTSX),
		},
	}
}

func javascriptParser() *grammarParser {
	return &grammarParser{
		grammar: javascript.Language,
		facts:   sync.OnceValue(extract.JavaScript),
		elements: map[string]nodeRule{
			"function_declaration":           {kind: kindFunction},
			"generator_function_declaration": {kind: kindFunction},
			"method_definition":              {kind: kindMethod},
			"class_declaration":              {kind: "class"},
			"import_statement":               {kind: kindImport},

			"variable_declarator": {
				kind: kindVariable, valueField: "value", everyValue: true, names: boundNames, adjust: markRequire,
			},
			"assignment_expression": {kind: kindVariable, valueField: "right"},
			"pair":                  {valueField: "value", when: isMultiline},
			"field_definition":      {valueField: "value"},
		},
		minor: map[string]nodeRule{
			"field_definition":      {kind: kindProperty},
			"assignment_expression": {kind: kindVariable, when: assignsExport},
			"pair":                  {kind: kindFunction, when: holdsFunction},
		},
		containers: []string{
			"export_statement", "lexical_declaration", "variable_declaration", "expression_statement",
			"assignment_expression", "class_body", "class", "object",
		},
		valueKinds: map[string]string{
			"class":               "class",
			"arrow_function":      kindFunction,
			"function_expression": kindFunction,
			"generator_function":  kindFunction,
		},
		annotations: []string{"decorator"},
		nameFields:  []string{"left", "key", "property"},
	}
}

// typescriptParser returns the parser of JavaScript with what TypeScript adds.
func typescriptParser(grammar syntax.Grammar) *grammarParser {
	p := javascriptParser()
	p.grammar = grammar
	delete(p.elements, "field_definition") // This grammar calls it public_field_definition.
	delete(p.minor, "field_definition")
	maps.Copy(p.elements, map[string]nodeRule{
		"method_definition":          {kind: kindMethod, properties: parameterProperties},
		"public_field_definition":    {valueField: "value"},
		"abstract_class_declaration": {kind: "class"},
		"interface_declaration":      {kind: "interface"},
		"type_alias_declaration":     {kind: kindType},
		"enum_declaration":           {kind: "enum"},
		"internal_module":            {kind: kindNamespace},
		"module":                     {kind: kindModule},
		"function_signature":         {kind: kindFunction},
	})
	maps.Copy(p.minor, map[string]nodeRule{
		"public_field_definition":   {kind: kindProperty},
		"property_signature":        {kind: kindProperty},
		"method_signature":          {kind: kindMethod},
		"abstract_method_signature": {kind: kindMethod},
		"enum_assignment":           {kind: kindConst},
		"enum_body":                 {kind: kindConst, names: inField("name"), adjust: onlyItsLine},
	})
	p.containers = append(p.containers, "ambient_declaration", "statement_block", "interface_body", "enum_body",
		"object_type", "intersection_type")
	p.nameFields = append(p.nameFields, "pattern")
	return p
}

// plainTypescriptParser returns the parser of TypeScript without JSX.
func plainTypescriptParser() *grammarParser {
	p := typescriptParser(typescript.LanguageTypescript)
	p.prepare = withSeparatedSignatures
	return p
}

// withSeparatedSignatures puts a semicolon before each call signature that starts with type parameters, if the member
// before it has none. The grammar would take them for that member's type arguments, and lose the rest of the file.
func withSeparatedSignatures(text string) string {
	separated := mask(text)
	offset := 0
	isAfterMember := false
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(line)
		afterAngle, startsWithAngle := strings.CutPrefix(code, "<")
		isSignature := startsWithAngle && !startsWithAny(afterAngle, " <=") // Otherwise the "<" is an operator.
		if isSignature && isAfterMember && startsWithAny(line, " \t") {
			separated[offset] = ';'
		}
		if code != "" && !startsWithAny(code, "/*") {
			isAfterMember = !endsWithAny(code, "{([,;=:?|&<") && !strings.HasSuffix(code, "=>")
		}
		offset += len(line)
	}
	return string(separated)
}

// boundNames returns the variables of a declarator, which may take an object or an array apart.
func boundNames(declarator node) []node {
	parts := map[string]string{
		"object_pattern": everyChild, "array_pattern": everyChild, "rest_pattern": everyChild,
		"pair_pattern": "value", "assignment_pattern": "left", "object_assignment_pattern": "left",
	}
	nameTypes := []string{"identifier", "shorthand_property_identifier_pattern"}
	return namesInPattern(declarator.Field("name"), nameTypes, parts)
}

// markRequire makes an import of "const fs = require('fs')" and of "const join = require('path').join".
func markRequire(e *element, declarator node) {
	value := declarator.Field("value")
	if value.Is("member_expression") {
		value = value.Field("object")
	}
	if value.Field("function").Text() == "require" {
		e.kind = kindImport
		e.name = ""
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
