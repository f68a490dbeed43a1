package resolve

// This file has the hierarchy of Go. A type has the members of what it embeds without being one of those, and it
// implements the interfaces whose methods it has.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

type goTypes struct{}

func (goTypes) naming() baseNaming { return namesNoSubtype }

func (goTypes) ancestors(r *Resolver, v value) meaning { return r.ancestorsByDistance(v) }

// mayBe also holds for a struct that has only some of the methods of an interface, since it may supply them to a struct
// that embeds it. One that has just a single one is taken to be unrelated.
func (g goTypes) mayBe(r *Resolver, sub, stated value) bool {
	if r.satisfies(sub.decl, stated.decl) != RuledOut {
		return true
	}
	present := r.methodSet(stated).where(func(method value) bool { return g.hasMethod(r, sub, method) == Certain })
	return len(present) > 1
}

func (goTypes) isJoinable(Decl) bool { return false } // That is a part of mayBe.

// dispatchedOn returns the interface that has the method. If that is embedded in a struct, it may hold any value,
// whatever the type of the struct is.
func (goTypes) dispatchedOn(member value) (receiver value, isDispatched bool) {
	return *member.holder, member.holder.isOf(facts.KindInterface)
}

// mayHaveUnseen holds for any method, since nothing tells an outside interface from an outside struct.
func (goTypes) mayHaveUnseen(_ *Resolver, receiver, _ value, member Decl) bool {
	return !receiver.isExact && member.Is(facts.KindFunction)
}

func (goTypes) hasMethod(r *Resolver, sub, required value) Doubt {
	declaring := required.decl.File
	if !declaring.language.canSee(sub.decl.File, required.decl) && !r.inheritsFromFolder(sub, declaring) {
		return RuledOut
	}
	found := r.goMethods(sub, required.decl)
	fits := func(v value) bool {
		hasSameResults := func() bool { return slices.EqualFunc(r.goResults(v), r.goResults(required), mayBeSameType) }
		return v.decl == required.decl || r.mayOverride(v.decl, required) && hasSameResults()
	}
	switch {
	case slices.ContainsFunc(found, fits):
		return Certain
	case len(found) == 0 && sub.decl.Facts().Bases != 0 && r.mayHaveOutsideType(sub):
		return ByName
	default:
		return RuledOut
	}
}

func (goTypes) definitions(r *Resolver, sub, method Decl) []Decl {
	var found []Decl
	for _, v := range r.goMethods(sub.instance(), method) {
		if !v.decl.Parent().Is(facts.KindInterface) {
			found = append(found, v.decl)
		}
	}
	return found
}

// goMethods returns the members that a type has under the name of a method.
func (r *Resolver) goMethods(sub value, method Decl) meaning {
	found := r.find(sub, question{from: sub.decl.File, name: method.Name()})
	methods, _ := found.split(func(v value) bool {
		// A type that is defined as another does not get its methods.
		isInherited := v.holder != nil && v.holder.isOf(facts.KindType) && !v.holder.isLike(sub)
		return v.sort == declared && (!isInherited || sub.decl.Facts().Value == 0)
	})
	return methods
}

func (r *Resolver) goResults(method value) []meaning {
	all := r.evaluate(method.decl.File, method.decl.Facts().Value)
	if len(all) == 1 && all[0].name == facts.Tuple {
		return all[0].args
	}
	return []meaning{all}
}

func (r *Resolver) inheritsFromFolder(sub value, f *File) bool {
	return slices.ContainsFunc(r.ancestors(sub), func(v value) bool {
		return v.sort == instance && folderOf(v.decl.File.Path) == folderOf(f.Path)
	})
}
