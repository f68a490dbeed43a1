package extract

// This file has the rules of Kotlin, and reads its types and expressions. Calls and lambdas are in
// lang_kotlin_calls.go, and declarations in lang_kotlin_items.go.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// Kotlin returns the rules of Kotlin.
func Kotlin() *Rules {
	return &Rules{
		values: kotlinValues(),
		types: table(map[string]readFunc{
			"user_type":     kotlinUserType,
			"nullable_type": kotlinNullableType,
			"function_type": kotlinFunctionType,

			"parenthesized_type type_projection": lastType,
		}),
		patterns:        map[string]bindFunc{"identifier": bindName},
		parameter:       kotlinParameter,
		typeParameter:   kotlinTypeParameter,
		lambdas:         []string{"lambda_literal"},
		keepsArguments:  true,
		isHiddenKeyword: IsKotlinTypeModifier,
	}
}

// IsKotlinTypeModifier reports whether a word is one of the modifiers that package chunk hides from the grammar.
func IsKotlinTypeModifier(text string) bool {
	switch text {
	case "public", "private", "protected", "internal", "actual", "expect", "abstract", "open", "final", "sealed",
		"annotation", "data", "inner", "value", "inline":
		return true
	}
	return false
}

func kotlinValues() map[string]readFunc {
	values := table(map[string]readFunc{
		"identifier":               kotlinName,
		"this_expression":          kotlinThis,
		"super_expression":         kotlinSuper,
		"navigation_expression":    kotlinNavigation,
		"callable_reference":       kotlinReference,
		"call_expression":          kotlinCall,
		"infix_expression":         kotlinInfix,
		"constructor_invocation":   kotlinConstruction,
		"lambda_literal":           kotlinLambda,
		"index_expression":         kotlinIndex,
		"in_expression":            kotlinIn,
		"parenthesized_expression": kotlinParenthesized,
		"unary_expression":         field("argument"),
		"binary_expression":        kotlinBinary,
		"assignment":               kotlinAssignment,
		"if_expression":            kotlinIf,
		"when_expression":          kotlinWhen,
		"for_statement":            kotlinFor,
		"catch_block":              kotlinCatch,
		"block":                    readScope,
		"number_literal":           kotlinNumber,
		"character_literal":        literal("char"),

		"is_expression as_expression":             kotlinTypeTest,
		"return_expression throw_expression":      kotlinJump,
		"string_literal multiline_string_literal": kotlinString,
		"annotated_expression labeled_expression": lastValue,
		"user_type nullable_type function_type":   readAsType,
	})
	maps.Copy(values, kotlinItems())
	return values
}

// kotlinCode reads the body of a function, or a value outside any. The grammar is not shown what such code has between
// braces, because it may stumble over that and lose a whole class. So each piece is parsed by itself here.
func (r *treeReader) kotlinCode(n node) expr {
	if r.reparses > 0 || !strings.ContainsAny(n.Text(), "{@") {
		return r.kotlinBody(n)
	}
	prefix := "fun f()="
	if n.Is("function_body", "block") {
		prefix = "fun f()"
	}
	return r.reparseAfter(prefix, n, func(root node) expr { return r.kotlinBody(root.First().Child("function_body")) })
}

func (r *treeReader) kotlinBody(n node) expr {
	if n.Is("function_body") {
		n = partAt(n, 0)
	}
	return r.valueAs(n, r.decl(r.parent).Value)
}

// kotlinTypes returns the children of a node that are types.
func kotlinTypes(n node) []node {
	return n.Children("user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type")
}

// kotlinTypeIn returns the last of those, or nil.
func kotlinTypeIn(n node) node {
	types := kotlinTypes(n)
	if len(types) == 0 {
		return nil
	}
	return types[len(types)-1]
}

// kotlinPrimitive returns the name that Java has for a type, if that is a primitive one there.
func kotlinPrimitive(name string) (primitive string, isPrimitive bool) {
	switch name {
	case "Byte", "Short", "Int", "Long", "Float", "Double", "Boolean", "Char":
		return strings.ToLower(name), true
	default:
		return "", false
	}
}

