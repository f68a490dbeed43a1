package resolve

// This file finds the members of values, through the types that they inherit from and the code that extends those.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// member returns what a name after a dot refers to.
func (r *Resolver) member(owners meaning, q question) meaning {
	return owners.each(func(owner value) meaning { return q.from.language.member(r, owner, q) })
}

// memberOf is member for one owner, in a language with no rules of its own for that.
func (r *Resolver) memberOf(owner value, q question) meaning {
	if found := r.find(owner, q); len(found) > 0 {
		return found
	}
	return r.missing(owner, q)
}

// find returns the members of a name that the checkout declares for a value.
func (r *Resolver) find(owner value, q question) meaning {
	switch {
	case owner.sort == pack:
		return q.from.language.inPackage(r, owner.name, q)
	case owner.is(facts.KindModule):
		return r.inModule(owner.decl, q)
	case owner.is(facts.KindTypeAlias):
		return r.valueOf(owner).each(func(aliased value) meaning { return r.find(aliased, q) })
	case owner.sort == declared:
		// A member that is taken from a type is that type's, and no override.
		return r.inherited(value{sort: instance, decl: owner.decl, isExact: true}, q)
	case owner.sort == instance, owner.sort == outsideInstance:
		return r.inherited(owner, q)
	case owner.sort == outside && (q.from.language.extendsAnyType || q.from.language.openTypes):
		return r.inherited(value{sort: outsideInstance, name: owner.lastName(), isExact: true}, q)
	default:
		return nil
	}
}

// missing returns a member that the checkout does not declare.
func (r *Resolver) missing(owner value, q question) meaning {
	lang := q.from.language
	switch {
	case owner.sort == outside && lang.openTypes:
		return r.missing(value{sort: outsideInstance, name: owner.lastName(), isExact: true}, q)
	case owner.sort == outside:
		return outsideName(dotted(owner.name, q.name))
	case owner.sort == pack && lang.nestedPackages:
		return meaning{{sort: pack, name: dotted(owner.name, q.name)}}
	case owner.is(facts.KindType, facts.KindInterface):
		return r.missing(value{sort: instance, decl: owner.decl, isExact: true}, q)
	case owner.sort != instance && owner.sort != outsideInstance:
		return anything()
	}
	member := value{sort: outsideMember, name: q.name, receiver: &owner, holder: &owner}
	ancestors := r.ancestors(owner)
	container := r.container(owner)
	if container.sort == outsideInstance {
		member.holder = &container
	}
	// Otherwise the value is not quite what its type says. It may have been narrowed, or its type may be a mixin.
	isExplained := container.sort == outsideInstance || lang.isUniversal(q.name)
	if !isExplained || !ancestors.isKnown() {
		member.doubt = ByName
	}
	return meaning{member}
}

// inherited finds a member in the first of a value's types that declares it. It also returns the fields of that name
// which the types before that one assign to, and in a language with overloads the methods that none of those hides.
func (r *Resolver) inherited(receiver value, q question) meaning {
	var found meaning
	for _, holder := range r.ancestors(receiver) {
		own := r.ownMembers(holder, q).with(func(v *value) {
			if v.receiver == nil {
				v.receiver, v.holder = &receiver, &holder
			}
		})
		found = found.or(r.withoutHidden(own, found))
		if slices.ContainsFunc(own, func(v value) bool { return endsSearch(v, q.from.language) }) {
			break
		}
	}
	return found
}

// endsSearch reports whether a member hides all those of its name in the types further up.
func endsSearch(member value, lang *language) bool {
	if member.sort != declared {
		return true
	}
	isOverload := lang.inheritsOverloads && member.isFunction()
	return !isOverload && !member.decl.has(facts.Assigned)
}

// withoutHidden leaves out the methods that have the same parameters as one that was found in a subtype.
func (r *Resolver) withoutHidden(members, earlier meaning) meaning {
	return members.where(func(member value) bool {
		hides := func(other value) bool {
			areFunctions := member.isFunction() && other.isFunction()
			return areFunctions && member.isGetter() == other.isGetter() && r.takeAlike(member, other)
		}
		return !slices.ContainsFunc(earlier, hides)
	})
}

// ownMembers returns the members that a type declares in its body and in its extensions.
func (r *Resolver) ownMembers(holder value, q question) meaning {
	isMember := func(v value) bool {
		isNamedLikeType := v.is(facts.KindConstructor) && holder.sort == instance && v.decl.Name() == holder.decl.Name()
		return !v.is(facts.KindTypeParam) && !isNamedLikeType
	}
	var found meaning
	if holder.isOf(facts.KindType, facts.KindInterface) {
		for _, part := range r.parts(holder.decl) {
			found = found.or(r.declaredIn(part, q, 0).where(isMember))
		}
	}
	if q.from.language.openTypes {
		return found.or(r.addedMembers(holder, q).where(isMember))
	}
	isDefinition := func(v value) bool { return !v.isFunction() || !v.decl.has(facts.Announced) }
	if slices.ContainsFunc(found, isDefinition) || holder.isOf(facts.KindInterface) && len(found) > 0 {
		return found
	}
	// What an extension declares for the sake of an interface comes second to what is the type's own.
	var implemented meaning
	for _, extension := range r.extensions(holder, q) {
		members := r.declaredIn(extension, q, 0).where(isMember)
		if extension.Facts().Bases == 0 {
			found = found.or(members)
		} else {
			implemented = implemented.or(members)
		}
	}
	if len(found) > 0 {
		return found
	}
	return implemented
}

