package extract

// This file reads the calls and the lambdas of Kotlin.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// kotlinCallParts has the parts of a call, which the grammar takes for two calls if a lambda follows the brackets.
type kotlinCallParts struct {
	callee, typeArguments, arguments, lambda node
}

func splitKotlinCall(n node) kotlinCallParts {
	parts := kotlinCallParts{lambda: n.Child("annotated_lambda").Child("lambda_literal")}
	if inner := n.First(); inner.Is("call_expression") && !n.Child("value_arguments").Exists() {
		if !inner.Child("annotated_lambda").Exists() {
			n = inner
		}
	}
	parts.callee = n.First()
	parts.typeArguments, parts.arguments = n.Child("type_arguments"), n.Child("value_arguments")
	for parts.callee.Is("unary_expression") && !parts.callee.Field("operator").Is("!!") {
		parts.callee = parts.callee.Field("argument") // The grammar takes "!empty()" for a call of "!empty".
	}
	return parts
}

func kotlinCall(r *treeReader, n node) expr {
	parts := splitKotlinCall(n)
	var passed arguments
	var scope kotlinScope
	called := r.wrapping(func() expr {
		return r.generic(r.kotlinCallee(parts.callee), r.ofTypes(partsOf(parts.typeArguments))...)
	}, func(callee expr) expr {
		passed = r.kotlinArguments(callee, parts.arguments)
		if parts.lambda.Exists() {
			scope = r.kotlinScopeOf(callee, passed)
			passed.values = append(passed.values, r.kotlinLambdaIn(scope, parts.lambda))
		}
		return r.call(facts.OpCall, callee, passed)
	})
	switch {
	case scope.givesReceiver:
		return scope.subject
	case scope.givesResult:
		return r.call(facts.OpCall, passed.values[len(passed.values)-1], arguments{})
	default:
		return called
	}
}

// kotlinCallee reads what is called. A variable hides a function only if it is known to hold one.
func (r *treeReader) kotlinCallee(n node) expr {
	switch {
	case n.Is("navigation_expression") && !n.Child("::").Exists():
		return r.useMember(r.value(partAt(n, 0)), r.word(partAt(n, -1)))
	case !n.Is("identifier"):
		return r.value(n)
	}
	local, isLocal := r.locals.find(n.Text())
	held := r.file.Exprs[local]
	isLambda := held.Op == facts.OpDecl && r.decl(declID(held.N)).Name == 0
	if isLocal && isLambda {
		return local
	}
	return r.useNonLocal(r.word(n))
}

// kotlinArguments reads those in brackets. The position of one that has a name says nothing about it.
func (r *treeReader) kotlinArguments(callee expr, list node) arguments {
	var passed arguments
	for i, argument := range partsOf(list) {
		operand := partAt(argument, -1)
		if argument.Child("=").Exists() {
			r.valueAs(operand, unknown)
			passed.values = append(passed.values, unknown)
		} else {
			passed.values = append(passed.values, r.valueAs(operand, r.applyAt(facts.OpParameter, callee, i)))
		}
		passed.uncounted = passed.uncounted || strings.HasPrefix(operand.Text(), "*")
	}
	return passed
}

// kotlinConstructed reads the arguments of a constructor.
func (r *treeReader) kotlinConstructed(readType func() expr, list node) expr {
	construct := func(made expr) expr { return r.call(facts.OpNew, made, r.kotlinArguments(made, list)) }
	return r.wrapping(readType, construct)
}

// kotlinConstruction reads a base class or an annotation with its arguments, and returns a value of its type.
func kotlinConstruction(r *treeReader, n node) expr {
	return r.file.Exprs[r.kotlinConstructed(r.readingType(kotlinTypeIn(n)), n.Child("value_arguments"))].X
}

// kotlinInfix reads "a until b".
func kotlinInfix(r *treeReader, n node) expr {
	receiver := r.value(partAt(n, 0))
	callee := func() expr { return r.useMember(receiver, r.word(partAt(n, 1))) }
	return r.called(facts.OpCall, callee, []node{partAt(n, -1)})
}

// kotlinCalledBy records the call of a method that a sign stands for.
func (r *treeReader) kotlinCalledBy(sign node, method string, receiver expr, passed ...expr) expr {
	called := r.call(facts.OpCall, r.member(receiver, method), arguments{values: passed})
	return r.use(r.nameless(sign), called)
}

