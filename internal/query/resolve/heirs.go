package resolve

// This file finds the types that bring together a method of one base and the type of another. With
//
//	class Parcel { void weigh() {…} }
//	interface Load { void weigh(); }
//	class Crate extends Parcel implements Load {}
//
// a call of Load.weigh may run Parcel.weigh, although neither type knows of the other. Python's mixins do the same.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// directSubtypes returns the types that name a type as a base, under its own name.
func (r *Resolver) directSubtypes(base Decl) []Decl {
	lang := base.File.language
	return r.subtypes.get(r, familyName{lang.family, base.Name()}, func() map[Decl][]Decl {
		byBase := map[Decl][]Decl{}
		for f := range r.filesAt(r.source.Mentioning(base.Name()), lang) {
			for _, sub := range f.DeclsWithBase(base.Name()) {
				for _, stated := range r.statedBases(sub) {
					byBase[stated.decl] = append(byBase[stated.decl], sub)
				}
			}
		}
		return byBase
	})[base]
}

// allSubtypes returns an instance of each subtype of some types, direct or not.
func (r *Resolver) allSubtypes(types meaning) []value {
	isType := func(v value) bool { return v.isOf(facts.KindType, facts.KindInterface) }
	all, _ := types.split(isType)
	first, seen := len(all), map[Decl]bool{}
	for i := 0; i < len(all); i++ {
		for _, sub := range r.directSubtypes(all[i].decl) {
			if !seen[sub] {
				seen[sub] = true
				own, _ := r.self(sub).split(isType)
				all = append(all, own...)
			}
		}
	}
	return all[first:]
}

// joint is a type whose values may run a method that it does not inherit, or whose "super" may.
type joint struct {
	decl    Decl
	isSuper bool
}

// joints returns those that the subtypes of a method's owner make.
func (r *Resolver) joints(method Decl) map[joint]bool {
	return r.joined.get(r, method, func() map[joint]bool {
		found := map[joint]bool{}
		owners := r.owners(method)
		isMethod := func(v value) bool { return v.decl == method }
		for _, subtype := range r.allSubtypes(owners) {
			members := r.inherited(subtype, question{from: subtype.decl.File, name: method.Name()})
			inherits, comesEarlier := slices.ContainsFunc(members, isMethod), true
			for _, ancestor := range r.ancestors(subtype) {
				comesEarlier = comesEarlier && !slices.ContainsFunc(owners, ancestor.isLike)
				if inherits {
					found[joint{decl: ancestor.decl}] = true
				}
				if comesEarlier && !slices.ContainsFunc(r.ancestors(ancestor), owners[0].isLike) {
					found[joint{decl: ancestor.decl, isSuper: true}] = true
				}
			}
		}
		return found
	})
}

// mayBeJoined reports whether the subtypes of a value's type may get methods from types that are unrelated to it.
func mayBeJoined(v value) bool {
	return v.sort == instance && (v.isSuper || !v.isExact) && v.decl.File.language.hierarchy.isJoinable(v.decl)
}

// isJoined reports whether some type is a subtype of a receiver's, and leads from that to a method.
func (r *Resolver) isJoined(receiver value, method Decl) bool {
	return mayBeJoined(receiver) && r.joints(method)[joint{decl: receiver.decl, isSuper: receiver.isSuper}]
}
