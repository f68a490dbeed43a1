package extract

// This file has the rules of JavaScript and TypeScript, and reads their code. Declarations are in
// lang_javascript_items.go, imports and exports in lang_javascript_modules.go, and types in lang_typescript.go.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// JavaScript returns the rules of JavaScript and TypeScript, whose grammars agree where they overlap.
func JavaScript() *Rules {
	return &Rules{
		values: javascriptValues(),
		types:  typescriptTypes(),
		patterns: table(map[string]bindFunc{
			"identifier shorthand_property_identifier_pattern": bindName,
			"assignment_pattern object_assignment_pattern":     jsBindDefault,

			"object_pattern": jsBindObject,
			"array_pattern":  bindParts,
			"rest_pattern":   bindThrough,
		}),
		parameter:     jsParameter,
		typeParameter: func(n node) (node, []node) { return n.Field("name"), partsOf(n.Field("constraint")) },
		lambdas:       []string{"arrow_function", "function_expression"},
		spreads:       []string{"spread_element"},
	}
}

func javascriptValues() map[string]readFunc {
	return table(map[string]readFunc{
		"program":                  jsProgram,
		"identifier":               readName,
		"this super":               readLocal,
		"member_expression":        jsMember,
		"nested_identifier":        jsMember,
		"subscript_expression":     jsSubscript,
		"call_expression":          jsCall,
		"new_expression":           jsNew,
		"await_expression":         readUnwrapped,
		"ternary_expression":       readConditional,
		"binary_expression":        jsBinary,
		"as_expression":            jsCast,
		"type_assertion":           jsAssertion,
		"null undefined":           readNothing,
		"string template_string":   literal("string"),
		"regex":                    literal("RegExp"),
		"array":                    readList,
		"object":                   jsObject,
		"pair":                     jsPair,
		"return_statement":         readReturn,
		"variable_declarator":      jsDeclarator,
		"assignment_expression":    jsAssignment,
		"for_in_statement":         jsForIn,
		"catch_clause":             jsCatch,
		"decorator":                readDecorator,
		"import_statement":         jsImport,
		"export_statement":         jsExport,
		"import_alias":             jsImportAlias,
		"type_alias_declaration":   tsTypeAlias,
		"interface_declaration":    tsInterface,
		"enum_declaration":         tsEnum,
		"internal_module module":   tsNamespace,
		"class_static_block":       jsFunction,
		"jsx_closing_element":      skip,
		"instantiation_expression": firstValue,

		"type_annotation type_arguments index_signature":               readAsType,
		"shorthand_property_identifier":                                jsShorthand,
		"parenthesized_expression sequence_expression":                 lastValue,
		"non_null_expression satisfies_expression":                     firstValue,
		"statement_block for_statement switch_body":                    readScope,
		"jsx_opening_element jsx_self_closing_element":                 jsxElement,
		"class class_declaration abstract_class_declaration":           jsClass,
		"field_definition public_field_definition property_signature":  jsField,
		"arrow_function function_expression generator_function":        jsFunction,
		"function_declaration generator_function_declaration":          jsFunction,
		"function_signature call_signature construct_signature":        jsFunction,
		"method_definition method_signature abstract_method_signature": jsFunction,
	})
}

func jsMember(r *treeReader, n node) expr {
	property := n.Field("property")
	if property.Text() == "exports" && n.Field("object").Text() == "module" {
		return r.ref(0)
	}
	if property.Text() == "prototype" {
		return r.typeNamed(r.reading(n.Field("object")))
	}
	return r.useMember(r.value(n.Field("object")), r.word(property))
}

// jsSubscript reads x["name"] as x.name.
func jsSubscript(r *treeReader, n node) expr {
	index := n.Field("index")
	if index.Is("string") && index.First().Exists() {
		return r.useMember(r.value(n.Field("object")), r.word(index.First()))
	}
	return indexing(r, n)
}

func jsCall(r *treeReader, n node) expr {
	callee := n.Field("function")
	list := n.Field("arguments")
	r.ofType(n.Field("type_arguments"))
	if path, isImport := jsImportCall(n); isImport {
		return r.imported(path)
	}
	switch {
	case !list.Is("arguments"): // It is a tagged template.
		r.value(list)
		return r.calledUnseen(facts.OpCall, r.reading(callee))
	case callee.Is("super"):
		return r.called(facts.OpNew, func() expr { return r.useBase(r.nameless(callee)) }, partsOf(list))
	case callee.Is("await_expression"): // This is how the grammar reads "await f<T>()".
		return r.apply(facts.OpUnwrap, r.called(facts.OpCall, r.reading(callee.First()), partsOf(list)))
	}
	switch callee.Field("property").Text() {
	case "call", "apply":
		return jsIndirectCall(r, callee, partsOf(list))
	case "bind":
		r.values(partsOf(list))
		return r.file.Exprs[r.value(callee)].X
	default:
		return r.called(facts.OpCall, func() expr { return jsCallee(r, callee) }, partsOf(list))
	}
}