// addedMembers returns the members of a name that extensions give to a type.
func (r *Resolver) addedMembers(holder value, q question) meaning {
	var found meaning
	for _, extension := range r.extensions(holder, q) {
		found = found.or(r.declaredIn(extension, q, 0))
	}
	return found
}

type extensionKey struct {
	decl        Decl
	outsideName string
	member      string
}

// extensions returns the extensions of a type that may have a member. Without a member's name, it returns those that
// can be found by the name of the type.
func (r *Resolver) extensions(extended value, q question) []Decl {
	paths := q.from.language.extending(r, extended, q.name)
	if len(paths) == 0 {
		return nil
	}
	key := extensionKey{decl: extended.decl, outsideName: extended.name, member: q.name}
	if found, isKnown := r.extended[key]; isKnown {
		return found
	}
	var found []Decl
	cyclesBefore := r.cycles
	for _, path := range paths {
		if r.isOfFamily(path, q.from.language) {
			found = append(found, r.extensionsIn(r.File(path), extended, q.name)...)
		}
	}
	if r.cycles == cyclesBefore {
		r.extended[key] = found
	}
	return found
}

func (r *Resolver) extensionsIn(f *File, extended value, member string) []Decl {
	var found []Decl
	for id, d := range f.Decls {
		extension := f.Decl(facts.DeclID(id))
		if d.Kind != facts.KindExtension || member != "" && len(extension.children(member)) == 0 {
			continue
		}
		if slices.ContainsFunc(r.evaluate(f, d.Value).each(asInstance), extended.isLike) {
			found = append(found, extension)
		}
	}
	return found
}

// ancestors returns a value as each of the types that it has, in the order in which their members count.
func (r *Resolver) ancestors(v value) meaning {
	if v.sort != instance {
		return meaning{v}
	}
	var all []value
	if v.decl.File.language.nearestBaseFirst {
		all = r.ancestorsByDistance(v)
	} else {
		all = r.ancestorsInTurn(v)
	}
	if v.isSuper {
		return all[1:]
	}
	return all
}

// maxAncestors ends the search in code whose types inherit from each other in a circle.
const maxAncestors = 200

func (r *Resolver) ancestorsByDistance(v value) meaning {
	all := []value{v}
	for i := 0; i < len(all) && i < maxAncestors; i++ {
		for _, base := range r.bases(all[i]) {
			if !slices.ContainsFunc(all, base.isLike) {
				all = append(all, base)
			}
		}
	}
	return all
}

// ancestorsInTurn puts all the ancestors of the first base before the second. A type that several of them share comes
// after the last of those, as in Python.
func (r *Resolver) ancestorsInTurn(v value) meaning {
	var reversed, started []value
	var visit func(value)
	visit = func(ancestor value) {
		if len(started) >= maxAncestors || slices.ContainsFunc(started, ancestor.isLike) {
			return
		}
		started = append(started, ancestor)
		for _, base := range slices.Backward(r.bases(ancestor)) {
			visit(base)
		}
		reversed = append(reversed, ancestor)
	}
	visit(v)
	slices.Reverse(reversed)
	return reversed
}

// bases returns a value as each of the types that its own type directly extends, implements, embeds or is defined as.
func (r *Resolver) bases(v value) meaning {
	if !v.isOf(facts.KindType, facts.KindInterface, facts.KindTypeParam) {
		return nil
	}
	f, stored := v.decl.File, v.decl.Facts()
	if v.isOf(facts.KindTypeParam) && stored.Bases == 0 {
		return anything()
	}
	var bases meaning
	for _, part := range r.parts(v.decl) {
		bases = bases.or(r.statedBases(part))
	}
	if stored.Value != 0 {
		bases = bases.or(r.evaluate(f, stored.Value))
	}
	bases = r.seenFrom(value{sort: declared, decl: v.decl, holder: &v}, bases)
	for _, extension := range r.extensions(v, question{from: f}) {
		added := r.statedBases(extension).or(f.language.forwardsTo(r, extension))
		bases = bases.or(r.seenFrom(value{sort: declared, decl: extension, holder: &v}, added))
	}
	return bases
}

// statedBases returns the bases that are written in the head of a type or an extension.
func (r *Resolver) statedBases(d Decl) meaning {
	var bases meaning
	for _, base := range r.evaluateAll(d.File, d.Facts().Bases) {
		bases = bases.or(base)
	}
	return bases
}

// container returns a value as the outside type that it has or inherits, preferring one with type arguments.
// The result is unknown if there is none.
func (r *Resolver) container(v value) value {
	var first value
	for _, ancestor := range r.ancestors(v) {
		switch {
		case ancestor.sort != outsideInstance:
		case len(ancestor.args) > 0:
			return ancestor
		case first.sort == unknown:
			first = ancestor
		}
	}
	return first
}

// hasOutsideType reports whether a value has or inherits a type that is declared outside the checkout.
func (r *Resolver) hasOutsideType(v value) bool {
	return r.container(v).sort != unknown
}

// extendingByName finds extensions in a language in which each is an element with the name of its type.
func extendingByName(r *Resolver, extended value, member string) []string {
	switch {
	case member != "":
		return r.source.Declaring(member)
	case extended.isOf(facts.KindType, facts.KindInterface):
		return r.source.Declaring(extended.decl.Name())
	default:
		return nil
	}
}
