package extract

import "github.com/vidx/vidx/internal/code/facts"

// Java returns the rules of Java.
func Java() *Rules {
	return &Rules{
		values: javaValues(),
		types: table(map[string]readFunc{
			"type_identifier":         javaTypeName,
			"scoped_type_identifier":  readMemberType,
			"generic_type":            javaGenericType,
			"array_type":              javaArrayType,
			"annotated_type wildcard": lastType,
			"catch_type":              anyType,

			"integral_type floating_point_type boolean_type void_type": readBuiltinType,
			"annotation marker_annotation":                             readChildren,
		}),
		patterns:       map[string]bindFunc{"identifier": bindName},
		parameter:      javaParameter,
		typeParameter:  javaTypeParameter,
		lambdas:        []string{"lambda_expression"},
		keepsArguments: true,
	}
}

func javaValues() map[string]readFunc {
	return table(map[string]readFunc{
		"identifier":                      readName,
		"this super":                      readLocal,
		"field_access":                    javaFieldAccess,
		"scoped_identifier":               memberAccess("scope", "name"),
		"method_invocation":               javaCall,
		"method_reference":                javaMethodReference,
		"object_creation_expression":      javaNew,
		"explicit_constructor_invocation": javaConstructorCall,
		"array_creation_expression":       javaNewArray,
		"array_access":                    indexing,
		"cast_expression":                 javaCast,
		"instanceof_expression":           javaInstanceOf,
		"binary_expression":               readBinary,
		"ternary_expression":              readConditional,
		"lambda_expression":               javaLambda,
		"class_literal":                   javaClassLiteral,
		"return_statement":                readReturn,
		"element_value_pair":              field("value"),
		"labeled_statement":               func(r *treeReader, n node) expr { return r.value(partAt(n, 1)) },
		"enhanced_for_statement":          javaForEach,
		"catch_formal_parameter":          javaCatch,
		"resource":                        javaResource,
		"enum_constant":                   javaEnumConstant,
		"package_declaration":             javaPackage,
		"import_declaration":              javaImport,

		"null_literal":      readNothing,
		"string_literal":    literal("String"),
		"character_literal": literal("char"),
		"true false":        literal("boolean"),
		"decimal_integer_literal hex_integer_literal": javaNumber,
		"decimal_floating_point_literal":              javaNumber,

		"parenthesized_expression unary_expression assignment_expression":   lastValue,
		"break_statement continue_statement module_declaration":             skip,
		"type_identifier scoped_type_identifier generic_type array_type":    readAsType,
		"type_pattern record_pattern_component":                             javaTypePattern,
		"block constructor_body for_statement catch_clause switch_block":    javaBlock,
		"try_with_resources_statement":                                      readScope,
		"local_variable_declaration field_declaration constant_declaration": javaVariables,
		"method_declaration annotation_type_element_declaration":            javaMethod,
		"constructor_declaration compact_constructor_declaration":           javaMethod,
		"class_declaration enum_declaration record_declaration":             javaClass,
		"interface_declaration annotation_type_declaration":                 javaClass,
	})
}

func javaPackage(r *treeReader, n node) expr {
	r.setPackage(n.Child("identifier", "scoped_identifier").Text())
	return unknown
}

func javaImport(r *treeReader, n node) expr {
	path := n.Child("identifier", "scoped_identifier")
	if n.Child("asterisk").Exists() {
		r.declare(facts.KindWildcard, r.nameless(n), r.importing(func() expr { return r.javaImportPath(path) }))
	} else if path.Is("scoped_identifier") {
		r.importAs(r.word(path.Field("name")), func() expr { return r.javaImportPath(path) })
	}
	return unknown
}

// javaImportPath reads a name that starts at the root of all packages.
func (r *treeReader) javaImportPath(path node) expr {
	if !path.Is("scoped_identifier") {
		return r.imported(path.Text())
	}
	return r.useMember(r.javaImportPath(path.Field("scope")), r.word(path.Field("name")))
}

