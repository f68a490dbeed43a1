package resolve

// This file says whether a use still leads to something that fits it, and whether a type has what its bases require.

import (
	"path"
	"slices"
	"strings"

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
func (r *Resolver) LeadOf(f *File, use facts.Use) Lead {
	return ask(r, Lead{}, func() Lead { return r.leadOf(f, use) })
}

func (r *Resolver) leadOf(f *File, use facts.Use) Lead {
	found := r.referents(f, use)
	if f.IsCall(use.Expr) {
		found = r.refer(f, f.Named(use.Expr), wantOf(f, use))
		types, _ := found.split(func(v value) bool { return v.is(facts.KindType) })
		found = found.or(types.each(func(made value) meaning { return r.constructors(made.decl) }))
	}
	isDoubted := func(v value) bool { return v.doubt >= ByName }
	lead := Lead{Decls: declsIn(found), IsCertain: found.isKnown() && !slices.ContainsFunc(found, isDoubted)}
	for _, v := range found {
		isMember := v.sort == outsideMember
		isUniversal := isMember && f.language.isUniversal(v.name)
		isOfOutside := isMember && v.receiver.sort == outsideInstance
		isPackage := v.sort == pack && !f.language.nestedPackages
		lead.IsOutside = lead.IsOutside || isPackage || isUniversal || isOfOutside || v.sort == outside && !r.isUnbound(f, use)
		lead.IsInherited = lead.IsInherited || isMember && r.mayHaveOutsideType(*v.receiver)
	}
	functions, others := found.split(func(v value) bool { return v.is(facts.KindFunction, facts.KindConstructor) })
	mayTakeAnything := func(v value) bool { return !v.is(facts.KindType) }
	takes := func(v value) bool { return v.isGetter() || r.takes(f, use, v) }
	if f.IsCall(use.Expr) && len(functions) > 0 && !slices.ContainsFunc(others, mayTakeAnything) &&
		!slices.ContainsFunc(functions, takes) {
		lead.Misfit = functions[0].decl
		receiver := functions[0].receiver
		mayInherit := f.language.arguments == chooseAmongBases && receiver != nil && r.mayHaveOutsideType(*receiver)
		lead.IsCertain = lead.IsCertain && (!mayInherit || !functions[0].isFunction())
	}
	// A type that states no constructor takes no arguments, unless it may inherit one or have one made for it.
	if made := lead.Decls; len(functions) == 0 && len(made) == 1 && made[0].Is(facts.KindType) && f.IsCall(use.Expr) {
		c := callAt(f, use.Expr)
		if c.isCounted && len(c.arguments) > 0 && !r.mayHaveOutsideType(value{sort: instance, decl: made[0]}) {
			lead.Misfit, lead.IsCertain = made[0], false
		}
	}
	return lead
}

// takes allows for a receiver that is passed as the first argument, where a method is taken from its type.
func (r *Resolver) takes(f *File, use facts.Use, function value) bool {
	c := callAt(f, use.Expr).of(function)
	if takesCount(function.decl, c) {
		return true
	}
	named := f.Exprs[f.Named(use.Expr)]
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
func (r *Resolver) Takes(f *File, use facts.Use, d Decl) bool {
	isCounted := f.IsCall(use.Expr) && d.Is(facts.KindFunction, facts.KindConstructor) && !d.has(facts.Getter)
	return !isCounted || ask(r, true, func() bool { return r.takes(f, use, d.value()) })
}

// isUnbound reports whether a use is a name that stands alone, and that no import of its file has.
func (r *Resolver) isUnbound(f *File, use facts.Use) bool {
	named := f.Exprs[f.Named(use.Expr)]
	return named.Op == facts.OpName && len(importsOf(f, named)) == 0
}

// importsOf returns the aliases that a name may be.
func importsOf(f *File, name facts.Expr) []Decl {
	decls := []Decl{f.Decl(facts.DeclID(name.N))}
	if name.Op == facts.OpName {
		decls = slices.Clone(f.DeclsNamed(f.Names[name.Name]))
	}
	return slices.DeleteFunc(decls, func(d Decl) bool { return !d.Is(facts.KindAlias) || d.has(facts.Outward) })
}

// Lack says how well it is known that a use leads to nothing.
type Lack uint8

// These are the degrees.
const (
	MayExist     Lack = iota
	UnlessGlobal      // Only the language's own library could still have the name.
	IsBuiltIn         // The language itself has it.
	Lacks
)

// LackOf is about a use that leads to no declaration. It is given what the use meant in another checkout.
func (r *Resolver) LackOf(f *File, use facts.Use, was Decl) Lack {
	if use.Role == facts.AsKey || use.Role == facts.InUnreadCode {
		return MayExist
	}
	return ask(r, MayExist, func() Lack { return r.lackOf(f, f.Named(use.Expr), wantOf(f, use), was, true) })
}

func (r *Resolver) lackOf(f *File, id facts.ExprID, w want, was Decl, mayFollowImport bool) Lack {
	e := f.Exprs[id]
	q := question{from: f, name: f.Names[e.Name], want: f.language.narrow(w, e.Op)}
	if e.Op == facts.OpName || e.Op == facts.OpDecl {
		switch imports := importsOf(f, e); {
		case len(imports) == 1 && mayFollowImport:
			return r.lackOf(f, imports[0].Facts().Value, wantAny, was, false)
		case len(imports) > 0 || e.Op == facts.OpDecl:
			return MayExist
		}
		return r.lackOfName(f.Decl(facts.DeclID(e.N)), q)
	}
	if !isNaming(e.Op) {
		return MayExist
	}
	owners := r.evaluate(f, e.X)
	if e.Op == facts.OpPath {
		owners = r.evaluateAs(f, e.X, wantType)
	}
	if len(owners) == 0 || slices.ContainsFunc(owners, func(owner value) bool { return !r.isWithout(owner, q, was) }) {
		return MayExist
	}
	return Lacks
}

func (r *Resolver) lackOfName(scope Decl, q question) Lack {
	lang := q.from.language
	isOutside := func(v value) bool { return v.sort == outside }
	if lang.listsBuiltIns && slices.ContainsFunc(lang.unbound(r, scope, q), isOutside) {
		return IsBuiltIn
	}
	if len(r.unseenImport(scope)) > 0 {
		return MayExist
	}
	for ; scope.ID != 0; scope = scope.Parent() {
		mayHave := func(self value) bool { return !r.isWithout(self, q, Decl{}) }
		if lang.implicitSelf && q.want != wantType && scope.holdsMembers() && slices.ContainsFunc(r.self(scope), mayHave) {
			return MayExist
		}
	}
	if lang.listsBuiltIns && len(scope.wildcards(0)) == 0 {
		return Lacks
	}
	return UnlessGlobal
}

// isWithout reports whether all the members of a value are known, and none has a name.
func (r *Resolver) isWithout(owner value, q question, was Decl) bool {
	const catchAlls = "__getattr__ __getattribute__ method_missing __call __callStatic __get noSuchMethod"
	if owner.sort == unknown || len(r.find(owner, q)) > 0 {
		return false
	}
	switch {
	case owner.sort == pack: // Only a package that has had the name is known to be in the checkout.
		if was.File == nil {
			return false
		}
		key, isInPackage := packageOfMember(was)
		return isInPackage && key == owner.name
	case owner.is(facts.KindModule):
		isOpen := func(d Decl) bool { return len(declsIn(r.importedBy(d))) == 0 }
		return len(owner.decl.children("__getattr__")) == 0 && !slices.ContainsFunc(owner.decl.wildcards(0), isOpen)
	case owner.is(facts.KindType, facts.KindInterface):
		owner = value{sort: instance, decl: owner.decl}
	case !owner.isOf(facts.KindType, facts.KindInterface):
		return false
	}
	catchesAll := slices.ContainsFunc(strings.Fields(catchAlls), func(name string) bool {
		return len(r.special(owner, name)) > 0
	})
	isOpen := owner.decl.has(facts.Literal) || r.mayHaveOutsideType(owner) || q.from.language.isUniversal(q.name)
	return !catchesAll && !isOpen
}

// Unimplemented returns the methods without a body that a base declares, and that nothing defines for a type. It reports
// whether all the bases of the type are known.
func (r *Resolver) Unimplemented(sub, base Decl, isRequired func(Decl) bool) (methods []Decl, isKnown bool) {
	methods = ask(r, nil, func() []Decl {
		var lacking []Decl
		for _, self := range r.self(sub) {
			isKnown = self.sort == instance && (!r.mayHaveOutsideType(self) || sub.Is(facts.KindExtension))
			for _, ancestor := range r.ancestors(value{sort: instance, decl: base}) {
				if ancestor.sort != instance {
					continue
				}
				for _, method := range methodsOf(ancestor.decl) {
					if isRequired(method.decl) && !r.defines(sub, self, method, isRequired) {
						lacking = append(lacking, method.decl)
					}
				}
			}
		}
		return lacking
	})
	return methods, isKnown
}

func (r *Resolver) defines(sub Decl, self, method value, isRequired func(Decl) bool) bool {
	lang := sub.File.language
	if !method.decl.Parent().IsNominal() {
		return lang.hierarchy.hasMethod(r, self, method) != RuledOut
	}
	q := question{from: sub.File, name: method.decl.Name()}
	members := r.declaredIn(sub, q, 0)
	for _, holder := range r.ancestors(self) {
		members = members.or(r.ownMembers(holder, q))
	}
	return slices.ContainsFunc(members, func(v value) bool {
		if v.sort != declared || !v.isFunction() || lang.arguments == tellNothing {
			return v.sort != declared || !isRequired(v.decl)
		}
		isAlike := len(v.decl.statedParameters()) == len(method.decl.statedParameters())
		return !isRequired(v.decl) && isAlike
	})
}

// IsOnlyForItsFile reports whether no other file can name a declaration.
func (d Decl) IsOnlyForItsFile() bool {
	isImport := d.Is(facts.KindAlias) && (d.has(facts.Private) || d.File.language.packageOf != nil)
	return isImport || d.isLocal() && !d.IsMember()
}

// isScripted reports whether nothing checks a file before it runs.
func (f *File) isScripted() bool {
	return f.language.isDynamic && !isAmong(path.Ext(f.Path), ".ts .tsx .mts .cts")
}

// MayBeAssignedElsewhere reports whether any code could give a value a member in place of this one.
func (d Decl) MayBeAssignedElsewhere() bool {
	return d.File.isScripted() && d.IsMember() && d.Is(facts.KindVariable) && d.has(facts.Assigned)
}

// IsScripted reports whether nothing checks a declaration before it runs, so that a decorator may change it at will.
func (d Decl) IsScripted() bool { return d.File.isScripted() }

// MustImplement reports whether it is an error for a type to lack a method of its bases, even if it is never made.
func (d Decl) MustImplement() bool {
	isProtocolOnly := d.File.language.openTypes // An extension anywhere may give the method a body.
	return !d.File.isScripted() && !isProtocolOnly && d.File.language.arguments != chooseOverload || d.Is(facts.KindExtension) && !isProtocolOnly
}

// ChecksArguments reports whether a call of a function fails if it passes the wrong number of arguments.
func (d Decl) ChecksArguments(call Use) bool {
	return !call.File.isScripted() && !d.File.isScripted() || d.File.language.checksArguments
}

// Holds reports whether a use gives a value of a type.
func (r *Resolver) Holds(use Use, of Decl) bool {
	return ask(r, false, func() bool { return isOnly(r.evaluate(use.File, use.Expr), of) })
}

// Expects reports whether a use calls something that has a parameter of a type.
func (r *Resolver) Expects(call Use, stated Decl) bool {
	return call.File.IsCall(call.Expr) && ask(r, false, func() bool {
		return slices.ContainsFunc(r.referents(call.File, call.Use), func(callee value) bool {
			isStated := func(parameter meaning) bool { return isOnly(parameter, stated) }
			return callee.isFunction() && slices.ContainsFunc(r.parameters(callee), isStated)
		})
	})
}

func isOnly(m meaning, of Decl) bool { return len(m) == 1 && m[0].sort == instance && m[0].decl == of }

// MayFitTypes reports whether the types of a call's arguments allow any of the overloads that it may mean.
func (r *Resolver) MayFitTypes(call Use) bool {
	return call.File.language.arguments < chooseOverload || ask(r, true, func() bool {
		c := callAt(call.File, call.Expr)
		return slices.ContainsFunc(r.referents(call.File, call.Use), func(callee value) bool {
			if !callee.is(facts.KindFunction, facts.KindConstructor) {
				return !callee.is(facts.KindType)
			}
			for i := range c.arguments {
				if r.argumentDistance(r.argument(c, i), r.parameter(callee, i), callee) == noFit {
					return false
				}
			}
			return true
		})
	})
}

// OverridesAny reports whether a method replaces one that a base in the checkout declares.
func (r *Resolver) OverridesAny(method Decl) bool {
	return ask(r, true, func() bool {
		return slices.ContainsFunc(r.Sources(method.Parent()), func(base Decl) bool {
			isReplaced := func(d Decl) bool { return r.mayOverride(method, d.value()) }
			return slices.ContainsFunc(base.children(method.Name()), isReplaced)
		})
	})
}

// Position returns how many declarations of its kind stand before one in its parent.
func (d Decl) Position() int { return slices.Index(d.Parent().childrenOfKind(d.Facts().Kind), d) }

// InheritsConstructors reports whether the language of a declaration lets a type be made by a constructor of its base.
func (d Decl) InheritsConstructors() bool {
	return d.File.language.isDynamic || d.File.language.constructorName != ""
}
