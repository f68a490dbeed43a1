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
	lang := stated.decl.File.language
	if lang.embeds {
		return r.satisfies(sub.decl, stated.decl) != RuledOut || r.mayBeEmbedded(sub, stated)
	}
	ancestors := r.ancestors(sub)
	if slices.ContainsFunc(ancestors, stated.isLike) || !ancestors.isKnown() {
		return true
	}
	return sub.decl.has(facts.Literal) || lang.structural && stated.isOf(facts.KindInterface)
}

// mayBeEmbedded reports whether a struct that has only some of the methods of an interface may supply them to a struct
// that embeds it. One that has none of the others is taken to be unrelated.
func (r *Resolver) mayBeEmbedded(sub, stated value) bool {
	present := 0
	for _, method := range r.methodSet(stated) {
		if r.hasMethod(sub, method) == Certain {
			present++
		}
	}
	return present > 1
}

// mayOverride reports whether a member of a subtype has the form that it takes to replace one of the base type.
func (r *Resolver) mayOverride(member Decl, base value) bool {
	lang := member.File.language
	switch {
	case member.Is(facts.KindConstructor):
		return false
	case lang.mixesIn && base.sort == declared && member.has(facts.Static) != base.decl.has(facts.Static):
		return false
	case !lang.countsArguments:
		return true
	case !member.Is(facts.KindFunction) || !base.isFunction():
		return false
	case member.Parent() == base.decl.Parent(), lang.inheritsOverloads && member.has(facts.Static):
		return false
	}
	if lang.hasLabels {
		return haveSameLabels(member, base.decl)
	}
	own := r.parameters(value{sort: declared, decl: member})
	inherited := r.parameters(value{sort: declared, decl: base.decl})
	if !lang.isStrictlyTyped() {
		return len(own) == len(inherited)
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
	return !d.File.language.embeds
}

// PassesOnBases reports whether a subtype of this type has its bases too. In Rust, each is implemented by itself.
func (d Decl) PassesOnBases() bool {
	return !d.File.language.extendsAnyType
}

// MethodNames returns the names of the methods that a type must have to satisfy an interface.
func (r *Resolver) MethodNames(stated Decl) []string {
	own := methodsOf(stated)
	var names []string
	for _, method := range ask(r, own, func() meaning { return r.methodSet(value{sort: instance, decl: stated}) }) {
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
	required := value{sort: instance, decl: stated}
	doubt := Certain
	includesOutside := r.hasOutsideType(required) || !r.ancestors(required).isKnown()
	if includesOutside || !stated.File.language.embeds {
		doubt = ByName
	}
	for _, method := range r.methodSet(required) {
		doubt = max(doubt, r.hasMethod(value{sort: instance, decl: sub}, method))
		if doubt == RuledOut {
			break
		}
	}
	return doubt
}

func (r *Resolver) hasMethod(sub, required value) Doubt {
	lang := required.decl.File.language
	if !lang.canSee(sub.decl.File, required.decl) && !r.inheritsFromFolder(sub, required.decl.File) {
		return RuledOut
	}
	found := r.methodsNamed(sub, required.decl)
	fits := func(v value) bool {
		return v.decl == required.decl || r.mayOverride(v.decl, required) && r.mayGiveAlike(v, required)
	}
	switch {
	case slices.ContainsFunc(found, fits):
		return Certain
	case len(found) == 0 && lang.embeds && r.embedsOutside(sub):
		return ByName
	default:
		return RuledOut
	}
}

// methodsNamed returns the members that a type has under the name of a method.
func (r *Resolver) methodsNamed(sub value, method Decl) meaning {
	found := r.find(sub, question{from: sub.decl.File, name: method.Name()})
	return found.where(func(v value) bool {
		// A type that is defined as another does not get its methods.
		isInherited := v.holder != nil && v.holder.isOf(facts.KindType) && !v.holder.isLike(sub)
		return v.sort == declared && (!isInherited || sub.decl.Facts().Value == 0)
	})
}

func (r *Resolver) inheritsFromFolder(sub value, f *File) bool {
	return slices.ContainsFunc(r.ancestors(sub), func(v value) bool {
		return v.sort == instance && folderOf(v.decl.File.Path) == folderOf(f.Path)
	})
}

func (r *Resolver) embedsOutside(sub value) bool {
	return sub.decl.Facts().Bases != 0 && r.hasOutsideType(sub)
}

// mayGiveAlike reports whether two methods may have the same results, in a language where they must.
func (r *Resolver) mayGiveAlike(a, b value) bool {
	if !a.decl.File.language.embeds {
		return true
	}
	results := func(method value) []meaning {
		all := r.evaluate(method.decl.File, method.decl.Facts().Value)
		if len(all) == 1 && all[0].name == facts.Tuple {
			return all[0].args
		}
		return []meaning{all}
	}
	return slices.EqualFunc(results(a), results(b), mayBeSameType)
}

// Overrides returns the members of a subtype, or of an extension, that replace or implement a method.
func (r *Resolver) Overrides(sub, method Decl) []Decl {
	return ask(r, sub.children(method.Name()), func() []Decl { return r.overrides(sub, method) })
}

func (r *Resolver) overrides(sub, method Decl) []Decl {
	candidates := slices.Clone(r.inParts(sub, method.Name()))
	if sub.File.language.openTypes {
		candidates = r.definitionsIn(sub, method.Name())
	}
	if sub.File.language.embeds {
		candidates = nil
		for _, v := range r.methodsNamed(value{sort: instance, decl: sub}, method) {
			candidates = append(candidates, v.decl)
		}
	}
	return slices.DeleteFunc(candidates, func(d Decl) bool {
		isAbstract := sub.File.language.embeds && d.Parent().Is(facts.KindInterface)
		return d == method || isAbstract || !r.mayOverride(d, value{sort: declared, decl: method})
	})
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
