package resolve

// This file has the rules of Kotlin, and what it takes for Kotlin and Java to see each other.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

func kotlinLanguage() *language {
	l := javaLanguage()
	l.narrow = kotlinNarrow
	l.anyTypes = "Any Object"
	l.universal = "toString equals hashCode name ordinal values valueOf entries compareTo copy " +
		"let also apply run use takeIf takeUnless to"
	l.ofNumbers = "and or xor shl shr ushr plus minus times div rem compareTo rangeTo"
	l.methods = effects(map[effect]string{
		givesItems: "filter toList toMutableList toSet sorted sortedBy reversed distinct drop take asSequence iterator",
		givesItem:  "first firstOrNull last lastOrNull single singleOrNull find next removeFirst removeLast",
		givesLast:  "get getValue getOrPut getOrNull",
		givesText:  "toString",
	})
	l.functions = effects(map[effect]string{givesSame: "requireNotNull checkNotNull assertNotNull"})
	l.unwritten = "plus minus times div rem contains get set"
	l.hooks += " invoke getValue setValue provideDelegate iterator hasNext next rangeTo rangeUntil inc dec not " +
		"unaryPlus unaryMinus plusAssign minusAssign timesAssign divAssign remAssign " +
		"component1 component2 component3 component4 component5"
	l.factories = func(r *Resolver, called Decl) meaning {
		return r.inCompanion(called.instance(), question{from: called.File, name: "invoke"})
	}
	l.lookUp = kotlinLookUp
	l.synonyms = kotlinSynonyms
	l.member = kotlinMember
	l.fullName = func(_ *Resolver, d Decl) string { return qualifiedName(d) }
	l.mayConvert = kotlinMayConvert
	return l
}

// kotlinNarrow tells a property from a function, wherever it stands.
func kotlinNarrow(w want, _ facts.Op) want {
	switch w {
	case wantValue:
		return wantField
	case wantType, wantCallee:
		return w
	default:
		return wantAny
	}
}

// kotlinMayConvert is true for a lambda, which may stand for a later parameter, and for a literal number, which has the
// type that is expected. An outside type of Kotlin may also be one of Java under another name.
func kotlinMayConvert(_ *Resolver, given, stated value) bool {
	areOutside := given.sort == outsideInstance && stated.sort == outsideInstance
	isNumber := given.name == "int" && numberRank(unboxed(stated.name)) > 0
	return given.isFunction() || areOutside && (isNumber || !isClosed(stated) && given.name == facts.List)
}

// kotlinLookUp finds a name in the scopes around it, and among the members and the extensions of their receivers.
// A call sees the functions of all scopes, because the nearest may not take its arguments.
func kotlinLookUp(r *Resolver, innermost Decl, q question) meaning {
	if q.want == wantType {
		return r.lookUp(innermost, q)
	}
	if q.name == facts.Receiver {
		return r.kotlinThis(innermost)
	}
	var found, unsure meaning
	for scope := innermost; ; scope = scope.Parent() {
		receivers := r.kotlinReceivers(scope)
		for _, level := range r.kotlinLevels(scope, receivers, q) {
			if q.want != wantField || !slices.ContainsFunc(found, isBeyondDoubt) {
				found = found.or(r.withoutHidden(level, found))
			}
		}
		isFound := slices.ContainsFunc(found, isBeyondDoubt)
		if !isFound {
			unsure = unsure.or(receivers)
		}
		if scope.ID == 0 || q.want == wantField && isFound {
			return r.withUnseenMembers(r.withoutUncallable(found, q), unsure, q)
		}
	}
}

// kotlinThis returns the innermost receiver. A lambda of which nothing is known may have none.
func (r *Resolver) kotlinThis(scope Decl) meaning {
	var found meaning
	for ; scope.ID != 0; scope = scope.Parent() {
		receivers := r.kotlinReceivers(scope)
		found = found.or(receivers)
		if receivers.isKnown() {
			break
		}
	}
	return found.orAnything()
}

func isBeyondDoubt(v value) bool {
	return v.doubt == Certain
}

