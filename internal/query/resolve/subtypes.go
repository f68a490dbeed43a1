package resolve

// This file says whether one type extends or implements another, and whether one method overrides another.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// owners returns the types that a member belongs to, as instances. There is one unless its extension is ambiguous.
func (r *Resolver) owners(member Decl) meaning {
	return r.self(member.Parent())
}

// Owner returns the type that a member belongs to, if the checkout declares it.
func (r *Resolver) Owner(member Decl) (owner Decl, isDeclared bool) {
	return r.TypeOf(member.Parent())
}

// TypeOf returns the type that an extension extends, if the checkout declares it. For a type, it returns that.
func (r *Resolver) TypeOf(d Decl) (extended Decl, isDeclared bool) {
	for _, self := range ask(r, nil, func() meaning { return r.self(d) }) {
		if self.isOf(facts.KindType, facts.KindInterface, facts.KindFunction) {
			return self.decl, true
		}
	}
	return Decl{}, false
}

// mayBe reports whether a value of one type may stand where another type is stated.
func (r *Resolver) mayBe(sub, stated value) bool {
	if sub.sort != instance || stated.sort != instance {
		return true // It is an extension of an outside type, or of all types.
	}
	if stated.isOf(facts.KindTypeParam) {
		return slices.ContainsFunc(r.bases(stated), func(bound value) bool {
			return bound.isOf(facts.KindTypeParam) || r.mayBe(sub, bound)
		})
	}
	return stated.decl.File.language.hierarchy.mayBe(r, sub, stated)
}

// mayOverride reports whether a member of a subtype has the form that it takes to replace one of the base type.
func (r *Resolver) mayOverride(member Decl, base value) bool {
	lang := member.File.language
	switch {
	case member.Is(facts.KindConstructor):
		return false
	case lang.mixesIn && base.sort == declared && member.has(facts.Static) != base.decl.has(facts.Static):
		return false
	case lang.arguments == tellNothing:
		return true
	case !member.Is(facts.KindFunction) || !base.isFunction():
		return false
	case member.Parent() == base.decl.Parent(), lang.arguments == chooseAmongBases && member.has(facts.Static):
		return false
	}
	if lang.hasLabels {
		return haveSameLabels(member, base.decl)
	}
	own := r.parameters(member.value())
	inherited := r.parameters(base.decl.value())
	if lang.arguments == chooseOverload {
		return len(own) == len(inherited) // The types may be written in another way, as with an associated type.
	}
	return slices.EqualFunc(own, inherited, mayBeSameType)
}

// mayBeSameType compares stated types, of which an unknown one may be any.
func mayBeSameType(a, b meaning) bool {
	if len(a) == 1 && len(b) == 1 && a[0].name == facts.List && b[0].name == facts.List {
		return mayBeSameType(a[0].arg(0), b[0].arg(0))
	}
	return slices.ContainsFunc(a, isOpen) || slices.ContainsFunc(b, isOpen) || isSameType(a, b)
}

// Bases returns the types that the head of a type or an extension states as bases, by their first parts, and the names
// of the bases that may be any type.
func (r *Resolver) Bases(sub Decl) (types []Decl, unknownNames []string) {
	for _, id := range sub.File.Items(sub.Facts().Bases) {
		for _, stated := range ask(r, anything(), func() meaning { return r.evaluate(sub.File, id) }) {
			if stated.sort == instance {
				types = append(types, stated.decl)
			}
			if stated.sort == unknown {
				unknownNames = append(unknownNames, sub.File.LastName(id))
			}
		}
	}
	return types, unknownNames
}

// FirstPart returns the declaration that stands for all the parts of a type.
func (r *Resolver) FirstPart(d Decl) Decl {
	return ask(r, d, func() Decl { return r.mainPart(d) })
}

// IsStructural reports whether a type is implemented by whatever has its methods.
func (d Decl) IsStructural() bool {
	return d.Is(facts.KindInterface) && d.File.language.structural
}

// IsNominal reports whether a type is extended or implemented by whatever names it as a base.
func (d Decl) IsNominal() bool {
	return d.File.language.hierarchy.naming() != namesNoSubtype
}

