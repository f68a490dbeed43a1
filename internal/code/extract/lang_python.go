package extract

// This file has the rules of Python, and reads its code. Declarations and types are in lang_python_items.go.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// Python returns the rules of Python.
func Python() *Rules {
	return &Rules{
		values: pythonValues(),
		types: table(map[string]readFunc{
			"identifier attribute":          readTypeName,
			"type parenthesized_expression": lastType,
			"union_type binary_operator":    anyType,
			"generic_type subscript":        pythonGenericType,
			"member_type":                   readMemberType,
			"string":                        pythonQuotedType,
			"list":                          readTupleType,
			"none":                          readNothing,
			"call":                          readAsValue,
		}),
		patterns: table(map[string]bindFunc{
			"identifier": bindName,
			"attribute":  pythonBindAttribute,
			"pattern_list tuple_pattern list_pattern tuple list": bindParts,
			"as_pattern_target parenthesized_expression":         bindThrough,
			"list_splat_pattern dictionary_splat_pattern":        bindUnknown,
		}),
		parameter:          pythonParameter,
		typeParameter:      pythonTypeParameter,
		lambdas:            []string{"lambda"},
		spreads:            []string{"list_splat", "dictionary_splat"},
		assignmentDeclares: true,
	}
}

func pythonValues() map[string]readFunc {
	return table(map[string]readFunc{
		"identifier":                       readName,
		"attribute":                        memberAccess("object", "attribute"),
		"call":                             pythonCall,
		"subscript":                        pythonSubscript,
		"keyword_argument":                 field("value"),
		"await":                            readUnwrapped,
		"parenthesized_expression":         lastValue,
		"conditional_expression":           pythonConditional,
		"boolean_operator":                 anyValue,
		"none":                             readNothing,
		"string concatenated_string":       literal("str"),
		"dictionary":                       literal(facts.Map),
		"list set":                         readList,
		"tuple expression_list":            readTuple,
		"lambda":                           readLambda,
		"assignment":                       pythonAssignment,
		"named_expression":                 pythonWalrus,
		"as_pattern":                       pythonAs,
		"except_clause":                    pythonExcept,
		"for_statement":                    pythonFor,
		"block case_clause":                readScope,
		"return_statement":                 readReturn,
		"yield":                            pythonYield,
		"dotted_name":                      pythonDottedName,
		"function_definition":              pythonFunction,
		"class_definition":                 pythonClass,
		"decorator":                        readDecorator,
		"type_alias_statement":             pythonTypeAlias,
		"import_statement":                 pythonImport,
		"import_from_statement":            pythonImportFrom,
		"global_statement":                 skip,
		"nonlocal_statement":               skip,
		"list_comprehension":               pythonComprehension,
		"set_comprehension":                pythonComprehension,
		"generator_expression":             pythonComprehension,
		"dictionary_comprehension":         pythonComprehension,
		"future_import_statement ellipsis": skip,
	})
}

func pythonCall(r *treeReader, n node) expr {
	callee := n.Field("function")
	list := n.Field("arguments")
	passed := partsOf(list)
	if list.Is("generator_expression") {
		passed = []node{list}
	}
	switch {
	case callee.Is("identifier") && callee.Text() == "super" && r.enclosingType() != 0:
		r.values(passed)
		return r.super(r.enclosingType())
	case len(passed) == 2 && lastName(callee.Text()) == "cast":
		r.calledUnseen(facts.OpCall, r.reading(callee))
		r.value(passed[1])
		return r.ofType(passed[0])
	default:
		return r.called(facts.OpCall, r.reading(callee), passed)
	}
}

// lastName returns "cast" for "typing.cast".
func lastName(dotted string) string {
	return dotted[strings.LastIndexByte(dotted, '.')+1:]
}

func pythonSubscript(r *treeReader, n node) expr {
	if n.Field("subscript").Is("slice") {
		return at(r.values(partsOf(n)), 0)
	}
	return indexing(r, n)
}

// pythonConditional reads "a if condition else b".
func pythonConditional(r *treeReader, n node) expr {
	values := r.values(partsOf(n))
	return r.either(at(values, 0), at(values, 2))
}

// pythonDottedName reads a name in a pattern of "match".
func pythonDottedName(r *treeReader, n node) expr {
	value := r.value(n.First())
	for _, part := range partsOf(n)[min(1, len(partsOf(n))):] {
		value = r.useMember(value, r.word(part))
	}
	return value
}

// pythonAssign binds a name, which starts a variable if there is none.
func (r *treeReader) pythonAssign(name word, value expr) {
	if r.inFunction() {
		r.locals.assign(name.text, value)
	} else {
		r.variable(name, value, false)
	}
}

func pythonAssignment(r *treeReader, n node) expr {
	value := r.value(n.Field("right"))
	if declared := r.ofType(n.Field("type")); declared != unknown && !isTypeAliasMark(n.Field("type")) {
		value = declared
	}
	r.bind(n.Field("left"), value, r.pythonAssign)
	return value
}

func isTypeAliasMark(annotation node) bool {
	name := lastName(annotation.Text())
	return name == "TypeAlias" || name == "Final"
}

func pythonBindAttribute(r *treeReader, pattern node, value expr, _ func(word, expr)) {
	receiver := r.value(pattern.Field("object"))
	name := r.word(pattern.Field("attribute"))
	r.useMember(receiver, name)
	r.assignField(receiver, name, value)
}

func pythonWalrus(r *treeReader, n node) expr {
	value := r.value(n.Field("value"))
	r.bind(n.Field("name"), value, r.pythonAssign)
	return value
}

// pythonAs reads "value as name", in a "with" or an "except".
func pythonAs(r *treeReader, n node) expr {
	subject := r.value(n.First())
	value := r.instance(subject)
	if n.Parent().Is("with_item") {
		value = r.call(facts.OpCall, r.member(subject, "__enter__"), arguments{})
	}
	r.bind(n.Field("alias"), value, r.pythonAssign)
	return unknown
}

func pythonExcept(r *treeReader, n node) expr {
	caught := r.either(r.values(n.Fields("value"))...)
	r.bind(n.Field("alias"), r.instance(caught), r.pythonAssign)
	return r.value(n.Child("block"))
}

func pythonFor(r *treeReader, n node) expr {
	r.bind(n.Field("left"), r.apply(facts.OpItem, r.value(n.Field("right"))), r.pythonAssign)
	r.value(n.Field("body"))
	return r.value(n.Field("alternative"))
}

// pythonComprehension reads the loops first, because they declare the variables of what stands before them.
func pythonComprehension(r *treeReader, n node) expr {
	var item expr
	r.scoped(func() {
		for _, clause := range n.Children("for_in_clause", "if_clause") {
			if clause.Is("if_clause") {
				r.value(clause)
				continue
			}
			over := r.either(r.values(clause.Fields("right"))...)
			r.bind(clause.Field("left"), r.apply(facts.OpItem, over), r.declareLocal)
		}
		item = r.value(n.Field("body"))
	})
	if n.Is("dictionary_comprehension") {
		return r.builtin(facts.Map)
	}
	return r.builtin(facts.List, item)
}

func pythonYield(r *treeReader, n node) expr {
	r.returned = append(r.returned, r.builtin("Generator", lastValue(r, n)))
	return unknown
}
