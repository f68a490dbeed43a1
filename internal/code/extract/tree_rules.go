package extract

// This file has the rules that serve in the tables of several languages.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

func readChildren(r *treeReader, n node) expr {
	r.values(partsOf(n))
	return unknown
}

// readScope is for a node whose variables end with it.
func readScope(r *treeReader, n node) expr {
	r.scoped(func() { readChildren(r, n) })
	return unknown
}

// readBranches is for a node of whose parts only some may run.
func readBranches(r *treeReader, n node) expr {
	for _, part := range partsOf(n) {
		r.branch(part)
	}
	return unknown
}

func skip(*treeReader, node) expr {
	return unknown
}

func readNothing(r *treeReader, _ node) expr {
	return r.nothing()
}

// unread records all the names below a node as standing in code that could not be parsed.
func unread(r *treeReader, n node) expr {
	for pending := []node{n}; len(pending) > 0; {
		last := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], last.Children()...)
		if strings.HasSuffix(last.Type(), "identifier") && !last.First().Exists() {
			r.useUnread(r.word(last))
		}
	}
	return unknown
}

func readName(r *treeReader, n node) expr {
	return r.useName(r.word(n))
}

// readLocal is for a keyword such as "this", which a declaration has bound like a variable.
func readLocal(r *treeReader, n node) expr {
	value, _ := r.locals.find(n.Text())
	return value
}

// readTypeName is for a name in a type, which reads as a value would.
func readTypeName(r *treeReader, n node) expr {
	return r.typeNamed(r.reading(n))
}

// typeNameApart reads the name of a type, which a local variable of the same name does not hide.
func (r *treeReader) typeNameApart(n node) expr {
	name := r.word(n)
	return r.typeNamed(func() expr {
		local, isLocal := r.locals.find(name.text)
		if isLocal && r.file.Exprs[local].Op == facts.OpDecl {
			return r.useName(name)
		}
		return r.useNonLocal(name)
	})
}

// readMemberType is for "Outer.Inner".
func readMemberType(r *treeReader, n node) expr {
	return r.memberType(r.ofType(n.First()), partAt(n, -1))
}

// memberType reads the name of a type that is declared in another, and returns a value of it.
func (r *treeReader) memberType(outer expr, name node) expr {
	return r.typeNamed(func() expr { return r.useMember(r.file.Named(outer), r.word(name)) })
}

// readAsType is for a type that stands among values.
func readAsType(r *treeReader, n node) expr {
	return r.ofType(n)
}

// readBuiltinType is for a keyword that names a type.
func readBuiltinType(r *treeReader, n node) expr {
	return r.builtin(n.Text())
}

// literal is for a node that has a value of a built-in type, whatever is inside it.
func literal(typeName string) readFunc {
	return func(r *treeReader, n node) expr {
		readChildren(r, n)
		return r.builtin(typeName)
	}
}

// readList is for the literal of a list, whose first item is taken to be like the others.
func readList(r *treeReader, n node) expr {
	return r.builtin(facts.List, at(r.values(partsOf(n)), 0))
}

func readTuple(r *treeReader, n node) expr {
	return r.builtin(facts.Tuple, r.values(partsOf(n))...)
}

func readTupleType(r *treeReader, n node) expr {
	return r.builtin(facts.Tuple, r.ofTypes(partsOf(n))...)
}

// lastValue is for a node that has the value of its last part.
func lastValue(r *treeReader, n node) expr {
	values := r.values(partsOf(n))
	return at(values, max(len(values)-1, 0))
}

// firstValue is for a node that has the value of its first part, after which only types may stand.
func firstValue(r *treeReader, n node) expr {
	parts := partsOf(n)
	value := r.value(partAt(n, 0))
	r.ofTypes(parts[min(1, len(parts)):])
	return value
}

// lastType is for a type that only wraps its last part.
func lastType(r *treeReader, n node) expr {
	types := r.ofTypes(partsOf(n))
	return at(types, max(len(types)-1, 0))
}

// anyType is for a union or an intersection.
func anyType(r *treeReader, n node) expr {
	return r.either(r.ofTypes(partsOf(n))...)
}

// anyValue is for "a or b".
func anyValue(r *treeReader, n node) expr {
	return r.either(r.values(partsOf(n))...)
}

// readAsValue is for a value that stands among types, such as a base class that a function makes.
func readAsValue(r *treeReader, n node) expr {
	return r.instance(r.value(n))
}

// readLambda is for a function without a name, or the type of one.
func readLambda(r *treeReader, n node) expr {
	return r.ref(r.function(r.functionParts(n)))
}

// readDecorator is for "@name" and "@name(…)". Either calls the name.
func readDecorator(r *treeReader, n node) expr {
	return r.calledUnseen(facts.OpCall, r.reading(partAt(n, 0)))
}

// readUnwrapped is for "await x" and "x?".
func readUnwrapped(r *treeReader, n node) expr {
	return r.apply(facts.OpUnwrap, lastValue(r, n))
}

func readReturn(r *treeReader, n node) expr {
	value := r.valueAs(partAt(n, 0), r.decl(r.parent).Value)
	if partAt(n, 0).Exists() {
		r.returned = append(r.returned, value)
	}
	return r.nothing()
}

// readConditional is for "condition ? consequence : alternative".
func readConditional(r *treeReader, n node) expr {
	r.value(n.Field("condition"))
	return r.either(r.value(n.Field("consequence")), r.value(n.Field("alternative")))
}

// readBinary knows the types of a comparison and of a string that is joined with something.
func readBinary(r *treeReader, n node) expr {
	left, right := r.value(n.Field("left")), r.value(n.Field("right"))
	text := r.builtin("String")
	switch {
	case n.Field("operator").Is("==", "!=", "<", ">", "<=", ">=", "&&", "||"):
		return r.builtin("boolean")
	case left == text || right == text:
		return text
	case left == right:
		return left
	default:
		return unknown
	}
}

// field is for a node of which only one field is code.
func field(name string) readFunc {
	return func(r *treeReader, n node) expr { return r.value(n.Field(name)) }
}

// memberAccess is for "object.name".
func memberAccess(object, name string) readFunc {
	return func(r *treeReader, n node) expr { return r.useMember(r.value(n.Field(object)), r.word(n.Field(name))) }
}

// indexing is for "object[…]", where the object is the first part.
func indexing(r *treeReader, n node) expr {
	return r.apply(facts.OpIndex, at(r.values(partsOf(n)), 0))
}

func bindName(r *treeReader, pattern node, value expr, bind func(word, expr)) {
	bind(r.word(pattern), value)
}

// bindParts is for a pattern such as "(a, b)".
func bindParts(r *treeReader, pattern node, value expr, bind func(word, expr)) {
	for i, part := range partsOf(pattern) {
		r.bind(part, r.applyAt(facts.OpPart, value, i), bind)
	}
}

// bindThrough is for a pattern that only wraps others.
func bindThrough(r *treeReader, pattern node, value expr, bind func(word, expr)) {
	for _, part := range partsOf(pattern) {
		r.bind(part, value, bind)
	}
}

// bindUnknown is for a pattern that does not say what its names hold.
func bindUnknown(r *treeReader, pattern node, _ expr, bind func(word, expr)) {
	bindThrough(r, pattern, unknown, bind)
}
