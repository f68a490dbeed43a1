package chunk

import (
	"sync"

	python "github.com/tree-sitter/tree-sitter-python/bindings/go"

	"github.com/vidx/vidx/internal/code/extract"
)

func pythonLanguages() []language {
	return []language{{
		name:         "python",
		extensions:   []string{".py", ".pyi", ".pyw"},
		interpreters: []string{"python"},
		parser: &grammarParser{
			grammar: python.Language,
			facts:   sync.OnceValue(extract.Python),
			elements: map[string]nodeRule{
				"function_definition":     {kind: kindFunction},
				"class_definition":        {kind: "class"},
				"assignment":              {kind: kindVariable, valueField: "right", names: pythonTargetsOrLeft},
				"import_statement":        {kind: kindImport},
				"import_from_statement":   {kind: kindImport},
				"future_import_statement": {kind: kindImport},
			},
			minor: map[string]nodeRule{
				"assignment":           {kind: kindVariable, names: pythonTargets},
				"type_alias_statement": {kind: kindType, names: inField("left")},
			},
			containers: []string{
				"block", "expression_statement", "assignment", "if_statement", "elif_clause", "else_clause",
				"try_statement", "except_clause", "finally_clause", "with_statement", "decorated_definition",
			},
			annotations: []string{"decorator"},
			nameFields:  []string{"left"},
		},
	}}
}

// pythonTargets returns the variables that an assignment binds. There is none in "a.b = 1" or "a[0] = 1".
func pythonTargets(assignment node) []node {
	parts := map[string]string{
		"pattern_list": everyChild, "tuple_pattern": everyChild, "list_pattern": everyChild,
		"list_splat_pattern": everyChild,
	}
	return namesInPattern(assignment.Field("left"), []string{"identifier"}, parts)
}

// pythonTargetsOrLeft names a long assignment, even one that binds no variable.
func pythonTargetsOrLeft(assignment node) []node {
	targets := pythonTargets(assignment)
	if len(targets) == 0 {
		return assignment.Fields("left")
	}
	return targets
}
