package extract

// This file makes expressions. Equal ones get the same number.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// Add returns the number of an expression.
func (b *Builder) Add(e facts.Expr) facts.ExprID {
	id, isKnown := b.exprs[e]
	if !isKnown {
		id = facts.ExprID(len(b.File.Exprs))
		b.exprs[e] = id
		b.File.Exprs = append(b.File.Exprs, e)
	}
	return id
}

// Apply returns the result of an operation on a value, which is unknown if the value is.
func (b *Builder) Apply(op facts.Op, x facts.ExprID) facts.ExprID {
	return b.ApplyAt(op, x, 0)
}

// ApplyAt is Apply for an operation that takes a number.
func (b *Builder) ApplyAt(op facts.Op, x facts.ExprID, n int) facts.ExprID {
	if x == unknown {
		return unknown
	}
	return b.Add(facts.Expr{Op: op, X: x, N: int32(n)})
}

// Nothing returns null, or the like.
func (b *Builder) Nothing() facts.ExprID {
	return b.Add(facts.Expr{Op: facts.OpNothing})
}

// Name returns a name that is to be looked up from the declaration that is being read.
func (b *Builder) Name(text string) facts.ExprID {
	return b.NameIn(b.Parent, text)
}

// NameIn is Name for a name that is looked up from another declaration.
func (b *Builder) NameIn(scope facts.DeclID, text string) facts.ExprID {
	return b.Add(facts.Expr{Op: facts.OpName, Name: b.NameID(text), N: int32(scope)})
}

// Ref returns a declaration as a value.
func (b *Builder) Ref(id facts.DeclID) facts.ExprID {
	return b.Add(facts.Expr{Op: facts.OpDecl, N: int32(id)})
}

// Imported returns the module that an import path leads to.
func (b *Builder) Imported(path string) facts.ExprID {
	return b.Add(facts.Expr{Op: facts.OpImport, Name: b.NameID(path), N: int32(b.Parent)})
}

// Member returns x.name.
func (b *Builder) Member(x facts.ExprID, name string) facts.ExprID {
	return b.Add(facts.Expr{Op: facts.OpMember, X: x, Name: b.NameID(name)})
}

// Path returns x::name.
func (b *Builder) Path(x facts.ExprID, name string) facts.ExprID {
	return b.Add(facts.Expr{Op: facts.OpPath, X: x, Name: b.NameID(name)})
}

// Label returns an argument or a parameter with its label.
func (b *Builder) Label(label string, value facts.ExprID) facts.ExprID {
	return b.Add(facts.Expr{Op: facts.OpLabel, Name: b.NameID(label), X: value})
}

// Self returns the receiver of a type's methods.
func (b *Builder) Self(typeID facts.DeclID) facts.ExprID {
	return b.Add(facts.Expr{Op: facts.OpSelf, N: int32(typeID)})
}

// Super returns that receiver, seen as its bases.
func (b *Builder) Super(typeID facts.DeclID) facts.ExprID {
	return b.Add(facts.Expr{Op: facts.OpSuper, N: int32(typeID)})
}

// Instance returns a value of a type.
func (b *Builder) Instance(typeName facts.ExprID) facts.ExprID {
	return b.Apply(facts.OpInstance, typeName)
}

// Builtin returns a value of one of the language's own types.
func (b *Builder) Builtin(name string, typeArguments ...facts.ExprID) facts.ExprID {
	plain := b.Add(facts.Expr{Op: facts.OpBuiltin, Name: b.NameID(name)})
	return b.Generic(plain, typeArguments...)
}

// Generic returns a value whose type has some type arguments.
func (b *Builder) Generic(x facts.ExprID, typeArguments ...facts.ExprID) facts.ExprID {
	if x == unknown || len(typeArguments) == 0 {
		return x
	}
	return b.Add(facts.Expr{Op: facts.OpGeneric, X: x, Y: b.List(typeArguments)})
}

// TupleParts returns the parts of a tuple, or nothing for any other value.
func (b *Builder) TupleParts(value facts.ExprID) []facts.ExprID {
	e := b.File.Exprs[value]
	plain := b.File.Exprs[e.X]
	if e.Op != facts.OpGeneric || plain.Op != facts.OpBuiltin || b.File.Names[plain.Name] != facts.Tuple {
		return nil
	}
	return b.File.Items(e.Y)
}

// NameOf returns the last name of an expression, which is empty if it has none.
func (b *Builder) NameOf(value facts.ExprID) string {
	return b.File.Names[b.File.NameOf(value)]
}

// List returns the list of some items.
func (b *Builder) List(items []facts.ExprID) facts.ExprID {
	var list facts.ExprID
	for _, item := range slices.Backward(items) {
		list = b.Add(facts.Expr{Op: facts.OpList, X: item, Y: list})
	}
	return list
}

// Either returns a value that is one of several. It is unknown if there are none, or too many to be of use.
func (b *Builder) Either(alternatives ...facts.ExprID) facts.ExprID {
	const most = 12
	var distinct []facts.ExprID
	for _, alternative := range alternatives {
		if len(distinct) > most {
			return unknown
		}
		if !slices.Contains(distinct, alternative) {
			distinct = append(distinct, alternative)
		}
	}
	if len(distinct) == 0 {
		return unknown
	}
	result := distinct[0]
	for _, alternative := range distinct[1:] {
		result = b.Add(facts.Expr{Op: facts.OpEither, X: result, Y: alternative})
	}
	return result
}

// Arguments is what a call passes.
type Arguments struct {
	Values    []facts.ExprID // They are all unknown in a language that has no use for them.
	Uncounted bool           // One of them stands for any number.
}

// Call returns a call. The operation is OpCall or OpNew.
func (b *Builder) Call(op facts.Op, callee facts.ExprID, passed Arguments) facts.ExprID {
	e := facts.Expr{Op: op, X: callee, Y: b.List(passed.Values)}
	if passed.Uncounted {
		e.N = 1
	}
	return b.Add(e)
}

// At returns an item of a list, or unknown if the list is too short.
func At(values []facts.ExprID, i int) facts.ExprID {
	if i >= len(values) {
		return unknown
	}
	return values[i]
}
