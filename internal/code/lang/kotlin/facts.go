package kotlin

// This file has the rules of Kotlin, and reads its types and expressions. Calls and lambdas are in
// facts_calls.go, and declarations in facts_declarations.go.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// reader adds the forms of Kotlin to the shared reader.
type reader struct {
	*tree.Reader
	// plainParameters has, for each class, those of its primary constructor that are no properties.
	plainParameters map[facts.DeclID][]plainParameter
}

type plainParameter struct {
	name  string
	value expr
}

func factRules(shared *tree.Reader) *tree.Rules {
	r := &reader{Reader: shared, plainParameters: map[facts.DeclID][]plainParameter{}}
	return &tree.Rules{
		Values: r.valueRules(),
		Types: tree.Table(map[string]tree.Rule{
			"user_type":     r.userType,
			"nullable_type": r.nullableType,
			"function_type": r.functionType,

			"parenthesized_type type_projection": r.LastType,
		}),
		Patterns:        map[string]tree.PatternRule{"identifier": r.BindName},
		Decorators:      r.annotations,
		Parameter:       parameterParts,
		TypeParameter:   typeParameterParts,
		Lambdas:         []string{"lambda_literal"},
		KeepsArguments:  true,
		IsHiddenKeyword: isTypeModifier,
	}
}

func (r *reader) valueRules() map[string]tree.Rule {
	values := tree.Table(map[string]tree.Rule{
		"identifier":               r.identifier,
		"this_expression":          r.thisExpression,
		"super_expression":         r.superExpression,
		"navigation_expression":    r.navigation,
		"callable_reference":       r.reference,
		"call_expression":          r.callExpression,
		"infix_expression":         r.infix,
		"constructor_invocation":   r.construction,
		"lambda_literal":           r.lambda,
		"index_expression":         r.index,
		"in_expression":            r.inExpression,
		"parenthesized_expression": r.parenthesized,
		"unary_expression":         r.OnlyField("argument"),
		"binary_expression":        r.binary,
		"assignment":               r.assignment,
		"if_expression":            r.ifExpression,
		"when_expression":          r.whenExpression,
		"for_statement":            r.forLoop,
		"catch_block":              r.catchBlock,
		"block":                    r.ReadScope,
		"number_literal":           r.number,
		"character_literal":        r.Literal("char"),

		"is_expression as_expression":             r.typeTest,
		"return_expression throw_expression":      r.jump,
		"string_literal multiline_string_literal": r.stringLiteral,
		"annotated_expression labeled_expression": r.LastValue,
		"user_type nullable_type function_type":   r.ReadAsType,
	})
	maps.Copy(values, r.declarationRules())
	return values
}

// hiddenCode reads the body of a function, or a value outside any. The grammar is not shown what such code has between
// braces, because it may stumble over that and lose a whole class. So each piece is parsed by itself here.
func (r *reader) hiddenCode(n node) expr {
	if r.Reparses > 0 || !strings.ContainsAny(n.Text(), "{@") {
		return r.body(n)
	}
	prefix := "fun f()="
	if n.Is("function_body", "block") {
		prefix = "fun f()"
	}
	return r.ReparseAfter(prefix, n, func(root node) expr { return r.body(root.First().Child("function_body")) })
}

func (r *reader) body(n node) expr {
	if n.Is("function_body") {
		n = tree.PartAt(n, 0)
	}
	return r.ValueAs(n, r.Decl(r.Parent).Value)
}

// typesIn returns the children of a node that are types.
func typesIn(n node) []node {
	return n.Children("user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type")
}

// typeIn returns the last of those, or nil.
func typeIn(n node) node {
	types := typesIn(n)
	if len(types) == 0 {
		return nil
	}
	return types[len(types)-1]
}

// primitiveName returns the name that Java has for a type, if that is a primitive one there.
func primitiveName(name string) (primitive string, isPrimitive bool) {
	switch name {
	case "Byte", "Short", "Int", "Long", "Float", "Double", "Boolean", "Char":
		return strings.ToLower(name), true
	default:
		return "", false
	}
}

