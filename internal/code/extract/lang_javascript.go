package extract

// This file reads the code and the declarations of JavaScript and TypeScript. Their imports and exports are in
// lang_javascript_modules.go, and the types of TypeScript in lang_typescript.go.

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

func jsParameter(n node) parameter {
	p := parameter{pattern: n}
	switch n.Type() {
	case "required_parameter", "optional_parameter":
		p = parameter{pattern: n.Field("pattern"), declaredType: n.Field("type"), initial: n.Field("value")}
		p.isOptional = n.Is("optional_parameter")
	case "assignment_pattern":
		p = parameter{pattern: n.Field("left"), initial: n.Field("right")}
	}
	if p.pattern.Is("this") {
		return parameter{}
	}
	p.isVariadic = p.pattern.Is("rest_pattern")
	if p.isVariadic && p.declaredType.First().Is("array_type") {
		p.declaredType = p.declaredType.First().First()
	}
	return p
}

func isJSFunction(n node) bool {
	return n.Is("arrow_function", "function_expression", "generator_function")
}

func jsFunction(r *treeReader, n node) expr {
	f := r.functionParts(n)
	switch {
	case isJSFunction(n):
		f.name = r.nameless(n) // Its own name is known only inside it.
	case n.Is("call_signature"):
		f.name.text = facts.CallName
	case n.Field("name").Exists():
		f.name = r.jsKey(n.Field("name"))
	}
	return r.ref(r.jsFunctionNamed(n, f.name))
}

// jsFunctionNamed reads a function under the name that it is declared by or assigned to.
func (r *treeReader) jsFunctionNamed(n node, name word) declID {
	f := r.functionParts(n)
	f.name = name
	f.parameters = append(f.parameters, n.Fields("parameter")...)
	isMember := r.inType()
	switch {
	case isMember && name.text == "constructor":
		f.kind = facts.KindConstructor
	case n.Child("get", "set").Exists():
		f.flags = facts.Getter
	}
	owner := r.parent
	f.start = func() {
		if ownName := n.Field("name"); isJSFunction(n) && ownName.Exists() {
			r.locals.declare(ownName.Text(), r.ref(r.parent), true)
		}
		switch {
		case n.Is("arrow_function"):
		case isMember:
			r.locals.declare("this", r.self(owner), true)
		default:
			r.locals.declare("this", unknown, true)
		}
		r.jsParameterExtras(owner, f.parameters)
	}
	return r.function(f)
}

// jsParameterExtras reads the decorators of parameters, and declares the properties among those of a constructor.
func (r *treeReader) jsParameterExtras(owner declID, parameters []node) {
	for _, p := range parameters {
		r.values(p.Fields("decorator"))
		if p.Child("accessibility_modifier", "readonly").Exists() {
			name := r.word(p.Field("pattern"))
			value, _ := r.locals.find(name.text)
			r.declareIn(owner, facts.KindVariable, name, value)
		}
	}
}

// jsKey returns the name of a member, which may be quoted or computed.
func (r *treeReader) jsKey(key node) word {
	switch key.Type() {
	case "string":
		return r.word(key.First())
	case "computed_property_name":
		readChildren(r, key)
		return r.nameless(key)
	default:
		return r.word(key)
	}
}

// jsDeclare declares a name for a value. A function or a class takes the name as its own.
func (r *treeReader) jsDeclare(name word, declaredType, value node) {
	declared := r.ofType(declaredType)
	switch {
	case isJSFunction(value):
		r.expected = declared
		r.jsFunctionNamed(value, name)
	case value.Is("class"):
		r.jsClassNamed(value, name)
	case isJSImport(value):
		r.importAs(name, r.reading(value))
	case declaredType.Exists():
		r.value(value)
		r.variable(name, declared, true)
	case value.Exists():
		r.variable(name, r.value(value), false)
	case r.inFunction():
		r.variable(name, r.nothing(), false)
	default:
		r.variable(name, unknown, false)
	}
}

func jsDeclarator(r *treeReader, n node) expr {
	pattern, value := n.Field("name"), n.Field("value")
	switch {
	case pattern.Is("identifier"):
		r.jsDeclare(r.word(pattern), n.Field("type"), value)
		if r.isUsedEarlier(pattern.Text()) || isVarInBlock(n.Parent()) {
			r.hoist(r.word(pattern))
		}
	case isJSImport(value):
		alias := func(name word, imported expr) { r.declare(facts.KindAlias, name, imported) }
		r.importing(func() expr {
			r.bind(pattern, r.value(value), alias)
			return unknown
		})
	default:
		r.declareVariables(pattern, n.Field("type"), value)
	}
	return unknown
}

// isVarInBlock reports whether a declaration is a "var" that is not right in the body of its function.
func isVarInBlock(declaration node) bool {
	isInBody := declaration.Parent().Parent().Field("parameters").Exists()
	return declaration.Is("variable_declaration") && !isInBody
}

func jsField(r *treeReader, n node) expr {
	r.values(n.Fields("decorator"))
	name := n.Field("name")
	if !name.Exists() {
		name = n.Field("property")
	}
	r.jsDeclare(r.jsKey(name), n.Field("type"), n.Field("value"))
	return unknown
}

// jsObject reads the literal of an object as a type of its own. What is spread into it counts as a base.
func jsObject(r *treeReader, n node) expr {
	var bases []expr
	id := r.class(class{kind: facts.KindType, name: r.nameless(n), body: func(declID) {
		for _, part := range partsOf(n) {
			if part.Is("spread_element") {
				bases = append(bases, lastValue(r, part))
			} else {
				r.value(part)
			}
		}
	}})
	r.decl(id).Bases = r.list(bases)
	r.decl(id).Flags |= facts.Literal
	return r.instance(r.ref(id))
}

func jsPair(r *treeReader, n node) expr {
	name, value := r.jsKey(n.Field("key")), n.Field("value")
	switch {
	case value.Is("identifier"):
		r.declare(facts.KindAlias, name, r.value(value))
	case value.Is("string", "number", "true", "false", "null"): // Tables of data are large, and lead nowhere.
	default:
		r.jsDeclare(name, nil, value)
	}
	return unknown
}

func jsShorthand(r *treeReader, n node) expr {
	r.declare(facts.KindAlias, r.word(n), readName(r, n))
	return unknown
}

func jsClass(r *treeReader, n node) expr {
	return r.ref(r.jsClassNamed(n, r.declaredName(n)))
}

func (r *treeReader) jsClassNamed(n node, name word) declID {
	r.values(n.Fields("decorator"))
	return r.class(class{
		kind: facts.KindType, name: name, typeParameters: n.Field("type_parameters"),
		bases: func() []expr { return r.jsHeritage(n.Child("class_heritage")) },
		body:  r.withThis(n.Field("body")),
	})
}

func (r *treeReader) jsHeritage(heritage node) []expr {
	var bases []expr
	for _, clause := range partsOf(heritage) {
		switch clause.Type() {
		case "implements_clause":
			bases = append(bases, r.ofTypes(partsOf(clause))...)
		case "extends_clause":
			base := r.typeNamed(r.reading(clause.Field("value")))
			bases = append(bases, r.generic(base, r.ofTypes(partsOf(clause.Field("type_arguments")))...))
		default:
			bases = append(bases, r.typeNamed(r.reading(clause)))
		}
	}
	return bases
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
