package resolve

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

func javaLanguage() *language {
	l := newLanguage("jvm")
	l.implicitSelf, l.nestedPackages = true, true
	l.arguments = chooseAmongBases
	l.narrow = l.namesByKind
	l.anyTypes = "Object"
	l.universal = "toString equals hashCode getClass clone wait notify notifyAll name ordinal values valueOf compareTo"
	l.hooks = "finalize readObject writeObject readResolve writeReplace"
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
	l.synonyms = javaSynonyms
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

// javaMember also finds what Kotlin declares under other names.
func javaMember(r *Resolver, owner value, q question) meaning {
	if found := r.jvmMembers(owner, q); len(found) > 0 {
		return found
	}
	// A class that nothing declares may be the one that has the top-level functions of a file of Kotlin.
	if owner.sort == pack && isCapitalised(owner.lastName()) && !isCapitalised(q.name) {
		key := strings.TrimSuffix(strings.TrimSuffix(owner.name, owner.lastName()), ".")
		if key == "" {
			key = q.from.Decl(0).Name()
		}
		q.want = wantAny
		if found := r.inPackage(key, q); len(found) > 0 {
			return found
		}
	}
	return r.missing(owner, q)
}

// javaSynonyms returns the name by which Kotlin uses a getter or a setter.
func javaSynonyms(d Decl) []string {
	property := propertyName(d.Name())
	if d.Is(facts.KindFunction) && d.IsMember() && property != "" && len(d.statedParameters()) < 2 {
		return []string{property}
	}
	return nil
}
