package extract

// This file reads the calls of C#, and the expressions that make objects.

import (
	"cmp"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// csharpCalled reads a callee and its arguments. The position of one that has a name says nothing about it.
func (r *treeReader) csharpCalled(op facts.Op, readCallee func() expr, list node) expr {
	return r.wrapping(readCallee, func(callee expr) expr {
		var passed arguments
		for i, argument := range partsOf(list) {
			expected := r.applyAt(facts.OpParameter, callee, i)
			isNamed := argument.Child(":", "=").Exists()
			if isNamed {
				expected = unknown
			}
			value := r.valueAs(csharpOperand(argument), expected)
			switch {
			case argument.Child("=").Exists(): // It sets a property of an attribute.
				r.useMember(callee, r.word(argument.First()))
			case isNamed:
				passed.values = append(passed.values, unknown)
			default:
				passed.values = append(passed.values, value)
			}
		}
		return r.call(op, callee, passed)
	})
}

func csharpCall(r *treeReader, n node) expr {
	callee := n.Field("function")
	if callee.Is("identifier") && callee.Text() == "nameof" {
		r.value(n.Field("arguments"))
		return r.builtin("String")
	}
	return r.csharpCalled(facts.OpCall, r.reading(callee), n.Field("arguments"))
}

// csharpNew also reads an attribute.
func csharpNew(r *treeReader, n node) expr {
	return r.csharpConstruct(r.readingType(cmp.Or(n.Field("type"), n.Field("name"))), n)
}

// csharpImplicitNew reads "new(…)", which makes the type that is expected.
func csharpImplicitNew(r *treeReader, n node) expr {
	made := r.expected
	r.expected = unknown
	plain := r.file.Exprs[made]
	if plain.Op == facts.OpGeneric {
		plain = r.file.Exprs[plain.X]
	}
	return r.csharpConstruct(func() expr {
		if plain.Op == facts.OpInstance {
			r.use(r.nameless(n), made)
		}
		return made
	}, n)
}

func (r *treeReader) csharpConstruct(readType func() expr, n node) expr {
	made := r.csharpCalled(facts.OpNew, readType, n.Child("argument_list", "attribute_argument_list"))
	r.csharpInitializers(made, partsOf(n.Child("initializer_expression")))
	return made
}

// csharpInitializers reads the "Size = 1" of an object, or the items of a collection.
func (r *treeReader) csharpInitializers(object expr, initializers []node) {
	for _, n := range initializers {
		if !n.Is("assignment_expression", "with_initializer") || !n.First().Is("identifier") {
			r.valueAs(n, r.csharpItemType(object))
			continue
		}
		member := r.useMember(object, r.word(n.First()))
		if value := csharpOperand(n); value.Is("initializer_expression") {
			r.csharpInitializers(member, partsOf(value))
		} else {
			r.valueAs(value, member)
		}
	}
}

// csharpItemType returns the only type argument of a collection that is being constructed.
func (r *treeReader) csharpItemType(made expr) expr {
	collection := r.file.Exprs[r.file.Exprs[made].X]
	if typeArguments := r.file.Items(collection.Y); collection.Op == facts.OpGeneric && len(typeArguments) == 1 {
		return typeArguments[0]
	}
	return unknown
}

func csharpWith(r *treeReader, n node) expr {
	original := cmp.Or(n.Child("this"), n.First())
	value := r.value(original)
	r.csharpInitializers(value, n.Children("with_initializer"))
	return value
}

// csharpAnonymousObject leaves out the names that "new { Size = 1 }" declares.
func csharpAnonymousObject(r *treeReader, n node) expr {
	for _, part := range partsOf(n) {
		_, after := r.textAround(part)
		if !part.Is("identifier") || !strings.HasPrefix(strings.TrimLeft(after, " "), "=") {
			r.value(part)
		}
	}
	return unknown
}
