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
	// A module may have a name twice, as a module and as an import from that. The import must not find it missing.
	var found meaning
	isWaiting := r.needsOf(func() { found = r.find(owner, q) }).hasOpen()
	if len(found) == 0 && (!isWaiting || !owner.is(facts.KindModule)) {
		return r.missing(owner, q)
	}
	// A field that is only assigned to may be that of a base outside the checkout, which gives it other values.
	isDeclared := func(v value) bool { return v.sort != declared || !v.decl.has(facts.Assigned) }
	if owner.sort == instance && !slices.ContainsFunc(found, isDeclared) && r.mayHaveOutsideType(owner) {
		return found.or(r.missing(owner, q))
	}
	return found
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
		// A member that is taken from a type is that type's, and no override, unless the type is a receiver.
		return r.inherited(value{sort: instance, decl: owner.decl, isExact: !owner.isSelf}, q)
	case owner.sort == instance, owner.sort == outsideInstance:
		return r.inherited(owner, q)
	case owner.sort == outside && q.from.language.extendsOutsideTypes():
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
		return r.missing(value{sort: instance, decl: owner.decl, isExact: !owner.isSelf}, q)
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
	ancestors := r.ancestors(receiver)
	for i, holder := range ancestors {
		own := r.ownMembers(holder, q).with(func(v *value) {
			if v.receiver == nil {
				v.receiver, v.holder = &receiver, &holder
			}
		})
		found = found.or(r.withoutHidden(own, found))
		if len(own) > 0 && !ancestors[:i+1].isKnown() {
			found = found.or(anything()) // A base that comes earlier may have the member too.
		}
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
	isOverload := lang.arguments == chooseAmongBases && member.isFunction()
	return !isOverload && !member.decl.has(facts.Assigned)
}

// withoutHidden leaves out the methods that have the same parameters as one that was found in a subtype.
func (r *Resolver) withoutHidden(members, earlier meaning) meaning {
	return members.where(func(member value) bool {
		hides := func(other value) bool { return r.lookAlike(member, other) }
		return !slices.ContainsFunc(earlier, hides) || r.hasLookAlike(member, members)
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
		found = r.declaredBy(r.inParts(holder.decl, q.name), q, facts.Explicit).where(isMember)
	}
	if q.from.language.openTypes {
		return found.or(r.addedMembers(holder, q).where(isMember))
	}
	isDefinition := func(v value) bool { return !v.isFunction() || !v.decl.has(facts.Announced) }
	if slices.ContainsFunc(found, isDefinition) || holder.isOf(facts.KindInterface) && len(found) > 0 {
		return found
	}
	return r.withExtended(found, holder, q, isMember)
}

// withExtended adds the members of a type's extensions. What one declares for the sake of an interface comes second to
// what is the type's own.
func (r *Resolver) withExtended(found meaning, holder value, q question, isMember func(value) bool) meaning {
	var implemented meaning
	for _, extension := range r.extensions(holder, q) {
		members := r.declaredIn(extension, q, 0).where(isMember)
		if extension.Facts().Bases == 0 {
			found = found.or(members)
		} else {
			implemented = implemented.or(members)
		}
		if found.isFull() || implemented.isFull() {
			return found.or(implemented)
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
		if found = found.or(r.declaredIn(extension, q, 0)); found.isFull() {
			break
		}
	}
	return found
}
