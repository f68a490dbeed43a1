package chunk

import (
	"maps"
	"strings"
	"sync"

	c "github.com/tree-sitter/tree-sitter-c/bindings/go"
	cpp "github.com/tree-sitter/tree-sitter-cpp/bindings/go"

	"github.com/vidx/vidx/internal/code/extract"
)

// cLanguages returns C and C++.
func cLanguages() []language {
	cppSyntax := newLazyRegexp(`(?m)^(namespace [\w:]*\s*\{|template ?<|class \w+(?:[^;\n]*$|.*\{))`)
	return []language{
		{
			name:       "c",
			extensions: []string{".c", ".h"},
			parser:     cParser(),
		},
		{
			name:             "cpp",
			aliases:          []string{"c++"},
			extensions:       []string{".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".ipp", ".cu"},
			sharedExtensions: map[string]lazyRegexp{".h": cppSyntax},
			parser:           cppParser(),
		},
	}
}

func cParser() *grammarParser {
	return &grammarParser{
		grammar:    c.Language,
		prepare:    withoutPreprocessor,
		tokenFacts: sync.OnceValue(extract.C),
		elements: map[string]nodeRule{
			"function_definition":  {kind: kindFunction, adjust: nameAfterArguments},
			"struct_specifier":     {kind: "struct", when: hasBody, adjust: markInTypedef},
			"union_specifier":      {kind: kindType, when: hasBody, adjust: markInTypedef},
			"enum_specifier":       {kind: kindType, when: hasBody, adjust: markInTypedef},
			"type_definition":      {kind: kindType, names: inField("declarator")},
			"preproc_function_def": {kind: "macro"},
			"preproc_include":      {kind: kindImport},
		},
		minor: map[string]nodeRule{
			"declaration":       {kind: kindVariable, names: inField("declarator"), adjust: markPrototype},
			"field_declaration": {kind: kindField, names: inField("declarator"), adjust: markPrototype},
			"enumerator":        {kind: kindConst},
			"preproc_def":       {kind: "macro"},
		},
		containers: []string{
			"declaration", "field_declaration", "declaration_list", "field_declaration_list", "enumerator_list",
			"linkage_specification",
		},
		nameFields:   []string{"declarator"},
		nameWrappers: map[string]string{"parenthesized_declarator": firstChild, "attributed_declarator": firstChild},
	}
}

// cppParser returns the parser of C with what C++ adds.
func cppParser() *grammarParser {
	p := cParser()
	p.grammar = cpp.Language
	p.tokenFacts = sync.OnceValue(extract.CPlusPlus)
	maps.Copy(p.elements, map[string]nodeRule{
		"class_specifier":      {kind: "class", when: hasBody},
		"namespace_definition": {kind: kindNamespace},
		"alias_declaration":    {kind: kindType},
		"concept_definition":   {kind: kindType},
	})
	p.annotations = []string{"template_parameter_list"}
	p.containers = append(p.containers, "template_declaration", "friend_declaration")
	p.nameWrappers["reference_declarator"] = firstChild
	p.splitName = splitCppName
	return p
}

// markInTypedef keeps "typedef struct pool_s {…} pool_t" from giving the struct the symbol pool_t.pool_s.
func markInTypedef(e *element, specifier node) {
	e.isGuest = e.name != "" && specifier.Parent().Is("type_definition")
}

// markPrototype tells "int *open(void);" from "int (*open)(void);", which is a variable.
func markPrototype(e *element, declaration node) {
	declarator := declaration.Field("declarator")
	for declarator.Is("pointer_declarator", "reference_declarator") {
		declarator = declarator.Child("function_declarator", "pointer_declarator", "reference_declarator")
	}
	isFunction := declarator.Is("function_declarator", "operator_cast")
	if isFunction && !declarator.Field("declarator").Is("parenthesized_declarator") {
		e.kind = kindPrototype
	}
}

// splitCppName is splitOwner for a language in which "Cart::operator<" and "operator std::string() const" are names.
func splitCppName(qualified string) (owner, name string) {
	found := cppOperator().FindStringSubmatch(qualified)
	if found == nil {
		return splitOwner(qualified)
	}
	operator := found[2]
	if !strings.HasPrefix(operator, "(") {
		operator, _, _ = strings.Cut(operator, "(")
	}
	owner, _ = splitOwner(found[1] + "operator")
	return owner, operatorName(operator)
}

//nolint:gochecknoglobals // It never changes, and is compiled on first use.
var cppOperator = newLazyRegexp(`(?s)^(.*?::\s*)??operator\b\s*(.+)`)
