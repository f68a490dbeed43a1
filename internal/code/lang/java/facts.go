package java

import (
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// reader adds the forms of Java to the shared reader.
type reader struct{ *tree.Reader }

func factRules(shared *tree.Reader) *tree.Rules {
	r := &reader{Reader: shared}
	return &tree.Rules{
		Values: r.valueRules(),
		Types: tree.Table(map[string]tree.Rule{
			"type_identifier":         r.typeName,
			"scoped_type_identifier":  r.ReadMemberType,
			"generic_type":            r.genericType,
			"array_type":              r.arrayType,
			"annotated_type wildcard": r.LastType,
			"catch_type":              r.AnyType,

			"integral_type floating_point_type boolean_type void_type": r.ReadBuiltinType,
			"annotation marker_annotation":                             r.ReadChildren,
		}),
		Patterns:       map[string]tree.PatternRule{"identifier": r.BindName},
		Decorators:     annotations,
		Parameter:      parameterParts,
		TypeParameter:  typeParameterParts,
		Lambdas:        []string{"lambda_expression"},
		KeepsArguments: true,
	}
}

func (r *reader) valueRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"identifier":                      r.ReadName,
		"this super":                      r.ReadLocal,
		"field_access":                    r.fieldAccess,
		"scoped_identifier":               r.MemberAccess("scope", "name"),
		"method_invocation":               r.callExpression,
		"method_reference":                r.methodReference,
		"object_creation_expression":      r.construction,
		"explicit_constructor_invocation": r.constructorCall,
		"array_creation_expression":       r.newArray,
		"array_access":                    r.ReadIndex,
		"cast_expression":                 r.cast,
		"instanceof_expression":           r.instanceOf,
		"binary_expression":               r.ReadBinary,
		"ternary_expression":              r.ReadConditional,
		"lambda_expression":               r.lambda,
		"class_literal":                   r.classLiteral,
		"return_statement":                r.ReadReturn,
		"element_value_pair":              r.ReadKeyword,
		"labeled_statement":               func(n node) expr { return r.Value(tree.PartAt(n, 1)) },
		"switch_expression":               r.switchExpression,
		"switch_label":                    r.switchLabel,
		"enhanced_for_statement":          r.forEach,
		"catch_formal_parameter":          r.catchParameter,
		"resource":                        r.resource,
		"enum_constant":                   r.enumConstant,
		"package_declaration":             r.packageClause,
		"import_declaration":              r.importDeclaration,

		"null_literal":      r.ReadNothing,
		"string_literal":    r.Literal("String"),
		"character_literal": r.Literal("char"),
		"true false":        r.Literal("boolean"),
		"decimal_integer_literal hex_integer_literal": r.number,
		"decimal_floating_point_literal":              r.number,

		"parenthesized_expression unary_expression assignment_expression":   r.LastValue,
		"break_statement continue_statement module_declaration":             r.Skip,
		"type_identifier scoped_type_identifier generic_type array_type":    r.ReadAsType,
		"type_pattern record_pattern_component":                             r.typePattern,
		"block constructor_body for_statement catch_clause switch_block":    r.block,
		"try_with_resources_statement":                                      r.ReadScope,
		"local_variable_declaration field_declaration constant_declaration": r.variables,
		"method_declaration annotation_type_element_declaration":            r.method,
		"constructor_declaration compact_constructor_declaration":           r.method,
		"class_declaration enum_declaration record_declaration":             r.classDeclaration,
		"interface_declaration annotation_type_declaration":                 r.classDeclaration,
	})
}

// switched is the name of a local that holds what the innermost switch looks at.
const switched = "switch"

func (r *reader) switchExpression(n node) expr {
	value := r.Value(n.Field("condition"))
	r.Scoped(func() {
		r.Locals.Declare(switched, value, true)
		r.Value(n.Field("body"))
	})
	return unknown
}

// switchLabel takes a plain name both for a constant in scope, and for a case of an enum, which needs no import.
func (r *reader) switchLabel(n node) expr {
	value, _ := r.Locals.Find(switched)
	for _, name := range n.Children("identifier") {
		r.UseMember(value, r.Word(name))
	}
	return r.ReadChildren(n)
}

func (r *reader) packageClause(n node) expr {
	r.SetPackage(n.Child("identifier", "scoped_identifier").Text())
	return unknown
}

