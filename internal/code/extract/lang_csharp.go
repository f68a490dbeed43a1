package extract

// This file has the rules of C#, and reads its types and expressions. Calls are in lang_csharp_calls.go, and
// declarations in lang_csharp_items.go.

import (
	"cmp"
	"maps"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// CSharp returns the rules of C#.
func CSharp() *Rules {
	return &Rules{
		values: csharpValues(),
		types: table(map[string]readFunc{
			"identifier":                          (*treeReader).typeNameApart,
			"generic_name":                        csharpGenericType,
			"qualified_name alias_qualified_name": csharpQualifiedType,
			"predefined_type":                     csharpPredefinedType,
			"nullable_type":                       csharpNullableType,
			"array_type":                          csharpArrayType,
			"tuple_type":                          readTupleType,

			"tuple_element ref_type scoped_type pointer_type type_parameter_constraint": csharpInnerType,
		}),
		patterns: table(map[string]bindFunc{
			"identifier implicit_parameter":                    bindName,
			"tuple_pattern parenthesized_variable_designation": bindUnknown,
		}),
		parameter:      csharpParameter,
		typeParameter:  csharpTypeParameter,
		lambdas:        []string{"lambda_expression", "implicit_object_creation_expression"},
		keepsArguments: true,
	}
}

func csharpValues() map[string]readFunc {
	values := table(map[string]readFunc{
		"identifier generic_name":              csharpName,
		"this base":                            readLocal,
		"member_access_expression":             csharpMember("expression"),
		"qualified_name":                       csharpMember("qualifier"),
		"alias_qualified_name":                 csharpGlobalName,
		"conditional_access_expression":        csharpConditionalAccess,
		"invocation_expression":                csharpCall,
		"object_creation_expression attribute": csharpNew,
		"implicit_object_creation_expression":  csharpImplicitNew,
		"anonymous_object_creation_expression": csharpAnonymousObject,
		"with_expression":                      csharpWith,
		"element_access_expression":            csharpElement,
		"assignment_expression":                csharpAssignment,
		"binary_expression":                    csharpBinary,
		"conditional_expression":               readConditional,
		"cast_expression":                      csharpCast("value", "type"),
		"as_expression":                        csharpCast("left", "right"),
		"await_expression":                     readUnwrapped,
		"return_statement":                     csharpReturn,
		"foreach_statement":                    csharpForEach,
		"subpattern":                           csharpSubpattern,
		"query_expression":                     readScope,
		"from_clause join_clause let_clause":   csharpRangeVariable,
		"variable_declaration":                 csharpVariables,
		"predefined_type":                      readAsType,

		"null_literal":      readNothing,
		"character_literal": literal("char"),
		"boolean_literal":   literal("boolean"),
		"integer_literal":   csharpInteger,

		"typeof_expression": csharpTypeOf,

		"string_literal verbatim_string_literal":                         literal("String"),
		"raw_string_literal interpolated_string_expression":              literal("String"),
		"is_expression is_pattern_expression":                            literal("boolean"),
		"argument parenthesized_expression postfix_unary_expression":     csharpWrapped,
		"arrow_expression_clause":                                        csharpArrow,
		"lambda_expression anonymous_method_expression":                  csharpLambda,
		"array_type nullable_type tuple_type":                            readAsType,
		"array_creation_expression default_expression catch_declaration": csharpTyped,
		"declaration_expression declaration_pattern var_pattern":         csharpTyped,
		"recursive_pattern":                                              csharpTyped,
		"block for_statement using_statement catch_clause switch_body":   readScope,
		"switch_expression_arm":                                          readScope,
	})
	maps.Copy(values, csharpItems())
	return values
}

// csharpOperand returns the expression with which a node ends. The grammar takes "this" for a keyword.
func csharpOperand(n node) node {
	last := partAt(n, -1)
	if last == n.Field("name") {
		last = nil
	}
	return cmp.Or(n.Child("this"), last)
}

func csharpWrapped(r *treeReader, n node) expr {
	value := r.value(csharpOperand(n))
	if n.Is("parenthesized_expression") && r.followsTypeArguments(n) {
		return unknown
	}
	return value
}

func csharpArrow(r *treeReader, n node) expr {
	return r.valueAs(csharpOperand(n), r.decl(r.parent).Value)
}

func csharpReturn(r *treeReader, n node) expr {
	value := csharpArrow(r, n)
	r.returned = append(r.returned, value)
	return unknown
}

// csharpNamed reads a name that may have type arguments.
func (r *treeReader) csharpNamed(n node, use func(word) expr) expr {
	if !n.Is("generic_name") {
		return use(r.word(n))
	}
	named := use(r.word(n.First()))
	return r.generic(named, r.ofTypes(partsOf(n.Child("type_argument_list")))...)
}

func csharpName(r *treeReader, n node) expr {
	return r.maybeCalled(n, func() expr { return r.csharpNamed(n, r.useName) })
}

func (r *treeReader) csharpMemberOf(owner expr, name node) expr {
	return r.csharpNamed(name, func(name word) expr { return r.useMember(owner, name) })
}

func csharpMember(ownerField string) readFunc {
	return func(r *treeReader, n node) expr {
		return r.maybeCalled(n, func() expr { return r.csharpMemberOf(r.value(n.Field(ownerField)), n.Field("name")) })
	}
}

// csharpGlobalName reads "global::Shop".
func csharpGlobalName(r *treeReader, n node) expr {
	return r.csharpNamed(n.Field("name"), func(name word) expr { return r.useTopLevel(name) })
}

// csharpLastOperand reads what stands before a "?.". The grammar takes "a && b?.c" for "(a && b)?.c". The value of all
// that is then not the member's, so an unknown one is added.
func (r *treeReader) csharpLastOperand(n node) expr {
	last := n
	for last.Is("binary_expression", "prefix_unary_expression", "cast_expression", "await_expression") {
		operand := cmp.Or(last.Field("right"), last.Field("value"), csharpOperand(last))
		r.value(last.Field("left"))
		r.ofType(last.Field("type"))
		last = operand
	}
	if last == n {
		return r.value(n)
	}
	return r.either(r.value(last), unknown)
}

func csharpConditionalAccess(r *treeReader, n node) expr {
	owner := r.csharpLastOperand(n.Field("condition"))
	if binding := n.Child("member_binding_expression"); binding.Exists() {
		return r.csharpMemberOf(owner, binding.Field("name"))
	}
	r.value(n.Child("element_binding_expression"))
	return r.apply(facts.OpIndex, owner)
}

func csharpElement(r *treeReader, n node) expr {
	owner := r.value(n.Field("expression"))
	r.value(n.Field("subscript"))
	if n.Field("subscript").First().First().Is("range_expression") {
		return owner
	}
	return r.apply(facts.OpIndex, owner)
}

func csharpGenericType(r *treeReader, n node) expr {
	plain := r.typeNameApart(n.First())
	typeArguments := r.ofTypes(partsOf(n.Child("type_argument_list")))
	if name := n.First().Text(); name == "IGrouping" || name == "ILookup" {
		return plain // Their items are not of their first type argument.
	}
	return r.generic(plain, typeArguments...)
}

func csharpQualifiedType(r *treeReader, n node) expr {
	owner := r.file.Named(r.value(n.Field("qualifier")))
	return r.csharpNamed(n.Field("name"), func(name word) expr {
		return r.typeNamed(func() expr {
			if n.Is("alias_qualified_name") {
				return r.useTopLevel(name)
			}
			return r.useMember(owner, name)
		})
	})
}

// csharpPredefinedType gives the types that Java has too the names that they have there.
func csharpPredefinedType(r *treeReader, n node) expr {
	switch n.Text() {
	case "string":
		return r.builtin("String")
	case "bool":
		return r.builtin("boolean")
	default:
		return r.builtin(n.Text())
	}
}

// csharpNullableType tells "int?" from "int". Of most other types, one that may be null is no type of its own.
func csharpNullableType(r *treeReader, n node) expr {
	inner := n.Field("type")
	if inner.Is("predefined_type") && inner.Text() != "string" && inner.Text() != "object" {
		return r.builtin(n.Text())
	}
	return r.ofType(inner)
}

func csharpArrayType(r *treeReader, n node) expr {
	r.value(n.Field("rank"))
	return r.builtin(facts.List, r.ofType(n.Field("type")))
}

func csharpInnerType(r *treeReader, n node) expr {
	return r.ofType(n.Field("type"))
}

func csharpTypeOf(r *treeReader, n node) expr {
	r.ofType(n.Field("type"))
	return r.builtin("Type")
}

func csharpInteger(r *treeReader, n node) expr {
	const mostDigits = 9 // With more, it may be a long.
	if len(n.Text()) > mostDigits || strings.ContainsAny(n.Text(), "uUlL") {
		return unknown
	}
	return r.builtin("int")
}

func csharpBinary(r *treeReader, n node) expr {
	if n.Field("operator").Is("??") {
		return r.either(r.value(n.Field("left")), r.value(n.Field("right")))
	}
	// An operator that a type declares may give any type.
	if value := readBinary(r, n); r.file.Exprs[value].Op == facts.OpBuiltin {
		return value
	}
	return unknown
}

func csharpCast(valueField, typeField string) readFunc {
	return func(r *treeReader, n node) expr {
		value := r.ofType(n.Field(typeField))
		r.valueAs(n.Field(valueField), value)
		return value
	}
}

// csharpTyped reads a node that has a type, and may declare variables of it.
func csharpTyped(r *treeReader, n node) expr {
	value := r.ofType(n.Field("type"))
	for _, part := range partsOf(n) {
		switch {
		case part == n.Field("type"):
		case part == n.Field("name"), part.Is("parenthesized_variable_designation"):
			r.declarePattern(part, value, true)
		default:
			r.value(part)
		}
	}
	return value
}

// csharpSubpattern reads "Size: > 1", whose name is that of a property of what is matched.
func csharpSubpattern(r *treeReader, n node) expr {
	if !n.Child(":").Exists() {
		return readChildren(r, n)
	}
	for name := range namesIn(r.word(n.First())) {
		r.useMember(unknown, name)
	}
	return r.value(partAt(n, -1))
}

// csharpRangeVariable reads a clause of a query, whose first name is a new variable.
func csharpRangeVariable(r *treeReader, n node) expr {
	name := cmp.Or(n.Field("name"), n.Child("identifier"))
	r.locals.declare(name.Text(), unknown, true)
	return readChildren(r, n)
}

func csharpAssignment(r *treeReader, n node) expr {
	left := n.Field("left")
	expected := r.value(left)
	// The type of a field is known here if the class has declared it further up.
	name := strings.TrimPrefix(left.Text(), "this.")
	if declared, isField := r.locals.find("." + name); isField && r.nameOf(expected) == name {
		expected = declared
	}
	value := r.valueAs(n.Field("right"), expected)
	r.reassign(left.Text(), value)
	return value
}

func csharpVariables(r *treeReader, n node) expr {
	declared := r.ofType(n.Field("type"))
	for _, declarator := range n.Children("variable_declarator") {
		value := declared
		if declarator.Child("=").Exists() {
			value = r.valueAs(csharpOperand(declarator), declared)
		}
		isTyped := !n.Field("type").Is("implicit_type")
		if isTyped {
			value = declared
		}
		r.declarePattern(declarator.First(), value, isTyped)
		if r.inType() {
			r.locals.declare("."+declarator.First().Text(), declared, true)
		}
	}
	return unknown
}

func csharpForEach(r *treeReader, n node) expr {
	r.scoped(func() {
		item := r.apply(facts.OpItem, r.value(n.Field("right")))
		if !n.Field("type").Is("implicit_type") {
			item = r.ofType(n.Field("type"))
		}
		r.declarePattern(n.Field("left"), item, true)
		r.value(n.Field("body"))
	})
	return unknown
}

func csharpLambda(r *treeReader, n node) expr {
	f := r.functionParts(n)
	f.result, f.body = n.Field("type"), cmp.Or(f.body, n.Child("block"))
	if single := n.Field("parameters"); single.Is("implicit_parameter") {
		f.parameters = []node{single}
	}
	f.start = func() { r.csharpAttributes(n) }
	return r.ref(r.function(f))
}