// withUnseenMembers adds what a name may mean for receivers that lack it, as far as their types are known.
func (r *Resolver) withUnseenMembers(found, receivers meaning, q question) meaning {
	isFound := slices.ContainsFunc(found, isBeyondDoubt)
	if !isFound {
		found = found.or(meaning{{sort: pack, name: q.name}})
	}
	if !isFound && q.want == wantField && !isCapitalised(q.name) {
		return found.or(anything()) // It may also be a property that is declared outside.
	}
	if isFound && isCapitalised(q.name) {
		return found
	}
	if len(r.source.Declaring(q.name)) == 0 && len(r.accessors(q)) == 0 {
		return found // Nothing in the checkout has the name, so an unseen member makes no difference.
	}
	for _, receiver := range receivers {
		if !isFound || !r.ancestors(receiver).isKnown() {
			found = found.or(r.missing(receiver, q))
		}
	}
	return found
}

// accessors returns the paths of the files that may declare a property as Java does.
func (r *Resolver) accessors(q question) []string {
	getters := r.source.Declaring(accessorName("get", q.name))
	return slices.Concat(getters, r.source.Declaring(accessorName("set", q.name)))
}

// kotlinLevels returns what one scope has under a name, in the order in which it counts.
func (r *Resolver) kotlinLevels(scope Decl, receivers meaning, q question) []meaning {
	isPlain := func(v value) bool { return v.sort != declared || !v.decl.hasReceiver() }
	if scope.ID == 0 {
		inFile := r.declaredIn(scope, q, 0).or(r.inPackage(scope.Name(), q))
		return []meaning{inFile.where(isPlain), r.throughWildcards(scope, q, 0).where(isPlain)}
	}
	ofReceivers := receivers.each(func(receiver value) meaning {
		if receiver.sort == unknown {
			return nil
		}
		return r.extendedBy(r.kotlinExtensions(receiver, q), receiver, r.kotlinOwnMembers(receiver, q))
	})
	if !scope.holdsMembers() {
		return []meaning{r.declaredIn(scope, q, 0).where(isPlain), ofReceivers}
	}
	classes := r.ancestors(receivers[0])
	ofCompanions := classes.each(func(class value) meaning { return r.inCompanion(class, q) })
	return []meaning{ofReceivers, ofCompanions.where(isPlain)}
}

// kotlinReceivers returns what "this" is in a scope, unless that is the same as in the scope around it.
func (r *Resolver) kotlinReceivers(scope Decl) meaning {
	switch {
	case scope.holdsMembers():
		return r.self(scope)
	case !scope.hasReceiver():
		return nil
	case !scope.children(facts.Receiver)[0].has(facts.Assigned):
		return r.statedReceiver(scope)
	}
	// It is a lambda, of which only the expected type is stated.
	return r.statedReceiver(scope).each(func(expected value) meaning {
		switch {
		case expected.isFunction() && expected.decl.hasReceiver():
			return r.seenFrom(expected, r.statedReceiver(expected.decl))
		case expected.isFunction(), expected.isOf(facts.KindInterface), expected.name == "Consumer":
			return nil
		default:
			return anything()
		}
	})
}

// kotlinExtensions returns the extension functions and properties that a name may mean for a receiver.
func (r *Resolver) kotlinExtensions(receiver value, q question) meaning {
	file := q.from.Decl(0)
	isExtension := func(v value) bool { return v.sort == declared && v.decl.hasReceiver() }
	named := question{from: q.from, name: q.name}
	imported := r.declaredIn(file, named, 0).or(r.throughWildcards(file, named, 0)).or(r.inPackage(file.Name(), named))
	imported, _ = imported.where(q.accepts).split(isExtension) // The others of the name follow, in doubt.
	isNear := func(d Decl) bool {
		return d.File == q.from || d.Parent().ID == 0 && d.Parent().Name() == file.Name()
	}
	isOther := func(v value) bool { return !slices.ContainsFunc(imported, v.isLike) }
	return slices.Concat(imported, r.extensionFunctions(receiver, q, isNear).where(isOther))
}

