package resolve

// This file makes instances of types, and puts type arguments in the place of type parameters.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// typeParameters returns those of a type, an alias, an extension or a function. They come right after it, with at most
// what their bounds declare between them.
func (d Decl) typeParameters() []Decl {
	var found []Decl
	for id := d.ID + 1; int(id) < len(d.File.Decls); id++ {
		next := d.File.Decl(id)
		switch parent := next.Facts().Parent; {
		case parent == d.ID && next.Is(facts.KindTypeParam):
			found = append(found, next)
		case parent < d.ID, parent == d.ID && next.Name() != "":
			return found
		}
	}
	return found
}

// instantiate returns a value of the type that an expression names.
func (r *Resolver) instantiate(f *File, typeName facts.ExprID, args []meaning) meaning {
	return withArity(r.evaluateAs(f, typeName, wantType), len(args)).each(func(named value) meaning {
		switch {
		case named.is(facts.KindTypeAlias):
			alias := value{sort: instance, decl: named.decl, args: args}
			return r.seenFrom(value{sort: declared, decl: named.decl, holder: &alias}, r.valueOf(named))
		case named.is(facts.KindModule), isObject(named):
			return nil
		case named.sort == declared:
			return meaning{{sort: instance, decl: named.decl, args: args}}
		case named.sort == outside, named.sort == pack:
			isFinal := words.IsAmong(named.name, f.language.finalTypes)
			made := f.language.outsideType(named.lastName(), args)
			return made.with(func(v *value) { v.isExact = v.isExact || isFinal })
		case named.isSelf, named.sort == outsideInstance && named.isExact && f.Exprs[typeName].Op == facts.OpBuiltin:
			return meaning{named} // The keyword that names the type has made a value of it already.
		default:
			return anything()
		}
	})
}

// withArity chooses among types of one name by the number of their type parameters, as C# does.
func withArity(types meaning, count int) meaning {
	if len(types) < 2 {
		return types
	}
	fits := func(v value) bool { return v.sort == declared && len(v.decl.typeParameters()) == count }
	if !slices.ContainsFunc(types, fits) {
		return types
	}
	return types.where(func(v value) bool { return v.sort != declared || fits(v) })
}

// generic evaluates a value with type arguments.
func (r *Resolver) generic(f *File, e facts.Expr, w want) meaning {
	args := r.evaluateAll(f, e.Y)
	if plain := f.Exprs[e.X]; plain.Op == facts.OpInstance {
		return r.instantiate(f, plain.X, args)
	}
	return r.evaluateAs(f, e.X, w).with(func(v *value) { v.args = args })
}

// seenFrom returns values that are stated in the declaration of a member, as they are for its receiver.
func (r *Resolver) seenFrom(member value, stated meaning) meaning {
	if member.holder == nil {
		return stated
	}
	return replace(stated, 0, func(v value) meaning {
		switch {
		case v.isSelf && member.receiver != nil && (v.sort == unknown || v.isLike(*member.holder)):
			receiver := *member.receiver
			receiver.isExact = receiver.isExact && !receiver.isSuper
			receiver.isSuper = false
			return meaning{receiver}
		case v.isOf(facts.KindTypeParam):
			return r.argumentFor(v.decl, *member.holder)
		case v.isFunction() && v.holder == nil:
			v.holder = member.holder // The types of a callback's parameters may depend on the same arguments.
			return meaning{v}
		default:
			return nil
		}
	})
}

// A type may grow with each call of a method, and nothing is gained from its depths.
const mostNested = 5

// replace puts what a function returns in the place of values and their type arguments, unless it returns nothing.
func replace(m meaning, nesting int, by func(value) meaning) meaning {
	if nesting > mostNested {
		return anything()
	}
	return m.each(func(v value) meaning {
		if replacement := by(v); len(replacement) > 0 {
			return replacement
		}
		v.args = slices.Clone(v.args)
		for i, arg := range v.args {
			v.args[i] = replace(arg, nesting+1, by)
		}
		return meaning{v}
	})
}

// argumentFor returns what an instance has for a parameter of its type or of an extension of it, if that is known.
func (r *Resolver) argumentFor(parameter Decl, of value) meaning {
	owner := parameter.Parent()
	index := -1
	if r.mainPart(owner) == of.decl {
		index = slices.Index(owner.typeParameters(), parameter)
	}
	if owner.Is(facts.KindExtension) {
		isParameter := func(arg meaning) bool { return len(arg) == 1 && arg[0].decl == parameter }
		types, _ := r.evaluate(owner.File, owner.Facts().Value).split(of.isLike)
		for _, extended := range types {
			index = slices.IndexFunc(extended.args, isParameter)
		}
	}
	if index < 0 || index >= len(of.args) || len(of.args[index]) == 1 && !of.args[index].isKnown() {
		return nil // The parameter's bounds still say something.
	}
	return of.args[index]
}

// inferred fills in the type parameters of a function in its result, from the arguments of a call.
func (r *Resolver) inferred(function value, result meaning, c call) meaning {
	return replace(result, 0, func(v value) meaning {
		if !v.isOf(facts.KindTypeParam) || v.decl.Parent() != function.decl {
			return nil
		}
		if i := slices.Index(function.decl.typeParameters(), v.decl); i >= 0 && i < len(function.args) {
			return function.args[i]
		}
		parameters, passed := r.parameters(function), c.of(function)
		var all meaning
		for i := range min(len(parameters), len(passed.arguments)) {
			given := r.argument(passed, i)
			if i == 0 && function.isBound {
				given = meaning{*function.receiver}
			}
			all = all.or(unify(v.decl, parameters[i], given, 0))
		}
		if len(all) == 1 && !all.isKnown() {
			return nil
		}
		return all.with(func(v *value) { v.isSelf = false })
	})
}

// unify returns the part of a given value that stands where a stated type has a type parameter.
func unify(parameter Decl, stated, given meaning, nesting int) meaning {
	if len(stated) != 1 || nesting > mostNested {
		return nil
	}
	if stated[0].sort == instance && stated[0].decl == parameter {
		return given
	}
	var found meaning
	for i, arg := range stated[0].args {
		found = found.or(unify(parameter, arg, given.each(func(v value) meaning { return v.arg(i) }), nesting+1))
	}
	return found
}
