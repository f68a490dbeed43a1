package resolve

// This file finds the types that a type inherits from.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// ancestors returns a value as each of the types that it has, in the order in which their members count.
func (r *Resolver) ancestors(v value) meaning {
	if v.sort != instance {
		return meaning{v}
	}
	all := v.decl.File.language.hierarchy.ancestors(r, v)
	if v.isSuper {
		return all[1:]
	}
	return all
}

// maxAncestors bounds the work for one member.
const maxAncestors = 200

// ancestorsByDistance lets a member of a direct base hide one that another base inherits.
func (r *Resolver) ancestorsByDistance(v value) meaning {
	all := []value{v}
	for i := 0; i < len(all); i++ {
		if i == maxAncestors {
			r.giveUp()
		}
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
		if slices.ContainsFunc(started, ancestor.isLike) {
			return
		}
		if len(started) == maxAncestors {
			r.giveUp()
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
	if v.isOf(facts.KindTypeParam) && v.decl.Facts().Bases == 0 {
		return anything()
	}
	var bases meaning
	for _, given := range r.heritages.get(r, v.decl, func() heritage { return r.heritageOf(v) }) {
		bases = bases.or(r.seenFrom(value{sort: declared, decl: given.by, holder: &v}, given.bases))
	}
	return bases
}

// heritage is the bases that a type states itself, and then those of each extension that adds any.
type heritage []givenBases

type givenBases struct {
	by    Decl
	bases meaning
}

func (r *Resolver) heritageOf(v value) heritage {
	f := v.decl.File
	var all meaning
	for _, part := range r.parts(v.decl) {
		all = all.or(r.statedBases(part))
	}
	if definedAs := v.decl.Facts().Value; definedAs != 0 {
		all = all.or(r.evaluate(f, definedAs))
	}
	found := heritage{{by: v.decl, bases: all}}
	for _, extension := range r.extensions(v, question{from: f}) {
		added := r.statedBases(extension).or(f.language.forwardsTo(r, extension))
		if more := all.or(added); len(more) > len(all) {
			found = append(found, givenBases{by: extension, bases: added})
			all = more
		}
	}
	return found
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

// mayHaveOutsideType also holds for a value with a base of which nothing is known.
func (r *Resolver) mayHaveOutsideType(v value) bool {
	mayBeOutside := func(ancestor value) bool { return ancestor.sort == outsideInstance || ancestor.sort == unknown }
	return slices.ContainsFunc(r.ancestors(v), mayBeOutside)
}
