package tree

// This file has the rules that serve in the tables of several languages.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/syntax"
)

// ReadChildren is for a node that has no value of its own.
func (r *Reader) ReadChildren(n *syntax.Node) facts.ExprID {
	r.Values(Parts(n))
	return unknown
}

// ReadScope is for a node whose variables end with it.
func (r *Reader) ReadScope(n *syntax.Node) facts.ExprID {
	r.Scoped(func() { r.ReadChildren(n) })
	return unknown
}

// ReadBranches is for a node of whose parts only some may run.
func (r *Reader) ReadBranches(n *syntax.Node) facts.ExprID {
	for _, part := range Parts(n) {
		r.Branch(part)
	}
	return unknown
}

// Skip is for a node that has no code in it.
func (r *Reader) Skip(*syntax.Node) facts.ExprID {
	return unknown
}

// ReadNothing is for null, or the like.
func (r *Reader) ReadNothing(_ *syntax.Node) facts.ExprID {
	return r.Nothing()
}

// Unread records all the names below a node as standing in code that could not be parsed.
func (r *Reader) Unread(n *syntax.Node) facts.ExprID {
	for pending := []*syntax.Node{n}; len(pending) > 0; {
		last := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], last.Children()...)
		if strings.HasSuffix(last.Type(), "identifier") && !last.First().Exists() {
			r.UseUnread(r.Word(last))
		}
	}
	return unknown
}

// ReadName is for a name that stands alone.
func (r *Reader) ReadName(n *syntax.Node) facts.ExprID {
	return r.UseName(r.Word(n))
}

// ReadLocal is for a keyword such as "this", which a declaration has bound like a variable.
func (r *Reader) ReadLocal(n *syntax.Node) facts.ExprID {
	value, _ := r.Locals.Find(n.Text())
	return value
}

// ReadTypeName is for a name in a type, which reads as a value would.
func (r *Reader) ReadTypeName(n *syntax.Node) facts.ExprID {
	return r.TypeNamed(r.Reading(n))
}

// TypeNameApart reads the name of a type, which a local variable of the same name does not hide.
func (r *Reader) TypeNameApart(n *syntax.Node) facts.ExprID {
	name := r.Word(n)
	return r.TypeNamed(func() facts.ExprID {
		local, isLocal := r.Locals.Find(name.Text)
		if isLocal && r.File.Exprs[local].Op == facts.OpDecl {
			return r.UseName(name)
		}
		return r.UseNonLocal(name)
	})
}

// ReadMemberType is for "Outer.Inner".
func (r *Reader) ReadMemberType(n *syntax.Node) facts.ExprID {
	return r.MemberType(r.OfType(n.First()), PartAt(n, -1))
}

// MemberType reads the name of a type that is declared in another, and returns a value of it.
func (r *Reader) MemberType(outer facts.ExprID, name *syntax.Node) facts.ExprID {
	return r.TypeNamed(func() facts.ExprID { return r.UseMember(r.File.Named(outer), r.Word(name)) })
}

// ReadAsType is for a type that stands among values.
func (r *Reader) ReadAsType(n *syntax.Node) facts.ExprID {
	return r.OfType(n)
}

// ReadBuiltinType is for a keyword that names a type.
func (r *Reader) ReadBuiltinType(n *syntax.Node) facts.ExprID {
	return r.Builtin(n.Text())
}

// Literal is for a node that has a value of a built-in type, whatever is inside it.
func (r *Reader) Literal(typeName string) Rule {
	return func(n *syntax.Node) facts.ExprID {
		r.ReadChildren(n)
		return r.Builtin(typeName)
	}
}

// ReadList is for the literal of a list. Code may add any other item to it later.
func (r *Reader) ReadList(n *syntax.Node) facts.ExprID {
	return r.Builtin(facts.List, r.Either(append(r.Values(Parts(n)), unknown)...))
}

// ReadTuple is for the literal of a tuple.
func (r *Reader) ReadTuple(n *syntax.Node) facts.ExprID {
	return r.Builtin(facts.Tuple, r.Values(Parts(n))...)
}

// ReadTupleType is for the type of a tuple.
func (r *Reader) ReadTupleType(n *syntax.Node) facts.ExprID {
	return r.Builtin(facts.Tuple, r.OfTypes(Parts(n))...)
}

// LastValue is for a node that has the value of its last part.
func (r *Reader) LastValue(n *syntax.Node) facts.ExprID {
	values := r.Values(Parts(n))
	return extract.At(values, max(len(values)-1, 0))
}

// FirstValue is for a node that has the value of its first part, after which only types may stand.
func (r *Reader) FirstValue(n *syntax.Node) facts.ExprID {
	parts := Parts(n)
	value := r.Value(PartAt(n, 0))
	r.OfTypes(parts[min(1, len(parts)):])
	return value
}