func (r *reader) importDeclaration(n node) expr {
	path := n.Child("identifier", "scoped_identifier")
	if n.Child("asterisk").Exists() {
		r.Declare(facts.KindWildcard, r.Nameless(n), r.Importing(func() expr { return r.importPath(path) }))
	} else if path.Is("scoped_identifier") {
		r.ImportAs(r.Word(path.Field("name")), func() expr { return r.importPath(path) })
	}
	return unknown
}

// importPath reads a name that starts at the root of all packages.
func (r *reader) importPath(path node) expr {
	if !path.Is("scoped_identifier") {
		return r.Imported(path.Text())
	}
	return r.UseMember(r.importPath(path.Field("scope")), r.Word(path.Field("name")))
}

// block reads a block. One that initialises a class is like a function, in that its variables are no fields.
func (r *reader) block(n node) expr {
	if r.InFunction() {
		return r.ReadScope(n)
	}
	r.Function(tree.Function{Kind: facts.KindFunction, Name: r.Nameless(n), Body: n})
	return unknown
}

func (r *reader) typeName(n node) expr {
	if n.Text() == "var" {
		return unknown
	}
	return r.TypeNameApart(n)
}

func (r *reader) genericType(n node) expr {
	return r.Generic(r.OfType(n.First()), r.OfTypes(tree.Parts(n.Child("type_arguments")))...)
}

func (r *reader) arrayType(n node) expr {
	return r.Builtin(facts.List, r.OfType(n.Field("element")))
}

func (r *reader) classLiteral(n node) expr {
	return r.Builtin("Class", r.OfType(n.First()))
}

func (r *reader) number(n node) expr {
	text := n.Text()
	suffix := text[max(len(text)-1, 0):]
	isFraction := n.Is("decimal_floating_point_literal")
	switch {
	case isFraction && (suffix == "f" || suffix == "F"):
		return r.Builtin("float")
	case isFraction:
		return r.Builtin("double")
	case suffix == "l" || suffix == "L":
		return r.Builtin("long")
	default:
		return r.Builtin("int")
	}
}

// fieldAccess also reads "Outer.this".
func (r *reader) fieldAccess(n node) expr {
	if n.Field("field").Is("this") {
		return r.TypeNamed(r.Reading(n.Field("object")))
	}
	return r.MemberAccess("object", "field")(n)
}

func (r *reader) callExpression(n node) expr {
	r.OfType(n.Field("type_arguments"))
	name := r.Word(n.Field("name"))
	callee := func() expr {
		if n.Field("object").Exists() {
			return r.UseMember(r.Value(n.Field("object")), name)
		}
		return r.UseNonLocal(name) // A variable does not hide a method.
	}
	return r.Called(facts.OpCall, callee, tree.Parts(n.Field("arguments")))
}

// methodReference reads "Cart::total" and "Cart::new" as calls, since that is all they are good for.
func (r *reader) methodReference(n node) expr {
	if n.Child("new").Exists() {
		r.CalledUnseen(facts.OpNew, func() expr { return r.TypeNamed(r.Reading(n.First())) })
	} else {
		r.CalledUnseen(facts.OpCall, func() expr { return r.UseMember(r.Value(n.First()), r.Word(tree.PartAt(n, -1))) })
	}
	return unknown
}

func (r *reader) construction(n node) expr {
	if outer := n.First(); outer != n.Field("type") {
		r.Value(outer)
	}
	made := r.Called(facts.OpNew, r.ReadingType(n.Field("type")), tree.Parts(n.Field("arguments")))
	return r.AnonymousSubclass(r.File.Exprs[made].X, n.Child("class_body"), made)
}

func (r *reader) constructorCall(n node) expr {
	r.Value(n.Field("object"))
	return r.Called(facts.OpNew, r.ReadingDelegate(n.Field("constructor")), tree.Parts(n.Field("arguments")))
}

func (r *reader) enumConstant(n node) expr {
	r.Value(n.Child("modifiers"))
	name := r.Word(n.Field("name"))
	enum := r.Instance(r.Ref(r.Parent))
	r.Declare(facts.KindVariable, name, enum)
	r.Called(facts.OpNew, func() expr { return r.Use(name, enum) }, tree.Parts(n.Field("arguments")))
	return r.AnonymousSubclass(enum, n.Field("body"), unknown)
}

func (r *reader) newArray(n node) expr {
	r.Values(n.Fields("dimensions"))
	r.Value(n.Field("value"))
	return r.Builtin(facts.List, r.OfType(n.Field("type")))
}

func (r *reader) cast(n node) expr {
	value := r.Either(r.OfTypes(n.Fields("type"))...)
	r.ValueAs(n.Field("value"), value)
	return value
}

