package python

import (
	"cmp"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-python/bindings/go"

	"github.com/vidx/vidx/internal/code/element"
)

func parser() *element.GrammarParser {
	return &element.GrammarParser{
		Grammar: grammar.Language,
		Facts:   factRules,
		Prepare: withoutDeepBlocks,
		Elements: map[string]element.NodeRule{
			"function_definition":     {Kind: element.Function},
			"class_definition":        {Kind: "class", Assigned: assignedFields},
			"assignment":              {Kind: element.Variable, ValueField: "right", Names: targetsOrLeft},
			"import_statement":        {Kind: element.Import},
			"import_from_statement":   {Kind: element.Import},
			"future_import_statement": {Kind: element.Import},
		},
		Minor: map[string]element.NodeRule{
			"assignment":           {Kind: element.Variable, Names: targets},
			"type_alias_statement": {Kind: element.Type, Names: element.InField("left")},
		},
		Containers: []string{
			"block", "expression_statement", "assignment", "if_statement", "elif_clause", "else_clause",
			"try_statement", "except_clause", "finally_clause", "with_statement", "decorated_definition",
		},
		InnerSigns:  []string{"def ", "class "},
		Annotations: []string{"decorator"},
		NameFields:  []string{"left"},
	}
}

// targets returns the variables that an assignment binds. There is none in "a.b = 1" or "a[0] = 1".
func targets(assignment node) []node {
	parts := map[string]string{
		"pattern_list": element.EveryChild, "tuple_pattern": element.EveryChild, "list_pattern": element.EveryChild,
		"list_splat_pattern": element.EveryChild,
	}
	return element.NamesInPattern(assignment.Field("left"), []string{"identifier"}, parts)
}

// targetsOrLeft names a long assignment, even one that binds no variable.
func targetsOrLeft(assignment node) []node {
	targets := targets(assignment)
	if len(targets) == 0 {
		return assignment.Fields("left")
	}
	return targets
}

// assignedFields returns the names that a class's __init__ assigns to its receiver.
func assignedFields(class node) []node {
	for _, method := range class.Field("body").Children("function_definition", "decorated_definition") {
		method = cmp.Or(method.Field("definition"), method)
		if method.Field("name").Text() == "__init__" {
			receiver := parameterParts(method.Field("parameters").First()).Pattern.Text()
			return element.AssignedTo(receiver, method.Field("body"), "attribute")
		}
	}
	return nil
}

// withoutDeepBlocks blanks the lines that come with yet another indentation, once a file has hundreds. Python allows
// 100 levels, and the grammar aborts the whole process from 384 on.
func withoutDeepBlocks(text string) string {
	const mostIndentations = 350
	mask := element.Mask(text)
	isSeen := map[string]bool{}
	start := 0
	for line := range strings.Lines(text) {
		indentation := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if len(isSeen) < mostIndentations {
			isSeen[indentation] = true
		}
		if !isSeen[indentation] {
			mask.Blank(start, start+len(line))
		}
		start += len(line)
	}
	return string(mask)
}