// javaBlock reads a block. One that initialises a class is like a function, in that its variables are no fields.
func javaBlock(r *treeReader, n node) expr {
	if r.inFunction() {
		return readScope(r, n)
	}
	r.function(function{kind: facts.KindFunction, name: r.nameless(n), body: n})
	return unknown
}

func javaTypeName(r *treeReader, n node) expr {
	if n.Text() == "var" {
		return unknown
	}
	return r.typeNameApart(n)
}

func javaGenericType(r *treeReader, n node) expr {
	return r.generic(r.ofType(n.First()), r.ofTypes(partsOf(n.Child("type_arguments")))...)
}

func javaArrayType(r *treeReader, n node) expr {
	return r.builtin(facts.List, r.ofType(n.Field("element")))
}

func javaClassLiteral(r *treeReader, n node) expr {
	return r.builtin("Class", r.ofType(n.First()))
}

func javaNumber(r *treeReader, n node) expr {
	text := n.Text()
	suffix := text[max(len(text)-1, 0):]
	isFraction := n.Is("decimal_floating_point_literal")
	switch {
	case isFraction && (suffix == "f" || suffix == "F"):
		return r.builtin("float")
	case isFraction:
		return r.builtin("double")
	case suffix == "l" || suffix == "L":
		return r.builtin("long")
	default:
		return r.builtin("int")
	}
}

// javaFieldAccess also reads "Outer.this".
func javaFieldAccess(r *treeReader, n node) expr {
	if n.Field("field").Is("this") {
		return r.typeNamed(r.reading(n.Field("object")))
	}
	return memberAccess("object", "field")(r, n)
}

func javaCall(r *treeReader, n node) expr {
	r.ofType(n.Field("type_arguments"))
	name := r.word(n.Field("name"))
	callee := func() expr {
		if n.Field("object").Exists() {
			return r.useMember(r.value(n.Field("object")), name)
		}
		return r.useNonLocal(name) // A variable does not hide a method.
	}
	return r.called(facts.OpCall, callee, partsOf(n.Field("arguments")))
}

// javaMethodReference reads "Cart::total" and "Cart::new" as calls, since that is all they are good for.
func javaMethodReference(r *treeReader, n node) expr {
	if n.Child("new").Exists() {
		r.calledUnseen(facts.OpNew, func() expr { return r.typeNamed(r.reading(n.First())) })
	} else {
		r.calledUnseen(facts.OpCall, func() expr { return r.useMember(r.value(n.First()), r.word(partAt(n, -1))) })
	}
	return unknown
}

func javaNew(r *treeReader, n node) expr {
	if outer := n.First(); outer != n.Field("type") {
		r.value(outer)
	}
	made := r.called(facts.OpNew, r.readingType(n.Field("type")), partsOf(n.Field("arguments")))
	return r.anonymousSubclass(r.file.Exprs[made].X, n.Child("class_body"), made)
}

func javaConstructorCall(r *treeReader, n node) expr {
	r.value(n.Field("object"))
	return r.called(facts.OpNew, r.readingDelegate(n.Field("constructor")), partsOf(n.Field("arguments")))
}

func javaEnumConstant(r *treeReader, n node) expr {
	r.value(n.Child("modifiers"))
	name := r.word(n.Field("name"))
	enum := r.instance(r.ref(r.parent))
	r.declare(facts.KindVariable, name, enum)
	r.called(facts.OpNew, func() expr { return r.use(name, enum) }, partsOf(n.Field("arguments")))
	return r.anonymousSubclass(enum, n.Field("body"), unknown)
}

func javaNewArray(r *treeReader, n node) expr {
	r.values(n.Fields("dimensions"))
	r.value(n.Field("value"))
	return r.builtin(facts.List, r.ofType(n.Field("type")))
}

func javaCast(r *treeReader, n node) expr {
	value := r.either(r.ofTypes(n.Fields("type"))...)
	r.valueAs(n.Field("value"), value)
	return value
}

func javaInstanceOf(r *treeReader, n node) expr {
	r.value(n.Field("left"))
	r.declarePattern(n.Field("name"), r.ofType(n.Field("right")), true)
	r.value(n.Field("pattern"))
	return r.builtin("boolean")
}

