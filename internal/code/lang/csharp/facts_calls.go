package csharp

// This file reads the calls of C#, and the expressions that make objects.

import (
	"cmp"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// calledWith reads a callee and its arguments. The position of one that has a name says nothing about it.
func (r *reader) calledWith(op facts.Op, readCallee func() expr, list node) expr {
	return r.Wrapping(readCallee, func(callee expr) expr {
		var passed extract.Arguments
		for i, argument := range tree.Parts(list) {
			expected := r.ApplyAt(facts.OpParameter, callee, i)
			isNamed := argument.Child(":", "=").Exists()
			if isNamed {
				expected = unknown
			}
			value := r.ValueAs(operand(argument), expected)
			switch {
			case argument.Child("=").Exists(): // It sets a property of an attribute.
				r.UseMember(callee, r.Word(argument.First()))
			case isNamed:
				r.UseKey(unknown, r.Word(argument.First()))
				passed.Values = append(passed.Values, r.Label(argument.First().Text(), unknown))
			default:
				passed.Values = append(passed.Values, value)
			}
		}
		return r.Call(op, callee, passed)
	})
}

func (r *reader) callExpression(n node) expr {
	callee := n.Field("function")
	if callee.Is("identifier") && callee.Text() == "nameof" {
		r.Value(n.Field("arguments"))
		return r.Builtin("String")
	}
	return r.calledWith(facts.OpCall, r.Reading(callee), n.Field("arguments"))
}

// construction also reads an attribute.
func (r *reader) construction(n node) expr {
	return r.construct(r.ReadingType(cmp.Or(n.Field("type"), n.Field("name"))), n)
}

// implicitConstruction reads "new(…)", which makes the type that is expected.
func (r *reader) implicitConstruction(n node) expr {
	made := r.Expected
	r.Expected = unknown
	plain := r.File.Exprs[made]
	if plain.Op == facts.OpGeneric {
		plain = r.File.Exprs[plain.X]
	}
	return r.construct(func() expr {
		if plain.Op == facts.OpInstance {
			r.Use(r.Nameless(n), made)
		}
		return made
	}, n)
}

func (r *reader) construct(readType func() expr, n node) expr {
	made := r.calledWith(facts.OpNew, readType, n.Child("argument_list", "attribute_argument_list"))
	r.initializers(made, tree.Parts(n.Child("initializer_expression")))
	return made
}

// initializers reads the "Size = 1" of an object, or the items of a collection.
func (r *reader) initializers(object expr, initializers []node) {
	for _, n := range initializers {
		if !n.Is("assignment_expression", "with_initializer") || !n.First().Is("identifier") {
			r.ValueAs(n, r.itemType(object))
			continue
		}
		member := r.UseMember(object, r.Word(n.First()))
		if value := operand(n); value.Is("initializer_expression") {
			r.initializers(member, tree.Parts(value))
		} else {
			r.ValueAs(value, member)
		}
	}
}

// itemType returns the only type argument of a collection that is being constructed.
func (r *reader) itemType(made expr) expr {
	collection := r.File.Exprs[r.File.Exprs[made].X]
	if typeArguments := r.File.Items(collection.Y); collection.Op == facts.OpGeneric && len(typeArguments) == 1 {
		return typeArguments[0]
	}
	return unknown
}

func (r *reader) with(n node) expr {
	original := cmp.Or(n.Child("this"), n.First())
	value := r.Value(original)
	r.initializers(value, n.Children("with_initializer"))
	return value
}

// anonymousObject leaves out the names that "new { Size = 1 }" declares.
func (r *reader) anonymousObject(n node) expr {
	for _, part := range tree.Parts(n) {
		_, after := r.TextAround(part)
		if !part.Is("identifier") || !strings.HasPrefix(strings.TrimLeft(after, " "), "=") {
			r.Value(part)
		}
	}
	return unknown
}
