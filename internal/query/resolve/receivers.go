package resolve

// This file finds the functions that are called like methods of a type which does not declare them: the extension
// methods of C# and the extension functions of Kotlin. Each has its receiver as its first parameter.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// hasReceiver reports whether the declaration is a function that extends a type from outside.
func (d Decl) hasReceiver() bool {
	return d.Is(facts.KindFunction) && len(d.children(facts.Receiver)) > 0
}

// statedReceiver returns what the receiver of such a function holds.
func (r *Resolver) statedReceiver(function Decl) meaning {
	return r.evaluate(function.File, function.children(facts.Receiver)[0].Facts().Value).orAnything()
}

// receiverIndex has the extension functions of one name by the types that they extend.
type receiverIndex struct {
	all       []Decl
	loose     []Decl // These extend any type, or an outside one.
	byType    map[identity][]Decl
	bySubtype map[identity][]Decl // These extend the type or one of its subtypes.
}

func (r *Resolver) indexReceivers(q question) *receiverIndex {
	x := &receiverIndex{byType: map[identity][]Decl{}, bySubtype: map[identity][]Decl{}}
	for _, d := range r.allNamed(q.name, q.from.language) {
		if !d.hasReceiver() {
			continue
		}
		x.all = append(x.all, d)
		stated := r.statedReceiver(d)[0]
		if isOpen(stated) || stated.sort != instance {
			x.loose = append(x.loose, d)
			continue
		}
		x.byType[stated.identity()] = append(x.byType[stated.identity()], d)
		for _, ancestor := range r.ancestors(stated) {
			x.bySubtype[ancestor.identity()] = append(x.bySubtype[ancestor.identity()], d)
		}
	}
	return x
}

// mayExtend returns the extension functions of a name that doubtOfReceiver may not rule out for a value.
func (r *Resolver) mayExtend(receiver value, q question) []Decl {
	x := r.receivers.get(r, familyName{q.from.language.family, q.name}, func() *receiverIndex {
		return r.indexReceivers(q)
	})
	if len(x.all) == 0 || receiver.sort != instance && receiver.sort != outsideInstance {
		return x.all
	}
	ancestors := r.ancestors(receiver)
	if !ancestors.isKnown() {
		return x.all
	}
	found := slices.Clone(x.loose)
	for _, ancestor := range ancestors {
		found = append(found, x.byType[ancestor.identity()]...)
	}
	if !receiver.isExact {
		found = append(found, x.bySubtype[receiver.identity()]...)
	}
	return inOrder(found)
}

// extensionFunctions returns those of a name that may extend a value. Those that the asking file is not known to see
// are in doubt.
func (r *Resolver) extensionFunctions(receiver value, q question, isVisible func(Decl) bool) meaning {
	var found meaning
	for _, d := range r.mayExtend(receiver, q) {
		function := d.value()
		if !q.from.language.canSee(q.from, d) || !q.accepts(function) {
			continue
		}
		if !isVisible(d) {
			function.doubt = ByName
		}
		found = append(found, function)
	}
	return found
}

// extendedBy returns the members that were found for a receiver, and those of some extension functions that it may be
// passed to. Where anything is certain, the functions that are in doubt are left out.
func (r *Resolver) extendedBy(functions meaning, receiver value, members meaning) meaning {
	var certain, doubtful meaning
	for _, function := range functions {
		function.isBound, function.receiver = true, &receiver
		function.doubt = max(function.doubt, r.doubtOfReceiver(receiver, function.decl))
		if function.decl.File.language.isMemberOfNumber(receiver, function.decl.Name()) {
			function.doubt = max(function.doubt, ByOverload) // A member that takes the arguments would win.
		}
		switch function.doubt {
		case Certain:
			certain = append(certain, function)
		case RuledOut:
		default:
			doubtful = append(doubtful, function)
		}
	}
	// A call may have the arguments for a doubtful one alone.
	doubtful = doubtful.where(func(function value) bool {
		return !slices.ContainsFunc(slices.Concat(members, certain), func(sure value) bool {
			return sure.isFunction() && r.takeAlikeAfterReceiver(sure, function)
		})
	})
	return members.or(certain).or(doubtful)
}

func (r *Resolver) takeAlikeAfterReceiver(a, b value) bool {
	after := func(function value) []meaning {
		parameters := r.parameters(function)
		if function.isBound && len(parameters) > 0 {
			return parameters[1:]
		}
		return parameters
	}
	return a.isGetter() == b.isGetter() && slices.EqualFunc(after(a), after(b), isSameType)
}

// doubtOfReceiver says whether a value is of the type that a function extends.
func (r *Resolver) doubtOfReceiver(given value, function Decl) Doubt {
	stated := r.statedReceiver(function)[0]
	if given.sort != instance && given.sort != outsideInstance {
		return ByName
	}
	ancestors := r.ancestors(given)
	isOfType := func(v value) bool { return v.isLike(stated) || isKnownSubtype(v, stated) }
	switch {
	case isOpen(stated), slices.ContainsFunc(ancestors, isOfType):
		return Certain
	case !ancestors.isKnown():
		return ByName
	case stated.sort == outsideInstance && !isClosed(stated) && r.hasOutsideType(given):
		return ByName // Nothing says how outside types are related.
	case !given.isExact && slices.ContainsFunc(r.ancestors(stated), given.isLike):
		return ByName // The value may have been tested for the subtype.
	default:
		return RuledOut
	}
}

// isKnownSubtype reports whether the names of two outside types tell that the first is a subtype of the second.
func isKnownSubtype(sub, base value) bool {
	const collections = "[] List IList IReadOnlyList ICollection IReadOnlyCollection HashSet ISet IQueryable " +
		"ArrayList Set Collection " + someContainer
	if sub.sort != outsideInstance || base.sort != outsideInstance {
		return false
	}
	isIterated := words.IsAmong(base.name, "IEnumerable Iterable") && words.IsAmong(sub.name, collections)
	return base.name == "I"+sub.name || isIterated
}

// receiverDistance says how well the receiver of an extension function fits it.
func (r *Resolver) receiverDistance(function value) distance {
	stated := r.statedReceiver(function.decl)[0]
	if isOpen(stated) {
		return toAnything
	}
	for steps, ancestor := range r.ancestors(*function.receiver) {
		switch {
		case ancestor.isLike(stated):
			return distance(steps)
		case isKnownSubtype(ancestor, stated):
			return distance(steps + 1)
		}
	}
	return cannotTell
}

// memberOrExtension returns what a name after a dot refers to, given the members and the extension functions that have
// it. The receiver may have an outside member of the name, unless something else is certain.
func (r *Resolver) memberOrExtension(owner value, q question, members, functions meaning) meaning {
	found := r.withoutUncallable(r.extendedBy(functions, owner, members), q)
	isSure := func(v value) bool { return !v.isBound || v.doubt == Certain }
	if slices.ContainsFunc(found, isSure) {
		return found
	}
	return found.or(r.missing(owner, q))
}

// withoutUncallable leaves out the properties that a call passes over, because a function has their name.
func (r *Resolver) withoutUncallable(found meaning, q question) meaning {
	isFunction := func(v value) bool { return v.isFunction() && !v.isGetter() }
	if q.want != wantCallee || !slices.ContainsFunc(found, isFunction) {
		return found
	}
	return found.where(func(v value) bool {
		return !v.isProperty() || slices.ContainsFunc(r.held(v), isFunction)
	})
}
