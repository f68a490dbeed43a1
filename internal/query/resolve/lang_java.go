package resolve

import "github.com/vidx/vidx/internal/code/facts"

func javaLanguage() *language {
	l := newLanguage("jvm")
	l.implicitSelf, l.nestedPackages, l.namesByKind = true, true, true
	l.countsArguments, l.hasOverloads, l.inheritsOverloads = true, true, true
	l.anyTypes = "Object"
	l.universal = "toString equals hashCode getClass clone wait notify notifyAll name ordinal values valueOf compareTo"
	l.methods = effects(map[effect]string{
		givesItems: "stream parallelStream iterator listIterator subList filter sorted distinct limit skip findFirst " +
			"findAny toList keySet reversed",
		givesItem: "next previous peek poll pop element getFirst getLast removeFirst removeLast orElse " +
			"orElseThrow getKey",
		givesLast:   "get remove getOrDefault computeIfAbsent getValue",
		givesValues: "values",
		givesMapped: "map",
		givesText:   "toString substring trim toLowerCase toUpperCase",
	})
	l.functions = effects(map[effect]string{
		givesSame:  "requireNonNull checkNotNull",
		givesItems: "unmodifiableList unmodifiableSet unmodifiableMap",
		givesList:  "singletonList singleton",
		givesText:  "String.format String.valueOf String.join",
	})
	l.constructed = func(names []string) string {
		if len(names) > 1 && names[len(names)-1] == "valueOf" {
			return names[len(names)-2]
		}
		return ""
	}
	l.packageOf = func(f *File) string { return f.Decl(0).Name() }
	l.unbound = unboundInClass
	l.member = javaMember
	l.synonyms = jvmSynonyms
	return l
}

// unboundInClass takes an unbound name for a method that is inherited from outside, or else for the start of a
// package's name. An outside type is then one more package, in which nothing is found.
func unboundInClass(r *Resolver, scope Decl, q question) meaning {
	scope = scope.enclosing(facts.KindType, facts.KindInterface)
	if q.want == wantMethod && scope.ID != 0 {
		return r.member(r.self(scope), q)
	}
	return meaning{{sort: pack, name: q.name}}
}
