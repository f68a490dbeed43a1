package kotlin

// This file reads the calls and the lambdas of Kotlin.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// callParts has the parts of a call, which the grammar takes for two calls if a lambda follows the brackets.
type callParts struct {
	callee, typeArguments, arguments, lambda node
}

func splitCall(n node) callParts {
	parts := callParts{lambda: n.Child("annotated_lambda").Child("lambda_literal")}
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

func (r *reader) callExpression(n node) expr {
	parts := splitCall(n)
	var passed extract.Arguments
	var scope lambdaScope
	called := r.Wrapping(func() expr {
		return r.Generic(r.callee(parts.callee), r.OfTypes(tree.Parts(parts.typeArguments))...)
	}, func(callee expr) expr {
		passed = r.arguments(callee, parts.arguments)
		if parts.lambda.Exists() {
			scope = r.scopeOf(callee, passed)
			passed.Values = append(passed.Values, r.lambdaIn(scope, parts.lambda))
		}
		return r.Call(facts.OpCall, callee, passed)
	})
	switch {
	case scope.givesReceiver:
		return scope.subject
	case scope.givesResult:
		return r.Call(facts.OpCall, passed.Values[len(passed.Values)-1], extract.Arguments{})
	default:
		return called
	}
}

// callee reads what is called. A variable hides a function only if it is known to hold one.
func (r *reader) callee(n node) expr {
	switch {
	case n.Is("navigation_expression") && !n.Child("::").Exists():
		return r.UseMember(r.Value(tree.PartAt(n, 0)), r.Word(tree.PartAt(n, -1)))
	case !n.Is("identifier"):
		return r.Value(n)
	}
	local, isLocal := r.Locals.Find(n.Text())
	held := r.File.Exprs[local]
	isLambda := held.Op == facts.OpDecl && r.Decl(facts.DeclID(held.N)).Name == 0
	if isLocal && isLambda {
		return local
	}
	return r.UseNonLocal(r.Word(n))
}

// arguments reads those in brackets. The position of one that has a name says nothing about it.
func (r *reader) arguments(callee expr, list node) extract.Arguments {
	var passed extract.Arguments
	for i, argument := range tree.Parts(list) {
		operand := tree.PartAt(argument, -1)
		if argument.Child("=").Exists() {
			r.UseKey(unknown, r.Word(argument.First()))
			r.ValueAs(operand, unknown)
			passed.Values = append(passed.Values, r.Label(argument.First().Text(), unknown))
		} else {
			passed.Values = append(passed.Values, r.ValueAs(operand, r.ApplyAt(facts.OpParameter, callee, i)))
		}
		passed.Uncounted = passed.Uncounted || strings.HasPrefix(operand.Text(), "*")
	}
	return passed
}

// constructed reads the arguments of a constructor.
func (r *reader) constructed(readType func() expr, list node) expr {
	construct := func(made expr) expr { return r.Call(facts.OpNew, made, r.arguments(made, list)) }
	return r.Wrapping(readType, construct)
}

// construction reads a base class or an annotation with its arguments, and returns a value of its type.
func (r *reader) construction(n node) expr {
	return r.File.Exprs[r.constructed(r.ReadingType(typeIn(n)), n.Child("value_arguments"))].X
}

// infix reads "a until b".
func (r *reader) infix(n node) expr {
	receiver := r.Value(tree.PartAt(n, 0))
	callee := func() expr { return r.UseMember(receiver, r.Word(tree.PartAt(n, 1))) }
	return r.Called(facts.OpCall, callee, []node{tree.PartAt(n, -1)})
}

// calledBy records the call of a method that a sign stands for.
func (r *reader) calledBy(sign node, method string, receiver expr, passed ...expr) expr {
	called := r.Call(facts.OpCall, r.Member(receiver, method), extract.Arguments{Values: passed})
	return r.Use(r.Nameless(sign), called)
}

// operator reads the sign of "a + b" or "a += b".
func (r *reader) operator(sign node, left, right expr) expr {
	methods := map[string]string{"+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem"}
	method, isArithmetic := methods[strings.TrimSuffix(sign.Text(), "=")]
	if !isArithmetic {
		return unknown
	}
	return r.calledBy(sign, method, left, right)
}

func (r *reader) index(n node) expr {
	values := r.Values(tree.Parts(n))
	if len(values) == 0 {
		return unknown
	}
	if n == n.Parent().Field("left") && n.Parent().Is("assignment") {
		r.calledBy(n.Child("["), "set", values[0], append(values[1:], unknown)...)
		return unknown
	}
	return r.calledBy(n.Child("["), "get", values[0], values[1:]...)
}

func (r *reader) inExpression(n node) expr {
	item := r.Value(n.Field("left"))
	r.calledBy(n.Field("right"), "contains", r.Value(n.Field("right")), item)
	return r.Builtin("boolean")
}

// lambdaScope says what a lambda is given by the function that it is passed to, and what that function then gives.
type lambdaScope struct {
	expected expr // This is the type of the function's parameter.
	label    string

	// These are for the functions of the standard library, whose declarations are not there to be read.
	subject                    expr
	isThis, isIt, isPlain      bool // The subject is the lambda's receiver or its parameter, or it has no receiver.
	givesReceiver, givesResult bool
}

func (r *reader) scopeOf(callee expr, passed extract.Arguments) lambdaScope {
	named := r.File.Exprs[r.File.Named(callee)]
	name := r.File.Names[named.Name]
	s := lambdaScope{expected: r.ApplyAt(facts.OpParameter, callee, facts.LastParameter), label: name, subject: named.X}
	isAny := func(names string) bool { return words.IsAmong(name, names) }
	if named.Op == facts.OpName {
		s.subject = r.Name(facts.Receiver)
	}
	switch {
	case name == "with" && len(passed.Values) == 1:
		s.subject, s.isThis, s.givesResult = passed.Values[0], true, true
	case name == "run" && named.Op == facts.OpName:
		s.isPlain, s.givesResult = true, true
	case len(passed.Values) == 0 && isAny("apply run let also use takeIf takeUnless"):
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

func (r *reader) lambda(n node) expr {
	expected := r.Expected
	r.Expected = unknown
	return r.lambdaIn(lambdaScope{expected: expected}, n)
}

// lambdaIn reads a lambda. If its receiver is that of the expected function type, the receiver's declaration has
// that type and is marked as Assigned.
func (r *reader) lambdaIn(s lambdaScope, n node) expr {
	start := func() {
		switch {
		case s.isThis:
			r.DeclareReceiver(n, s.subject)
		case !s.isPlain:
			r.Decl(r.DeclareReceiver(n, s.expected)).Flags = facts.Assigned
		}
		r.Locals.Declare("this@"+s.label, r.Name(facts.Receiver), true)
		r.lambdaParameters(s, n.Child("lambda_parameters"))
		last := unknown
		for _, statement := range tree.Parts(n) {
			if !statement.Is("lambda_parameters") {
				last = r.Value(statement)
			}
		}
		r.Returned = append(r.Returned, last)
	}
	return r.Ref(r.Function(tree.Function{Kind: facts.KindFunction, Name: r.Nameless(n), Start: start}))
}

func (r *reader) lambdaParameters(s lambdaScope, list node) {
	passed := func(i int) expr {
		if s.isIt {
			return s.subject
		}
		return r.ApplyAt(facts.OpParameter, s.expected, i)
	}
	if !list.Exists() && !s.isThis {
		r.Locals.Declare("it", passed(0), true)
	}
	for i, variable := range tree.Parts(list) {
		r.localVariable(variable, passed(i))
	}
}