func kotlinUserType(r *treeReader, n node) expr {
	names := n.Children("identifier")
	typeArguments := r.ofTypes(partsOf(n.Child("type_arguments")))
	item, isArray := strings.CutSuffix(n.Text(), "Array")
	primitive, isPrimitive := kotlinPrimitive(item)
	switch {
	case len(names) == 0:
		return unknown
	case isPrimitive && isArray:
		return r.builtin(facts.List, r.builtin(primitive))
	case isPrimitive:
		return r.builtin(primitive)
	case names[0].Text() == "Array":
		return r.builtin(facts.List, typeArguments...)
	case slices.Contains([]string{"MutableList", "MutableSet", "MutableMap", "MutableCollection"}, names[0].Text()):
		// For Java, whose methods it may override, that is the same type as the one that cannot be changed.
		return r.generic(r.instance(r.name(strings.TrimPrefix(names[0].Text(), "Mutable"))), typeArguments...)
	}
	value := r.typeNameApart(names[0])
	for _, name := range names[1:] {
		value = r.memberType(value, name)
	}
	return r.generic(value, typeArguments...)
}

// kotlinNullableType gives "Int?" as the class that Java has for it.
func kotlinNullableType(r *treeReader, n node) expr {
	inner := kotlinTypeIn(n)
	if _, isPrimitive := kotlinPrimitive(inner.Text()); isPrimitive {
		return r.builtin(cmp.Or(map[string]string{"Int": "Integer", "Char": "Character"}[inner.Text()], inner.Text()))
	}
	return r.ofType(inner)
}

func kotlinFunctionType(r *treeReader, n node) expr {
	return r.ref(r.function(function{
		kind: facts.KindFunction, name: r.nameless(n),
		parameters: partsOf(n.Child("function_type_parameters")), result: kotlinTypeIn(n),
		start: func() {
			if types := kotlinTypes(n); len(types) > 1 {
				r.declareReceiver(n, r.ofType(types[0]))
			}
		},
	}))
}

func kotlinName(r *treeReader, n node) expr {
	switch n.Text() {
	case "null":
		return r.nothing()
	case "true", "false":
		return r.builtin("boolean")
	}
	return r.maybeCalled(n, func() expr { return readName(r, n) })
}

// kotlinThis leaves a plain "this" to be looked up, because any lambda around it may have a receiver.
func kotlinThis(r *treeReader, n node) expr {
	if n.First().Exists() {
		return readLocal(r, n)
	}
	return r.name(facts.Receiver)
}

func kotlinSuper(r *treeReader, n node) expr {
	switch {
	case kotlinTypeIn(n).Exists():
		return r.apply(facts.OpExact, r.ofType(kotlinTypeIn(n)))
	case n.First().Exists():
		return unknown
	default:
		return r.super(r.enclosingType())
	}
}

// kotlinNavigation also reads "Cart::total" as a call, since that is all it is good for.
func kotlinNavigation(r *treeReader, n node) expr {
	owner, name := r.value(partAt(n, 0)), r.word(partAt(n, -1))
	member := func() expr { return r.useMember(owner, name) }
	switch {
	case !n.Child("::").Exists():
		return r.maybeCalled(n, member)
	case name.text != "class":
		owner = r.either(owner, r.instance(owner))
		r.calledUnseen(facts.OpCall, member)
	}
	return unknown
}

// kotlinReference reads "::total" and "List<Item>::total".
func kotlinReference(r *treeReader, n node) expr {
	name := r.word(n.Child("identifier"))
	owner := r.ofType(kotlinTypeIn(n))
	r.calledUnseen(facts.OpCall, func() expr {
		if kotlinTypeIn(n).Exists() {
			return r.useMember(owner, name)
		}
		return r.useNonLocal(name)
	})
	return unknown
}

func kotlinParenthesized(r *treeReader, n node) expr {
	value := lastValue(r, n)
	if r.followsTypeArguments(n) {
		return unknown
	}
	return value
}

func kotlinBinary(r *treeReader, n node) expr {
	left, right := r.value(n.Field("left")), r.value(n.Field("right"))
	areAlike := left == right && r.file.Exprs[left].Op == facts.OpBuiltin
	switch operator := n.Field("operator"); {
	case operator.Is("?:"):
		return r.either(left, right)
	case operator.Is("==", "!=", "===", "!==", "<=", ">=", "&&", "||"):
		return r.builtin("boolean")
	case left == r.builtin("String"), areAlike && operator.Is("+", "*"):
		return left
	default:
		return r.kotlinOperator(operator, left, right)
	}
}