// kotlinOwnMembers returns what a value has under a name, without what extends it.
func (r *Resolver) kotlinOwnMembers(owner value, q question) meaning {
	found := r.jvmMembers(owner, q)
	if len(found) == 0 && owner.sort != pack && q.want == wantField {
		found = r.javaAccessors(owner, q)
	}
	return found.where(func(v value) bool { return v.sort != declared || !v.decl.hasReceiver() || q.want == wantAny })
}

func kotlinMember(r *Resolver, owner value, q question) meaning {
	members := r.kotlinOwnMembers(owner, q)
	switch {
	case owner.sort == unknown:
		return anything()
	case owner.sort == pack && q.want == wantField && len(members) > 0 && !isCapitalised(q.name):
		return members.or(r.missing(owner, q)) // A package may have both a property and a package of one name.
	case q.want == wantType, q.want == wantAny && owner.sort != instance, owner.sort == pack && len(members) > 0:
		return r.memberOrExtension(owner, q, members, nil)
	case owner.sort == pack && q.want == wantField && isCapitalised(owner.lastName()) && !isCapitalised(q.name):
		return anything() // It is a property of an outside object.
	case owner.is(facts.KindType, facts.KindInterface):
		// The name of a class stands for its companion, and that of an object for the object.
		receiver := value{sort: instance, decl: owner.decl, isExact: true}
		for _, companion := range r.companions(receiver) {
			members = r.extendedBy(r.kotlinExtensions(companion, q), companion, members)
		}
		owner = receiver
	}
	return r.memberOrExtension(owner, q, members, r.kotlinExtensions(owner, q))
}

// jvmMembers is find, for languages in which a class has the members of its companion, and a property is a getter.
func (r *Resolver) jvmMembers(owner value, q question) meaning {
	found := r.find(owner, q)
	if owner.is(facts.KindType, facts.KindInterface) {
		found = found.or(r.inCompanion(owner.decl.instance(), q))
	}
	if len(found) > 0 || owner.sort == pack || q.want == wantType {
		return found
	}
	if property := propertyName(q.name); q.want == wantMethod && property != "" {
		return r.find(owner, question{from: q.from, name: property, want: wantField}).where(value.isGetter)
	}
	return nil
}

// javaAccessors returns the getters and the setters that Kotlin names like a property.
func (r *Resolver) javaAccessors(owner value, q question) meaning {
	getters := r.find(owner, question{from: q.from, name: accessorName("get", q.name), want: wantMethod})
	setters := r.find(owner, question{from: q.from, name: accessorName("set", q.name), want: wantMethod})
	if strings.HasPrefix(q.name, "is") {
		getters = r.find(owner, question{from: q.from, name: q.name, want: wantMethod})
	}
	getters = getters.where(func(v value) bool { return v.sort == declared && v.decl.Facts().Params == 0 })
	// The facts do not say whether a property is read or written.
	setters = setters.with(func(v *value) { v.doubt = ByName })
	return getters.or(setters).with(func(v *value) { v.isRead = true })
}

// companions returns the companion object of a class.
func (r *Resolver) companions(class value) meaning {
	if !class.isOf(facts.KindType, facts.KindInterface) {
		return nil
	}
	own := r.ownMembers(class, question{from: class.decl.File, name: facts.Companion})
	return own.each(r.held).each(asInstance)
}

func (r *Resolver) inCompanion(class value, q question) meaning {
	return r.companions(class).each(func(companion value) meaning { return r.find(companion, q) })
}

// kotlinSynonyms returns the names by which Java uses a property. A companion's "invoke" has that of its class.
func kotlinSynonyms(d Decl) []string {
	if class := d.Parent().Parent(); d.Name() == "invoke" && len(class.children(facts.Companion)) > 0 {
		return []string{class.Name()}
	}
	if d.Is(facts.KindFunction) && d.IsMember() && d.has(facts.Getter) {
		return []string{accessorName("get", d.Name()), accessorName("set", d.Name())}
	}
	return nil
}