func (r *reader) userType(n node) expr {
	names := n.Children("identifier")
	typeArguments := r.OfTypes(tree.Parts(n.Child("type_arguments")))
	item, isArray := strings.CutSuffix(n.Text(), "Array")
	primitive, isPrimitive := primitiveName(item)
	switch {
	case len(names) == 0:
		return unknown
	case isPrimitive && isArray:
		return r.Builtin(facts.List, r.Builtin(primitive))
	case isPrimitive:
		return r.Builtin(primitive)
	case names[0].Text() == "Array":
		return r.Builtin(facts.List, typeArguments...)
	case slices.Contains([]string{"MutableList", "MutableSet", "MutableMap", "MutableCollection"}, names[0].Text()):
		// For Java, whose methods it may override, that is the same type as the one that cannot be changed.
		return r.Generic(r.Instance(r.Name(strings.TrimPrefix(names[0].Text(), "Mutable"))), typeArguments...)
	}
	value := r.TypeNameApart(names[0])
	for _, name := range names[1:] {
		value = r.MemberType(value, name)
	}
	return r.Generic(value, typeArguments...)
}

// nullableType gives "Int?" as the class that Java has for it.
func (r *reader) nullableType(n node) expr {
	inner := typeIn(n)
	if _, isPrimitive := primitiveName(inner.Text()); isPrimitive {
		return r.Builtin(cmp.Or(map[string]string{"Int": "Integer", "Char": "Character"}[inner.Text()], inner.Text()))
	}
	return r.OfType(inner)
}

func (r *reader) functionType(n node) expr {
	return r.Ref(r.Function(tree.Function{
		Kind: facts.KindFunction, Name: r.Nameless(n),
		Parameters: tree.Parts(n.Child("function_type_parameters")), Result: typeIn(n),
		Start: func() {
			if types := typesIn(n); len(types) > 1 {
				r.DeclareReceiver(n, r.OfType(types[0]))
			}
		},
	}))
}

func (r *reader) identifier(n node) expr {
	switch n.Text() {
	case "null":
		return r.Nothing()
	case "true", "false":
		return r.Builtin("boolean")
	}
	return r.MaybeCalled(n, func() expr { return r.ReadName(n) })
}

// thisExpression leaves a plain "this" to be looked up, because any lambda around it may have a receiver.
func (r *reader) thisExpression(n node) expr {
	if n.First().Exists() {
		return r.ReadLocal(n)
	}
	return r.Name(facts.Receiver)
}

func (r *reader) superExpression(n node) expr {
	switch {
	case typeIn(n).Exists():
		return r.Apply(facts.OpExact, r.OfType(typeIn(n)))
	case n.First().Exists():
		return unknown
	default:
		return r.Super(r.EnclosingType())
	}
}

// navigation also reads "Cart::total" as a call, since that is all it is good for.
func (r *reader) navigation(n node) expr {
	owner, name := r.Value(tree.PartAt(n, 0)), r.Word(tree.PartAt(n, -1))
	member := func() expr { return r.UseMember(owner, name) }
	switch {
	case !n.Child("::").Exists():
		return r.MaybeCalled(n, member)
	case name.Text != "class":
		owner = r.Either(owner, r.Instance(owner))
		r.CalledUnseen(facts.OpCall, member)
	}
	return unknown
}

// reference reads "::total" and "List<Item>::total".
func (r *reader) reference(n node) expr {
	name := r.Word(n.Child("identifier"))
	owner := r.OfType(typeIn(n))
	r.CalledUnseen(facts.OpCall, func() expr {
		if typeIn(n).Exists() {
			return r.UseMember(owner, name)
		}
		return r.UseNonLocal(name)
	})
	return unknown
}

func (r *reader) parenthesized(n node) expr {
	value := r.LastValue(n)
	if r.FollowsTypeArguments(n) {
		return unknown
	}
	return value
}

func (r *reader) binary(n node) expr {
	left, right := r.Value(n.Field("left")), r.Value(n.Field("right"))
	areAlike := left == right && r.File.Exprs[left].Op == facts.OpBuiltin
	switch operator := n.Field("operator"); {
	case operator.Is("?:"):
		return r.Either(left, right)
	case operator.Is("==", "!=", "===", "!==", "<=", ">=", "&&", "||"):
		return r.Builtin("boolean")
	case left == r.Builtin("String"), areAlike && operator.Is("+", "*"):
		return left
	default:
		return r.operator(operator, left, right)
	}
}

