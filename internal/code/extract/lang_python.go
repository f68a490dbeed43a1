package extract

import (
	"slices"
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

func pythonParameter(n node) parameter {
	p := parameter{pattern: n, declaredType: n.Field("type"), initial: n.Field("value")}
	switch n.Type() {
	case "keyword_separator", "positional_separator":
		return parameter{}
	case "default_parameter", "typed_default_parameter":
		p.pattern = n.Field("name")
	case "typed_parameter":
		p.pattern = n.First()
	}
	p.isVariadic = p.pattern.Is("list_splat_pattern", "dictionary_splat_pattern")
	return p
}

func pythonTypeParameter(n node) (name node, bounds []node) {
	constrained := n.Child("constrained_type")
	if !constrained.Exists() {
		return n.Child("identifier"), nil
	}
	return constrained.First().Child("identifier"), []node{partAt(constrained, 1)}
}

// pythonDecorators returns the last names of the decorators of a definition.
func pythonDecorators(definition node) []string {
	var names []string
	for _, decorator := range definition.Parent().Children("decorator") {
		callee, _, _ := strings.Cut(decorator.First().Text(), "(")
		names = append(names, lastName(callee))
	}
	return names
}

func pythonFunction(r *treeReader, n node) expr {
	f := r.functionParts(n)
	decorators := pythonDecorators(n)
	isDecorated := func(names ...string) bool {
		return slices.ContainsFunc(decorators, func(d string) bool { return slices.Contains(names, d) })
	}
	receiverName, receiver := "", r.self(r.parent)
	if r.inType() && !isDecorated("staticmethod") && len(f.parameters) > 0 {
		if first := pythonParameter(f.parameters[0]); !first.isVariadic {
			receiverName = first.pattern.Text()
			f.parameters = f.parameters[1:]
		}
	}
	switch {
	case r.inType() && f.name.text == "__init__":
		f.kind = facts.KindConstructor
	case isDecorated("classmethod") || f.name.text == "__new__":
		receiver = r.ref(r.parent)
	case isDecorated("property", "cached_property", "setter", "deleter"):
		f.flags = facts.Getter
	}
	isFixture := isDecorated("fixture")
	f.start = func() {
		r.locals.declare(receiverName, receiver, true)
		if isFixture || strings.HasPrefix(f.name.text, "test") {
			r.pytestParameters(f.parameters)
		}
	}
	id := r.function(f)
	if isDecorated("overload") {
		r.decl(id).Flags |= facts.Announced
	}
	return unknown
}

// pytestParameters gives each plain parameter of a test what the fixture of that name provides.
func (r *treeReader) pytestParameters(parameters []node) {
	around := r.decl(r.parent).Parent
	for _, p := range parameters {
		if p.Is("identifier") {
			fixture := r.add(facts.Expr{Op: facts.OpFixture, X: r.nameIn(around, p.Text())})
			r.locals.assign(p.Text(), fixture)
		}
	}
}

func pythonClass(r *treeReader, n node) expr {
	// The bases are read outside the class, whose members would otherwise hide their names.
	var bases []expr
	kind := facts.KindType
	for _, base := range partsOf(n.Field("superclasses")) {
		if base.Is("keyword_argument") {
			r.value(base)
			continue
		}
		name, _, _ := strings.Cut(base.Text(), "[")
		switch lastName(name) {
		case "Protocol":
			kind = facts.KindInterface
		case "object", "Generic", "ABC": // They add nothing that could be called.
		default:
			bases = append(bases, r.ofType(base))
		}
	}
	r.class(class{
		kind: kind, name: r.word(n.Field("name")), typeParameters: n.Field("type_parameters"),
		bases: func() []expr { return bases },
		body:  func(declID) { r.value(n.Field("body")) },
	})
	return unknown
}

func pythonTypeAlias(r *treeReader, n node) expr {
	name := n.Field("left").First()
	if name.Is("generic_type") {
		r.typeAlias(name.First(), name.Child("type_parameter"), n.Field("right"))
	} else {
		r.typeAlias(name, nil, n.Field("right"))
	}
	return unknown
}

func pythonGenericType(r *treeReader, n node) expr {
	typeArguments := n.Fields("subscript")
	if n.Is("generic_type") {
		typeArguments = partsOf(n.Child("type_parameter"))
	}
	name := lastName(n.First().Text())
	if name == "Literal" {
		return unknown
	}
	base := r.ofType(n.First())
	values := r.ofTypes(typeArguments)
	switch name {
	case "Optional", "Union":
		return r.either(values...)
	case "ClassVar", "Final", "Annotated":
		return at(values, 0)
	case "type", "Type":
		return r.file.Named(at(values, 0))
	default:
		return r.generic(base, values...)
	}
}

// pythonQuotedType reads a type that is written as a string.
func pythonQuotedType(r *treeReader, n node) expr {
	return r.reparse(n.Child("string_content"), "\n", r.ofType)
}

func pythonImport(r *treeReader, n node) expr {
	for _, imported := range n.Fields("name") {
		if imported.Is("aliased_import") {
			r.declare(facts.KindAlias, r.word(imported.Field("alias")), r.imported(imported.Field("name").Text()))
		} else {
			r.declare(facts.KindAlias, r.word(imported.First()), r.imported(imported.First().Text()))
		}
	}
	return unknown
}

func pythonImportFrom(r *treeReader, n node) expr {
	module := r.imported(n.Field("module_name").Text())
	if n.Child("wildcard_import").Exists() {
		r.declare(facts.KindWildcard, r.nameless(n), module)
	}
	for _, imported := range n.Fields("name") {
		name, alias := imported, imported
		if imported.Is("aliased_import") {
			name, alias = imported.Field("name"), imported.Field("alias")
		}
		r.importAs(r.word(alias), func() expr { return r.useMember(module, r.word(name)) })
	}
	return unknown
}