// PassesOnBases reports whether a subtype of this type has its bases too.
func (d Decl) PassesOnBases() bool {
	return d.File.language.hierarchy.naming() != namesDirectSubtype
}

// MethodNames returns the names of the methods that a type must have to satisfy an interface.
func (r *Resolver) MethodNames(stated Decl) []string {
	own := methodsOf(stated)
	var names []string
	for _, method := range ask(r, own, func() meaning { return r.methodSet(stated.instance()) }) {
		names = append(names, method.decl.Name())
	}
	return names
}

// methodSet returns the methods of an interface and of those that it includes.
func (r *Resolver) methodSet(stated value) meaning {
	var methods meaning
	for _, ancestor := range r.ancestors(stated) {
		if ancestor.isOf(facts.KindInterface) {
			methods = append(methods, methodsOf(ancestor.decl)...)
		}
	}
	return methods
}

func methodsOf(stated Decl) meaning {
	var methods meaning
	for _, d := range stated.childrenOfKind(facts.KindFunction) {
		if d.Name() != "" {
			methods = append(methods, d.value())
		}
	}
	return methods
}

// Satisfies says whether a type has all the methods of an interface. It is in doubt if some of them are outside the
// checkout, and in a language in which having them is no sign of meaning to.
func (r *Resolver) Satisfies(sub, stated Decl) Doubt {
	return ask(r, ByName, func() Doubt { return r.satisfies(sub, stated) })
}

func (r *Resolver) satisfies(sub, stated Decl) Doubt {
	if !stated.Is(facts.KindInterface) || sub == stated {
		return RuledOut
	}
	required := stated.instance()
	doubt := Certain
	if r.mayHaveOutsideType(required) || stated.IsNominal() {
		doubt = ByName
	}
	for _, method := range r.methodSet(required) {
		doubt = max(doubt, stated.File.language.hierarchy.hasMethod(r, sub.instance(), method))
		if doubt == RuledOut {
			break
		}
	}
	return doubt
}

// Overrides returns the members of a subtype, or of an extension, that replace or implement a method.
func (r *Resolver) Overrides(sub, method Decl) []Decl {
	return ask(r, sub.children(method.Name()), func() []Decl { return r.overrides(sub, method) })
}

func (r *Resolver) overrides(sub, method Decl) []Decl {
	candidates := slices.Clone(sub.File.language.hierarchy.definitions(r, sub, method))
	return slices.DeleteFunc(candidates, func(d Decl) bool { return d == method || !r.mayOverride(d, method.value()) })
}

// definitionsIn returns the members of a name in a type and in all its extensions, without needless prototypes.
func (r *Resolver) definitionsIn(part Decl, name string) []Decl {
	q := question{from: part.File, name: name}
	members := r.self(part).each(func(self value) meaning { return r.ownMembers(self, q) })
	var found []Decl
	for _, member := range members.or(r.declaredIn(part, q, 0)) {
		isDefined := func(other value) bool { return other.sort == declared && r.announces(member, other) }
		if member.sort == declared && !slices.ContainsFunc(members, isDefined) {
			found = append(found, member.decl)
		}
	}
	return found
}

// InheritsConstructor reports whether constructing a type runs a constructor of one of its bases.
func (r *Resolver) InheritsConstructor(sub, constructor Decl) bool {
	isMeant := func(v value) bool { return v.decl == constructor || v.sort == unknown }
	return ask(r, true, func() bool { return slices.ContainsFunc(r.constructors(sub), isMeant) })
}

// mayBeReplaced reports whether a subtype of a member's receiver may declare that member again.
func (r *Resolver) mayBeReplaced(member value) bool {
	name, lang := member.decl.Name(), member.decl.File.language
	redeclaring := r.redeclaring.get(r, familyName{lang.family, name}, func() map[Decl]bool {
		bases := map[Decl]bool{}
		for _, d := range r.allNamed(name, lang) {
			if !d.IsMember() {
				continue
			}
			for _, owner := range r.owners(d) {
				for _, base := range r.ancestors(owner)[1:] {
					bases[base.decl] = true
				}
			}
		}
		return bases
	})
	return member.receiver.sort == instance && redeclaring[member.receiver.decl]
}