// kotlinOperator reads the sign of "a + b" or "a += b".
func (r *treeReader) kotlinOperator(sign node, left, right expr) expr {
	methods := map[string]string{"+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem"}
	method, isArithmetic := methods[strings.TrimSuffix(sign.Text(), "=")]
	if !isArithmetic {
		return unknown
	}
	return r.kotlinCalledBy(sign, method, left, right)
}

func kotlinIndex(r *treeReader, n node) expr {
	values := r.values(partsOf(n))
	if len(values) == 0 {
		return unknown
	}
	if n == n.Parent().Field("left") && n.Parent().Is("assignment") {
		r.kotlinCalledBy(n.Child("["), "set", values[0], append(values[1:], unknown)...)
		return unknown
	}
	return r.kotlinCalledBy(n.Child("["), "get", values[0], values[1:]...)
}

func kotlinIn(r *treeReader, n node) expr {
	item := r.value(n.Field("left"))
	r.kotlinCalledBy(n.Field("right"), "contains", r.value(n.Field("right")), item)
	return r.builtin("boolean")
}

// kotlinScope says what a lambda is given by the function that it is passed to, and what that function then gives.
type kotlinScope struct {
	expected expr // This is the type of the function's parameter.
	label    string

	// These are for the functions of the standard library, whose declarations are not there to be read.
	subject                    expr
	isThis, isIt, isPlain      bool // The subject is the lambda's receiver or its parameter, or it has no receiver.
	givesReceiver, givesResult bool
}

func (r *treeReader) kotlinScopeOf(callee expr, passed arguments) kotlinScope {
	named := r.file.Exprs[r.file.Named(callee)]
	name := r.file.Names[named.Name]
	s := kotlinScope{expected: r.applyAt(facts.OpParameter, callee, facts.LastParameter), label: name, subject: named.X}
	isAny := func(names string) bool { return slices.Contains(strings.Fields(names), name) }
	if named.Op == facts.OpName {
		s.subject = r.name(facts.Receiver)
	}
	switch {
	case name == "with" && len(passed.values) == 1:
		s.subject, s.isThis, s.givesResult = passed.values[0], true, true
	case name == "run" && named.Op == facts.OpName:
		s.isPlain, s.givesResult = true, true
	case len(passed.values) == 0 && isAny("apply run let also use takeIf takeUnless"):
		s.isThis, s.isIt = isAny("apply run"), !isAny("apply run")
		s.isPlain = s.isIt
		s.givesResult = isAny("run let use")
		s.givesReceiver = !s.givesResult
	default:
		s.isPlain = isAny("forEach forEachIndexed map mapNotNull flatMap filter any all none find first firstOrNull " +
			"count sumOf sortedBy repeat lazy require check synchronized withLock getOrPut getOrElse runCatching " +
			"assertFailsWith assertThrows thread joinToString")
	}
	return s
}

func kotlinLambda(r *treeReader, n node) expr {
	expected := r.expected
	r.expected = unknown
	return r.kotlinLambdaIn(kotlinScope{expected: expected}, n)
}

// kotlinLambdaIn reads a lambda. If its receiver is that of the expected function type, the receiver's declaration has
// that type and is marked as Assigned.
func (r *treeReader) kotlinLambdaIn(s kotlinScope, n node) expr {
	start := func() {
		switch {
		case s.isThis:
			r.declareReceiver(n, s.subject)
		case !s.isPlain:
			r.decl(r.declareReceiver(n, s.expected)).Flags = facts.Assigned
		}
		r.locals.declare("this@"+s.label, r.name(facts.Receiver), true)
		r.kotlinLambdaParameters(s, n.Child("lambda_parameters"))
		last := unknown
		for _, statement := range partsOf(n) {
			if !statement.Is("lambda_parameters") {
				last = r.value(statement)
			}
		}
		r.returned = append(r.returned, last)
	}
	return r.ref(r.function(function{kind: facts.KindFunction, name: r.nameless(n), start: start}))
}

func (r *treeReader) kotlinLambdaParameters(s kotlinScope, list node) {
	passed := func(i int) expr {
		if s.isIt {
			return s.subject
		}
		return r.applyAt(facts.OpParameter, s.expected, i)
	}
	if !list.Exists() && !s.isThis {
		r.locals.declare("it", passed(0), true)
	}
	for i, variable := range partsOf(list) {
		r.kotlinVariable(variable, passed(i))
	}
}
