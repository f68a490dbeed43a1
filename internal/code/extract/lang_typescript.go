package extract

// This file reads the types of TypeScript.

import "github.com/vidx/vidx/internal/code/facts"

func typescriptTypes() map[string]readFunc {
	return table(map[string]readFunc{
		"type_identifier":        (*treeReader).typeNameApart,
		"nested_type_identifier": tsNestedType,
		"generic_type":           tsGenericType,
		"predefined_type":        readBuiltinType,
		"literal_type":           readNothing,
		"template_literal_type":  literal("string"),
		"this_type":              func(r *treeReader, _ node) expr { return r.self(r.enclosingType()) },
		"array_type":             func(r *treeReader, n node) expr { return r.builtin(facts.List, lastType(r, n)) },
		"tuple_type":             readTupleType,
		"object_type":            tsObjectType,
		"function_type":          readLambda,
		"type_query":             lastValue,
		"lookup_type":            tsLookupType,
		"conditional_type":       tsConditionalType,

		"union_type intersection_type":                     anyType,
		"type_annotation parenthesized_type readonly_type": lastType,
	})
}

func tsNestedType(r *treeReader, n node) expr {
	return r.typeNamed(func() expr { return memberAccess("module", "name")(r, n) })
}

func tsGenericType(r *treeReader, n node) expr {
	base := r.ofType(n.Field("name"))
	typeArguments := r.ofTypes(partsOf(n.Field("type_arguments")))
	switch n.Field("name").Text() {
	case "Partial", "Required", "Readonly", "NonNullable", "Omit", "Pick", "Exclude", "Extract":
		return at(typeArguments, 0)
	case "Awaited":
		return r.apply(facts.OpUnwrap, at(typeArguments, 0))
	case "ReturnType":
		return r.call(facts.OpCall, at(typeArguments, 0), arguments{uncounted: true})
	case "InstanceType":
		return r.instance(at(typeArguments, 0))
	default:
		return r.generic(base, typeArguments...)
	}
}

// tsLookupType reads Cart["total"] and Carts[number].
func tsLookupType(r *treeReader, n node) expr {
	owner := r.ofType(partAt(n, 0))
	if key := partAt(n, 1).Child("string").First(); key.Exists() {
		return r.useMember(owner, r.word(key))
	}
	r.ofType(partAt(n, 1))
	return r.apply(facts.OpIndex, owner)
}

func tsConditionalType(r *treeReader, n node) expr {
	r.ofTypes([]node{n.Field("left"), n.Field("right")})
	return r.either(r.ofType(n.Field("consequence")), r.ofType(n.Field("alternative")))
}

func tsObjectType(r *treeReader, n node) expr {
	id := r.class(class{kind: facts.KindInterface, name: r.nameless(n), body: r.withThis(n)})
	return r.instance(r.ref(id))
}

func tsInterface(r *treeReader, n node) expr {
	return r.ref(r.class(class{
		kind: facts.KindInterface, name: r.word(n.Field("name")), typeParameters: n.Field("type_parameters"),
		bases: func() []expr { return r.ofTypes(partsOf(n.Child("extends_type_clause"))) },
		body:  r.withThis(n.Field("body")),
	}))
}

func tsTypeAlias(r *treeReader, n node) expr {
	r.typeAlias(n.Field("name"), n.Field("type_parameters"), n.Field("value"))
	return unknown
}

func tsEnum(r *treeReader, n node) expr {
	r.class(class{kind: facts.KindType, name: r.word(n.Field("name")), body: func(id declID) {
		for _, member := range partsOf(n.Field("body")) {
			if member.Is("enum_assignment") {
				r.value(member.Field("value"))
				member = member.Field("name")
			}
			r.declare(facts.KindVariable, r.jsKey(member), r.self(id))
		}
	}})
	return unknown
}

func tsNamespace(r *treeReader, n node) expr {
	id := r.declare(facts.KindModule, r.jsKey(n.Field("name")), unknown)
	r.inside(id, func() { readChildren(r, n.Field("body")) })
	return unknown
}
