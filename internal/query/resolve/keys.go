package resolve

// This file says what a key of an object, an attribute of a tag or the keyword of an argument refers to.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// setByKey takes a key, and the members of that name in the type that is expected of its object.
func (r *Resolver) setByKey(f *File, key facts.ExprID, members meaning) meaning {
	stated, others := members.split(func(v value) bool { return v.sort == declared })
	switch {
	case len(stated) > 0:
		unknowns, _ := others.split(func(v value) bool { return v.sort == unknown })
		return stated.with(func(v *value) { v.receiver = nil }).or(unknowns) // The object is of no subtype.
	case r.isPassedToOutsideType(f, f.Exprs[key].X):
		return outsideName(f.LastName(key))
	case len(others) > 0 && !slices.ContainsFunc(others, mayBeOwnMember):
		return outsideName(f.LastName(key))
	default:
		return anything()
	}
}

// isPassedToOutsideType reports whether an object is the props of an outside component, or the like.
func (r *Resolver) isPassedToOutsideType(f *File, object facts.ExprID) bool {
	if f.Exprs[object].Op != facts.OpParameter {
		return false
	}
	callee := f.Exprs[object].X
	callees := r.evaluateAs(f, callee, wantAny)
	mayBeOwn := func(v value) bool { return v.sort != outside || v.doubt != Certain }
	return isCapitalised(f.LastName(callee)) && len(callees) > 0 && !slices.ContainsFunc(callees, mayBeOwn)
}

// mayBeOwnMember is false for a member of an outside type that is not made of another, as "DeepPartial<Cart>" is.
func mayBeOwnMember(member value) bool {
	if member.sort != outsideMember || member.doubt != Certain {
		return true
	}
	return slices.ContainsFunc(member.holder.args, func(argument meaning) bool { return len(argument) > 0 })
}

// mayBeSetByKey reports whether a key of which nothing is known but its name may mean a declaration.
func mayBeSetByKey(target Decl) bool {
	if !target.IsMember() || target.Parent().has(facts.Literal) {
		return false
	}
	isSignature := target.File.language.structural && target.has(facts.Announced)
	return !target.Is(facts.KindFunction) || target.has(facts.Getter) || isSignature
}
