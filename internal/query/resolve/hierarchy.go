package resolve

// This file says how the types of a language are related, and has the rules for those with classes.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// hierarchy is how the value of one type comes to stand for another.
type hierarchy interface {
	naming() baseNaming
	// ancestors returns an instance as each of the types that it has, in the order in which their members count.
	ancestors(r *Resolver, v value) meaning
	// mayBe reports whether an instance of one type may stand where another type is stated.
	mayBe(r *Resolver, sub, stated value) bool
	// isJoinable reports whether a subtype of a type may have another base that gives it methods.
	isJoinable(d Decl) bool
	// dispatchedOn returns the value whose type at run time decides which method runs for a member, if there is one.
	dispatchedOn(member value) (receiver value, isDispatched bool)
	// mayHaveUnseen reports whether a receiver, whose type lacks a member, may yet have that of an owner.
	mayHaveUnseen(r *Resolver, receiver, owner value, member Decl) bool
	// hasMethod says whether an instance has a method that an interface requires.
	hasMethod(r *Resolver, sub, required value) Doubt
	// definitions returns the members of a subtype, or of an extension, that have the name of a method.
	definitions(r *Resolver, sub, method Decl) []Decl
}

// baseNaming says what it makes of a type that it names another as its base.
type baseNaming uint8

const (
	namesSubtype       baseNaming = iota // It is a subtype of the base, and of all that the base is.
	namesDirectSubtype                   // It is a subtype of that base alone.
	namesNoSubtype                       // It only gets the members.
)

// classes is the hierarchy in which a type is all that it inherits from, and may override any method.
type classes struct {
	haveManyBases bool // Otherwise all bases but one are interfaces.
}

func (classes) naming() baseNaming { return namesSubtype }

func (classes) ancestors(r *Resolver, v value) meaning { return r.ancestorsInTurn(v) }

func (classes) mayBe(r *Resolver, sub, stated value) bool {
	ancestors := r.ancestors(sub)
	if slices.ContainsFunc(ancestors, stated.isLike) || !ancestors.isKnown() {
		return true
	}
	return sub.decl.has(facts.Literal) || stated.decl.IsStructural()
}

func (c classes) isJoinable(d Decl) bool {
	return d.Is(facts.KindInterface) || c.haveManyBases && d.Is(facts.KindType)
}

func (classes) dispatchedOn(member value) (receiver value, isDispatched bool) {
	return *member.receiver, !member.receiver.isExact
}

func (classes) mayHaveUnseen(r *Resolver, receiver, owner value, member Decl) bool {
	switch {
	case receiver.isExact:
		return r.isJoined(receiver, member)
	case receiver.sort == instance:
		return r.mayBe(owner, receiver) || r.isJoined(receiver, member)
	case member.Parent().Is(facts.KindExtension):
		return slices.ContainsFunc(r.statedBases(member.Parent()), receiver.isLike)
	default:
		// Where having the members is enough, nothing tells which outside types are interfaces.
		lang := member.File.language
		mayBeInterface := lang.structural && !words.IsAmong(receiver.name, lang.classTypes)
		return !isClosed(receiver) && (mayBeInterface || r.mayHaveOutsideType(owner))
	}
}

func (classes) hasMethod(r *Resolver, sub, required value) Doubt {
	fits := func(v value) bool {
		return v.sort == declared && (v.decl == required.decl || r.mayOverride(v.decl, required))
	}
	if slices.ContainsFunc(r.find(sub, question{from: sub.decl.File, name: required.decl.Name()}), fits) {
		return Certain
	}
	return RuledOut
}

func (classes) definitions(r *Resolver, sub, method Decl) []Decl {
	if sub.File.language.openTypes {
		return r.definitionsIn(sub, method.Name())
	}
	return r.inParts(sub, method.Name())
}