func (r *reader) number(n node) expr {
	switch {
	case strings.ContainsAny(n.Text(), "uU"):
		return unknown
	case strings.HasSuffix(n.Text(), "L"):
		return r.Builtin("long")
	default:
		return r.Builtin("int")
	}
}

// stringLiteral also reads "$size", which the grammar leaves as two pieces of text.
func (r *reader) stringLiteral(n node) expr {
	parts := n.Children()
	for i, part := range parts {
		if i == 0 || parts[i-1].Text() != "$" {
			r.Value(part)
			continue
		}
		text := r.Word(part)
		for name := range extract.NamesIn(text) {
			if name.Offset == text.Offset {
				r.UseName(name)
			}
		}
	}
	return r.Builtin("String")
}

// typeTest reads "is" and "as". After either, a variable may be used as one of that type.
func (r *reader) typeTest(n node) expr {
	r.Value(n.Field("left"))
	tested := r.OfType(n.Field("right"))
	r.MayAlsoHold(n.Field("left").Text(), tested)
	if n.Is("is_expression") {
		return r.Builtin("boolean")
	}
	return tested
}

func (r *reader) jump(n node) expr {
	if value := tree.PartAt(n, -1); value != n.Field("label") {
		r.Value(value)
	}
	if n.Field("label").Exists() {
		r.Returned = append(r.Returned, unknown) // The lambda gives more than its last value.
	}
	return r.Nothing()
}

func (r *reader) assignment(n node) expr {
	target := r.Value(n.Field("left"))
	value := r.ValueAs(n.Field("right"), target)
	if n.Field("operator").Is("=") {
		r.Reassign(n.Field("left").Text(), value)
	} else {
		r.operator(n.Field("operator"), target, value)
	}
	return unknown
}

func (r *reader) ifExpression(n node) expr {
	values := r.Values(tree.Parts(n))
	return r.Either(extract.At(values, 1), extract.At(values, 2))
}

func (r *reader) whenExpression(n node) expr {
	r.Scoped(func() {
		subject := n.Child("when_subject")
		name := tree.PartAt(subject, -1)
		value := r.Value(name)
		if variable := subject.Child("variable_declaration"); variable.Exists() {
			name = variable.Child("identifier")
			r.localVariable(variable, value)
		}
		for _, entry := range n.Children("when_entry") {
			r.whenEntry(entry, name.Text())
		}
	})
	return unknown
}

// whenEntry reads one in which the subject, if that is a variable, has the types that the entry tests for.
func (r *reader) whenEntry(entry node, subject string) {
	r.Scoped(func() {
		if value, isLocal := r.Locals.Find(subject); isLocal {
			r.Locals.Declare(subject, value, true)
		}
		for _, part := range tree.Parts(entry) {
			if part.Is("type_test") {
				r.MayAlsoHold(subject, r.OfType(typeIn(part)))
			} else {
				r.Value(part)
			}
		}
	})
}

// localVariable declares a local one, or those of "(a, b)".
func (r *reader) localVariable(n node, value expr) {
	if n.Is("multi_variable_declaration") {
		for _, variable := range n.Children("variable_declaration") {
			r.localVariable(variable, unknown)
		}
		return
	}
	declaredType := typeIn(n)
	if declaredType.Exists() {
		value = r.OfType(declaredType)
	}
	r.Locals.Declare(n.Child("identifier").Text(), value, declaredType.Exists())
}

func (r *reader) forLoop(n node) expr {
	variable := n.Child("variable_declaration", "multi_variable_declaration")
	r.Scoped(func() {
		parts := tree.Parts(n)
		for i := 0; i < len(parts); i++ {
			if parts[i] == variable && i+1 < len(parts) {
				i++
				r.localVariable(variable, r.Apply(facts.OpItem, r.Value(parts[i])))
			} else {
				r.Value(parts[i])
			}
		}
	})
	return unknown
}

func (r *reader) catchBlock(n node) expr {
	r.Scoped(func() {
		r.localVariable(n, unknown)
		r.Value(n.Child("block"))
	})
	return unknown
}
