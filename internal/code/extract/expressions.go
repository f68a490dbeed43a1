package extract

// This file makes expressions. Equal ones get the same number.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

func (b *Builder) add(e facts.Expr) expr {
	id, isKnown := b.exprs[e]
	if !isKnown {
		id = expr(len(b.file.Exprs))
		b.exprs[e] = id
		b.file.Exprs = append(b.file.Exprs, e)
	}
	return id
}

// apply returns the result of an operation on a value, which is unknown if the value is.
func (b *Builder) apply(op facts.Op, x expr) expr {
	return b.applyAt(op, x, 0)
}

// applyAt is apply for an operation that takes a number.
func (b *Builder) applyAt(op facts.Op, x expr, n int) expr {
	if x == unknown {
		return unknown
	}
	return b.add(facts.Expr{Op: op, X: x, N: int32(n)})
}

func (b *Builder) nothing() expr {
	return b.add(facts.Expr{Op: facts.OpNothing})
}

// name returns a name that is to be looked up from the declaration that is being read.
func (b *Builder) name(text string) expr {
	return b.nameIn(b.parent, text)
}

func (b *Builder) nameIn(scope declID, text string) expr {
	return b.add(facts.Expr{Op: facts.OpName, Name: b.nameID(text), N: int32(scope)})
}

func (b *Builder) ref(id declID) expr {
	return b.add(facts.Expr{Op: facts.OpDecl, N: int32(id)})
}

func (b *Builder) imported(path string) expr {
	return b.add(facts.Expr{Op: facts.OpImport, Name: b.nameID(path), N: int32(b.parent)})
}

func (b *Builder) member(x expr, name string) expr {
	return b.add(facts.Expr{Op: facts.OpMember, X: x, Name: b.nameID(name)})
}

func (b *Builder) path(x expr, name string) expr {
	return b.add(facts.Expr{Op: facts.OpPath, X: x, Name: b.nameID(name)})
}

func (b *Builder) self(typeID declID) expr {
	return b.add(facts.Expr{Op: facts.OpSelf, N: int32(typeID)})
}

func (b *Builder) super(typeID declID) expr {
	return b.add(facts.Expr{Op: facts.OpSuper, N: int32(typeID)})
}

func (b *Builder) instance(typeName expr) expr {
	return b.apply(facts.OpInstance, typeName)
}

// builtin returns a value of one of the language's own types.
func (b *Builder) builtin(name string, typeArguments ...expr) expr {
	plain := b.add(facts.Expr{Op: facts.OpBuiltin, Name: b.nameID(name)})
	return b.generic(plain, typeArguments...)
}

func (b *Builder) generic(x expr, typeArguments ...expr) expr {
	if x == unknown || len(typeArguments) == 0 {
		return x
	}
	return b.add(facts.Expr{Op: facts.OpGeneric, X: x, Y: b.list(typeArguments)})
}

// tupleParts returns the parts of a tuple, or nothing for any other value.
func (b *Builder) tupleParts(value expr) []expr {
	e := b.file.Exprs[value]
	plain := b.file.Exprs[e.X]
	if e.Op != facts.OpGeneric || plain.Op != facts.OpBuiltin || b.file.Names[plain.Name] != facts.Tuple {
		return nil
	}
	return b.file.Items(e.Y)
}

// nameOf returns the last name of an expression, which is empty if it has none.
func (b *Builder) nameOf(value expr) string {
	return b.file.Names[b.file.NameOf(value)]
}

func (b *Builder) list(items []expr) expr {
	var list expr
	for _, item := range slices.Backward(items) {
		list = b.add(facts.Expr{Op: facts.OpList, X: item, Y: list})
	}
	return list
}

// either returns a value that is one of several. It is unknown if there are none, or too many to be of use.
func (b *Builder) either(alternatives ...expr) expr {
	const most = 12
	var distinct []expr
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
		result = b.add(facts.Expr{Op: facts.OpEither, X: result, Y: alternative})
	}
	return result
}

// arguments is what a call passes.
type arguments struct {
	values    []expr // They are all unknown in a language that has no use for them.
	uncounted bool   // One of them stands for any number.
}

// call returns a call. The operation is OpCall or OpNew.
func (b *Builder) call(op facts.Op, callee expr, passed arguments) expr {
	e := facts.Expr{Op: op, X: callee, Y: b.list(passed.values)}
	if passed.uncounted {
		e.N = 1
	}
	return b.add(e)
}

// at returns an item of a list, or unknown if the list is too short.
func at(values []expr, i int) expr {
	if i >= len(values) {
		return unknown
	}
	return values[i]
}