func kotlinNumber(r *treeReader, n node) expr {
	switch {
	case strings.ContainsAny(n.Text(), "uU"):
		return unknown
	case strings.HasSuffix(n.Text(), "L"):
		return r.builtin("long")
	default:
		return r.builtin("int")
	}
}

// kotlinString also reads "$size", which the grammar leaves as two pieces of text.
func kotlinString(r *treeReader, n node) expr {
	parts := n.Children()
	for i, part := range parts {
		if i == 0 || parts[i-1].Text() != "$" {
			r.value(part)
			continue
		}
		text := r.word(part)
		for name := range namesIn(text) {
			if name.offset == text.offset {
				r.useName(name)
			}
		}
	}
	return r.builtin("String")
}

// kotlinTypeTest reads "is" and "as". After either, a variable may be used as one of that type.
func kotlinTypeTest(r *treeReader, n node) expr {
	r.value(n.Field("left"))
	tested := r.ofType(n.Field("right"))
	r.mayAlsoHold(n.Field("left").Text(), tested)
	if n.Is("is_expression") {
		return r.builtin("boolean")
	}
	return tested
}

func kotlinJump(r *treeReader, n node) expr {
	if value := partAt(n, -1); value != n.Field("label") {
		r.value(value)
	}
	if n.Field("label").Exists() {
		r.returned = append(r.returned, unknown) // The lambda gives more than its last value.
	}
	return r.nothing()
}

func kotlinAssignment(r *treeReader, n node) expr {
	target := r.value(n.Field("left"))
	value := r.valueAs(n.Field("right"), target)
	if n.Field("operator").Is("=") {
		r.reassign(n.Field("left").Text(), value)
	} else {
		r.kotlinOperator(n.Field("operator"), target, value)
	}
	return unknown
}

func kotlinIf(r *treeReader, n node) expr {
	values := r.values(partsOf(n))
	return r.either(at(values, 1), at(values, 2))
}

func kotlinWhen(r *treeReader, n node) expr {
	r.scoped(func() {
		subject := n.Child("when_subject")
		name := partAt(subject, -1)
		value := r.value(name)
		if variable := subject.Child("variable_declaration"); variable.Exists() {
			name = variable.Child("identifier")
			r.kotlinVariable(variable, value)
		}
		for _, entry := range n.Children("when_entry") {
			r.kotlinWhenEntry(entry, name.Text())
		}
	})
	return unknown
}

// kotlinWhenEntry reads one in which the subject, if that is a variable, has the types that the entry tests for.
func (r *treeReader) kotlinWhenEntry(entry node, subject string) {
	r.scoped(func() {
		if value, isLocal := r.locals.find(subject); isLocal {
			r.locals.declare(subject, value, true)
		}
		for _, part := range partsOf(entry) {
			if part.Is("type_test") {
				r.mayAlsoHold(subject, r.ofType(kotlinTypeIn(part)))
			} else {
				r.value(part)
			}
		}
	})
}

// kotlinVariable declares a local one, or those of "(a, b)".
func (r *treeReader) kotlinVariable(n node, value expr) {
	if n.Is("multi_variable_declaration") {
		for _, variable := range n.Children("variable_declaration") {
			r.kotlinVariable(variable, unknown)
		}
		return
	}
	declaredType := kotlinTypeIn(n)
	if declaredType.Exists() {
		value = r.ofType(declaredType)
	}
	r.locals.declare(n.Child("identifier").Text(), value, declaredType.Exists())
}

func kotlinFor(r *treeReader, n node) expr {
	variable := n.Child("variable_declaration", "multi_variable_declaration")
	r.scoped(func() {
		parts := partsOf(n)
		for i := 0; i < len(parts); i++ {
			if parts[i] == variable && i+1 < len(parts) {
				i++
				r.kotlinVariable(variable, r.apply(facts.OpItem, r.value(parts[i])))
			} else {
				r.value(parts[i])
			}
		}
	})
	return unknown
}

func kotlinCatch(r *treeReader, n node) expr {
	r.scoped(func() {
		r.kotlinVariable(n, unknown)
		r.value(n.Child("block"))
	})
	return unknown
}
