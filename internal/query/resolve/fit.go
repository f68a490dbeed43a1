package resolve

// This file says whether a use leads to something that fits it.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// Lead is what a use leads to.
type Lead struct {
	// Decls has all that the name may mean, before any arguments choose. For a construction, the constructors are too.
	Decls     []Decl
	IsCertain bool
	// IsOutside says that the use is known to mean a package, or something outside that an import or a type names.
	IsOutside bool
	// IsInherited says that it names a member which a base outside the checkout may have.
	IsInherited bool
	// Misfit is a function that is called, if the arguments fit none that the name may mean.
	Misfit Decl
}

// LeadOf follows a use.
func (r *Resolver) LeadOf(use Use) Lead {
	return ask(r, Lead{}, func() Lead { return r.leadOf(use.File, use.Use) })
}

func (r *Resolver) leadOf(f *File, use facts.Use) Lead {
	found := r.referents(f, use)
	if f.IsCall(use.Expr) {
		found = r.refer(f, f.Named(use.Expr), wantOf(f, use))
		types, _ := found.split(func(v value) bool { return v.is(facts.KindType) })
		found = found.or(types.each(func(made value) meaning { return r.constructors(made.decl) }))
	}
	isDoubted := func(v value) bool { return v.doubt >= ByName }
	isInherited := func(v value) bool { return v.sort == outsideMember && r.mayHaveOutsideType(*v.receiver) }
	lead := Lead{
		Decls:       declsIn(found),
		IsCertain:   found.isKnown() && !slices.ContainsFunc(found, isDoubted),
		IsOutside:   slices.ContainsFunc(found, func(v value) bool { return isNamedOutside(f, use, v) }),
		IsInherited: slices.ContainsFunc(found, isInherited),
	}
	if f.IsCall(use.Expr) {
		misfit, isCertain := r.misfit(f, use, found)
		lead.Misfit, lead.IsCertain = misfit, lead.IsCertain && isCertain
	}
	return lead
}

func isNamedOutside(f *File, use facts.Use, v value) bool {
	switch v.sort {
	case outsideMember:
		return f.language.isUniversal(v.name) || v.receiver.sort == outsideInstance
	case pack:
		return !f.language.nestedPackages
	default:
		return v.sort == outside && !isUnbound(f, use)
	}
}

// misfit returns one of the callees if none takes the arguments of a call. That is in doubt if something out of sight
// may take them: an inherited overload, or a constructor that a script or an extension adds.
func (r *Resolver) misfit(f *File, use facts.Use, callees meaning) (callee Decl, isCertain bool) {
	functions, others := callees.split(func(v value) bool { return v.is(facts.KindFunction, facts.KindConstructor) })
	functions = r.withoutRepeats(functions)
	mayTakeAnything := func(v value) bool { return !v.is(facts.KindType) }
	takes := func(v value) bool { return v.isGetter() || r.takes(f, use, v) }
	if len(callees) == 0 || slices.ContainsFunc(others, mayTakeAnything) || slices.ContainsFunc(functions, takes) {
		return Decl{}, true
	}
	if len(functions) > 0 {
		first := functions[0]
		isOverload := f.language.arguments == chooseAmongBases && first.isFunction() && first.receiver != nil
		return first.decl, !isOverload || !r.mayHaveOutsideType(*first.receiver)
	}
	c, made := callAt(f, use.Expr), others[0].decl
	if c.isCounted && len(c.arguments) > 0 && !r.mayHaveOutsideType(made.instance()) {
		return made, !f.isScripted() && !f.language.openTypes && made.Facts().Value == 0
	}
	return Decl{}, true
}

// takes allows for a receiver that is passed as the first argument, where a method is taken from its type.
func (r *Resolver) takes(f *File, use facts.Use, function value) bool {
	c := callAt(f, use.Expr).of(function)
	named := f.Exprs[f.Named(use.Expr)]
	lacksReceiver := named.Op == facts.OpPath && !f.language.implicitSelf && !f.isScripted() &&
		function.decl.IsMember() && !function.decl.has(facts.Static)
	if !lacksReceiver && takesCount(function.decl, c) {
		return true
	}
	isType := func(v value) bool { return v.sort == declared && v.decl.namesType() && !v.isSelf }
	isOfType := named.Op == facts.OpPath ||
		named.Op == facts.OpMember && slices.ContainsFunc(r.evaluate(f, named.X), isType)
	if !isOfType || function.decl.has(facts.Static) || len(c.arguments) == 0 {
		return false
	}
	c.arguments = c.arguments[1:]
	return takesCount(function.decl, c)
}

// Takes reports whether a declaration can take the arguments of a use, as far as that has any.
func (r *Resolver) Takes(use Use, d Decl) bool {
	isCounted := use.File.IsCall(use.Expr) && d.Is(facts.KindFunction, facts.KindConstructor) && !d.has(facts.Getter)
	return !isCounted || ask(r, true, func() bool { return r.takes(use.File, use.Use, d.value()) })
}

// ChecksArguments reports whether a call of a function fails if it passes the wrong number of arguments.
func (d Decl) ChecksArguments(call Use) bool {
	return !call.File.isScripted() && !d.File.isScripted() || d.File.language.checksArguments
}

// MayFitTypes reports whether the types of a call's arguments allow any of the overloads that it may mean.
func (r *Resolver) MayFitTypes(call Use) bool {
	return call.File.language.arguments < chooseOverload || ask(r, true, func() bool {
		c := callAt(call.File, call.Expr)
		return slices.ContainsFunc(r.referents(call.File, call.Use), func(callee value) bool {
			if !callee.is(facts.KindFunction, facts.KindConstructor) {
				return !callee.is(facts.KindType)
			}
			return r.mayFitTypes(c, callee)
		})
	})
}
