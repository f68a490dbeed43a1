package resolve

// This file says what calling a value gives, and what iterating over it or indexing it gives.

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// call is what a call passes. The zero call passes something that is not known.
type call struct {
	file      *File
	arguments []facts.ExprID
	isCounted bool
	// typeArguments counts those that are written out.
	typeArguments int
}

func callAt(f *File, id facts.ExprID) call {
	e := f.Exprs[id]
	c := call{file: f, arguments: f.Items(e.Y), isCounted: e.N == 0}
	if callee := f.Exprs[e.X]; e.Op == facts.OpCall && callee.Op == facts.OpGeneric {
		c.typeArguments = len(f.Items(callee.Y))
	}
	return c
}

// of returns the call with an argument for each parameter of a function. One for a receiver is unknown.
func (c call) of(function value) call {
	if function.isBound {
		c.arguments = append([]facts.ExprID{0}, c.arguments...)
	}
	return c
}

func (r *Resolver) argument(c call, i int) meaning {
	if i >= len(c.arguments) {
		return anything()
	}
	return r.evaluate(c.file, c.arguments[i])
}

// call evaluates a call.
func (r *Resolver) call(f *File, id facts.ExprID) meaning {
	c := callAt(f, id)
	callee := f.Exprs[id].X
	callees := r.choose(r.evaluateAs(f, callee, wantCallee), c)
	return callees.each(func(v value) meaning { return r.result(v, c) })
}

// result returns what calling one value gives.
func (r *Resolver) result(callee value, c call) meaning {
	switch {
	case callee.isFunction():
		return r.inferred(callee, r.valueOf(callee), c)
	case isObject(callee):
		return r.choose(r.constructors(callee.decl), c).each(r.valueOf).orAnything()
	case callee.is(facts.KindType, facts.KindInterface):
		isExact := callee.is(facts.KindType) && !c.file.language.hasFactories && !callee.isSelf
		return meaning{{sort: instance, decl: callee.decl, args: callee.args, isExact: isExact}}
	case callee.is(facts.KindTypeAlias):
		return r.valueOf(callee)
	case callee.is(facts.KindModule) && len(callee.decl.children(facts.WholeExport)) > 0:
		return nil // What it exports in its place is among the callees too.
	case callee.sort == instance:
		return r.callable(callee).each(r.valueOf).orAnything()
	case callee.sort == outsideMember:
		return r.outsideResult(callee, c)
	case callee.sort == outside, callee.sort == pack:
		return r.outsideCall(callee, c)
	default:
		return anything()
	}
}

// returnedBy returns what a function returns. It is unknown for any other value.
func (r *Resolver) returnedBy(v value) meaning {
	if !v.isFunction() {
		return anything()
	}
	return r.valueOf(v)
}

// callable returns the functions that run when an instance is called.
func (r *Resolver) callable(v value) meaning {
	for _, name := range []string{facts.CallName, "__call__"} {
		if found := r.special(v, name); len(found) > 0 {
			return found
		}
	}
	if definedAs, _ := r.bases(v).split(value.isFunction); len(definedAs) > 0 {
		return definedAs
	}
	if !v.isOf(facts.KindInterface) {
		return nil
	}
	// An interface with one method may be given as a lambda.
	methods := slices.Clone(v.decl.childrenOfKind(facts.KindFunction))
	methods = slices.DeleteFunc(methods, func(d Decl) bool { return !d.has(facts.Announced) })
	if len(methods) != 1 {
		return nil
	}
	return meaning{{sort: declared, decl: methods[0], receiver: &v, holder: &v}}
}

// special returns the methods of an instance that the language itself calls by a name.
func (r *Resolver) special(v value, name string) meaning {
	var found meaning
	for _, holder := range r.ancestors(v) {
		if holder.sort != instance || len(found) > 0 {
			continue
		}
		for _, d := range holder.decl.children(name) {
			found = append(found, value{sort: declared, decl: d, receiver: &v, holder: &holder})
		}
	}
	return found.where(value.isFunction)
}

// parameters returns what the parameters of a function hold.
func (r *Resolver) parameters(function value) []meaning {
	parameters := r.evaluateAll(function.decl.File, function.decl.Facts().Params)
	for i, stated := range parameters {
		parameters[i] = r.seenFrom(function, stated)
	}
	return parameters
}

// parameter returns what one parameter of something that can be called holds.
func (r *Resolver) parameter(callee value, index int) meaning {
	ofEach := func(functions meaning) meaning {
		return functions.each(func(function value) meaning { return r.parameter(function, index) }).orAnything()
	}
	switch {
	case callee.sort == instance:
		return ofEach(r.callable(callee))
	case callee.sort == outsideMember:
		return callbackOf(callee)
	case callee.sort == outsideInstance && isFunctionType(callee.name):
		return callee.arg(index)
	case callee.sort != declared:
		return anything()
	}
	stated := callee.decl.statedParameters()
	if callee.isBound && len(stated) > 0 {
		stated = stated[1:]
	}
	if callee.decl.has(facts.Variadic) || index == facts.LastParameter {
		index = min(index, len(stated)-1)
	}
	if index < 0 || index >= len(stated) {
		return anything()
	}
	return r.seenFrom(callee, r.evaluate(callee.decl.File, stated[index]))
}

// item returns what iterating over a value gives.
func (r *Resolver) item(v value) meaning {
	if v.sort == instance {
		if iterators := r.special(v, "__iter__").each(r.valueOf); len(iterators) > 0 {
			return iterators.each(func(iterator value) meaning { return r.container(iterator).arg(0) })
		}
	}
	container := r.container(v)
	if container.isTuple() {
		return container.anyArg()
	}
	return container.arg(0)
}

// index returns what v[…] gives.
func (r *Resolver) index(v value) meaning {
	if v.sort == declared || v.sort == outside {
		return meaning{v} // The brackets hold type arguments.
	}
	if v.sort == instance {
		if items := r.special(v, "__getitem__").each(r.valueOf); len(items) > 0 {
			return items
		}
	}
	container := r.container(v)
	if container.isTuple() {
		return container.anyArg()
	}
	if v.sort == instance && v.decl.Facts().Value == 0 {
		return container.arg(-1).or(anything()) // The type may give the brackets a meaning of its own.
	}
	return container.arg(-1)
}

// constructors returns those that may run when a type is constructed.
func (r *Resolver) constructors(made Decl) meaning {
	self := value{sort: instance, decl: r.mainPart(made), isExact: true}
	for _, holder := range r.ancestors(self) {
		if holder.sort != instance {
			continue
		}
		var found meaning
		for _, d := range r.ownConstructors(holder.decl) {
			found = append(found, value{sort: declared, decl: d, receiver: &self, holder: &holder})
		}
		if made.File.language.openTypes {
			found = found.or(r.addedConstructors(holder))
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// fittingFactories returns the factories of a type that take as many arguments as a call passes.
func (r *Resolver) fittingFactories(made Decl, c call) meaning {
	fits := func(v value) bool { return v.isFunction() && takesCount(v.decl, c) }
	return c.file.language.factories(r, made).where(fits)
}

// addedConstructors returns those in the extensions of a type.
func (r *Resolver) addedConstructors(holder value) meaning {
	q := question{from: holder.decl.File, name: cmp.Or(holder.decl.File.language.constructorName, holder.decl.Name())}
	return r.addedMembers(holder, q).where(func(v value) bool { return v.is(facts.KindConstructor) })
}
