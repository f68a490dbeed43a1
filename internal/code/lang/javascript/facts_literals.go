package javascript

// This file reads the literals of objects and arrays. Each key of an object declares a member of it, and also sets a
// member of the type that is expected where the object stands.

import (
	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// takeExpected returns the type that is expected of the node that is being read, and keeps it from all that follow.
func (r *reader) takeExpected() expr {
	expected := r.Expected
	r.Expected = unknown
	return expected
}

// valueIfLiteral is ValueAs for an expected type that is too uncertain to give types to the parameters of a lambda.
func (r *reader) valueIfLiteral(n node, expected expr) expr {
	if n.Is("object", "array") {
		return r.ValueAs(n, expected)
	}
	return r.Value(n)
}

func (r *reader) parenthesized(n node) expr {
	expected := r.takeExpected()
	if parts := tree.Parts(n); len(parts) == 1 {
		return r.valueIfLiteral(parts[0], expected)
	}
	return r.LastValue(n)
}

func (r *reader) conditional(n node) expr {
	expected := r.takeExpected()
	r.Value(n.Field("condition"))
	consequence := r.valueIfLiteral(n.Field("consequence"), expected)
	return r.Either(consequence, r.valueIfLiteral(n.Field("alternative"), expected))
}

func (r *reader) array(n node) expr {
	expected := r.Apply(facts.OpItem, r.takeExpected())
	var items []expr
	for _, item := range tree.Parts(n) {
		items = append(items, r.valueIfLiteral(item, expected))
	}
	return r.Builtin(facts.List, extract.At(items, 0))
}

// object reads the literal of an object as a type of its own. What is spread into it counts as a base.
func (r *reader) object(n node) expr {
	expected := r.takeExpected()
	var bases []expr
	id := r.Class(tree.Class{Kind: facts.KindType, Name: r.Nameless(n), Body: func(facts.DeclID) {
		for _, part := range tree.Parts(n) {
			if part.Is("spread_element") {
				bases = append(bases, r.LastValue(part))
			} else {
				r.entry(part, expected)
			}
		}
	}})
	r.Decl(id).Bases = r.List(bases)
	r.Decl(id).Flags |= facts.Literal
	return r.Instance(r.Ref(id))
}

func (r *reader) entry(n node, expected expr) {
	switch n.Type() {
	case "pair":
		name := r.key(n.Field("key"))
		r.pairValue(name, n.Field("value"), r.useKey(n.Field("key"), expected))
	case "shorthand_property_identifier":
		r.Declare(facts.KindAlias, r.Word(n), r.ReadName(n))
		r.UseKey(expected, r.Word(n))
	default:
		r.useKey(n.Field("name"), expected)
		r.Value(n)
	}
}

// useKey returns the member that a key sets. One that is computed or is a number sets none.
func (r *reader) useKey(key node, expected expr) expr {
	if !key.Is("property_identifier", "string") || key.Is("string") && !key.First().Exists() {
		return unknown
	}
	member := r.UseKey(expected, r.key(key))
	if expected == unknown {
		return unknown
	}
	return member
}

func (r *reader) pairValue(name extract.Word, value node, expected expr) {
	switch {
	case value.Is("identifier"):
		r.Declare(facts.KindAlias, name, r.Value(value))
	case value.Is("string", "number", "true", "false", "null"): // Tables of data are large, and lead nowhere.
	case value.Is("object", "array"):
		r.Variable(name, r.ValueAs(value, expected), false)
	default:
		r.declareValue(name, nil, value)
	}
}