// jsCallee also records a call of a local variable that was taken out of an object, as by "const {open} = shop".
func jsCallee(r *treeReader, callee node) expr {
	value := r.value(callee)
	taken := r.file.Exprs[value]
	if callee.Is("identifier") && taken.Op == facts.OpMember && r.file.Names[taken.Name] == callee.Text() {
		r.use(r.word(callee), value)
	}
	return value
}

// jsIndirectCall reads "f.call(…)", which calls f unless that is an object with a method of this name.
func jsIndirectCall(r *treeReader, callee node, passed []node) expr {
	var called expr
	result := r.calledUnseen(facts.OpCall, func() expr {
		called = r.value(callee.Field("object"))
		return called
	})
	method := func() expr { return r.useMember(called, r.word(callee.Field("property"))) }
	return r.either(result, r.called(facts.OpCall, method, passed))
}

func jsNew(r *treeReader, n node) expr {
	made := func() expr {
		plain := r.typeNamed(r.reading(n.Field("constructor")))
		return r.generic(plain, r.ofTypes(partsOf(n.Field("type_arguments")))...)
	}
	return r.called(facts.OpNew, made, partsOf(n.Field("arguments")))
}

func jsBinary(r *treeReader, n node) expr {
	if n.Field("operator").Is("||", "??") {
		return anyValue(r, n)
	}
	return readChildren(r, n)
}

// jsCast reads "x as T". In "x as const" there is no type.
func jsCast(r *treeReader, n node) expr {
	value := r.value(partAt(n, 0))
	if !partAt(n, 1).Exists() {
		return value
	}
	return r.ofType(partAt(n, 1))
}

// jsAssertion reads "<T>x".
func jsAssertion(r *treeReader, n node) expr {
	r.value(partAt(n, 1))
	return r.ofType(n.First().First())
}

// jsxElement reads a tag, which calls a component unless it is one of HTML's.
func jsxElement(r *treeReader, n node) expr {
	name := n.Field("name")
	isHTML := name.Is("identifier") && strings.ToLower(name.Text()) == name.Text()
	if name.Exists() && !isHTML {
		r.calledUnseen(facts.OpCall, r.reading(name))
	}
	r.values(n.Fields("attribute"))
	return unknown
}

func jsAssignment(r *treeReader, n node) expr {
	left, right := n.Field("left"), n.Field("right")
	if !left.Is("member_expression") {
		value := r.value(right)
		r.bind(left, value, r.jsAssign)
		return value
	}
	if left.Text() == "module.exports" {
		return r.jsExportValue(facts.WholeExport, right)
	}
	receiver := r.value(left.Field("object"))
	name := r.word(left.Field("property"))
	switch {
	case receiver == r.ref(0):
		return r.jsExportMember(name, right)
	case isJSFunction(right) && !r.inFunction():
		// This is how a method is added without a class, as in "Cart.prototype.add = function () {…}".
		extension := r.declare(facts.KindExtension, r.nameless(n), receiver)
		var method declID
		r.inside(extension, func() { method = r.jsFunctionNamed(right, name) })
		return r.ref(method)
	default:
		value := r.valueAs(right, r.useMember(receiver, name))
		r.assignField(receiver, name, value)
		return value
	}
}

func (r *treeReader) jsAssign(name word, value expr) {
	if _, isLocal := r.locals.find(name.text); isLocal {
		r.locals.assign(name.text, value)
	} else {
		r.useName(name)
	}
}

func jsBindObject(r *treeReader, pattern node, value expr, bind func(word, expr)) {
	for _, part := range partsOf(pattern) {
		switch part.Type() {
		case "pair_pattern":
			r.bind(part.Field("value"), r.useMember(value, r.jsKey(part.Field("key"))), bind)
		case "object_assignment_pattern":
			r.bind(part, r.useMember(value, r.word(part.Field("left"))), bind)
		case "rest_pattern":
			r.bind(part, value, bind)
		default:
			r.bind(part, r.useMember(value, r.word(part)), bind)
		}
	}
}

func jsBindDefault(r *treeReader, pattern node, value expr, bind func(word, expr)) {
	r.bind(pattern.Field("left"), r.either(value, r.value(pattern.Field("right"))), bind)
}

func jsForIn(r *treeReader, n node) expr {
	r.scoped(func() {
		item := r.apply(facts.OpItem, r.value(n.Field("right")))
		if !n.Field("operator").Is("of") {
			item = r.builtin("string")
		}
		r.bind(n.Field("left"), item, r.declareLocal)
		r.value(n.Field("body"))
	})
	return unknown
}

func jsCatch(r *treeReader, n node) expr {
	r.scoped(func() {
		r.bind(n.Field("parameter"), unknown, r.declareLocal)
		r.value(n.Field("body"))
	})
	return unknown
}
