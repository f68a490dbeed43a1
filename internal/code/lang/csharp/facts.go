package csharp

// This file has the rules of C#, and reads its types and expressions. Calls are in facts_calls.go, and
// declarations in facts_declarations.go.

import (
	"cmp"
	"maps"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// reader adds the forms of C# to the shared reader.
type reader struct{ *tree.Reader }

func factRules(shared *tree.Reader) *tree.Rules {
	r := &reader{Reader: shared}
	return &tree.Rules{
		Values: r.valueRules(),
		Types: tree.Table(map[string]tree.Rule{
			"identifier":                          r.TypeNameApart,
			"generic_name":                        r.genericType,
			"qualified_name alias_qualified_name": r.qualifiedType,
			"predefined_type":                     r.predefinedType,
			"nullable_type":                       r.nullableType,
			"array_type":                          r.arrayType,
			"tuple_type":                          r.ReadTupleType,

			"tuple_element ref_type scoped_type pointer_type type_parameter_constraint": r.innerType,
		}),
		Patterns: tree.Table(map[string]tree.PatternRule{
			"identifier implicit_parameter":                    r.BindName,
			"tuple_pattern parenthesized_variable_designation": r.BindUnknown,
		}),
		Decorators:     attributeNames,
		Parameter:      parameterParts,
		TypeParameter:  typeParameterParts,
		Lambdas:        []string{"lambda_expression", "implicit_object_creation_expression"},
		KeepsArguments: true,
	}
}

func (r *reader) valueRules() map[string]tree.Rule {
	values := tree.Table(map[string]tree.Rule{
		"identifier generic_name":              r.identifier,
		"this base":                            r.ReadLocal,
		"member_access_expression":             r.memberExpression("expression"),
		"qualified_name":                       r.memberExpression("qualifier"),
		"alias_qualified_name":                 r.globalName,
		"conditional_access_expression":        r.conditionalAccess,
		"invocation_expression":                r.callExpression,
		"object_creation_expression attribute": r.construction,
		"implicit_object_creation_expression":  r.implicitConstruction,
		"anonymous_object_creation_expression": r.anonymousObject,
		"with_expression":                      r.with,
		"element_access_expression":            r.element,
		"assignment_expression":                r.assignment,
		"binary_expression":                    r.binary,
		"conditional_expression":               r.ReadConditional,
		"cast_expression":                      r.cast("value", "type"),
		"as_expression":                        r.cast("left", "right"),
		"await_expression":                     r.ReadUnwrapped,
		"return_statement":                     r.returnStatement,
		"foreach_statement":                    r.forEach,
		"subpattern":                           r.subpattern,
		"query_expression":                     r.ReadScope,
		"from_clause join_clause let_clause":   r.rangeVariable,
		"variable_declaration":                 r.variables,
		"predefined_type":                      r.ReadAsType,

		"null_literal":      r.ReadNothing,
		"character_literal": r.Literal("char"),
		"boolean_literal":   r.Literal("boolean"),
		"integer_literal":   r.integer,

		"typeof_expression": r.typeofExpression,

		"string_literal verbatim_string_literal":                         r.Literal("String"),
		"raw_string_literal interpolated_string_expression":              r.Literal("String"),
		"is_expression is_pattern_expression":                            r.Literal("boolean"),
		"argument parenthesized_expression postfix_unary_expression":     r.wrapped,
		"arrow_expression_clause":                                        r.arrow,
		"lambda_expression anonymous_method_expression":                  r.lambda,
		"array_type nullable_type tuple_type":                            r.ReadAsType,
		"array_creation_expression default_expression catch_declaration": r.typed,
		"declaration_expression declaration_pattern var_pattern":         r.typed,
		"recursive_pattern":                                              r.typed,
		"block for_statement using_statement catch_clause switch_body":   r.ReadScope,
		"switch_expression_arm":                                          r.ReadScope,
	})
	maps.Copy(values, r.declarationRules())
	return values
}

// operand returns the expression with which a node ends. The grammar takes "this" for a keyword.
func operand(n node) node {
	last := tree.PartAt(n, -1)
	if last == n.Field("name") {
		last = nil
	}
	return cmp.Or(n.Child("this"), last)
}

func (r *reader) wrapped(n node) expr {
	value := r.Value(operand(n))
	if n.Is("parenthesized_expression") && r.FollowsTypeArguments(n) {
		return unknown
	}
	return value
}

func (r *reader) arrow(n node) expr {
	return r.ValueAs(operand(n), r.Decl(r.Parent).Value)
}

func (r *reader) returnStatement(n node) expr {
	value := r.arrow(n)
	r.Returned = append(r.Returned, value)
	return unknown
}

// named reads a name that may have type arguments.
func (r *reader) named(n node, use func(extract.Word) expr) expr {
	if !n.Is("generic_name") {
		return use(r.Word(n))
	}
	named := use(r.Word(n.First()))
	return r.Generic(named, r.OfTypes(tree.Parts(n.Child("type_argument_list")))...)
}

func (r *reader) identifier(n node) expr {
	return r.MaybeCalled(n, func() expr { return r.named(n, r.UseName) })
}

func (r *reader) memberOf(owner expr, name node) expr {
	return r.named(name, func(name extract.Word) expr { return r.UseMember(owner, name) })
}

func (r *reader) memberExpression(ownerField string) tree.Rule {
	return func(n node) expr {
		return r.MaybeCalled(n, func() expr { return r.memberOf(r.Value(n.Field(ownerField)), n.Field("name")) })
	}
}

// globalName reads "global::Shop".
func (r *reader) globalName(n node) expr {
	return r.named(n.Field("name"), func(name extract.Word) expr { return r.UseTopLevel(name) })
}

// lastOperand reads what stands before a "?.". The grammar takes "a && b?.c" for "(a && b)?.c". The value of all
// that is then not the member's, so an unknown one is added.
func (r *reader) lastOperand(n node) expr {
	last := n
	for last.Is("binary_expression", "prefix_unary_expression", "cast_expression", "await_expression") {
		operand := cmp.Or(last.Field("right"), last.Field("value"), operand(last))
		r.Value(last.Field("left"))
		r.OfType(last.Field("type"))
		last = operand
	}
	if last == n {
		return r.Value(n)
	}
	return r.Either(r.Value(last), unknown)
}

func (r *reader) conditionalAccess(n node) expr {
	owner := r.lastOperand(n.Field("condition"))
	if binding := n.Child("member_binding_expression"); binding.Exists() {
		return r.memberOf(owner, binding.Field("name"))
	}
	r.Value(n.Child("element_binding_expression"))
	return r.Apply(facts.OpIndex, owner)
}

func (r *reader) element(n node) expr {
	owner := r.Value(n.Field("expression"))
	r.Value(n.Field("subscript"))
	if n.Field("subscript").First().First().Is("range_expression") {
		return owner
	}
	return r.Apply(facts.OpIndex, owner)
}

func (r *reader) genericType(n node) expr {
	plain := r.TypeNameApart(n.First())
	typeArguments := r.OfTypes(tree.Parts(n.Child("type_argument_list")))
	if name := n.First().Text(); name == "IGrouping" || name == "ILookup" {
		return plain // Their items are not of their first type argument.
	}
	return r.Generic(plain, typeArguments...)
}

func (r *reader) qualifiedType(n node) expr {
	owner := r.File.Named(r.Value(n.Field("qualifier")))
	return r.named(n.Field("name"), func(name extract.Word) expr {
		return r.TypeNamed(func() expr {
			if n.Is("alias_qualified_name") {
				return r.UseTopLevel(name)
			}
			return r.UseMember(owner, name)
		})
	})
}

// predefinedType gives the types that Java has too the names that they have there.
func (r *reader) predefinedType(n node) expr {
	switch n.Text() {
	case "string":
		return r.Builtin("String")
	case "bool":
		return r.Builtin("boolean")
	default:
		return r.Builtin(n.Text())
	}
}

// nullableType tells "int?" from "int". Of most other types, one that may be null is no type of its own.
func (r *reader) nullableType(n node) expr {
	inner := n.Field("type")
	if inner.Is("predefined_type") && inner.Text() != "string" && inner.Text() != "object" {
		return r.Builtin(n.Text())
	}
	return r.OfType(inner)
}

func (r *reader) arrayType(n node) expr {
	r.Value(n.Field("rank"))
	return r.Builtin(facts.List, r.OfType(n.Field("type")))
}

func (r *reader) innerType(n node) expr {
	return r.OfType(n.Field("type"))
}

func (r *reader) typeofExpression(n node) expr {
	r.OfType(n.Field("type"))
	return r.Builtin("Type")
}

func (r *reader) integer(n node) expr {
	const mostDigits = 9 // With more, it may be a long.
	if len(n.Text()) > mostDigits || strings.ContainsAny(n.Text(), "uUlL") {
		return unknown
	}
	return r.Builtin("int")
}

func (r *reader) binary(n node) expr {
	if n.Field("operator").Is("??") {
		return r.Either(r.Value(n.Field("left")), r.Value(n.Field("right")))
	}
	// An operator that a type declares may give any type.
	if value := r.ReadBinary(n); r.File.Exprs[value].Op == facts.OpBuiltin {
		return value
	}
	return unknown
}

func (r *reader) cast(valueField, typeField string) tree.Rule {
	return func(n node) expr {
		value := r.OfType(n.Field(typeField))
		r.ValueAs(n.Field(valueField), value)
		return value
	}
}

// typed reads a node that has a type, and may declare variables of it.
func (r *reader) typed(n node) expr {
	value := r.OfType(n.Field("type"))
	for _, part := range tree.Parts(n) {
		switch {
		case part == n.Field("type"):
		case part == n.Field("name"), part.Is("parenthesized_variable_designation"):
			r.DeclarePattern(part, value, true)
		default:
			r.Value(part)
		}
	}
	return value
}

// subpattern reads "Size: > 1", whose name is that of a property of what is matched.
func (r *reader) subpattern(n node) expr {
	if !n.Child(":").Exists() {
		return r.ReadChildren(n)
	}
	for name := range extract.NamesIn(r.Word(n.First())) {
		r.UseMember(unknown, name)
	}
	return r.Value(tree.PartAt(n, -1))
}

// rangeVariable reads a clause of a query, whose first name is a new variable.
func (r *reader) rangeVariable(n node) expr {
	name := cmp.Or(n.Field("name"), n.Child("identifier"))
	r.Locals.Declare(name.Text(), unknown, true)
	return r.ReadChildren(n)
}

func (r *reader) assignment(n node) expr {
	left := n.Field("left")
	expected := r.Value(left)
	// The type of a field is known here if the class has declared it further up.
	name := strings.TrimPrefix(left.Text(), "this.")
	if declared, isField := r.Locals.Find("." + name); isField && r.NameOf(expected) == name {
		expected = declared
	}
	value := r.ValueAs(n.Field("right"), expected)
	r.Reassign(left.Text(), value)
	return value
}

func (r *reader) variables(n node) expr {
	declared := r.OfType(n.Field("type"))
	for _, declarator := range n.Children("variable_declarator") {
		value := declared
		if declarator.Child("=").Exists() {
			value = r.ValueAs(operand(declarator), declared)
		}
		isTyped := !n.Field("type").Is("implicit_type")
		if isTyped {
			value = declared
		}
		r.DeclarePattern(declarator.First(), value, isTyped)
		if r.InType() {
			r.Locals.Declare("."+declarator.First().Text(), declared, true)
		}
	}
	return unknown
}

func (r *reader) forEach(n node) expr {
	r.Scoped(func() {
		item := r.Apply(facts.OpItem, r.Value(n.Field("right")))
		if !n.Field("type").Is("implicit_type") {
			item = r.OfType(n.Field("type"))
		}
		r.DeclarePattern(n.Field("left"), item, true)
		r.Value(n.Field("body"))
	})
	return unknown
}

func (r *reader) lambda(n node) expr {
	f := r.FunctionParts(n)
	f.Result, f.Body = n.Field("type"), cmp.Or(f.Body, n.Child("block"))
	if single := n.Field("parameters"); single.Is("implicit_parameter") {
		f.Parameters = []node{single}
	}
	f.Start = func() { r.attributes(n) }
	return r.Ref(r.Function(f))
}
