package javascript

// This file reads the types of TypeScript.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

func (r *reader) typeRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"type_identifier":        r.TypeNameApart,
		"nested_type_identifier": r.nestedType,
		"generic_type":           r.genericType,
		"predefined_type":        r.ReadBuiltinType,
		"literal_type":           r.ReadNothing,
		"template_literal_type":  r.templateType,
		"this_type":              func(_ node) expr { return r.Self(r.EnclosingType()) },
		"array_type":             func(n node) expr { return r.Builtin(facts.List, r.LastType(n)) },
		"tuple_type":             r.ReadTupleType,
		"object_type":            r.objectType,
		"function_type":          r.ReadLambda,
		"type_query":             r.LastValue,
		"lookup_type":            r.lookupType,
		"conditional_type":       r.conditionalType,

		"union_type intersection_type":                     r.AnyType,
		"type_annotation parenthesized_type readonly_type": r.LastType,
	})
}

func (r *reader) typeParameter(n node) (name node, bounds []node) {
	r.OfType(n.Field("value")) // This is its default.
	return n.Field("name"), tree.Parts(n.Field("constraint"))
}

func (r *reader) nestedType(n node) expr {
	return r.TypeNamed(func() expr { return r.MemberAccess("module", "name")(n) })
}

func (r *reader) genericType(n node) expr {
	base := r.OfType(n.Field("name"))
	typeArguments := r.OfTypes(tree.Parts(n.Field("type_arguments")))
	switch strings.TrimPrefix(n.Field("name").Text(), "React.") {
	case "FC", "FunctionComponent", "ComponentType":
		return r.componentOf(n, extract.At(typeArguments, 0))
	case "Omit", "Pick":
		r.keysOf(extract.At(typeArguments, 0), tree.PartAt(n.Field("type_arguments"), 1))
		return extract.At(typeArguments, 0)
	case "Partial", "Required", "Readonly", "NonNullable", "Exclude", "Extract", "PropsWithChildren":
		return extract.At(typeArguments, 0)
	case "Awaited":
		return r.Apply(facts.OpUnwrap, extract.At(typeArguments, 0))
	case "ReturnType":
		return r.Call(facts.OpCall, extract.At(typeArguments, 0), extract.Arguments{Uncounted: true})
	case "InstanceType":
		return r.Instance(extract.At(typeArguments, 0))
	default:
		return r.Generic(base, typeArguments...)
	}
}

// componentOf returns the type of a function that takes some props.
func (r *reader) componentOf(at node, props expr) expr {
	id := r.Declare(facts.KindFunction, r.Nameless(at), unknown)
	r.Decl(id).Params = r.List([]expr{props})
	r.Decl(id).Flags = facts.Announced
	return r.Ref(id)
}

// keysOf reads the names in a type such as "'id' | 'total'" as members of a value.
func (r *reader) keysOf(owner expr, keys node) {
	for pending := []node{keys}; len(pending) > 0; pending = pending[1:] {
		if key := pending[0].Child("string").First(); key.Exists() {
			r.UseKey(owner, r.Word(key))
		} else if pending[0].Is("union_type") {
			pending = append(pending, tree.Parts(pending[0])...)
		}
	}
}

func (r *reader) templateType(n node) expr {
	r.OfTypes(n.Children("template_type"))
	return r.Builtin("string")
}

// lookupType reads Cart["total"] and Carts[number].
func (r *reader) lookupType(n node) expr {
	owner := r.OfType(tree.PartAt(n, 0))
	if key := tree.PartAt(n, 1).Child("string").First(); key.Exists() {
		return r.UseMember(owner, r.Word(key))
	}
	r.OfType(tree.PartAt(n, 1))
	return r.Apply(facts.OpIndex, owner)
}

func (r *reader) conditionalType(n node) expr {
	r.OfTypes([]node{n.Field("left"), n.Field("right")})
	return r.Either(r.OfType(n.Field("consequence")), r.OfType(n.Field("alternative")))
}

func (r *reader) objectType(n node) expr {
	id := r.Class(tree.Class{Kind: facts.KindInterface, Name: r.Nameless(n), Body: r.WithThis(n)})
	return r.Instance(r.Ref(id))
}

func (r *reader) interfaceDeclaration(n node) expr {
	return r.Ref(r.Class(tree.Class{
		Kind: facts.KindInterface, Name: r.Word(n.Field("name")), TypeParameters: n.Field("type_parameters"),
		Bases: func() []expr { return r.OfTypes(tree.Parts(n.Child("extends_type_clause"))) },
		Body:  r.WithThis(n.Field("body")),
	}))
}

func (r *reader) aliasDeclaration(n node) expr {
	r.TypeAlias(n.Field("name"), n.Field("type_parameters"), n.Field("value"))
	return unknown
}

func (r *reader) enumDeclaration(n node) expr {
	r.Class(tree.Class{Kind: facts.KindType, Name: r.Word(n.Field("name")), Body: func(id facts.DeclID) {
		for _, member := range tree.Parts(n.Field("body")) {
			if member.Is("enum_assignment") {
				r.Value(member.Field("value"))
				member = member.Field("name")
			}
			r.Declare(facts.KindVariable, r.key(member), r.Self(id))
		}
	}})
	return unknown
}

func (r *reader) namespace(n node) expr {
	id := r.Declare(facts.KindModule, r.key(n.Field("name")), unknown)
	r.Inside(id, func() { r.ReadChildren(n.Field("body")) })
	return unknown
}