func javaTypePattern(r *treeReader, n node) expr {
	r.declarePattern(n.Child("identifier"), r.ofType(n.First()), true)
	return unknown
}

func javaVariables(r *treeReader, n node) expr {
	r.value(n.Child("modifiers"))
	declared := r.ofType(n.Field("type"))
	for _, declarator := range n.Fields("declarator") {
		value := r.valueAs(declarator.Field("value"), declared)
		if declared != unknown {
			value = declared
		}
		if declarator.Field("dimensions").Exists() {
			value = r.builtin(facts.List, value)
		}
		r.declarePattern(declarator.Field("name"), value, true)
	}
	return unknown
}

func javaResource(r *treeReader, n node) expr {
	if !n.Field("name").Exists() {
		return readChildren(r, n)
	}
	r.declareVariables(n.Field("name"), n.Field("type"), n.Field("value"))
	return unknown
}

func javaCatch(r *treeReader, n node) expr {
	r.declareVariables(n.Field("name"), n.Child("catch_type"), nil)
	return unknown
}

func javaForEach(r *treeReader, n node) expr {
	r.scoped(func() {
		item := r.apply(facts.OpItem, r.value(n.Field("value")))
		if declared := r.ofType(n.Field("type")); declared != unknown {
			item = declared
		}
		r.declarePattern(n.Field("name"), item, true)
		r.value(n.Field("body"))
	})
	return unknown
}

func javaParameter(n node) parameter {
	switch n.Type() {
	case "identifier":
		return parameter{pattern: n}
	case "spread_parameter":
		return parameter{pattern: partAt(n, -1).Field("name"), declaredType: partAt(n, -2), isVariadic: true}
	default:
		return parameter{pattern: n.Field("name"), declaredType: n.Field("type")}
	}
}

func javaTypeParameter(n node) (name node, bounds []node) {
	return n.Child("type_identifier"), partsOf(n.Child("type_bound"))
}

func javaLambda(r *treeReader, n node) expr {
	f := r.functionParts(n)
	if single := n.Field("parameters"); single.Is("identifier") {
		f.parameters = []node{single}
	}
	return r.ref(r.function(f))
}

func javaMethod(r *treeReader, n node) expr {
	modifiers := n.Child("modifiers")
	r.value(modifiers)
	f := r.functionParts(n)
	f.result = n.Field("type")
	if !f.result.Exists() {
		f.kind = facts.KindConstructor
	}
	if n.Is("compact_constructor_declaration") {
		f.parameters = partsOf(n.Parent().Parent().Field("parameters"))
	}
	if modifiers.Child("static").Exists() {
		f.flags |= facts.Static
	}
	f.start = func() {
		r.ofType(n.Child("throws"))
		for _, p := range f.parameters {
			r.value(p.Child("modifiers"))
		}
	}
	r.function(f)
	return unknown
}

func javaClass(r *treeReader, n node) expr {
	r.value(n.Child("modifiers"))
	c := class{kind: facts.KindType, name: r.word(n.Field("name")), typeParameters: n.Field("type_parameters")}
	if n.Is("interface_declaration", "annotation_type_declaration") {
		c.kind = facts.KindInterface
	}
	c.bases = func() []expr {
		r.ofType(n.Field("permits"))
		bases := r.ofTypes(partsOf(n.Field("superclass")))
		interfaces := n.Child("super_interfaces", "extends_interfaces").Child("type_list")
		return append(bases, r.ofTypes(partsOf(interfaces))...)
	}
	c.body = func(id declID) {
		// Each component of a record is a field, and a method that returns it.
		for _, component := range partsOf(n.Field("parameters")) {
			p := javaParameter(component)
			value := r.ofType(p.declaredType)
			r.declare(facts.KindVariable, r.word(p.pattern), value)
			r.declare(facts.KindFunction, r.word(p.pattern), value)
		}
		r.withThis(n.Field("body"))(id)
	}
	r.class(c)
	return unknown
}