// LastType is for a type that only wraps its last part.
func (r *Reader) LastType(n *syntax.Node) facts.ExprID {
	types := r.OfTypes(Parts(n))
	return extract.At(types, max(len(types)-1, 0))
}

// AnyType is for a union or an intersection.
func (r *Reader) AnyType(n *syntax.Node) facts.ExprID {
	return r.Either(r.OfTypes(Parts(n))...)
}

// AnyValue is for "a or b".
func (r *Reader) AnyValue(n *syntax.Node) facts.ExprID {
	return r.Either(r.Values(Parts(n))...)
}

// ReadAsValue is for a value that stands among types, such as a base class that a function makes.
func (r *Reader) ReadAsValue(n *syntax.Node) facts.ExprID {
	return r.Instance(r.Value(n))
}

// ReadLambda is for a function without a name, or the type of one.
func (r *Reader) ReadLambda(n *syntax.Node) facts.ExprID {
	return r.Ref(r.Function(r.FunctionParts(n)))
}

// ReadDecorator is for "@name" and "@name(…)". Either calls the name.
func (r *Reader) ReadDecorator(n *syntax.Node) facts.ExprID {
	return r.CalledUnseen(facts.OpCall, r.Reading(PartAt(n, 0)))
}

// ReadUnwrapped is for "await x" and "x?".
func (r *Reader) ReadUnwrapped(n *syntax.Node) facts.ExprID {
	return r.Apply(facts.OpUnwrap, r.LastValue(n))
}

// ReadReturn is for a statement that returns its first part.
func (r *Reader) ReadReturn(n *syntax.Node) facts.ExprID {
	value := r.ValueAs(PartAt(n, 0), r.Decl(r.Parent).Value)
	if PartAt(n, 0).Exists() {
		r.Returned = append(r.Returned, value)
	}
	return r.Nothing()
}

// ReadConditional is for "condition ? consequence : alternative".
func (r *Reader) ReadConditional(n *syntax.Node) facts.ExprID {
	r.Value(n.Field("condition"))
	return r.Either(r.Value(n.Field("consequence")), r.Value(n.Field("alternative")))
}

// ReadBinary knows the types of a comparison and of a string that is joined with something.
func (r *Reader) ReadBinary(n *syntax.Node) facts.ExprID {
	left, right := r.Value(n.Field("left")), r.Value(n.Field("right"))
	text := r.Builtin("String")
	switch {
	case n.Field("operator").Is("==", "!=", "<", ">", "<=", ">=", "&&", "||"):
		return r.Builtin("boolean")
	case left == text || right == text:
		return text
	case left == right:
		return left
	default:
		return unknown
	}
}

// OnlyField is for a node of which only one field is code.
func (r *Reader) OnlyField(name string) Rule {
	return func(n *syntax.Node) facts.ExprID { return r.Value(n.Field(name)) }
}

// ReadKeyword is for an argument that may have a keyword, as in "size=1". That may name a field, as well as a
// parameter.
func (r *Reader) ReadKeyword(n *syntax.Node) facts.ExprID {
	if parts := Parts(n); len(parts) > 1 && !parts[0].First().Exists() {
		r.UseKey(unknown, r.Word(parts[0]))
	}
	return r.Value(PartAt(n, -1))
}

// MemberAccess is for "object.name".
func (r *Reader) MemberAccess(object, name string) Rule {
	return func(n *syntax.Node) facts.ExprID { return r.UseMember(r.Value(n.Field(object)), r.Word(n.Field(name))) }
}

// ReadIndex is for "object[…]", where the object is the first part.
func (r *Reader) ReadIndex(n *syntax.Node) facts.ExprID {
	return r.Apply(facts.OpIndex, extract.At(r.Values(Parts(n)), 0))
}

// BindName is for a pattern that is one name.
func (r *Reader) BindName(pattern *syntax.Node, value facts.ExprID, bind func(extract.Word, facts.ExprID)) {
	bind(r.Word(pattern), value)
}

// BindParts is for a pattern such as "(a, b)".
func (r *Reader) BindParts(pattern *syntax.Node, value facts.ExprID, bind func(extract.Word, facts.ExprID)) {
	for i, part := range Parts(pattern) {
		r.Bind(part, r.ApplyAt(facts.OpPart, value, i), bind)
	}
}

// BindThrough is for a pattern that only wraps others.
func (r *Reader) BindThrough(pattern *syntax.Node, value facts.ExprID, bind func(extract.Word, facts.ExprID)) {
	for _, part := range Parts(pattern) {
		r.Bind(part, value, bind)
	}
}

// BindUnknown is for a pattern that does not say what its names hold.
func (r *Reader) BindUnknown(pattern *syntax.Node, _ facts.ExprID, bind func(extract.Word, facts.ExprID)) {
	r.BindThrough(pattern, unknown, bind)
}
