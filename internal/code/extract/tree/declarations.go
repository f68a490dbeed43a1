package tree

// This file reads functions and types, once a language's rule has said where their parts are.

import (
	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/syntax"
)

// Function has the parts of a function, a lambda or a function type. Only the kind is required.
type Function struct {
	Kind           facts.Kind
	Flags          facts.Flags
	Name           extract.Word
	TypeParameters *syntax.Node
	Parameters     []*syntax.Node
	Result, Body   *syntax.Node
	// Start is called inside the function, after its parameters are declared and before its body is read.
	Start func()
}

// Parameter has the parts of a parameter. One without a pattern or a type is only punctuation.
type Parameter struct {
	Pattern, DeclaredType, Initial *syntax.Node
	IsOptional, IsVariadic         bool
}

// FunctionParts returns a function with the parts that most grammars have in the same fields.
func (r *Reader) FunctionParts(n *syntax.Node) Function {
	return Function{
		Kind:           facts.KindFunction,
		Name:           r.DeclaredName(n),
		TypeParameters: n.Field("type_parameters"),
		Parameters:     Parts(n.Field("parameters")),
		Result:         n.Field("return_type"),
		Body:           n.Field("body"),
	}
}

// Function declares a function and reads it. If it does not state its result, that is whatever it returns.
func (r *Reader) Function(f Function) facts.DeclID {
	expected := r.Expected
	outerReturned := r.Returned
	r.Expected, r.Returned = unknown, nil

	id := r.Declare(f.Kind, f.Name, unknown)
	if !f.Body.Exists() {
		f.Flags |= facts.Announced
	}
	r.Decl(id).Flags = f.Flags
	read := func() {
		r.TypeParameters(f.TypeParameters)
		r.parameters(id, f.Parameters, expected)
		result := r.OfType(f.Result)
		r.Decl(id).Value = result
		if f.Start != nil {
			f.Start()
		}
		if last := r.ValueAs(f.Body, result); last != unknown {
			r.Returned = append(r.Returned, last)
		}
		if !f.Result.Exists() {
			r.Decl(id).Value = r.Either(r.Returned...)
		}
	}
	if r.rules.AssignmentDeclares {
		r.Isolated(func() { r.Inside(id, read) })
	} else {
		r.Inside(id, read)
	}
	r.Returned = outerReturned
	return id
}

// parameters declares the parameters of a function, which may have been passed as the expected one.
func (r *Reader) parameters(id facts.DeclID, nodes []*syntax.Node, expected facts.ExprID) {
	var values []facts.ExprID
	optional := int32(0)
	for _, n := range nodes {
		p := r.rules.Parameter(n)
		if !p.Pattern.Exists() && !p.DeclaredType.Exists() {
			continue
		}
		value := r.parameterValue(p, r.ApplyAt(facts.OpParameter, expected, len(values)))
		if parts := r.TupleParts(value); p.IsVariadic && len(parts) > 0 {
			values = append(values, parts...) // In TypeScript, "...handlers: [A, B]" is two parameters.
		} else {
			values = append(values, value)
		}
		if p.IsVariadic {
			r.Decl(id).Flags |= facts.Variadic
			value = r.Builtin(facts.List, value)
		}
		if p.IsOptional || p.IsVariadic || p.Initial.Exists() {
			optional++
		}
		r.DeclarePattern(p.Pattern, value, p.DeclaredType.Exists() && !r.rules.AssignmentDeclares)
	}
	r.Decl(id).Params = r.List(values)
	r.Decl(id).Optional = optional
}

// parameterValue returns what a parameter holds. Without a type, that is what its function is expected to be passed.
func (r *Reader) parameterValue(p Parameter, passed facts.ExprID) facts.ExprID {
	declared := r.OfType(p.DeclaredType)
	initial := r.Value(p.Initial)
	switch {
	case p.DeclaredType.Exists():
		return declared
	case p.Initial.Exists():
		return r.Either(passed, initial)
	default:
		return passed
	}
}

// TypeParameters declares those of the declaration that is being read.
func (r *Reader) TypeParameters(list *syntax.Node) {
	for _, n := range Parts(list) {
		name, bounds := r.rules.TypeParameter(n)
		if !name.Exists() {
			continue
		}
		id := r.Declare(facts.KindTypeParam, r.Word(name), unknown)
		values := r.OfTypes(bounds)
		r.Decl(id).Bases = r.List(values)
	}
}

// Class has the parts of a type that has members.
type Class struct {
	Kind           facts.Kind
	Name           extract.Word
	TypeParameters *syntax.Node
	Bases          func() []facts.ExprID // It may be nil.
	Body           func(id facts.DeclID)
}

// Class declares a type and reads it.
func (r *Reader) Class(c Class) facts.DeclID {
	id := r.Declare(c.Kind, c.Name, unknown)
	r.Inside(id, func() {
		r.TypeParameters(c.TypeParameters)
		if c.Bases != nil {
			bases := c.Bases()
			r.Decl(id).Bases = r.List(bases)
		}
		c.Body(id)
	})
	return id
}

// WithThis returns the body of a class in which "this" and "super" have their usual meanings.
func (r *Reader) WithThis(body *syntax.Node) func(facts.DeclID) {
	return func(id facts.DeclID) {
		r.Locals.Declare("this", r.Self(id), true)
		r.Locals.Declare("super", r.Super(id), true)
		r.ReadChildren(body)
	}
}

// AnonymousSubclass reads the body of an anonymous class, and returns a value of it. Without a body it returns plain.
func (r *Reader) AnonymousSubclass(base facts.ExprID, body *syntax.Node, plain facts.ExprID) facts.ExprID {
	if !body.Exists() {
		return plain
	}
	id := r.Class(Class{
		Kind: facts.KindType, Name: r.Nameless(body),
		Bases: func() []facts.ExprID { return []facts.ExprID{base} },
		Body:  r.WithThis(body),
	})
	return r.Instance(r.Ref(id))
}

// TypeAlias declares another name for a type.
func (r *Reader) TypeAlias(name, typeParameters, definition *syntax.Node) {
	r.DeclareTypeAlias(r.Word(name), func() facts.ExprID {
		r.TypeParameters(typeParameters)
		return r.OfType(definition)
	})
}

// ReadingDelegate returns a function that reads the keyword with which a constructor calls another, of its own class or
// of the base class.
func (r *Reader) ReadingDelegate(keyword *syntax.Node) func() facts.ExprID {
	return func() facts.ExprID {
		if keyword.Is("super", "base") {
			return r.UseBase(r.Nameless(keyword))
		}
		return r.Use(r.Nameless(keyword), r.Instance(r.Ref(r.EnclosingType())))
	}
}

// DeclareReceiver gives one to the function that is being read.
func (r *Reader) DeclareReceiver(at *syntax.Node, value facts.ExprID) facts.DeclID {
	name := extract.Word{Text: facts.Receiver, Offset: r.Word(at).Offset}
	return r.DeclareIn(r.Parent, facts.KindVariable, name, value)
}