func (r *reader) instanceOf(n node) expr {
	r.Value(n.Field("left"))
	r.DeclarePattern(n.Field("name"), r.OfType(n.Field("right")), true)
	r.Value(n.Field("pattern"))
	return r.Builtin("boolean")
}

func (r *reader) typePattern(n node) expr {
	r.DeclarePattern(n.Child("identifier"), r.OfType(n.First()), true)
	return unknown
}

func (r *reader) variables(n node) expr {
	r.Value(n.Child("modifiers"))
	declared := r.OfType(n.Field("type"))
	for _, declarator := range n.Fields("declarator") {
		value := r.ValueAs(declarator.Field("value"), declared)
		if declared != unknown {
			value = declared
		}
		if declarator.Field("dimensions").Exists() {
			value = r.Builtin(facts.List, value)
		}
		r.DeclarePattern(declarator.Field("name"), value, true)
	}
	return unknown
}

func (r *reader) resource(n node) expr {
	if !n.Field("name").Exists() {
		return r.ReadChildren(n)
	}
	r.DeclareVariables(n.Field("name"), n.Field("type"), n.Field("value"))
	return unknown
}

func (r *reader) catchParameter(n node) expr {
	r.DeclareVariables(n.Field("name"), n.Child("catch_type"), nil)
	return unknown
}

func (r *reader) forEach(n node) expr {
	r.Scoped(func() {
		item := r.Apply(facts.OpItem, r.Value(n.Field("value")))
		if declared := r.OfType(n.Field("type")); declared != unknown {
			item = declared
		}
		r.DeclarePattern(n.Field("name"), item, true)
		r.Value(n.Field("body"))
	})
	return unknown
}

func parameterParts(n node) tree.Parameter {
	switch n.Type() {
	case "identifier":
		return tree.Parameter{Pattern: n}
	case "spread_parameter":
		name := tree.PartAt(n, -1).Field("name")
		return tree.Parameter{Pattern: name, DeclaredType: tree.PartAt(n, -2), IsVariadic: true}
	default:
		return tree.Parameter{Pattern: n.Field("name"), DeclaredType: n.Field("type")}
	}
}

func typeParameterParts(n node) (name node, bounds []node) {
	return n.Child("type_identifier"), tree.Parts(n.Child("type_bound"))
}

func (r *reader) lambda(n node) expr {
	f := r.FunctionParts(n)
	if single := n.Field("parameters"); single.Is("identifier") {
		f.Parameters = []node{single}
	}
	return r.Ref(r.Function(f))
}

func (r *reader) method(n node) expr {
	modifiers := n.Child("modifiers")
	r.Value(modifiers)
	f := r.FunctionParts(n)
	f.Result = n.Field("type")
	if !f.Result.Exists() {
		f.Kind = facts.KindConstructor
	}
	if n.Is("compact_constructor_declaration") {
		f.Parameters = tree.Parts(n.Parent().Parent().Field("parameters"))
	}
	if modifiers.Child("static").Exists() {
		f.Flags |= facts.Static
	}
	f.Start = func() {
		r.OfType(n.Child("throws"))
		for _, p := range f.Parameters {
			r.Value(p.Child("modifiers"))
		}
	}
	r.Function(f)
	return unknown
}

func (r *reader) classDeclaration(n node) expr {
	r.Value(n.Child("modifiers"))
	c := tree.Class{Kind: facts.KindType, Name: r.Word(n.Field("name")), TypeParameters: n.Field("type_parameters")}
	if n.Is("interface_declaration", "annotation_type_declaration") {
		c.Kind = facts.KindInterface
	}
	c.Bases = func() []expr {
		r.OfType(n.Field("permits"))
		bases := r.OfTypes(tree.Parts(n.Field("superclass")))
		interfaces := n.Child("super_interfaces", "extends_interfaces").Child("type_list")
		return append(bases, r.OfTypes(tree.Parts(interfaces))...)
	}
	c.Body = func(id facts.DeclID) {
		// Each component of a record is a field, and a method that returns it.
		for _, component := range tree.Parts(n.Field("parameters")) {
			p := parameterParts(component)
			r.Value(component.Child("modifiers"))
			value := r.OfType(p.DeclaredType)
			r.Declare(facts.KindVariable, r.Word(p.Pattern), value)
			r.Declare(facts.KindFunction, r.Word(p.Pattern), value)
		}
		r.WithThis(n.Field("body"))(id)
	}
	r.Class(c)
	return unknown
}

func annotations(n node) []string {
	return tree.DecoratorNames(n.Child("modifiers").Children("annotation", "marker_annotation"))
}
